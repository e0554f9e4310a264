"""Gives a record its verdict."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal, NamedTuple, TypeAlias

from replay.analysis.search.anneal import DEFAULT_BUDGET, Annealer
from replay.analysis.search.clashes import clash_between_checks, with_clashing_lines
from replay.analysis.search.completion import Completion
from replay.analysis.search.exact import Budget, OverBudget, sweep
from replay.core import Option, Problem, RulingPoint, Setup, Text, Unreadable
from replay.core.game import RESULT_FACTS
from replay.core.kinds import spell
from replay.core.rulebook import Rulebook, rulebook
from replay.core.sentences import say
from replay.record import Check, Gap, MoveLine, Record
from replay.record.original import Original, UnreadableFile

VerdictName: TypeAlias = Literal[
    "verified", "consistent", "unfinished", "contradicted", "undecided", "unreadable"
]
MEANINGS: dict[VerdictName, Text] = {
    "verified": say("verdicts.verified"),
    "consistent": say("verdicts.consistent"),
    "unfinished": say("verdicts.unfinished"),
    "contradicted": say("verdicts.contradicted"),
    "undecided": say("verdicts.undecided"),
    "unreadable": say("verdicts.unreadable"),
}
QUICK_PROOF = 3_000
# The second exact pass gets this share of the annealer's budget: its nodes cost more memory.
PROOF_SHARE = 5
# Merely going through a long record is work, and must not leave it fewer attempts than this.
LONG_ATTEMPTS = 150


class Assumption(NamedTuple):
    """An assumed clause that applied, an assumed default that the record left in place, or
    our reading of a clause on which the sources disagree."""

    kind: Literal["clause", "option", "ruling"]
    name: str
    text: Text


@dataclass(frozen=True, slots=True)
class Verdict:
    """`completion` is the whole match, or for a broken record the part that could be played."""

    name: VerdictName
    record: Record | None
    completion: Completion | None = None
    problems: tuple[Problem, ...] = ()
    # Of a file that could not be read, which has no record to carry it.
    refused_file: Original = field(default=Original(), compare=False, repr=False)

    @classmethod
    def unreadable(cls, error: Unreadable) -> "Verdict":
        original = error.original if isinstance(error, UnreadableFile) else Original()
        return cls("unreadable", None, None, error.problems, original)

    @property
    def original(self) -> Original:
        return self.record.original if self.record else self.refused_file

    @property
    def problem(self) -> Problem | None:
        return self.problems[0] if self.problems else None

    @property
    def holds(self) -> bool:
        return self.name in ("verified", "consistent")

    def facts(self) -> dict[str, Any]:
        """Of the one completion that was found: with unknowns, not of the real match."""
        if not self.completion:
            return {}
        return self.completion.setup.game.read_facts(self.completion.final_state())

    def move_counts(self) -> dict[str, int]:
        counts: Counter[str] = Counter()
        if self.record:
            counts.update(line.evidence for line in self.record.lines if isinstance(line, MoveLine))
        if self.record and self.completion:
            pairs = zip(self.record.lines, self.completion.moves, strict=False)
            counts["filled"] += sum(len(m) for line, m in pairs if not isinstance(line, MoveLine))
        return {name: counts[name] for name in ("reported", "deduced", "filled")}

    def assumptions(self) -> list[Assumption]:
        if not self.completion:
            return []
        setup = self.completion.setup
        book, state = rulebook(setup.game.slug), setup.start()
        moves = self.completion.all_moves()
        cited = {event.clause for move in moves for event in state.narrate(move)}
        cited |= {problem.clause for problem in self.problems if problem.clause}
        clauses = [
            Assumption("clause", slug, clause.text)
            for slug, clause in book.clauses.items()
            if clause.provenance == "assumed" and slug in cited
        ]
        options = [
            Assumption("option", name, book.options[name])
            for name, option in setup.game.option_named.items()
            if option.assumed and not _is_given(option, setup)
        ]
        rulings = [
            Assumption("ruling", name, _default_reading(book, point))
            for name, point in setup.game.ruling_named.items()
            if name not in setup.rulings
            and point.clause in cited
            and book.clauses[point.clause].provenance == "reported"
        ]
        return clauses + options + rulings

    def as_json(self, language: str = "en") -> dict[str, Any]:
        problems = [
            {**problem.as_json(language), "row": problem.row, "typed": problem.typed}
            for problem in map(self.original.locate, self.problems)
        ]
        return {
            "verdict": self.name,
            "game": self.record.game.slug if self.record else None,
            "origin": self.record.origin if self.record else None,
            "facts": json_facts(self.facts()),
            "facts_include_filled": bool(
                self.record and (self.record.has_unknowns or self.record.has_filled)
            ),
            "problem": problems[0] if problems else None,
            "problems": problems,
            "moves": self.move_counts(),
            "assumptions": [
                {"kind": kind, "name": name, "text": text.in_language(language)}
                for kind, name, text in self.assumptions()
            ],
            "skipped_lines": list(self.record.skipped) if self.record else [],
            "encoding": self.original.encoding,
            "sheet": self.original.sheet,
            "run_on_rows": list(self.original.run_on_rows),
        }


def _default_reading(book: Rulebook, point: RulingPoint) -> Text:
    words = book.rulings[point.name]
    return Text(*map(" ".join, zip(words.question, words.values[point.values[0]], strict=True)))


def _is_given(option: Option, setup: Setup) -> bool:
    """`garnets.ann=4` leaves everyone else's garnets at the default."""
    keys = option.per.values(setup.roster) if option.per else None
    return option.name in setup.options or (
        keys is not None and all(f"{option.name}.{key}" in setup.options for key in keys)
    )


def json_facts(facts: dict[str, Any]) -> dict[str, Any]:
    return {
        name: list(value) if isinstance(value, tuple) else spell(value) if value is None else value
        for name, value in facts.items()
    }


def verify(
    record: Record, *, seed: int = 0, budget: int = DEFAULT_BUDGET, explain: bool = True
) -> Verdict:
    """Without `explain`, no work is spent on finding the lines that a contradiction needs."""
    with suppress(OverBudget):
        return _by_proof(record, max(QUICK_PROOF, len(record.lines)), seed, explain)
    if clash := clash_between_checks(record):
        played = _legal_start(record, clash) if explain else None
        return Verdict("contradicted", record, played, (clash,))
    annealer = Annealer(record, Random(seed))
    # Most records complete at once; a wrong one is often cheaper to refute than to give up on.
    first = budget // (10 if _speaks_of_the_end(record) else 50)
    found = annealer.search(first + min(budget // 2, LONG_ATTEMPTS * annealer.overhead))
    if not found:
        unfinished = Annealer(record, Random(seed), must_finish=False).search(budget // 10)
        if unfinished and unfinished.final_state().over:
            return Verdict("consistent", record, unfinished)
        if unfinished and not _speaks_of_the_end(record):
            return Verdict("unfinished", record, unfinished)
        with suppress(OverBudget):
            return _by_proof(record, budget // PROOF_SHARE, seed, explain)
        found = annealer.search(budget)
        if unfinished and not found:
            return Verdict("unfinished", record, unfinished)
    return Verdict("consistent", record, found) if found else _undecided(record, annealer)


def verify_quickly(record: Record, budget: int) -> Verdict | None:
    """The verdict of `verify` without `explain`, if so little work is sure of it."""
    with suppress(OverBudget):
        return _by_proof(record, QUICK_PROOF, 0, False)
    if clash := clash_between_checks(record):
        return Verdict("contradicted", record, None, (clash,))
    found = Annealer(record, Random(0)).search(budget, overrun=0)
    return Verdict("consistent", record, found) if found else None


def _speaks_of_the_end(record: Record) -> bool:
    """Whether it closes with an open gap or a result. If not, it has probably just stopped."""
    for line in reversed(record.lines):
        if isinstance(line, Check):
            if any(condition.ref.fact in RESULT_FACTS for condition in line.conditions):
                return True
        elif isinstance(line, Gap | MoveLine):
            return isinstance(line, Gap) and line.most is None
    return False


def _by_proof(record: Record, nodes: int, seed: int, explain: bool) -> Verdict:
    result = sweep(record, Budget(nodes))
    if result.problem:
        problem = result.problem
        if record.has_unknowns and explain:
            problem = with_clashing_lines(record, problem, result.pruned_by)
        played = result.paths[0].completion(result.length) if result.paths else None
        return Verdict("contradicted", record, played, (problem,))
    finished = [path for path in result.paths if path.state.over]
    if not finished:
        return Verdict("unfinished", record, result.paths[0].completion(result.length))
    name: VerdictName = "consistent" if record.has_unknowns or record.has_filled else "verified"
    return Verdict(name, record, Random(seed).choice(finished).completion(result.length))


def _legal_start(record: Record, problem: Problem) -> Completion | None:
    start = record.before(problem.line or 0)
    return Annealer(start, Random(0), must_finish=False).search(DEFAULT_BUDGET // 20)


def _undecided(record: Record, annealer: Annealer) -> Verdict:
    text = say("verdicts.gave-up")
    best = annealer.best
    if best is None:
        return Verdict("undecided", record, None, (Problem(None, "out-of-budget", text),))
    fitted = next((index for index, cost in enumerate(best.costs) if cost), len(best.costs))
    number = record.lines[fitted].number if fitted < len(record.lines) else None
    played = Completion(best.setup, tuple(best.moves[:fitted]))
    return Verdict("undecided", record, played, (Problem(number, "out-of-budget", text),))
