"""Verifying very long records."""

import gc
from collections.abc import Iterator
from functools import partial

from benchmarks.long_records import SHAPES
from benchmarks.measuring import Row, pair, peak_megabytes, seconds
from replay.analysis.verify import verify
from replay.record import read_any_text
from replay.record.reader import LATELY_READ


def _verify(text: str) -> None:
    LATELY_READ.clear()
    if verify(read_any_text(text)).name in ("undecided", "unfinished"):
        raise RuntimeError("The long record got no firm verdict.")


def rows() -> Iterator[Row]:
    for name, shape in SHAPES.items():
        long, short = partial(_verify, shape(20_000)), partial(_verify, shape(2_000))
        # Or each collection would also walk all that the earlier rows left behind.
        gc.collect()
        gc.freeze()
        for what, measure, unit, rounds in (
            ("time", seconds, "s", 3),
            ("peak memory", peak_megabytes, "MB", 1),
        ):
            figures = pair(partial(measure, long), partial(measure, short), rounds)
            yield Row(f"Verifying 20,000 {name}, {what}", *figures, unit, "at most", 15)
