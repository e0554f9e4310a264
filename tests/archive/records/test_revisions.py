import pytest
from django.db import IntegrityError, transaction
from django.utils import translation

from archive import reports
from archive.models import Completion, Match, Report, Revision
from archive.names import display_names
from archive.records.revisions import RefusedRecord, StaleBase, add_revision
from jobs.models import Job
from jobs.queue import submit
from replay.core.registry import get_game
from tests.api.support import work
from tests.archive.factories import (
    ENDING_ONLY,
    FULL_RECORD,
    HEADER,
    PARTIAL_RECORD,
    make_episode,
    make_match,
    make_person,
)

pytestmark = pytest.mark.django_db


def test_a_revision_becomes_current_and_queues_its_check(fan):
    match = make_match(PARTIAL_RECORD)
    first = match.current
    second = add_revision(match=match, text=FULL_RECORD, base=first, author=fan, note="Rewatched")
    assert (second.number, second.parent, Match.objects.get().current) == (2, first, second)
    assert Job.objects.get(payload__revision=second.pk).background is False


def test_the_second_of_two_edits_to_one_base_is_refused():
    match = make_match(ENDING_ONLY)
    base, elsewhere = match.current, Match.objects.get()
    winner = add_revision(match=match, text=PARTIAL_RECORD, base=base)
    with pytest.raises(StaleBase) as refusal:
        add_revision(match=elsewhere, text=FULL_RECORD, base=base)
    assert refusal.value.current == winner
    assert Revision.objects.count() == 2


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (HEADER + "ann dance\n", "Line 5: Unknown verb"),
        ("game: black-and-white\nplayers: ann, bo\n", "a record of Black and White"),
        ("origin: simulated\n" + FULL_RECORD, "only evidence"),
        (HEADER + "ann bet sun=1*\n", "only evidence"),
    ],
)
def test_what_is_not_evidence_of_this_match_is_refused(text, reason):
    with pytest.raises(RefusedRecord, match=reason):
        add_revision(match=make_match(None), text=text, base=None)
    assert not Revision.objects.exists()


def test_the_database_refuses_to_change_a_revision_but_lets_its_author_go(fan):
    add_revision(match=make_match(None), text=FULL_RECORD, base=None, author=fan)
    with pytest.raises(IntegrityError, match="cannot be changed"), transaction.atomic():
        Revision.objects.update(text=ENDING_ONLY)
    Revision.objects.update(author=None)
    assert Revision.objects.values_list("text", "author").get() == (FULL_RECORD, None)


@pytest.mark.parametrize(
    ("body", "verdict", "counts", "percent"),
    [
        ("ann bet sun=1\nbo bet moon=2 ~\ndealer reveal sun\n", "verified", (2, 1, 0, 0), 100),
        ("ann bet sun=1\nbo bet ?\n...\n", "consistent", (2, 0, 1, 1), 33),
        ("...\n", "consistent", (0, 0, 3, 0), 0),
    ],
)
def test_a_report_counts_how_much_is_on_record(body, verdict, counts, percent):
    report = make_match(f"{HEADER}{body}check over=yes\n").current.report
    assert (report.reported, report.deduced, report.filled, report.partial) == counts
    assert (report.verdict, report.percent_on_record) == (verdict, percent)
    assert report.only_ending_known == (percent == 0)


def test_a_broken_record_keeps_its_legal_start_and_its_problem_in_both_languages():
    report = make_match(HEADER + "ann bet sun=1\nbo bet sun=1\n").current.report
    assert (report.verdict, report.problem["line"]) == ("contradicted", 6)
    assert [move.actor for move in report.completions.get().restore().all_moves()] == ["ann"]
    english = report.problem_message
    with translation.override("ko"):
        assert english != report.problem_message != ""


def test_a_revision_is_checked_once_for_each_version_of_the_rules(monkeypatch):
    revision = make_match().current
    first = reports.check_revision(revision=revision)
    assert reports.queue_check(revision=revision) == Job.objects.get()

    monkeypatch.setattr(get_game("sun-moon-star"), "version", first.rules_version + 1)
    reports.queue_check(revision=revision)
    second = reports.check_revision(revision=revision)
    assert (Job.objects.count(), Report.objects.count()) == (2, 2)
    assert revision.report == second != first


def test_completions_are_added_once_and_fit_the_record():
    report = make_match(PARTIAL_RECORD).current.report
    for _ in range(2):
        reports.add_completions(report=report, numbers=range(4))
    winners = [set(one.restore().final_state().winners) for one in report.completions.all()]
    assert winners == [{"ann"}] * 4


@pytest.mark.django_db(transaction=True)
def test_a_real_worker_gives_every_match_the_one_completion_that_its_replay_needs(worker):
    with transaction.atomic():
        for number, text in enumerate([PARTIAL_RECORD, ENDING_ONLY, FULL_RECORD], 1):
            make_match(text, episode=make_episode(number), check=False)
    worker.wait()
    assert list(Completion.objects.values_list("number", flat=True)) == [0] * 3
    counts = [match.current.report.completions.count() for match in Match.objects.all()]
    assert counts == [1, 1, 1]


def test_a_batch_of_completions_that_the_release_queued_is_still_made():
    report = make_match(PARTIAL_RECORD).current.report
    work(submit(kind=reports.COMPLETE, payload={"report": report.pk, "first": 1}))
    assert report.completions.count() == 1 + reports.BATCH


def test_players_are_named_in_the_active_language_and_strangers_as_written():
    make_person("ann", name_ko="김안나", short_name_ko="안나")
    with translation.override("ko"):
        assert display_names(["ann", "zed"]) == {"ann": "김안나", "zed": "zed"}
        assert display_names(["ann"], short=True) == {"ann": "안나"}
    assert display_names(["ann"]) == {"ann": "Ann"}
