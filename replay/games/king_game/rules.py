"""An election, and then a round for each king: fingers, zones, rebellions and the result."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from replay.core import DEALER, Refusal, Setup
from replay.kit import Ballot, Choice, Rules, Subsets, nth, without

ELECTION, LOT, FINGERS = "election", "lot", "fingers"
DIVISION, REBELLION, SUCCESSION = "division", "rebellion", "succession"
BOTH_FINGERS = ("thumb", "index")
SMALLEST_ZONE, FIRST_PRICE = 2, 2


class Round(NamedTuple):
    zone_a: frozenset[str]
    scorers: tuple[str, ...]


def minority(zone: Sequence[str], fingers: Mapping[str, str]) -> list[str]:
    thumbs = [player for player in zone if fingers[player] == "thumb"]
    if 2 * len(thumbs) == len(zone):
        return []
    return thumbs if 2 * len(thumbs) < len(zone) else [p for p in zone if p not in thumbs]


class KingGame(Rules):
    """`picks` holds a player's finger for each two rounds, and `fingers` the latest of them."""

    __slots__ = (
        "candidates", "fingers", "kings", "picks", "points", "purses", "rebels", "rounds", "stage",
        "votes", "waiting", "zone_a",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.stage = ELECTION
        self.waiting = self.candidates = self.players
        self.votes: Ballot[str] = Ballot(self.players)
        self.kings: tuple[str, ...] = ()
        self.picks: dict[str, tuple[str, ...]] = dict.fromkeys(self.players, ())
        self.fingers: dict[str, str] = {}
        self.zone_a: frozenset[str] = frozenset()
        self.rounds: tuple[Round, ...] = ()
        self.rebels: tuple[tuple[int, str], ...] = ()
        self.points = dict.fromkeys(self.players, 0)
        self.purses = {p: self.starting_garnets(p) for p in self.players}

    def movers(self) -> tuple[str, ...]:
        return self.votes.waiting if self.stage == ELECTION else self.waiting

    def choices(self, actor: str) -> Iterator[Choice]:
        if self.stage in (ELECTION, LOT):
            yield Choice("vote" if self.stage == ELECTION else "draw", self.candidates)
        elif self.stage == FINGERS:
            yield Choice("choose", self._open_fingers(actor))
        elif self.stage == DIVISION:
            yield Choice("divide", Subsets(self.players, self._zone_sizes()))
        elif self.stage == REBELLION:
            yield Choice("announce" if actor == DEALER else "rebel")
        else:
            yield Choice("crown", self._heirs())

    def vote(self, player: str, candidate: str) -> None:
        self.require_stage(ELECTION, "election")
        if candidate not in self.candidates:
            raise Refusal("not-standing", "election-tie", player=candidate)
        self.votes = self.votes.plus(player, candidate)
        self.tell("voted", "election", player=player, candidate=candidate)
        if self.votes.waiting:
            return
        tally, self.votes = self.votes.tally(), Ballot()
        self.candidates = self.best(self.players, by=lambda player: tally[player])
        if len(self.candidates) == 1:
            self._elect(self.candidates[0])
            return
        self.tell("tied", "election-tie", players=self.candidates)
        if self.setup.ruling("election-tie") == "lot":
            self.stage, self.waiting = LOT, (DEALER,)
        else:
            self.votes = Ballot(self.players)

    def draw(self, dealer: str, king: str) -> None:
        self.require_stage(LOT, "election-tie")
        if king not in self.candidates:
            raise Refusal("not-standing", "election-tie", player=king)
        self._elect(king)

    def _elect(self, king: str) -> None:
        self.tell("elected", "election", player=king)
        self._begin_reign(king)

    def _begin_reign(self, king: str) -> None:
        self.kings += (king,)
        self.stage = DIVISION if self.round % 2 else FINGERS
        self.waiting = (king,) if self.round % 2 else self.players

    def choose(self, player: str, finger: str) -> None:
        self.require_stage(FINGERS, "fingers")
        if finger not in self._open_fingers(player):
            raise Refusal("must-change", "finger-change", player=player)
        clause = "finger-change" if self.fingers.get(player) == finger else "fingers"
        self.fingers[player] = finger
        self.picks[player] += (finger,)
        self.tell("chose", "fingers", player=player)
        self.confide((player,), "finger", clause, finger=finger)
        self.waiting = without(self.waiting, player)
        if not self.waiting:
            self.stage, self.waiting = DIVISION, (self.kings[-1],)

    def _open_fingers(self, player: str) -> tuple[str, ...]:
        if self.round and self.setup.ruling("finger-change") == "compulsory":
            return without(BOTH_FINGERS, self.fingers[player])
        return BOTH_FINGERS

    def divide(self, king: str, zone_a: tuple[str, ...]) -> None:
        self.require_stage(DIVISION, "zones")
        zone = frozenset(zone_a)
        if len(zone) != len(zone_a) or len(zone) not in self._zone_sizes():
            raise Refusal("zone-too-small", "zones")
        self.stage, self.zone_a = REBELLION, zone
        a, b = self.zones(zone)
        self.tell("divided", "zones", king=king, a=tuple(a), b=tuple(b))
        self._list_rebels()

    def _zone_sizes(self) -> range:
        return range(SMALLEST_ZONE, len(self.players) - SMALLEST_ZONE + 1)

    def zones(self, zone_a: frozenset[str]) -> tuple[list[str], list[str]]:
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
        self.require_stage(REBELLION, "rebellion")
        price = self.price(player)
        self.purses[player] -= price
        self.rebels += ((self.round, player),)
        self.zone_a ^= {player}
        zone = "a" if player in self.zone_a else "b"
        self.tell("rebelled", "rebellion", player=player, zone=zone)
        self.tell("paid", "rebellion-means", price=price)
        self._list_rebels()

    def announce(self, dealer: str) -> None:
        self.require_stage(REBELLION, "minority")
        a, b = self.would_score(self.zone_a)
        for zone, scorers in (("a", a), ("b", b)):
            for player in scorers:
                self.points[player] += 1
            if scorers:
                self.tell("scored", "minority", zone=zone, players=tuple(scorers))
            else:
                self.tell("scoreless", "no-minority", zone=zone)
        self.rounds += (Round(self.zone_a, (*a, *b)),)
        self.round += 1
        self.stage, self.waiting = SUCCESSION, (self.kings[-1],)
        if self.round == len(self.players):
            self._conclude()

    def would_score(self, zone_a: frozenset[str]) -> tuple[list[str], list[str]]:
        a, b = self.zones(zone_a)
        return minority(a, self.fingers), minority(b, self.fingers)

    def crown(self, king: str, heir: str) -> None:
        self.require_stage(SUCCESSION, "succession")
        if heir not in self._heirs():
            raise Refusal("former-king", "succession", player=heir)
        self.tell("crowned", "succession", player=king, heir=heir)
        self._begin_reign(heir)

    def _heirs(self) -> list[str]:
        return [player for player in self.players if player not in self.kings]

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

    # Clause "prize".
    def garnets(self, player: str) -> int:
        return self.purses[player] + (self.over and player not in self.losers)

    def rebellions(self, player: str) -> int:
        return sum(rebel == player for _, rebel in self.rebels)

    def finger(self, player: str, round_number: int) -> str | None:
        finger = nth(self.picks[player], (round_number + 1) // 2)
        return finger if round_number <= len(self.players) else None

    def zone(self, player: str, round_number: int) -> str | None:
        played = nth(self.rounds, round_number)
        return played and ("a" if player in played.zone_a else "b")
