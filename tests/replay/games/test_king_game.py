import pytest

from replay.core import Roster
from tests.replay.assumed import assumed
from tests.replay.insiders import alone
from tests.replay.support import Rules

PLAYERS = ("ann", "bo", "cy", "di", "ed")
rules = Rules("king-game", players=", ".join(PLAYERS))
ELECTED = "; ".join(f"{player} vote ann" for player in PLAYERS)
TIED = "ann vote ann; bo vote ann; cy vote bo; di vote bo; ed vote cy"


def fingers(thumbs):
    return "; ".join(f"{p} choose {'thumb' if p in thumbs.split() else 'index'}" for p in PLAYERS)


READY = f"{ELECTED}; {fingers('ann')}"


def match(thumbs, zones=("ann,bo,cy",) * 5):
    """Five rounds, from who shows a thumb at each of the three choices and each round's zone A."""
    lines = [ELECTED]
    for number, king in enumerate(PLAYERS):
        lines += [f"{PLAYERS[number - 1]} crown {king}"] if number else []
        lines += [] if number % 2 else [fingers(thumbs[number // 2])]
        lines += [f"{king} divide {zones[number]}", "dealer announce"]
    return "; ".join(lines)


def conserved(state):
    """Garnets held and garnets spent on rebellions."""
    rebels = [player for _, player in state.rebels]
    shared = state.setup.ruling("rebellion") == "once-each"
    spent = sum(2 + (n if shared else rebels[:n].count(p)) for n, p in enumerate(rebels))
    return sum(state.purses.values()) + spent


@pytest.mark.clause("election")
def test_most_votes_make_the_first_king():
    rules.gives("ann vote bo; bo vote bo; cy vote di; di vote ed; ed vote cy", "king.1=bo")
    rules.refuses("ann vote bo; ann vote bo", "out-of-turn", "election")


@pytest.mark.clause("election-tie")
@pytest.mark.ruling("election-tie=run-off", "election-tie=lot")
def test_a_tie_goes_to_a_run_off_or_a_lot():
    rules.gives(f"{TIED}; {ELECTED}", "king.1=ann")
    rules.refuses(f"{TIED}; ed vote cy", "not-standing", "election-tie")
    rules.gives(f"{TIED}; dealer draw bo", "king.1=bo", rulings="election-tie=lot")


@pytest.mark.clause("fingers")
def test_a_finger_is_secret_and_lasts_two_rounds():
    assert rules.story(f"{ELECTED}; bo choose thumb", viewer="ann").endswith("chooses a finger.")
    second = f"{READY}; ann divide ann,bo; dealer announce; ann crown bo"
    rules.gives(second, "finger.ann.2=thumb")
    rules.refuses(f"{second}; bo choose thumb", "not-now", "fingers")


@pytest.mark.clause("finger-change")
@pytest.mark.ruling("finger-change=optional", "finger-change=compulsory")
def test_a_finger_may_be_kept_unless_a_change_is_compulsory():
    kept = match(["ann"] * 3).partition("bo crown cy")[0] + "bo crown cy; ann choose thumb"
    rules.gives(kept, "finger.ann.3=thumb")
    rules.refuses(kept, "must-change", "finger-change", rulings="finger-change=compulsory")


@pytest.mark.clause("zones")
def test_the_king_puts_at_least_two_in_each_zone():
    for zone in ("ann", "ann,ann", "ann,bo,cy,di"):
        rules.refuses(f"{READY}; ann divide {zone}", "zone-too-small", "zones")
    rules.refuses(f"{READY}; bo divide ann,bo", "out-of-turn", "zones")


@pytest.mark.clause("minority", "no-minority")
def test_only_a_true_minority_scores():
    rules.gives(f"{READY}; ann divide ann,bo,cy; dealer announce", "scorers.1=ann score.ann=1")
    rules.gives(f"{READY}; ann divide ann,bo; dealer announce", "scorers.1=none")
    rules.gives(
        f"{ELECTED}; {fingers('cy di')}; ann divide ann,bo; dealer announce", "scorers.1=ed"
    )


@pytest.mark.clause("rebellion", "rebellion-means")
@pytest.mark.ruling("rebellion=once-each", "rebellion=reusable", "rebellion=absent")
def test_a_rebel_pays_a_rising_price_to_change_zone():
    divided = f"{READY}; ann divide ann,bo"
    both = f"{divided}; cy rebel; di rebel; dealer announce"
    rules.gives(both, "garnets.cy=1 garnets.di=0 zone.cy.1=a scorers.1=ann")
    rules.refuses(f"{divided}; cy rebel; di rebel; ed rebel", "out-of-turn", "rebellion")
    again = f"{both}; ann crown bo; bo divide ann,bo; cy rebel"
    rules.refuses(again, "out-of-turn", "rebellion", options="garnets=9")
    reusable = {"options": "garnets=9", "rulings": "rebellion=reusable"}
    rules.gives(again, "garnets.cy=4 garnets.di=7", **reusable)
    rules.refuses(f"{divided}; cy rebel", "out-of-turn", "rebellion", rulings="rebellion=absent")
    rules.refuses(f"{divided}; cy rebel", "out-of-turn", "rebellion", options="rebellion-from=2")


@pytest.mark.clause("succession")
def test_the_crown_never_returns():
    second = f"{READY}; ann divide ann,bo; dealer announce; ann crown bo; bo divide ann,bo"
    rules.refuses(f"{second}; dealer announce; bo crown ann", "former-king", "succession")


@pytest.mark.clause("result", "death-match", "prize")
def test_the_top_score_wins_and_all_who_share_last_place_are_in_danger():
    rules.gives(match(PLAYERS[:3]), "winners=ann,bo losers=di,ed garnets.cy=4 garnets.di=3 round=5")


# With these, rounds 1 to 4 score ann, bo, cy and di in turn.
THUMBS = ("ann di ed", "cy ann bo", "ann")
ZONES = ("ann,bo,cy", "bo,di,ed", "cy,di,ed", "di,ann,bo")


def test_a_lone_last_place_takes_the_next_lowest_along():
    rules.gives(match(THUMBS, (*ZONES, "ann,bo,cy")), "score.ed=0 winners=ann losers=bo,cy,di,ed")


@pytest.mark.clause("winner-in-danger")
@pytest.mark.ruling("winner-in-danger=plays", "winner-in-danger=safe")
def test_the_next_lowest_may_be_the_winners():
    level = match(THUMBS, (*ZONES, "ann,bo"))
    rules.gives(level, "winners=ann,bo,cy,di losers=ann,bo,cy,di,ed")
    rules.gives(level, "losers=ed", rulings="winner-in-danger=safe")


@pytest.mark.clause("joint-win")
def test_a_tie_for_first_is_shared():
    moves = match(PLAYERS[:3])
    rules.gives(moves, "score.ann=2 score.bo=2 winners=ann,bo")
    assert "winner-in-danger" not in assumed(rules, moves)


@pytest.mark.clause("winner-in-danger")
def test_that_rule_9_spares_no_winner_is_listed_as_assumed():
    assert "winner-in-danger" in assumed(rules, match(THUMBS, (*ZONES, "ann,bo")))


@pytest.mark.clause("zones")
def test_a_zone_may_be_partly_known():
    """Ann alone shows a thumb, so she scores only with two others beside her."""
    moves = f"{READY}; ann divide ann,bo,cy?; dealer announce"
    rules.gives(f"{moves}; check score.ann=1", "zone.cy.1=a zone.di.1=b")
    rules.gives(f"{moves}; check score.ann=0", "zone.cy.1=b")
    assert rules.verdict(f"{moves}; check zone.di.1=a").name == "contradicted"


# For the suites that every game runs.
SECRET_ARGUMENTS = {"choose": alone}
SMALL_TABLE = (Roster(("p1", "p2", "p3", "p4", "p5"), (), {}), {})
# Rule 9 sends the next lowest to the death match, and the winner gets no token.
WINNER_IN_DANGER = "death-match"


def keeps_its_word(state, move):
    """A king stands with two others."""
    if move.verb == "divide":
        return move.actor in move.args[0] and len(move.args[0]) == 3
    return None
