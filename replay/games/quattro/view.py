"""What one person sees: their own hand, the open cards, and who traded with whom."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from replay.core import knows
from replay.games.quattro.rules.cards import FACES, HAND
from replay.games.quattro.rules.state import Quattro, Swap
from replay.kit import without


class Position(NamedTuple):
    """What a duellist knows of their own game."""

    hand: tuple[str, ...]
    opened: tuple[str, ...]
    # Onlookers still open to a trade, and how many trades may and must yet be made.
    partners: tuple[str, ...]
    trades_left: int
    trades_owed: int
    looks: int
    zero_trades: int
    # An onlooker whose hand was seen, with that hand.
    seen: tuple[str, ...]


def position_of(state: Quattro, player: str) -> Position:
    return Position(
        state.hands[player],
        state.opened[player],
        state.partners_left(player),
        state.trades_left(player),
        state.trades_owed(player),
        state.looks(player),
        state.zero_trades[player],
        state.seen.get(player, ()),
    )


def glance(state: Quattro, person: str) -> tuple[str, bool]:
    """The phase, and whether there are dummies."""
    return state.phase, bool(state.dummies)


def offer_to(state: Quattro, onlooker: str) -> tuple[tuple[str, ...], str, tuple[str, ...]]:
    """The onlooker's hand, who asks them for a card, and that player's open cards."""
    assert state.under_way
    asker = state.under_way.player
    return state.hands[onlooker], asker, state.opened[asker]


def view(state: Quattro, viewer: str | None) -> dict[str, Any]:
    latest = state.under_way or (state.trades[-1] if state.trades else None)
    if latest and (state.dummies or latest.round != state.round or not state.round % HAND):
        latest = None
    trade = latest and {
        "player": latest.player,
        "partner": latest.partner,
        "gave": latest.gave and _card(latest.gave, knows(viewer, latest.player, latest.partner)),
        "got": latest.got
        and _card(latest.got, latest.forced or knows(viewer, latest.player, latest.partner)),
    }
    return {
        "scores": {player: state.score(player) for player in state.players},
        "phase": state.phase,
        "final": state.final,
        "replays": state.replays,
        "duellists": [_duellist(state, player, viewer) for player in state.players],
        "onlookers": [_onlooker(state, name, viewer) for name in state.setup.roster.helpers],
        "trade": trade,
        "offer": trade if state.phase == "returning" else None,
        "dummies": [_dummy(state, dummy, viewer) for dummy in state.dummies],
        "swap": next(
            (_swap(swap, viewer) for swap in state.swaps[-1:] if swap.round == state.round), None
        ),
    }


def _card(card: str, visible: bool = True) -> dict[str, Any]:
    colour, number = FACES[card] if visible else (None, None)
    return {"name": card if visible else None, "colour": colour, "number": number}


def _cards(cards: Sequence[str], visible: bool = True) -> list[dict[str, Any]]:
    return [_card(card, visible) for card in cards]


def _duellist(state: Quattro, player: str, viewer: str | None) -> dict[str, Any]:
    own, seen = knows(viewer, player), state.seen.get(player, ())
    hand, chosen = state.hands[player], dict(state.chosen.cast).get(player)
    return {
        "name": player,
        "hand": _cards(hand, own),
        "unchosen": _cards(without(hand, chosen) if chosen else hand, own),
        "opened": _cards(state.opened[player]),
        "total": state.score(player),
        "distinct": state.is_distinct(player),
        "quattro": state.has_quattro(player),
        "chosen": chosen and _card(chosen, own),
        "partners_left": list(state.partners_left(player)),
        "trades_left": state.trades_left(player),
        "trades_owed": state.trades_owed(player),
        "mulligans": state.mulligans[player] if player in state.undecided else 0,
        "looks": state.looks(player),
        "zero_trades": state.zero_trades[player],
        "seen": list(seen if own else seen[:1]),
    }


def _swap(swap: Swap, viewer: str | None) -> dict[str, Any]:
    got = _card(swap.got, knows(viewer, swap.player))
    return {"player": swap.player, "dummy": swap.dummy, "gave": _card(swap.gave), "got": got}


def _dummy(state: Quattro, dummy: int, viewer: str | None) -> dict[str, Any]:
    return {
        "number": dummy,
        "hand": _cards(state.dummies[dummy], viewer is None),
        "swaps": [_swap(swap, viewer) for swap in state.swaps if swap.dummy == dummy],
    }


def _onlooker(state: Quattro, name: str, viewer: str | None) -> dict[str, Any]:
    seen = state.seen.get(viewer or "", ())
    return {
        "name": name,
        "hand": _cards(state.hands[name], knows(viewer, name)),
        # As it was when the viewer looked: the opponent may have traded there since.
        "glimpse": _cards(seen[1:]) if seen[:1] == (name,) else [],
        "traded_with": [player for player in state.players if name in state.partners[player]],
    }
