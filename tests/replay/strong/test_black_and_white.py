from statistics import fmean

import numpy as np
import pytest

from replay.core import Move, Seat
from replay.games.black_and_white.play.habits import plans
from replay.games.black_and_white.play.strong import mixture
from replay.games.black_and_white.rules import colour
from replay.kit.lookahead import after
from tests.replay.support import Rules

duel = Rules("black-and-white", players="a, b", rulings="tie=drawn")


def test_it_beats_a_known_tile_as_cheaply_as_it_can():
    # Of three tiles only the 1 is white. After 2 against 1, b's 0 and 1 face a's 0 and 2.
    state = duel.state("a play 1", options="tiles=3")
    assert mixture(Seat(state, "b"))[2] > 0.95


def test_it_gives_up_its_lowest_tile_to_one_that_it_cannot_beat():
    # a's 3 is gone and the black lead may be the 4 or a low one. Keeping the 2 beats the 1.
    moves = "a play 2; b play 3; b play 4; a play 0; b play 1; a play 3; a play 4"
    state = duel.state(moves, options="tiles=5")
    assert state.hands == {"a": (1,), "b": (0, 2)}
    assert mixture(Seat(state, "b"))[0] > 0.95


def test_no_opening_tile_and_no_first_answer_can_be_counted_on():
    for moves, player in (("", "a"), ("a play 0", "b"), ("a play 1", "b")):
        assert max(mixture(Seat(duel.state(moves), player)).values()) < 0.75


def against_chance(state):
    """Our best against random tiles by the real rules, knowing the hand but only the colour led."""
    if state.over:
        return state.evaluation("a")

    def then(lead, answer):
        return against_chance(after(after(state, lead), answer))

    ours, theirs = ([Move(p, "play", (tile,)) for tile in state.hands[p]] for p in "ab")
    if state.lead == "a":
        return max(fmean(then(lead, answer) for answer in theirs) for lead in ours)
    groups = ([m for m in theirs if colour(m.args[0]) == seen] for seen in ("black", "white"))
    best = (max(sum(then(lead, answer) for lead in leads) for answer in ours) for leads in groups)
    return sum(best) / len(theirs)


@pytest.mark.parametrize(
    "first_round", ["a play 1; b play 0", "a play 0; b play 3", "a play 2; b play 2"]
)
def test_the_table_of_chances_agrees_with_the_rules(first_round):
    state = duel.state(first_round, options="tiles=5")
    ours, theirs = (sum(1 << tile for tile in state.hands[player]) for player in "ab")
    margin = np.array(state.score("a") - state.score("b"))
    chance = plans(5).chance(int(state.lead == "a"), ours, theirs, margin)[0]
    assert chance == pytest.approx(against_chance(state), abs=1e-5)


def test_the_evaluation_counts_the_tiles_left():
    # Both lead by a point: one by spending the 8 on the 0, the other by the 1.
    wasteful, thrifty = (duel.state(f"a play {tile}; b play 0") for tile in (8, 1))
    assert wasteful.evaluation("a") < 0.55 < thrifty.evaluation("a")
