"""What a review judges, what it leaves alone, and what it makes of a real match."""

from dataclasses import replace

import pytest

from replay.analysis.play import Lineup
from replay.analysis.questions import Question, Unanswerable, answer, answer_part, combine, split
from replay.analysis.questions import review as reviewing
from replay.analysis.questions.duels import Trial
from replay.analysis.questions.judging import Allowance, judge
from replay.analysis.solving.playouts import Run
from replay.analysis.verify import verify
from replay.core import Move
from replay.language.narration import Narrator
from replay.language.review import Review
from tests.replay.analysis.shipped import line_of, shipped
from tests.replay.analysis.solving.duels import NAMES, cups, review, tiles, words
from tests.support.plain_words import jargon


def reasons(found):
    return [entry["why"] for entry in found["unjudged"]]


def chart(found, player="ann"):
    return [point["value"] and point["value"][player] for point in found["chances"]]


def test_a_bad_bet_that_won_is_still_a_bad_bet():
    """Bo could cover two symbols, and covered one."""
    found = review(cups("ann bet; bo bet sun=4; dealer reveal sun"))
    first, second = found["decisions"]
    assert (first["verdict"], first["loss"], first["best"]) == ("best", 0, "ann bet")
    assert (second["strength"], second["verdict"]) == ("solved", "blunder")
    assert second["loss"] == pytest.approx(2 / 3 - 1 / 3)
    assert chart(found) == pytest.approx([1 / 3, 1 / 3, 2 / 3, 0])
    assert [point["line"] for point in found["chances"]] == [None, 4, 5, 6]


@pytest.mark.parametrize(
    ("moves", "judged", "why"),
    [
        ("ann bet *; bo bet sun=4", [], ["filled", "unknown-position"]),
        ("ann bet sun=1*; bo bet sun=4", [], ["filled", "unknown-position"]),
        ("ann bet sun=?; bo bet sun=4", [], ["unknown-part", "unknown-position"]),
        ("ann bet; bo bet sun=?", ["ann"], ["unknown-part"]),
        ("... max 1; bo bet sun=4", [], ["unknown-position"]),
        ("ann bet; bo forfeit", ["ann"], ["irregular"]),
    ],
)
def test_only_a_recorded_move_in_a_recorded_position_is_judged(moves, judged, why):
    found = review(cups(moves))
    assert ([one["mover"] for one in found["decisions"]], reasons(found)) == (judged, why)


def test_a_position_that_was_filled_in_has_no_chances():
    found = review(cups("ann bet sun=?; bo bet sun=4; dealer reveal sun"))
    assert chart(found) == [pytest.approx(1 / 3), None, None, 0]


def test_a_move_is_judged_on_what_its_mover_knew():
    """The 1 beats the 0 and loses to the 2, and Bo saw only a black tile."""
    verdicts = [
        review(tiles(4, f"ann play {tile}; bo play 1"), runs=8)["decisions"][-1]
        for tile in (0, 2, "black")
    ]
    assert verdicts[0] == verdicts[1] == verdicts[2] | {"position": "recorded"}
    assert verdicts[0]["mover"] == "bo"


@pytest.mark.parametrize("seed", range(5))
def test_noise_is_not_called_a_mistake(seed):
    """The symbols are alike, so each of these bets is exactly as good as the other two."""
    state = verify(cups("ann bet", rounds=6)).completion.final_state()
    alike = [Move("bo", "bet", bet) for bet in ((2, 0, 0), (0, 2, 0), (0, 0, 2))]
    trial = Trial(state, "bo", seed)
    trial.choices = lambda most, played: (alike, True)
    found = judge(trial, alike[0], Allowance(0, 100_000, 60, Lineup(trial.game), True))
    assert (found.verdict, found.loss, found.best) == ("sound", 0, alike[0])


@pytest.mark.parametrize(("is_chosen", "verdict"), [(True, "blunder"), (False, "sound")])
def test_the_strong_player_must_second_a_fault_that_a_weak_one_found(is_chosen, verdict):
    """Here the weak strategy wins only after one bet, and the strong one sees no difference."""
    trial = Trial(verify(cups("ann bet", rounds=6)).completion.final_state(), "bo", 0)
    played, rival = Move("bo", "bet", (1, 0, 0)), Move("bo", "bet", (0, 1, 0))
    trial.choices = lambda most, first: ([played, rival], True)
    trial.runs = lambda moves, lineup, numbers: [
        [Run(float(move == rival and lineup.common != "strong"), 0, n, False) for n in numbers]
        for move in moves
    ]
    allowance = Allowance(0, 100_000, 60, Lineup(trial.game), is_chosen)
    assert judge(trial, played, allowance).verdict == verdict


def test_parts_worked_out_apart_give_the_answer_of_one_process():
    record = tiles(3, "ann play 1; bo play ?; ...; check over=yes")
    question = Question("review", runs=8)
    apart = [answer_part(record, question, part) for part in reversed(split(record, question))]
    assert combine(record, question, apart[::-1]) == answer(record, question)


def test_a_ruling_applies_to_the_whole_review():
    record = tiles(1, "ann play 0; bo play 0", tie="overtime")
    assert review(record, rulings=("tie=drawn",), runs=8)["chances"][-1]["strength"] == "solved"


def test_a_broken_or_endless_record_is_refused():
    with pytest.raises(Unanswerable, match="at most 2"):
        review(cups("ann bet sun=3"))
    record = cups("ann bet")
    with pytest.raises(Unanswerable, match="too long"):
        split(replace(record, lines=record.lines * 1_001), Question("review"))


def test_the_real_sun_moon_star_match_has_all_twenty_bets_judged(monkeypatch):
    monkeypatch.setattr(reviewing, "PART_WORK", 30_000)
    monkeypatch.setattr(reviewing, "ENOUGH_MATCHES", 10)
    record = shipped("s2e02-death")
    found = review(record, runs=40)
    by_line = {one["line"]: one for one in found["decisions"]}
    assert (len(by_line), found["unjudged"], len(found["chances"])) == (20, [], 31)
    # Leading 48 to 10, he staked all on one symbol: he is out two times in three.
    all_in = by_line[line_of("s2e02-death", "hongchul bet star=48")]
    assert all_in["verdict"] == "blunder"
    assert all_in["played_value"] <= 1 / 3 + all_in["margin"]
    # Two chips cannot pass 168 in two rounds, and one chip allows the rival no first bet.
    assert [one["verdict"] for one in found["decisions"][-4:]] == [
        "lost",
        "best",
        "only-move",
        "lost",
    ]
    assert all(one["strength"] == "solved" for one in by_line.values() if one["verdict"] == "best")
    assert chart(found, "hongchul")[-1] == 1
    for language in NAMES:
        names = {"jaekyung": NAMES[language]["ann"], "hongchul": NAMES[language]["bo"]}
        speaker = Review(Question("review"), found, Narrator(record.game, language, names), record)
        said = [speaker.sentence(), speaker.strength(), *speaker.caveats()]
        said += [f"{speaker.verdict(one)} {speaker.comment(one)}" for one in by_line.values()]
        assert jargon(" ".join(said), language, record.roster.people) == []
    assert any("tips" in caveat for caveat in words("review", found, record).assumptions)
