"""Viewing a very long match, beside a tenth of it."""

import gc
import os
from collections.abc import Callable, Iterator
from functools import cache, partial
from random import Random
from typing import Any

import django
from django.test import RequestFactory

from benchmarks.measuring import Row, pair, peak_megabytes, seconds
from benchmarks.sites import running_site
from replay.analysis.play import sample_setup
from replay.analysis.search.completion import Completion
from replay.core import DEALER, Move, State
from replay.core.registry import get_game
from replay.record import MoveLine, Record, write_text
from replay.record.reader import LATELY_READ

Match = tuple[str, dict[str, Any]]
# A history that grows, secret moves, and the costliest moves, of which fewer fit in a megabyte.
GAMES = {"black-and-white": 20_000, "status-exchange": 20_000, "monopoly": 12_000}
HEADER_LINES = 10


@cache
def long_match(slug: str, lines: int) -> Match:
    """A legal record of about so many lines in which nobody ends the match, and its completion."""
    setup, rng = sample_setup(get_game(slug)), Random(0)
    state, moves = setup.start(), list[Move]()
    while len(moves) < lines - HEADER_LINES:
        move, after = _next_move(state, rng), state.clone()
        after.apply(move)
        if not after.over:
            state = after
            moves.append(move)
    record = Record.of(setup, tuple(map(MoveLine.of, moves)))
    return write_text(record), Completion(setup, tuple((move,) for move in moves)).as_json()


def _next_move(state: State, rng: Random) -> Move:
    actor = state.next_mover(rng)
    if state.setup.game.slug == "black-and-white":
        # Like answers like, so every set is drawn and another follows.
        return min(state.legal_moves(actor))
    move = state.random_move(actor, rng)
    return _next_move(state, rng) if actor == DEALER and len(state.movers()) > 1 else move


def _view(match: Match, query: str, *, afresh: bool) -> None:
    from archive.viewer import caches
    from archive.viewer.loading import pasted_timeline
    from archive.viewer.player import Viewer

    if afresh:
        caches.TIMELINES.clear()
        caches.RENDERED.clear()
        LATELY_READ.clear()
    request = RequestFactory().get(f"/?{query}")
    if not Viewer.for_request(request, pasted_timeline(*match), names={}).html:
        raise RuntimeError("Nothing was drawn.")


def rows() -> Iterator[Row]:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "genius_archive.settings")
    django.setup()
    for slug, lines in GAMES.items():
        long, short = long_match(slug, lines), long_match(slug, lines // 10)
        # Or each collection would also walk all that the earlier rows left behind.
        gc.collect()
        gc.freeze()
        first: list[Callable[[], None]] = [
            partial(_view, match, "step=99999&as=p1", afresh=True) for match in (long, short)
        ]
        for what, measure, unit, rounds in (
            ("time", seconds, "s", 3),
            ("peak memory", peak_megabytes, "MB", 1),
        ):
            figures = pair(partial(measure, first[0]), partial(measure, first[1]), rounds)
            yield Row(f"Viewing {lines:,} lines of {slug}, {what}", *figures, unit, "at most", 15)
        again = partial(_view, long, "step=99999&as=p1", afresh=False)
        cold, warm = pair(partial(seconds, first[0]), partial(seconds, again), 3)
        yield Row(f"Viewing {lines:,} lines of {slug} again", warm, cold, "s", "at most", 0.1)


def request_rows() -> Iterator[Row]:
    with running_site(scale=1, workers=2) as site:
        for name, taken in site.inside("request_times").items():
            unit = (
                "s in the engine ({table:.2f} s of it on a table's cells; "
                "{all:.2f} s in all, {clock:.2f} s by the clock)"
            )
            yield Row(name, taken["engine"], 1, unit.format(**taken), "at most", 1)
