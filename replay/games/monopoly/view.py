"""Each player knows their own pile and trades, and only the sizes of the others'."""

from functools import lru_cache
from typing import Any

from replay.core import Blank, Form, knows
from replay.core.rulebook import phrase
from replay.games.monopoly.rules.state import BOMB, DECK, Monopoly
from replay.kit.trades import Hand


def view(state: Monopoly, viewer: str | None) -> dict[str, Any]:
    last = state.trades[-1] if state.trades else None
    sees_last = last and knows(viewer, last.player, last.partner)
    arrived = {last.player: last.gets, last.partner: last.gives} if last else {}
    return {
        "scores": {p: state.score(p) if knows(viewer, p) else None for p in state.players},
        "piles": {p: _pile(state, p, viewer, arrived.get(p, ())) for p in state.players},
        "trades": len(state.trades),
        "last": last
        and {
            "player": last.player,
            "partner": last.partner,
            "gives": [card if sees_last else None for card in last.gives],
            "gets": [card if sees_last else None for card in last.gets],
        },
        "claim": state.claim and {"player": state.claim[0], "card": state.claim[1]},
        "placed_last": list(state.placed_last),
    }


def own_hand(state: Monopoly, player: str) -> Hand:
    return state.hands[player]


def _pile(state: Monopoly, player: str, viewer: str | None, arrived: Hand) -> dict[str, Any]:
    hand, keepers = state.hands[player], state.taken.get(player, ())
    pile: dict[str, Any] = {
        "has_id": state.has_id(player),
        "id_kept_by": list(keepers) if knows(viewer, *keepers) else [],
    }
    if not knows(viewer, player):
        # Others cannot know of a defused bomb, so they count it as still there.
        return {
            **pile,
            "cards": [{"card": None, "new": False}] * (len(hand) + state.defused[player]),
        }
    cards = [
        {"card": card, "new": copy < arrived.count(card)}
        for card in sorted(dict.fromkeys(hand), key=hand.count, reverse=True)
        for copy in range(hand.count(card))
    ]
    aim = next(iter(aims(hand)), None)
    # A player knows of their own defusings only.
    bombs = state.bombs_needed if viewer is None else state.needed_after(state.defused[player])
    needed = aim and (bombs if aim == BOMB else DECK[aim])
    return {
        **pile,
        "cards": cards,
        "aim": aim and {"card": aim, "held": hand.count(aim), "needed": needed},
        "defused": state.defused[player],
    }


@lru_cache(maxsize=4096)
def aims(hand: Hand) -> tuple[str, ...]:
    """The kinds in a hand that it has room to complete, the nearest to complete first."""
    kinds = [kind for kind in dict.fromkeys(hand) if DECK[kind] <= len(hand)]
    # One bomb is a liability rather than a start.
    return tuple(
        sorted(kinds, key=lambda k: DECK[k] - hand.count(k) + 4 * (k == BOMB and hand.count(k) < 2))
    )


def trade_form(seen: dict[str, Any], player: str) -> Form:
    hand = [held["card"] for held in seen["piles"][player]["cards"]]
    heading = phrase("monopoly", "to-get")
    wanted = [Blank("gets", "amount", c, most=len(hand), item=c, heading=heading) for c in DECK]
    given = Blank("gives", "some", phrase("monopoly", "to-give"), hand)
    return Form([Blank("partner", "one"), given, *wanted])
