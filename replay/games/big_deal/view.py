"""Everything is in the open but the pairs, of which each contestant knows only their own."""

from typing import Any

from replay.core import Blank, Form, knows
from replay.core.rulebook import phrase
from replay.games.big_deal.rules import BigDeal, Hands, members, parties, supplied


def view(state: BigDeal, viewer: str | None) -> dict[str, Any]:
    paired = [player for player in state.contestants if player in state.partners]
    known = {p: state.partners[p] for p in paired if state.over or knows(viewer, p)}
    # Guests whose partner the viewer does not know fill the other places by name, since a
    # record may well list them in the order of their partners.
    others = (guest for guest in sorted(state.guests) if guest not in known.values())
    sides = [(player, known.get(player) or next(others)) for player in state.contestants]
    shares = {share.player: share._asdict() for share in state.shares}
    cards = {
        player: {"player": player, "colours": list(held), "share": shares.get(player)}
        for player, held in state.colours.items()
    }
    return {
        "scores": dict(state.points),
        "stage": "over" if state.over else state.stage,
        "round": state.table_round,
        "negotiation": len(state.masters),
        "negotiations": len(state.players) * state.setup.option("rounds"),
        "base": state.base(),
        "master": state.in_charge,
        "required": list(state.required),
        "pot": state.pot,
        "asks": [ask._asdict() for ask in state.asks],
        "shares": [share._asdict() for share in state.shares],
        "cancelled": len(state.shares) == 1,
        "sides": [
            {
                "people": [cards[player] for player in side],
                "score": state.team_score(side[0]) if side[0] in known else None,
            }
            for side in sides
        ],
    }


def talks(state: BigDeal, player: str) -> tuple[Hands, tuple[str, ...], int, int]:
    """Everyone's colours, those required, the base and the pot."""
    return state.hands(), state.required, state.base(), state.pot


def allies(state: BigDeal, player: str) -> tuple[str, ...]:
    """A guest is not told their partner."""
    return (player,) if player in state.guests else (player, state.partners[player])


def deal_form(seen: dict[str, Any], master: str) -> Form:
    """Who supplies each colour, and for how much. It starts as an even deal that could be made."""
    people = (person for side in seen["sides"] for person in side["people"])
    hands = tuple((person["player"], tuple(person["colours"])) for person in people)
    required, pot = tuple(seen["required"]), seen["pot"]
    able = [members(hands, group) for group in parties(hands, required)]
    party = max(able, key=lambda party: master in party)
    supplier = dict(zip(supplied(hands, party, required), party, strict=True))
    blanks = []
    for place, colour in enumerate(required):
        holders = [player for player, colours in hands if colour in colours]
        share = (pot + place) // len(required)
        blanks.append(Blank("party", "menu", colour, holders, start=supplier[colour]))
        blanks.append(Blank("points", "amount", start=share, most=pot))
    return Form(blanks, phrase("big-deal", "share-out", pot=pot), total=(0, pot))
