from collections import Counter
from random import Random

import pytest

from replay.core import Roster, Unreadable
from replay.record import read_text
from tests.replay.assumed import assumed
from tests.replay.insiders import with_the_other
from tests.replay.support import Rules

COLOURS = {
    "ann": "red blue", "bo": "red green", "cy": "green yellow", "di": "yellow white",
    "wu": "red white", "xi": "green white", "yo": "red yellow", "zed": "red green",
}  # fmt: skip
rules = Rules("big-deal", players=", ".join(COLOURS), team_guests="wu, xi, yo, zed")
PAIRS = "dealer pair ann wu; dealer pair bo xi; dealer pair cy yo; dealer pair di zed"
READY = f"{PAIRS}; " + "; ".join(
    f"dealer colour {player} {colour}" for player in COLOURS for colour in COLOURS[player].split()
)
TALKS = f"{READY}; dealer master di; dealer require red,blue,green"


def one_round(**plays):
    """Every master cancels, but those given another move."""
    return "; ".join(
        f"dealer master {p}; dealer require red,blue,green; {p} {plays.get(p, 'cancel')}"
        for p in COLOURS
    )


def ends(conditions, rulings="", **plays):
    """A match of one round: a cancellation pays 10 and a pot holds 30."""
    rules.gives(f"{READY}; {one_round(**plays)}", conditions, options="rounds=1", rulings=rulings)


def conserved(state):
    """A deal pays out exactly its pot."""
    paid = sum(share.points for share in state.shares)
    return paid - state.pot if len(state.shares) > 1 else 0


@pytest.mark.clause("teams", "guests-untold")
def test_only_the_contestant_learns_the_partner():
    assert rules.story("dealer pair ann wu", viewer="ann").endswith("It is wu.")
    assert rules.story("dealer pair ann wu", viewer="wu") == "ann draws a partner."
    rules.refuses("dealer pair ann bo", "bad-pair", "teams")
    rules.refuses("dealer pair ann wu; dealer pair bo wu", "bad-pair", "teams")


def test_half_of_the_players_must_be_guests():
    with pytest.raises(Unreadable, match="team guests"):
        read_text(rules.text("", team_guests="wu"))


@pytest.mark.clause("colours")
def test_a_player_draws_two_different_colours():
    red = f"{PAIRS}; dealer colour ann red"
    rules.refuses(f"{red}; dealer colour ann red", "bad-colour", "colours")
    rules.refuses(
        f"{red}; dealer colour ann blue; dealer colour ann white", "bad-colour", "colours"
    )


@pytest.mark.clause("draw-odds")
def test_all_sixteen_requirements_are_equally_likely():
    state, rng = rules.state(f"{READY}; dealer master di"), Random(0)
    drawn = Counter(state.random_move("dealer", rng) for _ in range(1600))
    assert len(drawn) == 16
    assert 60 < min(drawn.values()) <= max(drawn.values()) < 140


@pytest.mark.clause("master")
def test_everyone_is_master_once_in_each_of_three_rounds():
    rules.refuses(f"{TALKS}; di cancel; dealer master di", "master-again", "master")
    rules.refuses(f"{TALKS}; ann cancel", "out-of-turn", "cancel")
    rules.gives(READY + f"; {one_round()}" * 3, "over=yes negotiations=24 score.ann=20")


@pytest.mark.clause("requirement")
def test_each_colour_needs_a_holder_of_its_own():
    rules.refuses(f"{TALKS}; di deal ann,bo 5,5", "colours-unmet", "requirement")
    rules.refuses(f"{TALKS}; di deal bo,cy,wu 5,5,5", "colours-unmet", "requirement")
    two = f"{READY}; dealer master di; dealer require red,blue"
    rules.refuses(two, "bad-requirement", "requirement")


@pytest.mark.clause("pot", "deal")
def test_the_pot_is_five_a_colour_and_ten_in_the_last_round():
    rules.gives(f"{TALKS}; di deal cy,ann,bo 0,11,4", "score.ann=11 score.bo=4 score.cy=0")
    rules.refuses(f"{TALKS}; di deal ann,bo,cy 11,4,1", "bad-total", "deal")
    rules.refuses(f"{TALKS}; di deal ann,bo,cy 11,4", "shares-unmatched", "deal")
    last = (
        READY + f"; {one_round()}" * 2 + "; dealer master di; dealer require red,blue,green,white"
    )
    rules.gives(f"{last}; di deal ann,bo,cy,di 0,0,0,40", "score.di=50")


@pytest.mark.clause("asking")
def test_a_named_price_binds_nobody():
    rules.gives(f"{TALKS}; ann ask blue 10; di deal ann,bo,cy 5,5,5", "score.ann=5")
    rules.refuses(f"{TALKS}; bo ask blue 8", "bad-ask", "asking")


@pytest.mark.clause("master-share")
@pytest.mark.ruling("master-share=always", "master-share=with-colour")
def test_a_master_without_a_colour_keeps_the_rest_only_if_allowed():
    deal = f"{TALKS}; di deal ann,bo,cy 3,3,3"
    rules.gives(deal, "score.di=6")
    rules.refuses(deal, "bad-total", "master-share", rulings="master-share=with-colour")


@pytest.mark.clause("cancel")
def test_cancelling_pays_the_master_the_base():
    rules.gives(f"{TALKS}; di cancel", "score.di=5 score.ann=0 negotiations=1")


@pytest.mark.clause("result", "prize")
def test_the_top_pair_wins_and_the_bottom_contestant_is_in_danger():
    ends(
        "team-score.ann=40 winners=ann,wu losers=di garnets.ann=5 tokens.ann=1 cash.wu=5000000"
        " cash.ann=0 garnets.wu=0",
        di="deal ann,wu,cy 10,10,10",
    )


@pytest.mark.clause("joint-win")
@pytest.mark.ruling("joint-win=higher-contestant", "joint-win=both")
def test_a_tie_for_first_goes_to_the_higher_contestant_and_pays_no_guest():
    tie = "deal ann,wu,bo 5,10,15"
    ends("winners=bo,xi cash.xi=0 garnets.bo=5 tokens.ann=0", di=tie)
    ends("winners=ann,wu,bo,xi tokens.ann=1 cash.wu=0", "joint-win=both", di=tie)


@pytest.mark.clause("triple-win")
@pytest.mark.ruling("triple-garnets=paid", "triple-garnets=withheld")
def test_a_three_way_tie_voids_the_tokens():
    tie = "deal ann,bo,cy 10,10,10"
    ends("winners=ann,bo,cy,wu,xi,yo losers=di tokens.ann=0 garnets.ann=5 cash.wu=0", di=tie)
    ends("garnets.ann=0", "triple-garnets=withheld", di=tie)


@pytest.mark.clause("other-ties")
@pytest.mark.ruling("last-tie=all", "last-tie=lower-contestant")
def test_ties_that_the_rules_leave_open():
    ends("winners=ann,wu,bo,xi", di="deal ann,bo,cy 15,15,0")
    giveaway = {"di": "deal ann,bo,cy 30,0,0", "yo": "deal ann,bo,cy 30,0,0"}
    ends("losers=cy,di", **giveaway)
    ends("losers=di", "last-tie=lower-contestant", **giveaway)


@pytest.mark.clause("pot")
def test_the_last_deal_of_a_round_is_shown_with_that_rounds_base():
    view = rules.state(f"{READY}; {one_round()}; {one_round()}").view(None)
    assert (view["round"], view["base"], view["pot"]) == (2, 5, 15)


@pytest.mark.clause("prize")
def test_the_prizes_are_announced():
    # Di gives the pot of 30 to Ann, so Ann and Wu have 50 and no other pair over 20.
    story = rules.story(f"{READY}; {one_round(di='deal ann,bo,cy 30,0,0')}", options="rounds=1")
    assert "ann receives a token of life. ann receives 5 garnets." in story.lower()
    assert "wu receives five million won." in story.lower()


@pytest.mark.clause("requirement")
def test_nobody_stands_for_two_colours_by_being_listed_twice():
    rules.refuses(f"{TALKS}; di deal ann,ann,bo 5,5,5", "colours-unmet", "requirement")


@pytest.mark.clause("draw-odds")
def test_that_a_second_colour_differs_from_the_first_is_an_assumption():
    assert "draw-odds" in [assumption.name for assumption in rules.verdict(READY).assumptions()]


def test_a_random_deal_favours_each_party_as_the_listed_deals_do():
    state, rng = rules.state(f"{READY}; dealer master bo; dealer require red,blue,green"), Random(0)
    listed = Counter(move.args[0] for move in state.legal_moves("bo") if move.verb == "deal")
    # Ann alone has blue. 15 points split 136 ways among three, and 816 with the master too.
    assert (listed["ann", "bo", "cy"], listed["ann", "cy", "wu"]) == (136, 816)
    assert ("ann", "wu", "yo") not in listed
    drawn = Counter(state.random_move("bo", rng).args[:1] for _ in range(4000))
    for party, count in listed.items():
        assert drawn[party,] / 4000 == pytest.approx(count / listed.total(), abs=0.02)


def test_after_a_forfeit_the_leading_pair_wins_together():
    """Wu alone has points, and rule 13 makes the pair the winner."""
    ahead = f"{READY}; dealer master wu; dealer require red,blue,green; wu cancel"
    rules.gives(f"{ahead}; cy forfeit", "winners=ann,wu losers=cy tokens.ann=1 cash.wu=5000000")
    rules.gives(f"{ahead}; ann forfeit", "won.wu=no losers=ann winners=bo,cy,di,xi,yo,zed")


def test_a_guest_is_never_the_candidate():
    rules.refuses(f"{READY}; wu forfeit", "wrong-actor", "forfeit")
    rules.refuses(f"{READY}; dealer place-last wu", "cannot-lose", "placed-last")


def test_a_contestant_placed_last_takes_the_guest_out_of_the_running():
    # Ann and Wu have 40, Cy and Yo 30, Bo and Xi 20, Di and Zed 10.
    moves = f"{READY}; dealer place-last ann; {one_round(di='deal ann,wu,cy 10,10,10')}"
    rules.gives(moves, "winners=cy,yo losers=ann cash.wu=0", options="rounds=1")
    assert "next-best" in assumed(rules, moves, options="rounds=1")


@pytest.mark.clause("other-ties")
def test_when_all_four_pairs_are_level_no_winner_is_in_danger():
    ends(f"winners={','.join(COLOURS)} losers=none tokens.ann=0 cash.wu=0")
    assert "other-ties" in assumed(rules, f"{READY}; {one_round()}", options="rounds=1")


@pytest.mark.clause("master-share")
def test_a_pot_kept_without_a_colour_is_listed_as_against_the_published_rules():
    listed = rules.verdict(f"{TALKS}; di deal ann,bo,cy 3,3,3").assumptions()
    (text,) = [assumption.text for assumption in listed if assumption.name == "master-share"]
    assert "Against that reading" in text.en
    assert "규칙 문구와 달리" in text.ko
    assert "master-share" not in assumed(rules, f"{TALKS}; di deal ann,bo,cy 5,5,5")


def test_the_order_of_the_cast_does_not_pair_people_on_the_board():
    def columns(guests):
        game = Rules("big-deal", players=f"ann, bo, cy, di, {guests}", team_guests=guests)
        sides = game.state("").view("wu")["sides"]
        return [[one["player"] for one in side["people"]] for side in sides]

    assert columns("zed, xi, wu, yo") == columns("wu, xi, yo, zed")


# For the suites that every game runs.
SECRET_ARGUMENTS = {"pair": with_the_other}
OPEN_IRREGULAR_ACTS = {"ask"}
SMALL_TABLE = (Roster(("p1", "p2", "p3", "p4"), (), {"guests": ("p3", "p4")}), {"rounds": 1})
SET_BY_THE_RULES = {"rounds"}
