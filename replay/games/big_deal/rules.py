"""The draws, the negotiations and the result."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from replay.core import DEALER, Move, Refusal, Setup
from replay.core.rulebook import fault
from replay.kit import Choice, Rules, Splits, without

PAIRS, COLOUR_DRAW, MASTER, REQUIREMENT, TALKS = "pairs", "colours", "master", "require", "talks"
GARNETS, GUEST_PRIZE = 5, 5_000_000
COLOURS = {"red": "빨강", "blue": "파랑", "green": "초록", "yellow": "노랑", "white": "하양"}
REQUIREMENTS = tuple(
    required for size in (3, 4, 5) for required in combinations(sorted(COLOURS), size)
)
Hands = tuple[tuple[str, tuple[str, ...]], ...]
Party = tuple[str, ...]


class Share(NamedTuple):
    player: str
    # None for what a master takes without supplying a colour.
    colour: str | None
    points: int


def parties(hands: Hands, required: tuple[str, ...]) -> Sequence[int]:
    """Each group that can supply the colours, as a number whose bit N stands for seat N."""
    groups = {0}
    for colour in required:
        holders = [1 << seat for seat, (_, held) in enumerate(hands) if colour in held]
        groups = {group | bit for bit in holders for group in groups if not group & bit}
    return sorted(groups)


def members(hands: Hands, group: int) -> Party:
    return tuple([player for seat, (player, _) in enumerate(hands) if group >> seat & 1])


def supplied(hands: Hands, party: Party, required: tuple[str, ...]) -> tuple[str, ...]:
    """The colour that each member stands for. Empty if they cannot supply one each."""
    if len(set(party)) == len(party) == len(required):
        held, wanted = dict(hands), set(required)
        for colours in product(*[held[player] for player in party]):
            if not wanted.difference(colours):
                return colours
    return ()


class BigDeal(Rules):
    """A negotiation stays on the table until the next master is drawn: its `pot` and the like,
    and its round, which is `table_round`."""

    __slots__ = (
        "asks", "colours", "contestants", "guests", "in_charge", "leaders", "level_at_top",
        "masters", "partners", "points", "pot", "required", "shares", "stage", "table_round",
        "to_serve",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.guests = setup.roster.teams.get("guests", ())
        self.contestants = tuple(p for p in self.players if p not in self.guests)
        if len(self.guests) != len(self.contestants):
            raise fault("big-deal", "bad-teams")
        self.stage = PAIRS
        self.partners: dict[str, str] = {}
        self.colours: dict[str, tuple[str, ...]] = dict.fromkeys(self.players, ())
        self.points = dict.fromkeys(self.players, 0)
        self.masters: tuple[str, ...] = ()
        self.to_serve = self.players
        self.in_charge: str | None = None
        self.table_round = 1
        self.required: tuple[str, ...] = ()
        self.pot = 0
        self.asks: tuple[Share, ...] = ()
        self.shares: tuple[Share, ...] = ()
        self.leaders: tuple[frozenset[str], ...] = ()
        self.level_at_top = 0

    def movers(self) -> tuple[str, ...]:
        return (self.in_charge if self.in_charge and self.stage == TALKS else DEALER,)

    def choices(self, actor: str) -> Iterator[Choice]:
        if self.stage == PAIRS:
            yield Choice("pair", *self._unpaired())
        elif self.stage == COLOUR_DRAW:
            draws = [(p, colour) for p in self.players for colour in self._open_colours(p)]
            yield Choice("colour", rows=draws)
        elif self.stage == MASTER:
            yield Choice("master", self.to_serve)
        elif self.stage == REQUIREMENT:
            yield Choice("require", REQUIREMENTS)
        else:
            yield Choice("cancel")
            able = self.parties()
            for keeps in (False, True):
                among = [party for party in able if self.master_may_keep(party) == keeps]
                shares = Splits(0 if keeps else self.pot, self.pot, len(self.required))
                yield Choice("deal", among, shares)

    def pair(self, dealer: str, player: str, guest: str) -> None:
        players, guests = self._unpaired()
        if player not in players or guest not in guests:
            raise Refusal("bad-pair", "teams")
        self.partners[player], self.partners[guest] = guest, player
        self.tell("paired", "teams", player=player)
        self.confide((player,), "partner", "guests-untold", guest=guest)
        if len(self.partners) == len(self.players):
            self.stage = COLOUR_DRAW

    def _unpaired(self) -> list[list[str]]:
        sides = self.contestants, self.guests
        return [[player for player in side if player not in self.partners] for side in sides]

    def colour(self, dealer: str, player: str, colour: str) -> None:
        self.require_stage(COLOUR_DRAW, "colours")
        if colour not in self._open_colours(player):
            raise Refusal("bad-colour", "colours", player=player)
        held = self.colours[player]
        self.colours[player] = tuple(sorted((*held, colour)))
        self.tell("coloured", "draw-odds" if held else "colours", player=player, colour=colour)
        if min(map(len, self.colours.values())) == 2:
            self.stage = MASTER

    def _open_colours(self, player: str) -> list[str]:
        held = self.colours[player]
        return [colour for colour in COLOURS if colour not in held] if len(held) < 2 else []

    def master(self, dealer: str, player: str) -> None:
        self.require_stage(MASTER, "master")
        if player not in self.to_serve:
            raise Refusal("master-again", "master", player=player)
        self.masters += (player,)
        self.in_charge, self.to_serve = player, without(self.to_serve, player)
        self.required, self.pot, self.asks, self.shares = (), 0, (), ()
        self.stage, self.table_round = REQUIREMENT, self.round + 1
        self.tell("master", "master", player=player, number=len(self.masters))

    def require(self, dealer: str, colours: tuple[str, ...]) -> None:
        self.require_stage(REQUIREMENT, "requirement")
        if colours not in REQUIREMENTS:
            raise Refusal("bad-requirement", "requirement")
        self.required, self.pot, self.stage = colours, self.base() * len(colours), TALKS
        self.tell("required", "requirement", colours=colours)
        self.tell("pot", "pot", pot=self.pot)

    def base(self) -> int:
        return 10 if self.table_round == self.setup.option("rounds") else 5

    def ask(self, player: str, colour: str, price: int) -> None:
        self.require_stage(TALKS, "asking")
        if colour not in self.colours[player] or colour not in self.required:
            raise Refusal("bad-ask", "asking", player=player)
        standing = (ask for ask in self.asks if ask[:2] != (player, colour))
        self.asks = (*standing, Share(player, colour, price))
        self.tell("asked", "asking", player=player, colour=colour, price=price)

    def spell_out(self, move: Move) -> Move:
        """A deal may list its players in any order."""
        if move.verb != "deal" or len(move.args[0]) != len(move.args[1]) or not move.args[0]:
            return move
        shares = sorted(zip(*move.args, strict=True), key=lambda s: self.players.index(s[0]))
        return Move(move.actor, move.verb, tuple(zip(*shares, strict=True)))

    def deal(self, master: str, party: tuple[str, ...], points: tuple[int, ...]) -> None:
        if len(party) != len(points):
            raise Refusal("shares-unmatched", "deal")
        colours = supplied(self.hands(), party, self.required)
        if not colours:
            raise Refusal("colours-unmet", "requirement", colours=self.required)
        rest = self.pot - sum(points)
        if rest < 0 or (rest and not self.master_may_keep(party)):
            clause = "deal" if rest < 0 or master in party else "master-share"
            raise Refusal("bad-total", clause, total=sum(points), pot=self.pot)
        shares = tuple(map(Share, party, colours, points))
        self.tell("dealt", "deal", player=master)
        for player, colour, paid in shares:
            self.tell("share", "deal", player=player, colour=colour, points=paid)
        if rest:
            shares += (Share(master, None, rest),)
            self.tell("kept", "master-share", player=master, points=rest)
        self._pay(shares)

    def hands(self) -> Hands:
        return tuple(self.colours.items())

    def parties(self) -> list[Party]:
        hands = self.hands()
        return [members(hands, group) for group in parties(hands, self.required)]

    def master_may_keep(self, party: Party) -> bool:
        """Whether the master, supplying no colour, takes what the party leaves of the pot."""
        return self.in_charge not in party and self.setup.ruling("master-share") == "always"

    def cancel(self, master: str) -> None:
        self.tell("cancelled", "cancel", player=master, points=self.base())
        self._pay((Share(master, None, self.base()),))

    def _pay(self, shares: tuple[Share, ...]) -> None:
        for share in shares:
            self.points[share.player] += share.points
        self.shares, self.stage = shares, MASTER
        if not self.to_serve:
            self.round, self.to_serve = self.round + 1, self.players
            self.leaders += (frozenset((*self.best(self.players), *self._top(self.contestants))),)
            if self.round == self.setup.option("rounds"):
                self._conclude("result")

    def can_lose(self, person: str) -> bool:
        return person in self.contestants

    def contenders(self) -> tuple[str, ...]:
        """A pair wins together or not at all."""
        alone = super().contenders()
        return tuple(p for p in alone if self.partners.get(p) not in self.placed_last)

    def forfeit(self, player: str) -> None:
        self.tell("forfeited", "forfeit", player=player)
        self.bar(player)
        self._conclude("forfeit")

    def _conclude(self, clause: str) -> None:
        for player in self.contestants:
            if guest := self.partners.get(player):
                points = self.team_score(player)
                self.tell("revealed", "result", player=player, guest=guest, points=points)
        first = self._first()
        if clause == "result" and set(first).isdisjoint(self._top(self.contestants)):
            clause = "next-best"
        guests = [self.partners[player] for player in first if player in self.partners]
        self.finish((*first, *guests), self.placed_last or self._last(first), clause)
        for player in self.winners:
            if self.tokens(player):
                self.tell("token", "prize", player=player)
            if self.garnets(player):
                self.tell("garnets", "prize", player=player, garnets=GARNETS)
            if self.cash(player):
                self.tell("cash", "prize", player=player)

    def _first(self) -> tuple[str, ...]:
        """The contestants of the winning pairs."""
        first = self._top([player for player in self.contenders() if player in self.contestants])
        self.level_at_top = len(first)
        if len(first) > 2:
            self.tell("triple-win", "triple-win")
            self.tell("level", "other-ties", players=first)
        elif len(first) == 2:
            self.tell("joint-win", "joint-win")
            if self.setup.ruling("joint-win") == "higher-contestant":
                first = self.best(first)
                if len(first) > 1:
                    self.tell("level", "other-ties", players=first)
        return first

    def _last(self, first: tuple[str, ...]) -> tuple[str, ...]:
        """The contestants of the bottom pairs. When all are level, those who won are spared."""
        last = self.worst(self.contestants, by=self.team_score)
        if len(last) == 1:
            return last
        last = tuple(player for player in last if player not in first)
        if last:
            self.tell("tie-for-last", "other-ties", players=last)
        return self.worst(last) if self.setup.ruling("last-tie") == "lower-contestant" else last

    def _top(self, contestants: Sequence[str]) -> tuple[str, ...]:
        """Those of these contestants whose pairs have most points."""
        return self.best(contestants, by=self.team_score)

    def team_score(self, player: str) -> int:
        return self.points[player] + self.points.get(self.partners.get(player, ""), 0)

    def negotiations(self) -> int:
        return len(self.masters) - (self.stage in (REQUIREMENT, TALKS))

    def tokens(self, player: str) -> int:
        return int(player in self.winners and player not in self.guests and self.level_at_top < 3)

    def garnets(self, player: str) -> int:
        if self.level_at_top > 2 and self.setup.ruling("triple-garnets") == "withheld":
            return 0
        return GARNETS * (player in self.winners and player not in self.guests)

    def cash(self, player: str) -> int:
        paid = player in self.winners and player in self.guests and self.level_at_top == 1
        return GUEST_PRIZE * paid
