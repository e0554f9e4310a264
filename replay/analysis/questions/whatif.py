"""How does the match end under another ruling, or with a move changed?"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle
from math import log1p
from random import Random
from typing import Any, NamedTuple

from replay.analysis.questions.effort import PART_WORK, SEARCH_WORK, in_a_part
from replay.analysis.questions.odds import Odds, in_batches, interval
from replay.analysis.questions.question import Asked, Json, Unanswerable
from replay.analysis.questions.rerun import Rerun, plan
from replay.analysis.questions.starting_points import (
    Completions,
    StartingPoints,
    nothing_found,
    whole_matches,
)
from replay.analysis.search import USUAL_COUNT
from replay.analysis.search.anneal import Annealer
from replay.analysis.search.completion import Completion
from replay.analysis.verify import json_facts
from replay.core import State
from replay.record import Check, Record, write_text

HEADLINES = ("winners", "losers")
# For each headline, shared between so many hunts.
HUNT_BUDGET = 100_000
HUNTS = 5
PLAYED_ON_RUNS = 400
ILLEGAL_CHANGE_COST = 10.0
# A strategy builds a view for each move, which costs about as much as this many replayed ones.
STRATEGY_MOVE_WORK = 4
MOST_OUTCOMES = 12


class Pair(NamedTuple):
    """One completion as recorded, and under the change."""

    completion: Completion
    recorded: State
    changed: Rerun


def split(asked: Asked, stored: Sequence[Completion]) -> list[Json]:
    """Ranges of completions, then hunts for another result, then play from the change on."""
    listed = whole_matches(asked, stored).listed
    pair_work = asked.playout_work + len(asked.record.lines) + SEARCH_WORK * (not listed)
    count = max(asked.question.runs or USUAL_COUNT, len(listed or ()))
    if asked.most_work:
        count = min(count, max(len(listed or ()), asked.most_work // 2 // pair_work))
    size = in_a_part(pair_work)
    ranges = [(start, min(start + size, count)) for start in range(0, count, size)]
    parts: list[Json] = [{"start": a, "stop": b, "work": (b - a) * pair_work} for a, b in ranges]
    if not listed:
        hunts = zip(HEADLINES * HUNTS, cycle(ranges))
        parts += [
            {"start": start, "stop": stop, "hunt": name, "try": number, "work": 2 * PART_WORK}
            for number, (name, (start, stop)) in enumerate(hunts)
        ]
    if asked.changes_a_move and asked.question.then != "stop":
        half = Asked(asked.record, asked.question, asked.most_work and asked.most_work // 2)
        parts += in_batches(half, StartingPoints(asked), asked.question.runs or PLAYED_ON_RUNS)
    return [part | {"listed": bool(listed)} for part in parts]


def answer_part(asked: Asked, part: Json, stored: Sequence[Completion]) -> Json:
    return next(answer_parts(asked, [part], stored))


def answer_parts(asked: Asked, parts: list[Json], stored: Sequence[Completion]) -> Iterator[Json]:
    completions = whole_matches(asked, stored)
    odds = Odds(
        Asked(asked.record, replace(asked.question, goal="")), StartingPoints(asked, stored)
    )
    tries: list[Json] = []
    for part in parts:
        if "batches" in part:
            yield {"batches": [odds.batch(*batch) for batch in part["batches"]]}
        elif "hunt" in part and _varies(part["hunt"], tries):
            yield {"hunt": part["hunt"]}
        else:
            tries.append(_try_completions(asked, completions, part))
            yield tries[-1]


def _varies(name: str, tries: list[Json]) -> bool:
    """Whether other winners or losers have been seen already, so that a hunt has nothing to add."""
    finished = (result for result in tries if result.get("finished"))
    return len({tuple(people) for result in finished for people in result["outcomes"][name]}) > 1


def _try_completions(asked: Asked, completions: Completions, part: Json) -> Json:
    record, listed = completions.record, completions.listed
    pairs: list[Pair] = []
    error = None
    # A listed completion is tried again only where chance could make it end otherwise.
    settled: set[int] = set()
    for index in range(part["start"], part["stop"]):
        first = index % len(listed) if listed else index
        if first not in settled and (completion := completions.get(index)):
            try:
                pair = _pair(asked, record, completion, index)
            except Unanswerable as illegal:
                error = error or illegal
                continue
            if pair.changed.is_certain:
                settled.add(first)
            if index == first or first not in settled:
                pairs.append(pair)
    cut_off = [pair for pair in pairs if pair.changed.cut_off]
    pairs = [pair for pair in pairs if not pair.changed.cut_off]
    if "hunt" in part:
        # The completions that it starts from are counted by another part.
        pairs, cut_off = pairs and _hunt(asked, record, pairs, part["hunt"], part["try"]), []
    result: Json = {
        "hunt": part.get("hunt"),
        "completions": 0,
        "cut_off": len(cut_off),
        "exhaustive": bool(listed) and all(pair.changed.is_certain for pair in pairs + cut_off),
        "error": error and [error.code, *error.text],
    }
    if pairs or cut_off:
        result |= _summary(asked, record, pairs or cut_off) | {"finished": bool(pairs)}
    return result


def _pair(asked: Asked, record: Record, completion: Completion, index: int) -> Pair:
    planned, recorded = plan(record, completion)
    question = asked.question
    setup = replace(completion.setup, rulings=asked.rulings)
    rerun = Rerun(setup, asked.lineup, Random(f"{question.seed}/whatif/{index}"))
    point = asked.point + bool(asked.assumed)
    new_moves = asked.new_moves
    if question.line is None:
        # The penalties lead the list, and must be given before the match is over.
        rerun.suppose(new_moves[: len(question.last)])
        new_moves = new_moves[len(question.last) :]
    rerun.follow(list(chain.from_iterable(planned[:point])))
    rerun.suppose(new_moves)
    rerun.move_was_changed = asked.changes_a_move
    if question.then == "follow":
        rerun.follow(list(chain.from_iterable(planned[point + asked.replaces_line :])))
    if question.then != "stop" and (recorded.over or question.then != "follow"):
        rerun.play_on()
    return Pair(completion, recorded, rerun)


def _hunt(asked: Asked, record: Record, pairs: list[Pair], name: str, number: int) -> list[Pair]:
    """Aims the annealer at other winners or losers, if all completions so far agree on them."""
    usual, *others = {getattr(pair.changed.state, name) for pair in pairs}
    if others or not pairs[0].changed.state.over or _is_on_record(asked, name):
        return []

    def distance(pair: Pair) -> float:
        """Nearer is a smaller lead, above all one that the change itself has cut."""
        if not pair.changed.state.over:
            return ILLEGAL_CHANGE_COST
        if getattr(pair.changed.state, name) != usual:
            return 0.0
        lead = _lead(pair.changed.state, usual)
        return 0.1 + 2 * log1p(lead) + (lead >= _lead(pair.recorded, usual))

    def cost(completion: Completion) -> float:
        annealer.work += sum(map(len, completion.moves))
        try:
            pair = _pair(asked, record, completion, 0)
        except Unanswerable:
            return ILLEGAL_CHANGE_COST
        annealer.work += move_work * pair.changed.improvised
        return distance(pair)

    move_work = STRATEGY_MOVE_WORK * max(asked.game.effort.get(one, 1) for one in asked.strategies)
    closest = min(pairs, key=distance)
    rng = Random(f"{asked.question.seed}/hunt/{number}")
    annealer = Annealer(record, rng, must_finish=closest.recorded.over, extra_cost=cost)
    completion = annealer.search(HUNT_BUDGET // HUNTS, near=closest.completion)
    return [_pair(asked, record, completion, 0)] if completion else []


def _is_on_record(asked: Asked, name: str) -> bool:
    """Whether nothing was changed and a check gives this fact, so that it cannot vary."""
    changes = asked.changes_rulings or asked.new_moves or asked.replaces_line
    checks = (line for line in asked.record.lines if isinstance(line, Check))
    conditions = (condition for check in checks for condition in check.conditions)
    return (not changes and asked.question.then == "follow") and any(
        (str(c.ref), c.op, len(c.values)) == (name, "=", 1) and c.values[0] for c in conditions
    )


def _lead(state: State, named: tuple[str, ...]) -> float:
    """How near the closest of the others stands to those named."""
    others = [state.standing(player) for player in state.players if player not in named]
    return min((abs(state.standing(p) - other) for p in named for other in others), default=0.0)


def _summary(asked: Asked, record: Record, pairs: list[Pair]) -> Json:
    read = asked.game.read_facts
    before = [read(pair.recorded) for pair in pairs]
    after = [read(pair.changed.state) for pair in pairs]
    differences = [_differences(old, new) for old, new in zip(before, after, strict=True)]
    facts = _shared(after)
    # Numbered history with no value, such as the winner of a tied hand, is not among the facts.
    baseline = _shared([dict.fromkeys(facts) | one for one in before])
    # The example is one in which the result changes, if there is any.
    shown = next((i for i, names in enumerate(differences) if names & set(HEADLINES)), 0)
    return {
        "completions": len(pairs),
        "facts": json_facts(facts),
        "varies": sorted(set().union(*after) - set(facts)),
        "baseline": json_facts(baseline),
        "changed": sorted(set().union(*differences)),
        "always_changed": sorted(set.intersection(*differences)),
        "diverged": sorted(set().union(*(pair.changed.diverged for pair in pairs))),
        "not_replayed": sorted(set().union(*(pair.changed.not_replayed for pair in pairs))),
        "repeats_choices": any(pair.changed.repeated for pair in pairs),
        "outcomes": {name: sorted({one[name] for one in after}) for name in HEADLINES},
        "improvised": any(pair.changed.improvised for pair in pairs),
        "timelines": _timelines(record, pairs[shown]),
    }


def _differences(old: dict[str, Any], new: dict[str, Any]) -> set[str]:
    return {name for name, _ in old.items() ^ new.items()}


def _shared(many: list[dict[str, Any]]) -> dict[str, Any]:
    first, *rest = many
    return {
        name: value
        for name, value in first.items()
        if all(name in other and other[name] == value for other in rest)
    }


def _timelines(record: Record, pair: Pair) -> Json:
    """Two records, and the first step at which their moves or their facts differ."""
    one, other = pair.completion.setup.start(), pair.changed.state.setup.start()
    part_at = 1
    for move, changed in zip(pair.completion.all_moves(), pair.changed.moves, strict=False):
        if move != changed:
            break
        one.apply(move)
        other.apply(changed)
        if one.fingerprint() != other.fingerprint():
            break
        part_at += 1
    longest = max(len(pair.completion.all_moves()), len(pair.changed.moves))
    return {
        "recorded": write_text(pair.completion.as_record(record)),
        "changed": pair.changed.as_text(record),
        "part_at": min(part_at, longest),
        "identical": part_at > longest,
    }


def combine(asked: Asked, results: list[Json]) -> Json:
    tries: list[Json] = []
    for result in results:
        if "batches" not in result and not (result["hunt"] and _varies(result["hunt"], tries)):
            tries.append(result)
    errors = [result["error"] for result in tries if result["error"]]
    finished = [result for result in tries if result.get("finished")]
    # A match that was cut off has no result. It is described only if no other finished.
    parts = finished or [result for result in tries if result["completions"]]
    if not parts:
        raise Unanswerable(*errors[0]) if errors else nothing_found()

    def union(key: str) -> list[Any]:
        return sorted({item for part in parts for item in part[key]})

    facts = _shared([part["facts"] for part in parts])
    exhaustive = all(result["exhaustive"] for result in tries)
    outcomes = {
        name: sorted({tuple(people) for part in parts for people in part["outcomes"][name]})
        for name in HEADLINES
    }
    telling = (part for part in parts if set(part["changed"]) & set(HEADLINES))
    answer = {
        "completions": sum(part["completions"] for part in parts),
        "cut_off": sum(result["cut_off"] for result in tries),
        "exhaustive": exhaustive,
        "strength": "proved" if exhaustive else "all-tried" if finished else "none",
        "facts": facts,
        "varies": sorted({*union("varies"), *union("facts")} - set(facts)),
        "changed": union("changed"),
        "always_changed": sorted(set.intersection(*(set(p["always_changed"]) for p in parts))),
        "diverged": union("diverged"),
        "not_replayed": union("not_replayed"),
        "repeats_choices": any(part["repeats_choices"] for part in parts),
        "played_on": _played_on(asked, [b for one in results for b in one.get("batches", ())]),
        "baseline": _shared([part["baseline"] for part in parts]),
        "outcomes": {
            name: list(map(list, found[:MOST_OUTCOMES])) for name, found in outcomes.items()
        },
        "improvised": any(part["improvised"] for part in parts),
        "some_ruled_out": bool(errors),
        "strategies": {p: asked.lineup.name_of(p) for p in asked.record.roster.people},
        "rests_on_filled": asked.record.has_unknowns or asked.record.has_filled,
        "timelines": next(telling, parts[0])["timelines"],
    }
    return answer if finished else answer | _no_result(answer)


def _no_result(answer: Json) -> Json:
    """Having no winner yet is not a change of winner."""

    def others(names: Iterable[str]) -> list[str]:
        return [name for name in names if name.partition(".")[0] not in (*HEADLINES, "won", "lost")]

    return {
        "facts": {name: answer["facts"][name] for name in others(answer["facts"])},
        "changed": others(answer["changed"]),
        "always_changed": others(answer["always_changed"]),
        "outcomes": {name: [] for name in HEADLINES},
    }


def _played_on(asked: Asked, batches: list[Json]) -> Json | None:
    """What `odds` gives each player from the change on. None if nothing is left to play."""
    if not any(batch["played"] for batch in batches):
        return None
    runs, cut_off = (sum(batch[key] for batch in batches) for key in ("runs", "cut_off"))

    def chance(fact: str) -> tuple[float, float, float]:
        return interval(batches, lambda batch: batch.get("results", {}).get(fact, 0))

    players = asked.record.roster.players
    chances = {p: {key: chance(f"{key}.{p}") for key in ("won", "shared", "lost")} for p in players}
    spans = (span for own in chances.values() for span in own.values())
    return {
        "runs": runs,
        "cut_off": cut_off,
        "margin": max(max(share - low, high - share) for share, low, high in spans),
        "players": {p: {key: span[0] for key, span in own.items()} for p, own in chances.items()},
    }
