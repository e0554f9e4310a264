"""Each player knows their own bill, chips and vote, and the chips that others gained in play."""

from functools import cache
from typing import Any

from replay.core import Blank, Form, Move, Text, knows
from replay.core.kinds import Step
from replay.core.rulebook import phrase, rulebook
from replay.core.sentences import fill
from replay.games.seven_commandments.rules.bills import BILLS, COLOURS, SLUG
from replay.games.seven_commandments.rules.state import VOTES, Motion, SevenCommandments


def view(state: SevenCommandments, viewer: str | None) -> dict[str, Any]:
    latest = state.motion or (state.motions[-1] if state.motions else None)
    return {
        "scores": {
            p: state.score(p) if viewer is None or state.over else None for p in state.players
        },
        "worth": state.worth(with_secrets=viewer is None or state.over),
        "laws": [
            {
                "bill": word,
                "text": wording(word)._asdict(),
                "permanent": state.is_permanent(word),
            }
            for word in state.laws
        ],
        "motion": latest and _shown(latest),
        "previous": _shown(state.motions[-1]) if state.motion and state.motions else None,
        "votes_held": state.round,
        "time_up": state.last_chances is not None,
        "seats": {player: _seat(state, player, viewer) for player in state.players},
    }


def holdings(
    state: SevenCommandments, player: str
) -> tuple[str, str | None, tuple[str, ...], int, dict[str, int], dict[str, int]]:
    """The player's bill, colour, chips and wildcards, each colour's public worth, and how many
    chips everyone has."""
    own = state.roles[player], state.colours.get(player), state.chips[player].listed()
    counts = {other: sum(chips.counts) for other, chips in state.chips.items()}
    return *own, state.wildcards[player], state.worth(with_secrets=False), counts


def before_the_house(state: SevenCommandments, player: str) -> tuple[Motion | None, bool]:
    """The motion, and whether an absolute vote is allowed."""
    return state.motion, "absolute-for" in state.votes_allowed()


def own_cards(state: SevenCommandments, player: str) -> list[int]:
    return state.cards_to_play(player)


def own_moves(state: SevenCommandments, player: str, card: int) -> list[Move]:
    """The player's moves, with only this card to propose from."""
    others = [move for choice in state.besides_proposing(player) for move in choice.moves(player)]
    return [Move(player, "propose", (word,)) for word in state.bills_on(card)] + others


def _seat(state: SevenCommandments, player: str, viewer: str | None) -> dict[str, Any]:
    insider = knows(viewer, player)
    role = state.roles.get(player) if insider or state.over else None
    chips = state.chips[player] if insider else state.shown[player]
    ballot = state.ballot if state.motion else state.counted
    return {
        "role": role,
        "role_text": role and personal_wording(role)._asdict(),
        "colour": state.colours.get(player) if insider or state.over else None,
        "chips": sorted(chips.listed(), key=COLOURS.index),
        "hidden_chips": len(state.chips[player]) - len(chips),
        "wildcards": state.wildcards[player] if insider else None,
        "voted": player in dict(state.ballot.cast),
        "ballot": ballot.seen_by(viewer).get(player),
    }


def _shown(motion: Motion) -> dict[str, Any]:
    return {
        "proposer": motion.proposer,
        "bill": motion.bill,
        "text": wording(motion.bill)._asdict(),
        "tally": dict(zip(VOTES, motion.tally, strict=False)),
        "passed": motion.passed,
    }


def vote_form(seen: dict[str, Any], player: str) -> Form:
    cost = "for-a-wildcard" if seen["seats"][player]["wildcards"] else "for-all-chips"
    priced = {vote: phrase(SLUG, cost, vote=rulebook(SLUG).terms[vote]) for vote in VOTES[2:]}
    return Form([Blank("vote", "buttons", options=priced)])


@cache
def wording(word: str) -> Text:
    bill, terms = BILLS[word], rulebook(SLUG).terms
    subjects = terms.get(bill.subject, Text("", ""))
    pairs = zip(terms[f"bill-{bill.effect}"], subjects, strict=True)
    return Text(*(text.format(subject=subject, number=bill.number) for text, subject in pairs))


def bill_steps(word: str) -> tuple[Step, ...]:
    """The clause with its blanks still empty, and then what goes in each."""
    bill = BILLS[word]
    clause = fill(rulebook(SLUG).terms[f"bill-{bill.effect}"], subject="○○", number="□")
    return (
        Step(phrase(SLUG, "the-clause"), bill.effect, clause),
        Step(phrase(SLUG, "the-subject"), f"-{bill.subject}" * bool(bill.subject), bill.subject),
        Step(phrase(SLUG, "the-number"), f"-{bill.number}" * bool(bill.number), bill.number),
    )


def personal_wording(role: str) -> Text:
    return rulebook(SLUG).terms[f"personal-{role}"]
