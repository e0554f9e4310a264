"""A question is charged for its work, is looked at before it is queued, and waits its turn."""

import pytest
from django.core.management import call_command
from django.utils import timezone

from archive.models import Match
from disputes.answers.asking import QUOTA, WORK_A_UNIT, ask
from disputes.answers.subjects import Subject, sample_text
from disputes.answers.validation import MOST_RUNS
from disputes.describing import mover_of
from disputes.filing import add_ruling
from disputes.lab.models import SampleAnswer
from disputes.models import Answer
from disputes.rulings import ProposedRuling
from genius_archive.base.limits import LimitExceeded, remaining
from genius_archive.base.refusals import Invalid
from jobs.models import Chunk, Job, Status
from jobs.turns import VISITORS
from replay.analysis.questions import MOST_WORK, Question
from replay.core.registry import get_game
from tests.api.support import Api, refusal
from tests.archive.factories import PARTIAL_RECORD, make_match
from tests.disputes.factories import GIFT
from tests.support.accounts import client_for
from tests.support.servers import eventually

LARGEST = Question("advise", line=9, seat="yoonsun", runs=MOST_RUNS)
SMALL = Question("odds", line=7, goal="won.jaekyung=yes", runs=200)


def spent(user):
    return QUOTA.count - remaining(QUOTA, who=user.pk)


def test_a_shipped_answer_leaves_the_background_once_somebody_waits_for_it(db, client):
    answer = ask(Subject(make_match().current), Question("advise", line=5), free=True)
    assert answer.job.background
    assert client.get(f"/answers/{answer.pk}/part/").status_code == 200
    answer.job.refresh_from_db()
    assert (answer.job.background, answer.job.turn) == (False, VISITORS)


def test_the_largest_question_fits_an_unspent_quota():
    assert QUOTA.count // 2 < MOST_WORK / WORK_A_UNIT <= QUOTA.count


def test_ranking_many_choices_costs_more_than_the_odds_of_one(db, fan, other_fan, monkeypatch):
    monkeypatch.setattr(get_game("sun-moon-star"), "usual_effort", 1)
    revision = make_match().current
    ask(Subject(revision), Question("advise", line=5, runs=4000), user=fan)
    odds = Question("odds", line=5, goal="won.ann=yes", runs=4000)
    ask(Subject(revision), odds, user=other_fan)
    assert spent(fan) > 4 * spent(other_fan)


@pytest.mark.parametrize("text", [{}, {"text": PARTIAL_RECORD}], ids=["whole", "with gaps"])
def test_the_wrong_player_is_refused_before_anything_is_spent(db, fan, text):
    match = make_match(**text)
    asked = {"kind": "whatif", "line": 5, "instead": "bo bet moon=1"}
    assert refusal(Api(fan).post(f"matches/{match.pk}/questions/", asked))[:2] == (
        400,
        "out-of-turn",
    )
    with pytest.raises(Invalid, match="no choice to rank"):
        ask(Subject(match.current), Question("advise", line=5, seat="bo"), user=fan)
    assert (spent(fan), Answer.objects.count()) == (0, 0)


def test_the_form_starts_with_the_right_player_and_keeps_a_refused_move(fan):
    subject, address = Subject(sample_text("sun-moon-star")), "/lab/games/sun-moon-star/"
    for player, other in (("p1", "p2"), ("p2", "p1")):
        line = next(n for n, move in subject.lines.items() if mover_of(move) == player)
        actor = client_for(fan).get(f"{address}?line={line}").text.split('name="move0-actor"')[1]
        assert f'value="{player}" selected' in actor.partition("</select>")[0]
        wrong = {"line": line, "move0-verb": "bet", "move0-actor": other, "move0-with-sun": "1"}
        response = client_for(fan).post(address, wrong)
        assert response.status_code == 400
        assert f"Player {other[1]}" in response.text.split('role="alert"')[1].split("</div>")[0]
        assert 'value="bet" selected' in response.text
    assert (spent(fan), SampleAnswer.objects.count()) == (0, 0)


def test_rulings_are_worked_out_on_their_authors_turn(dispute, fan, other_fan):
    assert {ruling.answer.job.turn for ruling in dispute.rulings.all()} == {str(fan.pk)}
    rival = add_ruling(
        user=other_fan, dispute=dispute, proposal=ProposedRuling(breach=True, remedy="void")
    )
    job = Job.objects.get(answer=rival.answer)
    assert (rival.answer.asked.line, job.turn, job.background) == (GIFT, str(other_fan.pk), False)


def test_a_small_question_overtakes_all_that_another_account_may_queue(
    start_worker, fan, other_fan
):
    call_command("load_content")
    laser, duel = (Match.objects.get(pk=pk).current for pk in ("s2e05-death", "s2e02-death"))
    largest = ask(Subject(laser), LARGEST, user=fan).job
    assert spent(fan) == MOST_WORK / WORK_A_UNIT
    with pytest.raises(LimitExceeded):
        ask(Subject(laser), Question("advise", line=9, seat="yoonsun"), user=fan)
    rest = Question("odds", line=7, goal="won.jaekyung=yes", runs=MOST_RUNS)
    ask(Subject(duel), rest, user=fan)
    assert spent(fan) == QUOTA.count
    theirs = Chunk.objects.filter(job__turn=str(fan.pk))
    assert largest.chunks.count() > 500

    worker = start_worker(processes=2)
    eventually(lambda: theirs.filter(status=Status.DONE).exists())
    small = ask(Subject(duel), SMALL, user=other_fan).job
    queued = timezone.now()
    assert worker.wait(small).status == Status.DONE
    meanwhile = theirs.filter(started_at__range=(queued, small.started_at))
    assert meanwhile.count() <= 2
    assert not Job.objects.filter(turn=str(fan.pk), finished_at__isnull=False).exists()
