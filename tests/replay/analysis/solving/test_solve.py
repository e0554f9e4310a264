"""`solve` as a question: what it says where it cannot solve, what it refuses, and its words."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from replay.analysis.play import sample_setup, simulate
from replay.analysis.questions import (
    MOST_WORK,
    Question,
    Unanswerable,
    answer,
    answer_part,
    combine,
    duels,
    edge_questions,
    split,
    validate,
)
from replay.analysis.questions import solve as solving
from replay.analysis.solving.playouts import Run, estimate
from replay.analysis.verify import verify
from replay.cli import main
from replay.cli.best_play import move_rows
from replay.core import Malformed
from replay.core.registry import game_slugs, get_game
from replay.language.edge import describe_edge
from replay.language.narration import Narrator
from replay.record import Record, write_text
from tests.replay.analysis.shipped import line_of, shipped
from tests.replay.analysis.solving.duels import NAMES, cups, duel, solve, tiles, values, words
from tests.support.plain_words import jargon

DUELS = [slug for slug in game_slugs() if get_game(slug).is_duel]
QUICK = {"runs": 6, "strategies": ("random",)}


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(solving, "EXACT_BUDGET", 30)
    monkeypatch.setattr(solving, "QUICK_BUDGET", 1)


def in_plain_words(found, record):
    for language in NAMES:
        said = words("solve", found, record, language)
        text = " ".join([said.sentence, said.strength, *said.assumptions])
        assert jargon(text, language, record.roster.people) == []
    return words("solve", found, record)


@pytest.mark.parametrize("slug", DUELS)
def test_every_duel_gets_an_answer_past_its_budget(slug, small_budget):
    record = Record.of(sample_setup(get_game(slug)), ())
    found = solve(record, runs=1, strategies=(record.game.default_strategy,))
    assert (found["strength"], found["budget"]["runs"]) == ("searched", 1)
    assert sum(found["value"].values()) == pytest.approx(1)


def test_a_searched_value_is_near_the_solved_one_and_no_move_is_called_best(small_budget):
    record = cups(rounds=2)
    found = solve(record, runs=60)
    assert (found["strength"], found["strategies"]["ann"]) == ("searched", "strong")
    assert abs(found["value"]["ann"] - 5 / 9) <= found["margin"] < 0.1
    said = in_plain_words(found, record)
    assert "best" not in said.sentence
    assert "최선" not in words("solve", found, record, "ko").sentence
    assert "30 positions" in said.strength


def test_a_searched_value_does_not_depend_on_how_the_position_was_reached(small_budget):
    """Each way, Ann has six chips after two rounds, and Bo has eight."""
    safe = "ann bet sun=1; bo bet sun=1 moon=1 star=1; dealer reveal sun; "
    safe += "bo bet sun=2; ann bet sun=2 moon=2 star=2; dealer reveal sun"
    wild = "ann bet sun=2; bo bet sun=4; dealer reveal sun; "
    wild += "bo bet sun=4; ann bet star=2 sun=6; dealer reveal star"
    records = [cups(moves, rounds=8) for moves in (safe, wild)]
    assert len({verify(record).completion.final_state().position_key() for record in records}) == 1
    assert solve(records[0], runs=10) == solve(records[1], runs=10)


def test_the_luckiest_of_equal_moves_does_not_become_the_value():
    lucky = [[Run(float(n % 2 == half), 0, n, False) for n in range(40)] for half in (0, 1)]
    assert solving._of_the_best(lucky).value == 0


@pytest.mark.parametrize("seed", range(4))
def test_a_position_is_worth_no_less_than_the_move_played(small_budget, seed):
    record = cups("ann bet", rounds=2)
    found = solve(record, line=record.lines[0].number, runs=8, strategies=("random",), seed=seed)
    (played,) = (move for move in found["moves"] if move["played"])
    assert found["value"]["ann"] >= played["value"]


def test_one_match_played_again_and_again_is_one_piece_of_evidence():
    assert estimate([Run(1.0, 0, 7, False)] * 200).error == 0.5
    assert estimate([Run(1.0, 0, n, False) for n in range(200)]).error == pytest.approx(1 / 200)


def test_a_walk_that_never_leaves_the_real_secret_recommends_nothing(monkeypatch):
    monkeypatch.setattr(duels, "BELIEF_BUDGET", 0)
    monkeypatch.setattr(duels.Redrawer, "_step", lambda self: None)
    record = tiles(9, "ann play 0")
    found = solve(record, runs=40, strategies=("random",))
    assert found["rough_beliefs"]
    said = in_plain_words(found, record)
    assert "recommends no move" in said.sentence
    assert "margin of error" not in said.strength
    assert move_rows(found, Narrator(record.game, "en")) == []


def test_a_lucky_top_move_is_spoken_of_only_beside_figures(small_budget):
    record = cups("ann bet", rounds=2)
    found = solve(record, **QUICK)
    found["moves"][0]["value"], found["value"][found["mover"]] = 0.9, 0.6
    for margin, is_said in ((0.1, True), (0.5, False)):
        caveats = words("solve", {**found, "margin": margin}, record).assumptions
        assert any("lucky" in caveat for caveat in caveats) == is_said


def test_a_secret_with_few_values_left_gets_a_figure(small_budget):
    """Bo’s password is 0000 or 0001. A miss lets Bo, who knows Ann’s, win: an even chance."""
    record = duel(
        "truth-detector",
        "ann set 0000; bo set 0001; ann ask number<2; bo answer no; bo ask number<1; ann answer no",
    )
    found = solve(record, runs=100)
    assert found["rough_beliefs"]
    assert values(found)["ann guess 0001"] == pytest.approx(0.5, abs=0.15)
    assert found["margin"] < 0.15


def test_only_unopened_panels_are_drawn_again():
    whole = simulate(sample_setup(get_game("same-picture-hunt")), 1)
    state = verify(whole).completion.setup.start()
    for move in verify(whole).completion.all_moves():
        if len(state.opened) < 13:
            state.apply(move)
    starts = duels.Trial(state, "p1", 0).starts(range(200))
    layouts = {tuple(sorted(start.behind.items())) for start in starts}
    assert len(layouts) == 3 * 2 * 1
    assert all(start.view("p1") == state.view("p1") for start in starts)


def test_the_cards_that_the_engine_made_up_are_named(small_budget):
    record = shipped("s2e07-death")
    found = solve(
        record, line=line_of("s2e07-death", "jinho call"), runs=20, strategies=("counting",)
    )
    assert words("solve", found, record).sentence.count("the community card") == 2


def test_the_edge_says_that_the_first_finalist_is_also_the_richer():
    ((record, question),) = edge_questions(get_game("final"))
    found = answer(record, replace(question, runs=20))
    edge = describe_edge([(record, found)], Narrator(record.game, "en"))
    assert "more garnets" in edge.sentence


def test_a_finished_match_names_its_winner():
    record = cups("ann bet; bo bet sun=4; dealer reveal sun")
    assert in_plain_words(solve(record), record).sentence.startswith("Bo won. The match is over")


def test_a_search_sees_only_the_movers_side(small_budget):
    one, other = (solve(tiles(9, f"ann play {tile}"), **QUICK) for tile in (0, 8))
    assert one == other


@pytest.mark.parametrize("record", [tiles(9, "ann play 0"), tiles(3), cups(rounds=6)])
def test_parts_worked_out_apart_give_the_answer_of_one_process(record, monkeypatch):
    monkeypatch.setattr(solving, "PART_WORK", 300)
    monkeypatch.setattr(solving, "EXACT_BUDGET", 3_000)
    question = Question("solve", **QUICK)
    parts = split(record, question)
    apart = [answer_part(record, question, part) for part in reversed(parts)][::-1]
    # A database hands keys back in an order of its own.
    stored = json.loads(json.dumps(apart, sort_keys=True))
    assert len(parts) > 1
    assert combine(record, question, stored) == answer(record, question)


def test_a_queue_is_never_asked_for_more_than_its_cap():
    parts = split(cups(rounds=10), Question("solve", runs=1_000_000))
    assert 0.9 * MOST_WORK < sum(part["work"] for part in parts) <= MOST_WORK


def test_a_position_that_the_engine_filled_in_is_never_called_solved():
    record = cups("ann bet sun=?; bo bet moon=4; dealer reveal moon", rounds=2)
    found = solve(record, line=5)
    assert (found["strength"], found["position"]) == ("searched", "filled")
    assert "*" in found["record"]
    assert "best" not in in_plain_words(found, record).sentence


def test_an_unknown_that_the_mover_could_not_see_leaves_the_position_known():
    found = solve(tiles(4, "ann play black"))
    assert (found["strength"], found["position"]) == ("solved", "agreed")
    assert values(found) == values(solve(tiles(4, "ann play 0")))


@pytest.mark.parametrize(
    ("record", "said"),
    [
        (cups(), "Every move comes to the same."),
        (cups(rounds=2), "One best move is"),
        (cups("ann bet; bo bet sun=1"), "With best play on both sides, Ann’s chance is 66.7%."),
        (cups("ann bet; bo bet sun=1; dealer reveal sun"), "The match is over"),
        (tiles(2, "ann play 0; bo play 0"), "The only move is “Ann plays tile 1”."),
        (tiles(3, tie="overtime"), "estimated at about 50%"),
    ],
)
def test_an_answer_is_put_in_plain_words(record, said):
    assert said in in_plain_words(solve(record), record).sentence


@pytest.mark.parametrize("kind", ["solve", "review"])
def test_a_game_that_is_no_duel_is_refused_at_once(kind):
    with pytest.raises(Unanswerable, match="Status Exchange is not a duel"):
        validate(shipped("s4e01-main"), Question(kind))


@pytest.mark.parametrize(
    ("question", "code"),
    [
        (Question("solve", goal="won.ann=yes"), "unused"),
        (Question("solve", then="stop"), "unused"),
        (Question("review", line=4), "unused"),
        (Question("solve", seat="bo"), "no-mover"),
        (Question("solve", instead="ann bet sun=3"), "over-half"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(question, code):
    with pytest.raises(Malformed) as raised:
        answer(cups("ann bet; bo bet"), question if question.line else replace(question, line=4))
    assert raised.value.code == code


def test_the_commands_print_the_contracts_keys(tmp_path, capsys):
    path = tmp_path / "duel.match"
    path.write_text(write_text(cups("ann bet; bo bet sun=4; dealer reveal sun")))
    assert main(["solve", str(path), "--line", "1", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["value"]["ann"] == pytest.approx(1 / 3)
    assert {"move", "value", "probability"} <= set(found["moves"][0])
    assert main(["review", str(path), "--json"]) == 0
    decision = json.loads(capsys.readouterr().out)["decisions"][0]
    assert {"line", "mover", "played", "best", "loss", "strength"} <= set(decision)
    assert main(["review", str(path)]) == main(["solve", str(path), "--line", "1"]) == 0
    assert "Blunder. It left a chance of 33.3%" in capsys.readouterr().out


def test_slow_libraries_are_imported_only_when_they_are_needed():
    slow = {"numpy", "highspy", "jsonschema_rs", "rapidfuzz"}
    code = f"import sys, replay.cli; sys.exit(not {slow}.isdisjoint(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_edge_is_asked_of_the_sizes_that_can_be_solved():
    def sizes(slug):
        asked = edge_questions(get_game(slug))
        return [({k: v.value for k, v in r.options.items()}, r.rulings) for r, _ in asked]

    assert sizes("sun-moon-star") == [*(({"rounds": n}, {}) for n in (1, 2, 3)), ({}, {})]
    assert sizes("monorail") == [*(({"tiles": n}, {}) for n in (9, 10, 11)), ({}, {})]
    drawn = {"tie": "drawn"}
    assert sizes("black-and-white") == [*(({"tiles": n}, drawn) for n in (3, 4, 5)), ({}, {})]


@pytest.mark.parametrize("language", NAMES)
def test_the_edge_says_what_is_known_how_and_on_which_rule(language):
    game = get_game("sun-moon-star")
    one, two, three, (full, question) = edge_questions(game)
    answers = [(record, answer(record, asked)) for record, asked in (one, two)]
    answers += [(three[0], None), (full, answer(full, replace(question, runs=20)))]
    edge = describe_edge(answers, Narrator(game, language))
    assert [("33.3%" in said, "55.6%" in said) for said in edge.evidence[1:]] == [(1, 0), (0, 1)]
    assert "20" in edge.evidence[0]
    assert "tie" in dict(edge.assumed)
    assert language == "ko" or "changes with the size" in edge.sentence
    text = " ".join([edge.sentence, *edge.evidence, *dict(edge.assumed).values()])
    assert jargon(text, language) == []
