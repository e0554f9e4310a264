"""Every table, with the meaning of each column. No table names an account."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, F, Q, QuerySet, Value, When

from api.export import ledger, play
from api.export.batches import EPISODES, in_batches
from api.export.play import Scope
from api.resources.matches import LISTED
from archive.models import Episode, Person
from disputes.models import Dispute, Ruling

Rows = Iterable[Mapping[str, Any]]
CHUNK = 200


@dataclass(frozen=True)
class Table:
    name: str
    about: str
    rows: Callable[[Scope], Rows]
    columns: dict[str, str]


def _streamed(rows: QuerySet[Any], table: str) -> Iterator[Mapping[str, Any]]:
    return in_batches(rows.values(*TABLES[table].columns), CHUNK)


def _episodes(scope: Scope) -> Rows:
    return _streamed(Episode.objects.filter(**scope.only("matches")), "episodes")


def _people(scope: Scope) -> Rows:
    people = Person.objects.filter(**scope.only("appearances__episode__matches"))
    return _streamed(people, "people")


def _appearances(scope: Scope) -> Iterator[Mapping[str, Any]]:
    # By episode, since a row's own key changes whenever the content is loaded again.
    episodes = Episode.objects.filter(**scope.only("matches")).order_by("pk")
    casts = in_batches(episodes.prefetch_related("appearances", "result_notes"), EPISODES)
    for one in (one for episode in casts for one in episode.appearances.all()):
        yield {
            column: one.serializable_value(column) for column in TABLES["appearances"].columns
        } | {
            "id": f"{one.episode_id}-{one.person_id}",
            "won": one.won_main_match,
        }


def _matches(scope: Scope) -> Rows:
    return in_batches(LISTED.filter(**scope.only("pk")), CHUNK)


def _disputes(scope: Scope) -> Iterator[Mapping[str, Any]]:
    disputes = Dispute.objects.filter(hidden=False, **scope.only("match")).exclude(revision=None)
    for row in in_batches(disputes.values(*TABLES["disputes"].columns, "revision__number"), CHUNK):
        yield {**row, "revision": row["revision__number"]}


def _rule_disputes(scope: Scope) -> Rows:
    disputes = Dispute.objects.filter(hidden=False, revision=None, **scope.only("match"))
    return _streamed(disputes, "rule_disputes")


def _tallies(scope: Scope) -> Rows:
    return _streamed(_rulings(scope).exclude(answer=None), "tallies")


def _rule_tallies(scope: Scope) -> Rows:
    return _streamed(_rulings(scope).filter(answer=None), "rule_tallies")


def _rulings(scope: Scope) -> QuerySet[Ruling]:
    rulings = Ruling.objects.filter(dispute__hidden=False, **scope.only("dispute__match"))
    names = {
        f"name_{code}": Case(When(hidden=False, then=f"label_{code}"), default=Value(""))
        for code in ("ko", "en")
    }
    won = Case(When(Q(dispute__verdict=F("pk")), then=True), default=False)
    return rulings.annotate(is_verdict=won, **names)


def _bilingual(**meanings: str) -> dict[str, str]:
    return {
        f"{name}_{code}": f"{meaning}, in {language}."
        for name, meaning in meanings.items()
        for code, language in (("ko", "Korean"), ("en", "English"))
    }


_MATCH = {"match": "The match's `id`.", "revision": "The number of the record's revision."}
_LINE = {**_MATCH, "line": "The line of that revision."}
_VOTING = {
    "status": "`open`, `decided` or `undecided`.",
    "vote_count": "How many have voted.",
    "quorum": "How many votes a verdict needs.",
    "verdict": "The `id` of the ruling that won.",
    "created": "When it was filed.",
    "deadline": "When voting ends. Empty before the first vote.",
    "closed_at": "When it closed.",
}
_RULING = {
    "id": "The ruling's number.",
    "dispute": "The dispute's `id`.",
    **_bilingual(name="Its label if it has one"),
    "breach": "Whether it calls the act a breach.",
}
_VOTES = {
    "vote_count": "How many voted for it.",
    "is_verdict": "Whether it won.",
}
_SOURCES = {
    "sources": "Keys of the record's sources, with any time in the video.",
    "comment": "The line's comment.",
}

_EVIDENCE = {
    "evidence": "`reported`, `deduced`, or `unknown` where `person` is not on record.",
    "sources": "The addresses of what reports it, or of what it is deduced from.",
    **_bilingual(note="How it is deduced, what is missing, or a remark"),
}
_ENTRY = {
    "id": "`EPISODE-EVENT-PERSON-N`, where N counts rows that are otherwise alike.",
    "episode": "The episode's `id`.",
}

_TABLES = (
    Table("episodes", "One row an episode.", _episodes, {
        "id": "Such as `s2e01`.",
        "season": "The season's number.",
        "number": "Its number in the season.",
        "aired": "The date of its broadcast.",
        **_bilingual(title="Its title", summary="A summary without results"),
    }),
    Table("people", "One row a contestant or guest.", _people, {
        "id": "Their name in records.",
        **_bilingual(name="Their name", occupation="Their occupation"),
        "spellings": "Other spellings of the name.",
        "nicknames": "What fans call them.",
    }),
    Table("appearances", "One row a person and episode.", _appearances, {
        "id": "`EPISODE-PERSON`.",
        "episode": "The episode's `id`.",
        "person": "The person's `id`.",
        "role": "`contestant` or `guest`.",
        "won": "Whether they won the main match. A final is not one.",
        "token": "Whether they held a token of life.",
        "danger": "`candidate`, `opponent`, `substitute` or empty.",
        "immortality": "What they did with the token of immortality, or empty.",
        "fate": "`eliminated`, `runner-up`, `champion` or empty.",
        "may_hold_token": "Whether a token whose holder is not on record could have been theirs.",
    }),
    Table("results", "One row a person and part of an episode's result.", ledger.results, {
        "id": "`EPISODE-PART-PERSON`.",
        "episode": "The episode's `id`.",
        "part": "`winners`, `tokens`, `candidates`, `opponent`, `substitute`, `eliminated`, "
        "`champion` or `runner-up`; for the token of immortality `found`, `fake`, `gave` or "
        "`saved`.",
        "person": "The person's `id`. Empty for somebody who is not on record.",
        **_EVIDENCE,
    }),
    Table("nominations", "One row a person put in danger.", ledger.nominations, {
        **_ENTRY,
        "person": "Who was put in danger.",
        "role": "`candidate`, `opponent` or `substitute`.",
        "event": "For a candidate `last`, `sent` by the rules, `named` by the winners or "
        "`tie-broken` by them. Otherwise the same as `role`.",
        "by": "Who named them.",
        **_EVIDENCE,
    }),
    Table("tokens", "One row a token that somebody came by.", ledger.tokens, {
        **_ENTRY,
        "person": "Who held it. Empty if that is not on record.",
        "token": "`life`, `immortality` or `fake`.",
        "event": "`token-won`, `token-earned` without winning, `token-given`, `token-held` by "
        "means unknown, `immortality-found`, `immortality-given` or `fake-given`.",
        "by": "Who gave it.",
        **_EVIDENCE,
    }),
    Table("garnets", "One row a known count, prize or transfer of garnets.", ledger.garnets, {
        **_ENTRY,
        "person": "Who held or received them.",
        "event": "A count `at-start` of the episode or `at-result` of its main match; a `prize`; "
        "or garnets `given`, `paid`, `lent` or `taken` from the loser of a duel.",
        "by": "Whom they came from.",
        "black": "Whether they are black garnets.",
        "least": "The fewest that it can have been. Empty if that is not known.",
        "most": "The most that it can have been. Empty if that is not known.",
        **_EVIDENCE,
    }),
    Table("matches", "One row a match.", _matches, {
        "id": "Such as `s2e01-main`.",
        "episode": "The episode's `id`.",
        "kind": "`main`, `death`, `game` (of a final), or `final`, which only frames its games.",
        "order": "Its place in the episode.",
        "game": "The game's slug.",
        "revision": "The number of its current revision.",
        "verdict": "What the check found. Empty until it has run.",
        "reported": "How many moves a source reports.",
        "deduced": "How many follow from the sources.",
        "partial": "How many of those two have an unknown part.",
        "filled": "How many the program added to complete it once.",
    }),
    Table("moves", "One row a move of a current record.", play.moves, {
        "id": "`MATCH-rREVISION-lLINE`. A filled move adds its place in the gap.",
        **_LINE,
        "step": "Its number in the match. Empty after a gap, where nobody knows it.",
        "actor": "Who moved, as recorded: `?` is unknown, and a bar divides alternatives.",
        "verb": "What they did.",
        "arguments": "As recorded, in the game's notation.",
        "evidence": "`reported`, `deduced`, or on request `filled`.",
        "partly_unknown": "Whether the actor or an argument is not known exactly.",
        **_SOURCES,
        "supposed_step": "On request: its number in one completion, as in the replay.",
        "supposed_move": "On request: the move with its unknown parts filled in and marked `*`.",
    }),
    Table("checks", "One row a condition that a record says held at some point.", play.checks, {
        "id": "`MATCH-rREVISION-lLINE-PLACE`.",
        **_LINE,
        "fact": "The fact's name, such as `score.hongchul`.",
        "test": "`eq`, `ne`, `lt`, `le`, `gt` or `ge`.",
        "value": "In the record's notation.",
        "evidence": "`reported` or `deduced`.",
        **_SOURCES,
    }),
    Table("facts", "One row a fact and step, from replaying a checked record.", play.facts, {
        "id": "`MATCH-rREVISION-sSTEP-FACT`.",
        **_MATCH,
        "step": "After this many moves. 0 is the opening position.",
        "fact": "The fact's name.",
        "value": "A number, a truth value, a word or a list.",
        "evidence": "`deduced` from recorded moves, `assumed` if it may rest on an option that no "
        "source gives, or on request `filled`.",
    }),
    Table("disputes", "One row a dispute about a step.", _disputes, {
        "id": "Its number.",
        **_LINE,
        **_bilingual(title="Its title if it has one"),
        "clauses": "The clauses at issue.",
        "scenario": "Moves that nobody made, if it is hypothetical.",
        **_VOTING,
    }),
    Table("tallies", "One row a ruling, with its votes.", _tallies, {
        **_RULING,
        "readings": "Its values of the game's ruling points.",
        "remedy": "`none`, `void`, `replace` or `last`.",
        "replacement": "The move, for `replace`.",
        "last": "The players, for `last`.",
        "as_aired": "Whether it leaves the match as the record has it.",
        "answer": "The `id` of its what-if, under `/api/v1/answers/`.",
        **_VOTES,
    }),
    Table("rule_disputes", "One row a dispute on the rules alone.", _rule_disputes, {
        "id": "Its number.",
        "match": _MATCH["match"],
        **_bilingual(title="Its title if it has one"),
        "clauses": "The clauses at issue.",
        **_VOTING,
    }),
    Table("rule_tallies", "One row a ruling of such a dispute.", _rule_tallies, {
        **_RULING,
        **_VOTES,
    }),
)  # fmt: skip
TABLES = {table.name: table for table in _TABLES}
