"""Filing a dispute, editing it, and adding a rival ruling to one."""

from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import urlsplit

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from archive.games import has_rules
from archive.models import Match, Revision
from archive.reports import rules_version
from disputes import editing
from disputes.answers.plans import planning
from disputes.describing import steps_of
from disputes.locks import lock, lock_open
from disputes.models import Dispute, Ruling
from disputes.models.disputes import TEXT_LENGTH, TITLE_LENGTH
from disputes.recomputing import plan_recomputing, recompute
from disputes.rulings import (
    ProposedRuling,
    attach_answers,
    draft_ruling,
    draft_worded_ruling,
    plan_answers,
    proposal_of,
    substance,
)
from genius_archive.accounts.access import Visitor, require_account
from genius_archive.accounts.models import User
from genius_archive.base.limits import Limit, spend
from genius_archive.base.refusals import Conflict, Invalid, NotAllowed
from genius_archive.base.text import clean_address, clean_text, in_own_language
from replay.analysis import questions
from replay.core import Unreadable
from replay.core.rulebook import rulebook
from replay.record import Record

FILING = Limit("filing disputes", count=5, seconds=3600)
RIVAL_RULINGS = Limit("rival rulings", count=15, seconds=3600)
MOST_RULINGS = 8
MOST_SOURCES = 10


@planning()
def file_dispute(
    *,
    user: Visitor,
    revision: Revision,
    line: int,
    clauses: Sequence[str],
    title: str,
    rulings: Sequence[ProposedRuling],
    context: str = "",
    sources: Sequence[str] = (),
    scenario: str = "",
    scenario_replaces: bool = False,
) -> Dispute:
    """File it and queue each ruling's what-if.

    The same title on the same step again returns the first, edited to say whatever is new.
    """
    author = require_account(user)
    subject = Dispute(match=revision.match, revision=revision, line=line)
    dispute = _draft(subject, clauses, title, context, sources, scenario, scenario_replaces)
    return _file(dispute, rulings, author)


def file_on_rules(
    *,
    user: Visitor,
    match: Match,
    clauses: Sequence[str],
    title: str,
    rulings: Sequence[ProposedRuling],
    context: str = "",
    sources: Sequence[str] = (),
) -> Dispute:
    """File one on a match that has no record. Nothing is worked out for its rulings."""
    author = require_account(user)
    if match.current_id:
        message = _("This match has a record, so choose the step that is in dispute.")
        raise Invalid("has-record", message, field="match")
    if not has_rules(match.game):
        raise Invalid("no-rules", _("This game’s rules are not written down yet."), field="match")
    return _file(_draft(Dispute(match=match), clauses, title, context, sources), rulings, author)


def _file(dispute: Dispute, rulings: Sequence[ProposedRuling], author: User) -> Dispute:
    drafts = _draft_rulings(rulings, dispute)
    _plan(drafts, dispute)
    with transaction.atomic():
        # One account's filings take turns, so that a double click finds the first.
        User.objects.select_for_update(no_key=True).get(pk=author.pk)
        own = author.disputes.filter(
            match=dispute.match, revision=dispute.revision, line=dispute.line, hidden=False
        )
        if first := own.filter(title_ko=dispute.title_ko, title_en=dispute.title_en).first():
            return _file_again(lock(first), dispute, drafts, author)
        spend(FILING, who=author.pk)
        dispute.author = author
        dispute.save()
        attach_answers(drafts, dispute=dispute, author=author)
        for draft in drafts:
            draft.save()
    return dispute


def _file_again(first: Dispute, wanted: Dispute, drafts: list[Ruling], author: User) -> Dispute:
    # Leaving these out of a fresh form is no wish to erase them.
    wanted.sources = wanted.sources or first.sources
    if not wanted.context:
        wanted.context_ko, wanted.context_en = first.context_ko, first.context_en
    if editing.says_already(first, wanted, drafts):
        return first
    if not editing.may_edit(first, author):
        message = _(
            "You have filed a dispute with this title on this step, and it can no longer be "
            "edited. Give this one another title, or add your text to that one as an argument."
        )
        raise Conflict("already-filed", message, field="title")
    editing.rewrite(first, wanted, drafts, author)
    return first


@planning()
def edit_dispute(
    *,
    user: Visitor,
    dispute: Dispute,
    title: str | None = None,
    context: str | None = None,
    sources: Sequence[str] | None = None,
    clauses: Sequence[str] | None = None,
    scenario: str | None = None,
    scenario_replaces: bool | None = None,
    rulings: Sequence[ProposedRuling] | None = None,
) -> Dispute:
    """Its author changes what is given, until somebody else takes part."""
    author = require_account(user)
    if dispute.author_id != author.pk:
        raise NotAllowed("not-yours", _("Only its author can edit this."))

    def edited(stored: Dispute) -> tuple[Dispute, list[Ruling] | None]:
        # Taking the scenario away takes this with it.
        replaced = stored.scenario_replaces and scenario != ""
        wanted = _draft(
            stored,
            stored.clauses if clauses is None else clauses,
            stored.title if title is None else title,
            stored.context if context is None else context,
            [source["url"] for source in stored.sources] if sources is None else sources,
            stored.scenario if scenario is None else scenario,
            replaced if scenario_replaces is None else scenario_replaces,
        )
        proposed = rulings
        if proposed is None and (scenario, scenario_replaces) != (None, None):
            proposed = [proposal_of(ruling) for ruling in stored.rulings.all()]
        return wanted, None if proposed is None else _draft_rulings(proposed, wanted)

    with suppress(Invalid):
        wanted, drafts = edited(dispute)
        _plan(drafts or [], wanted)
    with transaction.atomic():
        dispute = lock_open(dispute)
        if not editing.may_edit(dispute, author):
            raise Conflict("joined", _("Others have taken part, so it can no longer be edited."))
        editing.rewrite(dispute, *edited(dispute), author)
    return dispute


def _plan(drafts: list[Ruling], dispute: Dispute) -> None:
    """Searches before any lock is held. What it refuses is refused again, in its proper turn."""
    with suppress(Invalid):
        plan_answers(drafts, dispute=dispute)
        plan_recomputing(drafts, dispute=dispute)


def _draft(
    subject: Dispute,
    clauses: Sequence[str],
    title: str,
    context: str,
    sources: Sequence[str],
    scenario: str = "",
    scenario_replaces: bool = False,
) -> Dispute:
    """A new, unsaved dispute about the same match and step as `subject`."""
    title = " ".join(clean_text(title, field="title", most=TITLE_LENGTH, required=True).split())
    scenario = clean_text(scenario, field="scenario", most=TEXT_LENGTH).strip("; \n\t")
    if scenario_replaces and not scenario:
        message = _("Choose the move that happens in place of the step.")
        raise Invalid("required", message, field="scenario_replaces")
    revision, line = subject.revision, subject.line
    if revision:
        try:
            record = revision.record
        except Unreadable as error:
            raise Invalid("broken-record", str(error), field="revision") from error
        require_step(record, subject.pin[1])
    elif scenario:
        raise no_record_refusal("scenario")
    _require_clauses(revision.record.game.slug if revision else subject.match.game, clauses)
    return Dispute(
        match=subject.match,
        revision=revision,
        line=line,
        clauses=list(dict.fromkeys(clauses)),
        scenario=scenario,
        scenario_replaces=scenario_replaces,
        sources=_sources(sources),
        compared_revision=revision,
        compared_line=line,
        compared_version=rules_version(revision) if revision else None,
        compared_method=questions.METHOD_VERSION,
        **in_own_language("title", title),
        **in_own_language("context", clean_text(context, field="context", most=TEXT_LENGTH)),
    )


def _draft_rulings(proposals: Sequence[ProposedRuling], dispute: Dispute) -> list[Ruling]:
    if not 2 <= len(proposals) <= MOST_RULINGS:
        message = _("A dispute needs from 2 to %(most)d rulings.") % {"most": MOST_RULINGS}
        raise Invalid("ruling-count", message, field="rulings")
    return [_draft_ruling(one, dispute) for one in proposals]


def _draft_ruling(proposal: ProposedRuling, dispute: Dispute) -> Ruling:
    if dispute.on_rules_alone:
        return draft_worded_ruling(proposal, dispute=dispute)
    revision, line = dispute.pin
    return draft_ruling(proposal, record=revision.record, line=line, scenario=dispute.scenario)


@planning()
def add_ruling(*, user: Visitor, dispute: Dispute, proposal: ProposedRuling) -> Ruling:
    """Until the first vote. Its own author repeating it gets the first back."""
    author = require_account(user)
    with suppress(Invalid):
        _plan([*dispute.rulings.all(), _draft_ruling(proposal, dispute)], dispute)
    return _add_ruling(author, dispute, proposal)


@transaction.atomic
def _add_ruling(author: User, dispute: Dispute, proposal: ProposedRuling) -> Ruling:
    dispute = lock_open(dispute)
    if dispute.is_frozen:
        raise Conflict("frozen", _("Voting has begun, so the rulings are frozen."))
    ruling = _draft_ruling(proposal, dispute)
    attach_answers([ruling], dispute=dispute, author=author)
    if twin := _twin(ruling, dispute):
        if (twin.author, twin.label, twin.breach) == (author, ruling.label, ruling.breach):
            return twin
        raise Invalid("same-ruling", _("One of the rulings already says that."))
    if dispute.rulings.count() >= MOST_RULINGS:
        message = _("A dispute needs from 2 to %(most)d rulings.") % {"most": MOST_RULINGS}
        raise Conflict("ruling-count", message)
    spend(RIVAL_RULINGS, who=author.pk)
    ruling.save()
    recompute(dispute=dispute, on_behalf_of=author)
    dispute.active_at = timezone.now()
    dispute.save(update_fields=["active_at"])
    return ruling


def check_pin(record: Record, *, line: int, clauses: Sequence[str]) -> None:
    require_step(record, line)
    _require_clauses(record.game.slug, clauses)


def _require_clauses(game: str, clauses: Sequence[str]) -> None:
    if not clauses:
        raise Invalid("required", _("Choose at least one clause."), field="clauses")
    for clause in clauses:
        require_clause_of(game, clause, field="clauses")


def require_step(record: Record, line: int) -> None:
    if line not in steps_of(record):
        message = _("Choose one of the steps of this record.")
        raise Invalid("no-such-step", message, field="line")


def require_clause_of(game: str, clause: str, *, field: str) -> None:
    if clause not in rulebook(game).clauses:
        message = _("This game has no clause called “%(clause)s”.") % {"clause": clause[:60]}
        raise Invalid("no-such-clause", message, field=field)


def no_record_refusal(field: str) -> Invalid:
    message = _("This dispute is about the rules alone, so it has no steps or moves.")
    return Invalid("no-record", message, field=field)


def _sources(addresses: Sequence[str]) -> list[dict[str, str]]:
    if len(addresses) > MOST_SOURCES:
        message = _("Give at most %(most)d sources.") % {"most": MOST_SOURCES}
        raise Invalid("too-many", message, field="sources")
    urls = dict.fromkeys(clean_address(address, field="sources") for address in addresses)
    return [{"title": str(urlsplit(url).hostname), "url": url} for url in urls if url]


def _twin(ruling: Ruling, dispute: Dispute) -> Ruling | None:
    rulings = dispute.rulings.select_related("answer").defer("answer__result")
    return next((one for one in rulings if substance(one) == substance(ruling)), None)
