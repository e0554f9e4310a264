from random import Random

import pytest

from replay.analysis.play import Lineup, play_out
from replay.core import Roster, Unreadable
from tests.replay.support import Rules

ANNS, BOS = ["ann", "al", "amy", "art", "ava"], ["bo", "bea", "ben", "bob", "bud"]
rules = Rules(
    "blackout", players=", ".join(ANNS + BOS), team_b=", ".join(BOS), team_a=", ".join(ANNS)
)
duel = Rules(
    "blackout",
    players="ann, bo",
    helpers="al, amy, art, bea, ben, bob",
    team_a="al, amy, art, ann",
    team_b="bo, bea, ben, bob",
)


def half(attackers, defenders, *rounds):
    """Each round is its button, then who crosses. After a false red the first attacker goes."""
    moves, left = [], list(attackers)
    for defender, played in zip(defenders, rounds, strict=False):
        button, *crossing = played.split()
        crossing = left if crossing == ["all"] else crossing
        moves += [f"{defender} defend"]
        moves += [f"{p} {'cross' if p in crossing else 'stay'}" for p in left]
        moves += [f"{defender} press {button}"]
        if button == "red":
            moves += [] if crossing else [f"{left[0]} advance"]
            left = [p for p in left if p not in crossing]
    return "; ".join(moves)


def anns(*rounds, size=5):
    return half(ANNS[:size], BOS, *rounds)


def bos(*rounds, size=5):
    return half(BOS[:size], ANNS, *rounds)


def conserved(state):
    """Nobody changes side. In the first half only attackers score, by 1, then 2, then 3."""
    allowed = {0, 1, 3, 6, 10, 15}
    first_half = state.points.items() if state.half == 0 else ()
    wrong = [p for p, n in first_half if n not in (allowed if p in state.teams[0] else {0})]
    return sorted(state.teams[0] + state.teams[1]), wrong


@pytest.mark.clause("teams")
def test_the_first_players_team_attacks_first_and_then_the_sides_change():
    rules.refuses("al defend", "out-of-turn", "defenders")
    rules.gives(f"{anns(*['green'] * 5)}; al defend; bo cross", "halves=1 role.al=first")


@pytest.mark.clause("teams")
def test_the_dealer_assigns_whoever_has_no_team():
    known = {"team_a": "ann, al, amy", "team_b": "bo, bea, ben"}
    duel.gives("dealer assign art bo; dealer assign bob ann; art defend", "captain.art=bo", **known)
    duel.refuses("bo defend", "out-of-turn", "defenders", **known)
    duel.refuses("dealer assign al bo", "has-team", "teams", **known)
    duel.refuses("dealer assign art bo; dealer assign bob bo", "team-full", "teams", **known)
    rules.refuses("dealer assign ava al", "not-a-captain", "teams", team_a="ann, al")


@pytest.mark.parametrize(
    ("game", "header", "code"),
    [
        (rules, {"team_a": "", "team_b": ""}, "no-teams"),
        (rules, {"team_a": ", ".join([*ANNS, "bud"]), "team_b": "bo"}, "uneven-teams"),
        (duel, {"team_a": "ann, bo", "team_b": "al"}, "no-captains"),
    ],
)
def test_teams_that_cannot_play_are_named(game, header, code):
    with pytest.raises(Unreadable) as error:
        game.verdict("", **header)
    assert error.value.problems[0].code == code


@pytest.mark.clause("defenders")
def test_each_defender_has_one_round():
    rules.refuses(f"{anns('green')}; bo defend", "out-of-turn", "defenders")
    rules.refuses("bo defend; ann stay; bo press red", "out-of-turn", "red")
    rules.refuses("bo press red", "wrong-moment", "red")


@pytest.mark.clause("crossing")
def test_only_teammates_know_who_has_crossed():
    moves = "bo defend; ann cross"
    assert "crosses" in rules.story(moves, viewer="al")
    assert "crosses" not in rules.story(moves, viewer="bo")
    assert rules.state(moves).view("bo")["hall"]["places"]["ann"] == "hidden"
    rules.refuses(f"{moves}; ann stay", "out-of-turn", "crossing")


@pytest.mark.clause("red")
def test_red_puts_everyone_who_crossed_out():
    rules.gives(anns("red ann al"), "out=ann,al score.ann=0 crossed.1=2 button.1=red")
    rules.refuses(f"{anns('red ann al')}; bea defend; al stay", "out-of-turn", "crossing")


@pytest.mark.clause("penalty")
def test_a_false_red_sends_one_across_and_counts_as_a_success():
    rules.gives(anns("red", "green ann"), "points.ann=3 round=2 out=none")


@pytest.mark.clause("red-limit")
def test_red_is_pressed_in_all_rounds_but_one():
    rules.refuses(anns(*["red"] * 4, "red all"), "no-reds", "red-limit")
    duel.refuses(anns(*["red"] * 3, "red all", size=4), "no-reds", "red-limit")
    rules.refuses(anns("red", "red all"), "no-reds", "red-limit", options="reds=1")
    rules.gives(f"{anns(*['red'] * 4, 'green')}; {bos('red bo')}", "out=bo")


@pytest.mark.clause("green", "rising")
def test_each_players_successes_are_worth_one_two_three():
    moves = anns("green ann", "green", "green ann al", "green ann")
    rules.gives(moves, "points.ann=6 points.al=1 score.amy=7 score.bo=0")


@pytest.mark.clause("all-out")
def test_a_half_ends_when_no_attacker_is_left():
    rules.gives(anns("red ann", "red all"), "halves=1 half-rounds.1=2 half-score.1=0 over=no")


@pytest.mark.clause("early-finish")
@pytest.mark.ruling("finish=clinch", "finish=all-rounds")
def test_the_second_attack_stops_once_ahead():
    moves = f"{anns('green ann', 'red all')}; {bos('green bo')}"
    rules.gives(moves, "over=no")
    moves = f"{anns('red all')}; {bos('green bo')}"
    rules.gives(moves, "over=yes")
    rules.gives(moves, "over=no", rulings="finish=all-rounds")


@pytest.mark.clause("result")
def test_the_whole_team_wins_a_token_and_a_garnet():
    rules.gives(
        f"{anns('green ann', 'red all')}; {bos('red all')}",
        f"winners={','.join(ANNS)} losers={','.join(BOS)} tokens.ava=1 garnets.ava=1 tokens.bo=0",
    )


@pytest.mark.clause("captains")
def test_in_a_death_match_only_the_captains_win_and_lose():
    moves = f"{anns('green al', *['green'] * 3, size=4)}; {bos('red all', size=4)}"
    duel.gives(moves, "winners=ann losers=bo score.ann=1 tokens.ann=0 captain.al=ann")
    duel.refuses("al forfeit", "wrong-actor", "forfeit")


@pytest.mark.clause("tie")
@pytest.mark.ruling("tie=replay", "tie=drawn")
def test_level_teams():
    level = f"{anns('green ann', 'red all')}; {bos('green bo', 'red all')}"
    rules.gives(f"{level}; {anns('green ann')}", "over=no half-score.2=1 points.ann=2")
    rules.gives(level, "over=yes winners=none losers=none", rulings="tie=drawn")


@pytest.mark.clause("unplayed-half")
@pytest.mark.ruling("unplayed-half=forfeit", "unplayed-half=played", "unplayed-half=as-it-stands")
def test_a_captain_gives_up_at_half_time():
    ahead = f"{anns('green al', 'red all', size=4)}; ann forfeit"
    level = f"{anns('red all', size=4)}; ann forfeit"
    duel.gives(ahead, "winners=bo losers=ann halves=1")
    duel.gives(ahead, "over=no", rulings="unplayed-half=played")
    duel.gives(f"{ahead}; {bos('red all', size=4)}", "winners=ann", rulings="unplayed-half=played")
    duel.gives(ahead, "winners=ann", rulings="unplayed-half=as-it-stands")
    duel.gives(level, "over=yes losers=none", rulings="unplayed-half=as-it-stands")
    rules.gives("al forfeit", f"winners={','.join(BOS)} losers=al")


@pytest.mark.clause("informant")
@pytest.mark.ruling("informant=allowed", "informant=ignored", "informant=foul")
def test_an_informant_tells_the_defence_whether_anyone_crossed():
    dark = "al inform; bo defend; ann cross; al stay; amy stay; art stay; ava stay"
    assert rules.state(dark).view("bo")["tip"] is True
    assert "signal" not in rules.story(dark, viewer="ann")
    assert rules.state(dark, rulings="informant=ignored").view("bo")["tip"] is None
    match = f"al inform; {anns('red all')}; {bos('green bo')}"
    rules.gives(match, f"losers={','.join(ANNS)}")
    rules.gives(match, "losers=al", rulings="informant=foul")


def test_a_defence_with_an_informant_is_never_penalised():
    for seed in range(10):
        state = rules.state("al inform")
        play_out(state, Lineup(state.setup.game), Random(seed))
        assert all(played.crossed for played in state.rounds_of(0) if played.button == "red")


def test_a_penalty_for_one_player_does_not_hand_a_drawn_match_to_both_teams():
    level = f"dealer place-last al; {anns('red all')}; {bos('red all')}"
    rules.gives(level, "over=yes winners=none losers=al", rulings="tie=drawn")


def with_the_other_team(state, move):
    (own,) = [team for team in state.setup.roster.teams.values() if move.actor in team]
    return {move.actor} | set(state.setup.roster.people) - set(own)


# For the suites that every game runs.
SECRET_ACTS = {"inform": with_the_other_team}
SMALL_TABLE = (Roster(("p1", "p2"), ("h1", "h2"), {"a": ("p1", "h1"), "b": ("p2", "h2")}), {})
SET_BY_THE_RULES = {"reds"}
SPOILERS = ("informant", "gives up before", "내통")


def keeps_its_word(state, move):
    """Everyone crosses once red is used up."""
    return move.verb == "cross" if state.phase == "dark" and not state.reds_left() else None
