"""A whole what-if on Food Chain beside the release's, in seconds of CPU.

Each side asks about its own shipped record. The two hold the same moves and conditions: this
checkout's splits one check in two, to cite a further source.
"""

from collections.abc import Iterator

from benchmarks.measuring import Row
from benchmarks.trees import OURS, Tree, release
from replay.analysis.search import USUAL_COUNT

MATCH = "s2e01-main"
# The first changes the winners in most completions. The second changes them in none, so both
# sides spend their whole budget on hunting for one in which it does.
RULINGS = ("snake-count=killed", "eagle=endures")


def ask(tree: Tree, ruling: str) -> float:
    """In a new process, which must find the completions first."""
    report = tree.probe("whatif", MATCH, ruling)
    if report["different"] != USUAL_COUNT or report["tried"] < USUAL_COUNT:
        raise SystemExit(f"The what-if did not try {USUAL_COUNT} different completions.")
    return float(report["seconds"])


def rows() -> Iterator[Row]:
    tree = release()
    for ruling in RULINGS:
        name = f"A whole what-if on Food Chain, {ruling}"
        yield Row(name, ask(OURS, ruling), ask(tree, ruling), "s", "at most", 0.5)
