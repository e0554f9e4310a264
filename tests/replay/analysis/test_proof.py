"""A proof is as sound as a game's declaration, so both are held against the engine."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from replay.analysis.play import sample_setup
from replay.analysis.questions import Question, Unanswerable, proof, split
from replay.analysis.questions.pairs import play_pair
from replay.analysis.questions.proof import prove
from replay.analysis.questions.question import Asked
from replay.analysis.search.anneal import Annealer
from replay.analysis.search.completion import Completion
from replay.analysis.search.matching import try_move
from replay.core import DEALER, Condition, FactRef, Roster
from replay.core.registry import game_slugs, get_game
from replay.record import Check, Gap, MoveLine, Record, read_text, write_text
from replay.record.model import UNKNOWN
from replay.record.writer import line_words
from tests.replay.analysis.shipped import line_of, shipped
from tests.replay.support import PENALTIES, Rules, irregular_match, irregular_move

GAMES = [game for game in map(get_game, game_slugs()) if game.traces]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.slug)
# Each test plays matches of one game until they come to so many moves.
MOVES = 1200


def own_acts(game):
    return [n for n, verb in game.verb_named.items() if not verb.regular and n not in PENALTIES]


def random_rulings(game, rng, share=1.0):
    points = [point for point in game.ruling_named.values() if rng.random() < share]
    return {point.name: rng.choice(point.values) for point in points}


def small_setup(game, rng):
    """Few players and few rounds, so that ties and rare cases come up."""
    setup = sample_setup(game, random_rulings(game, rng))
    teams, fewest = game.cast.teams, game.cast.players[0]
    count = min(fewest + rng.randrange(3) * max(1, len(teams)), game.cast.players[1])
    players = setup.roster.players[:count]
    roster = Roster(players, (), {name: players[i :: len(teams)] for i, name in enumerate(teams)})
    options = {"rounds": rng.randint(1, 2)} if "rounds" in game.option_named else {}
    return replace(setup, roster=roster, options=options)


def matches(game, seed, moves=MOVES):
    rng = Random(seed)
    while moves > 0:
        setup = small_setup(game, rng)
        history, last = irregular_match(
            setup,
            rng.random(),
            irregular=rng.choice((0, 0.15, 0.4)),
            penalties=rng.choice((0, 0, 1, 2)),
            strategy=rng.choice(("hint", "random")),
        )
        moves -= len(history)
        yield rng, history, last


def blurred(move, rng):
    return move._replace(args=tuple(None if rng.random() < 0.3 else arg for arg in move.args))


def fits(pattern, move):
    same = (wanted in (None, arg) for wanted, arg in zip(pattern.args, move.args, strict=False))
    return pattern[:2] == move[:2] and all(same)


@each_game
def test_a_trace_foresees_every_move_and_reads_its_facts_as_the_game_does(game):
    for rng, history, last in matches(game, 1):
        named = [blurred(move, rng) for _, move in history]
        traces = list(game.traces(last.setup, named))
        after = [state for state, _ in history[1:]] + [last]
        for trace in rng.sample(traces, min(2, len(traces))):
            for (before, move), state in zip(history, after, strict=True):
                assert_foreseen(trace, before, move, state)


@pytest.mark.parametrize("game", [game for game in GAMES if own_acts(game)], ids=repr)
def test_a_trace_foresees_what_follows_many_irregular_acts(game):
    """An ordinary match ends too soon for one odd act to meet another."""
    rng, own = Random(5), own_acts(game)
    for _ in range(4 * len(own)):
        state = small_setup(game, rng).start()
        for trace, _ in product(list(game.traces(state.setup, []))[:1], range(30)):
            tried = [irregular_move(state, rng, own) for _ in range(2)]
            tried += [state.random_move(actor, rng) for actor in state.movers()]
            onward = []
            for move in filter(None, tried):
                (after := state.clone()).apply(move)
                assert_foreseen(trace, state, move, after)
                onward += [after] * (not after.over)
            state = rng.choice(onward[:3] or [state])


def assert_foreseen(trace, before, move, after):
    game, was, now = before.setup.game, trace.read(before), trace.read(after)
    assert now in trace.after(was, move), (move, was, now)
    if game.verb_named[move.verb].regular and (was != now or trace.consults(was, move)):
        listed = [one for one in trace.moves(was) if fits(one, move)]
        assert any(now in trace.after(was, one) for one in listed), (move, was)
    if was != now:
        assert trace.facts(now).items() <= game.read_facts(after).items()


@each_game
def test_only_a_ruling_that_is_consulted_can_part_two_matches(game):
    for rng, history, last in matches(game, 2):
        setup = last.setup
        other = replace(setup, rulings=setup.rulings | random_rulings(game, rng, 0.4))
        ruled = {name for name in game.ruling_named if setup.ruling(name) != other.ruling(name)}
        named, state = [move for _, move in history], other.start()
        trace = rng.choice(list(game.traces(setup, named)) or [None])
        for (before, move), after in zip(history, [*history[1:], (last,)], strict=True):
            if not trace or not ruled.isdisjoint(trace.consults(trace.read(before), move)):
                break
            state.apply(move)
            assert trace.read(state) == trace.read(after[0]), (move, ruled)
            assert state.over or state.position_key() == after[0].position_key(), (move, ruled)


@each_game
def test_a_move_that_a_trace_allows_is_legal(game):
    for rng, history, last in matches(game, 3, MOVES // 2):
        named = [blurred(move, rng) for _, move in history for _ in range(2)]
        for trace in list(game.traces(last.setup, named))[:1]:
            for state, _ in history:
                value = trace.read(state)
                for move in filter(lambda move: trace.allows(value, move), named):
                    params = game.verb_named[move.verb].params
                    domains = [
                        param.kind.values(state.setup.roster) if arg is None else (arg,)
                        for param, arg in zip(params, move.args, strict=True)
                    ]
                    tries = (move._replace(args=args) for args in product(*domains))
                    assert any(try_move(state.clone(), one) for one in tries), (move, value)


def with_gaps(history, last, rng):
    """A record that hides much of a match, and that match as a completion of it."""
    game, lines, moves = last.setup.game, [], []
    states = [state for state, _ in history] + [last]
    refs = [
        FactRef(fact, keys)
        for fact in game.fact_named.values()
        if len(fact.per) < 2
        for keys in product(*(kind.values(last.setup.roster)[:13] for kind in fact.per))
    ]
    traced = {
        name
        for trace in game.traces(last.setup, [move for _, move in history])
        for name in trace.facts(trace.read(last))
    }
    traced = [ref for ref in refs if str(ref) in traced]

    def check(state, chosen):
        lines.append(Check(tuple(Condition(ref, "=", (ref.read(state),)) for ref in chosen)))
        moves.append(())

    hidden, index = rng.choice((0.1, 0.3, 0.6)), 0
    while index < len(history):
        end = index
        while end < len(history) and game.verb_named[history[end][1].verb].regular:
            # Most records name the draw, which the proofs lean on.
            is_draw = history[end][1].actor == DEALER and history[end][1].args
            if rng.random() > (0.005 if is_draw else 0.8 if end > index else hidden):
                break
            end += 1
        if end > index or rng.random() < 0.1:
            during = states[index : end + 1]
            still = [ref for ref in traced if len({ref.read(state) for state in during}) == 1]
            lines.append(Gap(tuple(ref for ref in still if rng.random() < 0.7)))
            moves.append(tuple(move for _, move in history[index:end]))
        if end < len(history):
            line = MoveLine.of(history[end][1])
            if line.args and game.free_order and rng.random() < 0.3:
                line = replace(line, args=(*line.args[:-1], UNKNOWN))
            lines.append(line)
            moves.append((history[end][1],))
            if rng.random() < 0.1:
                check(states[end + 1], rng.sample(traced, min(2, len(traced))) or refs[:1])
        index = end + 1
    check(last, [ref for ref in refs[:3] if rng.random() < 0.7] or refs[:1])
    record = read_text(write_text(Record.of(last.setup, tuple(lines))))
    return record, Completion(last.setup, tuple(moves))


def random_question(record, completion, rng):
    game = record.game
    rulings = random_rulings(game, rng, rng.choice((0, 0.2, 0.5)))
    question = Question(rulings=tuple(f"{name}={value}" for name, value in rulings.items()))
    if rng.random() < 0.5:
        # Later points are likelier, since less can be proved from an early one.
        index = max(rng.randrange(len(record.lines)) for _ in range(2))
        line, state = record.lines[index], replace(completion, moves=completion.moves[:index])
        state, instead = state.final_state(), "" if isinstance(line, MoveLine) else None
        if not state.over and rng.random() < 0.8:
            move = irregular_move(state, rng, rng.choice((None, None, None, PENALTIES)))
            if not move or rng.random() < 0.4:
                move = state.random_move(state.next_mover(rng), rng)
            instead = " ".join(line_words(game, MoveLine.of(move)))
        question = replace(question, line=line.number, instead=instead)
    last = (record.roster.players[0],) if rng.random() < 0.1 else ()
    return replace(question, last=last, then=rng.choice(("follow",) * 6 + ("stop", "random")))


def varied(record, played, rng):
    """Another completion, if one is soon found."""
    annealer = Annealer(record, Random(rng.random()), extra_cost=lambda one: 1.0 * (one == played))
    return annealer.search(300, near=played, overrun=100)


@each_game
def test_no_completion_of_a_random_record_breaks_what_is_proved(game, monkeypatch):
    monkeypatch.setattr(proof, "BUDGET", 25_000)
    seen = Counter()
    for rng, history, last in matches(game, 4, MOVES // 2):
        record, played = with_gaps(history, last, rng)
        completions = [played, *filter(None, (varied(record, played, rng) for _ in range(4)))]
        for _ in range(3):
            question = random_question(record, played, rng)
            asked = Asked(record, question)
            proved = prove(asked)
            for index, completion in enumerate(completions if proved else ()):
                try:
                    changed = play_pair(asked, record, completion, index).changed
                except Unanswerable:
                    continue
                facts = game.read_facts(changed.state)
                broken = {name for name, value in proved.items() if facts[name] != value}
                assert changed.cut_off or not broken, (write_text(record), question)
                seen["results"] += changed.state.over and any("won." in n for n in proved)
                seen["others"] += completion != played
    assert min(seen["results"], seen["others"]) >= 5, seen


def proved_of(name, **question):
    return prove(Asked(shipped(name), Question(**question)))


def test_a_lion_that_has_starved_settles_three_players_however_play_goes_on():
    """The hyena wins if the lion dies, and the mouse only with the lion. The deer is eaten."""
    line = line_of("s2e01-main", "eungyeol go sky")
    proved = proved_of("s2e01-main", line=line, then="random")
    results = {name: value for name, value in proved.items() if name.startswith("won.")}
    assert results == {"won.jinho": True} | dict.fromkeys(
        ("won.hweejong", "won.yoonsun", "won.yohwan"), False
    )


def test_before_the_lion_starves_his_fate_is_open():
    line = line_of("s2e01-main", "yoonsun go")
    proved = proved_of("s2e01-main", line=line, instead="yoonsun go forest")
    assert {"won.hweejong", "won.jinho"}.isdisjoint(proved)


def test_how_the_snake_counts_cannot_touch_the_eagle_or_the_crow_who_backed_her():
    proved = proved_of("s2e01-main", rulings=("snake-count=killed",))
    assert (proved["won.dahye"], proved["won.junghyun"]) == (True, True)
    assert "won.sangmin" not in proved


def test_a_shared_win_could_add_a_pair_but_could_not_move_the_candidate():
    proved = proved_of("s2e10-main", rulings=("joint-win=both",))
    assert (proved["won.sangmin"], proved["losers"]) == (True, ("yohwan",))
    assert "winners" not in proved


def test_a_ruling_on_every_deal_leaves_the_result_open():
    proved = proved_of("s2e10-main", rulings=("master-share=with-colour",))
    assert {"won.sangmin", "lost.yohwan"}.isdisjoint(proved)


CARDS = Rules("status-exchange", players="a, b, c, d")
PASSED_ON = (
    "dealer deal a condemned; ... keep condemned; a swap b gives=condemned gets=?; {gap}; "
    "b exchange c gives=condemned gets=?; ... keep condemned; dealer end"
)


@pytest.mark.parametrize(("gap", "losers"), [("... keep condemned", ("a",)), ("...", None)])
def test_a_gap_that_may_move_the_card_spoils_the_proof(gap, losers):
    """Were it to go from b to a and onward, a could pass the real one on."""
    record = read_text(CARDS.text(PASSED_ON.format(gap=gap)))
    assert prove(Asked(record, Question(line=5, instead=""))).get("losers") == losers


def test_an_act_that_is_not_replayed_once_someone_is_told_more_is_not_counted_on():
    moves = "dealer deal a condemned; ... keep condemned; a give b condemned; dealer end"
    question = Question(line=5, assume="condemned=a told=a")
    assert prove(Asked(read_text(CARDS.text(moves)), question))["losers"] == ("a",)


def test_a_proved_headline_is_not_hunted():
    parts = split(shipped("s4e01-main"), Question(rulings=("transfer=void",)))
    hunts = {part.get("hunt") for part in parts}
    assert {"losers", "won.kyunghoon"}.isdisjoint(hunts)
    assert {"winners", "won.junghyun"} <= hunts


def test_past_its_budget_nothing_is_proved(monkeypatch):
    monkeypatch.setattr(proof, "BUDGET", 100)
    assert proved_of("s4e01-main", rulings=("transfer=void",)) == {}
