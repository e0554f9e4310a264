"""What a question is about: a revision of a real match, or a simulated match."""

from functools import cached_property

from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _

from archive.models import Revision
from archive.reports import rules_version
from archive.viewer.timeline import Timeline
from archive.viewer.timelines import timeline_from_text, timeline_of
from disputes.answers import ask
from disputes.lab.models import AnyAnswer, SampleAnswer
from disputes.lab.samples import ask_sample
from disputes.words import RecordWords
from genius_archive.accounts.access import Visitor
from replay.analysis.questions import Question
from replay.language.phrases import describe_conditions
from replay.record import Check, Note, Record, read_text
from replay.record.lines import LineReader


class SampleWords(RecordWords):
    """Words for a record that has no revision."""

    def __init__(self, record: Record) -> None:
        self._speak_of(record)


class Subject:
    def __init__(self, source: Revision | str) -> None:
        """Raises Unreadable if the game's notation has changed since the record was written."""
        self.revision = source if isinstance(source, Revision) else None
        self.text = source.text if isinstance(source, Revision) else source
        self.record = self.revision.record if self.revision else read_text(self.text)
        self.game = self.record.game
        self.words = RecordWords(self.revision) if self.revision else SampleWords(self.record)
        self.reader = LineReader(self.game, self.record.roster, self.record.sources)
        self.lines = {line.number: line for line in self.record.lines if not isinstance(line, Note)}

    @classmethod
    def of(cls, answer: AnyAnswer) -> "Subject":
        return cls(answer.text if isinstance(answer, SampleAnswer) else answer.revision)

    @property
    def url(self) -> str:
        if self.revision:
            return reverse("lab:match", args=[self.revision.match_id])
        return reverse("lab:sample", args=[self.game.slug])

    @cached_property
    def timeline(self) -> Timeline | None:
        if self.revision is None:
            return timeline_from_text(self.text)
        report = self.revision.reports.filter(rules_version=rules_version(self.revision)).first()
        return timeline_of(report) if report else None

    def ask(self, question: Question, user: Visitor) -> AnyAnswer:
        if self.revision:
            return ask(revision=self.revision, question=question, user=user)
        return ask_sample(text=self.text, question=question, user=user)

    def line_in(self, data: QueryDict) -> int | None:
        return next((number for number in self.lines if str(number) == data.get("line")), None)

    def line_from(self, number: int | None) -> int | None:
        """The first line at or after this number that is more than a comment."""
        return None if number is None else next((n for n in self.lines if n >= number), None)

    def step_before(self, number: int | None) -> int:
        """The step of the timeline that shows the position just before a line."""
        assert self.timeline is not None
        later = (s for s in self.timeline.steps if number and s.line and s.line.number >= number)
        return next((step.number - 1 for step in later), self.timeline.last)

    def describe_step(self, number: int) -> str:
        """A line as a fan finds it in the replay, which numbers steps and not lines."""
        steps, said = self._steps.get(number), self.describe_line(number)
        if not steps:
            return said
        figures = {"first": steps[0], "last": steps[-1], "what": said}
        if len(steps) == 1:
            return _("Step %(first)d: %(what)s") % figures
        return _("Steps %(first)d–%(last)d: %(what)s") % figures

    @cached_property
    def _steps(self) -> dict[int, list[int]]:
        by_line: dict[int, list[int]] = {}
        for step in self.timeline.steps if self.timeline else ():
            if step.line:
                by_line.setdefault(step.line.number, []).append(step.number)
        return by_line

    def describe_line(self, number: int) -> str:
        line = self.lines[number]
        if isinstance(line, Check):
            known = self.describe_conditions(" ".join(map(str, line.conditions)))
            return _("Known by now: %(facts)s") % {"facts": known}
        return self.words.line(line)

    def describe_conditions(self, text: str) -> str:
        return describe_conditions(text, self.words.narrator)
