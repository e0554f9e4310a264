"""What a game's rules build on: `Duel` for one against one, `MainMatch` for the whole table."""

from collections.abc import Iterable, Iterator
from random import Random

from replay.core import Move, Refusal, Setup, State
from replay.kit.choices import Choice
from replay.kit.tuples import without

__all__ = ["Duel", "MainMatch", "Rules", "first_and_last"]

# After this many draws that a choice's `check` refuses, listing the moves is the quicker way.
MOST_DRAWS = 200


class Rules(State):
    """A game gives its `choices`, and its moves are listed, weighed and drawn from them."""

    __slots__ = ()
    # Slots of those games that are played in stages, or for points.
    stage: str
    points: dict[str, int]

    def choices(self, actor: str) -> Iterable[Choice]:
        """What one of the movers may do now. No move may be in two of them."""
        raise NotImplementedError

    def legal_moves(self, actor: str) -> Iterator[Move]:
        for choice in self.choices(actor):
            yield from choice.moves(actor)

    def chance(self, move: Move) -> float:
        choices = self.choices(move.actor)
        return float(sum(each.ways(move.args) for each in choices if each.verb == move.verb))

    def random_move(self, actor: str, rng: Random) -> Move:
        choices = []
        for choice in self.choices(actor):
            if choice.in_order and choice.size():
                choices = [choice]
                break
            choices.append(choice)
        if len(choices) == 1 and not choice.check:
            return Move(actor, choice.verb, choice.draw(rng))
        for _ in range(MOST_DRAWS):
            choice = choices[0] if len(choices) == 1 else _one_of(choices, rng)
            args = choice.draw(rng)
            if not choice.check or choice.allows(actor, args):
                return Move(actor, choice.verb, args)
        return super().random_move(actor, rng)

    def score(self, player: str) -> int:
        return self.points[player]

    def starting_garnets(self, player: str) -> int:
        """The game has the option `garnets`."""
        garnets: int = self.setup.option("garnets", player)
        return garnets

    def require_two(self, player: str, other: str, clause: str) -> None:
        """For a move between two people. The rulebook has the refusal `same-player`."""
        if player == other:
            raise Refusal("same-player", clause, player=player)

    def require_stage(self, stage: str, clause: str) -> None:
        """The rulebook has the refusal `not-now`."""
        if self.stage != stage:
            raise Refusal("not-now", clause)


def _one_of(choices: list[Choice], rng: Random) -> Choice:
    sizes = [choice.size() for choice in choices]
    number, place = rng.randrange(sum(sizes)), 0
    while number >= sizes[place]:
        number -= sizes[place]
        place += 1
    return choices[place]


class Duel(Rules):
    """Two players. `lead` is the one whose turn it is, or who opens the round in play."""

    __slots__ = ("lead",)

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.lead = self.players[0]

    def rival(self, player: str) -> str:
        return self.players[player == self.players[0]]

    def pass_lead(self) -> None:
        self.lead = self.rival(self.lead)

    def win(self, player: str, clause: str) -> None:
        self.finish((player,), (self.rival(player),), clause)


class MainMatch(Rules):
    __slots__ = ()

    def others(self, player: str) -> tuple[str, ...]:
        return without(self.players, player)

    def punish(self, player: str, clause: str) -> None:
        """Place a player last for an offence. A second offence changes nothing."""
        if player not in self.placed_last:
            self.bar(player)
            self.tell("placed-last", clause, player=player)

    def tokens(self, player: str) -> int:
        """Tokens of Life. A sole winner has a second one to give away."""
        return 0 if player not in self.winners else 2 if len(self.winners) == 1 else 1


def first_and_last(state: State) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A winner is never last. The game's rulebook has the clause and event `tie-for-last`."""
    first, last = state.best(state.players), state.worst(state.players)
    if len(last) > 1 and not state.placed_last:
        state.tell("tie-for-last", "tie-for-last")
    return first, tuple(player for player in last if player not in first)
