"""Completing real records, and verifying a very long one."""

import gc
from collections.abc import Iterator
from functools import partial

from benchmarks.long_records import SHAPES
from benchmarks.measuring import Row, pair, peak_megabytes, seconds
from benchmarks.playouts import our_playout
from replay.analysis.search import USUAL_COUNT, complete
from replay.analysis.verify import verify
from replay.core.fixtures import FIXTURES
from replay.record import Record, read_any_text, read_bytes
from replay.record.reader import LATELY_READ

# The ratio when it was first measured. The target is half of it.
FIRST_RATIOS = {"s4e01-main": 76, "s2e01-main": 744}
CHUNKS = 5


def real_record(match_id: str) -> Record:
    return read_bytes((FIXTURES / "records" / f"{match_id}.match").read_bytes())


def completion_row(match_id: str) -> Row:
    record = real_record(match_id)
    playout = our_playout(record.game)
    completing = playing = 0.0
    for chunk in range(CHUNKS):
        numbers = range(chunk, USUAL_COUNT, CHUNKS)
        completing += seconds(partial(_complete_all, record, numbers))
        # Ten times as many, since a few milliseconds would be mostly noise.
        playing += seconds(lambda: [playout() for _ in range(10 * USUAL_COUNT // CHUNKS)]) / 10
    name = f"{USUAL_COUNT} completions of {match_id}"
    return Row(name, completing, playing, "s", "at most", FIRST_RATIOS[match_id] / 2)


def _complete_all(record: Record, numbers: range) -> None:
    if not all(complete(record, 0, number) for number in numbers):
        raise RuntimeError("A completion was not found.")


def _verify(text: str) -> None:
    LATELY_READ.clear()
    if verify(read_any_text(text)).name in ("undecided", "unfinished"):
        raise RuntimeError("The long record got no firm verdict.")


def rows() -> Iterator[Row]:
    yield from map(completion_row, FIRST_RATIOS)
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
