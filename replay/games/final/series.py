"""The draw, the order of the games, the copy and the nullify, and the best of three."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from replay.core import DEALER, Move, Refusal, Seat, Setup, State, knows
from replay.games.final.items import (
    BAG,
    DETECTOR,
    HOLDEM,
    ITEMS,
    QUATTRO,
    options_for,
    weight,
    without,
)

WINS_NEEDED = 2
STRONG_ITEM = 0.6


class Final(State):
    """`stage` is drawing, choosing or playing. `in_play` is by player and number of the game."""

    __slots__ = (
        "bag", "copied", "deciding", "drawn", "given", "holding", "in_play", "nullified", "order",
        "results", "stage", "supports", "to_draw", "unspent",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.stage = "drawing"
        self.bag = BAG
        # The guests who have yet to draw, and those who have drawn and have yet to give.
        self.to_draw = setup.roster.helpers
        self.holding: tuple[str, ...] = ()
        self.drawn: dict[str, str] = {}
        self.supports: dict[str, str] = {}
        self.given: dict[str, tuple[str, ...]] = dict.fromkeys(self.players, ())
        self.unspent: dict[str, tuple[str, ...]] = dict.fromkeys(self.players, ())
        self.in_play: dict[tuple[str, int], tuple[str, ...]] = {}
        self.order: tuple[str, ...] = ()
        # Who can still copy or nullify before this game starts.
        self.deciding: tuple[str, ...] = ()
        # Who gained or lost which item, in which game.
        self.copied: tuple[str, str, int] | None = None
        self.nullified: tuple[str, str, int] | None = None
        self.results: list[str] = []

    def movers(self) -> tuple[str, ...]:
        if self.stage == "drawing":
            return (*self.holding, DEALER) if self.to_draw else self.holding
        if self.stage == "choosing":
            return tuple(player for player in self.players if "game-choice" in self.unspent[player])
        return self.deciding or (DEALER,)

    def legal_moves(self, actor: str) -> Iterator[Move]:
        if self.stage == "drawing" and actor == DEALER:
            draws = product(self.to_draw, dict.fromkeys(self.bag))
            yield from (Move(actor, "draw", draw) for draw in draws)
        elif self.stage == "drawing":
            yield from (Move(actor, "give", (player,)) for player in self.players)
        elif self.stage == "choosing":
            yield from (Move(actor, "choose", (game,)) for game in (HOLDEM, QUATTRO))
        elif actor == DEALER:
            yield from (Move(actor, "result", (player,)) for player in self.players)
        else:
            yield from (Move(actor, "pass"), *self._item_moves(actor))

    def random_move(self, actor: str, rng: Random) -> Move:
        if self.stage != "drawing":
            return super().random_move(actor, rng)
        if actor == DEALER:
            return Move(actor, "draw", (rng.choice(self.to_draw), rng.choice(self.bag)))
        return Move(actor, "give", (rng.choice(self.players),))

    def chance(self, move: Move) -> float:
        if move.verb == "draw":
            return self.bag.count(move.args[1])
        return weight(self._items(move.args[0])) if self.setup.option("odds") == "items" else 1.0

    def hint(self, actor: str, rng: Random) -> Move:
        return self.random_move(actor, rng) if actor == DEALER else patient(Seat(self, actor), rng)

    def _expect(self, stage: str, clause: str) -> None:
        if self.stage != stage:
            raise Refusal("wrong-moment", clause)

    # The items are shared out

    def draw(self, dealer: str, guest: str, item: str) -> None:
        if guest in self.drawn:
            raise Refusal("drawn-already", "support", guest=guest)
        if item not in self.bag:
            raise Refusal("item-gone", "items", item=item)
        self.bag = without(self.bag, item)
        self.drawn[guest] = item
        self.to_draw, self.holding = without(self.to_draw, guest), (*self.holding, guest)
        self.tell("drew", "support", guest=guest)
        self.confide((guest,), "item", "reveal", item=item)

    def give(self, guest: str, player: str) -> None:
        self._expect("drawing", "support")
        self.supports[guest] = player
        self.holding = without(self.holding, guest)
        self.given[player] += (self.drawn[guest],)
        self.tell("gave", "support", guest=guest, player=player)
        if not (self.to_draw or self.holding):
            richer = self.setup.option("richer") or self.players[0]
            self.given[richer] += self.bag
            self.tell("spare", "spare" if len(self.bag) == 1 else "several-spares", player=richer)
            self.bag, self.stage = (), "choosing"
            self.unspent = {player: self._reveal(player, None) for player in self.players}

    def _reveal(self, player: str, game: str | None) -> tuple[str, ...]:
        items = tuple(sorted([item for item in self.given[player] if ITEMS[item].game == game]))
        if items:
            clause = "timing" if "copy" in items or "nullify" in items else "reveal"
            self.tell("revealed", clause, player=player, items=items)
        return items

    def choose(self, player: str, game: str) -> None:
        self._expect("choosing", "order")
        self.unspent[player] = without(self.unspent[player], "game-choice")
        self.order = (game, DETECTOR, QUATTRO if game == HOLDEM else HOLDEM)
        self.stage = "playing"
        self.tell("chose", "order", player=player, game=game)
        self._start_game()

    # Each game

    def _start_game(self) -> None:
        number, game = self.round + 1, self.order[self.round]
        self.tell("next-game", "order", number=number, game=game)
        for player in self.players:
            self.in_play[player, number] = self._reveal(player, game)
        self._offer_items()

    def _offer_items(self) -> None:
        """Each item played gives both finalists the word again."""
        self.deciding = tuple(
            [p for p in self.players if any(self._targets(p, verb) for verb in self.unspent[p])]
        )

    def _items(self, player: str) -> tuple[str, ...]:
        return self.in_play[player, self.round + 1]

    def _rival(self, player: str) -> str:
        return self.players[1 - self.players.index(player)]

    def _fresh_copy(self, player: str) -> str | None:
        """The item that the player has copied for this game."""
        if self.copied and (self.copied[0], self.copied[2]) == (player, self.round + 1):
            return self.copied[1]
        return None

    def _targets(self, player: str, verb: str) -> list[str]:
        rival = self._rival(player)
        items = self._items(rival)
        if verb == "copy":
            return sorted({*items, *self._items(player) * (self.setup.ruling("copy") == "any")})
        if duplicate := self._fresh_copy(rival):
            items = without(items, duplicate)
        if self.setup.ruling("nullify-copy") == "allowed":
            items += ("copy",) * bool(duplicate or "copy" in self.unspent[rival])
        return sorted(set(items))

    def _item_moves(self, player: str) -> list[Move]:
        verbs = self.unspent[player]
        return [Move(player, verb, (i,)) for verb in verbs for i in self._targets(player, verb)]

    def _spend(self, player: str, verb: str, item: str) -> None:
        self._expect("playing", "timing")
        if verb not in self.unspent[player]:
            raise Refusal("no-item", verb, player=player, item=verb)
        if item not in self._targets(player, verb):
            raise Refusal("no-target", verb, item=item)
        self.unspent[player] = without(self.unspent[player], verb)

    def copy(self, player: str, item: str) -> None:
        self._spend(player, "copy", item)
        self.copied = (player, item, self.round + 1)
        self.in_play[player, self.round + 1] += (item,)
        self.tell("copied", "copy", player=player, item=item)
        self._offer_items()

    def nullify(self, player: str, item: str) -> None:
        self._spend(player, "nullify", item)
        rival = self._rival(player)
        self.nullified = (rival, item, self.round + 1)
        if item in self.unspent[rival]:
            self.unspent[rival] = without(self.unspent[rival], item)
        else:
            lost = self._fresh_copy(rival) if item == "copy" else item
            assert lost
            self.in_play[rival, self.round + 1] = without(self._items(rival), lost)
        self.tell("nullified", "nullify", player=player, item=item)
        self._offer_items()

    def save_items(self, player: str) -> None:
        self._expect("playing", "timing")
        self.deciding = without(self.deciding, player)
        self.tell("passed", "timing", player=player)
        for verb in self.unspent[player]:
            if self._targets(player, verb):
                self.tell("kept", verb, player=player, item=verb)

    def result(self, dealer: str, player: str) -> None:
        self._expect("playing", "best-of-three")
        self.tell("game-won", "best-of-three", player=player, game=self.order[self.round])
        self.results.append(player)
        self.round += 1
        if self.score(player) == WINS_NEEDED:
            self.finish((player,), (self._rival(player),), "best-of-three")
        else:
            self._start_game()

    def score(self, player: str) -> int:
        return self.results.count(player)

    def options_of(self, number: int) -> dict[str, Any]:
        """What goes on the `options:` line of that game's own record."""
        in_play = {player: self.in_play[player, number] for player in self.players}
        return options_for(self.order[number - 1], in_play)

    def view(self, viewer: str | None) -> dict[str, Any]:
        return {
            "scores": {player: self.score(player) for player in self.players},
            "stage": self.stage,
            "guests": [
                {
                    "name": guest,
                    "supports": self.supports.get(guest),
                    "has_drawn": guest in self.drawn,
                    "item": self.drawn.get(guest) if knows(viewer, guest) else None,
                }
                for guest in self.setup.roster.helpers
            ],
            "general": {player: self._shown(player, None, viewer) for player in self.players},
            "games": [
                {
                    "number": number if self.order or game == DETECTOR else None,
                    "game": game,
                    "winner": self.results[number - 1] if number <= self.round else None,
                    "current": bool(self.order) and number == self.round + 1 and not self.over,
                    "items": {p: self._shown(p, game, viewer) for p in self.players},
                }
                for number, game in enumerate(self.order or (HOLDEM, DETECTOR, QUATTRO), start=1)
            ],
        }

    def _shown(self, player: str, game: str | None, viewer: str | None) -> list[dict[str, Any]]:
        """A player's items for one game, or for none in particular, and what became of each."""
        number = self.order.index(game) + 1 if game in self.order else 0
        is_revealed = (player, number) in self.in_play if game else self.stage != "drawing"
        if not is_revealed and viewer is not None:
            return []
        left = list(self.in_play.get((player, number), ()) if game else self.unspent[player])
        items = [(item, False) for item in sorted(self.given[player]) if ITEMS[item].game == game]
        if self.copied and (self.copied[0], self.copied[2]) == (player, number):
            items.append((self.copied[1], True))
        shown = []
        for item, is_copy in items:
            if not is_revealed:
                status = "sealed"
            elif item in left:
                left.remove(item)
                status = "held"
            else:
                cancelled = game or (self.nullified and self.nullified[:2] == (player, item))
                status = "nullified" if cancelled else "spent"
            shown.append({"item": item, "status": status, "is_copy": is_copy})
        return shown


def patient(seat: Seat, rng: Random) -> Move:
    plays = [move for move in seat.moves() if move.verb in ("copy", "nullify")]
    if not plays:
        return seat.random_move(rng)
    best = max(plays, key=lambda move: ITEMS[move.args[0]].wins)
    wins, scores = ITEMS[best.args[0]].wins, seat.view["scores"]
    must_win = sum(scores.values()) - scores[seat.player] == WINS_NEEDED - 1
    is_time = wins >= STRONG_ITEM or (must_win and wins > 0.5)
    return best if is_time else Move(seat.player, "pass")
