"""What must be measured in a process that is connected to a site's database.

Run as `python -m benchmarks.inside FUNCTION ARG…` by `Site.inside`; prints the result as JSON.
"""

import json
import logging
import sys
from importlib import import_module

import django

FUNCTIONS = {
    "fill": "benchmarks.filling",
    "job_times": "benchmarks.jobs",
    "small_question_times": "benchmarks.waiting",
    "export_costs": "benchmarks.export",
    "request_times": "benchmarks.long_requests",
    "replay_addresses": "benchmarks.addresses",
    "search_queries": "benchmarks.queries",
    "busiest_dispute": "benchmarks.filling",
}

if __name__ == "__main__":
    django.setup()
    logging.disable(logging.INFO)
    name, *numbers = sys.argv[1:]
    print(json.dumps(getattr(import_module(FUNCTIONS[name]), name)(*map(int, numbers))))
