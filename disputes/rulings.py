"""Turns a proposed ruling into a row, and into the what-if that shows where it leads."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from archive.models import Revision
from disputes.answers.asking import ask, plan
from disputes.answers.plans import screen
from disputes.answers.subjects import Subject
from disputes.answers.validation import as_invalid, check_question, require_one_each
from disputes.describing import steps_of
from disputes.models import Dispute, Ruling
from disputes.models.disputes import TEXT_LENGTH, TITLE_LENGTH
from genius_archive.accounts.models import User
from genius_archive.base.refusals import Invalid
from genius_archive.base.text import clean_text, in_own_language
from replay.analysis.questions import Question
from replay.core import PLAYER
from replay.record import MoveLine, Record
from replay.record.header import read_ruling
from replay.record.words import fold
from replay.record.writer import line_words


@dataclass(frozen=True, kw_only=True)
class ProposedRuling:
    breach: bool
    label: str = ""
    # Values of the game's ruling points, as name=value.
    readings: tuple[str, ...] = ()
    remedy: str = Ruling.Remedy.NONE
    replacement: str = ""
    last: tuple[str, ...] = ()
    plays_on: bool = False


def draft_ruling(proposal: ProposedRuling, *, record: Record, line: int, scenario: str) -> Ruling:
    """An unsaved ruling with no dispute or answer yet. Raises Invalid."""
    if proposal.remedy not in Ruling.Remedy.values:
        raise Invalid("bad-remedy", _("Choose one of the remedies."), field="remedy")
    replacement = clean_text(proposal.replacement, field="replacement", most=TEXT_LENGTH)
    if bool(replacement.strip("; \n\t")) != (proposal.remedy == Ruling.Remedy.REPLACE):
        message = _("To replace the move, give the new one. No other remedy takes a move.")
        raise Invalid("bad-remedy", message, field="replacement")
    if bool(proposal.last) != (proposal.remedy == Ruling.Remedy.LAST):
        message = _("To place a player last, name them. No other remedy takes a player.")
        raise Invalid("bad-remedy", message, field="last")
    changes_move = proposal.remedy in (Ruling.Remedy.VOID, Ruling.Remedy.REPLACE)
    if changes_move and not scenario and not isinstance(steps_of(record)[line], MoveLine):
        message = _("No move is on record here, so there is none to void or replace.")
        raise Invalid("not-a-move", message, field="remedy")
    with as_invalid():
        readings = dict(read_ruling(record.game, word) for word in proposal.readings)
        last = {PLAYER.parse(fold(name), record.roster) for name in proposal.last}
    require_one_each(proposal.readings, field="readings")
    label = clean_text(proposal.label, field="label", most=TITLE_LENGTH)
    ruling = Ruling(
        breach=proposal.breach,
        readings=[f"{name}={value}" for name, value in readings.items()],
        remedy=proposal.remedy,
        replacement=replacement if changes_move and replacement.strip("; \n\t") else "",
        last=sorted(last),
        plays_on=proposal.plays_on,
        **in_own_language("label", label),
    )
    untouched = not (scenario or ruling.plays_on) and ruling.remedy == Ruling.Remedy.NONE
    ruling.as_aired = untouched and not _departures(ruling, record)
    return ruling


def draft_worded_ruling(proposal: ProposedRuling, *, dispute: Dispute) -> Ruling:
    """For a dispute on the rules alone: a finding, and what follows in the fan's own words."""
    if proposal != ProposedRuling(breach=proposal.breach, label=proposal.label):
        message = _("With no record to replay, say in words what should follow.")
        raise Invalid("bad-remedy", message, field="remedy")
    label = clean_text(proposal.label, field="label", most=TITLE_LENGTH, required=True)
    words = in_own_language("label", " ".join(label.split()))
    return Ruling(dispute=dispute, breach=proposal.breach, **words)


def substance(ruling: Ruling) -> tuple[object, ...]:
    """Two rulings of a dispute may not share it."""
    # One that is only words goes by them alone on the ballot.
    return (ruling.breach, ruling.answer.asked) if ruling.answer else (ruling.label.casefold(),)


def question_for(ruling: Ruling, dispute: Dispute, *, record: Record, line: int) -> Question:
    """`record` and `line` are the dispute's own, or their counterparts in a later revision."""
    step = steps_of(record)[line]
    recorded = " ".join(line_words(record.game, step)) if isinstance(step, MoveLine) else ""
    # The act in dispute is the scenario if there is one, and otherwise the step itself.
    act = dispute.scenario or None
    if ruling.remedy in (Ruling.Remedy.VOID, Ruling.Remedy.REPLACE):
        act = ruling.replacement
    if dispute.scenario and not dispute.scenario_replaces:
        act = "; ".join(filter(None, (act, recorded))) if act else None
    elif act == "" and not recorded:
        act = None
    if ruling.plays_on and act is None:
        act = recorded or None
    return Question(
        rulings=_departures(ruling, record),
        line=line if act is not None or ruling.last or ruling.plays_on else None,
        instead=act,
        last=tuple(ruling.last),
        then=record.game.default_strategy if ruling.plays_on else "follow",
    )


def plan_answers(drafts: list[Ruling], *, dispute: Dispute) -> None:
    """The searching that `attach_answers` needs, done before its transaction. Raises Invalid."""
    if dispute.revision:
        subject, asked = Subject(dispute.revision), _questions(drafts, dispute)
        # Time may run out, and a cost matters more than a look at the position.
        for free in (True, False):
            for question, _draft in asked:
                plan(subject, question, free=free)


def _questions(drafts: list[Ruling], dispute: Dispute) -> list[tuple[Question, Ruling]]:
    if dispute.on_rules_alone:
        return []
    revision, line = dispute.pin
    return [(question_for(one, dispute, record=revision.record, line=line), one) for one in drafts]


def attach_answers(drafts: list[Ruling], *, dispute: Dispute, author: User) -> None:
    """Queue each draft's what-if on its author's account. Raises Invalid if two say the same."""
    # Each locks its job. In one order for everyone, two filings cannot wait for each other.
    for question, draft in sorted(_questions(drafts, dispute), key=lambda pair: repr(pair[0])):
        draft.answer = ask(Subject(dispute.pin[0]), question, user=author, shared=True)
        if draft.answer.problem:
            raise Invalid(draft.answer.problem["code"], draft.answer.problem_message)
    for draft in drafts:
        draft.dispute, draft.author = dispute, author
    if len(set(map(substance, drafts))) < len(drafts):
        message = _("Two of the rulings say the same. Make them differ.")
        raise Invalid("same-ruling", message, field="rulings")


def proposal_of(ruling: Ruling) -> ProposedRuling:
    return ProposedRuling(
        breach=ruling.breach,
        label=ruling.label,
        readings=tuple(ruling.readings),
        remedy=ruling.remedy,
        replacement=ruling.replacement,
        last=tuple(ruling.last),
        plays_on=ruling.plays_on,
    )


def _departures(ruling: Ruling, record: Record) -> tuple[str, ...]:
    """Leaving out what holds anyway lets rulings that come to the same share one answer."""
    points = record.game.ruling_named.values()
    in_force = {f"{p.name}={record.rulings.get(p.name, p.values[0])}" for p in points}
    return tuple(word for word in ruling.readings if word not in in_force)


def require_playable(revision: Revision, question: Question) -> None:
    """Refuse an illegal move now, if a look at the position is enough to tell. Else a job will."""
    subject = Subject(revision)
    question = check_question(subject, question)
    subject.require_askable()
    screen(subject, question)
