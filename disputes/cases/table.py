"""A case as rows of act, ruling and outcome, in the same few queries however much it gathers."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from django.db.models import Prefetch
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from archive.games import game_name
from archive.language import language
from archive.models import Revision
from archive.names import display_names
from archive.viewer.stakes import stakes_of
from disputes.answers.asking import want
from disputes.answers.renewal import is_current
from disputes.answers.subjects import Subject
from disputes.answers.words import LineWords
from disputes.cases.models import Case, Point
from disputes.describing import RecordWords, steps_of
from disputes.models import Answer, Dispute, Ruling
from jobs.models import Status
from replay.analysis.questions import Question
from replay.core import Unreadable
from replay.language.answers import Wording
from replay.language.narration import Narrator
from replay.language.phrases import describe_conditions
from replay.record import MoveLine

__all__ = ["Entry", "Outcome", "Row", "entries_of"]


@dataclass
class Outcome:
    answer: Answer

    @property
    def wording(self) -> Wording | None:
        """An outdated answer may mislead, so its words stay on its own page."""
        return None if self.answer.is_outdated else self.answer.wording

    @property
    def why(self) -> list[str]:
        return self.answer.why if self.wording else []

    @property
    def state(self) -> str:
        if self.answer.is_outdated:
            return "outdated"
        if self.answer.is_ready:
            return "impossible" if self.answer.problem else "ready"
        return "stopped" if self.answer.job.is_finished else "waiting"

    @property
    def note(self) -> str:
        """Why there is no wording, or what has changed since it was worked out."""
        answer = self.answer
        reasons = {
            "outdated": _("The engine has been corrected since. Open it to work it out again."),
            "impossible": _("This cannot be worked out.") + f" {answer.problem_message}",
            "stopped": _("The work on this stopped before there was an answer."),
            "waiting": _("Working out what would happen…"),
        }
        if self.state != "ready":
            return reasons[self.state]
        if not is_current(answer):
            return _("Worked out under an earlier version of the rules.")
        if answer.revision and answer.revision.match.current_id != answer.revision_id:
            return _("The record has been revised since this was asked.")
        return ""


@dataclass
class Row:
    """One ruling, and where it leads."""

    name: str
    details: list[str]
    outcome: Outcome
    # None for an answer, which takes no side.
    breach: bool | None = None
    is_verdict: bool = False
    link: str = ""


@dataclass
class Entry:
    """One point. `missing` says why it has no rows."""

    point: Point
    act: list[str] = field(default_factory=list)
    hypothetical: bool = False
    simulated: bool = False
    place: str = ""
    dispute: Dispute | None = None
    rows: list[Row] = field(default_factory=list)
    missing: str = ""


def entries_of(case: Case) -> list[Entry]:
    points = _points_of(case)
    words = _words_for(points)
    entries = [_entry(point, words) for point in points]
    outcomes = [row.outcome for entry in entries for row in entry.rows]
    _renew(outcomes)
    # A case may gather dozens, which must not hold up the one dispute that someone else reads.
    want((outcome.answer for outcome in outcomes), background=True)
    return entries


def _points_of(case: Case) -> list[Point]:
    answers = Answer.under(None).defer("result")
    rulings = Ruling.objects.prefetch_related(
        Prefetch("answer", answers), Prefetch("recomputed", answers)
    )
    points = case.points.select_related("match__episode", "dispute__revision__match")
    return list(
        points.prefetch_related(Prefetch("answer", answers), Prefetch("dispute__rulings", rulings))
    )


class _Words(RecordWords):
    """With names that were looked up once for the whole case."""

    def __init__(self, revision: Revision, names: dict[str, str]) -> None:
        record = revision.record
        cast = {person: names[person] for person in record.roster.people}
        narrator = Narrator(record.game, language(), cast, stakes=stakes_of(revision.match))
        LineWords.__init__(self, record, narrator)
        self.revision = revision


def _words_for(points: list[Point]) -> dict[int, _Words]:
    """By revision. One that today's notation cannot read has none."""
    revisions = {p.dispute.revision for p in points if p.dispute and p.dispute.revision}
    revisions |= {p.answer.revision for p in points if p.answer and p.answer.revision}
    people = {}
    for revision in revisions:
        with suppress(Unreadable):
            people[revision] = revision.record.roster.people
    names = display_names({person for cast in people.values() for person in cast})
    return {revision.pk: _Words(revision, names) for revision in people}


def _entry(point: Point, words: dict[int, _Words]) -> Entry:
    entry = Entry(point)
    if point.match:
        entry.place = f"{point.match.episode.label} · {game_name(point.match.game)}"
    if answer := point.answer:
        said: LineWords | None = words.get(answer.revision_id or 0)
        if answer.text:
            entry.simulated, entry.place = True, game_name(answer.game)
            with suppress(Unreadable):
                said = Subject(answer.text).words
        _fill_from_answer(entry, answer, said)
    elif point.dispute is None:
        entry.missing = _("The engine cannot answer this point.")
    elif point.dispute.hidden:
        entry.missing = _("This dispute has been withdrawn or hidden.")
    elif point.dispute.revision_id is None:
        entry.dispute = point.dispute
        entry.missing = _("This match has no record to replay, so no ruling is worked out.")
    else:
        _fill_from_dispute(entry, point.dispute, words.get(point.dispute.revision_id))
    return entry


def _fill_from_dispute(entry: Entry, dispute: Dispute, words: RecordWords | None) -> None:
    entry.dispute, entry.hypothetical = dispute, dispute.is_hypothetical
    if words is None:
        entry.missing = _("Today’s rules cannot read the record that this is about.")
        return
    step = words.line(steps_of(words.record)[dispute.pin[1]])
    if dispute.is_hypothetical:
        when = (
            _("In place of: %(move)s") if dispute.scenario_replaces else _("Just before “%(move)s”")
        )
        entry.act = [*words.moves(dispute.scenario), when % {"move": step}]
    else:
        entry.act = [step]
    entry.rows = [
        Row(
            name=words.name(ruling),
            details=words.consequences(ruling, brief=True) if _is_labelled(ruling) else [],
            outcome=Outcome(answer),
            breach=ruling.breach,
            is_verdict=ruling.pk == dispute.verdict_id,
            link=f"{dispute.get_absolute_url()}#ruling-{ruling.pk}",
        )
        for ruling in dispute.rulings.all()
        if (answer := ruling.recomputed or ruling.answer)
        if entry.point.kind == Point.Kind.DISPUTE or ruling.pk == entry.point.ruling_id
    ]
    if not entry.rows:
        entry.missing = _("This ruling has been taken out of its dispute.")


def _is_labelled(ruling: Ruling) -> bool:
    """Otherwise its name already says what follows."""
    return bool(ruling.label) and not ruling.hidden


def _fill_from_answer(entry: Entry, answer: Answer, words: LineWords | None) -> None:
    question = answer.asked
    entry.hypothetical = question.instead is not None
    if words is None:
        entry.rows = [Row("", [], Outcome(answer))]
        return
    entry.act = list(_act(question, words))
    rulings = [words.reading(word) for word in question.rulings]
    if question.last:
        rulings.append(_("Placed last: %(players)s") % {"players": words.term(question.last)})
    name, *details = rulings or [_("The rules as they were played")]
    entry.rows = [Row(name, details, Outcome(answer))]


def _act(question: Question, words: LineWords) -> Iterator[str]:
    steps, line = steps_of(words.record), question.line
    step = next((one for number, one in steps.items() if line and number >= line), None)
    figures = {"move": words.line(step) if step else ""}
    # At a gap or a check, supposed moves go in before it and replace nothing.
    replaces = isinstance(step, MoveLine) and step.number == line
    yield from words.moves(question.instead or "")
    if replaces and question.instead is not None:
        said = _("In place of: %(move)s") if question.instead else _("Left out: %(move)s")
        yield said % figures
    elif step:
        yield _("Just before “%(move)s”") % figures
    elif not question.instead:
        yield _("The whole match")
    for label, conditions in ((_("Assume"), question.assume), (_("Goal"), question.goal)):
        if conditions:
            yield f"{label}: {capfirst(describe_conditions(conditions, words.narrator))}"


def _renew(outcomes: list[Outcome]) -> None:
    """Puts today's answer in the place of an older one, where it is stored. Starts nothing."""
    wanted: list[tuple[Outcome, str]] = []
    for outcome in outcomes:
        with suppress(Unreadable):
            if not is_current(outcome.answer) and (subject := Subject.of(outcome.answer)).record:
                wanted.append((outcome, subject.answer_id(outcome.answer.asked)))
    todays = Answer.under(None).defer("result").exclude(job__status=Status.CANCELLED)
    found = todays.in_bulk([answer_id for _outcome, answer_id in wanted])
    for outcome, answer_id in wanted:
        outcome.answer = found.get(answer_id, outcome.answer)
