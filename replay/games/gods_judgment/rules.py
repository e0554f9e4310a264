"""The dice, the pouches, markers, deposits, trades, the throws and the result."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, permutations, product

from replay.core import DEALER, Move, Refusal, Setup
from replay.kit import Choice, MainMatch, first_and_last, without, without_all
from replay.kit.dice import Pair, chance_in_36, rolls

# A die is written as its six faces in rising order.
ORDINARY = "123456"
SPECIAL = ("334455", "445566")
EVERY_DIE = tuple(map("".join, combinations_with_replacement(ORDINARY, 6)))
HIGHEST_MARK = 24
PARITIES = ("odd", "even")
NUMBERS = range(1, HIGHEST_MARK + 1)
MARKINGS = tuple(product(NUMBERS, repeat=2))
DEPOSIT = 5
FLAT_PRIZE = 10


class GodsJudgment(MainMatch):
    """`round` counts finished turns, so `order[round]` throws next."""

    __slots__ = (
        "bought", "buyer", "chosen", "due", "hands", "marks", "order", "points", "rebuilders",
        "rolls", "thrower", "waiting",
    )  # fmt: skip
    # The others still throw, and the player's own throws can no longer win.
    outlasts_forfeit = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        richest_first = setup.ruling("order") == "richest-first"
        self.order = tuple(sorted(self.players, key=self.starting_garnets, reverse=richest_first))
        self.waiting = self.players
        # A hand lists its dice from the one held longest.
        self.hands: dict[str, tuple[str, ...]] = dict.fromkeys(self.players, ())
        self.marks: dict[str, tuple[int, ...]] = {}
        # Whom the match waits for: all who have yet to mark, and then the next to throw.
        self.due = self.players
        self.bought = dict.fromkeys(self.players, 0)
        self.buyer: str | None = None
        self.chosen: dict[str, Pair] = {}
        self.thrower: str | None = None
        self.rolls: dict[str, tuple[tuple[int, int], ...]] = dict.fromkeys(self.players, ())
        self.points = dict.fromkeys(self.players, 0)
        self.rebuilders: frozenset[str] = frozenset()

    def movers(self) -> tuple[str, ...]:
        if self.waiting or self.buyer or self.thrower:
            return (DEALER,)
        hands = self.hands
        return tuple([p for p in self.players if hands[p] or p in self.due or self.can_buy(p)])

    def is_next(self, player: str) -> bool:
        return player in self.due and player in self.marks

    def can_buy(self, player: str) -> bool:
        return not self.has_thrown(player) and self.garnets(player) >= DEPOSIT

    def choices(self, actor: str) -> Iterator[Choice]:
        if self.thrower:
            yield Choice("roll", rows=rolls(self.chosen[self.thrower]))
        elif self.buyer:
            yield Choice("draw", (self.buyer,), SPECIAL)
        elif self.waiting:
            yield Choice("pouch", self.waiting, PARITIES)
        else:
            yield from self._player_choices(actor)

    def _player_choices(self, player: str) -> Iterator[Choice]:
        if self.can_buy(player):
            yield Choice("buy")
        if self.is_next(player):
            pairs = sorted(set(permutations(self.hands[player], 2)))
            yield Choice("choose", rows=pairs) if pairs else Choice("pass")
        own, others = sorted(set(self.hands[player])), self.others(player)
        yield Choice("give", others, own)
        for other in others:
            yield Choice("trade", (other,), own, sorted(set(self.hands[other])))
        if player not in self.marks:
            yield Choice("mark", rows=MARKINGS)

    def spell_out(self, move: Move) -> Move:
        if move.verb == "roll" and move.args[2] is None:
            dice = tuple(sorted(self.chosen[self.thrower])) if self.thrower else ()
            return move._replace(args=(*move.args[:2], dice))
        if move.verb == "rebuild" and move.args[1] is None:
            hand = self.hands[move.actor]
            if not hand:
                raise Refusal("no-dice", "rebuilding", player=move.actor)
            return move._replace(args=(move.args[0], next(filter(self.is_issued, hand), hand[0])))
        return move

    # Getting dice and marking numbers

    def pouch(self, dealer: str, player: str, parity: str) -> None:
        if player not in self.waiting:
            raise Refusal("has-pouch", "pouches", player=player)
        die = self.setup.option(f"{parity}-die")
        self.hands[player] = (ORDINARY, die)
        self.waiting = without(self.waiting, player)
        self.tell("pouch", "pouches", player=player)
        self.confide((player,), "pouch-holds", "parity-faces", parity=parity, die=die)

    def mark(self, player: str, first: int, second: int) -> None:
        if player in self.marks:
            raise Refusal("already-marked", "markers", player=player)
        numbers = self.marks[player] = tuple(sorted({first, second}))
        self.due = without(self.due, player) or self.order[:1]
        clause = "same-number" if first == second else "markers"
        self.tell("marked", clause, player=player, numbers=numbers)
        if len(self.marks) == len(self.players):
            counts = len(set(map(self.starting_garnets, self.players)))
            clause = "level-garnets" if counts < len(self.players) else "order"
            self.tell("order", clause, players=self.order)
            if counts > 1:
                self.tell(self.setup.ruling("order"), "order-direction")

    def buy(self, player: str) -> None:
        if not self.can_buy(player):
            code = "has-thrown" if self.has_thrown(player) else "too-poor"
            raise Refusal(code, "buying", player=player, garnets=self.garnets(player))
        self.bought[player] += 1
        self.buyer = player
        self.tell("bought", "buying", player=player)

    def draw(self, dealer: str, player: str, die: str) -> None:
        if player != self.buyer:
            raise Refusal("not-bought", "buying", player=player)
        if die not in SPECIAL:
            raise Refusal("not-special", "special-faces", die=die)
        self.hands[player] += (die,)
        self.buyer = None
        self.tell("drew", "buying", player=player)
        self.confide((player,), "faces", "special-faces", die=die)

    def give(self, player: str, other: str, die: str) -> None:
        self.require_two(player, other, "transfer")
        self.hands[player] = self._without(player, (die,), "transfer")
        self.hands[other] += (die,)
        self.tell("gave", "transfer", player=player, other=other)
        self.confide((player, other), "faces", "transfer", die=die)

    def trade(self, player: str, other: str, gives: str, gets: str) -> None:
        self.require_two(player, other, "transfer")
        own = self._without(player, (gives,), "transfer")
        theirs = self._without(other, (gets,), "transfer")
        self.hands[player], self.hands[other] = (*own, gets), (*theirs, gives)
        self.tell("traded", "transfer", player=player, other=other)
        self.confide((player, other), "dice", "transfer", player=player, gives=gives, gets=gets)

    def rebuild(self, player: str, die: str, old: str) -> None:
        if self.waiting or self.buyer or self.thrower:
            raise Refusal("not-now", "final-dice" if self.thrower else "rebuilding")
        rest, ruling = self._without(player, (old,), "rebuilding"), self.setup.ruling("rebuilding")
        self.rebuilders |= {player}
        self.confide((player,), "rebuilt", "rebuilding", player=player, die=die)
        if ruling == "allowed":
            self.hands[player] = (*rest, die)
            self.confide((player,), "replaces", "rebuilding", die=old)
        else:
            self.confide((player,), "put-back", "rebuilding")
        if ruling == "placed-last":
            self.punish(player, "rebuilding")

    def _without(self, player: str, dice: tuple[str, ...], clause: str) -> tuple[str, ...]:
        rest = without_all(self.hands[player], dice)
        if rest is None:
            raise Refusal("not-held", clause, player=player, dice=dice)
        return rest

    # The throws

    def choose(self, player: str, first: str, second: str) -> None:
        self._require_turn(player)
        self.hands[player] = self._without(player, (first, second), "final-dice")
        pair = self.chosen[player] = (first, second)
        self.thrower = player
        chance = chance_in_36(pair, self.marks[player])
        self.tell("chose", "final-dice", player=player, dice=pair, chance=chance)

    def pass_turn(self, player: str) -> None:
        self._require_turn(player)
        if len(self.hands[player]) > 1:
            raise Refusal("must-throw", "throws", player=player)
        self.tell("passed", "too-few-dice", player=player)
        self._next_turn()

    def _require_turn(self, player: str) -> None:
        if unmarked := tuple([other for other in self.players if other not in self.marks]):
            raise Refusal("unmarked", "markers", players=unmarked)
        if player != self.order[self.round]:
            raise Refusal("not-next", "order", player=self.order[self.round])

    def roll(self, dealer: str, first: int, second: int, dice: tuple[str, ...]) -> None:
        """A roll names its dice, so that a what-if with other dice has to throw again."""
        player = self.thrower
        if player is None:
            raise Refusal("not-throwing", "throws")
        pair = self.chosen[player]
        if dice != tuple(sorted(pair)):
            raise Refusal("other-dice", "final-dice", dice=pair)
        if str(first) not in pair[0] or str(second) not in pair[1]:
            # People read a throw in either order.
            first, second = second, first
            if str(first) not in pair[0] or str(second) not in pair[1]:
                raise Refusal("no-such-face", "throws", dice=pair, first=second, second=first)
        total = first + second
        hit = total in self.marks[player]
        self.rolls[player] += ((first, second),)
        self.points[player] += hit
        key = "hit" if hit else "miss"
        self.tell(key, "throws", player=player, first=first, second=second, total=total)
        if len(self.rolls[player]) == self.setup.option("throws"):
            self.tell("collected", "final-dice", player=player, points=self.points[player])
            self._next_turn()

    def _next_turn(self) -> None:
        self.thrower = None
        self.round += 1
        self.due = self.order[self.round : self.round + 1]
        if not self.due:
            self._end()

    # The result

    def _end(self) -> None:
        self.finish(*first_and_last(self), "result")
        for player in self.winners:
            if self.bought[player]:
                self.tell("refund", "deposit", player=player, garnets=DEPOSIT * self.bought[player])
        if len(self.winners) > 1:
            self.tell("joint-win", "joint-win")
        elif self.winners:
            self.tell("sole-win", "sole-win", player=self.winners[0], garnets=self._prize())

    def has_thrown(self, player: str) -> bool:
        return player in self.order[: self.round]

    def misses(self, player: str) -> int:
        return len(self.rolls[player]) - self.points[player]

    def _prize(self) -> int:
        if len(self.winners) != 1:
            return 0
        return self.points[self.winners[0]] if self.setup.ruling("prize") == "score" else FLAT_PRIZE

    def garnets(self, player: str) -> int:
        start = self.starting_garnets(player)
        return start + (self._prize() if player in self.winners else -DEPOSIT * self.bought[player])

    def issued(self) -> tuple[str, ...]:
        return (ORDINARY, *SPECIAL, self.setup.option("odd-die"), self.setup.option("even-die"))

    def is_issued(self, die: str) -> bool:
        return die in self.issued()
