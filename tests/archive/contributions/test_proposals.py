import pytest
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import IntegrityError

from archive.content.files import read_content
from archive.content.loading import write_content
from archive.contributions import drafts, proposals
from archive.contributions.models import Draft, Proposal
from archive.models import Match, Revision
from genius_archive.accounts.deletion import delete_account
from genius_archive.base.limits import Limit, LimitExceeded
from genius_archive.base.refusals import Conflict, Invalid, NotAllowed, SignInRequired
from jobs.models import Job
from tests.archive.contributions.examples import (
    BASE,
    HEADER,
    WHOLE_MATCH,
    checked_proposal,
    edited,
    run_check,
)
from tests.archive.factories import FULL_RECORD, make_episode, make_match
from tests.support.accounts import client_for
from tests.support.together import together

ROUND = edited("ann play 5", "bo play 2")


def propose(user, match, text=ROUND, **more):
    return proposals.propose(user=user, match=match, base=match.current, text=text, **more)


def test_an_accepted_proposal_becomes_a_revision_in_its_authors_name(match, fan, moderator):
    first = match.current
    proposal = checked_proposal(fan, match, ROUND, note="Round 1")
    assert (proposal.report.verdict, proposal.report.reported) == ("consistent", 2)
    for _ in range(2):
        accepted = proposals.accept(user=moderator, proposal=proposal)
    match.refresh_from_db()
    new = match.current
    assert (new.number, new.text, new.author, new.note) == (2, ROUND, fan, "Round 1")
    assert (new.parent, accepted.revision, accepted.decided_by) == (first, new, moderator)


@pytest.mark.parametrize(
    ("text", "code", "lines"),
    [
        (BASE, "unchanged", []),
        (BASE.replace("...", "ann play 5\ncheck round=0 ~\n..."), "needs-source", [5, 6]),
        (edited("ann ply 5", "cy play 2"), "unreadable", [6, 7]),
        (ROUND.replace("players:", "origin: simulated\nplayers:"), "not-evidence", []),
        (ROUND.replace("players:", "origin: completed\nplayers:"), "not-evidence", []),
        (edited("ann play 5*"), "not-evidence", []),
        (FULL_RECORD, "not-evidence", []),
        (ROUND + "# \x00", "not-text", []),
    ],
)
def test_what_is_not_new_evidence_is_refused_and_leaves_nothing(match, fan, text, code, lines):
    jobs = Job.objects.count()
    with pytest.raises(Invalid) as refusal:
        propose(fan, match, text)
    assert (refusal.value.code, [p.line for p in refusal.value.problems]) == (code, lines)
    assert (Proposal.objects.count(), Job.objects.count()) == (0, jobs)


def test_an_old_line_without_a_source_may_stay_but_a_copy_of_it_is_new(db, fan):
    match = make_match(f"{HEADER}ann play ?\n...\n", game="black-and-white", check=False)
    assert propose(fan, match, f"{HEADER}ann play ?\nbo play 1 @news\n...\n").is_open
    with pytest.raises(Invalid) as refusal:
        propose(fan, match, f"{HEADER}ann play ?\n...\nann play ?\n...\n")
    assert [problem.line for problem in refusal.value.problems] == [6]


def test_a_base_must_be_a_revision_of_the_match(match, fan):
    other = make_match(episode=make_episode(2), check=False)
    with pytest.raises(Invalid, match="another match"):
        proposals.propose(user=fan, match=match, base=other.current, text=ROUND)


def test_proposing_twice_is_one_proposal_and_a_new_text_replaces_it(match, fan):
    drafts.save_draft(user=fan, match=match, base=match.current, text=ROUND)
    first = propose(fan, match)
    assert propose(fan, match) == first
    assert not Draft.objects.exists()
    second = propose(fan, match, edited("ann play 4"))
    assert dict(Proposal.objects.values_list("pk", "status")) == {
        first.pk: "replaced",
        second.pk: "open",
    }
    with pytest.raises(IntegrityError):
        Proposal.objects.update(status="open", decided_at=None)


def test_a_proposal_past_the_limit_leaves_the_waiting_one_alone(match, fan, monkeypatch):
    monkeypatch.setattr(proposals, "PROPOSING", Limit("proposals", count=1, seconds=60))
    propose(fan, match)
    with pytest.raises(LimitExceeded):
        propose(fan, match, edited("ann play 4"))
    assert Proposal.objects.get().is_open


def test_accepting_waits_for_the_check_and_needs_a_reason_to_overrule_it(match, fan, moderator):
    proposal = propose(fan, match, edited("bo play 5"))
    with pytest.raises(Conflict, match="not finished"):
        proposals.accept(user=moderator, proposal=proposal)
    report = run_check(proposal).report
    assert (report.verdict, report.problem["line"]) == ("contradicted", 6)
    with pytest.raises(Invalid, match="Say why"):
        proposals.accept(user=moderator, proposal=proposal)
    assert proposals.accept(user=moderator, proposal=proposal, reason="Sources differ").revision


def test_declining_needs_a_reason_which_the_author_reads(match, fan, moderator):
    proposal = checked_proposal(fan, match, ROUND)
    with pytest.raises(Invalid):
        proposals.decline(user=moderator, proposal=proposal, reason=" ")
    proposals.decline(user=moderator, proposal=proposal, reason="<b>Wrong</b> episode")
    page = client_for(fan).get(proposal.get_absolute_url()).text
    assert "&lt;b&gt;Wrong&lt;/b&gt; episode" in page
    with pytest.raises(Conflict):
        proposals.accept(user=moderator, proposal=proposal)


def test_the_second_edit_of_a_base_is_stale_until_it_is_rebased(match, fan, other_fan, moderator):
    first = checked_proposal(fan, match, ROUND)
    late = edited(source="blog") + "check score.ann=5 @blog\n"
    second = checked_proposal(other_fan, match, late)
    assert "same revision" in client_for(fan).get(first.get_absolute_url()).text
    proposals.accept(user=moderator, proposal=first)
    with pytest.raises(Conflict) as refusal:
        proposals.accept(user=moderator, proposal=second)
    assert refusal.value.code == "stale-base"
    assert "Record has changed" in client_for(moderator).get("/proposals/").text

    rebased = proposals.rebase(user=moderator, proposal=second)
    assert proposals.rebase(user=other_fan, proposal=second) == rebased
    revision = proposals.accept(user=moderator, proposal=run_check(rebased)).revision
    assert (revision.number, revision.author) == (3, other_fan)
    assert "ann play 5 @video\n" in revision.text
    assert revision.text.endswith("check score.ann=5 @blog\n")


def test_edits_of_the_same_lines_are_shown_together_and_not_merged(
    match, fan, other_fan, moderator
):
    first = checked_proposal(fan, match, edited("ann play 5"))
    second = propose(other_fan, match, edited("ann play 7"))
    proposals.accept(user=moderator, proposal=first)
    response = client_for(other_fan).post(second.get_absolute_url(), {"do": "rebase"})
    assert response.status_code == 409
    assert response.context["merge"].clashes == [(["ann play 7 @video"], ["ann play 5 @video"])]
    assert "<pre>ann play 5 @video" in response.text


def test_of_two_accepted_at_once_one_wins(transactional_db, match, fan, other_fan, moderator):
    rivals = [
        checked_proposal(user, match, edited(f"ann play {tile}"))
        for tile, user in enumerate((fan, other_fan))
    ]

    def accept(index):
        try:
            return proposals.accept(user=moderator, proposal=rivals[index]).status
        except Conflict as conflict:
            return conflict.code

    assert sorted(together(2, accept)) == ["accepted", "stale-base"]
    assert Revision.objects.count() == 2


def test_a_revert_adds_a_revision_and_removes_none(match, fan, moderator):
    first = match.current
    second = proposals.accept(user=moderator, proposal=checked_proposal(fan, match, ROUND)).revision
    with pytest.raises(Conflict):
        proposals.revert(user=moderator, revision=first, base=first, reason="Misread")
    for _ in range(2):
        third = proposals.revert(user=moderator, revision=first, base=second, reason="Misread")
    assert [r.text for r in match.revisions.order_by("number")] == [BASE, ROUND, BASE]
    assert (third.author, third.note) == (moderator, "Misread")
    page = client_for(None).get(f"/matches/{match.id}/history/3/").text
    assert "<del><bdi>ann play 5 @video</bdi></del>" in page


@pytest.mark.parametrize(
    ("action", "allowed"),
    [
        ("accept", {"moderator"}),
        ("decline", {"moderator"}),
        ("withdraw", {"fan"}),
        ("rebase", {"fan", "moderator"}),
    ],
)
def test_who_may_act_on_a_proposal(match, fan, other_fan, moderator, action, allowed):
    proposal = checked_proposal(fan, match, ROUND)
    act = getattr(proposals, action)
    more = {"reason": "Because"} if action == "decline" else {}
    with pytest.raises(SignInRequired):
        act(user=AnonymousUser(), proposal=proposal, **more)
    for user in (fan, other_fan, moderator):
        if user.username not in allowed:
            with pytest.raises(NotAllowed):
                act(user=user, proposal=proposal, **more)
            form = {"do": action, "reason": "Because"}
            response = client_for(user).post(proposal.get_absolute_url(), form)
            assert response.status_code == (404 if user == other_fan else 403)
    assert Proposal.objects.get().is_open
    for user in (fan, moderator):
        if user.username in allowed:
            done = act(user=user, proposal=proposal, **more)
            assert done.status.startswith("open" if action == "rebase" else action)


def test_who_may_open_each_page_and_revert(match, fan, other_fan, moderator):
    proposals.accept(user=moderator, proposal=checked_proposal(fan, match, ROUND))
    clients = [client_for(user) for user in (None, fan, other_fan, moderator)]
    home = f"/matches/{match.id}"
    for path, statuses in {
        f"{home}/edit/": [302, 200, 200, 200],
        f"{home}/history/": [200, 200, 200, 200],
        "/proposals/": [302, 403, 403, 200],
        Proposal.objects.get().get_absolute_url(): [302, 200, 404, 200],
    }.items():
        assert [client.get(path).status_code for client in clients] == statuses, path
    for client, status in zip(clients, [401, 403, 403, 302], strict=True):
        assert Revision.objects.count() == 2
        response = client.post(f"{home}/history/1/", {"base": 2, "reason": "Misread"})
        assert response.status_code == status
    assert Revision.objects.count() == 3


def test_no_page_tells_of_an_unwatched_episode(match, fan, moderator):
    proposal = checked_proposal(fan, match, ROUND, note="winners=ann")
    home = f"/matches/{match.id}"
    client = client_for(moderator)
    for path in (f"{home}/edit/", f"{home}/history/1/", "/proposals/", proposal.get_absolute_url()):
        client.cookies["watched"] = "all"
        assert "winners=ann" in client.get(path).text
        client.cookies["watched"] = "0"
        assert "winners=ann" not in client.get(path).text


def test_the_lists_make_no_more_queries_as_they_grow(
    match, fan, moderator, django_assert_num_queries, django_assert_max_num_queries
):
    def add(tile):
        match.refresh_from_db()
        proposal = checked_proposal(moderator, match, edited(f"ann play {tile}"))
        proposals.accept(user=moderator, proposal=proposal)

    client = client_for(moderator)
    paths = ("/proposals/?status=accepted", "/contributions/", f"/matches/{match.id}/history/")
    add(1)
    with django_assert_max_num_queries(30) as few:
        [client.get(path) for path in paths]
    count = len(few)
    add(2), add(3)
    with django_assert_num_queries(count):
        pages = [client.get(path) for path in paths]
    assert [len(page.context["page"]) for page in pages] == [3, 3, 4]


def test_a_deleted_account_takes_its_draft_and_withdraws_its_proposal(match, fan):
    propose(fan, match)
    drafts.save_draft(user=fan, match=match, base=match.current, text=WHOLE_MATCH)
    delete_account(user=fan)
    assert (Proposal.objects.get().status, Draft.objects.count()) == ("withdrawn", 0)


def test_loading_the_content_again_keeps_a_fans_revision(db, fan, moderator):
    content = read_content(settings.FIXTURES_DIR)
    write_content(content=content)
    match = Match.objects.get(pk="s2e02-death")
    shipped = match.current.text
    proposal = checked_proposal(fan, match, f"{shipped}# Watched again.\n")
    revision = proposals.accept(user=moderator, proposal=proposal).revision
    write_content(content=content)
    content.records[match.id] = f"{shipped}# The file changed too.\n"
    report = write_content(content=content)
    match.refresh_from_db()
    assert match.current == revision
    assert any("a fan has revised it" in line for line in report)
