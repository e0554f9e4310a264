"""The editor's page. Its script posts the same form, and gets back the parts that changed."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from archive.boards.scene import draw_board
from archive.contributions import citing, diffs, proposals, verdicts
from archive.contributions.editor import clashes, saving
from archive.contributions.editor.actions import Edit, perform
from archive.contributions.editor.edits import Sheet
from archive.contributions.editor.pad import pad_for
from archive.contributions.editor.review import position_at_cursor, review, rows
from archive.contributions.models import Draft, Proposal
from archive.contributions.views.lookups import match_or_404, revision_numbered
from archive.contributions.views.parts import meaning, wants_part
from archive.language import language
from archive.models import Match
from archive.names import display_names
from archive.records.names import with_record_names
from archive.spoilers import guard_for, guard_page
from genius_archive.accounts.access import require_account
from genius_archive.accounts.models import User
from genius_archive.base.refusals import Refused
from replay.core.registry import game_slugs
from replay.language.narration import Narrator
from replay.record import Check, Line, MoveLine
from replay.record.reader import MAX_BYTES, MAX_LINES

PARTS = ("notices", "status", "board", "lines", "source", "pad", "pickers", "facts")
_SHOWN_DIFFERENCES = 12


@dataclass
class _Outcome:
    """What a request came to. `version` is that of the saved work which the page has seen."""

    edit: Edit
    version: str
    saved: bool = True
    error: Refused | None = None
    proposal: Proposal | None = None

    @property
    def is_behind(self) -> bool:
        return getattr(self.error, "code", None) == "newer-draft"


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def editor(request: HttpRequest, slug: str) -> HttpResponse:
    if not isinstance(user := request.user, User):
        return _signed_out(request)
    match = match_or_404(slug)
    if not guard_for(request).allows(match.episode):
        return guard_page(request, match.episode)
    if match.game not in game_slugs():
        raise Http404
    action = request.POST.get("do")
    if request.method != "POST" or action == "open-saved":
        return _answer(request, match, _Outcome(*saving.open_edit(user, match)))
    outcome = _act(user, match, request.POST)
    if outcome.proposal:
        messages.success(request, _("Thank you. A moderator will look at your proposal."))
        return _go(request, outcome.proposal.get_absolute_url())
    if action == "discard" and not outcome.error:
        return _go(request, request.path)
    return _answer(request, match, outcome)


def _signed_out(request: HttpRequest) -> HttpResponse:
    """The script keeps what was typed. Without it, this page is all that still has the text."""
    if "text" in request.POST and not wants_part(request):
        return render(request, "contributions/signed_out.html", status=403)
    return redirect_to_login(request.get_full_path())


def _go(request: HttpRequest, address: str) -> HttpResponse:
    return JsonResponse({"go": address}) if wants_part(request) else redirect(address)


def _posted(match: Match, form: QueryDict) -> Edit:
    text, cursor = form.get("text", ""), form.get("cursor", "")
    if len(text) <= MAX_BYTES and text.count("\n") <= MAX_LINES:
        text = with_record_names(text, game=match.game)
    sheet = Sheet.of(text, int(cursor[:6]) if cursor.isdecimal() else None)
    sources = sheet.header.sources if sheet.header else ()
    source = form.get("source", "") if form.get("source") in sources else ""
    return Edit(sheet, revision_numbered(match, form.get("base", "")), source, form.get("note", ""))


def _act(user: User, match: Match, form: QueryDict) -> _Outcome:
    action, _colon, argument = form.get("do", "").partition(":")
    seen = argument if action == "save-over" else form.get("version", "")
    outcome = _Outcome(_posted(match, form), form.get("version", ""), saved=False)
    try:
        outcome.edit = perform(outcome.edit, match, form)
    except Refused as refused:
        outcome.error = refused
    edit = outcome.edit
    try:
        if action == "discard":
            saving.discard_edit(user, match, seen=seen)
            return outcome
        # The author stays locked, so that no other tab gets in between saving and proposing.
        with transaction.atomic():
            outcome.version, outcome.saved = saving.save_edit(user, match, edit, seen=seen), True
            if action == "propose":
                _propose(user, match, outcome)
        draft = user.drafts.filter(match=match).first() if action == "search" else None
        if draft and not review(edit.sheet, match, edit.base, [draft]).verdict:
            verdicts.search(draft, payer=(verdicts.SEARCHING_DRAFTS, user.pk))
    except Refused as refused:
        outcome.error = refused
    return outcome


def _propose(user: User, match: Match, outcome: _Outcome) -> None:
    """A refusal must not take back the draft that was saved just before."""
    edit = outcome.edit
    try:
        outcome.proposal = proposals.propose(
            user=user, match=match, base=edit.base, text=edit.sheet.text, note=edit.note
        )
    except Refused as refused:
        outcome.error = refused


def _answer(request: HttpRequest, match: Match, outcome: _Outcome) -> HttpResponse:
    context, edit, error = _context(request, match, outcome), outcome.edit, outcome.error
    if not wants_part(request):
        status = error.status if error else 200
        return render(request, "contributions/editor.html", context, status=status)
    parts = {p: render_to_string(f"contributions/editor/{p}.html", context) for p in PARTS}
    return JsonResponse(
        {
            "text": edit.sheet.text,
            "cursor": edit.sheet.cursor,
            "base": edit.base.number if edit.base else "",
            "note": edit.note,
            "version": outcome.version,
            "saved": outcome.saved,
            "state": context["state"],
            "behind": outcome.is_behind,
            "error": error and {"message": str(error), "field": getattr(error, "field", None)},
            "parts": parts,
        }
    )


def _context(request: HttpRequest, match: Match, outcome: _Outcome) -> dict[str, Any]:
    user, edit, sheet = require_account(request.user), outcome.edit, outcome.edit.sheet
    draft = user.drafts.select_related("job").filter(match=match).first()
    waiting = saving.waiting_proposal(user, match)
    found = review(sheet, match, edit.base, (draft, waiting))
    position = position_at_cursor(sheet, found)
    listed = rows(sheet, edit.base, found.faults)
    context: dict[str, Any] = {
        "match": match,
        "slug": match.game,
        "edit": edit,
        "sheet": sheet,
        "outcome": outcome,
        "error": None if outcome.is_behind else outcome.error,
        "state": _("Not saved") if not outcome.saved else _("Draft saved") if draft else "",
        "draft": draft,
        "waiting": waiting,
        "is_stale": edit.base != match.current,
        "review": found,
        "meaning": meaning(found.verdict),
        "rows": listed,
        "selected": sheet.selected,
        "shown_lines": {row.number for row in listed},
        "free_source_name": citing.free_name("video", sheet.header.sources if sheet.header else ()),
        "chosen_fact": request.POST.get("fact"),
        "position": position,
    }
    if outcome.is_behind and (newer := draft or waiting):
        context |= _newer_context(newer, sheet)
    elif context["is_stale"] and outcome.saved and not found.has_clash:
        merged = proposals.carried_over(match, edit.base, sheet.text)
        context["questions"] = clashes.questions(merged.clashes, request.POST)
    if header := sheet.header:
        names = display_names(header.roster.people, short=True)
        narrator = Narrator(header.game, language(), names)
        context["pad"] = pad_for(header, position, _wanted_mover(request.POST), narrator)
        if sheet.selected:
            context["in_words"] = _in_words(sheet.read(sheet.lines[sheet.selected - 1]), narrator)
        if position.states:
            context["board"] = draw_board(position.states[0], names=names)
    return context


def _newer_context(newer: Draft | Proposal, sheet: Sheet) -> dict[str, Any]:
    changed = diffs.compare(sheet.text, newer.text).rows if len(sheet.lines) <= MAX_LINES else []
    sides = []
    for kind, label in (("added", _("Only in the saved one")), ("removed", _("Only on this page"))):
        lines = [row.text for row in changed if row.kind == kind]
        sides.append((label, lines[:_SHOWN_DIFFERENCES], len(lines[_SHOWN_DIFFERENCES:])))
    return {"newer": newer, "newer_sides": sides}


def _wanted_mover(form: QueryDict) -> str:
    action, _colon, mover = form.get("do", "").partition(":")
    return mover if action == "mover" else ""


def _in_words(line: Line | None, narrator: Narrator) -> str:
    if isinstance(line, Check):
        return " · ".join(map(narrator.condition, line.conditions))
    return narrator.move(line) if isinstance(line, MoveLine) else ""
