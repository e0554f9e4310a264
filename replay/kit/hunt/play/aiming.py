"""Steers a hunt towards what a record says of who left it, when, by whose hand and where."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from replay.core import DEALER, Condition, Move
from replay.kit.hunt.rules import HUNT, MOVE, Hunt
from replay.kit.hunt.view import hungry, worth_attacking

__all__ = ["ExitFacts", "aim"]

# Weights, against 1 for a catch that the record leaves open. Higher ones find a match little
# sooner, and make all matches alike.
FIRST_DOOMED, EACH_LATER = 3.0, 0.7
UNLIKELY = 0.1
# Against 1 for a hungry hunter whom the record keeps in the game, since prey is scarce.
SATED, DISPENSABLE = 0.03, 0.2
# How often a player skips a peek, or attacks as if there were no record.
HEEDLESS = 0.1


class ExitFacts(NamedTuple):
    """A game's names for who removed a player, whether they are in, and when they left."""

    by: str
    presence: str
    round: str


class _Script:
    """What the later checks ask of the round in play."""

    def __init__(self, names: ExitFacts, state: Hunt, wanted: Sequence[Condition]) -> None:
        self.state = state
        self.spared: set[str] = set()
        # Those who have yet to leave, the more urgently the sooner it is checked.
        self.doomed: dict[str, float] = {}
        self.killers: dict[str, Condition] = {}
        self.whereabouts: list[Condition] = []
        for goal in wanted:
            name, keys = goal.ref.fact.name, goal.ref.keys
            if name in ("area", "visited"):
                self.whereabouts.append(goal)
            elif name in names and (player := str(keys[0])) not in state.exits:
                if name == names.by:
                    self.killers[player] = goal
                    # Whoever must remove them has to stay until then.
                    if goal.op == "=" and len(goal.values) == 1:
                        self.spared.add(str(goal.values[0]))
                if name == names.round and not goal.accepts(state.round + 1):
                    self.spared.add(player)
                elif not goal.holds(state):
                    self.doomed.setdefault(player, FIRST_DOOMED * EACH_LATER ** len(self.doomed))
                elif name == names.presence:
                    self.spared.add(player)
        self.doomed = {p: urgency for p, urgency in self.doomed.items() if p not in self.spared}

    def need(self, hunter: str) -> float:
        if not hungry(self.state, hunter):
            return SATED
        return 1.0 if hunter in self.spared else DISPENSABLE

    def appetite(self, hunter: str, prey: str) -> float:
        if prey in self.spared or not worth_attacking(self.state, hunter, self.state.roles[prey]):
            return 0.0
        if prey in self.killers and not self.killers[prey].accepts(hunter):
            return 0.0
        return 1 + self.doomed.get(prey, 0)

    def areas(self, player: str) -> Sequence[str]:
        """Where the player is in this round, or may yet go."""
        state, number = self.state, self.state.round + 1
        if chosen := state.area(player, number):
            return (chosen,)
        areas = free = state.destinations(player)
        home = state.home(state.roles[player])
        for goal in self.whereabouts:
            if goal.ref.keys == (player, number):
                areas = tuple(filter(goal.accepts, areas))
            elif goal.ref.keys == (player, number + 1) and home and not goal.accepts(home):
                areas = (home,)
        return areas or free


def aim(
    names: ExitFacts, state: Hunt, actor: str, rng: Random, wanted: Sequence[Condition]
) -> Move:
    """In the hunt the move may be someone else's, since not attacking is no move."""
    is_heedless = rng.random() < HEEDLESS
    if state.stage == MOVE and (is_heedless or not state.peekable(actor)):
        return Move(actor, "go", (_destination(_Script(names, state, wanted), actor, rng),))
    if state.stage == HUNT and not is_heedless:
        return _attack(_Script(names, state, wanted), rng)
    return state.hint(actor, rng)


def _destination(script: _Script, player: str, rng: Random) -> str:
    """A hunter goes where there is prey, and prey goes where there is a hunter."""
    state, areas = script.state, script.areas(player)
    if len(areas) == 1:
        return areas[0]
    weights = dict.fromkeys(state.AREAS, UNLIKELY)
    is_hunter = hungry(state, player)
    for other in state.living():
        pull = script.appetite(player, other) if is_hunter else 0
        if not pull and (pull := script.appetite(other, player)):
            pull *= script.need(other)
        for area in (theirs := script.areas(other) if pull else ()):
            weights[area] += pull / len(theirs) ** 2
    return rng.choices(areas, [weights[area] for area in areas])[0]


def _attack(script: _Script, rng: Random) -> Move:
    state = script.state
    weights = {Move(DEALER, "end"): UNLIKELY}
    for player in state.waiting:
        is_hunter = worth_attacking(state, player, None)
        for prey in state.untried(player) if is_hunter else ():
            if (appetite := script.appetite(player, prey)) and not state.sheltered(prey):
                weights[Move(player, state.ATTACK, (prey,))] = appetite * script.need(player)
        may_leave = player not in script.spared and player not in script.killers
        if may_leave and (is_hunter or player in script.doomed):
            # A blind attack that backfires is also a way to leave.
            weights.setdefault(state.random_move(player, rng), UNLIKELY)
    return rng.choices(list(weights), list(weights.values()))[0]
