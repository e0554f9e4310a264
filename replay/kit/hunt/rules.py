"""The draw, the peeks, the secret moves and the rounds of a hunt."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from replay.core import DEALER, Refusal, Setup
from replay.kit import Choice, Rules, nth, without

__all__ = ["DRAW", "HUNT", "MOVE", "PREPARE", "Hunt"]

DRAW, PREPARE, MOVE, HUNT = "draw", "prepare", "move", "hunt"


class Exit(NamedTuple):
    """How a player left the game."""

    round: int
    cause: str
    by: str | None


class Strike(NamedTuple):
    by: str
    target: str
    victim: str | None


class Hunt(Rules):
    """A game gives its tables as class variables, and its own rules in the methods left open."""

    ROLES: ClassVar[tuple[str, ...]]
    AREAS: ClassVar[tuple[str, ...]]
    # The roles that are safe while they keep together, and the ruling on when that is judged.
    FLOCK: ClassVar[frozenset[str]]
    FLOCK_RULING: ClassVar[str]
    # The roles with a secret choice to make before the peeks, and the verb for it.
    POWERS: ClassVar[dict[str, str]]
    # The pairs of roles that know each other from the start.
    ACQUAINTED: ClassVar[tuple[tuple[str, str], ...]] = ()
    # The game's verb for attacking.
    ATTACK: ClassVar[str]
    # The clause that lets some roles peek twice.
    SECOND_PEEK: ClassVar[str]
    outlasts_forfeit = True

    __slots__ = (
        "chosen", "exits", "gathered", "holders", "peeks", "places", "roles", "routes", "stage",
        "strikes", "waiting",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.stage = DRAW
        self.roles: dict[str, str] = {}
        self.holders: dict[str, str] = {}
        self.chosen: dict[str, str] = {}
        self.peeks: dict[str, tuple[str, ...]] = dict.fromkeys(self.players, ())
        self.places: dict[str, str] = {}
        self.routes: dict[str, tuple[str, ...]] = dict.fromkeys(self.players, ())
        self.exits: dict[str, Exit] = {}
        self.strikes: tuple[Strike, ...] = ()
        self.gathered = False
        # Who has yet to choose, or in the hunt, who can still attack.
        self.waiting: tuple[str, ...] = ()

    # Left to each game

    def home(self, role: str) -> str | None:
        raise NotImplementedError

    def peeks_allowed(self, role: str) -> int:
        raise NotImplementedError

    def armed(self, player: str) -> bool:
        """Whether the player may still attack in this round."""
        raise NotImplementedError

    def resolve(self, player: str, target: str) -> str | None:
        """Settle an attack, and return who left the game through it."""
        raise NotImplementedError

    def meets_goal(self, role: str) -> bool:
        raise NotImplementedError

    def close_round(self) -> None:
        """What happens when time is up, before the next round or the result."""

    def conclude(self) -> None:
        raise NotImplementedError

    def introduce(self) -> None:
        """What players are told once the draw is over."""

    def open_areas(self, role: str) -> tuple[str, ...]:
        return self.AREAS

    def power_choices(self, role: str) -> tuple[str, ...]:
        return self.ROLES

    # Moves

    def movers(self) -> tuple[str, ...]:
        return (*self.waiting, DEALER) if self.stage in (DRAW, HUNT) else self.waiting

    def choices(self, actor: str) -> Iterator[Choice]:
        if self.stage == DRAW:
            yield Choice("deal", *self.undrawn())
        elif actor == DEALER:
            yield Choice("end")
        elif self.stage == PREPARE:
            yield Choice(self.POWERS[self.roles[actor]], self.power_choices(self.roles[actor]))
        elif self.stage == MOVE:
            yield Choice("peek", self.peekable(actor))
            yield Choice("go", self.destinations(actor))
        else:
            yield Choice(self.ATTACK, self.untried(actor))

    def undrawn(self) -> tuple[list[str], list[str]]:
        players = [player for player in self.players if player not in self.roles]
        return players, [role for role in self.ROLES if role not in self.holders]

    def deal(self, dealer: str, player: str, role: str) -> None:
        if player in self.roles:
            raise Refusal("already-dealt", "draw", player=player)
        if role in self.holders:
            raise Refusal("role-taken", "draw", role=role)
        self.roles[player], self.holders[role] = role, player
        self.tell("dealt", "draw", player=player)
        self.confide((player,), "role", "draw", role=role)
        if len(self.roles) == len(self.players):
            self.introduce()
            self.stage = PREPARE
            self.waiting = tuple(p for p in self.living() if self.roles[p] in self.POWERS)
            self._advance()

    def use_power(self, player: str, verb: str, role: str, clause: str) -> None:
        if self.stage != PREPARE or self.POWERS[self.roles[player]] != verb:
            raise Refusal("not-your-power", clause, player=player)
        self.chosen[verb] = role
        self._done(player)

    def disguise(self, player: str, role: str) -> None:
        self.use_power(player, "disguise", role, "disguise")
        self.confide((player,), "disguised", "disguise", player=player, role=role)

    def peek(self, player: str, target: str) -> None:
        allowed = self.peekable(player)
        if not allowed:
            raise Refusal("no-peek", "peek", player=player)
        if target not in allowed:
            raise Refusal("bad-peek", "peek", player=player)
        self.peeks[player] += (target,)
        role = self.appearance(target)
        clause = self.SECOND_PEEK if len(self.peeks[player]) > 1 else "peek"
        self.confide((player,), "peeked", clause, player=player, target=target, role=role)

    def go(self, player: str, area: str) -> None:
        if self.stage != MOVE:
            raise Refusal("not-moving", "movement")
        if (home := self.due_home(player)) and area != home:
            raise Refusal("must-go-home", "home", player=player, area=home)
        self.places[player] = area
        self.routes[player] += (area,)
        self.tell("chose", "movement", player=player)
        self.confide((player,), "destination", "movement", area=area)
        self._done(player)

    def attack(self, player: str, target: str) -> None:
        if self.stage != HUNT:
            raise Refusal("not-hunting", "attack")
        neighbours = self.neighbours(player)
        if target not in neighbours:
            raise Refusal("out-of-reach", "attack", player=player, target=target)
        if target not in self.untried(player):
            raise Refusal("tried-already", "attack", player=player, target=target)
        witnesses = (player, *neighbours)
        self.confide(witnesses, "attacked", "attack", player=player, target=target)
        strike = Strike(player, target, self.resolve(player, target))
        if strike.victim is None:
            self.confide(witnesses, "nothing", "attack")
        self.strikes += (strike,)
        self._list_attackers()

    def end(self, dealer: str) -> None:
        if self.stage != HUNT:
            raise Refusal("not-hunting", "time")
        self.tell("round-over", "time", round=self.round + 1)
        self.close_round()
        self.strikes = ()
        if self.round + 1 == self.setup.option("rounds"):
            self.conclude()
        else:
            self.stage, self.waiting = MOVE, self.living()
        self.round += 1
        self._advance()

    def forfeit(self, player: str) -> None:
        """The player leaves, and the others play on."""
        super().forfeit(player)
        self.exits.setdefault(player, Exit(self.round + 1, "forfeit", None))
        if self.stage == HUNT:
            self._list_attackers()
        else:
            self._done(player)

    def best_placed(self) -> tuple[str, ...]:
        """Nobody wins without meeting a goal."""
        return ()

    def remove(self, player: str, cause: str, by: str | None = None) -> str:
        self.exits[player] = Exit(self.round + 1, cause, by)
        self.tell("out", "witnesses", player=player)
        return player

    def _done(self, player: str) -> None:
        self.waiting = tuple([other for other in self.waiting if other != player])
        self._advance()

    def _advance(self) -> None:
        if self.stage == PREPARE and not self.waiting:
            self.stage, self.waiting = MOVE, self.living()
        if self.stage == MOVE and not self.waiting:
            self.stage, self.gathered = HUNT, self.flock_together()
            self._list_attackers()
            self.tell("arrived", "movement", round=self.round + 1)
            for area in self.AREAS:
                if people := self.people_in(area):
                    self.confide(people, "company", "movement", area=area, people=people)

    def _list_attackers(self) -> None:
        self.waiting = tuple([p for p in self.living() if self.armed(p) and self.untried(p)])

    # Reading the position

    def living(self) -> tuple[str, ...]:
        return tuple([player for player in self.players if player not in self.exits])

    def survives(self, role: str) -> bool:
        return self.holders[role] not in self.exits

    def wins(self, role: str) -> bool:
        """Whether the role would win now. A goal that hangs on another's win goes by this."""
        return self.holders[role] not in self.placed_last and self.meets_goal(role)

    def people_in(self, area: str) -> tuple[str, ...]:
        return tuple([p for p in self.players if p not in self.exits and self.places[p] == area])

    def neighbours(self, player: str) -> list[str]:
        area, gone = self.places[player], self.exits
        return [p for p in self.players if p != player and p not in gone and self.places[p] == area]

    # Clause "free-hunting".
    def untried(self, player: str) -> list[str]:
        tried = [strike.target for strike in self.strikes if strike.by == player]
        return [other for other in self.neighbours(player) if other not in tried]

    def due_home(self, player: str) -> str | None:
        home = self.home(self.roles[player])
        return home if self.places.get(player, home) != home else None

    def destinations(self, player: str) -> tuple[str, ...]:
        home = self.due_home(player)
        return (home,) if home else self.open_areas(self.roles[player])

    def peekable(self, player: str) -> list[str]:
        seen = self.peeks[player]
        if self.stage != MOVE or self.round or len(seen) >= self.peeks_allowed(self.roles[player]):
            return []
        return [other for other in without(self.players, player) if other not in seen]

    def appearance(self, player: str) -> str:
        role = self.roles[player]
        return self.chosen.get("disguise", role) if self.POWERS.get(role) == "disguise" else role

    def sheltered(self, player: str) -> bool:
        if self.roles[player] not in self.FLOCK:
            return False
        if self.setup.ruling(self.FLOCK_RULING) == "on-arrival":
            return self.gathered
        return self.flock_together()

    def flock_together(self) -> bool:
        members = (self.holders[role] for role in self.FLOCK)
        return len({self.places[p] for p in members if p not in self.exits}) == 1

    def area(self, player: str, round_number: int) -> str | None:
        return nth(self.routes[player], round_number)

    def exit_detail(self, player: str, field: str) -> int | str | None:
        return getattr(self.exits[player], field) if player in self.exits else None

    def victims(self, player: str) -> list[str]:
        return [victim for victim, left in self.exits.items() if left.by == player]

    def score(self, player: str) -> int:
        """1 for a player who would win if the match ended now."""
        if self.over:
            return int(player in self.winners)
        return int(self.stage != DRAW and self.wins(self.roles[player]))
