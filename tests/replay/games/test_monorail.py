from dataclasses import replace
from functools import cache
from random import Random

import pytest

from replay.analysis.play import Lineup, play_out, sample_setup
from replay.core import Move, Seat
from replay.core.registry import get_game
from replay.games.monorail.play import strategies
from replay.games.monorail.rules.loops import every_loop
from replay.games.monorail.rules.track import STATION, is_loop
from replay.kit.lookahead import after
from tests.replay.assumed import assumed
from tests.replay.support import Rules

rules = Rules("monorail", players="ann, bo")


def lays(player, tiles):
    """`lays("ann", "i7 sw, i6 nw")`"""
    return "; ".join(f"{player} lay {tile}" for tile in tiles.split(", "))


# The smallest loop, round the squares under the station. It lacks only f6 and f7.
RIGHT_END = lays("ann", "i7 sw, i6 nw") + "; ann stop"
NEARLY = f"{RIGHT_END}; {lays('bo', 'h6 ew, g6 ew')}; bo stop"
SMALLEST = "i7 sw, i6 nw, h6 ew, g6 ew, f6 ne, f7 se"
# The station's track runs into the side of this tile.
BLOCKED = "ann lay i7 ns; ann stop"


def conserved(state):
    return len(state.tiles) + state.stock


@pytest.mark.clause("station")
def test_the_station_is_two_tiles_of_one_straight():
    assert rules.state("").view(None)["tiles"] == {"g7": "ew", "h7": "ew"}
    rules.refuses("ann lay h7 ns", "square-taken", "touching")
    rules.gives(BLOCKED, "loops=0")


@pytest.mark.clause("tiles")
@pytest.mark.parametrize("shape", ["ew", "ns", "ne", "nw", "se", "sw", "위왼쪽"])
def test_each_of_sixteen_shared_tiles_may_lie_any_way(shape):
    rules.gives(f"check stock=16; ann lay g8 {shape}; ann stop; bo lay g6 {shape}", "stock=14")


@pytest.mark.clause("turn")
def test_a_turn_is_one_to_three_tiles():
    rules.refuses("bo lay i7 ew", "out-of-turn", "turn")
    rules.refuses("ann stop", "must-lay", "turn")
    rules.gives(f"{NEARLY}; ann lay f7 se; ann stop", "turns=3")
    rules.refuses(lays("ann", "i7 ew, j7 ew, k7 ew, l7 ew"), "out-of-turn", "turn")


@pytest.mark.clause("touching")
def test_a_tile_touches_along_an_edge_though_its_track_need_not_join():
    rules.state("ann lay g8 ns")
    rules.refuses("ann lay i8 ew", "not-touching", "touching")
    rules.refuses("ann lay i7 ew; ann lay i7 ns", "square-taken", "touching")


@pytest.mark.clause("one-contact")
@pytest.mark.parametrize("tiles", ["h8 ns, h9 ns, h10 ns", "i7 ew, i8 ew, i6 ew"])
def test_only_one_tile_of_a_turn_need_touch_the_earlier_layout(tiles):
    rules.gives(lays("ann", tiles), "turns=1")


@pytest.mark.clause("row")
@pytest.mark.parametrize("reading", ["unbroken", "gaps"])
@pytest.mark.parametrize("tiles", ["i7 ew, h8 ew", "i7 ew, i8 ew, j8 ew"])
def test_the_tiles_of_a_turn_lie_in_one_line(tiles, reading):
    rules.refuses(lays("ann", tiles), "not-in-line", "row", rulings=f"row={reading}")


@pytest.mark.clause("side-by-side")
@pytest.mark.ruling("row=unbroken", "row=gaps")
def test_a_line_may_cross_the_layout_only_if_gaps_are_allowed():
    across = lays("ann", "h8 ew, h6 ew")
    rules.refuses(across, "not-beside", "side-by-side")
    rules.gives(across, "stock=14", rulings="row=gaps")
    rules.refuses("ann lay h8 ew; ann lay h10 ew", "not-touching", "touching", rulings="row=gaps")


@pytest.mark.clause("loop")
def test_whoever_closes_the_loop_wins_with_tiles_to_spare():
    rules.gives(f"{NEARLY}; {lays('ann', 'f6 ne, f7 se')}", "winners=ann closed=yes stock=10")
    rules.gives(f"{NEARLY}; ann lay f6 ne; ann stop; bo lay f7 se", "winners=bo losers=ann")
    rules.gives(f"{NEARLY}; {lays('ann', 'f6 ne, f7 ew')}", "over=no")


@pytest.mark.clause("loop")
def test_a_loop_that_leaves_out_a_tile_wins_nothing():
    moves = f"{NEARLY}; ann lay g8 ew; ann stop; {lays('bo', 'f6 ne, f7 se')}"
    rules.gives(moves, "over=no closed=no loops=0")


@pytest.mark.clause("loop")
def test_a_ring_that_misses_the_station_wins_nothing():
    moves = f"{lays('ann', 'g8 ne, h8 nw')}; ann stop; {lays('bo', 'g9 se, h9 sw')}"
    rules.gives(moves, "over=no loops=0")


@pytest.mark.clause("impossible")
def test_a_declaration_loses_if_the_rival_closes_the_loop_and_otherwise_wins():
    rules.gives(f"ann declare; {lays('bo', SMALLEST)}", "declarer=ann winners=bo")
    astray = lays("bo", SMALLEST.replace("f7 se", "f7 ew"))
    rules.gives(f"ann declare; {astray}", "winners=ann closed=no", options="tiles=6")
    rules.gives(f"ann declare; {lays('bo', SMALLEST)}", "winners=bo", options="tiles=6")


@pytest.mark.clause("impossible")
def test_a_declaration_takes_a_whole_turn_and_is_made_once():
    rules.refuses("ann lay i7 ns; ann declare", "turn-begun", "impossible")
    rules.refuses("ann declare; bo declare", "must-finish", "impossible")
    rules.refuses("ann declare; bo lay i7 ew; ann lay j7 ew", "out-of-turn", "turn")


@pytest.mark.clause("finishing")
def test_the_rival_finishes_alone_or_gives_up():
    rules.gives(f"{BLOCKED}; bo declare; ann concede", "winners=bo")
    rules.refuses("ann concede", "not-declared", "finishing")
    rules.refuses("ann declare; bo lay i7 ew; bo stop", "must-finish", "turn")
    rules.refuses("ann declare; bo lay a1 ew", "not-touching", "touching")
    assert "finishing" in assumed(rules, "ann declare; bo lay i7 ew")


@pytest.mark.clause("last-tile")
def test_with_the_stock_gone_the_next_player_can_only_declare_and_wins():
    spent = f"{NEARLY}; {lays('ann', 'f6 ew, f7 ew')}"
    assert list(rules.state(spent, options="tiles=6").legal_moves("bo")) == [Move("bo", "declare")]
    rules.refuses(f"{spent}; bo lay g8 ew", "no-tiles", "tiles", options="tiles=6")
    rules.gives(f"{spent}; bo declare", "winners=bo", options="tiles=6")
    assert "has no tile with which" in rules.story(f"{spent}; bo declare", options="tiles=6")
    assert "last-tile" in assumed(rules, spent, options="tiles=6")


def test_playing_on_without_a_loop_is_noted_but_spoiling_it_or_answering_a_declaration_is_not():
    rules.gives(f"{BLOCKED}; bo lay g8 ew", "overlooked.bo=yes overlooked.ann=no")
    rules.gives(lays("ann", "i7 ns, i8 ns"), "overlooked.ann=no")
    rules.gives(f"{BLOCKED}; bo declare; ann lay g8 ew", "overlooked.ann=no")


def test_every_listed_loop_is_one_and_the_small_ones_are_all_there():
    """Six tiles make a ring of 4 by 2, above or below. Two more stretch it to the left or the
    right, or push out a part of its far side: 2 + (3 + 2 + 1) ways on each side of the station."""
    assert all(is_loop({**STATION, **dict(loop)}) for loop in every_loop()[::50])
    rules.gives("", "loops=2", options="tiles=7")
    assert sum(len(loop) == 8 for loop in every_loop()) == 16


def test_the_sufficient_moves_lose_nothing_against_trying_every_move():
    """Near the end of the stock, where every legal move can be followed to the end."""
    game, rng, seen = get_game("monorail"), Random(0), set()

    @cache
    def wins(key, player):
        state = positions[key]
        if state.over:
            return player in state.winners
        results = (wins(kept(after(state, m)), player) for m in state.legal_moves(state.lead))
        return any(results) if state.lead == player else all(results)

    def kept(state):
        positions[state.position_key()] = state
        return state.position_key()

    for number in range(16):
        setup = sample_setup(game, {"row": ("unbroken", "gaps")[number % 2]})
        state, positions = replace(setup, options={"tiles": 6}).start(), {}
        wins.cache_clear()
        while not state.over:
            if state.stock <= 1 + (number < 2):
                mover, short = state.lead, game.guide.sufficient_moves(state, state.lead)
                found = any(wins(kept(after(state, move)), mover) for move in short)
                assert found == wins(kept(state), mover)
                seen.add(found)
            state = after(state, state.hint(state.lead, rng))
    assert seen == {True, False}


@pytest.mark.parametrize("seed", range(2))
def test_the_strong_player_wins_from_either_seat_against_the_default(seed):
    game = get_game("monorail")
    state = sample_setup(game).start()
    player = state.players[seed]
    play_out(state, Lineup(game, "careful", {player: "strong"}), Random(seed))
    assert state.winners == (player,)


def test_a_remembered_proof_costs_the_strong_player_what_a_new_one_does(monkeypatch):
    """Were it free, the same budget would reach further in each match, and at last to a win."""
    monkeypatch.setattr(strategies, "POSITIONS", 5_000)
    monkeypatch.setattr(strategies, "_proof", cache(strategies._proof.__wrapped__))
    seat = Seat(sample_setup(get_game("monorail")).start(), "p1")
    first, proofs = strategies.strong(seat, Random(0)), strategies._proof.cache_info().misses
    assert strategies.strong(seat, Random(0)) == first
    assert strategies._proof.cache_info()[:2] == (proofs, proofs)


# For the suites that every game runs.
SET_BY_THE_RULES = {"tiles"}
ODD_OPTIONS = [{"tiles": 6}]
SHORT_MATCH = {"options": {"tiles": 6}}
SPOILERS = ("jun-seok", "yeon-seung", "이준석", "최연승")
