"""The duels whose strong player is an existing strategy, and their evaluations."""

from random import Random

import pytest

from replay.analysis.play import sample_setup
from replay.core import DEALER, Move
from replay.core.registry import get_game
from replay.games.same_picture_hunt.rules import PANELS
from replay.games.truth_detector.play import best_play
from tests.replay.strong.support import choices
from tests.replay.support import Rules


def dealt(slug, seed=0):
    state, rng = sample_setup(get_game(slug)).start(), Random(seed)
    while state.movers() == (DEALER,):
        state.apply(state.random_move(DEALER, rng))
    return state


def test_gyul_hap_takes_haps_but_leaves_the_last_and_calls_gyul_on_none():
    state = next(s for s in (dealt("gyul-hap", n) for n in range(50)) if len(s.left) == 2)
    for verb in ("hap", "pass"):
        assert {move.verb for move in choices(state)} == {verb}
        state.apply(Move(state.lead, "hap", (state.left[0],)))
    assert {move.verb for move in choices(state)} == {"gyul"}
    # The points are level, but the gyul is there for the taking.
    assert state.evaluation(state.lead) > 0.75


def test_same_picture_hunt_runs_home_once_every_panel_is_known():
    state = dealt("same-picture-hunt")
    state.opened, runner = set(PANELS), state.lead
    assert state.evaluation(runner) == 1
    while not state.over:
        state.apply(choices(state, tries=1)[0])
    assert state.winners == (runner,)


def test_winning_streak_is_even_until_a_bout_is_decided():
    duel = Rules("winning-streak", players="a, b", helpers="c")
    state = duel.state("dealer line-up c")
    assert state.evaluation("a") == 0.5
    assert len(set(choices(state, "a", tries=30))) == 3
    # b can now only draw level, and does so half the time.
    assert duel.state("dealer line-up c; a throw rock; c throw scissors").evaluation("a") == 0.75


def test_quattro_is_all_but_lost_with_two_cards_of_one_colour():
    state = dealt("quattro")
    state.opened = {"p1": ("red10", "red9"), "p2": ("blue1", "green2")}
    assert state.evaluation("p1") <= 0.25


@pytest.mark.parametrize(("theirs", "ours"), [(32, 32), (32, 8), (8, 32), (20, 27)])
def test_truth_detectors_curve_is_near_the_solved_race(theirs, ours):
    state = sample_setup(get_game("truth-detector")).start()
    state.pools = {state.lead: (1 << ours) - 1, state.answerer: (1 << theirs) - 1}
    assert state.evaluation(state.lead) == pytest.approx(best_play(theirs, ours)[0], abs=0.05)
