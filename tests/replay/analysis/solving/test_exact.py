"""Solved values, against the design's figures and against solvers that share no code."""

from functools import reduce
from random import Random

import numpy as np
import pytest

from replay.analysis.play import sample_setup
from replay.analysis.search.exact import Budget
from replay.analysis.solving import solve_exactly
from replay.analysis.solving.beliefs import PublicPast
from replay.analysis.solving.dominance import dominated
from replay.analysis.solving.forest import Forest
from replay.analysis.solving.sequence_form import Equilibrium, SequenceForm
from replay.analysis.verify import verify
from replay.core import Cast, Game, Move, Number, Param, Verb
from replay.kit import Choice, Duel
from replay.kit.lookahead import after
from tests.replay.analysis.solving import brute_force
from tests.replay.analysis.solving.duels import cups, duel, solve, tiles, values

SEATS = ("ann", "bo")


@pytest.mark.parametrize(("rounds", "value"), [(1, 1 / 3), (2, 5 / 9)])
def test_sun_moon_star_has_the_known_values(rounds, value):
    found = solve(cups(rounds=rounds))
    assert (found["strength"], found["value"]) == (
        "solved",
        pytest.approx({"ann": value, "bo": 1 - value}),
    )
    assert len(found["moves"]) == 10
    assert [move["probability"] for move in found["moves"]] == [1] + [0] * 9


def test_three_rounds_of_sun_moon_star_are_solved():
    """The strong player's table comes from backward induction, in code of its own."""
    record = cups(rounds=3)
    found = solve(record)
    assert (found["strength"], found["sampled"]) == ("solved", False)
    start = verify(record).completion.setup.start()
    assert found["value"]["ann"] == pytest.approx(start.evaluation("ann"), abs=1e-4)
    assert list(values(found).values()) == sorted(values(found).values(), reverse=True)


@pytest.mark.parametrize("moves", ["", "ann bet", "ann bet sun=2 moon=1", "ann bet star=5"])
def test_every_bet_plays_on_as_a_sufficient_one_does(moves):
    completion = verify(cups(moves, chips=11)).completion
    state = reduce(after, completion.all_moves(), completion.setup.start())
    (mover,) = state.movers()

    def effect(move):
        """A reply matters by the chips that it wins on each symbol, and an opening by its piles."""
        return tuple([3 * n - sum(move.args) for n in move.args] if moves else sorted(move.args))

    legal = set(state.legal_moves(mover))
    short = set(state.setup.game.guide.sufficient_moves(state, mover))
    assert short <= legal
    assert set(map(effect, short)) == set(map(effect, legal))


def stakes(player, bet):
    return "{} bet sun={} moon={} star={}".format(player, *bet)


@pytest.mark.parametrize("seed", range(10))
def test_every_bet_has_the_value_that_brute_force_gives(seed):
    rng = Random(seed)
    chips, rounds = rng.choice([(2, 2), (2, 2), (5, 1), (6, 1)])
    first = rng.choice(brute_force.bets(0, chips // 2))
    found = solve(cups(stakes("ann", first), rounds, chips))
    replies = brute_force.bets(2 * sum(first), chips)
    expected = [1 - brute_force.after_both_bets(chips, chips, rounds, first, b) for b in replies]
    assert list(values(found).values()) == pytest.approx(sorted(expected, reverse=True))
    reply = rng.choice(replies)
    both = cups(f"{stakes('ann', first)}; {stakes('bo', reply)}", rounds, chips)
    assert solve(both)["value"]["bo"] == pytest.approx(expected[replies.index(reply)])
    (played,) = (move for move in solve(both, line=5)["moves"] if move["played"])
    assert played["value"] == pytest.approx(expected[replies.index(reply)])


@pytest.mark.parametrize("size", [3, 4])
def test_a_few_tiles_are_even(size):
    found = solve(tiles(size))
    assert (found["strength"], found["value"]["ann"]) == ("solved", pytest.approx(1 / 2))
    assert not found["assumes_beliefs"]


def test_five_tiles_are_solved_by_a_mixed_strategy_that_no_response_beats():
    found = solve(tiles(5))
    mixed = [move for move in found["moves"] if move["probability"]]
    assert (found["strength"], found["method"]) == ("solved", "sequence-form")
    assert found["exploitability"] < 1e-6
    assert len(mixed) > 1
    assert sum(move["probability"] for move in mixed) == pytest.approx(1)
    assert [move["value"] for move in mixed] == pytest.approx([found["value"]["ann"]] * len(mixed))


@pytest.mark.parametrize(
    ("size", "count", "seed"),
    [(3, 0, 0), *((4, 1 + n % 3, n) for n in range(6)), *((5, 4 + n % 3, n) for n in range(9))],
)
def test_a_public_subgame_has_the_value_that_brute_force_gives(size, count, seed):
    rng, played = Random(seed), ()
    while len(played) < count:
        spent = brute_force.own_tiles(played, brute_force.seen_after(played)[2])
        played += (rng.choice([tile for tile in range(size) if tile not in spent]),)
    seats = brute_force.seen_after(played)[0]
    moves = "; ".join(f"{SEATS[s]} play {tile}" for s, tile in zip(seats, played, strict=True))
    found = solve(tiles(size, moves))
    assert found["strength"] == "solved"
    assert found["exploitability"] < 1e-6
    assert found["public_value"]["ann"] == pytest.approx(brute_force.tile_game_value(size, played))
    mean = sum(move["probability"] * move["value"] for move in found["moves"])
    assert mean == pytest.approx(found["value"][found["mover"]], abs=1e-6)


def test_the_best_response_check_fails_a_strategy_that_can_be_beaten():
    start, budget = verify(tiles(3)).completion.setup.start(), Budget(10_000)
    past = PublicPast(start, SEATS, budget)
    form = SequenceForm(Forest(past.positions, SEATS, budget), past.worlds((0, 1))[0])
    careless = form.own.as_plan(np.ones(form.own.size))
    assert form.is_sound(form.solve())
    assert not form.is_sound(Equilibrium(careless, form.solve().rival_plan))


def test_a_choice_is_left_out_only_if_another_is_never_worse():
    """After 1 comes a choice of 3 or 4, and after 2 one of 5 or 6. The rival has 7 and 8."""
    sets = [(0, 1, 3), (1, 3, 5), (2, 5, 7)]
    cells = [(3, 7, 1), (3, 8, 1), (4, 7, 1), (5, 7, 1), (6, 8, 1)]
    needless, left = dominated(sets, cells)
    assert needless == [4]
    assert sorted(left) == [(7, 1, -1), (7, 5, -1), (8, 1, -1), (8, 6, -1)]
    # Once 5 is as good as 6 against both, 1 and 2 can be compared too.
    needless, left = dominated(sets, [*cells, (5, 8, 2)])
    assert (sorted(needless), sorted(left)) == ([1, 4, 6], [(7, 0, -1), (8, 0, -2)])


def test_lines_that_are_already_decided_are_not_followed():
    """Ann has won two rounds of four, and her 3 cannot lose whenever she plays it."""
    state = verify(tiles(4)).completion.setup.start()
    for seat, tile in (("ann", 2), ("bo", 1), ("ann", 1), ("bo", 0)):
        state.apply(Move(seat, "play", (tile,)))
    (tree,) = Forest([state], SEATS, Budget(100)).trees
    assert [leaf[3] for leaf in tree.leaves] == [1, 1]


def test_a_move_is_valued_against_a_rival_who_punishes_it():
    """Ann's 2 has beaten the only white tile, so her 0 and 1 face 0 and 2. Bo sees the colour,
    and ties the 0 with his own and takes the 1 with his 2: one round each, whatever she leads."""
    assert values(solve(tiles(3, "ann play 2; bo play 1"))) == pytest.approx(
        {"ann play 0": 1 / 2, "ann play 1": 1 / 2}
    )
    # If she opens with the 2, Bo gives up his 0, and then wins both rounds that are left.
    assert values(solve(tiles(3)))["ann play 2"] == pytest.approx(0)


def test_the_rivals_hidden_tile_changes_nothing():
    assert solve(tiles(4, "ann play 0")) == solve(tiles(4, "ann play 2"))
    assert solve(tiles(4, "ann play 0"))["assumes_beliefs"]


def test_a_value_that_hangs_on_overtime_is_not_called_solved():
    found = solve(tiles(3, tie="overtime"))
    assert (found["strength"], found["meets_overtime"]) == ("searched", True)
    assert found["value"]["ann"] == pytest.approx(1 / 2)
    won = solve(tiles(3, "ann play 1; bo play 0; ann play 2; bo play 1", tie="overtime"))
    assert (won["strength"], won["value"]["ann"]) == ("solved", 1)


def test_a_forced_win_is_proved_in_a_game_that_need_never_end():
    """Ann stakes nothing, and Bo's one chip can become only three."""
    lead = "ann bet; bo bet sun=3; dealer reveal moon"
    found = solve(cups(lead, rounds=2, rulings="tie=extra-round"), instead="bo bet")
    assert (found["strength"], found["value"]["ann"]) == ("solved", 1)
    level = verify(cups(rulings="tie=extra-round", chips=1)).completion.setup.start()
    assert solve_exactly(level, "ann", 5_000) is None


class Pennies(Duel):
    """Both choose at once. The first player wins on two 1s, ties on two 0s, and else loses."""

    __slots__ = ("coins",)
    is_sealed = True

    def __init__(self, setup):
        super().__init__(setup)
        self.coins = {}

    def movers(self):
        return tuple(player for player in self.players if player not in self.coins)

    def choices(self, actor):
        yield Choice("show", (0, 1))

    def score(self, player):
        return 0

    def show(self, player, coin):
        self.coins[player] = coin
        self.confide((player,) if self.is_sealed else self.players, "coin", "coin", coin=coin)
        if len(self.coins) == 2:
            winners = {2: self.players[:1], 0: self.players, 1: self.players[1:]}
            self.finish(winners[sum(self.coins.values())], (), "coin")


def pennies():
    verb = Verb("show", "공개", Pennies.show, "coin", (Param("coin", Number(0, 1)),))
    game = Game(slug="pennies", version=1, state=Pennies, cast=Cast(), verbs=(verb,), strategies={})
    return sample_setup(game).start()


@pytest.mark.parametrize(("mover", "value"), [("p1", 1 / 3), ("p2", 2 / 3)])
def test_sealed_choices_are_solved_as_simultaneous(mover, value):
    """Each makes the other indifferent: p / 2 = 1 - p."""
    solution = solve_exactly(pennies(), mover, 1_000)
    assert solution.value == pytest.approx(value)
    assert [often for _, often in solution.moves.values()] == pytest.approx([2 / 3, 1 / 3])


def test_a_race_in_the_open_is_not_solved_as_if_it_had_turns(monkeypatch):
    monkeypatch.setattr(Pennies, "is_sealed", False)
    assert solve_exactly(pennies(), "p1", 1_000) is None


def test_a_search_stops_at_its_budget():
    start = verify(cups(rounds=2)).completion.setup.start()
    assert solve_exactly(start, "ann", 500) is None
    assert solve_exactly(verify(duel("laser-chess")).completion.setup.start(), "ann", 500) is None
