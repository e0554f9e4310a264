"""Which dice to buy and throw, and which sums to mark."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from random import Random

from replay.core import DEALER, Condition, Guide, Move, Seat, Seating
from replay.games.gods_judgment.rules import MARKINGS, SPECIAL, GodsJudgment
from replay.games.gods_judgment.view import own_place
from replay.kit import Choice, in_turn, without_all
from replay.kit.dice import Pair, chance_in_36, rolls, totals

# Two special dice reach 20 in 36 at best, and a pouch's own dice 12.
GOOD_ENOUGH = 18
LIKELY_FIRST = sorted(MARKINGS, key=lambda marks: max(abs(mark - 8) for mark in marks))
_chance = lru_cache(maxsize=4096)(chance_in_36)


def sums(pair: Pair) -> Counter[int]:
    """How many of the 36 throws give each sum."""
    return Counter(totals(pair))


@lru_cache(maxsize=4096)
def best_marks(pair: Pair) -> tuple[int, int]:
    likeliest = [number for number, _ in sums(pair).most_common(2)]
    return min(likeliest), max(likeliest)


def best_pair(dice: Sequence[str], marks: Sequence[int] = ()) -> Pair:
    """For these marks, or for the best marks if none are placed yet."""
    return max(combinations(dice, 2), key=lambda p: _chance(p, tuple(marks) or best_marks(p)))


def plan(
    player: str, dice: Sequence[str], marks: Sequence[int], *, is_next: bool, will_buy: bool
) -> Move | None:
    """Buy while the odds are poor, mark the likeliest sums, and throw the best pair."""
    pair = best_pair(dice, marks) if len(dice) > 1 else None
    if will_buy and (not pair or (not marks and _chance(pair, best_marks(pair)) < GOOD_ENOUGH)):
        return Move(player, "buy")
    if not marks:
        return Move(player, "mark", best_marks(pair or (SPECIAL[0], SPECIAL[0])))
    if is_next:
        return Move(player, "choose", pair) if pair else Move(player, "pass")
    return None


def calculate(seat: Seat, rng: Random, *, spends: bool) -> Move | None:
    hand, marks, is_next, can_buy = seat.see(own_place)
    return plan(seat.player, hand, marks, is_next=is_next, will_buy=spends and can_buy)


def urge(state: GodsJudgment, actor: str) -> float:
    return 1.0 if actor in state.due else 0.005


def hint(state: GodsJudgment, actor: str, rng: Random) -> Move:
    if actor == DEALER:
        return state.random_move(actor, rng)
    hand, marks = state.hands[actor], state.marks.get(actor, ())
    will_buy = state.can_buy(actor) and (len(hand) < 2 or rng.random() < 0.85)
    if will_buy and marks and state.is_next(actor) and rng.random() < 0.4:
        return Move(actor, "buy")
    move = plan(actor, hand, marks, is_next=state.is_next(actor), will_buy=will_buy)
    return move or state.random_move(actor, rng)


def aim(state: GodsJudgment, actor: str, rng: Random, wanted: Sequence[Condition]) -> Move:
    """Spreads a recorded score evenly over the throws, and makes recorded purchases."""
    player = state.thrower or actor
    own = {c.ref.fact.name: c for c in wanted if c.ref.keys == (player,)}
    if state.thrower and "score" in own and isinstance(goal := own["score"].values[0], int):
        left = state.setup.option("throws") - len(state.rolls[player])
        hit = rng.random() * left < goal - state.points[player]
        possible, marks = rolls(state.chosen[player]), state.marks[player]
        if fitting := [roll for roll in possible if (sum(roll[:2]) in marks) == hit]:
            return Move(DEALER, "roll", rng.choice(fitting))
    bought = own.get("bought") if actor != DEALER and state.can_buy(actor) else None
    if bought and not bought.holds(state) and not bought.ruled_out(state):
        return Move(actor, "buy")
    return state.hint(actor, rng)


def sensible_moves(state: GodsJudgment, actor: str) -> Iterator[Move]:
    """Marks suit a pair that the player has or could buy. Trades are for unseen dice, so none."""
    marks = set(map(best_marks, combinations(state.hands[actor] + SPECIAL, 2)))
    for move in state.legal_moves(actor):
        if move.verb not in ("mark", "trade") or move.args in marks:
            yield move


def attempts(state: GodsJudgment, player: str) -> Iterator[Move]:
    """Anyone with a die may hold any that the dealer issues. Likely sums are marked first."""
    if player not in state.movers():
        return iter(())
    choices = [choice for choice in state.choices(player) if choice.verb not in ("trade", "mark")]
    holders = [other for other in state.others(player) if state.hands[other]]
    dice = product(sorted(set(state.hands[player])), sorted(set(state.issued())))
    choices.append(Choice("trade", rows=[(other, *pair) for pair in dice for other in holders]))
    if player not in state.marks:
        choices.append(Choice("mark", rows=LIKELY_FIRST))
    return in_turn(choices, player)


def agrees(seat: Seat, move: Move, rng: Random) -> bool:
    """Take any gift, and any trade that leaves as good a pair to throw."""
    if move.verb == "give":
        return True
    own, (_, gives, gets) = seat.view["seats"][seat.player], move.args
    hand = tuple(die["faces"] for die in own["hand"])

    def chance(dice: Sequence[str]) -> int:
        if len(dice) < 2 or own["dice"]:
            return 0
        pair = best_pair(dice, own["marks"])
        return _chance(pair, tuple(own["marks"]) or best_marks(pair))

    rest = without_all(hand, (gets,))
    return rest is not None and chance((*rest, gives)) >= chance(hand)


GUIDE = Guide(
    urge=urge,
    hint=hint,
    aim=aim,
    sensible_moves=sensible_moves,
    aims_ahead=True,
    history=("rebuilders",),
    seating=Seating(attempts=attempts, agrees=agrees),
)
