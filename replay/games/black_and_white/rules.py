"""Nine rounds of one tile each, and nine more for as long as the score is level."""

from collections.abc import Iterator
from typing import NamedTuple

from replay.core import History, Refusal, Setup
from replay.kit import Choice, Duel, nth, without

TILES = tuple(range(9))
BLACK, WHITE = TILES[::2], TILES[1::2]


class Round(NamedTuple):
    leader: str
    led: int
    answer: int
    winner: str | None


def full_set(setup: Setup) -> tuple[int, ...]:
    """The show had nine tiles. A smaller set is the same game, small enough to solve."""
    return TILES[: setup.option("tiles")]


def colour(tile: int) -> str:
    return "white" if tile % 2 else "black"


class BlackAndWhite(Duel):
    """`led` is the leader's tile, while it waits for an answer."""

    __slots__ = ("hands", "led", "level_losses", "opened_with", "points", "rounds", "set_leader")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.hands = dict.fromkeys(self.players, full_set(setup))
        self.points = dict.fromkeys(self.players, 0)
        self.set_leader = self.lead
        self.led: int | None = None
        self.rounds: History[Round] = History()
        self.opened_with = dict.fromkeys(self.players, frozenset[int]())
        self.level_losses = dict.fromkeys(self.players, frozenset[int]())

    def movers(self) -> tuple[str, ...]:
        return (self.lead if self.led is None else self.rival(self.lead),)

    def choices(self, actor: str) -> Iterator[Choice]:
        yield Choice("play", self.hands[actor])

    def play(self, player: str, tile: int) -> None:
        tiles = full_set(self.setup)
        if tile not in tiles:
            raise Refusal("no-such-tile", "tiles", tile=tile, highest=tiles[-1])
        if tile not in self.hands[player]:
            raise Refusal("tile-spent", "tiles", player=player, tile=tile)
        if self.hands[player] == tiles:
            self.opened_with[player] |= {tile}
        self.hands[player] = without(self.hands[player], tile)
        self.tell("played", "colours", player=player, colour=colour(tile))
        self.confide((player,), "tile", "secrecy", player=player, tile=tile)
        if self.led is None:
            self.led = tile
        else:
            self._compare(self.led, tile)
            self._end_if_decided()

    def _compare(self, led: int, answer: int) -> None:
        leader, follower = self.lead, self.rival(self.lead)
        winner = None if led == answer else leader if led > answer else follower
        self.rounds = self.rounds.plus(Round(leader, led, answer, winner))
        self.led = None
        self.round += 1
        if winner is None:
            self.tell("round-drawn", "drawn-round", round=self.round)
            return
        if self.points[leader] == self.points[follower]:
            self.level_losses[self.rival(winner)] |= {min(led, answer)}
        self.points[winner] += 1
        self.lead = winner
        self.tell("round-won", "higher-tile", player=winner, round=self.round)

    def _end_if_decided(self) -> None:
        left = len(self.hands[self.lead])
        if left and self.setup.ruling("finish") == "all-rounds":
            return
        if self.margin() > left:
            self.win(max(self.players, key=self.score), "early-finish" if left else "result")
        elif not left and self.setup.ruling("tie") == "drawn":
            self.finish(self.players, (), "overtime")
        elif not left:
            self._start_overtime()

    def _start_overtime(self) -> None:
        self.hands = dict.fromkeys(self.players, full_set(self.setup))
        if self.setup.ruling("overtime-lead") == "other":
            self.set_leader = self.rival(self.set_leader)
        self.lead = self.set_leader
        self.tell("overtime", "overtime")
        self.tell("overtime-lead", "overtime-lead", player=self.lead)

    def margin(self) -> int:
        first, second = self.points.values()
        return abs(first - second)

    def tiles(self, player: str) -> tuple[int, ...]:
        return self.hands[player]

    def tile_played(self, player: str, round_number: int) -> int | None:
        if played := nth(self.rounds, round_number):
            return played.led if player == played.leader else played.answer
        return self.led if round_number == self.round + 1 and player == self.lead else None

    def round_winner(self, round_number: int) -> str | None:
        played = nth(self.rounds, round_number)
        return played.winner if played else None

    def openings(self, player: str) -> set[int]:
        """The tiles with which the player began each set."""
        return set(self.opened_with[player])

    def lost_level(self, player: str) -> set[int]:
        """The tiles with which the player lost a round that began at a level score."""
        return set(self.level_losses[player])
