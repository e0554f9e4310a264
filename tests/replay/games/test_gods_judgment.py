from collections import Counter
from random import Random

import pytest

from replay.analysis.search.matching import try_move
from replay.core import DEALER, Move, Roster, Unreadable
from tests.replay.assumed import assumed
from tests.replay.insiders import alone, with_the_other
from tests.replay.support import Rules

rules = Rules("gods-judgment", players="ann, bo, cy")
POUCHES = "dealer pouch ann odd; dealer pouch bo even; dealer pouch cy odd"
MARKS = "ann mark 6 7; bo mark 7 8; cy mark 6 6"
READY = f"{POUCHES}; {MARKS}"
BUY = "ann buy; dealer draw ann 445566"
ANN = "ann choose 123456 113355"
# The second die, a throw that scores and one that does not.
THROWS = {
    "ann": ("113355", "4 3", "1 1"),
    "bo": ("224466", "4 4", "1 2"),
    "cy": ("113355", "3 3", "1 1"),
}


def turn(player, points):
    die, hit, miss = THROWS[player]
    rolls = [hit] * points + [miss] * (10 - points)
    return "; ".join([f"{player} choose 123456 {die}", *(f"dealer roll {r}" for r in rolls)])


def turns(*points):
    return "; ".join(turn(player, n) for player, n in zip(THROWS, points, strict=False))


def conserved(state):
    """Dice in hand, thrown or still to be handed out, less those bought."""
    in_play = sum(map(len, state.hands.values())) + 2 * len(state.chosen)
    return in_play + 2 * len(state.waiting) + bool(state.buyer) - sum(state.bought.values())


@pytest.mark.clause("pouches", "parity-faces")
def test_a_pouch_holds_an_ordinary_die_and_an_odd_or_even_one():
    rules.gives(POUCHES, "holds.ann=123456,113355 holds.bo=123456,224466")
    rules.gives(POUCHES, "holds.ann=123456,111555", options="odd-die=515151")
    rules.refuses("dealer pouch ann odd; dealer pouch ann even", "has-pouch", "pouches")


@pytest.mark.clause("markers")
def test_markers_are_placed_once_and_before_any_throw():
    rules.gives(f"{POUCHES}; ann mark 24 1", "marks.ann=1,24")
    rules.refuses(f"{POUCHES}; ann mark 7 25", "out-of-range", "markers")
    rules.refuses(f"{READY}; ann mark 2 3", "already-marked", "markers")
    rules.refuses(f"{POUCHES}; ann mark 6 7; {ANN}", "unmarked", "markers")


@pytest.mark.clause("order", "level-garnets")
@pytest.mark.ruling("order=poorest-first", "order=richest-first")
def test_garnets_set_the_order_and_the_listing_breaks_ties():
    rules.refuses(f"{READY}; {ANN}", "not-next", "order", options="garnets.cy=3")
    rules.gives(f"{READY}; {BUY}", "place.cy=1 place.ann=2 place.bo=3", options="garnets.cy=3")
    rules.gives(
        READY, "place.ann=1 place.cy=3", options="garnets.cy=3", rulings="order=richest-first"
    )


@pytest.mark.clause("throws", "same-number")
def test_each_of_ten_throws_scores_one_on_a_marked_sum():
    rules.gives(f"{READY}; {ANN}; dealer roll 1 5; dealer roll 5 2; dealer roll 5 5", "score.ann=2")
    rules.gives(f"{READY}; {turns(0, 0, 3)}", "score.cy=3 misses.cy=7")
    rules.refuses(f"{READY}; {ANN}; dealer roll 2 4", "no-such-face", "throws")
    rules.refuses(f"{READY}; {turns(5)}; dealer roll 1 1", "out-of-turn", "throws")


def test_throws_are_weighted_by_the_faces():
    state, weights = rules.state(f"{READY}; {ANN}"), Counter()
    for move in state.legal_moves(DEALER):
        weights[sum(move.args[:2])] += state.chance(move)
    # With any of 1, 3 and 5, one face in six of the ordinary die makes 7; only 5 and 6 make 11.
    assert weights[7] / weights.total() == pytest.approx(1 / 6)
    assert weights[11] / weights.total() == pytest.approx(1 / 18)


@pytest.mark.clause("buying", "special-faces")
def test_a_special_die_costs_five_garnets_before_throwing():
    rules.gives(f"{POUCHES}; {BUY}", "garnets.ann=5 holds.ann>=445566")
    rules.refuses(f"{POUCHES}; ann buy", "too-poor", "buying", options="garnets=4")
    rules.refuses(f"{POUCHES}; ann buy; dealer draw ann 555555", "not-special", "special-faces")
    rules.refuses(f"{POUCHES}; ann buy; dealer draw bo 334455", "not-bought", "buying")
    rules.refuses(f"{READY}; {BUY}; {turns(1)}; ann buy", "has-thrown", "buying")


@pytest.mark.clause("transfer")
def test_dice_are_given_and_traded():
    rules.gives(f"{POUCHES}; ann give bo 113355", "holds.ann=123456 holds.bo>=113355")
    rules.gives(f"{POUCHES}; ann trade bo gives=123456 gets=224466", "holds.bo=123456,123456")
    rules.refuses(f"{POUCHES}; ann trade bo gives=123456 gets=113355", "not-held", "transfer")


@pytest.mark.clause("final-dice")
def test_thrown_dice_are_fixed_and_then_collected_but_a_spare_can_be_passed_on():
    rules.refuses(f"{READY}; {ANN}; ann rebuild 666666 from=123456", "not-now", "final-dice")
    rules.refuses(f"{READY}; ann choose 123456 123456", "not-held", "final-dice")
    rules.refuses(f"{READY}; {BUY}; {turns(1)}; ann give bo 123456", "not-held", "transfer")
    rules.gives(f"{READY}; {BUY}; {turns(1)}; ann give bo 445566", "holds.ann=none")


@pytest.mark.clause("too-few-dice")
def test_only_a_player_without_two_dice_may_pass():
    rules.gives(f"{READY}; ann give bo 113355; ann pass", "round=1 score.ann=0")
    rules.refuses(f"{READY}; ann pass", "must-throw", "throws")


@pytest.mark.clause("rebuilding")
@pytest.mark.ruling("rebuilding=allowed", "rebuilding=void", "rebuilding=placed-last")
def test_a_ruling_decides_whether_rebuilt_dice_are_thrown():
    built = f"{READY}; ann rebuild 333333; ann rebuild 444444"
    throw = f"{built}; ann choose 333333 444444"
    rules.gives(f"{throw}; dealer roll 3 4", "score.ann=1 holds.ann=none rebuilders=ann")
    rules.refuses(throw, "not-held", "final-dice", rulings="rebuilding=void")
    played = f"{built}; {turns(9, 5, 2)}"
    rules.gives(played, "winners=ann losers=cy", rulings="rebuilding=void")
    rules.gives(played, "winners=bo losers=ann", rulings="rebuilding=placed-last")
    assert rules.story(built, "bo") == rules.story(READY, "bo")


def test_a_throw_of_other_dice_does_not_carry_over():
    state = rules.state(f"{READY}; {ANN}")
    assert not try_move(state, Move(DEALER, "roll", (4, 3, ("333333", "444444"))))


@pytest.mark.clause("result", "sole-win", "deposit")
@pytest.mark.ruling("prize=score", "prize=ten")
def test_a_sole_winner_gets_the_deposit_back_and_a_prize():
    moves = f"{READY}; {BUY}; bo buy; dealer draw bo 334455; {turns(7, 4, 3)}"
    rules.gives(moves, "winners=ann losers=cy tokens.ann=2 garnets.ann=17 garnets.bo=5")
    rules.gives(moves, "garnets.ann=20", rulings="prize=ten")


@pytest.mark.clause("joint-win", "tie-for-last")
def test_ties_share_the_win_and_the_danger():
    rules.gives(f"{READY}; {BUY}; {turns(4, 4, 3)}", "winners=ann,bo tokens.bo=1 garnets.ann=10")
    rules.gives(f"{READY}; {turns(4, 3, 3)}", "losers=bo,cy")
    rules.gives(f"{READY}; {turns(3, 3, 3)}", "winners=ann,bo,cy losers=none")


@pytest.mark.parametrize("word", ["55555", "123457", "fives"])
def test_a_die_has_six_faces_from_one_to_six(word):
    with pytest.raises(Unreadable, match="is not a die"):
        rules.verdict(f"ann rebuild {word}")


@pytest.mark.parametrize("moves", [POUCHES, READY])
def test_a_random_move_uses_each_verb_as_often_as_it_is_listed(moves):
    state, rng = rules.state(moves), Random(0)
    listed = Counter(move.verb for move in state.legal_moves("ann"))
    drawn = Counter(state.random_move("ann", rng).verb for _ in range(4000))
    assert drawn.keys() == listed.keys()
    for verb, count in listed.items():
        assert drawn[verb] / 4000 == pytest.approx(count / listed.total(), abs=0.025)


@pytest.mark.clause("order-direction")
def test_the_end_from_which_the_order_runs_is_an_assumption_where_garnets_differ():
    assert "order-direction" in assumed(rules, READY, options="garnets.cy=3")
    assert "order-direction" not in assumed(rules, READY)


@pytest.mark.clause("rebuilding")
def test_faces_that_the_table_could_not_supply_are_listed_as_assumed():
    sixes = f"{POUCHES}; ann rebuild 666666; ann rebuild 666666; {MARKS}"
    rules.gives(sixes, "holds.ann=666666,666666")
    assert "rebuilding" in assumed(rules, sixes)
    assert "rebuilding" not in assumed(rules, READY)


# For the suites that every game runs.
SECRET_ACTS = {"rebuild": alone}
SECRET_ARGUMENTS = {"pouch": with_the_other}
SMALL_TABLE = (Roster(("p1", "p2", "p3"), (), {}), {"throws": 1, "garnets.p2": 4})
SET_BY_THE_RULES = {"throws"}
SPOILERS = ("alter", "rebuil", "magnet", "변형", "조립", "자석")
