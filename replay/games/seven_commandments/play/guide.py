"""Fills a gap with self-interested play, or steers it towards a recorded result."""

from collections.abc import Sequence
from random import Random

from replay.core import DEALER, Condition, Guide, Move
from replay.games.seven_commandments.play.interest import Interest
from replay.games.seven_commandments.rules.bills import BILLS, COLOURS, ROLE
from replay.games.seven_commandments.rules.state import Motion, SevenCommandments
from replay.games.seven_commandments.rules.voting import enact
from replay.kit.favourites import favourites

# When play is simulated, time runs out soon after this many votes.
USUAL_VOTES = 5
BILLS_WEIGHED = 8
LOYALTY = 0.85


def urge(state: SevenCommandments, actor: str) -> float:
    if actor == DEALER:
        return 0.01 if state.round < USUAL_VOTES else len(state.players)
    return 1.0 if state.motion or state.has_floor(actor) else 0.01


def hint(state: SevenCommandments, actor: str, rng: Random) -> Move:
    if unassigned := state.unassigned():
        (role,) = rng.choices(list(ROLE.words), list(map(state.copies_left, ROLE.words)))
        return Move(DEALER, "assign", (unassigned[0], role))
    if state.dealing:
        return Move(DEALER, "draw", (state.short_of_chips()[0], rng.choice(COLOURS)))
    if actor == DEALER:
        return state.random_move(actor, rng)
    interest = _interest(state, actor)
    if state.motion:
        proposer, bill = state.motion[:2]
        return interest.vote(bill, proposer == actor, "ban-absolute" not in state.laws, rng)
    return interest.choose(state.legal_moves(actor), rng)


def _interest(state: SevenCommandments, player: str) -> Interest:
    counts = {other: len(chips) for other, chips in state.chips.items()}
    held = state.chips[player].listed()
    own = (state.roles[player], state.colours.get(player), held, state.wildcards[player])
    return Interest(player, *own, state.worth(with_secrets=False), counts)


def sensible_moves(state: SevenCommandments, actor: str) -> list[Move]:
    """The moves that serve the mover's own interest best."""
    return sorted(state.legal_moves(actor), key=_interest(state, actor).value, reverse=True)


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
        tried = rng.sample(bills, min(BILLS_WEIGHED, len(bills)))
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


GUIDE = Guide(
    urge=urge,
    hint=hint,
    aim=aim,
    sensible_moves=sensible_moves,
    history=("counted", "motions", "proposed", "shown", "stripped"),
)
