"""Who can move and how, and what each player sees."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, product
from random import Random
from typing import Any

from replay.core import DEALER, Move, knows
from replay.games.seven_commandments.assembly import VOTE, Motion
from replay.games.seven_commandments.bills import (
    BILLS,
    COLOURS,
    PERSONAL_DECK,
    ROLE,
    personal_wording,
    wording,
)
from replay.games.seven_commandments.interest import Interest
from replay.games.seven_commandments.powers import Powers

# When play is simulated, time runs out soon after this many votes.
USUAL_VOTES = 5
VOTES = tuple(VOTE.words)
CARDS = len({bill.card for bill in BILLS.values()})


@cache
def _within(limit: int, quorum: int) -> tuple[tuple[str, int], ...]:
    """The bills whose blanks keep to the limits, each with its card."""
    return tuple(
        (word, bill.card)
        for word, bill in BILLS.items()
        if bill.number <= (quorum if bill.effect == "quorum" else limit)
    )


class Choices(Powers):
    __slots__ = ()

    def movers(self) -> tuple[str, ...]:
        if self.voting:
            return self.voting
        if self.dealing:
            return (DEALER,)
        if self.duties:
            return (DEALER if self.duties[0].verb == "draw" else self.duties[0].player,)
        able = [p for p in self.players if self._has_floor(p) or any(self._powers(p))]
        return (*able, DEALER) if self.last_chances is None else tuple(able)

    def _has_floor(self, player: str) -> bool:
        if self.last_chances is None:
            return len(self.motions) < CARDS or len(self.spent_cards(player)) < CARDS
        return player in self.last_chances

    def urge(self, actor: str) -> float:
        if actor == DEALER:
            return 0.01 if self.round < USUAL_VOTES else len(self.players)
        return 1.0 if self.voting or self._has_floor(actor) else 0.01

    def legal_moves(self, actor: str) -> Iterator[Move]:
        if self.dealing:
            roles = [role for role in ROLE.words if self.copies_left(role)]
            unassigned = [player for player in self.players if player not in self.roles]
            yield from _moves(DEALER, "assign", unassigned, roles)
            yield from _moves(DEALER, "draw", self.short_of_chips(), COLOURS)
        elif self.voting:
            yield from _moves(actor, "vote", self._votes())
        elif self.duties:
            yield from self._duty_moves(*self.duties[0])
        elif actor == DEALER:
            yield Move(DEALER, "time-up")
        else:
            yield from _moves(actor, "propose", self._proposable(actor))
            yield from self._other_moves(actor)

    def random_move(self, actor: str, rng: Random) -> Move:
        if self.voting:
            return Move(actor, "vote", (rng.choice(self._votes()),))
        if self.dealing:
            return self._random_deal(rng)
        if self.duties or actor == DEALER:
            return rng.choice(list(self.legal_moves(actor)))
        bills, others = self._proposable(actor), list(self._other_moves(actor))
        drawn = rng.randrange(-len(others), len(bills))
        return others[drawn] if drawn < 0 else Move(actor, "propose", (bills[drawn],))

    def _random_deal(self, rng: Random) -> Move:
        unassigned = [player for player in self.players if player not in self.roles]
        short, deck = self.short_of_chips(), list(PERSONAL_DECK)
        for role in self.roles.values():
            deck.remove(role)
        if rng.randrange(-len(unassigned) * len(deck), len(short) * len(COLOURS)) < 0:
            return Move(DEALER, "assign", (rng.choice(unassigned), rng.choice(deck)))
        return Move(DEALER, "draw", (rng.choice(short), rng.choice(COLOURS)))

    def _votes(self) -> tuple[str, ...]:
        return ("for", "against") if "ban-absolute" in self.laws else VOTES

    def _proposable(self, player: str) -> list[str]:
        if not self._has_floor(player):
            return []
        spent = self.spent_cards(player)
        bills = _within(self.blank_limit("raise"), self.blank_limit("quorum"))
        return [word for word, card in bills if card not in spent]

    def _other_moves(self, player: str) -> Iterator[Move]:
        if player in (self.last_chances or ()):
            yield Move(player, "pass")
        yield from self._powers(player)

    def _duty_moves(self, verb: str, player: str) -> Iterator[Move]:
        held, others = self.chips[player].colours(), self._others(player)
        if verb == "draw":
            return _moves(DEALER, verb, (player,), COLOURS)
        if verb == "tax":
            return _moves(player, verb, (other for other in others if self.chips[other]))
        if verb == "give":
            return _moves(player, verb, others, held)
        return _moves(player, verb, held if verb == "return" else COLOURS)

    def _powers(self, player: str) -> Iterator[Move]:
        chips = self.chips[player]
        if self.roles[player] == "donor":
            yield from _moves(player, "give", self._others(player), chips.colours())
        if self.wildcards[player] and "share-wildcards" in self.laws:
            yield from _moves(player, "give-wildcard", self._others(player))
        if self.wildcards[player] and "exchange-wildcard" in self.laws:
            yield from _moves(player, "redeem", COLOURS)
        for price in dict.fromkeys(self.numbers_in("exchange")):
            enough = [c for c in sorted(COLOURS) for _ in range(min(price, chips.count(c)))]
            yield from _moves(
                player, "exchange", dict.fromkeys(combinations(enough, price)), COLOURS
            )

    def _others(self, player: str) -> list[str]:
        return [other for other in self.players if other != player]

    def chance(self, move: Move) -> float:
        return self.copies_left(move.args[1]) if move.verb == "assign" else 1.0

    def hint(self, actor: str, rng: Random) -> Move:
        if self.dealing:
            return self._deal_in_order(rng)
        if actor == DEALER:
            return self.random_move(actor, rng)
        counts = {player: len(chips) for player, chips in self.chips.items()}
        held = self.chips[actor].listed()
        own = (self.roles[actor], self.colours.get(actor), held, self.wildcards[actor])
        interest = Interest(actor, *own, self.worth(with_secrets=False), counts)
        if self.voting:
            proposer, bill = self.motions[-1][:2]
            return interest.vote(bill, proposer == actor, "ban-absolute" not in self.laws, rng)
        return interest.choose(self.legal_moves(actor), rng)

    def _deal_in_order(self, rng: Random) -> Move:
        for player in self.players:
            if player not in self.roles:
                weights = list(map(self.copies_left, ROLE.words))
                return Move(DEALER, "assign", (player, rng.choices(list(ROLE.words), weights)[0]))
        return Move(DEALER, "draw", (self.short_of_chips()[0], rng.choice(COLOURS)))

    def view(self, viewer: str | None) -> dict[str, Any]:
        latest = self.motions[-1] if self.motions else None
        return {
            "scores": {
                p: self.score(p) if viewer is None or self.over else None for p in self.players
            },
            "worth": self.worth(with_secrets=viewer is None or self.over),
            "laws": [
                {
                    "bill": word,
                    "text": wording(word)._asdict(),
                    "permanent": self.is_permanent(word),
                }
                for word in self.laws
            ],
            "motion": latest and _shown(latest),
            "votes_held": self.round,
            "time_up": self.last_chances is not None,
            "seats": {player: self._seat(player, viewer) for player in self.players},
        }

    def _seat(self, player: str, viewer: str | None) -> dict[str, Any]:
        insider = knows(viewer, player)
        role = self.roles.get(player) if insider or self.over else None
        chips = self.chips[player] if insider else self.shown[player]
        return {
            "role": role,
            "role_text": role and personal_wording(role)._asdict(),
            "colour": self.colours.get(player) if insider or self.over else None,
            "chips": sorted(chips.listed(), key=COLOURS.index),
            "hidden_chips": len(self.chips[player]) - len(chips),
            "wildcards": self.wildcards[player] if insider else None,
            "voted": bool(self.voting) and player in self.ballots,
            "ballot": self.ballots.get(player) if insider else None,
        }


def _moves(actor: str, verb: str, *choices: Iterable[Any]) -> Iterator[Move]:
    return (Move(actor, verb, args) for args in product(*choices))


def _shown(motion: Motion) -> dict[str, Any]:
    return {
        "proposer": motion.proposer,
        "bill": motion.bill,
        "text": wording(motion.bill)._asdict(),
        "tally": dict(zip(VOTE.words, motion.tally, strict=False)),
        "passed": motion.passed,
    }
