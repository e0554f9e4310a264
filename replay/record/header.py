"""Reads a record's header: the game, the cast, the set-up and the sources."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from replay.core import Game, Malformed, Problem, Roster, Setup, Word
from replay.core.errors import quoted, unknown
from replay.core.registry import get_game
from replay.core.roster import name_key
from replay.core.rulebook import rulebook
from replay.core.sentences import say
from replay.record.lines import CHECK_WORDS, DEALER_WORDS, LineReader
from replay.record.model import Part, Record
from replay.record.people import aliases_of
from replay.record.words import fold, split_comment, split_words

FORMAT = "1"
HEADERS = Word(
    {
        "format": "형식",
        "game": "게임",
        "players": "플레이어",
        "order": "순서",
        "helpers": "관전자",
        "team": "팀",
        "options": "설정",
        "rulings": "판정",
        "source": "출처",
        "origin": "생성",
    }
)
HEADER_NAMED = {ko: en for en, ko in HEADERS.words.items()} | {en: en for en in HEADERS.words}
KEYED = ("team", "source")
REPEATABLE = ("options", "rulings")
ORDERS = Word({"known": "확인됨", "unknown": "모름", "filled": "채움"})
ORIGINS = Word({"simulated": "모의", "completed": "보완"})
RESERVED = {*HEADER_NAMED, *DEALER_WORDS, *CHECK_WORDS, "none", "없음", "yes", "no"}
NAME = re.compile(r"(?![0-9]+$)\w[\w-]{0,39}")
# The colon may be missing: a spreadsheet has the name in one cell and the value in the next.
HEADER_START = re.compile(r"([^\s:：]+)\s*([:：]?)\s*(.*)")
NOBODY = Roster(())


@dataclass(frozen=True, slots=True)
class HeaderLine:
    number: int
    name: str
    key: str
    value: str
    has_colon: bool


def as_header(text: str, number: int) -> HeaderLine | None:
    found = HEADER_START.fullmatch(text)
    name = HEADER_NAMED.get(fold(found[1])) if found else None
    if not found or not name:
        return None
    key, value = "", found[3]
    if name in KEYED and (keyed := HEADER_START.fullmatch(value)):
        key, value = fold(keyed[1]), keyed[3]
    # An address or a citation may hold a # of its own.
    value = value if name == "source" else split_comment(value)[0]
    return HeaderLine(number, name, key, value, bool(found[2]))


@contextmanager
def located(number: int | None, problems: list[Problem]) -> Iterator[None]:
    """Notes a Malformed as a problem at this line, and carries on."""
    try:
        yield
    except Malformed as error:
        problems.append(Problem(number, error.code, error.text))


def read_header(lines: list[HeaderLine], first_line: int, problems: list[Problem]) -> Record | None:
    """A record without a body, or None if there is too little to read a body by."""
    single: dict[tuple[str, str], HeaderLine] = {}
    for line in lines:
        with located(line.number, problems):
            if (
                line.name not in REPEATABLE
                and single.setdefault((line.name, line.key), line) != line
            ):
                raise _twice(f"{line.name} {line.key}".strip())
    fields: dict[str, Any] = {}
    for name, read in REQUIRED.items():
        given = single.get((name, ""))
        with located(given.number if given else first_line, problems):
            if not given:
                raise Malformed("missing-header", *say("header.missing-header", name=name))
            fields[name] = read(given.value)
    if len(fields) < len(REQUIRED):
        return None
    players = fields["players"]
    record = Record(fields["game"], Roster(players, aliases=aliases_of(players)))
    for line in sorted(lines, key=lambda line: line.name != "helpers"):
        with located(line.number, problems):
            record = _with_line(record, line)
    if not problems:
        with located(single["players", ""].number, problems):
            check_cast(record.game, record.roster)
    if not problems and not record.has_open_setup:
        blamed = next((line for line in lines if line.name == "options"), single["players", ""])
        with located(blamed.number, problems):
            options = {name: part.value for name, part in record.options.items()}
            Setup(record.game, record.roster, options, record.rulings).start()
    return record


def _with_line(record: Record, line: HeaderLine) -> Record:
    roster = record.roster
    if line.name in KEYED and not (NAME.fullmatch(f"k{line.key}") and line.key and line.value):
        raise Malformed("bad-header", *say("header.bad-header", name=line.name))
    match line.name:
        case "format" if fold(line.value) != FORMAT:
            raise Malformed(
                "unknown-format",
                *say("header.unknown-format", given=quoted(line.value), known=FORMAT),
            )
        case "helpers":
            helpers = _names(line.value, roster.players)
            aliases = aliases_of(roster.players + helpers)
            return replace(record, roster=replace(roster, helpers=helpers, aliases=aliases))
        case "team":
            members = tuple(map(roster.find, fold(line.value).replace(",", " ").split()))
            _refuse_repeats([*members, *(name for team in roster.teams.values() for name in team)])
            teams = {**roster.teams, line.key: members}
            return replace(record, roster=replace(roster, teams=teams))
        case "source":
            return replace(record, sources={**record.sources, line.key: line.value})
        case "order" | "origin":
            words = ORDERS if line.name == "order" else ORIGINS
            chosen: dict[str, Any] = {line.name: words.parse(fold(line.value), NOBODY)}
            return replace(record, **chosen)
        case "options":
            options = [read_option(record, word) for word in split_words(line.value)]
            _refuse_repeats([*record.options, *(name for name, _ in options)])
            return replace(record, options={**record.options, **dict(options)})
        case "rulings":
            rulings = [read_ruling(record.game, word) for word in split_words(line.value)]
            _refuse_repeats([*record.rulings, *(name for name, _ in rulings)])
            return replace(record, rulings={**record.rulings, **dict(rulings)})
    return record


def read_option(record: Record, word: str) -> tuple[str, Part]:
    name, value = _pair(word)
    stem, _, key = name.partition(".")
    option = record.game.option_named.get(stem)
    if option is None or (key and option.per is None):
        raise unknown("option", name, record.game.option_named)
    if key and option.per:
        parsed = option.per.parse(key, record.roster)
        if not option.per.in_range(parsed):
            raise unknown("option", name, ())
        name = f"{stem}.{parsed}"
    part = LineReader(record.game, record.roster).part(value, option.kind)
    listable = part.choices or option.kind.values(record.roster) is not None
    if not listable or not all(map(option.kind.in_range, part.choices or ())):
        takes = option.kind.in_words
        raise Malformed(
            "bad-option", *say("header.bad-option", name=name, value=quoted(value), takes=takes)
        )
    return name, part


def read_ruling(game: Game, word: str) -> tuple[str, str]:
    name, value = _pair(fold(word).replace(" ", ""))
    if name not in game.ruling_named:
        raise unknown("ruling", name, game.ruling_named)
    if value not in game.ruling_named[name].values:
        raise unknown("value", value, game.ruling_named[name].values)
    return name, value


def check_cast(game: Game, roster: Roster) -> None:
    for names, (fewest, _, most), key in (
        (roster.players, game.cast.players, "header.player-count"),
        (roster.helpers, game.cast.helpers, "header.helper-count"),
    ):
        if not fewest <= len(names) <= most:
            wanted = str(fewest) if fewest == most else f"{fewest}–{most}"
            text = say(key, game=rulebook(game.slug).name, wanted=wanted, count=len(names))
            raise Malformed("bad-cast", *text)


def _names(text: str, taken: tuple[str, ...] = ()) -> tuple[str, ...]:
    folded = fold(text)
    names = [name.strip() for name in (folded.split(",") if "," in folded else folded.split())]
    names = list(filter(None, names))
    for name in names:
        if name in RESERVED or not NAME.fullmatch(name) or not name_key(name):
            raise Malformed("bad-name", *say("header.bad-name", name=quoted(name)))
    _refuse_repeats([*taken, *names])
    return tuple(names)


def _pair(word: str) -> tuple[str, str]:
    name, equals, value = word.partition("=")
    if not (name and equals and value):
        raise Malformed("bad-setting", *say("header.bad-setting", word=quoted(word)))
    return name, value


def _refuse_repeats(names: list[str]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise _twice(name)
        seen.add(name)


def _twice(name: str) -> Malformed:
    return Malformed("repeated", *say("header.repeated", name=quoted(name)))


REQUIRED: dict[str, Any] = {"game": lambda value: get_game(fold(value)), "players": _names}
