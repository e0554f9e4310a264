"""The announced rules: the draw, the two kinds of exchange and the result."""

from collections.abc import Iterator
from random import Random
from typing import Any

from replay.core import DEALER, History, Malformed, Move, Refusal, Setup, State, knows
from replay.games.status_exchange.cards import (
    CITIZEN,
    CONDEMNED,
    FAKE,
    LAST_EXCHANGE_BONUS,
    NOBLE,
    POINTS_PER_GARNET,
    Card,
    points,
)

# Time runs out after about this many exchanges a player, when play is simulated.
USUAL_EXCHANGES = 3
_PLAYERS, _NOBLES = 13, 5
_JOURNEY_SHOWN = 100


def _usual_nobles(players: int) -> int:
    return round(players * _NOBLES / _PLAYERS)


class Table(State):
    """A hand lists its cards from the one held longest."""

    __slots__ = (
        "answerable",
        "bonus",
        "fouls",
        "hands",
        "journey",
        "met",
        "points",
        "undealt",
        "waiting",
        "witnessed",
    )
    outlasts_forfeit = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        nobles = setup.option("nobles")
        if nobles is None:
            nobles = _usual_nobles(len(self.players))
        if nobles > len(self.players) - 1:
            raise Malformed(
                "bad-option",
                "There are more nobles than cards left beside the condemned one.",
                "사형수를 뺀 카드 수보다 귀족이 많습니다.",
            )
        self.undealt = {CITIZEN: len(self.players) - 1 - nobles, NOBLE: nobles, CONDEMNED: 1}
        self.waiting = self.players
        self.hands: dict[str, tuple[Card, ...]] = dict.fromkeys(self.players, ())
        self.points = dict.fromkeys(self.players, 0)
        self.met: set[tuple[str, str]] = set()
        self.bonus: str | None = None
        # Who counts as holding the condemned card: after a ruling, not always who has it.
        self.answerable: str | None = None
        self.journey: History[str] = History()
        self.fouls: tuple[str, ...] = ()
        # By viewer and holder: the cards that the one knows the other to have gained, or lost.
        self.witnessed: dict[tuple[str, str], int] = {}

    def movers(self) -> tuple[str, ...]:
        if self.waiting:
            return (DEALER,)
        holders = self.holders()
        return (*holders, DEALER) if len(holders) > 1 else (DEALER,)

    def holders(self) -> tuple[str, ...]:
        if all(self.hands.values()):
            return self.players
        return tuple(player for player, hand in self.hands.items() if hand)

    def urge(self, actor: str) -> float:
        return 1 / USUAL_EXCHANGES if actor == DEALER else 1.0

    def legal_moves(self, actor: str) -> Iterator[Move]:
        if actor == DEALER and self.waiting:
            left = [status for status, count in self.undealt.items() if count]
            yield from (Move(DEALER, "deal", (p, status)) for p in self.waiting for status in left)
        elif actor == DEALER:
            yield Move(DEALER, "end")
        else:
            for partner in self.players:
                if partner != actor:
                    yield from self._trades(actor, partner)

    def _trades(self, actor: str, partner: str) -> Iterator[Move]:
        verbs = ("swap",) if self.have_met(actor, partner) else ("exchange", "swap")
        for gives in dict.fromkeys(card.status for card in self.hands[actor]):
            for gets in dict.fromkeys(card.status for card in self.hands[partner]):
                yield from (Move(actor, verb, (partner, gives, gets)) for verb in verbs)

    def chance(self, move: Move) -> float:
        return self.undealt[move.args[1]] if move.verb == "deal" else 1.0

    def random_move(self, actor: str, rng: Random) -> Move:
        if self.waiting:
            left = [status for status, count in self.undealt.items() for _ in range(count)]
            return Move(DEALER, "deal", (rng.choice(self.waiting), rng.choice(left)))
        if actor == DEALER or max(map(len, self.hands.values())) > 1:
            return super().random_move(actor, rng)
        # With one card each, a partner and a verb make a move: draw until they are legal.
        while True:
            partner, official = rng.choice(self.holders()), rng.random() < 0.5
            if partner != actor and not (official and self.have_met(actor, partner)):
                cards = self.hands[actor][0].status, self.hands[partner][0].status
                return Move(actor, "exchange" if official else "swap", (partner, *cards))

    def hint(self, actor: str, rng: Random) -> Move:
        """People mostly went to the table, and mostly when someone would score."""
        if actor == DEALER:
            return self.random_move(actor, rng)
        partners = [player for player in self.holders() if player != actor]
        for _ in range(3):
            move = next(self._trades(actor, rng.choice(partners)))
            _, gives, gets = move.args
            if move.verb == "exchange" and points(gives, gets) + points(gets, gives):
                return move
        return rng.choice(list(self._trades(actor, rng.choice(partners))))

    def have_met(self, one: str, other: str) -> bool:
        return (one, other) in self.met or (other, one) in self.met

    def spell_out(self, move: Move) -> Move:
        if move.verb in ("exchange", "swap") and None in move.args:
            partner, gives, gets = move.args
            gives, gets = self.card(move.actor, gives).status, self.card(partner, gets).status
            return move._replace(args=(partner, gives, gets))
        return move

    def card(self, player: str, status: str | None) -> Card:
        """The player's longest-held card of this status, or with None their only kind."""
        if self.waiting:
            raise Refusal("not-dealt", "draw")
        hand = self.hands[player]
        if status is None and len({card.status for card in hand}) > 1:
            raise Refusal("which-card", "holding", player=player)
        for card in hand:
            if status in (None, card.status):
                return card
        raise Refusal("not-held" if status else "no-card", "holding", player=player, status=status)

    def require_two(self, player: str, other: str, clause: str) -> None:
        if player == other:
            raise Refusal("same-player", clause, player=player)

    def take(self, player: str, card: Card) -> None:
        hand = self.hands[player]
        place = hand.index(card)
        self.hands[player] = hand[:place] + hand[place + 1 :]
        if card.planted:
            self.confide((player,), "was-planted", "plant", player=player)
        elif card.known and len(hand) > 1:
            self.confide((player,), "was-known", "black-light", player=player, status=card.status)

    def pass_card(self, card: Card, giver: str, receiver: str, known: bool = False) -> None:
        self.take(giver, card)
        self.hands[receiver] += (Card(card.status, known, card.damaged),)
        if card.status == CONDEMNED:
            self.journey = self.journey.plus(receiver)
            if not card.damaged:
                self.answerable = receiver

    def deal(self, dealer: str, player: str, status: str) -> None:
        if player not in self.waiting:
            raise Refusal("already-dealt", "draw", player=player)
        if not self.undealt.get(status):
            raise Refusal("none-left", "deck", status=status)
        self.undealt[status] -= 1
        self.waiting = tuple([other for other in self.waiting if other != player])
        self.hands[player] = (Card(status, known=True),)
        if status == CONDEMNED:
            self.answerable, self.journey = player, self.journey.plus(player)
        self.tell("dealt", "draw", player=player)
        self.confide((player,), "drew", "draw", player=player, status=status)
        size = len(self.players)
        if not self.waiting and size != _PLAYERS and self.setup.option("nobles") is None:
            self.tell("scaled", "other-sizes", players=size, nobles=_usual_nobles(size))

    def exchange(self, player: str, partner: str, gives: str | None, gets: str | None) -> None:
        self.require_two(player, partner, "official")
        given, got = self.card(player, gives), self.card(partner, gets)
        if self.have_met(player, partner):
            raise Refusal("already-met", "official", player=player, partner=partner)
        both = (player, partner)
        if FAKE in (given.status, got.status) and self.setup.ruling("forgery") == "void":
            self.confide(both, "fake-void", "forgery", player=player, partner=partner)
            return
        self.met.add((min(player, partner), max(player, partner)))
        if self.events is not None:
            self.tell("exchanged", "official", player=player, partner=partner)
            self.confide(
                both, "cards", "black-light", player=player, gives=given.status, gets=got.status
            )
            if FAKE in (given.status, got.status):
                self.confide(both, "fake-shown", "forgery")
        self.pass_card(given, player, partner, known=True)
        self.pass_card(got, partner, player, known=True)
        for giver, out, back in ((player, given, got), (partner, got, given)):
            if gained := points(out.status, back.status):
                self.points[giver] += gained
                self.confide(both, "scored", "points", player=giver, points=gained)
            if out.status == CONDEMNED and back.status != FAKE:
                self.bonus = giver
                self.confide(both, "in-line", "bonus", player=giver)

    def swap(self, player: str, partner: str, gives: str | None, gets: str | None) -> None:
        self.require_two(player, partner, "unofficial")
        given, got = self.card(player, gives), self.card(partner, gets)
        if self.events is not None:
            self.confide((player, partner), "swapped", "unofficial", player=player, partner=partner)
            self.confide(
                (), "cards", "unofficial", player=player, gives=given.status, gets=got.status
            )
        self.pass_card(given, player, partner)
        self.pass_card(got, partner, player)

    def end(self, dealer: str) -> None:
        if self.waiting:
            raise Refusal("not-dealt", "draw")
        self.tell("time-up", "time")
        if self.bonus:
            self.points[self.bonus] += LAST_EXCHANGE_BONUS
            self.tell("bonus", "bonus", player=self.bonus)
        for player in self.players:
            if self.points[player]:
                self.tell(
                    "total",
                    "garnets",
                    player=player,
                    points=self.points[player],
                    garnets=self.garnets(player),
                )
        candidates = [self.answerable] if self.answerable else []
        if self.answerable:
            self.tell("condemned", "candidate", player=self.answerable)
        if self.fouls:
            self.tell("offenders", "foul", players=self.fouls)
            if self.placed_last:
                # Someone else's forfeit does not let an offender off.
                for offender in self.fouls:
                    self.bar(offender)
            candidates = [*self.fouls, *(candidates * (self.setup.ruling("foul") == "joins"))]
        eligible = [player for player in self.contenders() if player not in self.fouls]
        holder = self.answerable
        if holder in candidates and holder in self.best(eligible) and not self.placed_last:
            self.tell("top-but-candidate", "condemned-winner", player=holder)
            if self.setup.ruling("condemned-winner") == "barred":
                eligible.remove(holder)
        self.finish(self.best(eligible), candidates, "winner")
        if len(self.winners) > 1:
            self.tell("joint-win", "joint-win", winners=self.winners)
        elif self.winners:
            self.tell("two-tokens", "winner", player=self.winners[0])

    def score(self, player: str) -> int:
        return self.points[player]

    def garnets(self, player: str) -> int:
        return self.points[player] // POINTS_PER_GARNET

    def tokens(self, player: str) -> int:
        return 0 if player not in self.winners else 2 if len(self.winners) == 1 else 1

    def _hand_seen(self, holder: str, viewer: str | None) -> list[str | None]:
        """Another's hand is the card drawn, give or take those that the viewer saw move."""
        hand = self.hands[holder]
        if viewer is None:
            return [card.status for card in hand]
        if viewer != holder:
            return [None] * ((holder not in self.waiting) + self.witnessed.get((viewer, holder), 0))
        unread = [None for card in hand if not card.known and not card.planted]
        return [*sorted(card.status for card in hand if card.known), *unread]

    def view(self, viewer: str | None) -> dict[str, Any]:
        everything = viewer is None
        return {
            "scores": {
                p: n if knows(viewer, p) or self.over else None for p, n in self.points.items()
            },
            "hands": {player: self._hand_seen(player, viewer) for player in self.players},
            "met": sorted(map(list, self.met)),
            "fouls": [player for player in self.fouls if knows(viewer, player) or self.over],
            "condemned": self.answerable if everything or self.over else None,
            "bonus": self.bonus if everything or self.over else None,
            "journey": self.journey.latest(_JOURNEY_SHOWN) if everything else [],
        }
