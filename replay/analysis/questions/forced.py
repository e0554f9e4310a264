"""Can a side get what it wants, whatever the others and chance do?"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from replay.analysis.questions import forcing
from replay.analysis.questions.beliefs import Tip, every_position
from replay.analysis.questions.effort import nodes_to_spend
from replay.analysis.questions.forcing import Belief
from replay.analysis.questions.question import Asked, Json
from replay.analysis.questions.rerun import Rerun
from replay.analysis.questions.starting_points import StartingPoints, with_new_moves
from replay.analysis.search.completion import Completion
from replay.analysis.search.exact import Budget, OverBudget
from replay.analysis.search.merging import Merger

BUDGET = 150_000
# In the units of `effort`, if the whole budget is spent.
WORK = BUDGET // 2
MOST_PASTS = 40
SOME_PASTS = 5
# The parts of the budget for listing the positions that an unrecorded past can lead to, and
# for a goal that needs no plan.
PAST_SHARE, UNAIDED_SHARE = 15, 3
_UNDECIDED_BLIND: Json = {"why": "works-with-all-seen"}


def answer(asked: Asked, stored: Sequence[Completion]) -> Json:
    found = _decide(asked, stored)
    if found["answer"] != "yes" or not asked.counts_a_tie:
        return found | {"may_be_a_tie": False}
    goal = f"{asked.question.goal} winners!={','.join(asked.record.roster.players)}"
    outright = _decide(Asked(asked.record, replace(asked.question, goal=goal)), stored)
    is_a_win = outright["answer"] == "yes"
    return (outright if is_a_win else found) | {"may_be_a_tie": not is_a_win}


def _decide(asked: Asked, stored: Sequence[Completion]) -> Json:
    points = StartingPoints(asked, stored)
    merger = Merger(asked.game, (*asked.goal, *asked.draws.conditions))
    return merger.run(lambda: _answer(asked, points, merger))


def _answer(asked: Asked, points: StartingPoints, merger: Merger) -> Json:
    reruns, every_past = points.some(MOST_PASTS if points.completions.listed else SOME_PASTS)
    merged = None if every_past else points.every_position(merger, Budget(BUDGET // PAST_SHARE))
    reruns = with_new_moves(asked, merged or reruns)
    exhaustive = (every_past or bool(merged)) and all(rerun.is_certain for rerun in reruns)
    result: Json = {"answer": "undecided", "strength": "none", "record": None, "why": "too-large"}
    result |= {"rests_on_filled": points.rest_on_filled, "completions": len(reruns)}
    nodes, example = nodes_to_spend(BUDGET, reruns[0].state, asked.goal), reruns[0]
    seeing = forcing.OpenHanded(asked, merger, nodes)
    outcomes: set[bool | None] = set()
    for rerun in reruns:
        outcomes.add(seeing.decide(rerun.state))
        if outcomes >= {True, False}:
            return result | {"why": "unrecorded-moves"}
    if None in outcomes:
        return result
    if outcomes == {False}:
        seeing.show(example, BUDGET)
        strength = "proved" if exhaustive else "all-tried"
        return result | _decided(asked, "no", example) | {"strength": strength}
    if not exhaustive:
        return result | {"why": "unrecorded-moves", "works_in_all_tried": True}
    if not (asked.game.has_secrets or seeing.raced):
        seeing.show(example, BUDGET)
        return result | _decided(asked, "yes", example)
    unaided = forcing.Unaided(asked, merger, nodes // UNAIDED_SHARE)
    if all(unaided.decide(rerun.state) for rerun in reruns):
        return result | _decided(asked, "yes", example)
    # Pasts that lead to one position may still have told the side different things.
    return result | (_blind(asked, seeing, reruns, nodes) if every_past else _UNDECIDED_BLIND)


def _blind(asked: Asked, seeing: forcing.OpenHanded, reruns: list[Rerun], nodes: int) -> Json:
    with suppress(OverBudget):
        budget = Budget(nodes)
        beliefs = [_belief(asked, rerun, budget) for rerun in reruns]
        planner = forcing.Blindfolded(asked, seeing, budget.left)
        # The example's comes last, since a search that starts again forgets its plans.
        for belief in reversed(beliefs):
            if not (works := planner.decide(belief)):
                return _UNDECIDED_BLIND if works is None else {"why": "only-with-all-seen"}
        planner.show(reruns[0], beliefs[0], BUDGET)
        return _decided(asked, "yes", reruns[0])
    return _UNDECIDED_BLIND


def _decided(asked: Asked, word: str, example: Rerun) -> Json:
    example.play_on()
    record = example.as_text(asked.record)
    return {"answer": word, "strength": "proved", "record": record, "why": None}


def _belief(asked: Asked, rerun: Rerun, budget: Budget) -> Belief:
    setup, tip = rerun.state.setup, None
    if rerun.state.over:
        return (rerun.state,)
    if set(asked.told) & set(asked.by):
        past = rerun.moves[: len(rerun.moves) - len(asked.new_moves)]
        tip = Tip(len(past), asked.as_assumed(Completion(setup, (tuple(past),)).final_state()))
    return tuple(state for state, _ in every_position(setup, rerun.moves, asked.by, budget, tip))
