"""Joins the cells of one move, check or gap into a line. No value may land in the wrong place."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import TypeAlias

from replay.core import Malformed, Param, Roster, Text, Verb
from replay.core.errors import SUGGESTING, quoted
from replay.core.sentences import say
from replay.record.asides import LEFT_BLANK, citations, is_deduced, joined
from replay.record.headings import Column, Role, place_among_values
from replay.record.lines import CHECK_WORDS, CONDITION, GAP_MARK, GAP_WORDS, usage
from replay.record.odd_cells import OddCell
from replay.record.words import COMMENT_MARK, bare_line, fold, split_comment, split_words, tidy

Row: TypeAlias = list[tuple[Column, str]]

ASIDE = ("note", "time", "source", "deduced", "check", "unknown")
_BY_POSITION = ("words", "value")
_SPOKEN = ("actor", "verb", "argument", *_BY_POSITION)
_NARROW = 10
_ORDER = {"step": 0, "actor": 1, "verb": 2}
_MARK = re.compile(r"(?<!\S)(?:[@~＠～]\S*|\*(?!\S))")
# In a note, “~30분” means about half an hour.
_CLEAR_MARK = re.compile(r"(?<!\S)(?:[~～]?[@＠]\S*|[~～]?\*|[~～])(?!\S)")
_MARK_IN_PROSE = re.compile(r"(?<!\S)[~～]?[@＠]\S*|^[~～](?!\S)")
_GAP_WORD = re.compile(rf"\b(?:{'|'.join(GAP_WORDS)})\b")
FREE_TEXT = ("note", "time", "unknown")
SIGNS = re.compile(r"[#＃@＠~～*]")
OPERATOR = re.compile("[=<>]")
# It begins with no mark, and sets or tests nothing.
_PROSE = re.compile(r"[^\s@~*=<>][^=<>]*")
# A spreadsheet's error, such as #N/A, or a numbered thing, such as #3.
_NO_COMMENT = re.compile(r"#(?:[0-9]+|N/A|[A-Z/0]+[!?])")
_PIECES = re.compile(r"[^\W\d_]+|[0-9]+")


def in_speaking_order(row: Row) -> Row:
    """The actor, the verb, then the rest."""
    return [row[place] for place in _speaking_order(tuple([column.role for column, _ in row]))]


@lru_cache(maxsize=64)
def _speaking_order(roles: tuple[Role, ...]) -> Sequence[int]:
    places = range(len(roles))
    if "actor" not in roles:
        return places
    return sorted(places, key=lambda place: _ORDER.get(roles[place], len(_ORDER)))


class Cells:
    """Every method raises Malformed where the row could mean two things."""

    def __init__(
        self,
        row: Row,
        verbs: Mapping[str, Verb],
        facts: Collection[str],
        roster: Roster,
        with_columns: Collection[str],
        filled_from: dict[tuple[str, str], Column],
    ) -> None:
        """`with_columns` names the arguments for which the table has a column. `filled_from` has
        the unknown column that gave a verb's argument in earlier rows, and is added to."""
        self.filled_from = filled_from
        self.verbs, self.facts, self.roster, self.with_columns = verbs, facts, roster, with_columns
        self.marks: list[str] = []
        self.notes: list[str] = []
        self.checks: list[str] = []
        self.times: list[str] = []
        # How many words under unknown headings were tried as part of the line, which is slow.
        self.words_tried = 0
        # Whether a cell that could have been a comment was read as notation.
        self.ran_on = False
        # Whether a value stood under the heading of another verb's argument.
        self.has_strays = False
        self._typed = row
        if len(row) > _NARROW:
            row = _without_idle_blanks(row)
        # A check or a gap is often typed from the first column on, whatever stands above it.
        self.opening, name = _first_words(row)
        if self.opening not in (*CHECK_WORDS, GAP_MARK):
            typed, row = row, in_speaking_order(row)
            if row != typed:
                self.opening, name = _first_words(row)
        # Only with “keep” can a word beside a gap be part of it, and only with “max” a number.
        self._gap_words: set[str] = set()
        if self.opening == GAP_MARK:
            self._gap_words.update(_GAP_WORD.findall(fold(" ".join(cell for _, cell in row))))
        self.verb = verbs.get(name.removesuffix("*"))
        params = self.verb.params if self.verb else ()
        self.named = {word: p for p in params for word in (p.korean, p.name) if word}
        self.said = self._without_asides(row)

    def lines(self) -> list[str]:
        """The row's own line, and a check if it has a column for that."""
        return joined(self.words(), self.checks, self.marks, self.times, self.notes)

    def words(self) -> list[str]:
        """Of the row's own line, without its marks and its comment."""
        return self._move(self.verb) if self.verb else self._other()

    def _without_asides(self, row: Row) -> Row:
        said: Row = []
        in_comment = False
        plain = _SPOKEN if self.opening == GAP_MARK else (*_SPOKEN, "unknown")
        for column, cell in row:
            if column.role == "unknown" and holds_a_fact(column, self.facts):
                column, cell = column._replace(role="check"), _as_condition(column, cell)
            elif column.role in plain and not in_comment and _is_plain(cell):
                # Most cells are one plain word, or empty, and none of the rest applies to them.
                said.append((column, cell))
                continue
            self.words_tried += column.role == "unknown" and not in_comment
            if column.role in ASIDE and cell and self.has_run_on(column, cell):
                self.ran_on |= column.role in FREE_TEXT and "@" not in fold(cell)[:2]
                column = column._replace(role="words")
            role = column.role
            if role == "note" or (in_comment and role in (*_BY_POSITION, "unknown")):
                self.notes.append(cell if in_comment else cell.removeprefix("#").strip())
            elif role == "time":
                self.times += [cell] * bool(cell)
            elif isinstance(cell, OddCell):
                if role != "unknown":
                    raise cell.error
                said.append((column, cell))
            elif role in ("argument", *_BY_POSITION) and _NO_COMMENT.fullmatch(cell):
                raise Malformed("bad-cell", *say("tables.not-a-comment", cell=quoted(cell)))
            elif role == "source":
                self.marks += citations(cell)
            elif role == "deduced":
                self.marks += ["~"] * is_deduced(column, cell)
            elif role == "check" or (role == "unknown" and self._is_check(cell)):
                self.checks += [cell] * (fold(cell) not in LEFT_BLANK)
            elif not SIGNS.search(cell):
                said.append((column, cell))
            elif role != "unknown" and _MARK.fullmatch(cell):
                self.marks.append(cell)
            else:
                words, comment = split_comment(cell)
                in_comment = in_comment or bool(COMMENT_MARK.search(cell))
                self.notes.append(comment)
                words = self._without_marks(words, in_prose=role == "unknown")
                if words or not cell:
                    said.append((column, words))
        return said

    def _without_marks(self, words: str, *, in_prose: bool = False) -> str:
        mark = _MARK_IN_PROSE if in_prose and "=" not in words else _MARK
        found = mark.findall(words)
        self.marks += found
        self.ran_on |= in_prose and any(len(one) == 1 for one in found)
        return mark.sub("", words).strip()

    def has_run_on(self, column: Column, cell: str) -> bool:
        """Whether the line's own notation has reached a column that is for something else."""
        if cell[0] == "=" or (isinstance(cell, OddCell) and cell.is_struck):
            return False
        if _CLEAR_MARK.fullmatch(cell):
            return column.role != "source"
        if not self._gap_words and _PROSE.fullmatch(fold(cell)):
            return False
        words = split_words(_CLEAR_MARK.sub("", cell))
        if column.role == "source" and not words:
            return False
        if self._gap_words:
            stems = (word.partition(".")[0] for word in words)
            known, has_max = (*GAP_WORDS, *self.facts), self._gap_words & {"max", "최대"}
            return all(stem in known or (has_max and stem.isdecimal()) for stem in stems)
        return _all_about(self.facts if self.opening in CHECK_WORDS else self.named, words)

    def _is_check(self, cell: str) -> bool:
        """A misspelt fact counts, so that the reader refuses it and suggests the right one."""
        found = [CONDITION.fullmatch(word) for word in split_words(cell)]
        stems = (one[1].partition(".")[0] if one else "" for one in found)
        return bool(found) and all(_is_like(stem[:100], tuple(self.facts)) for stem in stems)

    def _is_fact(self, column: Column) -> bool:
        return column.name.partition(".")[0] in self.facts

    def _other(self) -> list[str]:
        self._note_unknown([pair for pair in self.said if pair[0].role == "unknown"])
        return [cell for column, cell in self.said if cell and column.role != "unknown"]

    def _note_unknown(self, row: Row) -> None:
        self.notes += [f"{column.heading}: {cell}" for column, cell in row if cell]

    def _move(self, verb: Verb) -> list[str]:
        words: list[str] = []
        unknown: Row = []
        strays: Row = []
        shifted = ""
        count, follows_a_blank = 0, False
        for column, cell in self.said:
            if column.role == "unknown":
                unknown += [(column, cell)] * (fold(cell) not in LEFT_BLANK)
                continue
            if param := self._param_under(column, verb):
                cell = _by_name(column, cell, param)
            elif not cell:
                follows_a_blank |= count >= 2 and column.role in _BY_POSITION
            elif follows_a_blank and "=" not in cell:
                shifted = shifted or cell
            if cell and not param and column.role == "argument" and count >= 2 and "=" not in cell:
                strays.append((column, cell))
            if cell:
                words.append(cell)
            if cell and count < 2:
                count += len((cell if len(words) > 1 else bare_line(cell)).split())
        if strays:
            self.has_strays = True
            self._refuse_strays(verb, words, strays, unknown)
        if shifted or unknown:
            free = self.free_params(verb, words)
            if shifted and free:
                raise _unclear(verb, shifted, say("tables.after-empty-cell"))
            words += self._from_unknown_columns(verb, unknown, free)
        return words

    def _refuse_strays(self, verb: Verb, words: list[str], strays: Row, unknown: Row) -> None:
        """Under `card,chips`, a raise's card must not stand in for the chips that it lacks."""
        others = list(words)
        for _, cell in strays:
            others.remove(cell)
        for (column, cell), filled in zip(strays, self.free_params(verb, others), strict=False):
            params = (p for other in self.verbs.values() for p in other.params)
            headed = (p for p in params if column.name in (p.name, p.korean))
            self.words_tried += len(unknown)
            has_a_rival = filled.name in self.with_columns or any(
                could_be(filled, other, self.roster) for _, other in unknown
            )
            if has_a_rival and any(could_be(p, cell, self.roster) for p in headed):
                raise under_heading(verb, cell, column.heading)

    def free_params(self, verb: Verb, words: list[str]) -> list[Param]:
        """Those to which a move of these words gives no value."""
        given = split_words(bare_line(" ".join(words)))[2:]
        by_name = {self.named.get(word.partition("=")[0]) for word in given if "=" in word}
        free = [param for param in verb.params if param not in by_name]
        return free[len(given) - len(by_name - {None}) :]

    def _param_under(self, column: Column, verb: Verb) -> Param | None:
        if column.role == "argument":
            return self.named.get(column.name)
        place = place_among_values(column) if column.role == "value" else 0
        return verb.params[place - 1] if 0 < place <= len(verb.params) else None

    def _from_unknown_columns(self, verb: Verb, row: Row, free: list[Param]) -> list[str]:
        """They are the arguments that the move cannot do without, or else only notes."""
        needed = [p for p in free if p.default is None and not (p.implied and p.named)]
        # Beside an argument's own empty cell, a score or a pot must not stand in for it.
        may_fill = len(row) == len(needed) and not any(p.name in self.with_columns for p in needed)
        if may_fill and not any(self._is_fact(c) or isinstance(cell, OddCell) for c, cell in row):
            self._require_same_columns(verb, needed, row)
            return [self._without_marks(cell) for _, cell in row]
        # “All in” must not become a note beside a bet of nothing.
        has_no_argument = 0 < len(free) == len(verb.params)
        for column, cell in row if free else ():
            words = pieces(f"{column.heading} {cell}")
            self.words_tried += len(words) + 1
            is_named = any(self.named.get(word) in free for word in words)
            fits = any(could_be(p, word, self.roster) for p in free for word in (cell, *words))
            if isinstance(cell, OddCell) and (may_fill or fits):
                raise cell.error
            if has_no_argument or is_named or fits:
                raise under_heading(verb, cell, column.heading)
        self._note_unknown(row)
        return []

    def _require_same_columns(self, verb: Verb, needed: list[Param], row: Row) -> None:
        """Under `Tile,Points`, the points are no tile in a row that leaves the tile out."""
        for param, (column, cell) in zip(needed, row, strict=True):
            key = verb.name, param.name
            # If every row leaves it out, nothing contradicts the choice, so it is reported once.
            if key not in self.filled_from:
                unknown = (one for one, _ in self._typed if one.role == "unknown")
                self.ran_on |= column not in islice(unknown, len(row))
            if self.filled_from.setdefault(key, column) != column:
                raise under_heading(verb, cell, column.heading)


def could_be(param: Param, cell: str, roster: Roster) -> bool:
    word = "".join(split_words(cell)).partition("|")[0].removesuffix("*")
    token = SUGGESTING.set(False)
    try:
        kind = param.kind
        return word in ("?", *kind.groups) or kind.in_range(kind.parse(word, roster))
    except Malformed:
        return False
    finally:
        SUGGESTING.reset(token)


def holds_a_fact(column: Column, facts: Collection[str]) -> bool:
    """Whether its heading is one such as `score.ann`, so that each value under it is a check."""
    is_checked = "." in column.name or column.name in ("winners", "losers")
    return column.role == "unknown" and is_checked and column.name.partition(".")[0] in facts


def _without_idle_blanks(row: Row) -> Row:
    """An empty cell counts only where the actor or a value is due, and a run of them as one."""
    return [
        pair
        for pair, before in zip(row, [None, *row], strict=False)
        if pair[1] or (pair != before and pair[0].role in ("actor", *_BY_POSITION))
    ]


def _is_plain(cell: str) -> bool:
    return (cell.isalnum() or not cell) and not isinstance(cell, OddCell)


def _as_condition(column: Column, cell: str) -> str:
    """A value under a heading such as `score.ann`."""
    if isinstance(cell, OddCell) or fold(cell) in LEFT_BLANK:
        return cell
    return f"{column.name}={cell}"


@lru_cache(maxsize=256)
def _is_like(word: str, known: tuple[str, ...]) -> bool:
    # Imported here because it is slow to load, and most commands read no table.
    from rapidfuzz import process
    from rapidfuzz.fuzz import ratio

    return word in known or bool(process.extractOne(word, known, scorer=ratio, score_cutoff=80))


def _all_about(known: Collection[str], words: list[str]) -> bool:
    """Whether each word sets or tests one of these names."""
    return all(one and one[1].partition(".")[0] in known for one in map(CONDITION.fullmatch, words))


def _first_words(row: Row) -> tuple[str, str]:
    spoken = [cell for column, cell in row if cell and column.role not in ASIDE][:4]
    if len(spoken) > 1 and spoken[0].isalpha() and spoken[1].isalpha():
        return fold(tidy(spoken[0])), fold(tidy(spoken[1]))
    line = bare_line(" ".join(spoken)[:200]).replace(":", " ")
    first, second, *_ = [*split_words(line), "", ""]
    return first, second


def _by_name(column: Column, cell: str, param: Param) -> str:
    if fold(cell) in LEFT_BLANK:
        return ""
    first, *rest = [cell] if cell.isascii() and cell.isalnum() else split_words(cell)
    if "=" in first or (rest and column.role == "value"):
        return cell
    if not all("=" in word for word in rest):
        raise Malformed(
            "bad-cell", *say("tables.one-value", heading=quoted(column.heading), cell=quoted(cell))
        )
    return f"{column.name if column.role == 'argument' else param.name}={cell}"


def pieces(text: str) -> list[str]:
    """Its words and numbers, without what stands between them."""
    return _PIECES.findall(fold(text[:200]))


def under_heading(verb: Verb, cell: str, heading: str) -> Malformed:
    return _unclear(verb, cell, say("tables.under-heading", heading=quoted(heading)))


def _unclear(verb: Verb, cell: str, why: Text) -> Malformed:
    names = ", ".join(param.name for param in verb.params)
    korean = ", ".join(param.korean or param.name for param in verb.params)
    shape = Text(usage(verb, by_name=True), usage(verb, by_name=True, language="ko"))
    return Malformed(
        "bad-cell",
        *say(
            "tables.unclear", cell=quoted(cell), why=why, headings=Text(names, korean), shape=shape
        ),
    )
