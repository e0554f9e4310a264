"""In a very long match or record, a late move or line costs what an early one does."""

import sys
import tracemalloc
from cProfile import Profile
from itertools import cycle, islice
from pstats import Stats

import pytest

from benchmarks.long_records import SHAPES
from replay.analysis import verify as verifying
from replay.analysis.verify import verify
from replay.core import DEALER, Move
from replay.record import read_text
from tests.replay.games import test_blackout as blackout
from tests.replay.games import test_elevator as elevator
from tests.replay.games import test_monopoly as monopoly
from tests.replay.games import test_seat_exchange as seats
from tests.replay.games import test_seven_commandments as seven

# The rules, an opening, moves that can be repeated for ever, and a header.
ENDLESS = {
    "blackout": (blackout.rules, "", f"{blackout.anns('red all')}; {blackout.bos('red all')}", {}),
    "elevator": (elevator.rules, elevator.marks(), elevator.turns(0), {}),
    "monopoly": (
        monopoly.rules,
        monopoly.DEAL,
        f"{monopoly.COAL}; ann trade bo gives=coal gets=iron",
        {},
    ),
    "seat-exchange": (seats.rules, seats.SCATTERED, "dealer end", {}),
    "seven-commandments": (seven.rules, seven.deal(), seven.bill("relief-1"), seven.REUSABLE),
}
MEASURED = 140


def cost(state, moves, shown=True):
    """Bytes kept and Python lines run, to play, hash and show each position as a replay does."""
    lines, kept = 0, []

    def count(*_):
        nonlocal lines
        lines += 1
        return count

    tracer = sys.gettrace()
    tracemalloc.start()
    sys.settrace(count)
    for move in moves:
        state = state.clone()
        state.narrate(move)
        hash(state.fingerprint())
        kept.append((state, shown and state.view(None)))
    sys.settrace(tracer)
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size, lines


@pytest.mark.parametrize("slug", ENDLESS)
def test_a_move_costs_no_more_after_twenty_times_as_many(slug):
    rules, opening, loop, header = ENDLESS[slug]
    state = rules.state(opening, **header)
    played = rules.verdict(f"{opening}; {loop}", **header).completion.all_moves()
    moves = cycle(list(played)[len(opening.split(";")) if opening else 0 :])
    costs = []
    for count in (1000, 20_000):
        for move in islice(moves, count):
            state.apply(move)
        measured = list(islice(moves, MEASURED))
        costs.append(cost(state, measured))
        for move in measured:
            state.apply(move)
    assert all(late < 1.3 * early for early, late in zip(*costs, strict=True)), costs


def test_a_chip_costs_no_more_to_gain_for_a_player_who_has_thousands():
    """A view lists every chip, and so is left out."""
    state = seven.rules.state(seven.play(seven.bill("dividend-rejected")), **seven.REUSABLE)
    moves = [Move("ann", "propose", ("relief-1",))]
    moves += [Move(player, "vote", ("against",)) for player in seven.CHIPS]
    moves += [Move(DEALER, "draw", (player, "red")) for player in seven.CHIPS]
    early = cost(state, moves * 15, shown=False)
    for move in moves * 2000:
        state.apply(move)
    late = cost(state, moves * 15, shown=False)
    assert len(state.chips["ann"]) == 2004
    assert all(two < 1.3 * one for one, two in zip(early, late, strict=True)), (early, late)


def calls_to_verify(text):
    with Profile() as profile:
        verify(read_text(text))
    return Stats(profile).total_calls


@pytest.mark.parametrize("shape", ["varied lines", "gaps", "checks", "gaps and checks"])
def test_ten_times_the_lines_take_at_most_fifteen_times_the_calls(shape):
    short, long = (calls_to_verify(SHAPES[shape](lines)) for lines in (200, 2_000))
    assert long <= 15 * short


def test_a_long_record_is_not_handed_to_the_costly_proof_for_want_of_attempts(monkeypatch):
    """Under this seed the first search needs twice its usual share of the budget."""
    # The second proof now fails if it is reached.
    monkeypatch.delattr(verifying, "PROOF_SHARE")
    record = read_text(SHAPES["gaps and checks"](4_000))
    assert verify(record, seed=7, budget=150_000).name == "consistent"
