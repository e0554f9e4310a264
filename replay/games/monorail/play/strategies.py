"""Both strategies know which loops are left. Only the strong one looks ahead."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from replay.core import Move, Seat
from replay.games.monorail.play.proof import OutOfWork, Prover
from replay.games.monorail.rules.loops import Loop, Tile, each, loops_by_tile, possible
from replay.games.monorail.rules.state import Monorail
from replay.games.monorail.rules.track import MOST_IN_A_TURN, SHAPES, Row, Tiles, open_squares

STOPPING = 0.45
POSITIONS = 40_000
FEW_LOOPS = 6


class Table(NamedTuple):
    """A position as its mover sees it."""

    player: str
    tiles: Tiles
    row: Row
    loops: int
    declared: bool
    gaps: bool

    @classmethod
    def of(cls, state: Monorail) -> "Table":
        loops = possible(state.tiles, state.stock)
        return cls(state.lead, state.tiles, state.row, loops, state.declared, state.allows_gaps)

    @classmethod
    def seen_from(cls, seat: Seat) -> "Table":
        seen, gaps = seat.view, seat.setup.ruling("row") == "gaps"
        loops, declared = possible(seen["tiles"], seen["stock"]), seen["declarer"] is not None
        return cls(seat.player, seen["tiles"], tuple(seen["row"]), loops, declared, gaps)

    def fitting(self) -> dict[Tile, int]:
        """The tiles that may be laid and leave a loop possible, each with those loops."""
        by_tile, likely = loops_by_tile(), _tiles_to_try(self.loops)
        squares = open_squares(self.tiles, self.row, self.gaps)
        tiles = (tile for square in squares for tile in likely.get(square, ()))
        return {tile: left for tile in tiles if (left := by_tile[tile] & self.loops)}

    def turns(self) -> Iterator[tuple[Loop, "Table"]]:
        """Every way to end the turn with a loop possible: the tiles to add, and what they leave."""
        if self.row:
            yield (), self
        for (square, shape), left in self.fitting().items() if self.has_room else ():
            tiles, row = {**self.tiles, square: shape}, (*self.row, square)
            for more, end in self._replace(tiles=tiles, row=row, loops=left).turns():
                yield ((square, shape), *more), end

    @property
    def has_room(self) -> bool:
        return len(self.row) < MOST_IN_A_TURN

    def missing(self) -> list[Tile]:
        """What the shortest loop lacks."""
        return [tile for tile in next(each(self.loops)) if tile[0] not in self.tiles]

    def move(self, tiles: Loop) -> Move:
        """The first of these tiles, or with none the end of the turn."""
        return Move(self.player, "lay", tiles[0]) if tiles else Move(self.player, "stop")

    def obvious_move(self) -> Move | None:
        """A move that wins at once, or the only kind that is left."""
        if not self.loops:
            return Move(
                self.player, "concede" if self.declared else "stop" if self.row else "declare"
            )
        if self.declared:
            return self.move(tuple(self.missing()))
        if len(self.missing()) <= MOST_IN_A_TURN - len(self.row):
            closing = (tiles for tiles, end in self.turns() if not end.missing())
            return next(map(self.move, closing), None)
        return None

    def any_fitting_move(self, rng: Random) -> Move:
        tiles = [] if self.row and rng.random() < STOPPING else list(self.fitting())
        return self.move((rng.choice(tiles),) if tiles else ())


def _tiles_to_try(loops: int) -> dict[str, list[Tile]]:
    """By square. Asking about a tile goes through every loop there is, so where few are left it
    is quicker to see first which tiles they have."""
    return _tiles_of(loops if loops.bit_count() <= FEW_LOOPS else None)


@lru_cache(maxsize=512)
def _tiles_of(loops: int | None) -> dict[str, list[Tile]]:
    tiles = loops_by_tile() if loops is None else {tile for loop in each(loops) for tile in loop}
    by_square: dict[str, list[Tile]] = {}
    for tile in sorted(tiles, key=lambda tile: SHAPES.index(tile[1])):
        by_square.setdefault(tile[0], []).append(tile)
    return by_square


def careful(seat: Seat, rng: Random) -> Move:
    table = Table.seen_from(seat)
    return table.obvious_move() or table.any_fitting_move(rng)


def strong(seat: Seat, rng: Random) -> Move:
    table = Table.seen_from(seat)
    return table.obvious_move() or planned_move(table, rng)


def planned_move(table: Table, rng: Random) -> Move:
    """Turns that leave few loops are the quickest to prove, so they are tried first."""
    turns = list({frozenset(tiles): (tiles, end) for tiles, end in table.turns()}.values())
    rng.shuffle(turns)
    turns.sort(key=lambda turn: (turn[1].loops.bit_count(), -len(turn[0])))
    left = POSITIONS
    for tiles, end in turns:
        is_lost, positions = _proof(frozenset(end.tiles), end.loops, table.gaps)
        if (left := left - positions) < 0:
            break
        if is_lost:
            return table.move(tiles)
    # With no win proved, it leaves the rival the most ways to go wrong.
    return table.move(max(turns, key=lambda turn: (turn[1].loops.bit_count(), -len(turn[0])))[0])


@lru_cache(maxsize=2048)
def _proof(squares: frozenset[str], loops: int, gaps: bool) -> tuple[bool, int]:
    """Whether the next player is proved to lose, and the positions that it took. They are charged
    even for a proof that is remembered, so that a move does not depend on earlier matches."""
    prover = Prover(gaps, POSITIONS)
    try:
        return prover.is_lost(list(squares), loops), POSITIONS - prover.left
    except OutOfWork:
        return False, POSITIONS - prover.left
