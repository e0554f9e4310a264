"""What can be tapped at the cursor: a button for each legal move, or a picker for a verb."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from archive.contributions.editor.position import Position
from archive.games import say
from replay.core import DEALER, Move, Param, Roster, State, Text, Value, Verb
from replay.core.kinds import ListOf, Number, Person, SetOf, spell
from replay.language.narration import Narrator
from replay.record import Record, write_move

MOST_BUTTONS = 36
MOST_OPTIONS = 80
# A bet can have 700,000 forms, so the legal moves are read only this far.
MOST_LISTED = 1_000
USUAL_LIST = 5
UNKNOWN = "?"


class Choice(NamedTuple):
    value: str
    label: str


class Field(NamedTuple):
    """Without `choices`, it is typed. A list has that many `places`, or each choice is ticked."""

    name: str
    label: str
    choices: list[Choice]
    initial: str = UNKNOWN
    hint: str = ""
    numeric: bool = False
    places: int = 0
    is_ticked: bool = False

    @property
    def place_numbers(self) -> range:
        return range(self.places)


class Group(NamedTuple):
    """One verb of the mover's. A choice's value is a whole line."""

    label: str
    exact: list[Choice]
    vague: list[Choice]


class Picker(NamedTuple):
    verb: str
    label: str
    fields: list[Field]
    # The mover can play it now, in too many ways for buttons.
    prominent: bool
    how: str = ""

    @property
    def is_typed(self) -> bool:
        return not all(field.choices for field in self.fields)


class FactChoice(NamedTuple):
    name: str
    label: str
    values: str
    suggestions: Sequence[Choice] = ()


@dataclass(frozen=True)
class Pad:
    movers: list[Choice]
    mover: Choice | None
    groups: list[Group]
    pickers: list[Picker]
    facts: list[FactChoice]


def pad_for(header: Record, position: Position, wanted: str, narrator: Narrator) -> Pad:
    states = [state for state in position.states if not state.over]
    able = {actor for state in states for actor in state.movers()}
    movers = [actor for actor in (DEALER, *header.roster.people) if actor in able]
    mover = wanted if wanted in able else states[0].movers()[0] if states else ""
    legal, cut_short = _legal(states, mover)
    groups, pickers = [], []
    for verb in header.game.verb_named.values():
        moves = list(legal.get(verb.name, ()))
        is_endless = bool(moves) and (verb.open_ended or verb.name in cut_short)
        many = is_endless or len(moves) > MOST_BUTTONS
        if moves and not many:
            groups.append(_group(header, verb, moves, narrator))
        listed = moves if many and not is_endless else []
        pickers.append(_picker(header, verb, mover, listed, many, narrator))
    return Pad(
        [Choice(actor, capfirst(narrator.term(actor))) for actor in movers],
        Choice(mover, capfirst(narrator.term(mover))) if mover else None,
        groups,
        pickers,
        _facts(header, position, narrator),
    )


def _legal(states: list[State], mover: str) -> tuple[dict[str, dict[Move, None]], set[str]]:
    """The mover's moves by verb, and the verbs that have more than were read."""
    legal: dict[str, dict[Move, None]] = defaultdict(dict)
    cut_short = set()
    for state in states:
        moves = (
            list(islice(state.legal_moves(mover), MOST_LISTED)) if mover in state.movers() else []
        )
        for move in moves:
            legal[move.verb][move] = None
        if len(moves) == MOST_LISTED:
            cut_short.add(moves[-1].verb)
    return legal, cut_short


def _group(header: Record, verb: Verb, moves: list[Move], narrator: Narrator) -> Group:
    label, actor = _described(verb, narrator)[0], moves[0].actor
    moves.sort(key=lambda move: [_order(arg) for arg in move.args])
    exact = [
        Choice(write_move(header.game, move), _arguments(verb, move, narrator) or label)
        for move in moves
    ]
    vague = []
    if len(verb.params) == 1:
        vague = [
            Choice(f"{actor} {verb.name} {word}", capfirst(narrator.term(word)))
            for word, values in verb.params[0].kind.groups.items()
            if word.isascii() and any(move.args[0] in values for move in moves)
        ]
    if verb.params:
        vague.append(Choice(f"{actor} {verb.name} {UNKNOWN}", _("Not shown")))
    return Group(label if verb.params else "", exact, vague)


def _arguments(verb: Verb, move: Move, narrator: Narrator) -> str:
    return " · ".join(
        f"{_param_name(param, narrator)} {narrator.term(arg)}"
        if param.named
        else narrator.term(arg)
        for param, arg in zip(verb.params, move.args, strict=True)
        if arg is not None and not (param.named and arg == param.default)
    )


def _picker(
    header: Record, verb: Verb, mover: str, moves: list[Move], many: bool, narrator: Narrator
) -> Picker:
    """`moves` are all the legal ones, or none if they cannot all be listed."""
    actors = [DEALER] if verb.by_dealer else [*header.roster.people, UNKNOWN]
    who = [_choice(actor, narrator) for actor in actors]
    fields = [Field("actor", _("Who"), who, mover if mover in actors else actors[-1])]
    for index, param in enumerate(verb.params):
        seen = sorted({move.args[index] for move in moves}, key=_order)
        fields.append(_field(param, seen, header.roster, narrator))
    label, how = _described(verb, narrator)
    return Picker(verb.name, label, fields, many, how)


def _field(param: Param, seen: list[Value], roster: Roster, narrator: Narrator) -> Field:
    kind = param.kind
    initial = UNKNOWN if param.default is None else spell(param.default)
    field = Field(f"arg-{param.name}", capfirst(_param_name(param, narrator)), [], initial)
    if isinstance(kind, ListOf) and (items := _few(kind.item.values(roster))):
        choices = [_choice(item, narrator) for item in items]
        # Nobody is in a set twice, so each is in it, out of it or not known to be.
        if isinstance(kind, SetOf) and isinstance(kind.item, Person):
            return field._replace(choices=choices, is_ticked=True)
        longest = max((len(value) for value in seen if isinstance(value, tuple)), default=0)
        return field._replace(choices=choices, places=max(longest, USUAL_LIST))
    if values := _few(kind.values(roster)) or _few(seen):
        words = [UNKNOWN, *filter(str.isascii, kind.groups), *values]
        return field._replace(choices=[_choice(word, narrator) for word in words])
    if isinstance(kind, Number):
        return field._replace(hint=say(kind.in_words), numeric=kind.low >= 0)
    return field


def _few(values: Sequence[Value] | None) -> Sequence[Value]:
    return values if values and len(values) <= MOST_OPTIONS else ()


def _choice(value: Value, narrator: Narrator) -> Choice:
    label = _("Not shown") if value == UNKNOWN else capfirst(narrator.term(value))
    return Choice(spell(value), label)


def _described(verb: Verb, narrator: Narrator) -> tuple[str, str]:
    """What the verb does, and the whole of its description if that also says how to write it."""
    whole = say(narrator.book.verbs[verb.name])
    label = narrator.verb(verb.name)
    return label, "" if label == whole else whole


def _facts(header: Record, position: Position, narrator: Narrator) -> list[FactChoice]:
    """Their names and possible values, never the value on a board that may be filled in."""
    choices = []
    for name in header.game.read_facts(position.states[0]) if position.states else ():
        kind = header.game.fact_named[name.partition(".")[0]].kind
        values = (kind.item if isinstance(kind, ListOf) else kind).values(header.roster) or ()
        few = [_choice(value, narrator) for value in values] if len(values) <= MOST_BUTTONS else []
        words = " ".join(choice.value for choice in few)
        choices.append(FactChoice(name, capfirst(narrator.fact(name)), words, few))
    return choices


def _param_name(param: Param, narrator: Narrator) -> str:
    return narrator.term(Text(param.name.replace("-", " "), param.korean or param.name))


def _order(value: Value) -> tuple[int, str]:
    return (value, "") if isinstance(value, int) else (0, spell(value))
