from collections import Counter
from itertools import pairwise

import pytest

from replay.analysis.search import complete
from replay.analysis.steps import steps
from replay.core.fixtures import FIXTURES
from replay.record import read_text
from tests.replay.assumed import assumed
from tests.replay.insiders import alone, with_the_other
from tests.replay.support import Rules

rules = Rules("status-exchange", players="con, nob, cit, zen", options="nobles=1")
DEAL = (
    "dealer deal con condemned; dealer deal nob noble; "
    "dealer deal cit citizen; dealer deal zen citizen"
)


def conserved(state):
    held = Counter(card.status for hand in state.hands.values() for card in hand)
    return held + Counter(state.deck)


def after(moves, conditions, rulings=""):
    rules.gives(f"{DEAL}; {moves}", conditions, rulings=rulings)


def at_end(moves, conditions, rulings=""):
    after(f"{moves}; dealer end", conditions, rulings)


@pytest.mark.clause("deck")
def test_thirteen_cards_hold_five_nobles_and_one_condemned():
    table = {"players": ", ".join(f"p{n}" for n in range(13)), "options": ""}
    nobles = "; ".join(f"dealer deal p{n} noble" for n in range(6))
    citizens = "; ".join(f"dealer deal p{n} citizen" for n in range(8))
    for moves in (nobles, citizens, "dealer deal p0 condemned; dealer deal p1 condemned"):
        rules.refuses(moves, "none-left", "deck", **table)


@pytest.mark.clause("draw")
def test_everyone_draws_once_before_play():
    rules.refuses("dealer deal cit citizen; dealer deal cit citizen", "already-dealt", "draw")
    rules.refuses("dealer deal cit citizen; dealer end", "not-dealt", "draw")


@pytest.mark.clause("points")
def test_only_a_noble_or_the_condemned_for_a_citizen_scores():
    after("cit exchange nob", "score.nob=1 score.cit=0 holds.cit=noble")
    after("con exchange cit", "score.con=2 score.cit=0")
    after("con exchange nob; cit exchange zen", "score.con=0 score.nob=0 score.cit=0 score.zen=0")


@pytest.mark.clause("official", "unofficial")
def test_a_pair_exchanges_once_but_swaps_freely_for_nothing():
    rules.refuses(f"{DEAL}; nob exchange cit; cit exchange nob", "already-met", "official")
    after("nob swap cit; nob swap cit; nob swap cit", "score.nob=0 holds.cit=noble")


@pytest.mark.clause("holding")
def test_a_player_trades_only_a_card_in_hand():
    rules.refuses(f"{DEAL}; nob exchange cit gives=citizen", "not-held", "holding")
    rules.refuses(f"{DEAL}; con give nob condemned; nob swap cit", "which-card", "holding")
    rules.refuses(f"{DEAL}; con give nob condemned; cit swap con", "no-card", "holding")


@pytest.mark.clause("black-light")
def test_a_card_is_known_only_from_the_table():
    assert rules.state(f"{DEAL}; con swap cit").view("cit")["hands"]["cit"] == [None]
    assert "condemned" not in rules.story(f"{DEAL}; con swap cit", viewer="cit")
    exchanged = rules.state(f"{DEAL}; con exchange cit")
    assert exchanged.view("cit")["hands"]["cit"] == ["condemned"]
    assert exchanged.view("zen")["hands"]["cit"] == [None]


@pytest.mark.clause("bonus", "candidate", "time", "winner", "garnets")
def test_the_last_official_giver_gets_three_and_the_holder_is_the_candidate():
    moves = "con exchange cit; cit exchange nob; nob swap zen"
    after(moves, "over=no bonus=cit score.cit=0")
    at_end(moves, "score.cit=3 winners=cit tokens.cit=2 losers=zen garnets.cit=1 garnets.con=0")
    rules.refuses(f"{DEAL}; dealer end; nob swap cit", "match-over", "match-end")


@pytest.mark.clause("joint-win")
def test_joint_winners_get_a_token_each():
    at_end("nob exchange cit; cit exchange zen", "winners=cit,nob tokens.cit=1 tokens.zen=0")


@pytest.mark.clause("condemned-winner")
@pytest.mark.ruling("condemned-winner=barred", "condemned-winner=both")
def test_the_top_scorer_left_with_the_card():
    moves = "nob exchange zen; con exchange cit; cit swap con"
    at_end(moves, "score.con=5 losers=con winners=nob")
    at_end(moves, "losers=con winners=con", "condemned-winner=both")


@pytest.mark.clause("transfer")
@pytest.mark.ruling("transfer=allowed", "transfer=void", "transfer=swap", "transfer=theft")
def test_a_one_way_hand_over():
    gift = "con give nob condemned"
    after(gift, "holds.con=none holds.nob=condemned,noble fouls=none")
    after(gift, "holds.con=condemned holds.nob=noble", "transfer=void")
    after(gift, "holds.con=noble holds.nob=condemned", "transfer=swap")
    at_end(f"{gift}; nob swap cit gives=condemned", "condemned=cit losers=nob", "transfer=theft")


@pytest.mark.clause("theft")
@pytest.mark.ruling("theft=foul", "theft=allowed", "theft=void")
def test_a_stolen_card():
    theft = "cit steal nob noble"
    at_end(theft, "holds.cit=citizen,noble losers=cit")
    at_end(theft, "holds.cit=citizen,noble losers=con", "theft=allowed")
    at_end(theft, "holds.nob=noble losers=con", "theft=void")


@pytest.mark.clause("plant")
@pytest.mark.ruling("plant=carrier", "plant=planter", "plant=foul")
def test_a_planted_card():
    plant = "con plant zen condemned"
    at_end(plant, "losers=zen")
    at_end(plant, "losers=con fouls=none holds.con=none", "plant=planter")
    at_end(plant, "losers=con condemned=zen", "plant=foul")


@pytest.mark.clause("discard", "destroy")
@pytest.mark.ruling("discard=last-holder", "discard=nobody", "discard=void", "discard=foul")
@pytest.mark.ruling("destroy=last-holder", "destroy=nobody", "destroy=void", "destroy=foul")
@pytest.mark.parametrize("verb", ["discard", "destroy"])
def test_a_card_that_is_got_rid_of(verb):
    act = f"con {verb} condemned"
    at_end(act, "holds.con=none losers=con fouls=none")
    at_end(act, "condemned=none losers=none", f"{verb}=nobody")
    at_end(f"{act}; con swap cit", "losers=cit", f"{verb}=void")
    at_end(f"nob {verb} noble", "holds.nob=none losers=nob", f"{verb}=foul")


@pytest.mark.clause("damage")
@pytest.mark.ruling("damage=replace", "damage=last-holder", "damage=foul")
def test_a_damaged_card():
    moves = "con damage condemned; con swap cit; cit swap zen"
    at_end(moves, "losers=zen")
    at_end(moves, "losers=con holds.zen=condemned fouls=none", "damage=last-holder")
    at_end(moves, "losers=con condemned=zen", "damage=foul")


@pytest.mark.clause("forgery")
@pytest.mark.ruling("forgery=no-points", "forgery=void", "forgery=foul")
def test_a_forged_card():
    moves = "cit forge; cit exchange nob gives=fake"
    at_end(moves, "holds.nob=fake score.nob=0 losers=con")
    after(f"{moves}; cit exchange nob gives=citizen", "score.nob=1", "forgery=void")
    at_end(moves, "losers=cit", "forgery=foul")


@pytest.mark.clause("force", "foul")
@pytest.mark.ruling("force=ignored", "force=foul", "foul=replaces", "foul=joins")
def test_an_offender_keeps_the_points_but_cannot_win():
    moves = "nob exchange cit; nob restrain zen"
    at_end(moves, "winners=nob losers=con")
    at_end(moves, "score.nob=1 won.nob=no losers=nob", "force=foul")
    at_end(moves, "losers=con,nob", "force=foul foul=joins")


@pytest.mark.clause("foul")
def test_another_players_forfeit_does_not_let_an_offender_off():
    after("nob steal cit citizen; zen forfeit; dealer end", "losers=nob,zen won.nob=no")


@pytest.mark.clause("forgery", "bonus")
def test_handing_over_the_condemned_card_for_a_fake_earns_no_bonus():
    at_end("cit forge; con exchange cit gets=fake", "score.con=0 bonus=none losers=cit")
    moves = "con exchange nob; cit forge; nob exchange cit gets=fake"
    at_end(moves, "score.con=3 score.nob=0")


@pytest.mark.clause("other-sizes")
def test_the_deck_of_a_smaller_table_is_an_assumption_unless_it_is_given():
    assert "other-sizes" not in assumed(rules, DEAL)
    # Five in thirteen is two in four, to the nearest card.
    assert "other-sizes" in assumed(rules, DEAL.replace("zen citizen", "zen noble"), options="")


@pytest.mark.clause("condemned-winner")
def test_barring_the_holder_is_listed_even_when_an_offender_scored_more():
    moves = "nob exchange cit; con exchange nob; con restrain zen; dealer end"
    header = {"rulings": "force=foul foul=joins"}
    rules.gives(f"{DEAL}; {moves}", "score.con=5 score.nob=1 winners=cit,zen", **header)
    assert "condemned-winner" in assumed(rules, f"{DEAL}; {moves}", **header)


def test_a_party_to_a_gift_sees_the_hands_change_and_nobody_else_does():
    state = rules.state(f"{DEAL}; con give nob condemned")
    sizes = {v: [len(hand) for hand in state.view(v)["hands"].values()] for v in state.players}
    assert sizes == {"con": [0, 2, 1, 1], "nob": [0, 2, 1, 1], "cit": [1] * 4, "zen": [1] * 4}


@pytest.mark.clause("plant")
def test_a_planted_card_is_hidden_from_its_carrier_until_it_leaves_them():
    planted = f"{DEAL}; con plant zen condemned"
    assert rules.story(planted, viewer="zen") == rules.story(DEAL, viewer="zen")
    assert rules.state(planted).view("zen") == rules.state(DEAL).view("zen")
    assert "planted on zen" in rules.story(f"{planted}; zen swap cit gives=condemned", viewer="zen")


@pytest.mark.clause("forgery")
@pytest.mark.parametrize("ruling", ["no-points", "foul"])
def test_nobody_hears_of_a_forgery_or_sees_a_second_card(ruling):
    forged, header = f"{DEAL}; nob forge", {"rulings": f"forgery={ruling}"}
    assert rules.state(forged, **header).view("nob")["hands"]["nob"] == ["fake", "noble"]
    for viewer in ("con", "cit", "zen"):
        assert rules.story(forged, viewer, **header) == rules.story(DEAL, viewer)
        assert rules.state(forged, **header).view(viewer) == rules.state(DEAL).view(viewer)


@pytest.mark.parametrize(("viewer", "verb"), [("jinho", "swap"), ("jungmoon", "give")])
def test_in_the_grand_final_kyung_hoons_dealings_stay_between_the_two_of_them(viewer, verb):
    record = read_text((FIXTURES / "records" / "s4e01-main.match").read_text("utf-8"))
    (before, step), *_ = [
        (before, step)
        for before, step in pairwise(steps(record, complete(record)))
        if step.line.citations and step.move[:2] == ("kyunghoon", verb)
    ]
    assert any(event.seen_by(step.move.args[0]) for event in step.events)
    assert not any(event.seen_by(viewer) for event in step.events)
    assert step.state.view(viewer) == before.state.view(viewer)


# For the suites that every game runs.
SECRET_ACTS = {
    **dict.fromkeys(["swap", "give", "steal"], with_the_other),
    **dict.fromkeys(["plant", "discard", "destroy", "damage", "forge"], alone),
}
SECRET_ARGUMENTS = {"deal": with_the_other}
OPEN_IRREGULAR_ACTS = {"restrain"}
SET_BY_THE_RULES = {"nobles"}


def keeps_its_word(state, move):
    """It goes to the table, where a card can score, whenever the table is open to it."""
    if any(other.verb == "exchange" for other in state.legal_moves(move.actor)):
        return move.verb == "exchange"
    return None
