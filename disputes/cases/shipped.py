"""Reads `fixtures/cases/`, reporting every fault at once, and writes it after the disputes."""

from pathlib import Path
from typing import Any

import yaml
from django.db import transaction
from django.urls import Resolver404, resolve

from archive.content import ContentError, ShippedContent
from archive.content.files import StrictLoader
from archive.content.schema import WORD, faults_in, fields, keyed
from disputes.cases.models import MOST_POINTS, WORDS_LENGTH, Case, Point
from disputes.lab.files import SOURCE
from disputes.models import Dispute
from disputes.models.disputes import TEXT_LENGTH, TITLE_LENGTH
from disputes.shipped.files import DisputeFile

__all__ = ["read_cases", "write_cases"]

# Each file's contents, by its name.
Files = dict[str, dict[str, Any]]
KEY_LENGTH = 50


def _text(most: int) -> dict[str, Any]:
    text = {**WORD, "maxLength": most}
    return fields({"en": text, "ko": text})


POINT = {
    **fields(
        {"words": _text(WORDS_LENGTH)},
        {"dispute": WORD, "ruling": WORD, "unanswered": _text(WORDS_LENGTH)},
    ),
    "dependentRequired": {"ruling": ["dispute"]},
}
CASE = fields(
    {
        "match": WORD,
        "title": _text(TITLE_LENGTH),
        "introduction": _text(TEXT_LENGTH),
        "sources": {"type": "array", "items": SOURCE, "minItems": 1},
        "points": {
            **keyed(POINT),
            "propertyNames": {"maxLength": KEY_LENGTH},
            "minProperties": 1,
            "maxProperties": MOST_POINTS,
        },
    }
)


def read_cases(*, root: Path, content: ShippedContent, disputes: list[DisputeFile]) -> Files:
    files, problems = {}, []
    rulings = {file.dispute.key: {ruling.key for ruling in file.rulings} for file in disputes}
    for path in sorted(root.glob("cases/*.yaml")):
        try:
            entry = yaml.load(path.read_text(encoding="utf-8"), StrictLoader)
        except (OSError, ValueError, yaml.YAMLError) as error:
            faults = [" ".join(str(error).split())]
        else:
            faults = faults_in(entry, CASE)
        if not faults and entry["match"] not in content.unplayable:
            faults = _faults(path.stem, entry, content, rulings)
            files[path.stem] = entry
        problems += [f"cases/{path.name}: {fault}" for fault in faults]
    if problems:
        raise ContentError(problems)
    return files


def _faults(
    key: str, entry: dict[str, Any], content: ShippedContent, rulings: dict[str, set[str]]
) -> list[str]:
    faults = [] if _can_be_a_link(key) else ["the file's name cannot be the case's link"]
    if entry["match"] not in content.records:
        faults.append(f"no record called {entry['match']}")
    for name, point in entry["points"].items():
        if "dispute" not in point:
            if "unanswered" not in point:
                faults.append(f"{name}: give a dispute, or say under unanswered why there is none")
        elif point["dispute"] not in rulings:
            faults.append(f"{name}: no dispute called {point['dispute']}")
        elif "ruling" in point and point["ruling"] not in rulings[point["dispute"]]:
            faults.append(f"{name}: no ruling called {point['ruling']}")
    return faults


def _can_be_a_link(key: str) -> bool:
    try:
        return len(key) <= KEY_LENGTH and resolve(f"/cases/{key}/").view_name == "cases:case"
    except Resolver404:
        return False


@transaction.atomic
def write_cases(*, files: Files) -> str:
    held_back = sum(not _write(key, entry) for key, entry in files.items())
    return f"{len(files)} cases ({held_back} held back with their disputes)"


def _write(key: str, entry: dict[str, Any]) -> bool:
    """Nobody else can edit a shipped case, so it follows its file. Hiding it lasts."""
    targets = [_target(point, entry["match"]) for point in entry["points"].values()]
    if None in targets:
        return False
    columns = _columns(entry, "title", "introduction") | {"sources": entry["sources"]}
    case, _created = Case.objects.update_or_create(key=key, author=None, defaults=columns)
    case.points.exclude(key__in=entry["points"]).delete()
    for index, (name, point) in enumerate(entry["points"].items()):
        # Points keep their ids, which links to them end in.
        columns = _columns(point, "words", "unanswered") | {"position": index + 1}
        case.points.update_or_create(key=name, defaults=columns | (targets[index] or {}))
    case.save_with_search_text()
    return True


def _target(point: dict[str, Any], match: str) -> dict[str, Any] | None:
    """None if fans' work has kept the file's dispute or ruling out of the database."""
    if "dispute" not in point:
        return {"kind": Point.Kind.UNANSWERED, "dispute": None, "ruling": None, "match_id": match}
    if (dispute := Dispute.objects.filter(key=point["dispute"]).first()) is None:
        return None
    ruling = dispute.rulings.filter(key=point["ruling"]).first() if "ruling" in point else None
    if "ruling" in point and ruling is None:
        return None
    kind = Point.Kind.RULING if ruling else Point.Kind.DISPUTE
    return {"kind": kind, "dispute": dispute, "ruling": ruling, "match_id": dispute.match_id}


def _columns(entry: dict[str, Any], *names: str) -> dict[str, Any]:
    return {
        f"{name}_{code}": entry.get(name, {}).get(code, "").strip()
        for name in names
        for code in ("ko", "en")
    }
