"""Records that grow in one way each, for comparing a long one with a tenth of it."""

import json
import re
from collections.abc import Callable
from random import Random

from replay.record import read_text, write_json

HEADER = ["game: black-and-white", "players: a, b"]
WON = [line for tile in range(8) for line in (f"a play {tile + 1}", f"b play {tile}")]
ENDING = [*WON, "a play 0", "b play 8", "check winners=a"]


def _drawn_sets(lines: int, each: Callable[[list[str]], list[str]]) -> str:
    """Black and White that goes to overtime again and again, and is won in the last set."""
    rng, body = Random(0), list[str]()
    while len(body) < lines - 45:
        tiles = rng.sample(range(9), 9)
        body += each([f"{player} play {tile}" for tile in tiles for player in "ab"])
    return "\n".join([*HEADER, *body, *ENDING])


def varied(lines: int) -> str:
    """No two lines alike, so that none can reuse another's reading."""
    text = _drawn_sets(lines - 1, lambda moves: [*moves, "check over=no margin=0"])
    header, body = text.splitlines()[:2], text.splitlines()[2:]
    cited = (f"{line} @tv:{n // 60}:{n % 60:02} # note {n}" for n, line in enumerate(body))
    return "\n".join([*header, "source tv: A made-up video", *cited])


def unknowns(lines: int) -> str:
    """Each set has a tile that is not on record, and that only one tile fits."""
    return _drawn_sets(lines, lambda moves: [*moves[:-1], "b play ?"])


def short_gaps(lines: int) -> str:
    return _drawn_sets(lines, lambda moves: [*moves[:-1], "... max 1", "check margin=0"])


def gaps(lines: int) -> str:
    return "\n".join([*HEADER, *["..."] * (lines - 3), "check winners=a"])


def checks(lines: int) -> str:
    return "\n".join([*HEADER, *(f"check score.a<{n + 1}" for n in range(lines - 21)), *ENDING])


def checks_after_a_gap(lines: int) -> str:
    body = (f"check score.a<{n + 10}" for n in range(lines - 4))
    return "\n".join([*HEADER, "...", *body, "check winners=a"])


def gaps_and_checks(lines: int) -> str:
    pairs = (f"...\ncheck score.a<{n + 10}" for n in range(lines // 2 - 2))
    return "\n".join([*HEADER, *pairs, "check winners=a"])


def late_mistake(lines: int) -> str:
    return unknowns(lines).replace("check winners=a", "check winners=b")


def as_csv(lines: int) -> str:
    rows = (line.replace(" ", ",", 2) for line in varied(lines - 1).splitlines())
    return "\n".join(["player,move,value", *rows])


def six_columns(lines: int) -> list[list[str | int]]:
    """The rows of a table in which each has its own step number, time and note."""
    text = varied(lines - 1).splitlines()
    rows: list[list[str | int]] = [[*line.split(": ")] for line in text[:3]]
    rows.append(["step", "player", "move", "tile", "source", "note"])
    for step, line in enumerate(text[3:], start=1):
        words, source, note = re.split(" [@#] ?", line)
        actor, verb, value = [*words.split(), ""][:3]
        rows.append([step, actor, verb, int(value) if value.isdigit() else value, source, note])
    return rows


def as_json(lines: int) -> str:
    """Three quarters as long, to fit in a megabyte."""
    record = write_json(read_text(_drawn_sets(lines * 3 // 4, list)))
    return json.dumps(record, separators=(",", ":"))


SHAPES = {
    "varied lines": varied,
    "lines with unknown tiles": unknowns,
    "lines with short gaps": short_gaps,
    "gaps": gaps,
    "checks": checks,
    "checks after a gap": checks_after_a_gap,
    "gaps and checks": gaps_and_checks,
    "lines with a late mistake": late_mistake,
    "rows of CSV": as_csv,
    "lines of JSON": as_json,
}
