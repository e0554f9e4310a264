import pytest

from replay.analysis.questions import Question, Unanswerable, answer, whatif
from replay.analysis.search import complete
from replay.analysis.search.completion import Completion
from replay.analysis.verify import verify
from replay.core import Malformed
from replay.core.fixtures import FIXTURES
from replay.language.answers import put_in_words
from replay.language.narration import Narrator
from replay.record import MoveLine, read_text
from tests.replay.support import Rules

EXCHANGE = read_text((FIXTURES / "records" / "s4e01-main.match").read_text(encoding="utf-8"))
DUEL = read_text((FIXTURES / "records" / "s2e02-death.match").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def stored(exchange_completions):
    return [Completion.from_json(EXCHANGE, data) for data in exchange_completions]


@pytest.fixture
def short_hunt(monkeypatch):
    monkeypatch.setattr(whatif, "HUNT_BUDGET", 5_000)


@pytest.mark.usefixtures("short_hunt")
@pytest.mark.parametrize(
    ("ruling", "candidate"),
    [
        ("transfer=void", "kyunghoon"),
        ("transfer=theft", "sangmin"),
        ("force=foul", "sangmin"),
        ("transfer=swap", "junghyun"),
    ],
)
def test_the_candidate_under_each_ruling_holds_in_every_completion(stored, ruling, candidate):
    found = answer(EXCHANGE, Question(rulings=(ruling,)), stored)
    assert found["completions"] >= 100
    assert not found["exhaustive"]
    assert found["facts"]["losers"] == [candidate]
    assert ("losers" in found["changed"]) == (candidate != "junghyun")


@pytest.mark.usefixtures("short_hunt")
def test_under_void_the_winner_depends_on_unrecorded_moves(stored):
    question = Question(rulings=("transfer=void",))
    found = answer(EXCHANGE, question, stored)
    assert "winners" in found["varies"]
    assert found["diverged"] == [32, 34]
    names = {"kyunghoon": "김경훈"}
    assert put_in_words(question, found, Narrator(EXCHANGE.game, "en")).sentence == (
        "kyunghoon would be the elimination candidate, and the winner depends on unrecorded moves."
    )
    assert put_in_words(question, found, Narrator(EXCHANGE.game, "ko", names)).sentence == (
        "승자는 기록되지 않은 수에 달려 있고, 탈락후보는 김경훈입니다."
    )
    changed = read_text(found["timelines"]["changed"])
    assert verify(changed).facts()["losers"] == ("kyunghoon",)
    assert changed.lines[found["timelines"]["part_at"] - 1].verb == "give"


def test_the_hunt_finds_a_result_that_no_ordinary_completion_shows():
    """The stored completions all name one winner, though the record leaves it open."""
    record = read_text(Rules("black-and-white", players="a, b").text("...; check over=yes"))
    agreeing = [
        c for i in range(8) if (c := complete(record, 0, i)).final_state().winners == ("a",)
    ]
    found = answer(record, Question(), (agreeing * 100)[:100])
    assert found["outcomes"]["winners"] == [["a"], ["b"]]


def test_someone_who_loses_every_time_is_named_though_others_may_join():
    rules = Rules("status-exchange", players="a, b, c", rulings="force=foul foul=joins")
    deal = "dealer deal a citizen; dealer deal b ?; dealer deal c ?"
    record = read_text(rules.text(f"{deal}; a restrain b; dealer end"))
    wording = put_in_words(Question(), answer(record, Question()), Narrator(record.game, "en"))
    assert wording.sentence.startswith("a would still be the elimination candidate, perhaps with")


def test_no_change_changes_nothing_and_is_proved():
    found = answer(DUEL, Question())
    assert (found["completions"], found["exhaustive"]) == (1, True)
    assert (found["changed"], found["varies"], found["diverged"]) == ([], [], [])


def test_a_changed_last_bet_is_worked_through():
    found = answer(DUEL, Question(line=53, instead="jaekyung bet sun=1"))
    assert (found["facts"]["score.jaekyung"], found["changed"]) == (0, ["score.jaekyung"])


def test_a_bet_that_has_become_illegal_is_replaced_in_place_so_the_draws_keep_their_rounds():
    found = answer(DUEL, Question(line=17, instead="jaekyung bet"))
    assert found["diverged"]
    assert not found["exhaustive"]
    assert [found["facts"][f"symbol.{n}"] for n in (4, 7, 10)] == ["star", "sun", "moon"]


def test_when_the_lead_changes_hands_both_keep_their_tiles():
    rules = Rules("black-and-white", players="a, b")
    record = read_text(rules.text("a play 5; b play 4; a play 0; b play 1"))
    found = answer(record, Question(line=4, instead="b play 6"))
    assert (found["diverged"], found["exhaustive"]) == ([], True)
    assert (found["facts"]["score.b"], found["facts"]["tile.a.2"]) == (2, 0)


def test_then_stops_or_plays_on():
    stopped = answer(DUEL, Question(line=17, instead="jaekyung bet", then="stop"))
    assert (stopped["facts"]["round"], stopped["facts"]["over"]) == (2, False)
    played = answer(DUEL, Question(line=17, instead="jaekyung bet", then="random"))
    assert played["facts"]["over"] is True
    assert "winners" in played["varies"]


def test_a_player_can_be_placed_last_in_any_game():
    found = answer(DUEL, Question(last=("hongchul",)))
    assert (found["facts"]["winners"], found["facts"]["losers"]) == (["jaekyung"], ["hongchul"])


def test_a_supposed_move_is_never_shown_as_reported():
    found = answer(DUEL, Question(line=53, instead="jaekyung bet sun=1"))
    moves = [
        line
        for line in read_text(found["timelines"]["changed"]).lines
        if isinstance(line, MoveLine)
    ]
    assert [line.evidence for line in moves[-3:]] == ["reported", "filled", "reported"]


def test_an_assumption_narrows_the_completions():
    record = read_text(Rules("black-and-white", players="a, b").text("a play 4; b play ?"))
    assert "score.a" in answer(record, Question())["varies"]
    found = answer(record, Question(assume="tile.b.1<4"))
    assert (found["completions"], found["facts"]["score.a"]) == (4, 1)
    with pytest.raises(Unanswerable, match="what is assumed"):
        answer(record, Question(assume="score.a=2"))


def test_an_illegal_new_move_is_refused_with_its_clause():
    with pytest.raises(Unanswerable, match=r"Kim Jae-kyung bets first.*Rule: First bet"):
        answer(DUEL, Question(line=17, instead="jaekyung bet sun=6"))


@pytest.mark.parametrize(
    ("question", "code"),
    [
        (Question(rulings=("tie=never",)), "unknown-value"),
        (Question(line=900), "no-such-line"),
        (Question(line=2, instead=""), "not-a-move"),
        (Question(line=7, instead="..."), "not-a-move"),
        (Question(then="cheat"), "unknown-strategy"),
        (Question(kind="odds"), "no-goal"),
        (Question(kind="odds", goal="over=yes", runs=0), "bad-runs"),
        (Question(kind="forced", goal="over=yes"), "no-side"),
    ],
)
def test_a_senseless_question_is_refused(question, code):
    with pytest.raises(Malformed) as caught:
        answer(DUEL, question)
    assert caught.value.code == code
