import pytest

from disputes.answers.asking import ask
from disputes.answers.subjects import Subject, sample_text
from disputes.lab import answer_page
from disputes.models import Answer
from replay.analysis.questions import Question, whatif
from replay.record import Check
from tests.archive.factories import PARTIAL_RECORD, make_match
from tests.disputes.factories import GIFT, RECORD, make_trial, work_out
from tests.support.accounts import client_for


def sides_of(answer):
    return answer_page.sides(work_out(answer), Subject.of(answer))


def test_the_timelines_open_where_they_part_and_the_changed_one_vouches_for_nothing(voided):
    recorded, changed = sides_of(voided)
    # Three deals and an exchange come before the gift.
    assert recorded.start == changed.start == 5
    assert set(recorded.timeline.marks[1:]) == {"reported"}
    assert set(changed.timeline.marks[5:]) == {"changed"}
    assert recorded.timeline.steps[-1].state.losers == ("bo",)
    assert changed.timeline.steps[-1].state.losers == ("ann",)


def test_a_witness_shows_neither_its_moves_nor_its_goal_as_reported(match, fan):
    question = Question("possible", line=GIFT, goal="lost.cy=yes")
    [example] = sides_of(ask(Subject(match.current), question, user=fan))
    assert example.start == 5
    assert set(example.timeline.marks[5:]) == {"changed"}
    assert example.timeline.steps[-1].state.losers == ("cy",)
    assert not any(isinstance(line, Check) for line in example.timeline.record.lines)


def test_both_timelines_of_a_sample_are_marked_simulated(fan):
    answer = ask(Subject(sample_text("sun-moon-star")), Question(last=("p1",)), user=fan)
    marks = {mark for side in sides_of(answer) for mark in side.timeline.marks[1:]}
    assert marks == {"simulated"}


def test_a_filled_value_is_not_given_as_what_happened(db, fan, client):
    match = make_match(PARTIAL_RECORD)
    question = Question(line=5, instead="ann bet moon=1")
    answer = work_out(ask(Subject(match.current), question, user=fan))
    page = client.get(answer.get_absolute_url()).text
    assert "one completion of many" in page
    assert "What the record lacks" in page
    assert "filled in by the engine" in page.split('id="answer-text"')[1]


def test_a_guessed_name_is_not_quoted_as_the_record_s(db, fan, client):
    match = make_trial(RECORD.replace("cy exchange bo", "cy|bo exchange ?"))
    answer = ask(Subject(match.current), Question(line=GIFT, instead=""), user=fan)
    recorded, _changed = sides_of(answer)
    assert recorded.timeline.steps[4].partly_filled
    assert "? exchange ?" in client.get(f"{answer.get_absolute_url()}?part=recorded&step=4").text


def test_ranked_choices_are_in_words_with_the_recorded_one_marked(db, fan, client):
    match = make_match()
    question = Question("advise", line=5, runs=20)
    answer = work_out(ask(Subject(match.current), question, user=fan))
    rows = answer_page.estimates(answer, Subject.of(answer))
    assert [row.rate.share for row in rows] == sorted((r.rate.share for r in rows), reverse=True)
    [played] = [row for row in rows if row.played]
    assert played.label.startswith("Ann stakes 1 on the sun")
    assert client.get(answer.get_absolute_url()).text.count("The move on record") == 1


def test_under_later_rules_the_words_stay_and_the_replays_go(client, voided):
    Answer.objects.update(rules_version=0)
    page = client.get(voided.get_absolute_url()).text
    assert voided.wording.sentence in page
    assert "have been corrected since" in page
    assert "data-viewer" not in page


@pytest.mark.parametrize(
    "address",
    [
        "/answers/{answer}/",
        "/answers/{answer}/?part=changed&step=6",
        "/lab/matches/{match}/?fork={answer}",
        "/lab/matches/{match}/?part=position&line=9",
    ],
)
def test_the_spoiler_guard_covers_answers_forms_and_their_parts(client, voided, match, address):
    address = address.format(answer=voided.pk, match=match.pk)
    assert "condemned" in client.get(address).text.lower()
    client.cookies["watched"] = "0"
    assert "condemned" not in client.get(address).text.lower()


def test_no_title_or_preview_holds_the_result(client, voided):
    head, body = client.get(voided.get_absolute_url()).text.split("</head>")
    assert "ann would" in body.lower()
    assert "ann would" not in head.lower()


def test_your_own_answers_are_listed_only_if_watched(voided, fan):
    client = client_for(fan)
    assert voided.wording.sentence in client.get("/lab/").text
    client.cookies["watched"] = "0"
    assert voided.wording.sentence not in client.get("/lab/").text


@pytest.mark.parametrize(
    "address",
    ["/answers/none/", "/lab/games/chess/", "/lab/games/quattro/?fork=%00", "/lab/questions/none/"],
)
def test_what_does_not_exist_is_not_found(client, db, address):
    assert client.get(address).status_code == 404


OPEN = RECORD.replace("cy exchange bo", "...").replace("check winners=cy losers=bo\n", "")


@pytest.fixture
def undecided(db, fan, monkeypatch):
    """Unrecorded trades decide who wins."""
    monkeypatch.setattr(whatif, "HUNT_BUDGET", 1_000)
    question = Question(line=GIFT, instead="ann give cy condemned", runs=12)
    return work_out(ask(Subject(make_trial(OPEN).current), question, user=fan))


def test_each_player_who_could_win_has_a_match_that_shows_it_as_made_up(client, undecided):
    assert undecided.result["could_win"] == ["ann", "bo"]
    for player in ("ann", "bo"):
        [side] = answer_page.sides(undecided, Subject.of(undecided), player)
        assert player in side.timeline.steps[-1].state.winners
        assert set(side.timeline.marks[side.start :]) == {"changed"}
        page = client.get(f"{undecided.get_absolute_url()}?witness={player}").text
        assert 'data-side="witness"' in page
        assert "did not happen" in page
    assert "Nobody else can win" in page
    for nobody in ("cy", "", "%00"):
        assert client.get(f"{undecided.get_absolute_url()}?witness={nobody}").status_code == 404


def test_an_answer_stored_without_reasons_or_ranges_still_shows(client, undecided):
    for key in ("why", "reasons", "ranges", "baseline_ranges", "proved", "witnesses"):
        del undecided.result[key]
    del undecided.result["could_win"], undecided.result["could_lose"]
    for words in undecided.words.values():
        del words["why"], words["could_win"]
    undecided.save()
    page = client.get(undecided.get_absolute_url()).text
    assert "Won in some of the made-up matches" in page
    assert "Varies between the matches tried" in page


def test_bars_share_a_scale_on_which_each_whole_number_has_a_place(voided):
    result = {
        "ranges": {"score.ann": [2, 5], "score.bo": [-1, -1]},
        "baseline_ranges": {"score.ann": [8, 8]},
        "changed": ["score.ann"],
        "always_changed": [],
    }
    ann, bo = answer_page.ranges(result, Subject.of(voided))
    assert ann.bars == (("8", "90.0%", "10.0%"), ("2 to 5", "30.0%", "40.0%"))
    assert bo.bars == (None, ("-1", "0.0%", "10.0%"))
