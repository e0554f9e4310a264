"""Writes a record as clean text."""

from replay.core import Game, Move
from replay.record.header import FORMAT
from replay.record.model import IMPLIED, Check, Gap, Line, MoveLine, Part, Record
from replay.record.subsets import write_choices


def write_text(record: Record) -> str:
    body = [write_line(record.game, line) for line in record.lines]
    return "\n".join([*write_header(record), "", *body]) + "\n"


def write_header(record: Record) -> list[str]:
    roster = record.roster
    lines = [f"format: {FORMAT}", f"game: {record.game.slug}"]
    lines.append(f"players: {', '.join(roster.players)}")
    if record.order != "known":
        lines.append(f"order: {record.order}")
    if roster.helpers:
        lines.append(f"helpers: {', '.join(roster.helpers)}")
    lines += [f"team {name}: {', '.join(members)}" for name, members in roster.teams.items()]
    if options := [f"{name}={write_part(part)}" for name, part in record.options.items()]:
        lines.append(f"options: {' '.join(options)}")
    if rulings := [f"{name}={value}" for name, value in record.rulings.items()]:
        lines.append(f"rulings: {' '.join(rulings)}")
    lines += [f"source {key}: {source}" for key, source in record.sources.items()]
    if record.origin:
        lines.append(f"origin: {record.origin}")
    return lines


def write_line(game: Game, line: Line) -> str:
    words = line_words(game, line)
    marks = [f"@{citation}" for citation in line.citations]
    if line.deduced:
        marks[:1] = ["~" + "".join(marks[:1])]
    words += marks + ["*"] * line.filled
    return " ".join(words + [f"# {line.comment}"] * bool(line.comment))


def write_move(game: Game, move: Move) -> str:
    return write_line(game, MoveLine.of(move))


def write_part(part: Part) -> str:
    return "?" if part.choices is None else write_choices(part.choices) + "*" * part.filled


def line_words(game: Game, line: Line) -> list[str]:
    """What a line says, without its sources, marks and comment."""
    if isinstance(line, Check):
        return ["check", *map(str, line.conditions)]
    if isinstance(line, Gap):
        keep = ["keep", *map(str, line.keep)] if line.keep else []
        return ["...", *keep, *([] if line.most is None else ["max", str(line.most)])]
    if not isinstance(line, MoveLine):
        return []
    words = [write_part(line.actor), line.verb]
    # Once an argument is left out, a later one is only clear by its name.
    by_name = False
    for param, part in zip(game.verb_named[line.verb].params, line.args, strict=True):
        if part in (IMPLIED, Part((param.default,))):
            by_name = True
        elif by_name or param.named or (part.choices is None and _alone(line, game)):
            words.append(f"{param.name}={write_part(part)}")
        else:
            words.append(write_part(part))
    return words


def _alone(line: MoveLine, game: Game) -> bool:
    """Whether a bare `?` would be the only argument, and so be read as leaving all unknown."""
    params = game.verb_named[line.verb].params
    rest = zip(params[1:], line.args[1:], strict=True)
    return len(params) > 1 and all(part in (IMPLIED, Part((p.default,))) for p, part in rest)
