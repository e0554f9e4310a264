"""The move list: a row a step, with long runs of filled steps folded away."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import ngettext

SHORTEST_FOLD = 4


@dataclass(frozen=True, slots=True)
class MoveRow:
    """Rendered once. A remark has no number."""

    html: str
    number: int | None = None
    may_fold: bool = False


def move_list(rows: Sequence[MoveRow], current: int) -> SafeString:
    return SafeString("".join(_runs(rows, current)))


def _runs(rows: Sequence[MoveRow], current: int) -> Iterator[str]:
    for may_fold, group in groupby(rows, lambda row: row.may_fold):
        run = list(group)
        html = "".join(
            row.html.replace(" data-step=", ' aria-current="step" data-step=', 1)
            if row.number == current
            else row.html
            for row in run
        )
        if not may_fold or len(run) < SHORTEST_FOLD:
            yield html
            continue
        summary = ngettext("%(count)d filled step", "%(count)d filled steps", len(run))
        yield format_html(
            '<li class="run"><details{}><summary><span class="step-number">{}-{}</span> {}'
            "</summary><ol>{}</ol></details></li>",
            " open" if any(row.number == current for row in run) else "",
            run[0].number,
            run[-1].number,
            summary % {"count": len(run)},
            SafeString(html),
        )
