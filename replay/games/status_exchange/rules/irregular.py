"""Acts on which the announced rules are silent. A ruling decides each one.

Only the parties learn of an act, or of the ruling on it, until offenders are named at the end.
"""

from replay.core import Refusal
from replay.games.status_exchange.rules.cards import CONDEMNED, FAKE, Card
from replay.games.status_exchange.rules.state import StatusExchange

_Parties = tuple[str, ...]
# Every step of a replay draws every card.
MOST_CARDS = 100


def give(self: StatusExchange, giver: str, receiver: str, status: str) -> None:
    self.require_two(giver, receiver, "transfer")
    card, both = self.card(giver, status), (giver, receiver)
    self.confide(both, "gave", "transfer", player=giver, other=receiver)
    ruling = _rule_on(self, "transfer", card, both)
    if ruling == "void":
        return
    held_longest = [held for held in self.hands[receiver] if not held.planted][:1]
    _pass_one_way(self, card, giver, receiver, both)
    if ruling == "swap" and held_longest:
        self.confide(both, "handed-back", "transfer", player=receiver, other=giver)
        _pass_one_way(self, held_longest[0], receiver, giver, both)
    elif ruling == "theft":
        _foul(self, receiver, both)


def steal(self: StatusExchange, thief: str, victim: str, status: str) -> None:
    self.require_two(thief, victim, "theft")
    card, both = self.card(victim, status), (thief, victim)
    self.confide(both, "stole", "theft", player=thief, other=victim)
    ruling = _rule_on(self, "theft", card, both)
    if ruling != "void":
        _pass_one_way(self, card, victim, thief, both)
    if ruling == "foul":
        _foul(self, thief, both)


def plant(self: StatusExchange, planter: str, carrier: str, status: str) -> None:
    self.require_two(planter, carrier, "plant")
    card, alone = self.card(planter, status), (planter,)
    self.confide(alone, "planted", "plant", player=planter, other=carrier)
    ruling = _rule_on(self, "plant", card, alone)
    answerable = self.answerable
    _pass_one_way(self, card, planter, carrier, alone)
    *held, slipped = self.hands[carrier]
    self.hands[carrier] = (*held, slipped._replace(planted=True))
    if ruling == "planter":
        self.answerable = answerable
    elif ruling == "foul":
        _foul(self, planter, alone)


def _pass_one_way(
    self: StatusExchange, card: Card, giver: str, receiver: str, seen_by: _Parties
) -> None:
    self.pass_card(card, giver, receiver)
    for viewer in seen_by:
        other, change = (receiver, 1) if viewer == giver else (giver, -1)
        self.witnessed[viewer, other] = max(-1, self.witnessed.get((viewer, other), 0) + change)


def discard(self: StatusExchange, player: str, status: str) -> None:
    card = self.card(player, status)
    self.confide((player,), "discarded", "discard", player=player)
    _remove(self, player, card, "discard")


def destroy(self: StatusExchange, player: str, status: str) -> None:
    card = self.card(player, status)
    self.confide((player,), "destroyed", "destroy", player=player)
    _remove(self, player, card, "destroy")


def _remove(self: StatusExchange, player: str, card: Card, point: str) -> None:
    ruling = _rule_on(self, point, card, (player,))
    if ruling == "void":
        return
    self.take(player, card)
    if card.status == CONDEMNED:
        self.answerable = player if ruling == "last-holder" else None
    if ruling == "foul":
        _foul(self, player, (player,))


def damage(self: StatusExchange, player: str, status: str) -> None:
    card, alone = self.card(player, status), (player,)
    self.confide(alone, "damaged", "damage", player=player)
    ruling = _rule_on(self, "damage", card, alone)
    if ruling == "replace":
        self.confide(alone, "replaced", "damage")
    elif ruling == "foul":
        _foul(self, player, alone)
    elif card.status == CONDEMNED:
        self.hands[player] = tuple(
            held._replace(damaged=True) if held == card else held for held in self.hands[player]
        )
        self.answerable = player


def forge(self: StatusExchange, player: str) -> None:
    if self.waiting:
        raise Refusal("not-dealt", "draw")
    if sum(map(len, self.hands.values())) == MOST_CARDS:
        raise Refusal("too-many-cards", "forgery", most=MOST_CARDS)
    self.hands[player] += (Card(FAKE, known=True),)
    self.confide((player,), "forged", "forgery", player=player)
    if self.setup.ruling("forgery") == "foul":
        _foul(self, player, (player,))


def restrain(self: StatusExchange, player: str, other: str) -> None:
    """The one act here that cannot be done on the quiet."""
    self.require_two(player, other, "force")
    self.tell("restrained", "force", player=player, other=other)
    if self.setup.ruling("force") == "foul":
        _foul(self, player, self.players)


def _rule_on(self: StatusExchange, point: str, card: Card, parties: _Parties) -> str:
    """Narrates which card it was, and gives the ruling in force on the point."""
    self.confide((), "card-was", point, status=card.status)
    ruling = self.setup.ruling(point)
    if ruling == "void":
        self.confide(parties, "void", point)
    return ruling


def _foul(self: StatusExchange, player: str, parties: _Parties) -> None:
    self.confide(parties, "fouled", "foul", player=player)
    if player not in self.fouls:
        self.fouls += (player,)
