"""The file that a record was read from, so that a message can point at a place in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from replay.core import Problem, Text, Unreadable
from replay.core.sentences import say

QUOTED_OF_A_LINE = 200


def printable(typed: str) -> str:
    """As much of a line as is worth quoting, with nothing that could disturb a page."""
    typed = typed[:QUOTED_OF_A_LINE]
    return typed if typed.isprintable() else "".join(c if c.isprintable() else " " for c in typed)


@dataclass(frozen=True, slots=True)
class Original:
    # Plain text that reads as the same record, with the same numbers. JSON has none.
    lines: Sequence[str] = ()
    # Of a table, for each of `lines`: its row's number, and the cells as they were typed.
    rows: Sequence[tuple[int, str]] = ()
    # Unless it is UTF-8.
    encoding: str | None = None
    # Where a workbook has several.
    sheet: str | None = None
    # The first few in which a cell that could have been a note was read as part of the line.
    run_on_rows: Sequence[int] = ()

    def row(self, line: int | None) -> int | None:
        """The same as the line's number, until a cell holds more than one line."""
        return self.rows[line - 1][0] if line and line <= len(self.rows) else None

    def typed(self, line: int | None) -> str:
        if not line or line > len(self.lines):
            return ""
        return self.rows[line - 1][1] if self.rows else printable(self.lines[line - 1].strip())

    def notes(self) -> list[Text]:
        """The choices made in reading the file, which its author should be able to check."""
        notes = []
        if self.encoding:
            notes.append(say("files.encoding", encoding=self.encoding))
        if self.sheet:
            notes.append(say("files.one-sheet", sheet=self.sheet))
        if self.run_on_rows:
            key = "files.run-on-rows" if self.run_on_rows[1:] else "files.run-on-row"
            notes.append(say(key, rows=", ".join(map(str, self.run_on_rows))))
        return notes

    def locate(self, problem: Problem) -> Problem:
        return replace(problem, row=self.row(problem.line), typed=self.typed(problem.line))


class UnreadableFile(Unreadable):
    """Its problems quote the file."""

    def __init__(self, original: Original, *problems: Problem) -> None:
        super().__init__(*map(original.locate, problems))
        self.original = original
