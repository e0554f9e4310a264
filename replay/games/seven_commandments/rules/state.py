"""The position: who may move, the chips and wildcards, and what they are worth at the end."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from replay.core import DEALER, History, Refusal, Setup, Word
from replay.games.seven_commandments.rules.bills import (
    BILLS,
    COLOURS,
    NAMES_A_COLOUR,
    ON_CARD,
    PERSONAL_DECK,
    has_holding,
)
from replay.games.seven_commandments.rules.chips import Chips
from replay.kit import Ballot, Choice, MainMatch, first_and_last

VOTE = Word({
    "for": "찬성", "against": "반대", "absolute-for": "절대찬성", "absolute-against": "절대반대",
})  # fmt: skip
VOTES = tuple(VOTE.words)
CARDS = len(ON_CARD)
SOLE_PRIZE = 7


class Motion(NamedTuple):
    proposer: str
    bill: str
    # Once it is decided: the votes as counted, in the order of VOTE, and the outcome.
    tally: tuple[int, ...] = ()
    passed: bool | None = None


class Duty(NamedTuple):
    """A move that a bill demands before play goes on. The dealer makes a `draw`."""

    verb: str
    player: str


class SevenCommandments(MainMatch):
    """`shown` holds the chips that everyone knows a player to have."""

    __slots__ = (
        "ballot", "chips", "colours", "counted", "dealing", "deck", "duties", "last_chances",
        "laws", "motion", "motions", "proposed", "roles", "shown", "spent", "stripped", "undrawn",
        "wildcards",
    )  # fmt: skip
    # The others still legislate, and the player's own score can no longer win.
    outlasts_forfeit = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.chips = dict.fromkeys(self.players, Chips())
        self.shown = dict.fromkeys(self.players, Chips())
        self.wildcards = dict.fromkeys(self.players, 1)
        self.stripped = dict.fromkeys(self.players, 0)
        self.roles: dict[str, str] = {}
        self.colours: dict[str, str] = {}
        self.laws: tuple[str, ...] = ()
        self.duties: tuple[Duty, ...] = ()
        self.dealing = True
        self.deck = PERSONAL_DECK
        # The starting chips still due to each player who lacks any.
        self.undrawn: dict[str, int] = dict.fromkeys(self.players, setup.option("chips"))
        self.spent = dict.fromkeys(self.players, frozenset[int]())
        self.proposed = dict.fromkeys(self.players, 0)
        # The motion before the house and its votes; then those decided, and the last one's votes.
        self.motion: Motion | None = None
        self.ballot: Ballot[str] = Ballot()
        self.motions: History[Motion] = History()
        self.counted = self.ballot
        # None until time is up.
        self.last_chances: tuple[str, ...] | None = None

    # Who may move, and how

    def movers(self) -> tuple[str, ...]:
        if self.motion:
            return self.ballot.waiting
        if self.dealing:
            return (DEALER,)
        if self.duties:
            return (DEALER if self.duties[0].verb == "draw" else self.duties[0].player,)
        able = [
            p for p in self.players if self.has_floor(p) or any(map(Choice.size, self._powers(p)))
        ]
        return (*able, DEALER) if self.last_chances is None else tuple(able)

    def has_floor(self, player: str) -> bool:
        if self.last_chances is None:
            return len(self.spent[player]) < CARDS or not self.spent_cards(player)
        return player in self.last_chances

    def choices(self, actor: str) -> Iterator[Choice]:
        if self.motion:
            yield Choice("vote", self.votes_allowed())
        elif self.dealing:
            yield Choice("assign", self.unassigned(), self.deck)
            yield Choice("draw", self.short_of_chips(), COLOURS)
        elif self.duties:
            yield self._duty(*self.duties[0])
        elif actor == DEALER:
            yield Choice("time-up")
        else:
            if cards := self.cards_to_play(actor):
                yield Choice("propose", [word for card in cards for word in self.bills_on(card)])
            yield from self.besides_proposing(actor)

    def unassigned(self) -> list[str]:
        return [player for player in self.players if player not in self.roles]

    def copies_left(self, role: str) -> int:
        return self.deck.count(role)

    def short_of_chips(self) -> list[str]:
        return list(self.undrawn)

    def votes_allowed(self) -> tuple[str, ...]:
        return ("for", "against") if "ban-absolute" in self.laws else VOTES

    def spent_cards(self, player: str) -> set[int]:
        return set() if self.setup.ruling("cards") == "reusable" else set(self.spent[player])

    def blank_limit(self, effect: str) -> int:
        limit: int = self.setup.option("blank-limit")
        return len(self.players) if effect == "quorum" else limit

    def cards_to_play(self, player: str) -> list[int]:
        if self.duties or not self.has_floor(player):
            return []
        return sorted(ON_CARD.keys() - self.spent_cards(player))

    def bills_on(self, card: int) -> list[str]:
        """The blanks of one card all have the same limit."""
        bills = ON_CARD[card]
        limit = self.blank_limit(next(iter(bills.values())).effect)
        return [word for word, bill in bills.items() if bill.number <= limit]

    def besides_proposing(self, player: str) -> Iterator[Choice]:
        if player in (self.last_chances or ()):
            yield Choice("pass")
        yield from self._powers(player)

    def _duty(self, verb: str, player: str) -> Choice:
        if verb == "draw":
            return Choice(verb, (player,), COLOURS)
        if verb == "tax":
            return Choice(verb, [other for other in self.others(player) if self.chips[other]])
        if verb == "give":
            return Choice(verb, self.others(player), self.chips[player].colours())
        return Choice(verb, self.chips[player].colours() if verb == "return" else COLOURS)

    def _powers(self, player: str) -> Iterator[Choice]:
        chips = self.chips[player]
        if self.roles[player] == "donor":
            yield Choice("give", self.others(player), chips.colours())
        if self.wildcards[player] and "share-wildcards" in self.laws:
            yield Choice("give-wildcard", self.others(player))
        if self.wildcards[player] and "exchange-wildcard" in self.laws:
            yield Choice("redeem", COLOURS)
        for price in dict.fromkeys(self.numbers_in("exchange")):
            enough = [c for c in sorted(COLOURS) for _ in range(min(price, chips.count(c)))]
            yield Choice("exchange", sorted(set(combinations(enough, price))), COLOURS)

    def is_due(self, verb: str, player: str) -> bool:
        return self.duties[:1] == ((verb, player),)

    def require_floor(self, player: str, clause: str) -> None:
        if self.dealing or self.motion or self.duties:
            raise Refusal("not-now", clause, player=player)

    # The bills in force, and the chips and wildcards that they move

    def holders(self, *roles: str) -> list[str]:
        return [player for player in self.players if self.roles.get(player) in roles]

    def numbers_in(self, effect: str) -> list[int]:
        """The blanks of the bills in force that have this effect."""
        return [BILLS[word].number for word in self.laws if BILLS[word].effect == effect]

    def is_permanent(self, word: str) -> bool:
        return self.setup.ruling("oldest") != "always" and word in self.setup.option("permanent")

    def reward(self, bill: str, player: str) -> None:
        """One chip for each copy of this bill in force."""
        for _ in range(self.laws.count(bill)):
            poor = any(len(self.chips[player]) <= most for most in self.numbers_in("relief"))
            chooses = poor or "choose-colour" in self.laws
            self.duties += (Duty("pick" if chooses else "draw", player),)
            self.tell("due-pick" if chooses else "due-draw", "bill-table", player=player)

    def _add(self, player: str, colour: str) -> None:
        self.chips[player] = self.chips[player].plus(colour)
        self.shown[player] = self.shown[player].plus(colour)

    def gain(self, player: str, colour: str, clause: str) -> None:
        self._add(player, colour)
        self.tell("gained", clause, player=player, colour=colour)
        for _ in range(self.laws.count(f"relay-{colour}")):
            self.duties += (Duty("give", player),)
            self.tell("due-give", "bill-table", player=player)

    def require_chips(self, player: str, chips: tuple[str, ...]) -> None:
        if any(self.chips[player].count(colour) < chips.count(colour) for colour in chips):
            raise Refusal("not-held", "chips", player=player, things=chips)

    def require_wildcard(self, player: str) -> None:
        if not self.wildcards[player]:
            raise Refusal("not-held", "wildcard", player=player, things="wildcard")

    def _lose(self, player: str, chips: tuple[str, ...]) -> None:
        self.chips[player] = self.chips[player].without(chips)
        self.shown[player] = self.shown[player].without(chips)
        if not self.chips[player]:
            self.reward("reward-empty", player)

    def hand_back(self, player: str, chips: tuple[str, ...], clause: str) -> None:
        if chips:
            self.tell("returned", clause, player=player, chips=chips)
            self._lose(player, chips)

    def strip(self, player: str, chips: tuple[str, ...], clause: str) -> None:
        self.stripped[player] += len(chips)
        self.hand_back(player, chips, clause)

    def pass_chip(self, player: str, other: str, colour: str, clause: str) -> None:
        self.tell("gave", clause, player=player, other=other, colour=colour)
        self._add(other, colour)
        if self.roles[other] == "heir":
            self.wildcards[other] += 1
            self.confide((other,), "wildcard-gained", "personal-table", player=other)
        self._lose(player, (colour,))

    def use_wildcard(self, player: str) -> None:
        self.wildcards[player] -= 1
        self.confide((player,), "wildcard-used", "wildcard", player=player)
        self.reward("reward-wildcard", player)

    # The end

    def call_for_colours(self) -> None:
        undeclared = (p for p in self.holders(*NAMES_A_COLOUR) if p not in self.colours)
        self.duties += tuple(Duty("declare", player) for player in undeclared)

    def go_on(self) -> None:
        """Skips duties that can no longer be done, and ends the match once nothing is left."""
        while self.duties and not self._duty(*self.duties[0]).size():
            self.duties = self.duties[1:]
        if self.last_chances == () and not self.duties:
            self.call_for_colours()
            if not self.duties:
                self._end()

    def _end(self) -> None:
        for player in self.players:
            role, points = self.roles[player], self.score(player)
            self.tell("revealed", "scoring", player=player, role=role, points=points)
            if player in self.colours:
                self.tell("colour-was", "scoring", colour=self.colours[player])
        self.finish(*first_and_last(self), "result")
        if len(self.winners) > 1:
            self.tell("joint-win", "result")
        elif self.winners:
            self.tell("sole-win", "sole-win", player=self.winners[0])

    def garnets(self, player: str) -> int:
        return SOLE_PRIZE if self.winners == (player,) else 0

    def worth(self, with_secrets: bool = True) -> dict[str, int]:
        """Of one chip of each colour. The booster doubles what the public bills leave."""
        worth = dict.fromkeys(COLOURS, 1)
        for bill in map(BILLS.__getitem__, self.laws):
            if bill.effect in ("raise", "lower"):
                worth[bill.subject] += bill.number if bill.effect == "raise" else -bill.number
        for player, colour in self.colours.items():
            if with_secrets and self.roles[player] == "booster":
                worth[colour] *= 2
        return worth

    def _scored_chips(self, player: str) -> tuple[str, ...]:
        if player in self.colours and self.roles[player] == "alchemist":
            return (self.colours[player],) * len(self.chips[player])
        return self.chips[player].listed()

    def score(self, player: str) -> int:
        """What the player would score if the match ended now."""
        role, chips = self.roles.get(player), self._scored_chips(player)
        if role == "collector" and player in self.colours:
            others = (self._scored_chips(other) for other in self.players if other != player)
            return sum(theirs.count(self.colours[player]) for theirs in others)
        points = sum(map(self.worth().__getitem__, chips))
        for bill in map(BILLS.__getitem__, self.laws):
            if bill.effect in ("bonus", "penalty") and has_holding(
                bill.subject, chips, self.wildcards[player]
            ):
                points += bill.number if bill.effect == "bonus" else -bill.number
        if role == "ascetic" and not chips:
            points += self.setup.option("ascetic-bonus")
        return points
