"""Two duels solved the slow way, from their rule text. Nothing here uses the engine."""

from fractions import Fraction
from functools import cache
from itertools import permutations, product

import numpy as np
from scipy.optimize import linprog


def sign(number):
    return (number > 0) - (number < 0)


def bets(least, most):
    return [bet for bet in product(range(most + 1), repeat=3) if least <= sum(bet) <= most]


@cache
def first_bettor(own, rival, rounds):
    """Sun Moon Star: the chance of whoever bets first next."""
    if not (own and rival and rounds):
        return Fraction(1 + sign(own - rival), 2)
    return max(after_first_bet(own, rival, rounds, bet) for bet in bets(0, min(own, rival // 2)))


def after_first_bet(own, rival, rounds, bet):
    replies = bets(2 * sum(bet), rival)
    return min(after_both_bets(own, rival, rounds, bet, reply) for reply in replies)


def after_both_bets(own, rival, rounds, bet, reply):
    stacks = [
        (rival - sum(reply) + 3 * theirs, own - sum(bet) + 3 * ours)
        for ours, theirs in zip(bet, reply, strict=True)
    ]
    return 1 - sum(first_bettor(*pair, rounds - 1) for pair in stacks) / 3


def seen_after(tiles):
    """Black and White, from the tiles in the order played: who played each, what was public,
    whose turn it is, and seat 0's lead."""
    leader, seats, public, lead = 0, [], [], 0
    for index, tile in enumerate(tiles):
        seats.append(leader if index % 2 == 0 else 1 - leader)
        public.append(tile % 2)
        if index % 2:
            result = sign(tiles[index - 1] - tile)
            public.append(result)
            lead += result if leader == 0 else -result
            leader = 1 - leader if result < 0 else leader
    return seats, tuple(public), leader if len(tiles) % 2 == 0 else 1 - leader, lead


def own_tiles(tiles, seat):
    return tuple(tile for tile, by in zip(tiles, seen_after(tiles)[0], strict=True) if by == seat)


def lookalikes(size, played):
    """Every order of play that shows the same colours and results. All are equally likely."""
    seats, public, *_ = seen_after(played)
    for hands in product(*(permutations(range(size), seats.count(seat)) for seat in (0, 1))):
        left = list(map(iter, hands))
        tiles = tuple(next(left[seat]) for seat in seats)
        if seen_after(tiles)[:2] == (seats, public):
            yield tiles


def tile_game_value(size, played):
    """To seat 0, ties drawn. It is the normal form, where the engine uses sequences: each player
    mixes whole plans, and best responses are added until neither finds a better one."""
    starts = list(lookalikes(size, played))

    @cache
    def node(tiles):
        _, public, seat, lead = seen_after(tiles)
        own = own_tiles(tiles, seat)
        return seat, (public, own), [t for t in range(size) if t not in own], (1 + sign(lead)) / 2

    def payoff(plans, tiles):
        while len(tiles) < 2 * size:
            seat, known, hand, _ = node(tiles)
            tiles += (plans[seat].get(known, hand[0]),)
        return node(tiles)[3]

    def respond(seat, cases):
        """The best plan against weighted (tiles, rival's plan), and what it gets for seat 0."""
        total, plan, groups = 0.0, {}, {}
        for tiles, rival, weight in cases:
            while len(tiles) < 2 * size and node(tiles)[0] != seat:
                tiles += (rival.get(node(tiles)[1], node(tiles)[2][0]),)
            if len(tiles) == 2 * size:
                total += weight * node(tiles)[3]
            else:
                groups.setdefault(node(tiles)[1], []).append((tiles, rival, weight))
        for known, group in groups.items():
            tried = {
                tile: respond(seat, [((*tiles, tile), *rest) for tiles, *rest in group])
                for tile in node(group[0][0])[2]
            }
            tile = (min if seat else max)(tried, key=lambda tile: tried[tile][0])
            total, plan = total + tried[tile][0], plan | tried[tile][1] | {known: tile}
        return total, plan

    @cache
    def cell(row, column):
        return np.mean([payoff((plans[0][row], plans[1][column]), tiles) for tiles in starts])

    plans = [[{}], [{}]]
    while True:
        count = range(len(plans[0]))
        matrix = np.array([[cell(row, column) for column in count] for row in count])
        mixes, values = (best_mix(matrix), best_mix(1 - matrix.T)), []
        for seat, rivals in ((0, plans[1][:]), (1, plans[0][:])):
            mixed = [pair for pair in zip(rivals, mixes[1 - seat], strict=True) if pair[1] > 0]
            cases = [(tiles, plan, p / len(starts)) for tiles in starts for plan, p in mixed]
            value, plan = respond(seat, cases)
            values.append(value)
            plans[seat].append(plan)
        if values[0] - values[1] < 1e-8:
            return values[0]


def best_mix(matrix):
    rows, columns = matrix.shape
    weights = linprog(np.ones(rows), A_ub=-(matrix.T + 1), b_ub=-np.ones(columns)).x
    return weights / weights.sum()
