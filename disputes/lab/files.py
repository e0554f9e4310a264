"""Reads `fixtures/questions/`, a file a match, and reports every fault at once."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from archive.content import ContentError, ShippedContent
from archive.content.files import StrictLoader
from archive.content.schema import TEXT, WORD, WORDS, faults_in, fields, keyed
from replay.analysis.play import sample_setup
from replay.analysis.questions import KINDS, Question, validate
from replay.core import Malformed, Unreadable
from replay.record import Note, Record, read_text, write_text

ANY_TEXT = {"type": "string"}
CHECK = fields(
    {"label": TEXT, "kind": {"enum": list(KINDS)}},
    {
        **dict.fromkeys(("before", "after", "assume", "then", "goal", "seat"), WORD),
        **dict.fromkeys(("rulings", "last", "by", "strategies"), WORDS),
        **dict.fromkeys(("instead", "simulated"), ANY_TEXT),
        "runs": {"type": "string", "pattern": "^[0-9]+$"},
    },
)
SOURCE = fields({"title": WORD, "url": {"type": "string", "pattern": "^https?://"}})
FILE = keyed(
    fields(
        {
            "title": TEXT,
            "reading": TEXT,
            "sources": {"type": "array", "items": SOURCE, "minItems": 1},
            "checks": {"type": "array", "items": CHECK, "minItems": 1},
        },
        {"missing": TEXT},
    )
)


@dataclass(frozen=True)
class ShippedCheck:
    label: dict[str, str]
    question: Question
    # The record that the question is asked of.
    text: str
    simulated: bool


@dataclass(frozen=True)
class ShippedQuestion:
    key: str
    match: str
    record: str
    entry: dict[str, Any]
    checks: list[ShippedCheck]


def read_questions(*, root: Path, content: ShippedContent) -> list[ShippedQuestion]:
    found: dict[str, ShippedQuestion] = {}
    problems = []
    for path in sorted(root.glob("questions/*.yaml")):
        if path.stem in content.unplayable:
            continue
        try:
            for question in _read_file(path, content):
                if found.setdefault(question.key, question) is not question:
                    problems.append(f"questions/{path.name}: {question.key} is used twice")
        except ContentError as error:
            problems += [f"questions/{path.name}: {problem}" for problem in error.problems]
        except (OSError, ValueError, yaml.YAMLError) as error:
            problems.append(f"questions/{path.name}: {' '.join(str(error).split())}")
    if problems:
        raise ContentError(problems)
    return list(found.values())


def _read_file(path: Path, content: ShippedContent) -> list[ShippedQuestion]:
    if path.stem not in content.records:
        raise ContentError([f"no match called {path.stem} has a record"])
    entries = yaml.load(path.read_text(encoding="utf-8"), StrictLoader)
    if faults := faults_in(entries, FILE):
        raise ContentError(faults)
    questions, problems, text = [], [], content.records[path.stem]
    for key, entry in entries.items():
        try:
            checks = [_read_check(check, text) for check in entry["checks"]]
            questions.append(ShippedQuestion(key, path.stem, text, entry, checks))
        except (Malformed, Unreadable, ValueError) as error:
            problems.append(f"{key}: {error}")
    if problems:
        raise ContentError(problems)
    return questions


def _read_check(check: dict[str, Any], text: str) -> ShippedCheck:
    if "simulated" in check:
        unplayed = Record.of(sample_setup(read_text(text).game), (), "simulated")
        text = f"{write_text(replace(unplayed, options={})).rstrip()}\n{check['simulated']}\n"
    record = read_text(text)
    runs = int(check["runs"]) if "runs" in check else None
    question = Question.from_json({**check, "runs": runs, "line": _line(check, text, record)})
    validate(record, question)
    return ShippedCheck(check["label"], question, text, "simulated" in check)


def _line(check: dict[str, Any], text: str, record: Record) -> int | None:
    """Lines are named by how they begin, so that a corrected record does not shift a question."""
    start = check.get("before") or check.get("after")
    if start is None:
        return None
    written = text.splitlines()
    numbers = [line.number for line in record.lines if not isinstance(line, Note)]
    found = next((n for n in numbers if written[n - 1].startswith(start)), None)
    if found is None:
        raise ValueError(f"no line of the record begins with “{start}”")
    return found if "before" in check else next((n for n in numbers if n > found), None)
