from random import Random

import pytest

from replay.analysis.play import Lineup, play_out
from tests.replay.assumed import assumed
from tests.replay.insiders import until_all_have_chosen
from tests.replay.support import Rules

rules = Rules("winning-streak", players="ann, bo", helpers="cy, di, ed, flo")
PEOPLE = ("cy", "di", "ed", "flo")
LINE = "; ".join(f"dealer line-up {person}" for person in PEOPLE)


def run(player, results):
    """`w` wins a bout and `l` loses one."""
    answers = {"w": "scissors", "l": "paper"}
    bouts = zip(PEOPLE, results, strict=False)
    return "; ".join(f"{player} throw rock; {other} throw {answers[r]}" for other, r in bouts)


def conserved(state):
    """The score is the longest row of wins on the board."""
    runs = state.view(None)["runs"]
    rows = {p: "".join("w" if bout["won"] else " " for bout in runs[p]).split() for p in runs}
    return [state.score(p) - max(map(len, rows[p]), default=0) for p in state.players]


@pytest.mark.clause("line", "turns")
def test_everyone_lines_up_once_and_is_met_in_that_order():
    rules.refuses("dealer line-up cy; dealer line-up cy", "in-line", "line")
    rules.refuses("dealer line-up cy; ann throw rock", "out-of-turn", "bouts")
    rules.refuses(f"{LINE}; di throw rock", "out-of-turn", "bouts")
    rules.refuses(f"{LINE}; bo throw rock", "out-of-turn", "bouts")
    rules.refuses(f"{LINE}; ann throw rock; ann throw paper", "out-of-turn", "bouts")


@pytest.mark.clause("bouts")
@pytest.mark.parametrize(
    ("better", "worse"), [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")]
)
def test_each_throw_beats_one_other(better, worse):
    rules.gives(f"{LINE}; ann throw {better}; cy throw {worse}", "bout-winner.1=ann score.ann=1")
    rules.gives(f"{LINE}; cy throw {better}; ann throw {worse}", "bout-winner.1=cy score.ann=0")


@pytest.mark.clause("bouts")
def test_a_throw_is_secret_until_both_are_made():
    assert "paper" not in rules.story(f"{LINE}; ann throw paper", viewer="cy")
    assert "paper" in rules.story(f"{LINE}; ann throw paper; cy throw rock", viewer="bo")


@pytest.mark.clause("draw")
def test_a_draw_is_thrown_again_and_keeps_the_streak():
    draw = f"{LINE}; {run('ann', 'w')}; ann throw rock; di throw rock"
    rules.gives(draw, "round=1 streak=1")
    rules.gives(f"{draw}; di throw rock; ann throw paper", "round=2 streak=2")


@pytest.mark.clause("streak")
def test_a_loss_ends_the_streak_but_not_the_run():
    rules.gives(f"{LINE}; {run('ann', 'wwl')}", "streak=0 score.ann=2 beaten-by.ann=ed")
    rules.gives(f"{LINE}; {run('ann', 'wlww')}", "score.ann=2 round=4 over=no")


@pytest.mark.clause("result")
def test_the_longest_streak_wins_and_the_number_of_wins_does_not():
    rules.gives(f"{LINE}; {run('ann', 'wlww')}; {run('bo', 'lwww')}", "winners=bo losers=ann")
    rules.gives(f"{LINE}; {run('ann', 'lwwl')}; {run('bo', 'wlwl')}", "winners=ann losers=bo")
    rules.gives(f"{LINE}; {run('ann', 'llll')}; {run('bo', 'www')}", "over=no")


@pytest.mark.clause("talk", "promises")
def test_only_a_player_announces_and_may_then_throw_otherwise():
    rules.refuses("cy announce rock", "wrong-actor", "talk")
    kept, broken = (f"ann announce {t}; {LINE}; {run('ann', 'w')}" for t in ("rock", "paper"))
    rules.gives(broken, "score.ann=1")
    assert "promises" in assumed(rules, broken)
    assert "promises" not in assumed(rules, kept)
    assert "promises" in assumed(rules, f"{LINE}; {run('ann', 'w')}; ann announce rock")


@pytest.mark.clause("streak")
def test_no_streak_is_running_once_a_player_has_reached_the_end_of_the_line():
    first = f"{LINE}; {run('ann', 'lwww')}"
    rules.gives(first, "streak=0 score.ann=3")
    rules.gives(f"{first}; {run('bo', 'lllw')}", "streak=0 score.bo=1 over=yes")


@pytest.mark.clause("second-line")
@pytest.mark.ruling("second-line=same", "second-line=redrawn")
def test_the_second_player_meets_the_same_line_or_a_new_one():
    first = f"{LINE}; {run('ann', 'llll')}"
    rules.gives(f"{first}; {run('bo', 'w')}", "score.bo=1")
    backwards = "; ".join(f"dealer line-up {person}" for person in reversed(PEOPLE))
    rules.refuses(f"{first}; dealer line-up flo", "out-of-turn", "line")
    second = f"{first}; {backwards}; bo throw rock; flo throw scissors"
    rules.gives(second, "score.bo=1", rulings="second-line=redrawn")


@pytest.mark.clause("tie")
@pytest.mark.ruling("tie=shared", "tie=replayed")
def test_equal_streaks_are_shared_or_played_again():
    level = f"{LINE}; {run('ann', 'wwlw')}; {run('bo', 'llww')}"
    rules.gives(level, "winners=ann,bo losers=none")
    rules.gives(level, "over=no score.ann=0 score.bo=0", rulings="tie=replayed")
    again = f"{level}; {run('ann', 'llll')}; {run('bo', 'wlll')}"
    rules.gives(again, "winners=bo score.bo=1", rulings="tie=replayed")


def test_backers_who_stand_together_guarantee_that_streak():
    for seed in range(20):
        state = rules.state(
            f"ann announce paper; {LINE}", options="backs.cy=ann backs.di=ann backs.ed=ann"
        )
        play_out(state, Lineup(state.setup.game), Random(seed))
        assert state.score("ann") >= 3


# For the suites that every game runs.
SECRET_ARGUMENTS = {"throw": until_all_have_chosen}
OPEN_IRREGULAR_ACTS = {"announce"}
# It only tells the strategies who backs whom.
SET_BY_THE_RULES = {"backs"}
# Only backers give an edge, and the sample has none.
EDGE_TESTED_HERE = True
