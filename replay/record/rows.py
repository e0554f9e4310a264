"""Turns a table's rows into the lines of a record, by its column headings where it has them."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain, repeat
from typing import NamedTuple

from replay.core import Malformed, Problem, Roster, Unreadable, Verb
from replay.core.deadline import require_time
from replay.core.roster import name_key
from replay.core.sentences import say
from replay.record.cells import (
    ASIDE,
    FREE_TEXT,
    Cells,
    Row,
    could_be,
    in_speaking_order,
    pieces,
    under_heading,
)
from replay.record.header import FORMAT, as_header
from replay.record.header_rows import HEADER_ROWS, game_of, header_in, header_line
from replay.record.headings import (
    HEADINGS,
    PLAIN,
    Column,
    Role,
    read_columns,
    verb_and_values,
    with_actor_and_verb,
)
from replay.record.lines import CHECK_WORDS, CONDITION, DEALER_WORDS, GAP_MARK, GAP_WORDS
from replay.record.odd_cells import MergedCell, OddCell
from replay.record.original import Original, printable
from replay.record.people import aliases_of
from replay.record.reader import (
    MAX_BYTES,
    MAX_LINES,
    MAX_PROBLEMS,
    is_column_heading,
    too_large,
    too_many_lines,
)
from replay.record.repeats import Repeats
from replay.record.words import (
    DASHES,
    LINE_BREAK,
    bare_line,
    fold,
    split_comment,
    split_words,
    tidy,
    with_plain_gap,
)

MAX_WORDS_TRIED = 40_000
# In characters. Lines are longer than their cells, since they repeat headings and marks.
MAX_WRITTEN = 2 * MAX_BYTES
STEP_CELL = re.compile(r"#?[\d.,)][\d.,)eE+]*|#[A-Z/0]+[!?]?")
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]+\.0+")
_NUMBER = re.compile(r"[0-9]{1,6}")
_NOT_A_VALUE = re.compile("[=#@~]")
_NOTE = Column("note")
_FORMAT_ROWS = [[word, FORMAT] for word in ("format", "format:", "형식", "형식:")]
_MOST_PEOPLE = 100
_TEXT = frozenset([str])
_DASHES = frozenset(["-", "－", *map(chr, DASHES)])
MOST_RUN_ON = 10


class Table(NamedTuple):
    original: Original
    # The lines that were column headings.
    headings: list[int]
    problems: list[Problem]


def read_rows(rows: Sequence[Sequence[str]]) -> Table:
    """Raises Unreadable only past a limit."""
    reader = _Rows([list(map(_cleaned, row)) for row in rows[:HEADER_ROWS]])
    lines: list[str] = []
    places: list[tuple[int, str]] = []
    headings: list[int] = []
    run_on: list[int] = []
    problems: list[Problem] = []
    cleaned_once, written = cache(_cleaned), 0
    for number, row in enumerate(rows, start=1):
        require_time()
        # A workbook's odd and merged cells equal their text, so no cache may see them.
        is_text = _TEXT.issuperset(map(type, row))
        cells, found = list(map(cleaned_once if is_text else _cleaned, row)), [""]
        if not _DASHES.isdisjoint(cells):
            reader.empty_dashes(cells)
        while cells and not cells[-1]:
            cells.pop()
        if cells and reader.take_headings(cells):
            headings.append(len(lines) + 1)
        elif cells:
            try:
                if not is_text:
                    reader.require_own_move(row)
                found = reader.repeated_lines(cells) or reader.lines(cells)
            except Malformed as error:
                problems.append(Problem(len(lines) + 1, error.code, error.text))
        lines += found
        if reader.ran_on and len(run_on) < MOST_RUN_ON:
            run_on.append(number)
        reader.ran_on = False
        typed = printable(" │ ".join(row[: len(cells)]).strip())
        places += [(number, typed)] * len(found)
        written += sum(map(len, found))
        if written > MAX_WRITTEN:
            raise too_large()
        if len(lines) > MAX_LINES:
            raise too_many_lines()
        if reader.words_tried > MAX_WORDS_TRIED:
            raise Unreadable(Problem(number, "too-large", say("tables.too-many-unknown")))
        # No more would be listed.
        if len(problems) >= MAX_PROBLEMS:
            break
    return Table(Original(lines, places, run_on_rows=run_on), headings, problems)


def _cleaned(cell: str) -> str:
    if not cell or isinstance(cell, OddCell):
        return cell
    if cell.isascii() and cell[-1].isalnum() and (cell[0].isalpha() or cell.isalnum()):
        return cell
    # A leading apostrophe is how a spreadsheet is told that -12 or @key is not a formula.
    cell = cell.strip().removeprefix("'") if tidy(cell) else ""
    return cell.partition(".")[0] if _WHOLE_NUMBER.fullmatch(cell) else cell


class _Rows:
    """Reads rows in order. Its methods raise Malformed at a row that could mean two things."""

    def __init__(self, first_rows: Sequence[Sequence[str]]) -> None:
        self.game = game_of(first_rows)
        verbs = self.game.verb_named.values() if self.game else ()
        self.verbs: dict[str, Verb] = {name: v for v in verbs for name in (v.korean, v.name)}
        params = [param for verb in verbs for param in verb.params]
        self.arguments = {name for p in params for name in (p.name, p.korean) if name}
        self.names = {*DEALER_WORDS, "?"}
        self.facts = self.game.fact_named if self.game else {}
        self.roster = Roster(())
        self.columns: list[Column] = []
        self.repeats: Repeats | None = None
        self.actor_at = -1
        self.steps_at: list[tuple[int, str]] = []
        self.has_asides = False
        self.with_columns: set[str] = set()
        self.filled_from: dict[tuple[str, str], Column] = {}
        self.by_position = range(0)
        # By heading, for each column that numbers the rows.
        self.steps: set[tuple[str, int]] = set()
        self.last_steps: dict[str, int] = {}
        self.in_header = self.in_body = self.ran_on = False
        self.words_tried = self.breaks_tried = 0
        # The widest row that was passed over as a title. It may be headings that we do not know.
        self.title: list[str] = []

    def empty_dashes(self, cells: list[str]) -> None:
        """Under a heading, a dash stands for an empty cell. Elsewhere it may be a minus sign."""
        for place, (column, cell) in enumerate(zip(self.columns, cells, strict=False)):
            if column.heading and cell in _DASHES:
                cells[place] = ""

    def take_headings(self, cells: list[str]) -> bool:
        if not self.names.isdisjoint(map(fold, filter(None, cells))) or sum(map(bool, cells)) < 2:
            return False
        if self.in_body and set(map(fold, cells)).isdisjoint(HEADINGS["verb"]):
            return False
        columns = read_columns(cells, self.arguments)
        roles = [c.role for c in columns if c.heading and c.role != "unknown"]
        line = " ".join(cells)
        is_heading = {"actor", "verb"} <= {*roles} or columns == self.columns
        if not is_heading and not self.in_body:
            leads = not {"actor", "verb", "words"}.isdisjoint(roles)
            unknown = sum(map(bool, cells)) - len(roles)
            allowed = 0 if header_in(line) or line.startswith("#") else len(roles)
            is_heading = is_column_heading(line) or (
                leads and len(roles) > 1 and unknown <= allowed
            )
        if not is_heading and (named := self._by_arguments_alone(cells, columns)):
            is_heading, columns = True, named
        if is_heading:
            self.columns = with_actor_and_verb(columns)
            self.actor_at = next((n for n, c in enumerate(self.columns) if c.role == "actor"), -1)
            self.repeats = Repeats(self.columns, self.facts, self._cells)
            self.steps_at = [(n, c.name) for n, c in enumerate(self.columns) if c.role == "step"]
            self.filled_from, self.by_position = {}, verb_and_values(self.columns)
            self.has_asides = any(column.role in (*ASIDE, "step") for column in columns)
            has_values = any(column.role == "value" for column in columns)
            headed = {column.name for column in columns if column.role == "argument"}
            params = (param for verb in self.verbs.values() for param in verb.params)
            self.with_columns = {
                p.name for p in params if has_values or {p.name, p.korean} & headed
            }
        return is_heading

    def _by_arguments_alone(self, cells: list[str], columns: list[Column]) -> list[Column] | None:
        """In `Who,What,star,moon`, the two columns before the arguments are actor and verb."""
        places = [place for place, column in enumerate(columns) if column.role == "argument"]
        is_line = header_in(" ".join(cells)) or any(map(self._is_verb, cells))
        # Below the header, one such word may be the value of a mistyped move.
        fewest = 2 if self.in_header else 1
        if self.in_body or is_line or len(places) < fewest or places[0] < 2:
            return None
        roles: dict[int, Role] = {places[0] - 2: "actor", places[0] - 1: "verb"}
        return [one._replace(role=roles.get(place, one.role)) for place, one in enumerate(columns)]

    def _require_order(self, cells: list[str]) -> None:
        """Numbering may start again, as in a new round, but a sorted sheet is not the match."""
        steps = {}
        for place, name in self.steps_at:
            if place >= len(cells):
                break
            if name != "id" and _NUMBER.fullmatch(cells[place]):
                steps[name] = int(cells[place])
        last = self.last_steps
        for name, step in steps.items():
            is_back = step < last.get(name, step) and (name, step) not in self.steps
            if is_back and not any(n > last.get(other, n) for other, n in steps.items()):
                text = say("tables.out-of-order", last_step=last[name], step=step)
                raise Malformed("bad-cell", *text)
        last.update(steps)
        self.steps.update(steps.items())

    def require_own_move(self, row: Sequence[str]) -> None:
        """A move merged over two rows may be one move with two notes, or the same move twice."""
        if MergedCell in map(type, row):
            pairs = zip(chain(self.columns, repeat(PLAIN)), row, strict=False)
            spoken = [cell for c, cell in pairs if cell and c.role not in (*ASIDE, "step")]
            if spoken and all(isinstance(cell, MergedCell) for cell in spoken):
                raise Malformed("bad-cell", *say("tables.merged-move"))

    def repeated_lines(self, cells: list[str]) -> list[str] | None:
        """The same as `lines` and much quicker, or None."""
        if not (self.in_body and self.repeats and "".join(cells).isprintable()):
            return None
        for place, _ in self.steps_at:
            if place >= len(cells):
                break
            if cells[place] and not _is_step_number(cells[place]):
                return None
        if self._spilt(cells):
            return None
        if lines := self.repeats.lines(cells):
            self._require_order(cells)
        return lines

    def lines(self, cells: list[str]) -> list[str]:
        """The row's line, and any more that its last cell holds after a line break."""
        pairs = list(zip(chain(self.columns, repeat(PLAIN)), cells, strict=False))
        for place in (spilt := self._spilt(cells)):
            pairs[place] = PLAIN, cells[place]
        # Of the columns that a short row does not reach, only the actor's changes how it is read.
        if self.actor_at >= len(cells):
            pairs.append((self.columns[self.actor_at], ""))
        row, more = self._first_line(self._as_meant(pairs))
        if not self.in_body and (line := self._before_the_body(row)) is not None:
            self.in_body = any(not header_in(extra) for extra in more)
            if not self.in_header and sum(map(bool, cells)) > max(2, sum(map(bool, self.title))):
                self.title = cells
            return [line, *more]
        if not self.in_body:
            self._refuse_a_column_each(cells)
        if self.title and not self.columns:
            self._refuse_values_under_the_title(cells)
        self._require_order(cells)
        read = self._cells(row)
        try:
            lines = read.lines() + more
        finally:
            self.words_tried += read.words_tried
        self.ran_on |= read.ran_on or bool(spilt)
        self.in_body = self.in_body or bool(split_comment(bare_line(lines[0]))[0])
        return lines

    def _spilt(self, cells: list[str]) -> range:
        """Where a move with more values than columns has gone on, as under `move,value,note`."""
        start, end = self.by_position.start, self.by_position.stop
        if not 0 < end < len(cells) or " " in cells[end] or not all(cells[start : end + 1]):
            return range(0)
        verb, given = self.verbs.get(fold(cells[start])), " ".join(cells[start + 1 : end])
        if not verb or _NOT_A_VALUE.search(given):
            return range(0)
        params = verb.params[len(given.split()) :]
        count = 0
        for param, column, cell in zip(params, self.columns[end:], cells[end:], strict=False):
            is_needed = param.default is None and not param.implied
            roles = ("note", "time", "source") if is_needed else ("note",)
            if column.role not in roles or not cell or " " in cell or isinstance(cell, OddCell):
                break
            if not could_be(param, cell, self.roster):
                break
            count += 1
        return range(end, end + count)

    def _cells(self, row: Row) -> Cells:
        return Cells(row, self.verbs, self.facts, self.roster, self.with_columns, self.filled_from)

    def _refuse_a_column_each(self, cells: list[str]) -> None:
        """Under `round,ann,bo`, nothing says who moved first."""
        others = [cell for cell in cells if name_key(cell) not in self.roster.aliases]
        has_people = len(cells) - len(others) > 1
        if has_people and all(column.role != "unknown" for column in read_columns(others, ())):
            raise Malformed("bad-cell", *say("tables.column-each"))

    def _refuse_values_under_the_title(self, cells: list[str]) -> None:
        """Under `Star chips`, the first number of a bet is no stake on the sun."""
        at = next((place for place, cell in enumerate(cells) if fold(cell) in self.verbs), None)
        if at is None:
            return
        verb = self.verbs[fold(cells[at])]
        kinds = [type(param.kind) for param in verb.params]
        values = zip(verb.params, cells[at + 1 :], self.title[at + 1 :], strict=False)
        for param, cell, heading in values:
            is_named = "=" in cell or not {param.name, param.korean}.isdisjoint(pieces(heading))
            has_a_twin = kinds.count(type(param.kind)) > 1
            if cell[:1].isalnum() and heading and has_a_twin and not is_named:
                raise under_heading(verb, cell, heading)

    def _as_meant(self, row: Row) -> Row:
        """Without step numbers. A line is read even if it was typed in the column for notes."""
        # In `format,1` the number is no step, whatever stands above it.
        if self.in_body or [fold(cell) for _, cell in row[:2]] not in _FORMAT_ROWS:
            row = [(c, cell) for c, cell in row if c.role != "step" or not _is_step_number(cell)]
        if not self.has_asides:
            return row
        full = {column.role: cell for column, cell in row if cell}
        is_move = "actor" in full and self._is_verb(full.get("verb", ""))
        if is_move or ("step" in full and _is_check_or_gap(full.get("actor", ""))):
            # What else stands in the column of step numbers is a label, such as “Round 2”.
            return [(_NOTE if c.role == "step" else c, cell) for c, cell in row]
        if next(iter(full), None) in ASIDE and self.starts_a_line(" ".join(c for _, c in row)):
            self.ran_on = self.in_body and full.keys() == {"note"}
            return [(PLAIN, cell) for _, cell in row]
        return row

    def _is_verb(self, cell: str) -> bool:
        return fold(cell).partition(" ")[0] in self.verbs

    def _first_line(self, row: Row) -> tuple[Row, list[str]]:
        more: list[str] = []
        for index, (column, cell) in enumerate(row):
            if more and cell and column.role not in ASIDE:
                raise Malformed("bad-cell", *say("tables.several-lines"))
            if not cell.isprintable() and not isinstance(cell, OddCell):
                first, *rest = LINE_BREAK.split(cell)
                lines = [[first]]
                self.breaks_tried += len(rest) * (column.role not in FREE_TEXT)
                if self.breaks_tried > 2 * MAX_LINES:
                    raise too_many_lines()
                for part in rest:
                    if column.role not in FREE_TEXT and self.starts_a_line(part):
                        lines.append([])
                    lines[-1].append(part)
                row[index] = column, " ".join(lines[0])
                more += map(" ".join, lines[1:])
        return row, more

    def starts_a_line(self, text: str) -> bool:
        line = bare_line(text)
        first, second, *_ = [*split_words(split_comment(line)[0]), "", ""]
        if first in CHECK_WORDS:
            return bool(CONDITION.fullmatch(second))
        if first == GAP_MARK:
            return second in ("", *GAP_WORDS) or second[0] in "@~"
        if found := as_header(line, 0):
            return found.has_colon or bool(found.key and ":" in line)
        return second in self.verbs

    def _before_the_body(self, row: Row) -> str | None:
        """A header or a title. Its cells are in the table's order, or from the first column on."""
        ordered = in_speaking_order(row)
        is_move = any(column.role == "verb" and self._is_verb(cell) for column, cell in row)
        for pairs in (ordered,) if is_move else (row, ordered):
            if found := header_in(" ".join(cell for _, cell in pairs)):
                self.in_header = True
                line = header_line(found, pairs)
                if found.name in ("players", "helpers") and (named := header_in(line)):
                    self._meet(fold(named.value).replace(",", " ").split()[:_MOST_PEOPLE])
                return line
        return None if self.in_header else tidy(" ".join(cell for _, cell in ordered))

    def _meet(self, names: list[str]) -> None:
        people = (*self.roster.players, *names)[:_MOST_PEOPLE]
        self.names.update(people)
        self.roster = Roster(people, aliases=aliases_of(people))


def _is_check_or_gap(cell: str) -> bool:
    return with_plain_gap(fold(cell)).partition(" ")[0] in (*CHECK_WORDS, GAP_MARK)


def _is_step_number(cell: str) -> bool:
    return bool(isinstance(cell, OddCell) or STEP_CELL.fullmatch(cell))
