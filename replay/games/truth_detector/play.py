"""Ways to search. They all lie as they must; they differ in what they ask and when they guess."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from random import Random
from typing import TypeAlias

from replay.core import DEALER, Guide, Move, Seat, Strategy
from replay.games.truth_detector.rules.pools import (
    EVERY,
    PASSWORDS,
    members,
    only_order_unknown,
    open_digits,
    proper_answers,
    true_for,
)
from replay.games.truth_detector.rules.state import TruthDetector
from replay.games.truth_detector.view import own_side, turn

ENDGAME = 32
QUESTIONS_WEIGHED = 10
# With this few passwords left, people start to guess.
TEMPTING = 8
# From the opponent's passwords still possible, and the number of our own: a question, or None
# to guess.
Search: TypeAlias = Callable[[int, int, Random], str | None]


def hint(state: TruthDetector, actor: str, rng: Random) -> Move:
    """People ask about one place at a time or about sets of digits, and keep to their way."""
    if actor == DEALER:
        return state.random_move(actor, rng)
    pool = state.pools[state.answerer]
    tempted = state.phase == "asking" and state.actions == 1 and pool.bit_count() <= TEMPTING
    if tempted and state.may_guess and rng.random() < 0.3:
        return Move(actor, "guess", (rng.choice(list(members(pool))),))
    topics = state.topics(actor)
    by_sets = "sets" in topics or (not topics and rng.random() < 0.5)
    move = STRATEGIES["digit-sets" if by_sets else "digit-by-digit"](Seat(state, actor), rng)
    return move or state.random_move(actor, rng)


def standing(state: TruthDetector, player: str) -> float:
    return -state.possible(state.rival(player)).bit_length()


def sensible_moves(state: TruthDetector, actor: str) -> Iterator[Move]:
    """What each strategy would do, and a few guesses."""
    seat, rng = Seat(state, actor), Random(0)
    yield from filter(None, (strategy(seat, rng) for strategy in STRATEGIES.values()))
    if state.phase == "asking" and state.may_guess:
        for password in islice(members(state.pools[state.answerer]), TEMPTING):
            yield Move(actor, "guess", (password,))


def evaluation(state: TruthDetector, player: str) -> float:
    """A curve that follows `best_play`: with pools alike, the asker wins two times in three."""
    ratio = state.possible(state.lead) / max(1, state.possible(state.answerer))
    share = 2 * ratio / 3 if ratio <= 1 else 1 - 1 / (3 * ratio)
    return share if player == state.lead else 1 - share


def redraw(state: TruthDetector, move: Move, rng: Random) -> Move:
    """Setting a password is the only hidden move, and the passwords left are public."""
    return Move(move.actor, "set", (_any_of(state.pools[move.actor], rng),))


GUIDE = Guide(
    redraw=redraw,
    evaluation=evaluation,
    hint=hint,
    standing=standing,
    sensible_moves=sensible_moves,
    history=("asked_about", "entry", "log", "misses", "round", "slips", "turns"),
)


def cut_after(pool: int, count: int) -> int:
    """The least N for which `count` of the pool's passwords are below N."""
    if not count:
        return 0
    # Halving leaves few gaps between the lowest and the highest, and so little to search.
    lowest = (pool & -pool).bit_length() - 1
    rest = pool >> lowest
    most = rest.bit_length() - rest.bit_count() + count
    below = bisect_left(range(most), count, count, key=lambda n: (rest & (1 << n) - 1).bit_count())
    return lowest + below


def _split_off(pool: int, count: int) -> str:
    return f"number<{cut_after(pool, count)}"


def _halve(pool: int, ours: int, rng: Random) -> str | None:
    size = pool.bit_count()
    return _split_off(pool, size // 2) if size > 2 else None


@cache
def best_play(theirs: int, ours: int) -> tuple[float, int]:
    """The mover's chance of winning with so many passwords left on each side, and how many the
    question should split off: 0 for a guess. Items aside, this is the whole game."""
    if theirs == 1:
        return 1.0, 0

    def then(left: int) -> float:
        return left / theirs * (1 - best_play(ours, left)[0])

    splits = [(then(part) + then(theirs - part), part) for part in range(theirs // 2, 0, -1)]
    return max([(1 / theirs + then(theirs - 1), 0), *splits], key=lambda play: round(play[0], 12))


def _race(pool: int, ours: int, rng: Random) -> str | None:
    theirs = pool.bit_count()
    if theirs > ENDGAME:
        return _halve(pool, ours, rng) if ours > 1 else None
    part = best_play(theirs, min(ours, ENDGAME))[1]
    return _split_off(pool, part) if part else None


def _unreadable_race(pool: int, ours: int, rng: Random) -> str | None:
    """`_race` gambles on the lowest passwords, and so loses to anyone who sets a high one."""
    question, theirs = _race(pool, ours, rng), pool.bit_count()
    if not question or theirs > ENDGAME:
        return question
    # The part may run past the highest password to the lowest. The question then names the rest.
    start, count = rng.randrange(theirs), (pool & true_for(question)).bit_count()
    low, high = sorted((cut_after(pool, start), cut_after(pool, (start + count) % theirs)))
    return f"number>={low}&number<{high}" if low else f"number<{high}"


def _digit_by_digit(pool: int, ours: int, rng: Random) -> str | None:
    if pool.bit_count() > 2:
        for place, digits in enumerate(open_digits(pool), start=1):
            if len(digits) > 1:
                return f"d{place}<{digits[len(digits) // 2]}"
    return None


def _digit_sets(pool: int, ours: int, rng: Random) -> str | None:
    size = pool.bit_count()
    if only_order_unknown(pool):
        return _digit_by_digit(pool, ours, rng) if size > 4 else None
    while True:
        sampled = [_about_digits(rng, first=pool == EVERY) for _ in range(QUESTIONS_WEIGHED)]
        sizes = {question: (pool & true_for(question)).bit_count() for question in sampled}
        best = min(sizes, key=lambda question: abs(2 * sizes[question] - size))
        if 0 < sizes[best] < size:
            return best


def _about_digits(rng: Random, first: bool) -> str:
    roll = rng.random()
    if first or roll < 0.55:
        return f"has({'/'.join(sorted(rng.sample('0123456789', rng.randint(1, 2))))})"
    if roll < 0.7:
        return f"low1+low2<{rng.randint(2, 12)}"
    if roll < 0.85:
        return f"low1×low2<{rng.randint(1, 20)}"
    return f"low{rng.randint(1, 4)}<{rng.randint(1, 9)}"


def _playing(search: Search, usual: str = "number>=0") -> Strategy:
    """`usual` is true of the passwords that this player sets, and expects of the opponent."""

    def strategy(seat: Seat, rng: Random) -> Move:
        view, player = seat.see(turn), seat.player
        password, exemptions, own_pool, pool = seat.see(own_side)
        if view["phase"] == "setting":
            return Move(player, "set", (_any_of(true_for(usual), rng),))
        if view["phase"] == "answering":
            return Move(player, "answer", (_lie(view["pending"], password, rng),))
        if view["phase"] == "paying":
            return Move(player, "exempt") if exemptions else seat.random_move(rng)
        pool = pool & true_for(usual) or pool
        size, ours = pool.bit_count(), own_pool.bit_count()
        if view["may_double"] and size > 1 and (size == 2 or ours <= 2):
            return Move(player, "double-turn")
        question = search(pool, ours, rng) if view["may_ask"] else None
        if view["may_ask"] and not question and (not view["may_guess"] or view["actions"] > 1):
            question = _split_off(pool, size // 2)
        if question:
            return Move(player, "ask", (question,))
        return Move(player, "guess", (_any_of(pool, rng),))

    return strategy


def _any_of(pool: int, rng: Random) -> str:
    return PASSWORDS[cut_after(pool, rng.randint(1, pool.bit_count())) - 1]


def _lie(question: str | None, password: str, rng: Random) -> str:
    if question is None:
        return rng.choice(("yes", "no"))
    answers = proper_answers(question)
    tried = rng.sample(answers, min(2, len(answers)))
    return tried[-1] if true_for(question, tried[0]) >> int(password) & 1 else tried[0]


STRATEGIES = {
    "race": _playing(_race),
    "halve": _playing(_halve),
    "digit-by-digit": _playing(_digit_by_digit),
    "digit-sets": _playing(_digit_sets),
    "no-repeats": _playing(_race, usual="kinds=4"),
}
# Not among those that hints and `sensible_moves` draw on.
strong = _playing(_unreadable_race)
