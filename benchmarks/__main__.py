import json
import sys
from argparse import ArgumentParser

from benchmarks import (
    answers,
    cache,
    odds,
    playouts,
    records,
    solvers,
    start,
    strength,
    tables,
    viewing,
    web,
    whatifs,
)

GROUPS = {
    "odds": odds.rows,
    "whatifs": whatifs.rows,
    "answers": answers.rows,
    "playouts": playouts.rows,
    "records": records.rows,
    "start": start.rows,
    "opening": start.opening_rows,
    "strength": strength.rows,
    "solvers": solvers.rows,
    "viewing": viewing.rows,
    "requests": viewing.request_rows,
    "web": web.rows,
    "cache": cache.rows,
    "tables": tables.rows,
    "waiting": web.waiting_rows,
}


def main() -> None:
    parser = ArgumentParser(
        prog="scripts/bench", description="Measure each row beside its baseline."
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object at the end")
    parser.add_argument("--only", choices=GROUPS, action="append", help="run just this group")
    args = parser.parse_args()
    rows = []
    for name in args.only or GROUPS:
        for row in GROUPS[name]():
            print(row, file=sys.stderr if args.json else sys.stdout, flush=True)
            rows.append(row.as_json())
    if args.json:
        print(json.dumps({"rows": rows}, indent=2))


main()
