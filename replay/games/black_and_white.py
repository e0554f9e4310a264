"""Black and White (흑과 백): nine blind duels of tiles, in which only the colours show."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from random import Random
from typing import Any, NamedTuple

from replay.core import (
    INTEGERS,
    PLAYER,
    Cast,
    Fact,
    Game,
    History,
    Move,
    Number,
    Param,
    Refusal,
    RulingPoint,
    Seat,
    SetOf,
    Setup,
    State,
    Trend,
    Verb,
    knows,
)

TILES = tuple(range(9))
BLACK, WHITE = TILES[::2], TILES[1::2]
TILE = Number(0, 8, {"black": BLACK, "white": WHITE, "흑": BLACK, "백": WHITE})
HALF = len(TILES) // 2
ROUND = Number(1, 90)
SETS_SHOWN = 10

# The leader's seat, seat 0's tile and seat 1's tile.
_Duel = tuple[int, int, int]


class _LevelSet(NamedTuple):
    """Nine rounds that ended level. The facts, by seat, cover every set up to this one."""

    duels: tuple[_Duel, ...]
    openings: tuple[frozenset[int], ...]
    lost_level: tuple[frozenset[int], ...]


_NO_SETS: History[_LevelSet] = History()


def colour(tile: int) -> str:
    return "white" if tile % 2 else "black"


@lru_cache(maxsize=64)
def _plays(player: str) -> tuple[Move, ...]:
    return tuple(Move(player, "play", (tile,)) for tile in TILES)


@cache
def _without(hand: tuple[int, ...], tile: int) -> tuple[int, ...]:
    return tuple(other for other in hand if other != tile)


class BlackAndWhite(State):
    """Seats are 0 and 1. `duels` holds the rounds of the set in play, and `sets` those before."""

    __slots__ = ("duels", "hands", "leader", "led", "points", "set_leader", "sets", "turn")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.hands = [TILES, TILES]
        self.points = [0, 0]
        self.turn = self.leader = self.set_leader = 0
        self.led: int | None = None
        self.duels: list[_Duel] = []
        self.sets = _NO_SETS

    def movers(self) -> tuple[str, ...]:
        return (self.players[self.turn],)

    def next_mover(self, rng: Random) -> str:
        return self.players[self.turn]

    def legal_moves(self, actor: str) -> Iterator[Move]:
        return (_plays(actor)[tile] for tile in self.hands[self.turn])

    def random_move(self, actor: str, rng: Random) -> Move:
        tiles = self.hands[self.turn]
        return _plays(actor)[tiles[int(rng.random() * len(tiles))]]

    def play(self, player: str, tile: int) -> None:
        seat = self.turn
        hand = self.hands[seat]
        if tile not in hand:
            raise Refusal("tile-spent", "tiles", player=player, tile=tile)
        self.hands[seat] = _without(hand, tile)
        if self.events is not None:
            self.tell("played", "colours", player=player, colour=colour(tile))
            self.confide((player,), "tile", "secrecy", player=player, tile=tile)
        if self.led is None:
            self.led, self.turn = tile, 1 - seat
        else:
            self._settle(self.led, tile)
            self.turn = self.leader

    def _settle(self, led: int, answer: int) -> None:
        leader = self.leader
        self.duels.append((leader, answer, led) if leader else (leader, led, answer))
        self.led = None
        self.round += 1
        if led != answer:
            self.leader = leader if led > answer else 1 - leader
            self.points[self.leader] += 1
        if self.events is not None:
            self._tell_result()
        left = len(self.hands[0])
        # With more than half of the tiles left, no lead is safe yet.
        if left <= HALF:
            self._end_if_decided(left)

    def _tell_result(self) -> None:
        if winner := self.round_winner(self.round):
            self.tell("round-won", "higher-tile", player=winner, round=self.round)
        else:
            self.tell("round-drawn", "drawn-round", round=self.round)

    def _end_if_decided(self, left: int) -> None:
        margin = abs(self.points[0] - self.points[1])
        if margin > left and (not left or self.setup.ruling("finish") == "clinch"):
            clause = "early-finish" if left else "result"
            ahead = self.points[1] > self.points[0]
            self.finish((self.players[ahead],), (self.players[not ahead],), clause)
        elif not left:
            self._start_overtime()

    def _start_overtime(self) -> None:
        openings = tuple(frozenset(self.openings(player)) for player in self.players)
        lost_level = tuple(frozenset(self.lost_level(player)) for player in self.players)
        self.sets = self.sets.plus(_LevelSet(tuple(self.duels), openings, lost_level))
        self.hands, self.duels = [TILES, TILES], []
        if self.setup.ruling("overtime-lead") == "other":
            self.set_leader = 1 - self.set_leader
        self.leader = self.set_leader
        self.tell("overtime", "overtime")
        self.tell("overtime-lead", "overtime-lead", player=self.players[self.leader])

    def score(self, player: str) -> int:
        return self.points[self.players.index(player)]

    def tiles(self, player: str) -> tuple[int, ...]:
        return self.hands[self.players.index(player)]

    def _duel(self, round_number: int) -> _Duel:
        number, place = divmod(round_number - 1, len(TILES))
        return (self.sets[number].duels if number < len(self.sets) else self.duels)[place]

    def tile_played(self, player: str, round_number: int) -> int | None:
        seat = self.players.index(player)
        if round_number <= self.round:
            return self._duel(round_number)[1 + seat]
        return self.led if round_number == self.round + 1 and seat == self.leader else None

    def round_winner(self, round_number: int) -> str | None:
        if round_number > self.round:
            return None
        _, first, second = self._duel(round_number)
        return None if first == second else self.players[second > first]

    def openings(self, player: str) -> set[int]:
        """The tiles with which the player began each set of nine."""
        tiles = set(self.sets[-1].openings[self.players.index(player)] if self.sets else ())
        latest = self.tile_played(player, len(self.sets) * len(TILES) + 1)
        return tiles if latest is None else tiles | {latest}

    def lost_level(self, player: str) -> set[int]:
        """The tiles with which the player lost a round that began at a level score."""
        seat, lead = self.players.index(player), 0
        tiles = set(self.sets[-1].lost_level[seat] if self.sets else ())
        for duel in self.duels:
            own, other = duel[1 + seat], duel[2 - seat]
            if own < other and not lead:
                tiles.add(own)
            lead += (own > other) - (own < other)
        return tiles

    def view(self, viewer: str | None) -> dict[str, Any]:
        def shown(player: str, tile: int | None) -> dict[str, Any] | None:
            if tile is None:
                return None
            return {"colour": colour(tile), "number": tile if knows(viewer, player) else None}

        def hand(player: str) -> list[dict[str, Any] | None]:
            # A hidden hand is sorted by colour, since its order would give the numbers away.
            tiles = self.tiles(player)
            return [
                shown(player, t)
                for t in sorted(tiles, key=None if knows(viewer, player) else colour)
            ]

        first = max(0, len(self.sets) + 1 - SETS_SHOWN) * len(TILES) + 1
        leaders = [self._duel(number)[0] for number in range(first, self.round + 1)]
        leaders += [self.leader] * (self.led is not None)
        return {
            "scores": {player: self.score(player) for player in self.players},
            "leader": self.players[self.leader],
            "hands": {player: hand(player) for player in self.players},
            "rounds": [
                {
                    "number": number,
                    "leader": self.players[leader],
                    "tiles": {p: shown(p, self.tile_played(p, number)) for p in self.players},
                    "winner": self.round_winner(number),
                    "settled": number <= self.round,
                }
                for number, leader in enumerate(leaders, start=first)
            ],
        }


def counter(seat: Seat, rng: Random) -> Move:
    """Lead low. Answer with the tile that does best now, against how it would do later."""
    tiles = [move.args[0] for move in seat.moves()]
    rounds = seat.view["rounds"]
    rounds = rounds[sum(duel["settled"] for duel in rounds) // len(TILES) * len(TILES) :]
    if not rounds or rounds[-1]["settled"]:
        return Move(seat.player, "play", (rng.choice(tiles[:2]),))
    rival = rounds[-1]["leader"]
    hands = Counter({frozenset(TILES): 1})
    for duel in rounds:
        led: Counter[int] = Counter()
        before, hands = hands, Counter()
        for tile in _could_be(duel, seat.player, rival):
            for hand, ways in before.items():
                if tile in hand:
                    hands[hand - {tile}] += ways
                    led[tile] += ways
    later = Counter({t: sum(ways for hand, ways in hands.items() if t in hand) for t in TILES})
    best = max(tiles, key=lambda tile: _edge(tile, led) - _edge(tile, later))
    return Move(seat.player, "play", (best,))


def _could_be(duel: dict[str, Any], player: str, rival: str) -> list[int]:
    """The rival's tiles that fit the colour and the result of one round."""
    tiles = BLACK if duel["tiles"][rival]["colour"] == "black" else WHITE
    if not duel["settled"]:
        return list(tiles)
    own = duel["tiles"][player]["number"]
    return [t for t in tiles if duel["winner"] == (None if t == own else (player, rival)[t > own])]


def _edge(tile: int, rivals: Counter[int]) -> float:
    net = sum(ways * ((tile > rival) - (tile < rival)) for rival, ways in rivals.items())
    return net / (rivals.total() or 1)


GAME = Game(
    slug="black-and-white",
    version=1,
    state=BlackAndWhite,
    cast=Cast(),
    verbs=(Verb("play", "제시", BlackAndWhite.play, "lead", (Param("tile", TILE, "타일"),)),),
    rulings=(
        RulingPoint("finish", ("all-rounds", "clinch"), "early-finish"),
        RulingPoint("overtime-lead", ("same", "other"), "overtime-lead"),
    ),
    facts=(
        Fact("tiles", SetOf(TILE), BlackAndWhite.tiles, (PLAYER,)),
        Fact("tile", TILE, BlackAndWhite.tile_played, (PLAYER, ROUND), Trend.ONCE),
        Fact("round-winner", PLAYER, BlackAndWhite.round_winner, (ROUND,), Trend.ONCE),
        Fact("openings", SetOf(TILE), BlackAndWhite.openings, (PLAYER,), Trend.RISING),
        Fact("lost-level", SetOf(TILE), BlackAndWhite.lost_level, (PLAYER,), Trend.RISING),
        Fact("margin", INTEGERS, lambda state: abs(state.points[0] - state.points[1])),
    ),
    strategies={"counter": counter},
    score_trend=Trend.RISING,
    move_cap=400,
)
