"""Released names that the engine has no use for. Only `old_names.txt` leads here."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from replay.core import Fact, Kind, State, Trend
from replay.core.rulebook import phrase
from replay.games.elevator.play import mean_gain, noisy_vote
from replay.games.indian_holdem.rules.state import IndianHoldem
from replay.games.laser_chess.play import ACTIONS_FROM
from replay.games.quattro.rules.state import Quattro
from replay.games.quattro.view import Position, position_of
from replay.games.truth_detector.rules.questions import QUANTITY_NAMES
from replay.games.truth_detector.rules.state import TruthDetector
from replay.kit import EACH, Splits

BLACK_AND_WHITE_HALF = 4
INDIAN_HOLDEM_FULL_DECK = (4,) * 10
MONOPOLY_WINNER_TOKENS = 2


def table_view(table: State, viewer: str | None) -> dict[str, Any]:
    return table.view(viewer)


def seat_may_swap(state: IndianHoldem, seat: int) -> bool:
    return state.can_swap(state.players[seat])


def seat_most_raise(state: IndianHoldem, seat: int) -> int:
    return state.raise_limit(state.players[seat])


def seat_to_call(state: IndianHoldem, seat: int) -> int:
    return state.owed(state.players[seat])


LASER_CHESS_EVERY_ACTION = tuple(action for actions in ACTIONS_FROM for action in actions)


def quattro_position(state: Quattro, player: str) -> Position:
    return position_of(state, player)


def big_deal_splits(pot: int, ways: int) -> Iterator[tuple[int, ...]]:
    return iter(Splits(pot, pot, ways))


def big_deal_random_split(pot: int, ways: int, rng: Random) -> tuple[int, ...]:
    return Splits(pot, pot, ways).draw(rng)


def better_vote(voters: int, worth: Callable[[int], float], rng: Random) -> int:
    return noisy_vote(mean_gain([worth(steps) for steps in range(voters + 1)]), rng)


TRUTH_DETECTOR_QUANTITIES = {name: phrase("truth-detector", name) for name in QUANTITY_NAMES}


def duel_view(duel: State, viewer: str | None) -> dict[str, Any]:
    return duel.view(viewer)


def of_seat(name: str, kind: Kind, trend: Trend, read: Callable[[TruthDetector, int], Any]) -> Fact:
    return Fact(
        name, kind, lambda duel, player: read(duel, duel.players.index(player)), EACH, trend
    )


def seat_present(duel: TruthDetector, seat: int) -> list[int]:
    return duel.present(duel.players[seat])


def seat_misses(duel: TruthDetector, seat: int) -> int:
    return duel.misses[duel.players[seat]]
