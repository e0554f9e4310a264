"""In Status Exchange and the duels, a late move costs what an early one does."""

from itertools import cycle, islice

import pytest

from tests.replay.games import test_black_and_white as tiles
from tests.replay.games import test_gyul_hap as gyul
from tests.replay.games import test_indian_holdem as holdem
from tests.replay.games import test_laser_chess as lasers
from tests.replay.games import test_quattro as quattro
from tests.replay.games import test_status_exchange as exchange
from tests.replay.games import test_sun_moon_star as symbols
from tests.replay.games import test_truth_detector as truth
from tests.replay.test_long_matches import cost

FOLDED_HANDS = "; ".join(
    f"{holdem.deal(n, n, n + 5, n + 5)}; {first} fold"
    for first, n in zip(cycle(["ann", "bo"]), [1, 2, 3, 4, 5] * 2)
)
NO_QUATTROS = quattro.whole_duel(*quattro.NO_QUATTROS.values())
# The rules, an opening, moves that can be repeated for ever, and a header.
ENDLESS = {
    "drawn sets": (tiles.rules, "", tiles.ALL_DRAWN, {}),
    "level rounds": (gyul.rules, "", f"{gyul.ONE_HAP}; {gyul.silence(6)}", {}),
    "wrong calls": (gyul.rules, gyul.ONE_HAP, "ann gyul; bo gyul", {}),
    "folded hands": (holdem.rules, "", FOLDED_HANDS, {"rulings": "lead=alternate"}),
    "idle kings": (lasers.rules, "", f"{lasers.WAIT}; bo rotate h5 left", lasers.position()),
    "replayed deals": (quattro.duel, "", NO_QUATTROS, {}),
    "swaps": (exchange.rules, exchange.DEAL, "con swap nob; nob swap con", {}),
    "level chips": (
        symbols.rules,
        "",
        f"{symbols.QUIET_ROUND}; bo bet; ann bet; dealer reveal moon",
        {"rulings": "tie=extra-round"},
    ),
    "wrong guesses": (truth.rules, truth.SET, "ann guess 1111; bo guess 2222", {}),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_a_move_costs_no_more_after_ten_times_as_many(name):
    rules, opening, loop, header = ENDLESS[name]
    state = rules.state(opening, **header)
    played = rules.verdict(f"{opening}; {loop}", **header).completion.all_moves()
    moves = cycle(list(played)[len(opening.split(";")) if opening else 0 :])
    costs = []
    for count in (1800, 18_000):
        for move in islice(moves, count):
            state.apply(move)
        measured = list(islice(moves, 24))
        costs.append(cost(state, measured))
        for move in measured:
            state.apply(move)
    assert all(late < 1.3 * early for early, late in zip(*costs, strict=True)), costs


def test_facts_reach_back_past_the_rounds_that_are_shown():
    first = "ann play 0; bo play 1; bo play 0; ann play 1; " + tiles.ALL_DRAWN.split("; ", 4)[-1]
    later = "; ".join(f"ann play {tile}; bo play {tile}" for tile in reversed(range(9)))
    moves = "; ".join([first, *[later] * 11])
    tiles.rules.gives(moves, "tile.bo.1=1 round-winner.2=ann openings.ann=0,8 lost-level.ann=0")
    shown = [duel["number"] for duel in tiles.rules.state(moves).view(None)["rounds"]]
    assert shown == list(range(28, 109))


def test_forging_stops_at_a_hundred_cards():
    forged = "; ".join([exchange.DEAL, *["con forge"] * 96])
    exchange.rules.refuses(f"{forged}; nob forge", "too-many-cards", "forgery")
    exchange.rules.state(f"{forged}; con discard fake; nob forge")
