"""Plausible calls, for strategies and for filling the gaps of a record."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import sqrt, tanh
from random import Random
from typing import Any

from replay.core import DEALER, Condition, Guide, Move, Seat, Seating
from replay.games.gyul_hap.rules import GYUL_POINTS, PICTURES, THIRD, TRIPLES, GyulHap
from replay.games.gyul_hap.view import glance

# What two sharp players take from an average board: its 3.4 haps and the gyul.
FULL_ROUND = 6.4
MOST_GUESSES = 3
# How often one guest sees a hap in time, and how often they name a false one.
GUEST_SEES, GUEST_SLIPS = 0.15, 0.05

Haps = Sequence[Sequence[int]]


def hint(state: GyulHap, actor: str, rng: Random) -> Move:
    if actor == DEALER:
        return state.random_move(actor, rng)
    if _is_aside(state):
        return spotter(Seat(state, actor), rng)
    return human_call(actor, state.left, rng)


def _is_aside(state: GyulHap) -> bool:
    """Whether the next move is not an ordinary turn."""
    return bool(state.deciding or state.guests or state.may_gyul)


def aim(state: GyulHap, actor: str, rng: Random, wanted: Sequence[Condition]) -> Move:
    """Scores can fall, so no trend leads to a recorded one: the players pace themselves."""
    exact: dict[str, Any] = {str(c.ref): c.values[0] for c in wanted if c.op == "="}
    scores = [exact.get(f"score.{player}") for player in state.players]
    rounds = (exact.get("round") or state.setup.option("rounds")) - state.round
    if None in scores or rounds < 1 or _is_aside(state):
        return hint(state, actor, rng)
    needs = {player: exact[f"score.{player}"] - state.score(player) for player in state.players}
    need, other = needs[state.lead], needs[state.rival(state.lead)]
    if actor == DEALER:
        picture = rich_picture(state.in_play(), (need + other) / rounds, rng, state.deck())
        return Move(DEALER, "deal", (picture,))
    if rounds > 1:
        return paced_call(actor, state.left, need, other, rounds, rng)
    return closing_call(actor, state.left, need, other, rng)


def sensible_moves(state: GyulHap, actor: str) -> list[Move]:
    """Every wrong hap comes to the same as a late answer."""
    right = [Move(actor, "hap", (hap,)) for hap in state.left]
    others = ("pass",) if state.guests else ("gyul", "pass", "late")
    return right + [Move(actor, verb) for verb in others]


def evaluation(state: GyulHap, player: str) -> float:
    """From the lead once this board is played flawlessly, against the boards still to come."""
    lead = state.score(player) - state.score(state.rival(player))
    to_come = max(1, state.setup.option("rounds") - state.round)
    if state.movers() != (DEALER,) and not state.deciding:
        gain = _gain(len(state.left), state.variant == "season-4")
        if state.may_gyul and state.left:
            gain = -gain
        lead += gain if player == state.lead else -gain
        to_come -= 1
    return (1 + tanh(lead / sqrt(2 * to_come + 0.1))) / 2


def _gain(left: int, quick_gyul: bool) -> int:
    """For the player on turn. The two take haps in turn, until one would give away the gyul."""
    if left <= quick_gyul:
        return left + GYUL_POINTS
    return (left - 1 - quick_gyul) % 2


def spotter(seat: Seat, rng: Random) -> Move:
    player, (left, deciding, is_guest, may_gyul) = seat.player, seat.see(glance)
    if deciding:
        return _item(seat, rng.random() * _rounds_left(seat.view) < 1)
    if is_guest:
        luck = rng.random()
        if luck < GUEST_SEES + GUEST_SLIPS:
            return _hap(player, left if luck < GUEST_SEES else TRIPLES, rng)
        return Move(player, "pass")
    if may_gyul:
        return Move(player, "gyul" if rng.random() < 0.6 * 0.15 ** len(left) else "pass")
    return human_call(player, left, rng)


def _rounds_left(view: dict[str, Any]) -> int:
    return int(view["rounds"] - view["round"] + (not view["ended"]))


def _item(seat: Seat, is_time: bool) -> Move:
    return next(seat.moves()) if is_time else Move(seat.player, "save")


def flawless(seat: Seat, rng: Random) -> Move:
    """The last hap scores 1 and hands the opponent 3, so it is left alone. Where its finder may
    call gyul too, the one to leave is the last but one. Whoever opens a round cannot lose it."""
    left, deciding, is_guest, may_gyul = seat.see(glance)
    if deciding:
        return _item(seat, seat.view["opens"] == seat.player or _rounds_left(seat.view) <= 1)
    shunned = 2 if seat.setup.option("variant") == "season-4" else 1
    if is_guest or (len(left) not in (0, shunned) and not may_gyul):
        return _hap(seat.player, left, rng)
    return Move(seat.player, "pass" if left else "gyul")


def sporting(seat: Seat, rng: Random) -> Move:
    """Only silence ends a board on its last hap, so against a rival who guesses on, it is taken."""
    guesses = sum(call["outcome"] not in ("hap", "pass") for call in seat.view["calls"])
    is_turn = not (seat.view["deciding"] or seat.view["may_gyul"])
    if is_turn and seat.view["left"] and guesses >= MOST_GUESSES:
        return _hap(seat.player, seat.view["left"], rng)
    return flawless(seat, rng)


GUIDE: Guide[GyulHap] = Guide(
    evaluation=evaluation,
    hint=hint,
    aim=aim,
    sensible_moves=sensible_moves,
    seating=Seating(strong=sporting, answers=("left",)),
    history=("calls", "guest_haps", "leaders", "tally", "took_the_lead", "totals"),
)


def human_call(player: str, left: Haps, rng: Random) -> Move:
    """Each hap has an even chance of being noticed. Seeing none tempts a player to call gyul."""
    if rng.random() < 0.04:
        return _slip(player, rng)
    if rng.random() > 0.5 ** len(left):
        return _hap(player, left, rng)
    return Move(player, "gyul" if rng.random() < (0.2 if left else 0.6) else "pass")


def paced_call(player: str, left: Haps, need: int, other: int, rounds: int, rng: Random) -> Move:
    """For a player who is to gain `need` points in `rounds` rounds, against the `other` need."""
    gain = 1 if left else GYUL_POINTS
    is_early = need - gain < other - 2 * gain or need + other < 4 * rounds
    if need < gain or (is_early and rng.random() < 0.6):
        return _slip(player, rng) if need < 0 or rng.random() < 0.2 else Move(player, "pass")
    return human_call(player, left, rng)


def closing_call(player: str, left: Haps, need: int, other: int, rng: Random) -> Move:
    """For the round after which both needs are to be met exactly."""
    if need < 0:
        return _slip(player, rng)
    if not left:
        return Move(player, "gyul" if need >= GYUL_POINTS and other >= 0 else "pass")
    # With too few haps for both, the board must be cleared and one of them must have the gyul.
    needs_gyul = len(left) < need + max(other, 0)
    waits = need == GYUL_POINTS > other if needs_gyul else not need
    return Move(player, "pass") if waits else _hap(player, left, rng)


def rich_picture(
    board: Sequence[str], points: float, rng: Random, deck: Sequence[str] = PICTURES
) -> str:
    """Any picture; but where the round must yield many points, often one that makes most haps."""
    free = [picture for picture in deck if picture not in board]
    if rng.random() < (points - FULL_ROUND + 1) / 4:
        made = Counter(THIRD[pair] for pair in combinations(board, 2))
        rng.shuffle(free)
        return max(free, key=made.__getitem__)
    return rng.choice(free)


def _hap(player: str, left: Haps, rng: Random) -> Move:
    return Move(player, "hap", (tuple(rng.choice(left)),))


def _slip(player: str, rng: Random) -> Move:
    return _hap(player, TRIPLES, rng) if rng.random() < 0.7 else Move(player, "late")
