"""Proposals, votes, the list of seven and the last chances."""

from collections import Counter

from replay.core import Refusal
from replay.games.seven_commandments.rules.bills import BILLS
from replay.games.seven_commandments.rules.state import VOTES, Duty, Motion, SevenCommandments
from replay.kit import Ballot, without

AYES = ("for", "absolute-for")
LIST_LENGTH = 7


def propose(state: SevenCommandments, player: str, word: str) -> None:
    state.require_floor(player, "proposing")
    bill = BILLS[word]
    if bill.card in state.spent_cards(player):
        raise Refusal("card-spent", "card-reuse", player=player, card=bill.card)
    if bill.number > (limit := state.blank_limit(bill.effect)):
        raise Refusal("blank-too-large", "bill-wording", limit=limit)
    _use_last_chance(state, player)
    state.motion, state.ballot = Motion(player, word), Ballot(state.players)
    state.proposed[player] += 1
    state.spent[player] |= {bill.card}
    state.tell("proposed", "bill-wording", player=player, bill=word)


def time_up(state: SevenCommandments, dealer: str) -> None:
    state.require_floor(dealer, "proposing")
    state.last_chances = state.players
    state.tell("time-up", "last-chance")


def decline(state: SevenCommandments, player: str) -> None:
    state.require_floor(player, "last-chance")
    if state.last_chances is None:
        raise Refusal("not-now", "last-chance", player=player)
    _use_last_chance(state, player)
    state.tell("declined", "last-chance", player=player)
    state.go_on()


def _use_last_chance(state: SevenCommandments, player: str) -> None:
    if state.last_chances is not None:
        if player not in state.last_chances:
            raise Refusal("chance-used", "last-chance", player=player)
        state.last_chances = without(state.last_chances, player)


def vote(state: SevenCommandments, player: str, vote: str) -> None:
    if not state.motion:
        raise Refusal("not-now", "majority", player=player)
    if vote not in state.votes_allowed():
        raise Refusal("absolute-banned", "bill-table")
    state.ballot = state.ballot.plus(player, vote)
    state.tell("voted", "majority", player=player)
    state.confide((player,), "ballot", "majority", vote=vote)
    if not state.ballot.waiting:
        _count(state, state.motion)


def _count(state: SevenCommandments, motion: Motion) -> None:
    votes = dict(state.ballot.cast)
    counted = Counter(_pay_for(state, player, votes[player]) for player in state.players)
    tally = tuple(counted[vote] for vote in VOTES)
    passed, clause = _outcome(state, *tally)
    state.motions = state.motions.plus(motion._replace(tally=tally, passed=passed))
    state.motion, state.ballot, state.counted = None, Ballot(), state.ballot
    state.round += 1
    names = ("ayes", "noes", "absolute_ayes", "absolute_noes")
    state.tell("tally", "majority", **dict(zip(names, tally, strict=True)))
    state.tell("passed" if passed else "rejected", clause)
    if passed:
        enact(state, motion)
    for player in state.players:
        if (votes[player] in AYES) == passed:
            state.reward("dividend-passed" if passed else "dividend-rejected", player)
    for taxman in state.holders("taxman") if passed else ():
        state.duties += (Duty("tax", taxman),)
        state.confide((taxman,), "due-tax", "personal-table", player=taxman)
    state.go_on()


def _pay_for(state: SevenCommandments, player: str, vote: str) -> str:
    """Takes the price of a vote, and gives what it counts as."""
    if not vote.startswith("absolute"):
        return vote
    if state.wildcards[player]:
        state.use_wildcard(player)
        return vote
    state.tell("no-wildcard", "no-wildcard", player=player)
    state.hand_back(player, state.chips[player].listed(), "no-wildcard")
    counts = state.setup.ruling("no-wildcard") == "absolute"
    state.tell("still-absolute" if counts else "now-ordinary", "unbacked-vote")
    return vote if counts else vote.removeprefix("absolute-")


def _outcome(
    state: SevenCommandments, ayes: int, noes: int, absolute_ayes: int, absolute_noes: int
) -> tuple[bool, str]:
    if any(ayes + absolute_ayes >= quorum for quorum in state.numbers_in("quorum")):
        return True, "bill-table"
    contested = absolute_ayes and absolute_noes
    if absolute_ayes != absolute_noes:
        return absolute_ayes > absolute_noes, "rival-absolutes" if contested else "absolute"
    if ayes != noes:
        return ayes > noes, "rival-absolutes" if contested else "majority"
    return state.setup.ruling("tied-vote") == "passed", "tied-vote"


def enact(state: SevenCommandments, motion: Motion) -> None:
    laws, bill = list(state.laws), BILLS[motion.bill]
    if len(laws) == LIST_LENGTH:
        place = next((n for n, word in enumerate(laws) if not state.is_permanent(word)), 0)
        state.tell("dropped", "permanent" if place else "the-seven", bill=laws.pop(place))
    state.laws = (*laws, motion.bill)
    for player in state.players:
        if bill.effect == "return":
            lost = (bill.subject,) * state.chips[player].count(bill.subject)
            state.strip(player, lost, "bill-table")
        elif bill.effect == "return-wildcard" and state.wildcards[player]:
            state.wildcards[player] -= 1
            state.confide((player,), "wildcard-returned", "bill-table", player=player)
    state.reward("reward-passing", motion.proposer)
