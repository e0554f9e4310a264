"""Acts on which the announced rules are silent. A ruling decides each one.

Only the parties learn of an act, or of the ruling on it, until offenders are named at the end.
"""

from replay.core import Refusal
from replay.games.status_exchange.rules.state import CONDEMNED, FAKE, Card, StatusExchange

_Parties = tuple[str, ...]
# Every step of a replay draws every card.
MOST_CARDS = 100


def give(state: StatusExchange, giver: str, receiver: str, status: str) -> None:
    state.require_two(giver, receiver, "transfer")
    card, both = state.card(giver, status), (giver, receiver)
    state.confide(both, "gave", "transfer", player=giver, other=receiver)
    ruling = _rule_on(state, "transfer", card, giver, both)
    if ruling == "void":
        return
    held_longest = [held for held in state.hands[receiver] if not held.planted][:1]
    _pass_one_way(state, card, giver, receiver, both)
    if ruling == "swap" and held_longest:
        state.confide(both, "handed-back", "transfer", player=receiver, other=giver)
        _pass_one_way(state, held_longest[0], receiver, giver, both)
    elif ruling == "theft":
        _foul(state, receiver, both)


def steal(state: StatusExchange, thief: str, victim: str, status: str) -> None:
    state.require_two(thief, victim, "theft")
    card, both = state.card(victim, status), (thief, victim)
    state.confide(both, "stole", "theft", player=thief, other=victim)
    ruling = _rule_on(state, "theft", card, victim, both)
    if ruling != "void":
        _pass_one_way(state, card, victim, thief, both)
    if ruling == "foul":
        _foul(state, thief, both)


def plant(state: StatusExchange, planter: str, carrier: str, status: str) -> None:
    state.require_two(planter, carrier, "plant")
    card, alone = state.card(planter, status), (planter,)
    state.confide(alone, "planted", "plant", player=planter, other=carrier)
    ruling = _rule_on(state, "plant", card, planter, alone)
    answerable = state.answerable
    _pass_one_way(state, card, planter, carrier, alone)
    *held, slipped = state.hands[carrier]
    state.hands[carrier] = (*held, slipped._replace(planted=True))
    if ruling == "planter":
        state.answerable = answerable
    elif ruling == "foul":
        _foul(state, planter, alone)


def _pass_one_way(
    state: StatusExchange, card: Card, giver: str, receiver: str, seen_by: _Parties
) -> None:
    state.pass_card(card, giver, receiver)
    for viewer in seen_by:
        other, change = (receiver, 1) if viewer == giver else (giver, -1)
        state.witnessed[viewer, other] = max(-1, state.witnessed.get((viewer, other), 0) + change)


def discard(state: StatusExchange, player: str, status: str) -> None:
    card = state.card(player, status)
    state.confide((player,), "discarded", "discard", player=player)
    _remove(state, player, card, "discard")


def destroy(state: StatusExchange, player: str, status: str) -> None:
    card = state.card(player, status)
    state.confide((player,), "destroyed", "destroy", player=player)
    _remove(state, player, card, "destroy")


def _remove(state: StatusExchange, player: str, card: Card, point: str) -> None:
    ruling = _rule_on(state, point, card, player, (player,))
    if ruling == "void":
        return
    state.take(player, card)
    if card.status == CONDEMNED:
        state.answerable = player if ruling == "last-holder" else None
    if ruling == "foul":
        _foul(state, player, (player,))


def damage(state: StatusExchange, player: str, status: str) -> None:
    card, alone = state.card(player, status), (player,)
    state.confide(alone, "damaged", "damage", player=player)
    ruling = _rule_on(state, "damage", card, player, alone)
    if ruling == "replace":
        state.confide(alone, "replaced", "damage")
    elif ruling == "foul":
        _foul(state, player, alone)
    elif card.status == CONDEMNED:
        state.hands[player] = tuple(
            held._replace(damaged=True) if held == card else held for held in state.hands[player]
        )
        state.answerable = player


def forge(state: StatusExchange, player: str) -> None:
    if state.waiting:
        raise Refusal("not-dealt", "draw")
    if sum(map(len, state.hands.values())) == MOST_CARDS:
        raise Refusal("too-many-cards", "forgery", most=MOST_CARDS)
    state.hands[player] += (Card(FAKE, known=True),)
    state.confide((player,), "forged", "forgery", player=player)
    if state.setup.ruling("forgery") == "foul":
        _foul(state, player, (player,))


def restrain(state: StatusExchange, player: str, other: str) -> None:
    """The one act here that cannot be done on the quiet."""
    state.require_two(player, other, "force")
    state.tell("restrained", "force", player=player, other=other)
    if state.setup.ruling("force") == "foul":
        _foul(state, player, state.players)


def _rule_on(state: StatusExchange, point: str, card: Card, holder: str, parties: _Parties) -> str:
    """Narrates which card it was, and gives the ruling in force on the point."""
    state.confide((), "card-was", point, status=card.status)
    ruling = state.setup.ruling(point)
    if ruling == "void":
        state.confide(parties, "void", point, player=holder)
    return ruling


def _foul(state: StatusExchange, player: str, parties: _Parties) -> None:
    state.confide(parties, "fouled", "foul", player=player)
    if player not in state.fouls:
        state.fouls += (player,)
