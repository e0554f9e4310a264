"""Proposals, votes, the list of seven and the last chances."""

from collections import Counter

from replay.core import Refusal
from replay.games.seven_commandments.rules.bills import BILLS, wording
from replay.games.seven_commandments.rules.state import VOTES, Duty, Motion, SevenCommandments
from replay.kit import Ballot, without

AYES = ("for", "absolute-for")
LIST_LENGTH = 7


def propose(self: SevenCommandments, player: str, word: str) -> None:
    self.require_floor(player, "proposing")
    bill = BILLS[word]
    if bill.card in self.spent_cards(player):
        raise Refusal("card-spent", "card-reuse", player=player, card=bill.card)
    if bill.number > (limit := self.blank_limit(bill.effect)):
        raise Refusal("blank-too-large", "bill-wording", limit=limit)
    _use_last_chance(self, player)
    self.motion, self.ballot = Motion(player, word), Ballot(self.players)
    self.proposed[player] += 1
    self.spent[player] |= {bill.card}
    self.tell("proposed", "bill-wording", player=player, bill=wording(word))


def time_up(self: SevenCommandments, dealer: str) -> None:
    self.require_floor(dealer, "proposing")
    self.last_chances = self.players
    self.tell("time-up", "last-chance")


def decline(self: SevenCommandments, player: str) -> None:
    self.require_floor(player, "last-chance")
    if self.last_chances is None:
        raise Refusal("not-now", "last-chance", player=player)
    _use_last_chance(self, player)
    self.tell("declined", "last-chance", player=player)
    self.go_on()


def _use_last_chance(self: SevenCommandments, player: str) -> None:
    if self.last_chances is not None:
        if player not in self.last_chances:
            raise Refusal("chance-used", "last-chance", player=player)
        self.last_chances = without(self.last_chances, player)


def vote(self: SevenCommandments, player: str, vote: str) -> None:
    if not self.motion:
        raise Refusal("not-now", "majority", player=player)
    if vote not in self.votes_allowed():
        raise Refusal("absolute-banned", "bill-table")
    self.ballot = self.ballot.plus(player, vote)
    self.tell("voted", "majority", player=player)
    self.confide((player,), "ballot", "majority", vote=vote)
    if not self.ballot.waiting:
        _count(self, self.motion)


def _count(self: SevenCommandments, motion: Motion) -> None:
    votes = dict(self.ballot.cast)
    counted = Counter(_pay_for(self, player, votes[player]) for player in self.players)
    tally = tuple(counted[vote] for vote in VOTES)
    passed, clause = _outcome(self, *tally)
    self.motions = self.motions.plus(motion._replace(tally=tally, passed=passed))
    self.motion, self.ballot, self.counted = None, Ballot(), self.ballot
    self.round += 1
    names = ("ayes", "noes", "absolute_ayes", "absolute_noes")
    self.tell("tally", "majority", **dict(zip(names, tally, strict=True)))
    self.tell("passed" if passed else "rejected", clause)
    if passed:
        enact(self, motion)
    for player in self.players:
        if (votes[player] in AYES) == passed:
            self.reward("dividend-passed" if passed else "dividend-rejected", player)
    for taxman in self.holders("taxman") if passed else ():
        self.duties += (Duty("tax", taxman),)
        self.confide((taxman,), "due-tax", "personal-table", player=taxman)
    self.go_on()


def _pay_for(self: SevenCommandments, player: str, vote: str) -> str:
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
    self: SevenCommandments, ayes: int, noes: int, absolute_ayes: int, absolute_noes: int
) -> tuple[bool, str]:
    if any(ayes + absolute_ayes >= quorum for quorum in self.numbers_in("quorum")):
        return True, "bill-table"
    contested = absolute_ayes and absolute_noes
    if absolute_ayes != absolute_noes:
        return absolute_ayes > absolute_noes, "rival-absolutes" if contested else "absolute"
    if ayes != noes:
        return ayes > noes, "rival-absolutes" if contested else "majority"
    return self.setup.ruling("tied-vote") == "passed", "tied-vote"


def enact(self: SevenCommandments, motion: Motion) -> None:
    laws, bill = list(self.laws), BILLS[motion.bill]
    if len(laws) == LIST_LENGTH:
        place = next((n for n, word in enumerate(laws) if not self.is_permanent(word)), 0)
        self.tell("dropped", "permanent" if place else "the-seven", bill=wording(laws.pop(place)))
    self.laws = (*laws, motion.bill)
    for player in self.players:
        if bill.effect == "return":
            lost = (bill.subject,) * self.chips[player].count(bill.subject)
            self.strip(player, lost, "bill-table")
        elif bill.effect == "return-wildcard" and self.wildcards[player]:
            self.wildcards[player] -= 1
            self.confide((player,), "wildcard-returned", "bill-table", player=player)
    self.reward("reward-passing", motion.proposer)
