"""Moves, refusals and conditions in every game's own words."""

from collections import defaultdict
from functools import cache
from random import Random
from string import Formatter

import pytest

from replay.analysis.play import sample_setup
from replay.analysis.search.matching import checked
from replay.core import DEALER, Move, Refusal
from replay.core.registry import game_slugs, get_game
from replay.core.rulebook import rulebook
from replay.language.narration import Narrator
from replay.record import read_text
from tests.replay.support import irregular_match
from tests.support.plain_words import jargon

every_game = pytest.mark.parametrize("slug", game_slugs())
both_languages = pytest.mark.parametrize("language", ["en", "ko"])


@cache
def history(slug):
    setup = sample_setup(get_game(slug))
    matches = (irregular_match(setup, seed, strategy="hint", most_moves=200) for seed in range(3))
    return [turn for turns, _ in matches for turn in turns]


def narrator_for(slug, language):
    game = get_game(slug)
    people = sample_setup(game).roster.people
    called = "Player {}" if language == "en" else "참가자{}"
    return Narrator(game, language, {p: called.format(n) for n, p in enumerate(people)})


def faults(sentences, language, slug):
    ids = sample_setup(get_game(slug)).roster.people
    found = {s: jargon(s, language) + [w for w in ids if w in s] for s in sentences}
    return {sentence: words for sentence, words in found.items() if words}


@cache
def provoked(slug):
    """Real refusals: moves made at the wrong time, by the wrong person, or with a part changed."""
    game, rng, turns = get_game(slug), Random(0), history(slug)
    refusals = defaultdict(list)
    for state, played in turns * (1500 // len(turns) + 1):
        roster = state.setup.roster
        actor, verb, args = rng.choice((played, played, rng.choice(turns)[1]))
        args = list(args)
        if args and rng.random() < 0.7:
            place = rng.randrange(len(args))
            other = rng.choice([move for _, move in turns if move.verb == verb]).args[place]
            values = game.verb_named[verb].params[place].kind.values(roster) or [other]
            wild = [-1, 10**6] if type(other) is int else []
            args[place] = rng.choice([other, rng.choice(values), rng.choice(values), *wild])
        if rng.random() < 0.3:
            actor = rng.choice((*roster.people, DEALER))
        try:
            state.clone().apply(checked(state, Move(actor, verb, tuple(args))))
        except Refusal as refusal:
            refusals[refusal.code, refusal.clause].append(refusal)
    return [refusal for alike in refusals.values() for refusal in alike[:10]]


@every_game
@both_languages
def test_a_real_refusal_holds_no_notation_or_id(slug, language):
    assert len({refusal.code for refusal in provoked(slug)}) >= 3
    assert faults(map(narrator_for(slug, language).refusal, provoked(slug)), language, slug) == {}


@every_game
@both_languages
def test_no_refusal_or_event_is_written_with_notation_or_an_id(slug, language):
    book = rulebook(slug)
    templates = (t.in_language(language) for t in (*book.refusals.values(), *book.events.values()))
    wordings = [" … ".join(part[0] for part in Formatter().parse(t)) for t in templates]
    assert faults(wordings, language, slug) == {}


@every_game
@both_languages
def test_a_move_and_what_comes_of_it_are_told_without_notation_or_an_id(slug, language):
    narrator, said = narrator_for(slug, language), set()
    for state, move in history(slug):
        said |= {narrator.move(move), *narrator.events(state.clone().narrate(move))}
    assert faults(said, language, slug) == {}


@every_game
def test_a_value_said_to_follow_from_a_move_is_the_same_wherever_the_move_is_made(slug):
    events, values = rulebook(slug).events, defaultdict(set)
    for state, move in history(slug):
        for event in state.clone().narrate(move):
            english, korean = (
                {name for _, name, _, flag in Formatter().parse(text) if flag}
                for text in events[event.key]
            )
            assert english == korean
            for name in english:
                values[move, event.key, name].add(event.details[name])
    assert {key: seen for key, seen in values.items() if len(seen) > 1} == {}


@pytest.mark.parametrize(
    ("check", "english", "korean"),
    [
        ("openings.ann>=0,1", ": 0, 1, and perhaps more", "타일에 0, 1 포함"),
        ("openings.ann<=0,1", ": none besides 0, 1", "타일에 0, 1 말고는 없음"),
        ("openings.ann>0,1", ": 0, 1, and at least one more", "타일에 0, 1 말고도 더 있음"),
        ("openings.ann<0,1", ": only some of 0, 1, or none", ": 0, 1 중 일부뿐이거나 없음"),
        ("winners!=ann", "Winner: anything but exactly ann", "승자가 정확히 ann인 것은 아님"),
        ("winners>=ann", "ann wins", "ann 승리"),
        ("losers>=ann", "ann loses", "ann 패배"),
        ("openings.ann!=none", ": one or more", ": 하나 이상 있음"),
        ("score.ann>=3", ": at least 3", ": 3 이상"),
        ("score.ann=3|4", ": 3 or 4", ": 3 또는 4"),
        ("lost.ann=yes", "ann loses", "ann 패배"),
        ("lost.ann=no", "ann does not lose", "ann 패배 모면"),
    ],
)
def test_a_condition_is_worded_for_its_kind(check, english, korean):
    record = read_text(f"game: black-and-white\nplayers: ann, bo\ncheck {check}\n")
    (condition,) = record.lines[0].conditions
    assert Narrator(record.game, "en").condition(condition).endswith(english)
    assert Narrator(record.game, "ko").condition(condition).endswith(korean)


def test_a_duel_that_both_win_is_a_tie():
    state = sample_setup(game := get_game("sun-moon-star")).start()
    state.events = []
    state.finish(state.players, (), "tie")
    assert Narrator(game, "en").events(state.events) == ["The match is a tie: p1, p2 finish level."]


@pytest.mark.parametrize(
    ("stakes", "en", "ko"),
    [
        ((0, 0, 48), "bo stakes 48 on the star", "bo가 별에 48개를 겁니다"),
        ((2, 0, 1), "bo stakes 2 on the sun and 1 on the star", "bo가 해에 2개, 별에 1개를 겁니다"),
        ((0, 0, 0), "bo stakes nothing", "bo가 칩을 걸지 않습니다"),
    ],
)
def test_a_move_leaves_out_the_arguments_that_are_at_their_default(stakes, en, ko):
    game, move = get_game("sun-moon-star"), Move("bo", "bet", stakes)
    assert [Narrator(game, language).move(move) for language in ("en", "ko")] == [en, ko]
