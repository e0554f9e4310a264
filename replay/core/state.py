"""The position of a match. Each game subclasses it with its own slots and verbs."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, islice
from math import tanh
from operator import attrgetter
from random import Random
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

from replay.core.errors import Refusal
from replay.core.facts import Condition
from replay.core.moves import Move
from replay.core.roster import DEALER
from replay.core.setup import Setup

MOST_SENSIBLE_MOVES = 60
# The latest move, and the trail before it. Positions share it, so it costs a clone nothing.
_Trail: TypeAlias = "tuple[Move, _Trail] | None"


class Event(NamedTuple):
    """Something that happened, as data. The rulebook has its words under `key`."""

    key: str
    clause: str
    details: dict[str, Any]
    # None: everyone. Empty: only those who see everything.
    audience: tuple[str, ...] | None

    def seen_by(self, viewer: str | None) -> bool:
        return viewer is None or self.audience is None or viewer in self.audience


class State:
    """Mutable, and cheap to clone.

    A game's slot holds an immutable value, or a list, dict or set of immutable values:
    `clone` and `fingerprint` go exactly one level deep. A verb's method checks everything
    before it changes anything, so that a refused move leaves the state as it was.
    """

    __slots__ = (
        "_drawn", "_trail", "events", "losers", "over", "placed_last", "players", "round", "setup",
        "winners",
    )  # fmt: skip

    # For a game that overrides `aim` itself. See `Guide.aims_ahead`.
    aims_ahead: ClassVar[bool] = False
    # Whether the match goes on after a forfeit, because nobody has to wait for that player.
    outlasts_forfeit: ClassVar[bool] = False

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.players = setup.roster.players
        self.over = False
        self.round = 0
        self.winners: tuple[str, ...] = ()
        self.losers: tuple[str, ...] = ()
        self.placed_last: tuple[str, ...] = ()
        self.events: list[Event] | None = None
        self._trail: _Trail = None
        # Whom `next_mover` has drawn in this position, so that `apply` need not look again.
        self._drawn: str | None = None

    # What every game provides

    def movers(self) -> tuple[str, ...]:
        """Everyone who has a regular move now, the dealer included. Not asked once it is over."""
        raise NotImplementedError

    def legal_moves(self, actor: str) -> Iterator[Move]:
        """Every regular move of one of the movers, each once and with every argument given."""
        raise NotImplementedError

    def choices(self, actor: str) -> Iterable[Any]:
        """The same moves, described and not listed. The kit's `Rules` says how."""
        raise NotImplementedError

    def score(self, player: str) -> int:
        raise NotImplementedError

    def view(self, viewer: str | None) -> dict[str, Any]:
        """What one person knows, as JSON-like data; with None, everything.

        Under `scores` it has each player's score, or None where the viewer cannot know it.
        """
        if self.setup.game.view is None:
            raise NotImplementedError
        return self.setup.game.view(self, viewer)

    # What a game may refine

    def random_move(self, actor: str, rng: Random) -> Move:
        """Uniform over a person's regular moves, and by `chance` for the dealer."""
        moves = list(self.legal_moves(actor))
        if actor == DEALER:
            return rng.choices(moves, [self.chance(move) for move in moves])[0]
        return rng.choice(moves)

    def chance(self, move: Move) -> float:
        """The weight of one of the dealer's legal moves against the others."""
        return 1.0

    def spell_out(self, move: Move) -> Move:
        """The move with its implied arguments supplied. May refuse."""
        return move

    # What the game's guide may refine

    def urge(self, actor: str) -> float:
        """The weight of a mover against the others, when several could move next."""
        urge = self.setup.game.guide.urge
        return urge(self, actor) if urge else 1.0

    def hint(self, actor: str, rng: Random) -> Move:
        """A sensible move to fill a gap with. Unlike a strategy, it may read hidden state."""
        hint = self.setup.game.guide.hint
        return hint(self, actor, rng) if hint else self.random_move(actor, rng)

    def aim(self, actor: str, rng: Random, wanted: Sequence[Condition]) -> Move:
        """A hint that may steer towards what a record checks at the end of the gap."""
        aim = self.setup.game.guide.aim
        return aim(self, actor, rng, wanted) if aim else self.hint(actor, rng)

    def standing(self, player: str) -> float:
        """Higher is nearer to winning. It steers the search for a recorded result."""
        standing = self.setup.game.guide.standing
        return standing(self, player) if standing else self.score(player)

    def sensible_moves(self, actor: str) -> list[Move]:
        """The legal moves worth a solver's time: all of a few, or else a short list.

        The list may miss the best move, so a search of it alone proves nothing.
        """
        moves = list(islice(self.legal_moves(actor), MOST_SENSIBLE_MOVES + 1))
        if len(moves) <= MOST_SENSIBLE_MOVES:
            return moves
        listed, rng = self.setup.game.guide.sensible_moves, Random(0)
        # Not hints, which may read what the mover does not know.
        drawn = (self.random_move(actor, rng) for _ in range(MOST_SENSIBLE_MOVES))
        return list(dict.fromkeys(listed(self, actor) if listed else drawn))[:MOST_SENSIBLE_MOVES]

    def evaluation(self, player: str) -> float:
        """From 0 to 1. At the end, 1 for a win, and a half for a duel that is level. Before
        the end it is a guess, by default from the lead in `standing`, and is no probability."""
        game = self.setup.game
        if self.over:
            is_level = game.is_duel and len(self.winners) != 1
            return 0.5 if is_level else float(player in self.winners)
        if player not in self.contenders():
            return 0.0
        if game.guide.evaluation:
            return game.guide.evaluation(self, player)
        own = self.standing(player)
        rival = max(self.standing(other) for other in self.players if other != player)
        return (1 + tanh((own - rival) / (1 + (abs(own) + abs(rival)) / 2))) / 2

    # Who may win or lose. Forfeits, penalties and `finish` all go by these.

    def can_lose(self, person: str) -> bool:
        """Only someone who can be in danger may forfeit or be placed last."""
        return person in self.players

    def contenders(self) -> tuple[str, ...]:
        """Those who may still win."""
        return tuple([player for player in self.players if player not in self.placed_last])

    def best_placed(self) -> tuple[str, ...]:
        """The contenders who win when a forfeit or a penalty leaves no other winner."""
        return self.best(self.contenders())

    def forfeit(self, player: str) -> None:
        """Called only for someone who can lose."""
        self.tell("forfeited", "forfeit", player=player)
        self.bar(player)
        if not self.outlasts_forfeit:
            self.finish((), (), "forfeit")

    # Shared machinery

    def apply(self, move: Move) -> None:
        """Play a move, or raise Refusal and stay unchanged."""
        actor, name, args = move
        verb = self.setup.game.verb_named[name]
        if self.over:
            raise Refusal("match-over", "match-end")
        if verb.by_dealer != (actor == DEALER):
            raise Refusal("wrong-actor", verb.clause, player=actor)
        if actor != self._drawn and verb.regular and actor not in self.movers():
            raise Refusal("out-of-turn", verb.clause, player=actor, movers=self.movers())
        # Python calls a function much faster when it need not unpack the arguments.
        if len(args) == 1:
            verb.play(self, actor, args[0])
        elif not args:
            verb.play(self, actor)
        else:
            verb.play(self, actor, *args)
        self._trail = (move, self._trail)
        self._drawn = None

    def narrate(self, move: Move) -> list[Event]:
        """Play a move and return what happened."""
        events: list[Event] = []
        self.events = events
        try:
            self.apply(move)
        finally:
            self.events = None
        return events

    def moves_played(self) -> list[Move]:
        """Every move so far, secrets included."""
        moves, trail = [], self._trail
        while trail:
            move, trail = trail
            moves.append(move)
        return moves[::-1]

    def events_told(self, viewer: str | None) -> list[Event]:
        """All that someone has been told so far. It plays the match again to find out."""
        again = self.setup.start()
        return [e for move in self.moves_played() for e in again.narrate(move) if e.seen_by(viewer)]

    def tell(self, key: str, clause: str, /, **details: Any) -> None:
        """Narrate something that everyone learns."""
        if self.events is not None:
            self.events.append(Event(key, clause, details, None))

    def confide(self, audience: Iterable[str], key: str, clause: str, /, **details: Any) -> None:
        """Narrate a secret. Every move with a hidden part must confide that part."""
        if self.events is not None:
            self.events.append(Event(key, clause, details, tuple(audience)))

    def next_mover(self, rng: Random) -> str:
        movers, place = self.movers(), 0
        if len(movers) > 1:
            own = type(self).urge
            if urge := self.setup.game.guide.urge if own is State.urge else own:
                totals = list(accumulate([urge(self, mover) for mover in movers]))
                place = bisect(totals, rng.random() * totals[-1], 0, len(movers) - 1)
            else:
                place = int(rng.random() * len(movers))
        self._drawn = mover = movers[place]
        return mover

    def best(self, among: Iterable[str], by: Callable[[str], int] | None = None) -> tuple[str, ...]:
        """Those with the highest score, or the most of something else."""
        scores = {player: (by or self.score)(player) for player in among}
        top = max(scores.values(), default=0)
        return tuple(player for player, score in scores.items() if score == top)

    def worst(
        self, among: Iterable[str], by: Callable[[str], int] | None = None
    ) -> tuple[str, ...]:
        """Those with the lowest score, or the least of something else."""
        return self.best(among, lambda player: -(by or self.score)(player))

    def place_last(self, dealer: str, player: str) -> None:
        if not self.can_lose(player):
            raise Refusal("cannot-lose", "placed-last", player=player)
        self.tell("placed-last", "placed-last", player=player)
        self.bar(player)

    def bar(self, player: str) -> None:
        """The player can no longer win, and will be in danger at the end."""
        if player not in self.placed_last:
            self.placed_last += (player,)

    def finish(self, winners: Iterable[str], losers: Iterable[str], clause: str) -> None:
        """End the match. Whoever was placed last loses instead, so pay prizes after this."""
        won_by = clause
        if self.placed_last:
            contenders, losers = self.contenders(), self.placed_last
            winners = [player for player in winners if player in contenders]
            if not winners:
                winners = self.best_placed()
                won_by = clause if clause == "forfeit" else "next-best"
        self.over = True
        self.winners = tuple(sorted(set(winners)))
        self.losers = tuple(sorted(set(filter(self.can_lose, losers))))
        if self.events is None:
            return
        self.tell("won" if self.winners else "nobody-won", won_by, winners=self.winners)
        if self.losers:
            self.tell("lost", clause, losers=self.losers)

    def clone(self) -> Self:
        twin = object.__new__(type(self))
        for name in _slots(type(self).__mro__)[0]:
            value = getattr(self, name)
            setattr(twin, name, value.copy() if type(value) in _CONTAINERS else value)
        twin.setup, twin._trail, twin._drawn = self.setup, self._trail, None
        return twin

    def fingerprint(self) -> tuple[Any, ...]:
        """Equal for equal positions of one set-up."""
        return _frozen(_slots(type(self).__mro__)[1](self))

    def position_key(self) -> tuple[Any, ...]:
        """Equal for positions of one set-up that play on alike, however they were reached."""
        return _frozen(_slots(type(self).__mro__, self.setup.game.guide.history)[1](self))

    def forget_history(self) -> None:
        """Empty the slots that only remember the past. The match plays on just as it would."""
        opening = self.setup.start()
        for name in self.setup.game.guide.history:
            setattr(self, name, getattr(opening, name))


def knows(viewer: str | None, *insiders: str) -> bool:
    """Whether a viewer may see something that only the insiders know."""
    return viewer is None or viewer in insiders


# Each kind of container that a slot may hold, and how to make it hashable.
_CONTAINERS: dict[type, Callable[[Any], Any]] = {
    list: tuple,
    dict: lambda value: frozenset(value.items()),
    set: frozenset,
}


@cache
def _slots(
    classes: tuple[type, ...], but: tuple[str, ...] = ()
) -> tuple[list[str], Callable[[State], Any]]:
    """Their names, and a function that reads them all."""
    every = (name for base in classes for name in vars(base).get("__slots__", ()))
    names = [name for name in every if name not in ("setup", "_trail", "_drawn", *but)]
    return names, attrgetter(*names)


def _frozen(values: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple([_CONTAINERS[type(v)](v) if type(v) in _CONTAINERS else v for v in values])
