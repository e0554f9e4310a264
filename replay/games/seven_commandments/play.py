"""Self-interested play from what one player knows, and hints that bend it towards a result."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from replay.core import DEALER, Condition, Guide, Move, Seat, Seating
from replay.games.seven_commandments import view
from replay.games.seven_commandments.rules.bills import BILLS, COLOURS, ROLE, has_holding
from replay.games.seven_commandments.rules.state import Motion, SevenCommandments
from replay.games.seven_commandments.rules.voting import enact
from replay.kit.favourites import favourites

# Roughly how often a dealt hand has each holding.
USUAL_HOLDING = {"single": 0.1, "rainbow": 0.1, "wildcard": 0.7}
WORTH_A_WILDCARD = 4
# How many bills a player compares for their own sake, and how many for a voting bloc's.
BILLS_WEIGHED, BILLS_TRIED = 5, 8
LOYALTY = 0.85
# When play is simulated, time runs out soon after this many votes.
USUAL_VOTES = 5


class Interest(NamedTuple):
    player: str
    role: str
    colour: str | None
    chips: tuple[str, ...]
    wildcards: int
    # The public worth of each colour, and how many chips everyone has.
    worth: Mapping[str, int]
    counts: Mapping[str, int]

    def appeal(self, word: str) -> float:
        """About how many points a bill would gain this player on an average rival."""
        bill, chips = BILLS[word], self.chips
        if self.role == "alchemist" and self.colour and bill.effect != "return":
            chips = (self.colour,) * len(chips)
        sign = -1 if bill.effect in ("lower", "penalty") else 1
        if bill.effect in ("bonus", "penalty"):
            held = has_holding(bill.subject, chips, self.wildcards)
            return sign * bill.number * (held - USUAL_HOLDING[bill.subject])
        usual = sum(self.counts.values()) / len(self.counts) / len(COLOURS)
        surplus = chips.count(bill.subject) - usual
        if bill.effect in ("raise", "lower"):
            return sign * bill.number * surplus
        if bill.effect != "return":
            return 0.3
        if self.role == "collector":
            return -5 if bill.subject == self.colour else 1
        return surplus + usual if self.role == "ascetic" else -surplus * self.worth[bill.subject]

    def vote(self, word: str, is_own: bool, absolute_allowed: bool, rng: Random) -> Move:
        appeal = self.appeal(word)
        side = "for" if is_own or appeal + rng.uniform(-1, 1) > 0 else "against"
        matters = abs(appeal) >= WORTH_A_WILDCARD and (appeal > 0) == (side == "for")
        absolute = matters and absolute_allowed and self.wildcards
        return Move(self.player, "vote", (f"absolute-{side}" if absolute else side,))

    def choose(self, moves: Iterable[Move], rng: Random) -> Move:
        """The best of a few moves of each kind."""
        by_verb: dict[str, list[Move]] = {}
        for move in moves:
            by_verb.setdefault(move.verb, []).append(move)
        weighed = [
            m for ms in by_verb.values() for m in rng.sample(ms, min(BILLS_WEIGHED, len(ms)))
        ]
        return max(weighed, key=lambda move: self.value(move) + rng.random())

    def value(self, move: Move) -> float:
        match move.verb, move.args:
            case "propose", (word,):
                return max(0, self.appeal(word))
            case "pass", ():
                return 1
            case "declare", (colour,):
                held = self.chips.count(colour) * (-1 if self.role == "collector" else 1)
                return 2 * (held + self.worth[colour])
            case "pick", (colour,):
                return 2 * self.worth[colour]
            case "redeem", (colour,):
                return self.worth[colour] - 1
            case "tax", (other,):
                return self.counts[other]
            case ("return", (colour,)) | ("give", (_, colour)):
                return -2 * self.worth[colour]
            case "exchange", (pays, gets):
                if self.role == "ascetic":
                    return len(pays)
                return self.worth[gets] - sum(self.worth[colour] for colour in pays) - 1
        return -2


def self_interest(seat: Seat, rng: Random) -> Move:
    interest = Interest(seat.player, *seat.see(view.holdings))
    motion, absolute_allowed = seat.see(view.before_the_house)
    if motion:
        return interest.vote(motion.bill, motion.proposer == seat.player, absolute_allowed, rng)
    if cards := seat.see(view.own_cards):
        # By card first: the two cards with most blanks would otherwise crowd out the rest.
        return interest.choose(seat.see(partial(view.own_moves, card=rng.choice(cards))), rng)
    return interest.choose(seat.moves(), rng)


def at_table(seat: Seat, rng: Random) -> Move | None:
    """With nothing left to propose, `self_interest` would pass wildcards round for ever."""
    move = self_interest(seat, rng)
    is_idle = all(other.verb not in ("propose", "pass") for other in seat.moves())
    return None if is_idle and move.verb in ("give-wildcard", "exchange") else move


def urge(state: SevenCommandments, actor: str) -> float:
    if actor == DEALER:
        return 0.01 if state.round < USUAL_VOTES else len(state.players)
    return 1.0 if state.motion or state.duties or state.has_floor(actor) else 0.01


def hint(state: SevenCommandments, actor: str, rng: Random) -> Move:
    if unassigned := state.unassigned():
        (role,) = rng.choices(list(ROLE.words), list(map(state.copies_left, ROLE.words)))
        return Move(DEALER, "assign", (unassigned[0], role))
    if state.dealing:
        return Move(DEALER, "draw", (state.short_of_chips()[0], rng.choice(COLOURS)))
    if actor == DEALER:
        return state.random_move(actor, rng)
    return self_interest(Seat(state, actor), rng)


def sensible_moves(state: SevenCommandments, actor: str) -> list[Move]:
    """The moves that serve the mover's own interest best."""
    interest = Interest(actor, *view.holdings(state, actor))
    return sorted(state.legal_moves(actor), key=interest.value, reverse=True)


def aim(state: SevenCommandments, actor: str, rng: Random, wanted: Sequence[Condition]) -> Move:
    """As a voting bloc would: for the recorded winner, against the recorded loser."""
    winner, loser = favourites(wanted)
    move = state.hint(actor, rng)
    if not winner or not loser or actor in (DEALER, loser) or rng.random() > LOYALTY:
        return move
    if move.verb == "tax":
        victims = [
            c.ref.keys[0] for c in wanted if c.ref.fact.name == "stripped" and not c.holds(state)
        ]
        named = (Move(actor, "tax", (victim,)) for victim in (*victims, loser))
        return next((tax for tax in named if tax in state.legal_moves(actor)), move)
    margin = _margin(state, winner, loser)
    if state.motion and actor != state.motion.proposer:
        gain = _margin(_if_passed(state, state.motion), winner, loser) - margin
        return Move(actor, "vote", ("for" if gain > 0 else "against",)) if gain else move
    if move.verb in ("propose", "pass") and margin < 2:
        bills = [m.args[0] for m in state.legal_moves(actor) if m.verb == "propose"]
        bills = [word for word in bills if BILLS[word].subject]
        tried = rng.sample(bills, min(BILLS_TRIED, len(bills)))
        after = {w: _margin(_if_passed(state, Motion(actor, w)), winner, loser) for w in tried}
        if after and max(after.values()) > margin:
            return Move(actor, "propose", (max(after, key=after.__getitem__),))
    return move


def _if_passed(state: SevenCommandments, motion: Motion) -> SevenCommandments:
    after = state.clone()
    enact(after, motion)
    return after


def _margin(state: SevenCommandments, winner: str, loser: str) -> int:
    """2 once the winner is alone at the top and the loser alone at the bottom."""
    scores = {player: state.score(player) for player in state.players}
    lead = scores[winner] - max(score for p, score in scores.items() if p != winner)
    gap = min(score for p, score in scores.items() if p != loser) - scores[loser]
    return min(lead, 1) + min(gap, 1)


GUIDE: Guide[SevenCommandments] = Guide(
    urge=urge,
    hint=hint,
    aim=aim,
    sensible_moves=sensible_moves,
    history=("counted", "motions", "proposed", "shown", "stripped"),
    seating=Seating(strategy=at_table),
)
