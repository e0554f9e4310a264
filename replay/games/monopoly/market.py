"""The announced rules: the deal, trades, defusing and the two ways to win."""

from collections.abc import Iterator
from operator import mul
from random import Random
from typing import Any

from replay.core import DEALER, History, Move, Refusal, Setup, State, knows
from replay.games.monopoly.cards import (
    BOMB,
    BOMB_PRIZE,
    DECK,
    DEFUSING_PRICE,
    RESOURCE_PRIZE,
    WINNER_TOKENS,
    Hand,
    aims,
    complete_kind,
    count_offers,
    count_trades,
    locate,
    offers,
    random_offer,
    without,
)


class Market(State):
    """`trades` holds (player, partner, gives, gets); `taken`, who keeps each missing ID card."""

    __slots__ = (
        "bombs_needed", "claim", "defused", "hands", "met", "missed", "room", "taken", "trades",
        "undealt",
    )  # fmt: skip
    outlasts_forfeit = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.undealt = dict(DECK)
        size, extra = divmod(sum(DECK.values()), len(self.players))
        # The cards still due to each unfinished pile.
        self.room = {p: size + (seat < extra) for seat, p in enumerate(self.players)}
        self.hands: dict[str, Hand] = dict.fromkeys(self.players, ())
        self.defused = dict.fromkeys(self.players, 0)
        self.bombs_needed = DECK[BOMB]
        self.trades: History[tuple[str, str, Hand, Hand]] = History()
        self.met: dict[str, frozenset[str]] = dict.fromkeys(self.players, frozenset())
        self.taken: dict[str, tuple[str, ...]] = {}
        self.missed = dict.fromkeys(self.players, 0)
        # Who ended the match, and with which kind of card.
        self.claim: tuple[str, str] | None = None

    def movers(self) -> tuple[str, ...]:
        if self.room:
            return (DEALER,)
        if not self.taken:
            return self.players
        return tuple(p for p in self.players if self.has_id(p) or self._may_press(p))

    def urge(self, actor: str) -> float:
        return 30.0 if complete_kind(self.hands[actor], self.bombs_needed) else 1.0

    def legal_moves(self, actor: str) -> Iterator[Move]:
        """Trades come last, the smallest first."""
        if actor == DEALER:
            left = [card for card, count in self.undealt.items() if count]
            yield from (Move(DEALER, "deal", (p, card)) for p in self.room for card in left)
            return
        yield from self._solo_moves(actor)
        for size in range(1, len(self.hands[actor]) + 1):
            own = offers(self.hands[actor], size)
            for partner in self._partners(actor):
                for gets in offers(self.hands[partner], size):
                    yield from (Move(actor, "trade", (partner, gives, gets)) for gives in own)

    def _solo_moves(self, actor: str) -> list[Move]:
        moves = [Move(actor, "press")] if self._may_press(actor) else []
        if self.bombs(actor) and self.has_id(actor) and self.garnets(actor) >= DEFUSING_PRICE:
            moves.append(Move(actor, "defuse"))
        return moves

    def _partners(self, actor: str) -> list[str]:
        served = list(filter(self.has_id, self.players) if self.taken else self.players)
        if actor not in served:
            return []
        served.remove(actor)
        return served

    def chance(self, move: Move) -> float:
        return self.undealt[move.args[1]]

    def random_move(self, actor: str, rng: Random) -> Move:
        if actor == DEALER:
            # Pile by pile is easier to follow, and gives every deal the same chance.
            card = rng.choices(list(self.undealt), list(self.undealt.values()))[0]
            return Move(DEALER, "deal", (next(iter(self.room)), card))
        solo, own = self._solo_moves(actor), count_offers(self.hands[actor])
        partners = self._partners(actor)
        # Number the moves, partner by partner and then size by size, and draw one number.
        totals = [count_trades(own, count_offers(self.hands[partner])) for partner in partners]
        drawn = rng.randrange(-len(solo), sum(totals))
        if drawn < 0:
            return solo[drawn]
        place, drawn = locate(drawn, totals)
        partner = partners[place]
        size = 1 + locate(drawn, map(mul, own, count_offers(self.hands[partner])))[0]
        gives = random_offer(self.hands[actor], size, rng)
        return Move(actor, "trade", (partner, gives, random_offer(self.hands[partner], size, rng)))

    def deal(self, dealer: str, player: str, card: str) -> None:
        if player not in self.room:
            raise Refusal("pile-full", "deal", player=player)
        if not self.undealt[card]:
            raise Refusal("none-left", "deck", card=card)
        self.undealt[card] -= 1
        self.room[player] -= 1
        if not self.room[player]:
            del self.room[player]
        self.hands[player] = tuple(sorted((*self.hands[player], card)))
        self.tell("dealt", "deal", player=player)
        self.confide((player,), "card", "deal", card=card)
        if not self.room and sum(DECK.values()) % len(self.players):
            self.tell("uneven", "uneven-deal")

    def has_id(self, player: str) -> bool:
        return player not in self.taken or self.setup.ruling("theft") != "allowed"

    def require_dealt(self) -> None:
        if self.room:
            raise Refusal("not-dealt", "deal")

    def _fetch(self, player: str, cards: Hand, clause: str) -> Hand:
        """The dealer's check before any of a player's cards come out. Gives the rest."""
        if not self.has_id(player):
            raise Refusal("no-id", "id-card", player=player)
        rest = without(self.hands[player], cards)
        if rest is None:
            raise Refusal("not-held", clause, player=player, cards=cards)
        return rest

    def spell_out(self, move: Move) -> Move:
        """A locked-out player is no mover, and should hear why."""
        if move.verb in ("trade", "defuse"):
            self._fetch(move.actor, (), "id-card")
        return move

    def look(self, player: str) -> None:
        self.require_dealt()
        self._fetch(player, (), "id-card")
        self.tell("looked", "id-card", player=player)

    def trade(self, player: str, partner: str, gives: Hand, gets: Hand) -> None:
        if player == partner:
            raise Refusal("same-player", "trade", player=player)
        if not gives or len(gives) != len(gets):
            raise Refusal("unequal", "trade")
        own, theirs = self._fetch(player, gives, "trade"), self._fetch(partner, gets, "trade")
        self.hands[player] = tuple(sorted(own + gets))
        self.hands[partner] = tuple(sorted(theirs + gives))
        self.trades = self.trades.plus((player, partner, gives, gets))
        self.met[player] |= {partner}
        self.met[partner] |= {player}
        for owner in self.taken:
            self.missed[owner] += 1
        if self.events is not None:
            self.tell("traded", "trade", player=player, partner=partner, count=len(gives))
            self.confide((player, partner), "cards", "trade", player=player, gives=gives, gets=gets)

    def defuse(self, player: str) -> None:
        rest = self._fetch(player, (BOMB,), "defusing")
        if self.garnets(player) < DEFUSING_PRICE:
            raise Refusal("too-poor", "defusing", player=player, garnets=self.garnets(player))
        self.hands[player] = rest
        self.defused[player] += 1
        self.bombs_needed = self._needed_after(sum(self.defused.values()))
        self.confide((player,), "defused", "defusing", player=player)

    def _needed_after(self, defusings: int) -> int:
        """How many bombs make a monopoly."""
        fewest = 4 if self.setup.ruling("second-defusing") == "four" else 1
        return max(fewest, DECK[BOMB] - defusings)

    def monopoly_of(self, player: str) -> str | None:
        return complete_kind(self.hands[player], self.bombs_needed)

    def _may_press(self, player: str) -> bool:
        """Four bombs are worth a try, since nobody is told of a defusing."""
        return bool(self.monopoly_of(player)) or self.bombs(player) == 4

    def press(self, player: str) -> None:
        if not self._may_press(player):
            raise Refusal("no-monopoly", "monopoly", player=player)
        card = self.monopoly_of(player)
        if card is None:
            self.tell("false-press", "false-press", player=player)
            if self.setup.ruling("false-press") == "placed-last":
                self.punish(player, "false-press")
            return
        self.claim = (player, card)
        clause = "bomb-monopoly" if card == BOMB else "monopoly"
        self.tell("pressed", clause, player=player, card=card)
        if card == BOMB and (count := self.bombs_needed) < DECK[BOMB]:
            self.tell("fewer-bombs", "defusing" if count == 4 else "second-defusing", count=count)
        danger = {other: self._danger(other) for other in self.players if other != player}
        most = max(danger.values())
        candidates = tuple(other for other in danger if danger[other] == most)
        if card == BOMB:
            self.tell("most-kinds", "bomb-monopoly", players=candidates, count=most)
        else:
            self.tell("most-bombs", "most-bombs", players=candidates, count=most)
        if self._danger(player) >= most and not self.placed_last:
            self.tell("spared", "winner-spared", player=player)
        if len(candidates) > 1 and not self.placed_last:
            self.tell("tie", "tie-on-kinds" if card == BOMB else "tie")
        self.finish((player,), candidates, clause)
        if player in self.winners:
            self.tell("prize", "prize", player=player, garnets=self._prize(player))

    def punish(self, player: str, clause: str) -> None:
        if player not in self.placed_last:
            self.bar(player)
            self.tell("placed-last", clause, player=player)

    def _danger(self, player: str) -> int:
        return self.kinds(player) if self.claim and self.claim[1] == BOMB else self.bombs(player)

    def dealt(self) -> int:
        return sum(DECK.values()) - sum(self.room.values())

    def bombs(self, player: str) -> int:
        return self.hands[player].count(BOMB)

    def kinds(self, player: str) -> int:
        return len(set(self.hands[player]) - {BOMB})

    def score(self, player: str) -> int:
        hand = self.hands[player]
        return max(map(hand.count, hand), default=0)

    def standing(self, player: str) -> float:
        return 10 if player in self.winners else self.score(player) / 2 - 2 * self._danger(player)

    def _prize(self, player: str) -> int:
        if not self.claim or self.claim[0] != player or player not in self.winners:
            return 0
        return BOMB_PRIZE if self.claim[1] == BOMB else RESOURCE_PRIZE

    def garnets(self, player: str) -> int:
        start: int = self.setup.option("garnets", player)
        return start - DEFUSING_PRICE * self.defused[player] + self._prize(player)

    def tokens(self, player: str) -> int:
        return 0 if player not in self.winners else WINNER_TOKENS if len(self.winners) == 1 else 1

    def partners(self, player: str) -> set[str]:
        return set(self.met[player])

    def lockout(self, player: str) -> int:
        return 100 * self.missed[player] // max(1, len(self.trades))

    def view(self, viewer: str | None) -> dict[str, Any]:
        last = self.trades[-1] if self.trades else None
        sees_last = last and knows(viewer, *last[:2])
        arrived = {last[0]: last[3], last[1]: last[2]} if last else {}
        return {
            "scores": {p: self.score(p) if knows(viewer, p) else None for p in self.players},
            "piles": {p: self._pile(p, viewer, arrived.get(p, ())) for p in self.players},
            "trades": len(self.trades),
            "last": last
            and {
                "player": last[0],
                "partner": last[1],
                "gives": [card if sees_last else None for card in last[2]],
                "gets": [card if sees_last else None for card in last[3]],
            },
            "claim": self.claim and {"player": self.claim[0], "card": self.claim[1]},
            "placed_last": list(self.placed_last),
        }

    def _pile(self, player: str, viewer: str | None, arrived: Hand) -> dict[str, Any]:
        hand, keepers = self.hands[player], self.taken.get(player, ())
        pile: dict[str, Any] = {
            "has_id": self.has_id(player),
            "id_kept_by": list(keepers) if knows(viewer, *keepers) else [],
        }
        if not knows(viewer, player):
            # Others cannot know of a defused bomb, so they count it as still there.
            return {
                **pile,
                "cards": [{"card": None, "new": False}] * (len(hand) + self.defused[player]),
            }
        cards = [
            {"card": card, "new": copy < arrived.count(card)}
            for card in sorted(dict.fromkeys(hand), key=hand.count, reverse=True)
            for copy in range(hand.count(card))
        ]
        aim = next(iter(aims(hand)), None)
        # A player knows of their own defusings only.
        bombs = self.bombs_needed if viewer is None else self._needed_after(self.defused[player])
        needed = aim and (bombs if aim == BOMB else DECK[aim])
        return {
            **pile,
            "cards": cards,
            "aim": aim and {"card": aim, "held": hand.count(aim), "needed": needed},
            "defused": self.defused[player],
        }
