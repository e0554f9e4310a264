"""The public subgame's starting points: every way that the match may stand, for all that is public.

What a player believes depends on how the rival has been playing, which no record says. The
assumption here is that each unseen choice so far was as likely as any other legal one, and that a
choice made in the open gave nothing away. Both players know that, and remember all they were told.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from replay.analysis.search.exact import Budget, OverBudget
from replay.analysis.solving.tree import Unsolvable, all_moves, draws
from replay.core import DEALER, Event, Move, Refusal, State

__all__ = ["PublicPast", "World", "news"]

# A position's number, and a number for all that each of the two players privately knows.
World = tuple[int, int, int]
# Following a step that is already worked out costs this many times less than playing a move.
CHEAPER = 8
# Where the past could have gone so many ways, what follows is never small enough to solve.
MOST_POSITIONS = 5_000
MOST_STEPS = 60_000


def news(events: list[Event], move: Move, player: str) -> str:
    """What a player learns from a move, their own choice included. Empty if nothing."""
    seen = [event[:3] for event in events if event.seen_by(player)]
    return repr((seen, move.actor == player and move[1:])) if seen or move.actor == player else ""


def _public(events: list[Event]) -> list[Event]:
    return [event for event in events if event.audience is None]


class _Step(NamedTuple):
    start: int
    end: int
    probability: float
    news: tuple[str, ...]


class PublicPast:
    """Equal positions are merged, and the steps between them kept, move by move."""

    def __init__(self, state: State, players: tuple[str, str], budget: Budget) -> None:
        self.players, self.budget = players, budget
        real = state.setup.start()
        self.positions = [real.clone()]
        self.real_position = 0
        self._steps_left = MOST_STEPS
        self._layers: list[list[_Step]] = []
        self._real_news: list[tuple[str, ...]] = []
        for move in state.moves_played():
            events = real.narrate(move)
            numbers = self._advance(move, events)
            self.real_position = numbers[real.position_key()]
            self._real_news.append(tuple(news(events, move, p) for p in players))
            if len(self.positions) == 1:
                # Everyone knows the position, so nothing that came before can matter.
                self._layers, self._real_news = [], []
        self._drop_dead_ends()

    def _advance(self, played: Move, events: list[Event]) -> dict[Any, int]:
        story, steps = _public(events), []
        numbers: dict[Any, int] = {}
        reached: list[State] = []
        for start, state in enumerate(self.positions):
            for move, probability in _alternatives(state, played, story != events):
                self.budget.spend()
                self._steps_left -= 1
                if not self._steps_left or len(reached) > MOST_POSITIONS:
                    raise OverBudget
                child = state.clone()
                try:
                    told = child.narrate(move)
                except Refusal:
                    continue
                if _public(told) == story:
                    end = numbers.setdefault(child.position_key(), len(reached))
                    if end == len(reached):
                        reached.append(child)
                    learnt = tuple(news(told, move, player) for player in self.players)
                    steps.append(_Step(start, end, probability, learnt))
        self.positions = reached
        self._layers.append(steps)
        return numbers

    def _drop_dead_ends(self) -> None:
        alive: Collection[int] = range(len(self.positions))
        for layer in reversed(self._layers):
            layer[:] = [step for step in layer if step.end in alive]
            alive = {step.start for step in layer}

    def count(self) -> int:
        """How many ways there are to have come here."""
        ways = Counter({0: 1})
        for layer in self._layers:
            before, ways = ways, Counter()
            for step in layer:
                ways[step.end] += before[step.start]
        return ways.total()

    def worlds(self, remembering: Collection[int]) -> tuple[dict[World, float], World]:
        """Each with its probability, and the real one. What a player knows is followed only for
        the seats in `remembering`: it cannot matter for one who has no choice left."""
        worlds: dict[World, float] = {(0, 0, 0): 1.0}
        real = [0, 0]
        for layer, real_news in zip(self._layers, self._real_news, strict=True):
            steps = defaultdict(list)
            for step in layer:
                to_one, to_other = (step.news[s] if s in remembering else "" for s in (0, 1))
                steps[step.start].append((step.end, step.probability, to_one, to_other))
            first: dict[tuple[int, str], int] = {}
            second: dict[tuple[int, str], int] = {}
            reached: dict[World, float] = defaultdict(float)
            self.budget.spend(sum(len(steps[world[0]]) for world in worlds) // CHEAPER)
            for (position, one, other), weight in worlds.items():
                for end, probability, to_one, to_other in steps[position]:
                    knows = first.setdefault((one, to_one), len(first))
                    rival_knows = second.setdefault((other, to_other), len(second))
                    reached[end, knows, rival_knows] += weight * probability
            for seat, numbers in enumerate((first, second)):
                real[seat] = numbers[real[seat], real_news[seat] if seat in remembering else ""]
            total = sum(reached.values())
            worlds = {world: weight / total for world, weight in reached.items()}
        return worlds, (self.real_position, real[0], real[1])


def _alternatives(state: State, played: Move, has_secret: bool) -> list[tuple[Move, float]]:
    """The moves that an onlooker could take for the one played, with their probabilities."""
    if not state.setup.game.verb_named[played.verb].regular:
        if has_secret:
            raise Unsolvable
        return [(played, 1.0)]
    if state.over or played.actor not in state.movers():
        return []
    if played.actor == DEALER:
        return [draw for draw in draws(state) if has_secret or draw[0] == played]
    if not has_secret:
        return [(played, 1.0)]
    moves = all_moves(state, played.actor)
    return [(move, 1 / len(moves)) for move in moves]
