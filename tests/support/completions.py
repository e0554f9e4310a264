"""The completions of the best-known dispute's match, searched for once in a run."""

import json
import os

import pytest


@pytest.fixture(scope="session")
def exchange_completions(tmp_path_factory):
    """Those of s4e01-main, as JSON, in the engine's order."""
    from replay.analysis.search import USUAL_COUNT, complete
    from tests.replay.analysis.shipped import shipped

    own = tmp_path_factory.getbasetemp()
    # Under xdist, each process has its folder inside the run's.
    path = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "completions.json"
    if not path.exists():
        found = [complete(shipped("s4e01-main"), 0, index) for index in range(USUAL_COUNT)]
        draft = own / "completions.draft"
        draft.write_text(json.dumps([completion.as_json() for completion in found]))
        draft.rename(path)
    return json.loads(path.read_text())
