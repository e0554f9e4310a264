"""What a solver may rely on, in every game."""

from itertools import islice
from random import Random

import pytest

from replay.analysis.search.matching import try_move
from replay.core import DEALER, History, Seat
from replay.core.registry import game_slugs, get_game
from replay.core.state import MOST_SENSIBLE_MOVES
from tests.replay.test_every_game import matches, some_positions
from tests.replay.test_secrets import histories

pytestmark = pytest.mark.parametrize("slug", game_slugs())


def outlook(state):
    scores = [state.score(player) for player in state.players]
    movers = () if state.over else state.movers()
    moves = [list(islice(state.legal_moves(actor), 20)) for actor in movers[:2]]
    return state.position_key(), scores, movers, moves, state.winners, state.losers


def test_a_position_plays_on_alike_without_its_history(slug):
    forgotten = get_game(slug).guide.history
    for history, _ in matches(slug):
        for start in range(0, len(history), 1 + len(history) // 4):
            state = history[start][0].clone()
            twin, opening = state.clone(), state.setup.start()
            for name in forgotten:
                setattr(twin, name, getattr(opening, name))
            for _, move in history[start:][:80]:
                state.apply(move)
                twin.apply(move)
                assert outlook(twin) == outlook(state)


def test_a_position_key_holds_no_history_and_tells_positions_apart(slug):
    positions = some_positions(slug)
    keys = [state.position_key() for state in positions]
    assert not any(isinstance(part, History) for key in keys for part in key)
    first = {}
    for key, state in zip(keys, positions, strict=True):
        assert outlook(first.setdefault((id(state.setup), key), state)) == outlook(state)


def test_sensible_moves_are_few_legal_and_always_the_same(slug):
    for state in some_positions(slug, 15):
        for actor in set(state.movers()[:2]) - {DEALER}:
            moves = state.sensible_moves(actor)
            assert 0 < len(moves) == len(set(moves)) <= MOST_SENSIBLE_MOVES
            assert all(move.actor == actor and try_move(state.clone(), move) for move in moves)
            assert moves == state.clone().sensible_moves(actor)


def test_an_evaluation_is_a_share_and_ends_as_the_result(slug):
    ends = [end for _, end in matches(slug) if end.over]
    for state in some_positions(slug, 15) + ends:
        shares = [state.evaluation(player) for player in state.players]
        assert all(0 <= share <= 1 for share in shares)
        if get_game(slug).is_duel:
            assert sum(shares) == pytest.approx(1)
    for end in (end for end in ends if end.winners and end.losers):
        assert end.evaluation(end.winners[0]) == 1
        assert all(end.evaluation(player) == 0 for player in set(end.losers) - set(end.winners))


def test_a_game_has_secrets_if_someone_is_not_told_something(slug):
    ends = [history[-1][0] for history in histories(slug)]
    is_confided = any(e.audience is not None for end in ends for e in end.events_told(None))
    assert get_game(slug).has_secrets == is_confided


def test_a_seat_has_the_events_that_it_was_told(slug):
    history, end = matches(slug)[0]
    player = Random(0).choice(end.players)
    events = [event for state, move in history for event in state.clone().narrate(move)]
    told = [e for e in events if e.audience is None or player in e.audience]
    assert Seat(end.clone(), player).events == told != []
