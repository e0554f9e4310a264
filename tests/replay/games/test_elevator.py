import pytest

from replay.core import Unreadable
from tests.replay.assumed import assumed
from tests.replay.insiders import until_all_have_chosen
from tests.replay.support import Rules

PEOPLE = ["ann", "bo", "cy", "rex", "rho", "roy"]
BOARD = "links=2-94,7-11,12-3 garnets.ann=9 garnets.bo=5 garnets.cy=1"
rules = Rules("elevator", players="ann, bo, cy", helpers="rex, rho, roy", options=BOARD)


def marks(**first):
    """Each player's two 2-point marks and then the rest, far from the start unless given."""
    rooms = {
        player: [*first.get(player, ()), *range(start, start + 10)][:10]
        for player, start in (("ann", 40), ("bo", 50), ("cy", 60))
    }
    return "; ".join(f"{p} mark {rooms[p][n]} {1 + (n < 2)}" for n in range(10) for p in rooms)


def turns(*steps):
    return "; ".join(f"{p} vote {int(n < ones)}" for ones in steps for n, p in enumerate(PEOPLE))


def conserved(state):
    """A piece moves by everyone's votes, and points come only from marks."""
    miscounted = [t for t in state.turns if t.steps != sum(vote for _, vote in t.votes)]
    short = [t for t in state.turns if len(t.votes) != len(state.setup.roster.people)]
    strays = [m for t in state.turns for m in t.scored if m not in state.marks]
    worth = {p: sum(m.points for m in state.marks if m.player == p) for p in state.players}
    return miscounted, short, strays, [p for p in state.players if worth[p] > 12]


@pytest.mark.clause("teams", "turns", "vote")
def test_the_pieces_move_in_turn_by_the_votes_of_all_six():
    rules.gives(marks(), "room.genius=1 room.revengers=1")
    rules.gives(f"{marks()}; {turns(4, 2, 3)}", "room.genius=8 room.revengers=3 steps.2=2 round=3")
    rules.refuses(f"{marks()}; rex vote 1; rex vote 1", "out-of-turn", "vote")
    rules.refuses(f"{marks()}; rex vote 2", "out-of-range", "vote")


@pytest.mark.clause("first-turn")
def test_either_piece_may_move_first():
    rules.gives(f"{marks()}; {turns(3)}", "room.revengers=4", options=f"{BOARD} first=revengers")


@pytest.mark.clause("marks")
def test_a_player_has_two_marks_of_two_points_and_eight_of_one():
    all_ten = {"rulings": "placing=all-ten"}
    rules.refuses("ann mark 20 2; ann mark 21 2; ann mark 22 2", "no-such-mark", "marks", **all_ten)
    nine = "; ".join(f"ann mark {room}" for room in range(20, 29))
    rules.refuses(nine, "no-such-mark", "marks", **all_ten)
    rules.refuses(f"{marks()}; ann mark 20", "marks-placed", "placing")


@pytest.mark.clause("placing")
@pytest.mark.ruling("placing=one-each", "placing=all-ten")
def test_marks_go_down_richest_first_and_never_on_a_boarding_room():
    rules.gives(
        "cy mark 20; bo mark 22; ann mark 23", "marks.cy=20", options="garnets.cy=2 garnets.bo=1"
    )
    rules.refuses("ann mark 20; ann mark 21", "out-of-turn", "placing")
    rules.gives("ann mark 20; ann mark 51", "upper-marks=1", rulings="placing=all-ten")
    rules.refuses("ann mark 7", "boarding-room", "placing")
    rules.refuses("ann vote 1", "marks-first", "placing")


@pytest.mark.clause("shared-room")
@pytest.mark.ruling("shared-room=barred", "shared-room=allowed")
def test_whether_two_players_may_mark_one_room():
    rules.refuses("ann mark 4; bo mark 4", "room-marked", "shared-room")
    moves = f"{marks(ann=[4], bo=[4])}; {turns(3)}"
    rules.gives(moves, "score.ann=2 score.bo=2", rulings="shared-room=allowed")


@pytest.mark.clause("secrecy")
def test_only_the_total_of_a_vote_is_told():
    assert rules.state(f"{marks()}; ann vote 1").view("bo")["votes"] == {"ann": None}
    story = rules.story(f"{marks()}; {turns(3)}", viewer="roy")
    assert story.count("It is a") == 1
    assert "With 3 votes for 1" in story


@pytest.mark.clause("elevators")
def test_a_piece_rides_only_the_elevator_that_it_lands_on():
    rules.gives(f"{marks()}; {turns(6, 2)}", "room.genius=11 room.revengers=3")
    rules.gives(f"{marks()}; {turns(6, 2, 1)}", "room.genius=3")


@pytest.mark.clause("links")
def test_our_elevators_are_marked_as_assumed_until_a_record_gives_its_own():
    def listed(**header):
        return {name for _, name, _ in rules.verdict("ann mark 20", **header).assumptions()}

    assert "links" not in listed()
    assert "links" in listed(options="")


@pytest.mark.parametrize(
    ("links", "code"),
    [
        ("5", "bad-link"),
        ("100-3", "bad-link"),
        ("5-5", "bad-link"),
        ("5-9,5-20", "crossed-links"),
        ("5-9,9-20", "crossed-links"),
        (",".join(f"{room}-1" for room in range(2, 80)), "too-many-links"),
    ],
)
def test_elevators_that_cannot_be_built_are_named(links, code):
    with pytest.raises(Unreadable) as error:
        rules.verdict("", options=f"links={links}")
    assert error.value.problems[0].code == code


@pytest.mark.clause("scoring")
@pytest.mark.ruling("scoring=stop", "scoring=pass")
def test_a_mark_scores_when_either_piece_stops_on_it():
    moves = f"{marks(ann=[20, 21, 5], bo=[11], cy=[3])}; {turns(6, 4)}"
    rules.gives(moves, "score.ann=1 score.bo=2 score.cy=0")
    rules.gives(moves, "score.ann=2 score.bo=2 score.cy=4", rulings="scoring=pass")


@pytest.mark.clause("used-mark")
@pytest.mark.ruling("used-mark=stays", "used-mark=removed")
def test_whether_a_mark_scores_twice():
    moves = f"{marks(ann=[4])}; {turns(3, 3)}"
    rules.gives(moves, "score.ann=4")
    rules.gives(moves, "score.ann=2", rulings="used-mark=removed")


@pytest.mark.clause("standstill")
@pytest.mark.ruling("standstill=nothing", "standstill=scores")
def test_whether_standing_still_scores_again():
    moves = f"{marks(ann=[4])}; {turns(3, 2, 0)}"
    rules.gives(moves, "score.ann=2 room.genius=4")
    rules.gives(moves, "score.ann=4", rulings="standstill=scores")


@pytest.mark.clause("race", "result", "prize")
def test_the_genius_team_wins_the_race_and_its_top_scorer_the_garnets():
    rules.gives(f"{marks(cy=[100])}; {turns(1, 2, 5)}", "over=no room.genius=99")
    rules.gives(
        f"{marks(cy=[100])}; {turns(1, 2, 6)}",
        "race=genius winners=cy losers=ann,bo tokens.cy=1 garnets.cy=20 revenge-prize=0",
    )


@pytest.mark.clause("race", "result", "prize")
def test_the_top_scorer_is_safe_though_the_revengers_win_the_race():
    rules.gives(
        f"{marks(bo=[94], cy=[100])}; {turns(2, 1, 2, 3, 0, 5)}",
        "race=revengers winners=bo score.cy=0 tokens.bo=1 garnets.bo=0 revenge-prize=2000000",
    )


@pytest.mark.clause("tie", "level-garnets")
def test_garnets_break_a_tie_and_then_the_order_of_the_record():
    moves = f"{marks(bo=[94], cy=[100])}; {turns(1, 2, 6)}"
    rules.gives(moves, "score.bo=2 score.cy=2 winners=bo", players="cy, bo, ann")
    rules.gives(moves, "winners=bo", options="links=2-94")


def test_a_revenger_cannot_forfeit():
    rules.refuses("rex forfeit", "wrong-actor", "forfeit")


@pytest.mark.clause("level-garnets", "shared-room", "placing-turns")
def test_the_first_mark_says_what_the_placing_assumes():
    def listed(**header):
        return {a.name for a in rules.verdict("ann mark 40", **header).assumptions()} - {"first"}

    assert listed() == {"shared-room", "placing-turns"}
    assert listed(options="links=2-94") == {"shared-room", "placing-turns", "level-garnets"}


@pytest.mark.clause("past-top")
@pytest.mark.ruling("past-top=nothing", "past-top=scores")
def test_whether_a_piece_that_passes_the_top_scores_there_is_an_assumption():
    past = f"{marks(cy=[100])}; {turns(1, 2, 2, 0, 6)}"
    rules.gives(past, "race=genius score.cy=0 winners=ann")
    rules.gives(past, "score.cy=2 winners=cy", rulings="past-top=scores")
    assert "past-top" in assumed(rules, past)
    assert "past-top" not in assumed(rules, f"{marks(cy=[100])}; {turns(1, 2, 6)}")


@pytest.mark.clause("level-garnets")
def test_garnets_that_are_not_on_record_break_no_tie_unannounced():
    level = f"{marks(bo=[94], cy=[100])}; {turns(1, 2, 6)}"
    assert "level-garnets" not in assumed(rules, level)
    assert "level-garnets" in assumed(rules, level, options="links=2-94 garnets.ann=9 garnets.bo=5")


def test_after_a_forfeit_only_one_contestant_is_safe():
    rules.gives(f"{marks()}; ann forfeit", "winners=bo losers=ann garnets.bo=0")


# For the suites that every game runs.
SECRET_ARGUMENTS = {"vote": until_all_have_chosen}
OPTION_CLAUSES = {"garnets": "level-garnets"}
