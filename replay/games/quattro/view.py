"""What one person sees: their own hand, the open cards, and who traded with whom."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from replay.core import knows
from replay.games.quattro.cards import FACES, HAND

if TYPE_CHECKING:
    from replay.games.quattro.table import Quattro


class Trade(NamedTuple):
    """A card is "" until it is chosen. `round` is how many pairs of cards were open."""

    player: str
    partner: str
    round: int
    gave: str = ""
    got: str = ""
    forced: bool = False


def table_view(table: "Quattro", viewer: str | None) -> dict[str, Any]:
    latest = table.under_way or (table.trades[-1] if table.trades else None)
    if latest and (latest.round != table.round or not table.round % HAND):
        latest = None
    trade = latest and {
        "player": latest.player,
        "partner": latest.partner,
        "gave": latest.gave and _card(latest.gave, knows(viewer, latest.player, latest.partner)),
        "got": latest.got
        and _card(latest.got, latest.forced or knows(viewer, latest.player, latest.partner)),
    }
    return {
        "scores": {player: table.score(player) for player in table.players},
        "phase": table.phase,
        "final": table.final,
        "replays": table.replays,
        "duellists": [_duellist(table, player, viewer) for player in table.players],
        "onlookers": [_onlooker(table, name, viewer) for name in table.setup.roster.helpers],
        "trade": trade,
        "offer": trade if table.phase == "returning" else None,
    }


def _card(card: str, visible: bool = True) -> dict[str, Any]:
    colour, number = FACES[card] if visible else (None, None)
    return {"name": card if visible else None, "colour": colour, "number": number}


def _cards(cards: Sequence[str], visible: bool = True) -> list[dict[str, Any]]:
    return [_card(card, visible) for card in cards]


def _duellist(table: "Quattro", player: str, viewer: str | None) -> dict[str, Any]:
    position, own = table.position(player), knows(viewer, player)
    return {
        "name": player,
        "hand": _cards(position.hand, own),
        "opened": _cards(position.opened),
        "total": table.score(player),
        "distinct": table.is_distinct(player),
        "quattro": table.has_quattro(player),
        "chosen": _card(table.chosen[player], own) if player in table.chosen else None,
        "partners_left": list(position.partners),
        "trades_left": position.trades_left,
        "trades_owed": position.trades_owed,
        "mulligans": table.mulligans[player] if player in table.undecided else 0,
        "looks": position.looks,
        "zero_trades": position.zero_trades,
        "seen": list(position.seen if own else position.seen[:1]),
    }


def _onlooker(table: "Quattro", name: str, viewer: str | None) -> dict[str, Any]:
    seen = table.seen.get(viewer or "", ())
    return {
        "name": name,
        "hand": _cards(table.hands[name], knows(viewer, name)),
        # As it was when the viewer looked: the opponent may have traded there since.
        "glimpse": _cards(seen[1:]) if seen[:1] == (name,) else [],
        "traded_with": [player for player in table.players if name in table.partners[player]],
    }
