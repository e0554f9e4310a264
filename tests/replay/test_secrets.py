"""Nobody learns a secret, in any game, with irregular moves and forfeits mixed in."""

from functools import cache
from random import Random

import pytest

from replay.analysis.search.matching import try_move
from replay.core import Seat, State
from replay.core.registry import game_slugs, get_game
from replay.games.black_and_white import play as tile_play
from replay.games.status_exchange import view as status_view
from tests.replay.support import (
    PENALTIES,
    by_game,
    irregular_match,
    irregular_move,
    ruling_sets,
    setups,
)

MOST_MOVES = 220
FORKS_PER_MATCH = 40
MOVES_AFTER_A_FORK = 8


# Acts of which only the parties know, and who those are. Worked out from the rules.
SECRET_ACTS = by_game("SECRET_ACTS")
# Open acts whose last argument is a secret, and who knows it.
SECRET_ARGUMENTS = by_game("SECRET_ARGUMENTS")
# Games in which a secret move can end the round, and so be shown at once.
OPENED_AT_ROUNDS_END = by_game("OPENED_AT_ROUNDS_END")
# What others may notice of a secret act all the same. It must not name whoever acted.
NOTICED = by_game("NOTICED")
OPEN_IRREGULAR_ACTS = by_game("OPEN_IRREGULAR_ACTS")


@cache
def histories(slug):
    """Between them, the matches use every value of every ruling, and every variant."""
    game = get_game(slug)
    return [
        irregular_match(
            setup,
            seed,
            irregular=0.3,
            penalties=seed % 2,
            strategy="hint",
            most_moves=MOST_MOVES,
        )[0]
        for seed, setup in enumerate(setups(game, 2 * len(ruling_sets(game))))
    ]


def heard(events, viewer):
    return [(event.key, event.details) for event in events if event.seen_by(viewer)]


def instances(slug, verb):
    """Positions with such an act: those that were played, and others put into the matches."""
    rng = Random(0)
    for history in histories(slug):
        yield from [(state, move) for state, move in history if move.verb == verb][:8]
        for state, _ in rng.sample(history, min(6, len(history))):
            if not get_game(slug).verb_named[verb].regular and (
                move := irregular_move(state, rng, [verb])
            ):
                yield state, move


@pytest.mark.parametrize("slug", game_slugs())
def test_every_irregular_act_is_known_to_be_either_secret_or_open(slug):
    verbs = get_game(slug).verb_named
    irregular = {name for name, verb in verbs.items() if not verb.regular} - set(PENALTIES)
    assert irregular - set(SECRET_ACTS.get(slug, ())) == OPEN_IRREGULAR_ACTS.get(slug, set())


@pytest.mark.parametrize(
    ("slug", "verb"), [(slug, verb) for slug, acts in SECRET_ACTS.items() for verb in acts]
)
def test_only_the_parties_learn_of_a_secret_act(slug, verb):
    found, noticed = list(instances(slug, verb)), NOTICED.get(slug, {}).get(verb, set())
    assert found
    for before, move in found:
        after = before.clone()
        events = after.narrate(move)
        assert heard(events, move.actor), move
        # A ruling may have the dealer punish the act at once, and the end reveals much.
        if move.actor in after.placed_last or after.over:
            continue
        for outsider in set(before.setup.roster.people) - SECRET_ACTS[slug][verb](before, move):
            told = heard(events, outsider)
            assert {key for key, _ in told} <= noticed, (outsider, move)
            assert all(move.actor not in details.values() for _, details in told)
            assert told or after.view(outsider) == before.view(outsider), (outsider, move)


@pytest.mark.parametrize(
    ("slug", "verb"), [(slug, verb) for slug, acts in SECRET_ARGUMENTS.items() for verb in acts]
)
def test_outsiders_are_told_and_shown_the_same_whatever_the_secret_is(slug, verb):
    rng, compared = Random(2), 0
    played = [pair for history in histories(slug) for pair in history if pair[1].verb == verb]
    kind = get_game(slug).verb_named[verb].params[-1].kind
    for before, move in rng.sample(played, min(25, len(played))):
        values = kind.values(before.setup.roster)
        tries = (move._replace(args=(*move.args[:-1], rng.choice(values))) for _ in range(30))
        other = next((m for m in tries if m != move and try_move(before.clone(), m)), None)
        if other is None:
            continue
        one, two = before.clone(), before.clone()
        told, told_too = one.narrate(move), two.narrate(other)
        if one.round > before.round and slug in OPENED_AT_ROUNDS_END:
            continue
        insiders = SECRET_ARGUMENTS[slug][verb](before, move)
        for outsider in set(before.setup.roster.people) - insiders:
            compared += 1
            assert heard(told, outsider) == heard(told_too, outsider), (outsider, move, other)
            assert one.view(outsider) == two.view(outsider), (outsider, move, other)
    assert compared


def parts_seen(state, player):
    """The parts of the view that the default strategy asks for."""
    game, seen = state.setup.game, []

    class Watched(Seat):
        def see(self, part):
            seen.append(super().see(part))
            return seen[-1]

    game.strategy(game.default_strategy)(Watched(state, player), Random(0))
    return seen


def assert_a_mover_sees_the_same_parts(one, two, viewers):
    movers = set() if one.over or two.over else set(one.movers()) & set(two.movers())
    if player := next((viewer for viewer in viewers if viewer in movers), None):
        assert parts_seen(one, player) == parts_seen(two, player), player


def another_move(state, move, rng):
    """The same person's other choice, an irregular move by anyone, a penalty, or no move."""
    kind = rng.random()
    if kind < 0.45 and move.actor in state.movers():
        return state.random_move(move.actor, rng)
    if kind < 0.55:
        return irregular_move(state, rng, PENALTIES)
    verbs = state.setup.game.verb_named
    if kind < 0.75 and not verbs[move.verb].regular:
        return irregular_move(state, rng, [move.verb])
    return irregular_move(state, rng) if kind < 0.9 else None


@pytest.mark.parametrize("slug", game_slugs())
def test_two_matches_that_someone_is_told_alike_look_alike_to_them(slug):
    """Forks a match at one move, and plays the same later moves in both."""
    rng = Random(1)
    for history in histories(slug):
        for index in rng.sample(range(len(history)), min(FORKS_PER_MATCH, len(history))):
            state, move = history[index]
            other = another_move(state, move, rng)
            if other == move:
                continue
            one, two = state.clone(), state.clone()
            viewers = list(state.setup.roster.people)
            later = [(same, same) for _, same in history[index + 1 :][:MOVES_AFTER_A_FORK]]
            for first, second in [(move, other), *later]:
                if not viewers or (second and not try_move(two.clone(), second)):
                    break
                told, told_too = one.narrate(first), two.narrate(second) if second else []
                viewers = [v for v in viewers if heard(told, v) == heard(told_too, v)]
                # Those who were told anything are the likeliest to have been shown too much.
                viewers.sort(key=lambda viewer: -len(heard(told, viewer)))
                for viewer in viewers[:4]:
                    assert one.view(viewer) == two.view(viewer), (viewer, move, other, first)
                if first is move or first is later[-1][0]:
                    assert_a_mover_sees_the_same_parts(one, two, viewers)


def blurt(state, audience, *event, **details):
    state.tell(*event, **details)


def true_hand_size(table, holder, viewer):
    return [None] * len(table.hands[holder])


@pytest.mark.parametrize(
    ("leak", "test", "case"),
    [
        (blurt, test_only_the_parties_learn_of_a_secret_act, ["status-exchange", "swap"]),
        (blurt, test_only_the_parties_learn_of_a_secret_act, ["gods-judgment", "rebuild"]),
        (
            blurt,
            test_outsiders_are_told_and_shown_the_same_whatever_the_secret_is,
            ["layoff", "go"],
        ),
        (true_hand_size, test_only_the_parties_learn_of_a_secret_act, ["status-exchange", "forge"]),
        (
            true_hand_size,
            test_two_matches_that_someone_is_told_alike_look_alike_to_them,
            ["status-exchange"],
        ),
    ],
)
def test_these_tests_catch_a_leak(monkeypatch, leak, test, case):
    owner, method = (State, "confide") if leak is blurt else (status_view, "_hand_seen")
    monkeypatch.setattr(owner, method, leak)
    with pytest.raises(AssertionError):
        test(*case)


def test_a_leak_in_a_part_of_the_view_is_caught(monkeypatch):
    monkeypatch.setattr(tile_play, "glance", lambda state, player: ((state.led,), None, []))
    with pytest.raises(AssertionError):
        test_two_matches_that_someone_is_told_alike_look_alike_to_them("black-and-white")
