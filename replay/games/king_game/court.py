"""The rules of the King Game."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from random import Random
from statistics import fmean
from typing import Any

from replay.core import DEALER, Condition, Move, Refusal, Setup, State, knows

ELECTION, LOT, FINGERS, DIVISION, REBELLION, SUCCESSION = (
    "election", "lot", "fingers", "division", "rebellion", "succession",
)  # fmt: skip
BOTH_FINGERS = ("thumb", "index")
SMALLEST_ZONE, FIRST_PRICE = 2, 2


def minority(zone: Sequence[str], fingers: Mapping[str, str]) -> list[str]:
    thumbs = [player for player in zone if fingers[player] == "thumb"]
    if 2 * len(thumbs) == len(zone):
        return []
    return thumbs if 2 * len(thumbs) < len(zone) else [p for p in zone if p not in thumbs]


class KingGame(State):
    """`divisions` holds zone A of each round, and `picks` a player's finger for each two rounds."""

    __slots__ = (
        "candidates", "divisions", "kings", "picks", "points", "purses", "rebels", "scorers",
        "stage", "votes", "waiting",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.stage = ELECTION
        self.waiting = self.candidates = self.players
        self.votes: tuple[tuple[str, str], ...] = ()
        self.kings: tuple[str, ...] = ()
        self.picks: dict[str, tuple[str, ...]] = dict.fromkeys(self.players, ())
        self.divisions: tuple[frozenset[str], ...] = ()
        self.scorers: tuple[tuple[str, ...], ...] = ()
        self.rebels: tuple[tuple[int, str], ...] = ()
        self.points = dict.fromkeys(self.players, 0)
        self.purses: dict[str, int] = {p: setup.option("garnets", p) for p in self.players}

    def movers(self) -> tuple[str, ...]:
        return self.waiting

    def legal_moves(self, actor: str) -> Iterator[Move]:
        if self.stage in (ELECTION, LOT):
            verb = "vote" if self.stage == ELECTION else "draw"
            yield from (Move(actor, verb, (player,)) for player in self.candidates)
        elif self.stage == FINGERS:
            yield from (Move(actor, "choose", (finger,)) for finger in self._open_fingers(actor))
        elif self.stage == DIVISION:
            for size in range(SMALLEST_ZONE, len(self.players) - SMALLEST_ZONE + 1):
                zones = combinations(sorted(self.players), size)
                yield from (Move(actor, "divide", (zone,)) for zone in zones)
        elif self.stage == REBELLION:
            yield Move(actor, "announce" if actor == DEALER else "rebel")
        else:
            yield from (Move(actor, "crown", (p,)) for p in self.players if p not in self.kings)

    def random_move(self, actor: str, rng: Random) -> Move:
        while self.stage == DIVISION:
            zone = [player for player in self.players if rng.random() < 0.5]
            if self._fair(len(zone)):
                return Move(actor, "divide", (tuple(sorted(zone)),))
        return rng.choice(list(self.legal_moves(actor)))

    def _require(self, stage: str, clause: str) -> None:
        if self.stage != stage:
            raise Refusal("not-now", clause)

    def _all_done(self, player: str) -> bool:
        self.waiting = tuple([other for other in self.waiting if other != player])
        return not self.waiting

    def vote(self, player: str, candidate: str) -> None:
        self._require(ELECTION, "election")
        if candidate not in self.candidates:
            raise Refusal("not-standing", "election-tie", player=candidate)
        self.votes += ((player, candidate),)
        self.tell("voted", "election", player=player, candidate=candidate)
        if not self._all_done(player):
            return
        tally = Counter(choice for _, choice in self.votes)
        most = max(tally.values())
        self.candidates, self.votes = tuple(p for p in self.players if tally[p] == most), ()
        if len(self.candidates) == 1:
            self._elect(self.candidates[0])
            return
        self.tell("tied", "election-tie", players=self.candidates)
        if self.setup.ruling("election-tie") == "lot":
            self.stage, self.waiting = LOT, (DEALER,)
        else:
            self.waiting = self.players

    def draw(self, dealer: str, king: str) -> None:
        self._require(LOT, "election-tie")
        if king not in self.candidates:
            raise Refusal("not-standing", "election-tie", player=king)
        self._elect(king)

    def _elect(self, king: str) -> None:
        self.tell("elected", "election", player=king)
        self._begin_reign(king)

    def _begin_reign(self, king: str) -> None:
        self.kings += (king,)
        self.stage, self.waiting = (
            (DIVISION, (king,)) if self.round % 2 else (FINGERS, self.players)
        )

    def _open_fingers(self, player: str) -> tuple[str, ...]:
        if self.round and self.setup.ruling("finger-change") == "compulsory":
            return tuple(finger for finger in BOTH_FINGERS if finger != self.picks[player][-1])
        return BOTH_FINGERS

    def choose(self, player: str, finger: str) -> None:
        self._require(FINGERS, "fingers")
        if finger not in self._open_fingers(player):
            raise Refusal("must-change", "finger-change", player=player)
        clause = "finger-change" if self.picks[player][-1:] == (finger,) else "fingers"
        self.picks[player] += (finger,)
        if self.events is not None:
            self.tell("chose", "fingers", player=player)
            self.confide((player,), "finger", clause, finger=finger)
        if self._all_done(player):
            self.stage, self.waiting = DIVISION, (self.kings[-1],)

    def _fair(self, size: int) -> bool:
        return SMALLEST_ZONE <= size <= len(self.players) - SMALLEST_ZONE

    def divide(self, king: str, zone_a: tuple[str, ...]) -> None:
        self._require(DIVISION, "zones")
        zone = frozenset(zone_a)
        if len(zone) != len(zone_a) or not self._fair(len(zone)):
            raise Refusal("zone-too-small", "zones")
        self.divisions += (zone,)
        if self.events is not None:
            a, b = self._zones(zone)
            self.tell("divided", "zones", king=king, a=tuple(a), b=tuple(b))
        self.stage = REBELLION
        self._list_rebels()

    def _zones(self, zone_a: frozenset[str]) -> tuple[list[str], list[str]]:
        players = self.players
        return [p for p in players if p in zone_a], [p for p in players if p not in zone_a]

    def _list_rebels(self) -> None:
        ruling = self.setup.ruling("rebellion")
        if ruling == "absent" or self.round + 1 < self.setup.option("rebellion-from"):
            self.waiting = (DEALER,)
            return
        spent = [p for when, p in self.rebels if ruling == "once-each" or when == self.round]
        able = [p for p in self.players if p not in spent and self.purses[p] >= self.price(p)]
        self.waiting = (*able, DEALER)

    def price(self, player: str) -> int:
        if self.rebels and self.setup.ruling("rebellion") == "reusable":
            return FIRST_PRICE + self.rebellions(player)
        return FIRST_PRICE + len(self.rebels)

    def rebel(self, player: str) -> None:
        self._require(REBELLION, "rebellion")
        price, zone_a = self.price(player), self.divisions[-1] ^ {player}
        self.purses[player] -= price
        self.rebels += ((self.round, player),)
        self.divisions = (*self.divisions[:-1], zone_a)
        self.tell("rebelled", "rebellion", player=player, zone="a" if player in zone_a else "b")
        self.tell("paid", "rebellion-means", price=price)
        self._list_rebels()

    def announce(self, dealer: str) -> None:
        self._require(REBELLION, "minority")
        a, b = self.would_score(self.divisions[-1])
        for zone, scorers in (("a", a), ("b", b)):
            for player in scorers:
                self.points[player] += 1
            if scorers:
                self.tell("scored", "minority", zone=zone, players=tuple(scorers))
            else:
                self.tell("scoreless", "no-minority", zone=zone)
        self.scorers += ((*a, *b),)
        self.round += 1
        self.stage, self.waiting = SUCCESSION, (self.kings[-1],)
        if self.round == len(self.players):
            self._conclude()

    def would_score(self, zone_a: frozenset[str]) -> tuple[list[str], list[str]]:
        fingers = {player: picks[-1] for player, picks in self.picks.items()}
        a, b = self._zones(zone_a)
        return minority(a, fingers), minority(b, fingers)

    def crown(self, king: str, heir: str) -> None:
        self._require(SUCCESSION, "succession")
        if heir in self.kings:
            raise Refusal("former-king", "succession", player=heir)
        self.tell("crowned", "succession", player=king, heir=heir)
        self._begin_reign(heir)

    def _conclude(self) -> None:
        winners, losers = self.best(self.players), self.worst(self.players)
        if len(losers) == 1:
            losers += self.worst(player for player in self.players if player not in losers)
        if set(winners) & set(losers) and not self.placed_last:
            self.tell("level", "death-match")
            is_safe = self.setup.ruling("winner-in-danger") == "safe"
            self.tell("winners-safe" if is_safe else "winners-play", "winner-in-danger")
            if is_safe:
                losers = tuple(player for player in losers if player not in winners)
        self.finish(winners, losers, "result" if len(winners) == 1 else "joint-win")

    def score(self, player: str) -> int:
        return self.points[player]

    def garnets(self, player: str) -> int:
        return self.purses[player] + (self.over and player not in self.losers)

    def rebellions(self, player: str) -> int:
        return sum(rebel == player for _, rebel in self.rebels)

    def finger(self, player: str, round_number: int) -> str | None:
        picks, index = self.picks[player], (round_number - 1) // 2
        return picks[index] if index < len(picks) and round_number <= len(self.players) else None

    def zone(self, player: str, round_number: int) -> str | None:
        if round_number > self.round:
            return None
        return "a" if player in self.divisions[round_number - 1] else "b"

    def urge(self, actor: str) -> float:
        """A rebellion is dear, and so rare."""
        return 0.004 if self.stage == REBELLION and actor != DEALER else 1.0

    def hint(self, actor: str, rng: Random) -> Move:
        return self.aim(actor, rng, ())

    def aim(self, actor: str, rng: Random, wanted: Sequence[Condition]) -> Move:
        """Votes gather behind a leader. A king favours those who lag behind their recorded
        score, or without one, behind the usual pace."""
        if self.stage == ELECTION and self.votes and rng.random() < 0.6:
            return Move(actor, "vote", (rng.choice(self.votes)[1],))
        if self.stage != DIVISION:
            return self.random_move(actor, rng)
        goals = {
            goal.ref.keys[0]: fmean(value for value in goal.values if isinstance(value, int))
            for goal in wanted
            if goal.ref.fact.name == "score" and goal.op == "=" and None not in goal.values
        }
        size = len(self.players)
        share = (self.round + 1) / size
        ahead = {p: self.points[p] + 0.5 - goals.get(p, size / 4) * share for p in self.players}

        def cost(move: Move) -> float:
            a, b = self.would_score(frozenset(move.args[0]))
            return sum(ahead[player] for player in (*a, *b))

        tries = 4 * (self.round + 1) if goals else 3
        return min((self.random_move(actor, rng) for _ in range(tries)), key=cost)

    def view(self, viewer: str | None) -> dict[str, Any]:
        number = max(1, len(self.kings))
        divided = len(self.divisions) == number
        scorers = self.scorers[-1] if self.round == number else ()
        cards = {
            player: {
                "player": player,
                "king": self.kings[-1:] == (player,),
                "reigned": player in self.kings,
                "chosen": self.finger(player, number) is not None,
                "finger": self.finger(player, number) if knows(viewer, player) else None,
                "rebelled": (number - 1, player) in self.rebels,
                "scored": player in scorers,
                "score": self.points[player],
                "garnets": self.garnets(player),
                "votes": sum(choice == player for _, choice in self.votes),
            }
            for player in self.players
        }
        zones = self._zones(self.divisions[-1]) if divided else ([], [])
        return {
            "scores": dict(self.points),
            "stage": "over" if self.over else self.stage,
            "round": number,
            "kings": list(self.kings),
            "people": list(cards.values()),
            "zones": [
                {"name": name, "people": [cards[player] for player in zone]}
                for name, zone in zip("ab", zones, strict=True)
                if divided
            ],
            "scorers": [list(names) for names in self.scorers],
            "last_zone_a": sorted(self.divisions[-1]) if self.divisions else [],
        }
