"""What the templates in `contributions/parts/` show: a verdict, its problems and a diff."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest

from archive.contributions import diffs
from archive.contributions.inputs import lines_of
from archive.contributions.models import Checked
from archive.games import say
from archive.models import Report
from replay.analysis.verify import MEANINGS
from replay.core import Problem

SHOWN_OF_A_LINE = 200
_ROWS_OF_A_PAGE = 1000


class Located(NamedTuple):
    line: int | None
    message: str
    text: str
    row: int | None = None


def located(problems: Iterable[Problem], text: str = "") -> list[Located]:
    lines = dict(enumerate(lines_of(text), start=1))
    return [
        Located(
            problem.line,
            say(problem.text),
            problem.typed or lines.get(problem.line or 0, "")[:SHOWN_OF_A_LINE],
            problem.row,
        )
        for problem in problems
    ]


def meaning(verdict: str | None) -> str:
    return next((say(text) for name, text in MEANINGS.items() if name == verdict), "")


def verdict_context(row: Checked) -> dict[str, Any]:
    """For contributions/parts/verdict.html."""
    report: Report | None = row.report
    problem = report.problem if report else None
    faulty = {problem["line"], *problem["clashes_with"]} if problem else set()
    numbered = enumerate(lines_of(row.text), start=1)
    return {
        "slug": row.game,
        "report": report,
        "job": row.job,
        "meaning": meaning(report.verdict if report else None),
        "faulty_lines": [(number, line) for number, line in numbered if number in faulty],
    }


def difference_context(request: HttpRequest, old: str, new: str) -> dict[str, Any]:
    """For contributions/parts/diff.html."""
    difference = diffs.compare(old, new)
    page = Paginator(difference.rows, _ROWS_OF_A_PAGE).get_page(request.GET.get("page"))
    return {"difference": difference, "page": page}


def wants_part(request: HttpRequest) -> bool:
    return request.headers.get("X-Requested-With") == "fetch"
