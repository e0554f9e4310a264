"""The deal, proposals, votes, the list of seven and the result."""

from collections import Counter
from typing import NamedTuple

from replay.core import History, Refusal, Setup, Word
from replay.games.seven_commandments.bills import (
    BILLS,
    NAMES_A_COLOUR,
    PERSONAL_DECK,
    personal_wording,
    wording,
)
from replay.games.seven_commandments.purse import Duty, Purse
from replay.kit import first_and_last

VOTE = Word({
    "for": "찬성", "against": "반대", "absolute-for": "절대찬성", "absolute-against": "절대반대",
})  # fmt: skip
AYES = ("for", "absolute-for")
LIST_LENGTH = 7
SOLE_PRIZE = 7


class Motion(NamedTuple):
    proposer: str
    bill: str
    # Once it is decided: the votes as counted, in the order of VOTE, and the outcome.
    tally: tuple[int, ...] = ()
    passed: bool | None = None


class Assembly(Purse):
    """`last_chances` is None until time is up. `ballots` are those of the latest motion."""

    __slots__ = ("ballots", "dealing", "last_chances", "motions", "proposed", "voting")
    # The others still legislate, and the player's own score can no longer win.
    outlasts_forfeit = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.dealing = True
        self.motions: History[Motion] = History()
        self.proposed = dict.fromkeys(self.players, 0)
        # Who has yet to vote on the motion before the house.
        self.voting: tuple[str, ...] = ()
        self.ballots: dict[str, str] = {}
        self.last_chances: tuple[str, ...] | None = None

    def assign(self, dealer: str, player: str, role: str) -> None:
        if player in self.roles:
            raise Refusal("has-bill", "personal-bills", player=player)
        if not self.copies_left(role):
            raise Refusal("bill-dealt", "personal-bills", role=role)
        self.roles[player] = role
        self.tell("assigned", "personal-bills", player=player)
        clause = "personal-gaps" if role in ("unknown", "donor", "ascetic") else "personal-table"
        self.confide((player,), "role", clause, role=role, text=personal_wording(role))
        self._deal_on()

    def copies_left(self, role: str) -> int:
        return PERSONAL_DECK.count(role) - list(self.roles.values()).count(role)

    def short_of_chips(self) -> list[str]:
        due = self.setup.option("chips")
        return [player for player, chips in self.chips.items() if len(chips) < due]

    def draw(self, dealer: str, player: str, colour: str) -> None:
        if self.dealing and player in self.short_of_chips():
            self.chips[player] = self.chips[player].plus(colour)
            self.tell("dealt", "starting-chips", player=player)
            self.confide((player,), "colour", "bag", colour=colour)
            self._deal_on()
        elif self.is_due("draw", player):
            self.duties = self.duties[1:]
            self.gain(player, colour, "bag")
            self.go_on()
        else:
            raise Refusal("no-chip-due", "starting-chips", player=player)

    def _deal_on(self) -> None:
        if len(self.roles) == len(self.players) and not self.short_of_chips():
            self.dealing = False
            if self.setup.ruling("colour-choice") == "start":
                self._call_for_colours()

    def _call_for_colours(self) -> None:
        undeclared = (p for p in self.holders(*NAMES_A_COLOUR) if p not in self.colours)
        self.duties += tuple(Duty("declare", player) for player in undeclared)

    def is_due(self, verb: str, player: str) -> bool:
        return self.duties[:1] == ((verb, player),)

    def require_floor(self, player: str, clause: str) -> None:
        if self.dealing or self.voting or self.duties:
            raise Refusal("not-now", clause, player=player)

    def spent_cards(self, player: str) -> set[int]:
        if self.setup.ruling("cards") == "reusable":
            return set()
        return {BILLS[motion.bill].card for motion in self.motions if motion.proposer == player}

    def blank_limit(self, effect: str) -> int:
        limit: int = self.setup.option("blank-limit")
        return len(self.players) if effect == "quorum" else limit

    def propose(self, player: str, word: str) -> None:
        self.require_floor(player, "proposing")
        bill = BILLS[word]
        if bill.card in self.spent_cards(player):
            raise Refusal("card-spent", "card-reuse", player=player, card=bill.card)
        if bill.number > (limit := self.blank_limit(bill.effect)):
            raise Refusal("blank-too-large", "bill-wording", limit=limit)
        self._use_last_chance(player)
        self.motions = self.motions.plus(Motion(player, word))
        self.proposed[player] += 1
        self.voting, self.ballots = self.players, {}
        self.tell("proposed", "bill-wording", player=player, bill=wording(word))

    def time_up(self, dealer: str) -> None:
        self.require_floor(dealer, "proposing")
        self.last_chances = self.players
        self.tell("time-up", "last-chance")

    def decline(self, player: str) -> None:
        self.require_floor(player, "last-chance")
        if self.last_chances is None:
            raise Refusal("not-now", "last-chance", player=player)
        self._use_last_chance(player)
        self.tell("declined", "last-chance", player=player)
        self.go_on()

    def _use_last_chance(self, player: str) -> None:
        if self.last_chances is not None:
            if player not in self.last_chances:
                raise Refusal("chance-used", "last-chance", player=player)
            self.last_chances = tuple(other for other in self.last_chances if other != player)

    def vote(self, player: str, vote: str) -> None:
        if not self.voting:
            raise Refusal("not-now", "majority", player=player)
        if vote.startswith("absolute") and "ban-absolute" in self.laws:
            raise Refusal("absolute-banned", "bill-table")
        self.ballots[player] = vote
        self.voting = tuple([other for other in self.voting if other != player])
        if self.events is not None:
            self.tell("voted", "majority", player=player)
            self.confide((player,), "ballot", "majority", vote=vote)
        if not self.voting:
            self._count()

    def _count(self) -> None:
        counted = Counter(self._pay_for(player, self.ballots[player]) for player in self.players)
        tally = tuple(counted[vote] for vote in VOTE.words)
        passed, clause = self._outcome(*tally)
        motion = self.motions[-1]._replace(tally=tally, passed=passed)
        self.motions = self.motions.with_last(motion)
        self.round += 1
        names = ("ayes", "noes", "absolute_ayes", "absolute_noes")
        self.tell("tally", "majority", **dict(zip(names, tally, strict=True)))
        self.tell("passed" if passed else "rejected", clause)
        if passed:
            self._enact(motion)
        for player in self.players:
            if (self.ballots[player] in AYES) == passed:
                self.reward("dividend-passed" if passed else "dividend-rejected", player)
        for taxman in self.holders("taxman") if passed else ():
            self.duties += (Duty("tax", taxman),)
            self.confide((taxman,), "due-tax", "personal-table", player=taxman)
        self.go_on()

    def _pay_for(self, player: str, vote: str) -> str:
        """Takes the price of a vote, and gives what it counts as."""
        if not vote.startswith("absolute"):
            return vote
        if self.wildcards[player]:
            self.use_wildcard(player)
            return vote
        self.tell("no-wildcard", "no-wildcard", player=player)
        self.hand_back(player, self.chips[player].listed(), "no-wildcard")
        counts = self.setup.ruling("no-wildcard") == "absolute"
        self.tell("still-absolute" if counts else "now-ordinary", "unbacked-vote")
        return vote if counts else vote.removeprefix("absolute-")

    def _outcome(
        self, ayes: int, noes: int, absolute_ayes: int, absolute_noes: int
    ) -> tuple[bool, str]:
        if any(ayes + absolute_ayes >= quorum for quorum in self.numbers_in("quorum")):
            return True, "bill-table"
        contested = absolute_ayes and absolute_noes
        if absolute_ayes != absolute_noes:
            return absolute_ayes > absolute_noes, "rival-absolutes" if contested else "absolute"
        if ayes != noes:
            return ayes > noes, "rival-absolutes" if contested else "majority"
        return self.setup.ruling("tied-vote") == "passed", "tied-vote"

    def is_permanent(self, word: str) -> bool:
        return self.setup.ruling("oldest") != "always" and word in self.setup.option("permanent")

    def _enact(self, motion: Motion) -> None:
        laws, bill = list(self.laws), BILLS[motion.bill]
        if len(laws) == LIST_LENGTH:
            place = next((n for n, word in enumerate(laws) if not self.is_permanent(word)), 0)
            self.tell(
                "dropped", "permanent" if place else "the-seven", bill=wording(laws.pop(place))
            )
        self.laws = (*laws, motion.bill)
        for player in self.players:
            if bill.effect == "return":
                lost = (bill.subject,) * self.chips[player].count(bill.subject)
                self.strip(player, lost, "bill-table")
            elif bill.effect == "return-wildcard" and self.wildcards[player]:
                self.wildcards[player] -= 1
                self.confide((player,), "wildcard-returned", "bill-table", player=player)
        self.reward("reward-passing", motion.proposer)

    def go_on(self) -> None:
        """Skips duties that can no longer be done, and ends the match once nothing is left."""
        while self.duties and not self._can_do(self.duties[0]):
            self.duties = self.duties[1:]
        if self.last_chances == () and not self.duties:
            self._call_for_colours()
            if not self.duties:
                self._end()

    def _can_do(self, duty: Duty) -> bool:
        if duty.verb == "tax":
            return any(chips for other, chips in self.chips.items() if other != duty.player)
        return duty.verb != "give" or bool(self.chips[duty.player])

    def _end(self) -> None:
        for player in self.players if self.events is not None else ():
            role, points = self.roles[player], self.score(player)
            self.tell("revealed", "scoring", player=player, role=role, points=points)
            if player in self.colours:
                self.tell("colour-was", "scoring", colour=self.colours[player])
        winners, last = first_and_last(self)
        self.finish(winners, last, "result")
        if len(self.winners) > 1:
            self.tell("joint-win", "result")
        elif self.winners:
            self.tell("sole-win", "sole-win", player=self.winners[0])

    def garnets(self, player: str) -> int:
        return SOLE_PRIZE if self.winners == (player,) else 0

    def tokens(self, player: str) -> int:
        return 0 if player not in self.winners else 2 if len(self.winners) == 1 else 1
