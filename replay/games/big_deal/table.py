"""The rules of Big Deal."""

from collections.abc import Iterator, Sequence
from math import comb
from random import Random
from typing import Any, NamedTuple

from replay.core import DEALER, Malformed, Move, Refusal, Setup, State, knows
from replay.games.big_deal.terms import (
    COLOURS,
    REQUIREMENTS,
    Hands,
    going_rate,
    members,
    offer,
    parties,
    random_split,
    splits,
    supplied,
)

PAIRS, COLOUR_DRAW, MASTER, REQUIREMENT, TALKS = "pairs", "colours", "master", "require", "talks"
GARNETS, GUEST_PRIZE = 5, 5_000_000


class Share(NamedTuple):
    player: str
    # None for what a master takes without supplying a colour.
    colour: str | None
    points: int


class BigDeal(State):
    """`required`, `pot`, `asks` and `shares` stay on the table until the next master is drawn."""

    __slots__ = (
        "asks", "colours", "contestants", "guests", "hands", "leaders", "level_at_top",
        "masters", "partners", "points", "pot", "required", "shares", "stage",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.guests = setup.roster.teams.get("guests", ())
        self.contestants = tuple(p for p in self.players if p not in self.guests)
        if len(self.guests) != len(self.contestants):
            raise Malformed(
                "bad-teams",
                "Big Deal needs a “team guests:” line that names half of the players.",
                "빅딜 게임에는 참가자의 절반을 적은 “team guests:” 줄이 필요합니다.",
            )
        self.stage = PAIRS
        self.partners: dict[str, str] = {}
        self.colours: dict[str, tuple[str, ...]] = dict.fromkeys(self.players, ())
        # The colours again once all are drawn, in the form that `terms` can cache.
        self.hands: Hands = ()
        self.points = dict.fromkeys(self.players, 0)
        self.masters: tuple[str, ...] = ()
        self.required: tuple[str, ...] = ()
        self.pot = 0
        self.asks: tuple[Share, ...] = ()
        self.shares: tuple[Share, ...] = ()
        self.leaders: tuple[frozenset[str], ...] = ()
        self.level_at_top = 0

    def movers(self) -> tuple[str, ...]:
        return (self.masters[-1] if self.stage == TALKS else DEALER,)

    def legal_moves(self, actor: str) -> Iterator[Move]:
        if self.stage == PAIRS:
            guests = [guest for guest in self.guests if guest not in self.partners]
            singles = (player for player in self.contestants if player not in self.partners)
            yield from (Move(actor, "pair", (player, g)) for player in singles for g in guests)
        elif self.stage == COLOUR_DRAW:
            yield from (Move(actor, "colour", draw) for draw in self._colour_draws())
        elif self.stage == MASTER:
            yield from (Move(actor, "master", (player,)) for player in self._yet_to_serve())
        elif self.stage == REQUIREMENT:
            yield from (Move(actor, "require", (colours,)) for colours in REQUIREMENTS)
        else:
            yield Move(actor, "cancel")
            for group in parties(self.hands, self.required):
                party = members(self.hands, group)
                for split in splits(self.pot, self._ways(party)):
                    yield Move(actor, "deal", (party, split[: len(party)]))

    def random_move(self, actor: str, rng: Random) -> Move:
        if self.stage == REQUIREMENT:
            return Move(actor, "require", (rng.choice(REQUIREMENTS),))
        if self.stage == MASTER:
            return Move(actor, "master", (rng.choice(self._yet_to_serve()),))
        if self.stage == COLOUR_DRAW:
            return Move(actor, "colour", rng.choice(self._colour_draws()))
        if self.stage == PAIRS:
            return rng.choice(list(self.legal_moves(actor)))
        # A party counts once for each split of the pot, and has more if the master is outside it.
        groups, own_bit = parties(self.hands, self.required), 1 << self.players.index(actor)
        size = len(self.required)
        inside = comb(self.pot + size - 1, size - 1)
        outside = comb(self.pot + size, size) if self._master_may_keep() else inside
        counts = [inside if group & own_bit else outside for group in groups]
        party = members(self.hands, rng.choices([0, *groups], [1, *counts])[0])
        if not party:
            return Move(actor, "cancel")
        split = random_split(self.pot, self._ways(party), rng)
        return Move(actor, "deal", (party, split[:size]))

    def _colour_draws(self) -> list[tuple[str, str]]:
        short = [(player, held) for player, held in self.colours.items() if len(held) < 2]
        return [(player, c) for player, held in short for c in COLOURS if c not in held]

    def _master_may_keep(self) -> bool:
        return self.setup.ruling("master-share") == "always"

    def _ways(self, party: tuple[str, ...]) -> int:
        """Between how many the pot is divided: the party, and perhaps a master outside it."""
        return len(party) + (self.masters[-1] not in party and self._master_may_keep())

    def _served(self) -> tuple[str, ...]:
        return self.masters[self.round * len(self.players) :]

    def _yet_to_serve(self) -> list[str]:
        served = self._served()
        return [player for player in self.players if player not in served]

    def _round_shown(self) -> int:
        """The round of the negotiation on the table."""
        return max(0, len(self.masters) - 1) // len(self.players) + 1

    def base(self) -> int:
        return 10 if self._round_shown() == self.setup.option("rounds") else 5

    def _require_stage(self, stage: str, clause: str) -> None:
        if self.stage != stage:
            raise Refusal("not-now", clause)

    def pair(self, dealer: str, player: str, guest: str) -> None:
        taken = player in self.partners or guest in self.partners
        if taken or player in self.guests or guest not in self.guests:
            raise Refusal("bad-pair", "teams")
        self.partners[player], self.partners[guest] = guest, player
        self.tell("paired", "teams", player=player)
        self.confide((player,), "partner", "guests-untold", guest=guest)
        if len(self.partners) == len(self.players):
            self.stage = COLOUR_DRAW

    def colour(self, dealer: str, player: str, colour: str) -> None:
        self._require_stage(COLOUR_DRAW, "colours")
        held = self.colours[player]
        if colour in held or len(held) == 2:
            raise Refusal("bad-colour", "colours", player=player)
        self.colours[player] = tuple(sorted((*held, colour)))
        self.tell("coloured", "draw-odds" if held else "colours", player=player, colour=colour)
        if min(map(len, self.colours.values())) == 2:
            self.hands, self.stage = tuple(self.colours.items()), MASTER

    def master(self, dealer: str, player: str) -> None:
        self._require_stage(MASTER, "master")
        if player in self._served():
            raise Refusal("master-again", "master", player=player)
        self.masters += (player,)
        self.required, self.pot, self.asks, self.shares = (), 0, (), ()
        self.stage = REQUIREMENT
        self.tell("master", "master", player=player, number=len(self.masters))

    def require(self, dealer: str, colours: tuple[str, ...]) -> None:
        self._require_stage(REQUIREMENT, "requirement")
        if colours not in REQUIREMENTS:
            raise Refusal("bad-requirement", "requirement")
        self.required, self.pot, self.stage = colours, self.base() * len(colours), TALKS
        if self.events is not None:
            self.tell("required", "requirement", colours=colours)
            self.tell("pot", "pot", pot=self.pot)

    def ask(self, player: str, colour: str, price: int) -> None:
        self._require_stage(TALKS, "asking")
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
        return move._replace(args=tuple(zip(*shares, strict=True)))

    def deal(self, master: str, party: tuple[str, ...], points: tuple[int, ...]) -> None:
        if len(party) != len(points):
            raise Refusal("shares-unmatched", "deal")
        colours = supplied(self.hands, party, self.required)
        if not colours:
            raise Refusal("colours-unmet", "requirement", colours=self.required)
        rest = self.pot - sum(points)
        if rest < 0 or (rest and self._ways(party) == len(party)):
            clause = "deal" if rest < 0 or master in party else "master-share"
            raise Refusal("bad-total", clause, total=sum(points), pot=self.pot)
        shares = tuple(map(Share, party, colours, points))
        if self.events is not None:
            self.tell("dealt", "deal", player=master)
            for share in shares:
                self.tell("share", "deal", **share._asdict())
        if rest:
            shares += (Share(master, None, rest),)
            self.tell("kept", "master-share", player=master, points=rest)
        self._pay(shares)

    def cancel(self, master: str) -> None:
        self.tell("cancelled", "cancel", player=master, points=self.base())
        self._pay((Share(master, None, self.base()),))

    def _pay(self, shares: tuple[Share, ...]) -> None:
        for share in shares:
            self.points[share.player] += share.points
        self.shares, self.stage = shares, MASTER
        if len(self._served()) == len(self.players):
            self.round += 1
            self.leaders += (frozenset((*self.best(self.players), *self._top(self.contestants))),)
            if self.round == self.setup.option("rounds"):
                self._conclude("result")

    def can_lose(self, person: str) -> bool:
        return person in self.contestants

    def contenders(self) -> tuple[str, ...]:
        """A pair wins together or not at all."""
        return tuple(
            p for p in super().contenders() if self.partners.get(p) not in self.placed_last
        )

    def forfeit(self, player: str) -> None:
        self.tell("forfeited", "forfeit", player=player)
        self.bar(player)
        self._conclude("forfeit")

    def _top(self, contestants: Sequence[str]) -> tuple[str, ...]:
        """Those of these contestants whose pairs have most points."""
        most = max(map(self.team_score, contestants), default=0)
        return tuple(player for player in contestants if self.team_score(player) == most)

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
        fewest = min(map(self.team_score, self.contestants))
        last = tuple(player for player in self.contestants if self.team_score(player) == fewest)
        if len(last) == 1:
            return last
        last = tuple(player for player in last if player not in first)
        if last:
            self.tell("tie-for-last", "other-ties", players=last)
        return self.worst(last) if self.setup.ruling("last-tie") == "lower-contestant" else last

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

    def score(self, player: str) -> int:
        return self.points[player]

    def team_score(self, player: str) -> int:
        return self.points[player] + self.points.get(self.partners.get(player, ""), 0)

    def standing(self, player: str) -> float:
        return self.team_score(player) / 5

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

    def hint(self, actor: str, rng: Random) -> Move:
        if self.stage != TALKS:
            return self.random_move(actor, rng)
        hands, base = self.hands, self.base()
        groups = parties(hands, self.required)
        if not groups or rng.random() < 0.04:
            return Move(actor, "cancel")
        party = members(hands, rng.choice(groups))
        colours = supplied(hands, party, self.required)
        points = [going_rate(hands, colour, base) + rng.randint(-1, 1) for colour in colours]
        return offer(actor, party, points, self.pot, self._ways(party) > len(party))

    def view(self, viewer: str | None) -> dict[str, Any]:
        paired = [player for player in self.contestants if player in self.partners]
        known = {p: self.partners[p] for p in paired if self.over or knows(viewer, p)}
        # Guests whose partner the viewer does not know fill the other places by name, since a
        # record may well list them in the order of their partners.
        others = (guest for guest in sorted(self.guests) if guest not in known.values())
        sides = [(player, known.get(player) or next(others)) for player in self.contestants]
        shares = {share.player: share._asdict() for share in self.shares}
        cards = {
            player: {"player": player, "colours": list(held), "share": shares.get(player)}
            for player, held in self.colours.items()
        }
        return {
            "scores": dict(self.points),
            "stage": "over" if self.over else self.stage,
            "round": self._round_shown(),
            "negotiation": len(self.masters),
            "negotiations": len(self.players) * self.setup.option("rounds"),
            "base": self.base(),
            "master": self.masters[-1] if self.masters else None,
            "required": list(self.required),
            "pot": self.pot,
            "asks": [ask._asdict() for ask in self.asks],
            "shares": [share._asdict() for share in self.shares],
            "cancelled": len(self.shares) == 1,
            "sides": [
                {
                    "people": [cards[player] for player in side],
                    "score": self.team_score(side[0]) if side[0] in known else None,
                }
                for side in sides
            ],
        }
