"""`marksman` and the hints look one move ahead. `strong` searches the sharp lines."""

from collections.abc import Callable, Container
from functools import lru_cache
from math import tanh
from random import Random
from typing import NamedTuple

from replay.core import Guide, Move, Refusal, Seat
from replay.games.laser_chess.rules.board import (
    CENTRE,
    KING,
    LASER,
    NAMES,
    NEIGHBOURS,
    NUMBERS,
    RAYS,
    SPLITTER,
    SQUARE,
    TRIANGLE,
    Action,
    Board,
    Shot,
    distance,
    find,
    fire,
)
from replay.games.laser_chess.rules.state import QUARTERS, LaserChess
from replay.games.laser_chess.view import glance
from replay.kit.lookahead import AlphaBeta, after

ACTIONS_FROM = tuple(
    (*(Action(n, end) for end in NEIGHBOURS[n]), Action(n, n, -1), Action(n, n, 1))
    for n in range(64)
)
DISTANCES = tuple(tuple(distance(one, other) for other in range(64)) for one in range(64))
MIRRORS = (TRIANGLE, SPLITTER)
# The steps to a pivot where there is none.
FAR = 6
# Everything is counted in triangles.
PIECE_WORTH = {KING: 100.0, TRIANGLE: 1.0, SQUARE: 0.7}
KILL = 50
THREAT_TO_KING = 0.6
STEP_TO_A_PIVOT = 0.12
# The lead at which a side is given 88 in 100.
BIG_LEAD = 4
NEARLY_WON = 0.99
WORTH = {KING: 1000, TRIANGLE: 6, SQUARE: 4}
QUIET_MOVES_TRIED = 14
# Two players who never overlook a threat would shuffle for ever.
ALERTNESS = 0.6
BUNKER_SHARE = 0.5
# How many positions `strong` searches.
POSITIONS = 220
# About a step towards a pivot. Without it, one winning line would beat `strong` every time.
NOISE = 0.015


def as_move(player: str, action: Action) -> Move:
    if action.quarters:
        way = "right" if action.quarters > 0 else "left"
        return Move(player, "rotate", (NAMES[action.start], way))
    return Move(player, "move", (NAMES[action.start], NAMES[action.end]))


def actions(board: Board, side: int, touching: Container[int] = range(64)) -> list[Action]:
    """What a side could do from or to these squares, whatever the ruling on blocking."""
    return [
        action
        for square, piece in enumerate(board)
        if piece and piece.side == side
        for action in ACTIONS_FROM[square]
        if (square in touching or action.end in touching) and action.fits(piece, board)
    ]


@lru_cache(maxsize=8192)
def _steps_from(shot: Shot, king: int) -> Callable[[int], int]:
    """From a square to the nearest pivot. A mirror where the beam crosses the other king's rank
    or file can turn the beam onto it."""
    empty = shot.squares() - {square for start, _, end in shot.legs for square in (start, end)}
    return _nearest(frozenset([n for n in empty if n % 8 == king % 8 or n // 8 == king // 8]))


@lru_cache(maxsize=2048)
def _nearest(squares: frozenset[int]) -> Callable[[int], int]:
    rows = [DISTANCES[square] for square in squares] or [(FAR,) * 64]
    return bytes(map(min, zip(*rows, strict=True))).__getitem__


def _mirrors(board: Board, side: int) -> set[int]:
    return {n for n, p in enumerate(board) if p and p.side == side and p.kind in MIRRORS}


class Prospects(NamedTuple):
    """One side's, if it were to move."""

    shot: Shot
    lit: set[int]
    # What each action that changes the beam would gain at once, and one that would not.
    gains: dict[Action, float]
    # The squares on the beams that would reach the other king.
    deadly: set[int]


def _prospects(state: LaserChess, player: str) -> Prospects:
    board, side, laser = state.board, state.side(player), state.lasers[player]
    reflect = state.squares_reflect()
    now = fire(board, laser, reflect)
    lit = now.squares()
    gains, deadly, has_quiet = {}, set(), False
    # Quicker than `actions`: one quiet action stands for them all, so the rest go unchecked.
    for square, piece in state.pieces(player).items():
        for action in ACTIONS_FROM[square]:
            is_quiet = square not in lit and action.end not in lit
            if (is_quiet and has_quiet) or not action.fits(piece, board):
                continue
            has_quiet |= is_quiet
            then = action.played_on(board)
            shot = fire(then, laser, reflect)
            gains[action] = gain = _gain(then, side, shot.hits) if shot.hits else 0.0
            if gain > KILL:
                deadly |= shot.squares() | {action.end}
    return Prospects(now, lit, gains, deadly)


def _gain(board: Board, side: int, hits: tuple[int, ...]) -> float:
    """A shot that takes both kings counts as neither. The search plays it by the ruling."""
    pieces = filter(None, (board[square] for square in hits))
    return sum(PIECE_WORTH[piece.kind] * (-1 if piece.side == side else 1) for piece in pieces)


def evaluation(state: LaserChess, player: str) -> float:
    """From the pieces left, each side's best next shot, and how near it is to one on the king."""
    mover, waiter = state.lead, state.rival(state.lead)
    ours = _prospects(state, mover)
    if any(_wins(state, action) for action, gain in ours.gains.items() if gain > KILL):
        share = NEARLY_WON
    else:
        theirs = _prospects(state, waiter)
        shot = max((gain for gain in ours.gains.values() if gain < KILL), default=0)
        threat = max((gain for gain in theirs.gains.values() if gain < KILL), default=0)
        lead = _footing(state, mover, ours) - _footing(state, waiter, theirs)
        lead += 0.8 * max(shot, -BIG_LEAD) - 0.3 * max(threat, -BIG_LEAD)
        share = (1 + tanh(lead / BIG_LEAD) * 0.96) / 2
    return share if player == mover else 1 - share


def _wins(state: LaserChess, action: Action) -> bool:
    try:
        return after(state, as_move(state.lead, action)).winners == (state.lead,)
    except Refusal:
        return False


def _footing(state: LaserChess, player: str, prospects: Prospects) -> float:
    material = sum(PIECE_WORTH.get(piece.kind, 0) for piece in state.pieces(player).values())
    board, side = state.board, state.side(player)
    to_pivot = _steps_from(prospects.shot, find(board, 1 - side, KING))
    steps = min(map(to_pivot, _mirrors(board, side)), default=FAR)
    return material + THREAT_TO_KING * bool(prospects.deadly) - STEP_TO_A_PIVOT * steps


def sharp_moves(state: LaserChess) -> list[Move]:
    """The mover's actions that touch a beam or answer a threat to the king, best shots first.
    The ruling on blocking may forbid some."""
    ours, theirs = _prospects(state, state.lead), _prospects(state, state.rival(state.lead))
    guards = actions(state.board, state.side(state.lead), theirs.deadly or theirs.lit)
    tried = dict.fromkeys([*guards, *ours.gains] if theirs.deadly else [*ours.gains, *guards])
    ranked = sorted(tried, key=lambda action: -ours.gains.get(action, 0))
    return [as_move(state.lead, action) for action in ranked]


def sensible_moves(state: LaserChess, actor: str) -> list[Move]:
    legal = set(state.legal_moves(actor))
    return [move for move in sharp_moves(state) if move in legal]


def hint(state: LaserChess, actor: str, rng: Random) -> Move:
    legal = _legal(Seat(state, actor))
    tactician = Tactician(state.board, state.side(actor), state.squares_reflect())
    keen = state.rival(actor) not in state.bunkered and rng.random() < BUNKER_SHARE
    action = tactician.bunkering(legal) if keen else None
    return as_move(actor, action or tactician.choose(legal, rng))


GUIDE = Guide(
    hint=hint,
    sensible_moves=sensible_moves,
    evaluation=evaluation,
    history=("bunkered", "fallen", "last", "shot", "turns"),
)


def marksman(seat: Seat, rng: Random) -> Move:
    tactician = Tactician(*seat.see(glance), seat.setup.ruling("square-mirror") == "reflects")
    return as_move(seat.player, tactician.choose(_legal(seat), rng))


def strong(seat: Seat, rng: Random) -> Move:
    state = LaserChess(seat.setup)
    state.board, state.lead = seat.see(glance)[0].copy(), seat.player
    return AlphaBeta(sharp_moves, POSITIONS).best_move(state, rng, NOISE)


def _legal(seat: Seat) -> list[Action]:
    """Steps first, as the rules list them."""
    if seat.setup.ruling("blocking") == "banned":
        return list(map(as_action, seat.moves()))
    legal = actions(*seat.see(glance))
    return [step for step in legal if not step.quarters] + [turn for turn in legal if turn.quarters]


def as_action(move: Move) -> Action:
    start, other = NUMBERS[move.args[0]], move.args[1]
    if move.verb == "move":
        return Action(start, NUMBERS[other])
    return Action(start, start, QUARTERS[other])


class Tactician:
    def __init__(self, board: Board, side: int, squares_reflect: bool) -> None:
        self.board, self.side, self.squares_reflect = board, side, squares_reflect
        self.laser, self.other_laser = find(board, side, LASER), find(board, 1 - side, LASER)
        self.target, self.mirrors = find(board, 1 - side, KING), _mirrors(board, side)
        # An action that touches neither beam leaves both as they are.
        shot, threat = (fire(board, gun, squares_reflect) for gun in (self.laser, self.other_laser))
        self.lit, self.gain = shot.squares(), self._gain(board, shot.hits)
        self.exposed, self.harm = threat.squares(), self._gain(board, threat.hits)
        self.steps = _steps_from(shot, self.target)

    def choose(self, legal: list[Action], rng: Random) -> Action:
        lit = self.lit
        tried = [action for action in legal if action.start in lit or action.end in lit]
        tried += rng.sample(legal, min(QUIET_MOVES_TRIED, len(legal)))
        valued = sorted([(self._value(a) + 2 * rng.random(), a) for a in tried], reverse=True)
        if valued[0][0] < WORTH[KING] / 2 and rng.random() < ALERTNESS:
            for value, action in valued[:5]:
                if value > -WORTH[KING] / 2 and not self._loses_king(action):
                    return action
        return valued[0][1]

    def bunkering(self, legal: list[Action]) -> Action | None:
        """A safe step of a centre triangle towards the mouth of the other laser."""
        gun = self.board[self.other_laser]
        assert gun
        mouth = RAYS[self.other_laser][gun.facing][0]
        steps = [
            action
            for action in legal
            if (piece := self.board[action.start])
            and piece.home in CENTRE
            and distance(action.end, mouth) < distance(action.start, mouth)
        ]
        steps.sort(key=lambda action: distance(action.end, mouth))
        for action in steps[:2]:
            if self._value(action) > -WORTH[KING] / 2 and not self._loses_king(action):
                return action
        return None

    def _value(self, action: Action) -> float:
        start, end, _ = action
        board, gain, harm, steps, mirrors = None, self.gain, self.harm, self.steps, self.mirrors
        if start in self.lit or end in self.lit:
            board = action.played_on(self.board)
            shot = fire(board, self.laser, self.squares_reflect)
            gain, steps = self._gain(board, shot.hits), _steps_from(shot, self.target)
        if start in self.exposed or end in self.exposed:
            board = board or action.played_on(self.board)
            harm = self._gain(board, fire(board, self.other_laser, self.squares_reflect).hits)
        if start in mirrors:
            mirrors = mirrors - {start} | {end}
        return gain + (0.4 * harm if harm < 0 else 0) - min(map(steps, mirrors), default=FAR)

    def _gain(self, board: Board, hits: tuple[int, ...]) -> float:
        gain = 0.0
        for square in hits:
            if piece := board[square]:
                gain += WORTH[piece.kind] * (-1.5 if piece.side == self.side else 1)
        return gain

    def _loses_king(self, action: Action) -> bool:
        """Whether the opponent could hit the king with the reply."""
        board = action.played_on(self.board)
        king = find(board, self.side, KING)
        shot = fire(board, self.other_laser, self.squares_reflect)
        return king in shot.hits or any(
            king in fire(reply.played_on(board), self.other_laser, self.squares_reflect).hits
            for reply in actions(board, 1 - self.side, shot.squares())
        )
