from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

from disputes.answers.asking import QUOTA
from disputes.answers.subjects import Subject, sample_text
from disputes.lab.conditions import ConditionForm
from disputes.lab.forking import choices_for
from disputes.lab.forms import QuestionForm, kinds_for
from disputes.lab.models import SampleAnswer
from disputes.models import Answer
from genius_archive.base.limits import remaining, spend
from jobs.queue import cancel
from replay.analysis.play import sample_setup, simulate
from replay.analysis.questions import Question
from replay.analysis.questions.question import Asked
from replay.core import Condition, FactRef
from replay.core.registry import game_slugs, get_game
from replay.record import MoveLine, write_text
from replay.record.writer import line_words
from tests.disputes.factories import GIFT, work_out
from tests.support.accounts import client_for

SAMPLE = "/lab/games/sun-moon-star/"


def through_the_form(question, subject):
    form = QuestionForm(choices_for(question, subject), subject=subject, kind=question.kind)
    assert form.is_valid(), form.errors
    return form.question


def sample_odds(**more):
    subject = Subject(sample_text("sun-moon-star"))
    question = Question(kind="odds", line=min(subject.lines), goal="won.p1=yes", runs=50, **more)
    return dict(choices_for(question, subject).lists())


@pytest.mark.parametrize(
    "question",
    [
        Question(rulings=("transfer=void", "theft=void"), last=("cy",), then="stop", seed=7),
        Question(line=GIFT, instead=""),
        Question(line=GIFT, instead="ann swap cy; ann discard noble", then="trader"),
        Question(line=GIFT, instead="ann|bo forge"),
        Question(line=GIFT, instead="; ".join(["ann forge"] * 4)),
        Question("possible", goal="winners>=ann,cy score.bo<0 lost.ann=no", assume="bonus=bo"),
        Question("possible", goal="won.ann=yes score.bo=1|2 holds.ann=noble,noble"),
        Question("forced", line=GIFT, goal="losers=none", by=("ann", "bo")),
        Question("odds", goal="won.bo=yes", runs=30, seat="cy", strategies=("random", "bo=trader")),
        Question("advise", line=GIFT, seat="ann"),
        Question("odds", goal="won.bo=yes", assume="bonus=bo told=cy"),
        Question("odds", goal="won.bo=yes", assume="bonus=bo told=none"),
        Question("odds", goal="won.bo=yes", assume="bonus=bo told=ann,cy"),
    ],
)
def test_a_fork_left_unchanged_asks_the_same_question(match, question):
    assert through_the_form(question, Subject(match.current)) == question


@pytest.mark.parametrize("slug", game_slugs())
def test_every_fact_and_played_verb_of_every_game_can_be_chosen(slug):
    subject = Subject(write_text(simulate(sample_setup(get_game(slug)))))
    end, record = subject.timeline.steps[-1].state, subject.record
    for fact in subject.game.fact_named.values():
        ref = FactRef(fact, tuple(kind.values(record.roster)[0] for kind in fact.per))
        value = ref.read(end)
        question = Question("possible", goal=str(Condition(ref, "=", (value,))))
        choices = choices_for(question, subject)
        row = ConditionForm(choices, words=subject.words, prefix="goal0")
        assert row.is_valid()
        assert (row.condition or choices["written-goal"]) == question.goal
        repeats = isinstance(value, tuple) and len(set(value)) < len(value)
        if value is not None and not repeats:
            assert row.condition == question.goal
    played = {line.verb: line for line in record.lines if isinstance(line, MoveLine)}
    for line in played.values():
        question = Question(line=line.number, instead=" ".join(line_words(subject.game, line)))
        assert Asked(record, through_the_form(question, subject)).new_moves == (line,)


def test_every_kind_has_a_form_with_the_position(client, match):
    for kind, (name, _about) in kinds_for(match.current.record.game).items():
        page = client.get(f"/lab/matches/{match.pk}/?kind={kind}&line={GIFT}").text
        assert f"<h1>{name}" in page
        assert f'<option value="{GIFT}" selected>' in page
        assert "The position just before that" in page


def test_a_visitor_gets_a_saved_answer_but_must_sign_in_for_a_new_one(client, match, voided, fan):
    address = f"/lab/matches/{match.pk}/"
    assert client.post(address, {"ruling-transfer": "void"}).url == voided.get_absolute_url()
    refused = client.post(address, {"ruling-transfer": "swap"})
    assert refused.status_code == 401
    assert Answer.objects.count() == 1
    link = unescape(refused.text.split('role="alert">')[1].split('href="')[1].split('"')[0])
    again = client_for(fan).get(parse_qs(urlsplit(link).query)["next"][0])
    assert '<option value="swap" selected>' in again.text


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ({"kind": "odds"}, "needs a goal"),
        ({"kind": "odds", "goal0-fact": "score"}, "This field is required"),
        ({"kind": "odds", "written-goal": "won.nobody=yes"}, "nobody"),
        ({"kind": "odds", "written-goal": "over=yes", "runs": "20001"}, "20000"),
        ({"line": "999"}, "999"),
        ({"written-move": "ann fly"}, "fly"),
        ({"written-move": "check over=yes"}, "Only moves"),
    ],
)
def test_a_bad_question_says_why_and_costs_nothing(match, fan, data, said):
    response = client_for(fan).post(f"/lab/matches/{match.pk}/", data)
    assert response.status_code == 400
    assert said in response.text.split('role="alert"')[1]
    assert not Answer.objects.exists()
    assert remaining(QUOTA, who=fan.pk) == QUOTA.count


def test_a_sample_question_is_paid_for_once_and_then_open_to_all(client, fan):
    data = sample_odds()
    assert client.post(SAMPLE, data).status_code == 401
    addresses = {asker.post(SAMPLE, data).url for asker in (client_for(fan),) * 2 + (client,)}
    answer = work_out(SampleAnswer.objects.get())
    assert addresses == {answer.get_absolute_url()}
    assert remaining(QUOTA, who=fan.pk) == QUOTA.count - 1
    page = client.get(answer.get_absolute_url()).text
    assert "Player 1 wins" in page
    assert "[Simulated match]" in page


def test_a_cancelled_sample_question_starts_again_when_asked_again(fan):
    client_for(fan).post(SAMPLE, sample_odds())
    cancel(job=SampleAnswer.objects.get().job)
    client_for(fan).post(SAMPLE, sample_odds())
    assert work_out(SampleAnswer.objects.get()).result["runs"] == 50


def test_past_the_quota_the_choices_stay_on_the_page(fan):
    spend(QUOTA, who=fan.pk, cost=QUOTA.count)
    response = client_for(fan).post(SAMPLE, sample_odds(seed=41))
    assert response.status_code == 429
    assert 'value="41"' in response.text
    assert not SampleAnswer.objects.exists()


def test_a_sample_s_step_opens_the_form_at_its_line(client, db):
    subject = Subject(sample_text("sun-moon-star"))
    assert f"{SAMPLE}?step=3" in client.get("/games/sun-moon-star/sample/?step=3").text
    third = list(subject.lines)[2]
    assert f'<option value="{third}" selected>' in client.get(f"{SAMPLE}?step=3").text
