"""How people vote and divide the room, and a strategy."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from statistics import fmean

from replay.core import DEALER, Condition, Guide, Move, Seat
from replay.games.king_game import view
from replay.games.king_game.rules import DIVISION, REBELLION, SMALLEST_ZONE, KingGame
from replay.kit import without


def urge(state: KingGame, actor: str) -> float:
    """A rebellion is dear, and so rare."""
    return 0.004 if state.stage == REBELLION and actor != DEALER else 1.0


def aim(state: KingGame, actor: str, rng: Random, wanted: Sequence[Condition] = ()) -> Move:
    """Votes gather behind a leader. A king favours those who lag behind their recorded
    score, or without one, behind the usual pace."""
    if state.votes.cast and rng.random() < 0.6:
        return Move(actor, "vote", (rng.choice(state.votes.cast)[1],))
    if state.stage != DIVISION:
        return state.random_move(actor, rng)
    goals = {
        goal.ref.keys[0]: fmean(value for value in goal.values if isinstance(value, int))
        for goal in wanted
        if goal.ref.fact.name == "score" and goal.op == "=" and None not in goal.values
    }
    size = len(state.players)
    share = (state.round + 1) / size
    ahead = {p: state.points[p] + 0.5 - goals.get(p, size / 4) * share for p in state.players}

    def cost(move: Move) -> float:
        a, b = state.would_score(frozenset(move.args[0]))
        return sum(ahead[player] for player in (*a, *b))

    tries = 4 * (state.round + 1) if goals else 3
    return min((state.random_move(actor, rng) for _ in range(tries)), key=cost)


def trios(state: KingGame, king: str) -> Iterator[Move]:
    """The king stands with two others: the smallest zone in which anyone can score."""
    for company in combinations(without(state.players, king), 2):
        yield Move(king, "divide", (tuple(sorted([king, *company])),))


GUIDE = Guide(urge=urge, hint=aim, aim=aim, sensible_moves=trios, history=("picks", "rounds"))


def schemer(seat: Seat, rng: Random) -> Move | None:
    """As king, stand with two players who probably hold the other finger."""
    stage = seat.see(view.stage)
    if stage == REBELLION:
        return None
    if stage != DIVISION:
        return seat.random_move(rng)
    players, rounds = seat.setup.roster.players, seat.see(view.rounds)
    others = [player for player in players if player != seat.player]
    if len(rounds) % 2:
        # The fingers are last round's, when scorers and non-scorers of one zone differed.
        zone_a, scorers = rounds[-1]
        mates = [player for player in others if (player in zone_a) == (seat.player in zone_a)]
        unlike = [player for player in mates if (player in scorers) != (seat.player in scorers)]
        others = unlike if len(unlike) >= 2 else others
    company = rng.sample(others, min(2, len(players) - SMALLEST_ZONE - 1))
    return Move(seat.player, "divide", (tuple(sorted([seat.player, *company])),))
