import json

import pytest

from replay.analysis.search import complete, every_completion
from replay.analysis.search.completion import Completion
from replay.analysis.steps import steps
from replay.analysis.verify import verify
from replay.core.fixtures import FIXTURES
from replay.record import read_text, write_text
from tests.replay.support import Rules

DUEL = (FIXTURES / "records" / "s2e02-death.match").read_text(encoding="utf-8")
EXCHANGE = (FIXTURES / "records" / "s4e01-main.match").read_text(encoding="utf-8")
tiles = Rules("black-and-white", players="ann, bo")


def test_the_one_complete_record_is_verified_at_160_to_3():
    verdict = verify(read_text(DUEL))
    assert verdict.name == "verified"
    assert (verdict.facts()["score.hongchul"], verdict.facts()["score.jaekyung"]) == (160, 3)
    assert verdict.move_counts() == {"reported": 30, "deduced": 0, "filled": 0}
    assert verdict.assumptions() == []


def test_an_illegal_bet_is_named_with_its_line_and_clause_and_the_start_still_plays():
    verdict = verify(read_text(DUEL.replace("jaekyung bet sun=4 @", "jaekyung bet sun=3 @")))
    assert (verdict.name, verdict.problem.line) == ("contradicted", 13)
    assert verdict.problem.clause == "second-bet"
    assert len(verdict.completion.all_moves()) == 4


def test_a_wrong_check_is_named_with_the_true_value():
    verdict = verify(read_text(DUEL.replace("score.hongchul=48", "score.hongchul=47")))
    assert (verdict.name, verdict.problem.line) == ("contradicted", 25)
    assert verdict.problem.text.en == (
        "The record says “Hong-chul’s chips: 47”, but the moves give “Hong-chul’s chips: 48”."
    )


def test_a_refusal_names_people_as_a_fan_does():
    verdict = verify(read_text(DUEL.replace("\nhongchul bet", "\njaekyung bet")))
    assert "재경의 차례가 아닙니다" in verdict.problem.text.ko
    assert "Jae-kyung" in verdict.problem.text.en


def test_an_option_given_for_one_player_is_still_assumed_for_the_others():
    def assumed(options):
        record = read_text(f"game: gods-judgment\nplayers: a, b, c, d\noptions: {options}")
        return [name for kind, name, _ in verify(record).assumptions() if kind == "option"]

    assert "garnets" in assumed("garnets.a=4")
    assert "garnets" not in assumed("garnets=4")
    assert "garnets" not in assumed("garnets.a=4 garnets.b=4 garnets.c=4 garnets.d=4")


def test_a_completion_is_never_more_than_consistent():
    record = read_text(EXCHANGE)
    verdict = verify(record)
    assert verdict.name == "consistent"
    again = read_text(write_text(verdict.completion.as_record(record)))
    assert not again.has_unknowns
    assert verify(again).name == "consistent"
    assert verify(again).move_counts() == verdict.move_counts()


def test_steps_say_what_was_reported_deduced_and_filled():
    record = read_text(EXCHANGE)
    _, *played = steps(record, complete(record))
    on_record = [step for step in played if step.line.evidence != "filled"]
    assert [step.line.number for step in on_record] == [
        12,
        14,
        16,
        18,
        22,
        24,
        26,
        29,
        30,
        32,
        34,
        36,
    ]
    assert [step.line.number for step in on_record if step.partly_filled] == [22, 24, 26, 32, 34]
    assert [step.line.number for step in on_record if not step.line.deduced] == [12, 29, 30, 32]


def test_completions_repeat_by_number_differ_among_themselves_and_survive_storage():
    record = read_text(EXCHANGE)
    first = complete(record, 0, 1)
    assert first.moves == complete(record, 0, 1).moves != complete(record, 0, 2).moves
    assert Completion.from_json(record, json.loads(json.dumps(first.as_json()))) == first


@pytest.mark.parametrize(
    "moves", ["ann play 1", "ann play ?", "... max 3", "...; bo play 4; check round=3"]
)
def test_a_record_that_stops_early_is_unfinished(moves):
    assert verify(read_text(tiles.text(moves)), budget=40_000).name == "unfinished"


def test_a_contradiction_among_unknowns_is_proved_and_names_the_lines_that_clash():
    verdict = tiles.verdict("ann play 0; bo play black; check over=no; check score.ann=1; ...")
    assert verdict.name == "contradicted"
    assert (verdict.problem.line, verdict.problem.clashes_with) == (6, (3,))


def test_two_checks_that_no_play_can_reconcile_clash_across_any_gap():
    verdict = tiles.verdict("...; check score.ann=3; ...; check score.ann=2; ...")
    assert (verdict.name, verdict.problem.line, verdict.problem.clashes_with) == (
        "contradicted",
        6,
        (4,),
    )


def test_a_search_that_runs_out_is_undecided_and_never_contradicted():
    wrong = read_text(EXCHANGE.replace("score.sangmin=8", "score.sangmin=80"))
    verdict = verify(wrong, budget=20_000)
    assert (verdict.name, verdict.problem.code) == ("undecided", "out-of-budget")


def test_a_gap_keeps_its_facts_and_its_length():
    assert tiles.verdict("... max 3; check round=2").name == "contradicted"
    assert tiles.verdict("... keep score.ann max 2; check score.ann=1").name == "contradicted"
    kept = tiles.verdict("... keep score.ann; check round=4; ...; check over=yes").facts()
    assert "ann" not in [kept.get(f"round-winner.{number}") for number in (1, 2, 3, 4)]


def test_an_unknown_order_and_option_are_chosen_and_marked():
    text = "game: sun-moon-star\nplayers: a, b\norder: unknown\noptions: rounds=?\n"
    record = read_text(text + "b bet\na bet sun=1\ndealer reveal sun\ncheck over=yes")
    completed = write_text(verify(record).completion.as_record(record))
    assert "players: b, a\norder: filled\noptions: rounds=1*\n" in completed


def test_few_completions_are_all_listed():
    listed = every_completion(read_text(tiles.text("ann play 5; bo play white; check score.ann=1")))
    assert sorted(c.all_moves()[1].args for c in listed) == [(1,), (3,)]


def test_a_verdict_lists_the_assumed_clauses_that_it_rests_on():
    rules = Rules("sun-moon-star", players="a, b", options="rounds=1")
    verdict = rules.verdict("a bet; b bet; dealer reveal sun")
    assert [(kind, name) for kind, name, _ in verdict.assumptions()] == [("clause", "tie")]
