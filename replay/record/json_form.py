"""The JSON spelling of a record. It is read by way of the text form, so the two cannot differ."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from replay.core import Game, Problem, Unreadable, Value
from replay.core.kinds import spell
from replay.core.sentences import say
from replay.record.header import FORMAT
from replay.record.model import IMPLIED, Check, Gap, Line, MoveLine, Part, Record
from replay.record.reader import MAX_LINES, MAX_PROBLEMS, read_lines, too_many_lines
from replay.record.subsets import write_choices

if TYPE_CHECKING:
    from jsonschema_rs import Draft202012Validator, ValidationError


@cache
def json_schema() -> dict[str, Any]:
    schema: dict[str, Any] = json.loads(Path(__file__).with_name("record.schema.json").read_bytes())
    return schema


def write_json(record: Record) -> dict[str, Any]:
    return {
        "format": int(FORMAT),
        "game": record.game.slug,
        "players": list(record.roster.players),
        "order": record.order,
        "helpers": list(record.roster.helpers),
        "teams": {name: list(members) for name, members in record.roster.teams.items()},
        "options": {name: _part_json(part) for name, part in record.options.items()},
        "rulings": dict(record.rulings),
        "sources": dict(record.sources),
        "origin": record.origin,
        "lines": [_line_json(record.game, line) for line in record.lines],
    }


def _part_json(part: Part) -> Any:
    if part.choices is None:
        return None
    if len(part.choices) == 1 and not part.filled:
        return _value_json(part.choices[0])
    one_of = {"one_of": list(map(_value_json, part.choices))}
    return one_of | {"filled": True} if part.filled else one_of


def _value_json(value: Value) -> Any:
    return list(value) if isinstance(value, tuple) else value


def _line_json(game: Game, line: Line) -> dict[str, Any]:
    data: dict[str, Any] = {}
    if isinstance(line, MoveLine):
        pairs = zip(game.verb_named[line.verb].params, line.args, strict=True)
        args = {param.name: _part_json(part) for param, part in pairs if part != IMPLIED}
        data = {"actor": _part_json(line.actor), "verb": line.verb, "args": args}
    elif isinstance(line, Gap):
        most = {} if line.most is None else {"max": line.most}
        data = {"gap": {"keep": list(map(str, line.keep)), **most}}
    elif isinstance(line, Check):
        data = {"check": list(map(str, line.conditions))}
    marks = {
        "sources": list(map(str, line.citations)),
        "deduced": line.deduced,
        "filled": line.filled,
        "comment": line.comment,
    }
    return data | {name: value for name, value in marks.items() if value}


def read_json(text: str) -> Record:
    """Raises Unreadable. Lines are numbered as they are in the record's clean text form."""
    try:
        return read_data(json.loads(text, object_pairs_hook=_without_repeats))
    except json.JSONDecodeError as error:
        words = say("files.bad-json", why=error.msg)
        raise Unreadable(Problem(error.lineno, "bad-json", words)) from None
    except (RecursionError, ValueError):
        words = say("files.json-too-deep")
        raise Unreadable(Problem(None, "bad-json", words)) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for name, value in pairs:
        if name in data:
            key = json.dumps(name[:40])
            words = say("files.json-key-twice", key=key)
            raise Unreadable(Problem(None, "bad-json", words))
        data[name] = value
    return data


def read_data(data: Any) -> Record:
    """A record from JSON that is already parsed. Raises Unreadable."""
    lines = data.get("lines") if isinstance(data, dict) else None
    if isinstance(lines, list) and len(lines) > MAX_LINES:
        raise too_many_lines()
    try:
        errors = list(islice(_validator().iter_errors(data), MAX_PROBLEMS))
    except ValueError:
        words = say("files.json-not-text")
        raise Unreadable(Problem(None, "bad-json", words)) from None
    if errors:
        raise Unreadable(*map(_against_the_schema, errors))
    return read_lines([*_header_text(data), "", *map(_line_text, data.get("lines", ()))])


@cache
def _validator() -> "Draft202012Validator":
    # The pure Python library takes ten seconds over a record at the limit. This one is imported
    # here because it is slow to load, and most commands read no JSON.
    from jsonschema_rs import Draft202012Validator

    return Draft202012Validator(json_schema())


def _against_the_schema(error: "ValidationError") -> Problem:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in error.instance_path)
    where, why = _printable("$" + "".join(steps)), _printable(error.message)
    if error.schema_path[-1:] in (["not"], ["anyOf"]):
        why = "this value is not allowed here"
    words = say("files.against-the-schema", where=where, why=why)
    return Problem(None, "bad-json", words)


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text[:160]))


def _header_text(data: dict[str, Any]) -> Iterator[str]:
    yield from (f"format: {FORMAT}", f"game: {data['game']}")
    yield f"players: {', '.join(data['players'])}"
    if data.get("order", "known") != "known":
        yield f"order: {data['order']}"
    if data.get("helpers"):
        yield f"helpers: {', '.join(data['helpers'])}"
    for name, members in data.get("teams", {}).items():
        yield f"team {name}: {', '.join(members)}"
    for header in ("options", "rulings"):
        if data.get(header):
            yield f"{header}: {_pairs_text(data[header])}"
    for key, source in data.get("sources", {}).items():
        yield f"source {key}: {source}"
    if data.get("origin"):
        yield f"origin: {data['origin']}"


def _pairs_text(pairs: dict[str, Any]) -> str:
    return " ".join(f"{name}={_part_text(part)}" for name, part in pairs.items())


def _part_text(part: Any) -> str:
    if isinstance(part, dict):
        choices = [
            tuple(map(_part_text, one)) if isinstance(one, list) else _part_text(one)
            for one in part["one_of"]
        ]
        return write_choices(choices) + ("*" if part.get("filled") else "")
    if isinstance(part, list):
        return spell(tuple(map(_part_text, part)))
    return "?" if part is None else spell(int(part) if isinstance(part, float) else part)


def _line_text(line: dict[str, Any]) -> str:
    words = []
    if "verb" in line:
        words = [_part_text(line["actor"]), line["verb"], _pairs_text(line.get("args", {}))]
    elif "gap" in line:
        keep, most = line["gap"].get("keep"), line["gap"].get("max")
        words = ["...", *(["keep", *keep] if keep else [])]
        words += [] if most is None else ["max", _part_text(most)]
    elif "check" in line:
        words = ["check", *line["check"]]
    words += ["~"] * line.get("deduced", False) + [f"@{key}" for key in line.get("sources", ())]
    return " ".join([*words, *["*"] * line.get("filled", False), "#", line.get("comment", "")])
