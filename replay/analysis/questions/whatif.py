"""How does the match end under another ruling, or with a move changed?"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, pairwise
from typing import Any

from replay.analysis.questions.effort import PART_WORK, SEARCH_WORK, in_a_part
from replay.analysis.questions.hunts import ILLEGAL_CHANGE_COST, STRATEGY_MOVE_WORK, Hunt
from replay.analysis.questions.intervals import interval
from replay.analysis.questions.odds import Odds, in_batches
from replay.analysis.questions.pairs import Pair, play_pair
from replay.analysis.questions.proof import prove
from replay.analysis.questions.question import Asked, Json, Unanswerable
from replay.analysis.questions.reasons import chain_of, notes_on, shared_notes
from replay.analysis.questions.starting_points import (
    Completions,
    StartingPoints,
    nothing_found,
    whole_matches,
)
from replay.analysis.search import USUAL_COUNT
from replay.analysis.search.completion import Completion
from replay.analysis.verify import json_facts
from replay.language.phrases import cast_narrator
from replay.language.reasons import Reasons
from replay.record import Record, write_text

__all__ = [
    "ILLEGAL_CHANGE_COST", "STRATEGY_MOVE_WORK", "Pair", "answer_part", "answer_parts", "combine",
    "so_far", "split",
]  # fmt: skip

HEADLINES = ("winners", "losers")
# The completions that a hunt starts from, and those of the first part, which a fan waits for.
FEW = 2
# For each headline, shared between so many hunts.
HUNT_BUDGET = 100_000
HUNTS = 5
# The hunts for each player's win share this many times as much.
WINS_SHARE = 1.5
# The hunts for the ends of a range each get half as much as one for a headline. Points that a
# change takes away are the harder to find.
ENDS = {"least": -1, "most": 1}
HUNTS_FOR_ENDS = ("least",) * 6 + ("most",) * 2
PLAYED_ON_RUNS = 400
MOST_OUTCOMES = 12


def split(asked: Asked, stored: Sequence[Completion]) -> list[Json]:
    """Ranges of completions, then hunts for another result, then play from the change on."""
    listed = whole_matches(asked, stored).listed
    pair_work = asked.playout_work + len(asked.record.lines) + SEARCH_WORK * (not listed)
    count = max(asked.question.runs or USUAL_COUNT, len(listed or ()))
    if asked.most_work:
        count = min(count, max(len(listed or ()), asked.most_work // 2 // pair_work))
    size = in_a_part(pair_work)
    few = min(size, FEW)
    # Most of the work is the search, which stored completions save. So later parts are longer.
    first, later = (size, size) if listed else (few, in_a_part(pair_work // 2))
    ranges = _ranges(count, first, later)
    parts: list[Json] = [{"start": a, "stop": b, "work": (b - a) * pair_work} for a, b in ranges]
    if not listed:
        # It goes with the first result, so that no answer, so far or final, proves it again.
        proof = parts[0]["proof"] = json_facts(prove(asked))
        hunts = zip(_hunts(asked, proof), cycle(_ranges(count, few, few)))
        parts += [
            {"start": start, "stop": stop, "hunt": name, "try": number, "work": 2 * PART_WORK}
            for number, (name, (start, stop)) in enumerate(hunts)
        ]
    if asked.changes_a_move and asked.question.then != "stop":
        half = Asked(asked.record, asked.question, asked.most_work and asked.most_work // 2)
        parts += in_batches(half, StartingPoints(asked), asked.question.runs or PLAYED_ON_RUNS)
    return [part | {"listed": bool(listed)} for part in parts]


def _ranges(count: int, first: int, size: int) -> list[tuple[int, int]]:
    return list(pairwise([0, *range(first, count, size), count]))


def _hunts(asked: Asked, proved: Json) -> list[str]:
    """Other winners or losers, a win for each player, and wider ranges. What is proved needs no
    hunt."""
    wins = [f"won.{player}" for player in asked.record.roster.players]
    # In a game of turns, no move can be put in or taken out without spoiling the rest.
    ends = HUNTS_FOR_ENDS if asked.game.free_order else ()
    return [name for name in (*HEADLINES * HUNTS, *wins, *ends) if name not in proved]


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
        elif "hunt" in part and _is_found(part["hunt"], tries):
            yield {"hunt": part["hunt"]}
        else:
            tries.append(_try_completions(asked, completions, part))
            yield tries[-1]


def _is_found(hunt: str, tries: list[Json]) -> bool:
    """Whether what a hunt is after has been seen already, so that it has nothing to add."""
    finished = [result for result in tries if result.get("finished")]
    if hunt in HEADLINES:
        return len({tuple(people) for one in finished for people in one["outcomes"][hunt]}) > 1
    winners = {player for result in finished for player in result["witnesses"]}
    return hunt.startswith("won.") and hunt.removeprefix("won.") in winners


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
                pair = play_pair(asked, record, completion, index)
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
        pairs, cut_off = pairs and _hunt(asked, record, pairs, part), []
        # A hunt keeps to the record's lines, which cannot hold all that may be assumed.
        pairs = [p for p in pairs if not completions.suits or completions.suits(p.completion)]
    result: Json = {
        "hunt": part.get("hunt"),
        "completions": 0,
        "cut_off": len(cut_off),
        "exhaustive": bool(listed) and all(pair.changed.is_certain for pair in pairs + cut_off),
        "error": error and [error.code, *error.text],
    }
    if "proof" in part:
        result["proof"] = part["proof"]
    if pairs or cut_off:
        result |= _summary(asked, record, pairs or cut_off) | {"finished": bool(pairs)}
    return result


def _hunt(asked: Asked, record: Record, pairs: list[Pair], part: Json) -> list[Pair]:
    hunt, budget = Hunt(asked, record, pairs, part["try"]), HUNT_BUDGET // HUNTS
    if part["hunt"] in HEADLINES:
        return hunt.other_result(part["hunt"], budget)
    if part["hunt"] in ENDS:
        return hunt.extreme(ENDS[part["hunt"]], budget // 2)
    share = int(WINS_SHARE * HUNT_BUDGET / len(record.roster.players))
    return hunt.win(part["hunt"].removeprefix("won."), min(budget, share))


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
        "ranges": _spanned(map(_numbers, after)),
        "baseline_ranges": _spanned(map(_numbers, before)),
        "could_lose": sorted({player for one in after for player in one["losers"]}),
        "witnesses": _witnesses(record, pairs),
        "notes": shared_notes(notes_on(asked, record, p.completion, p.changed) for p in pairs),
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


def _numbers(facts: dict[str, Any]) -> Json:
    return {name: [value, value] for name, value in facts.items() if type(value) is int}


def _spanned(many: Iterable[Json]) -> Json:
    """The least and the most of each fact that is a number in all of them."""
    first, *_ = every = list(many)
    return {
        name: [min(one[name][0] for one in every), max(one[name][1] for one in every)]
        for name in first
        if all(name in one for one in every)
    }


def _timelines(record: Record, pair: Pair) -> Json:
    """Two records, and the first step at which their moves or their facts differ."""
    part_at, longest = pair.part_at(), pair.longest()
    return {
        "recorded": write_text(pair.completion.as_record(record)),
        "changed": pair.changed.as_text(record),
        "part_at": min(part_at, longest),
        "identical": part_at > longest,
    }


def _witnesses(record: Record, pairs: list[Pair]) -> Json:
    """For each winner, the first changed match that they win with the fewest others."""
    found: Json = {}
    for pair in sorted(pairs, key=lambda pair: len(pair.changed.state.winners)):
        winners = pair.changed.state.winners
        if new := [player for player in winners if player not in found]:
            witness = {
                "winners": list(winners),
                "record": pair.changed.as_text(record),
                "part_at": min(pair.part_at(), len(pair.changed.moves)),
            }
            found |= dict.fromkeys(new, witness)
    return found


def so_far(asked: Asked, results: list[Json]) -> Json | None:
    """What the first parts show, while later ones are still to come. None if nothing yet.

    Under `needless` are the hunts that these parts have left nothing to add.
    """
    # Even a list of every completion has been tried only in part.
    tries = [result | {"exhaustive": False} for result in _counted(results)]
    if not any(result.get("finished") for result in tries):
        return None
    needless = [name for name in dict.fromkeys(_hunts(asked, {})) if _is_found(name, tries)]
    return combine(asked, tries) | {"needless": needless}


def _counted(results: list[Json]) -> list[Json]:
    """Without the hunts for what an earlier part had found, whether or not they were run."""
    tries: list[Json] = []
    for result in results:
        if "batches" not in result and not (result["hunt"] and _is_found(result["hunt"], tries)):
            tries.append(result)
    return tries


def combine(asked: Asked, results: list[Json]) -> Json:
    tries = _counted(results)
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
    witnesses = {
        player: min(
            (part["witnesses"][player] for part in parts if player in part["witnesses"]),
            key=lambda witness: len(witness["winners"]),
        )
        for player in union("witnesses")
    }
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
        "ranges": _spanned(part["ranges"] for part in parts),
        "baseline_ranges": _spanned(part["baseline_ranges"] for part in parts),
        "could_win": list(witnesses),
        "could_lose": union("could_lose"),
        "witnesses": witnesses,
        "reasons": chain_of(shared_notes(part["notes"] for part in parts)),
    }
    answer |= {"proved": _proved(asked, answer, tries[0])} if finished else _no_result(answer)
    narrator = cast_narrator(asked.game, asked.record.roster, "en")
    return answer | {"why": Reasons(asked.question, answer, narrator, asked.record).sentences()}


def _proved(asked: Asked, answer: Json, first: Json) -> list[str]:
    """Some of `facts`, so that no wrong declaration can overrule what a completion showed."""
    facts = answer["facts"]
    if answer["exhaustive"]:
        return sorted(facts)
    finished = answer["baseline"].get("over") is True
    is_at_hand = finished and "proof" in first
    proved = first["proof"] if is_at_hand else json_facts(prove(asked, finished=finished))
    return sorted(name for name in facts if name in proved and facts[name] == proved[name])


def _no_result(answer: Json) -> Json:
    """Having no winner yet is not a change of winner."""

    def others(names: Iterable[str]) -> list[str]:
        return [name for name in names if name.partition(".")[0] not in (*HEADLINES, "won", "lost")]

    return {
        "facts": {name: answer["facts"][name] for name in others(answer["facts"])},
        "changed": others(answer["changed"]),
        "always_changed": others(answer["always_changed"]),
        "outcomes": {name: [] for name in HEADLINES},
        "ranges": {},
        "proved": [],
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
