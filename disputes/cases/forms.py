"""The forms only carry what was typed. `writing` checks it."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from archive.spoilers import SpoilerGuard
from disputes.cases.models import MOST_POINTS, Case
from disputes.cases.table import Entry
from disputes.cases.versions import merge, version_of
from disputes.cases.writing import ChangedElsewhere, PointChange
from disputes.models.disputes import TITLE_LENGTH
from genius_archive.base.refusals import Refused
from genius_archive.base.text import tidy

__all__ = ["Editor", "GatherForm", "StartForm"]

_POINT = re.compile(r"version-([0-9]{1,18})")
_MOVE = re.compile(r"move-([0-9]{1,18})-([0-9]{1,3})")


class StartForm(forms.Form):
    title = forms.CharField(label=_("Title"), widget=forms.TextInput({"maxlength": TITLE_LENGTH}))
    introduction = forms.CharField(
        label=_("Introduction (optional)"), required=False, widget=forms.Textarea({"rows": 5})
    )


class GatherForm(forms.Form):
    words = forms.CharField(
        label=_("Your words on it (optional)"), required=False, widget=forms.Textarea({"rows": 3})
    )
    # The button that was pressed. With none, the title starts a case.
    case = forms.CharField(required=False)
    title = forms.CharField(
        label=_("Title of a new case"),
        required=False,
        widget=forms.TextInput({"maxlength": TITLE_LENGTH}),
    )

    def __init__(self, data: QueryDict | None, *, cases: list[Case]) -> None:
        super().__init__(data, label_suffix="")
        self.cases = cases
        self.chosen: Case | None = None

    def clean_case(self) -> str:
        key: str = self.cleaned_data["case"]
        self.chosen = next((case for case in self.cases if case.key == key), None)
        if key and self.chosen is None:
            raise forms.ValidationError(gettext("That case is no longer there. Choose another."))
        return key


@dataclass
class Box:
    """One text of the editor, as it is to be drawn."""

    name: str
    text: str
    version: str = ""
    error: str = ""
    clashes: bool = False
    # What was saved from elsewhere, when it clashes.
    saved: str = ""


class Editor:
    """Reads the editor's form as its tab drew it, which may be long before the case's last change.

    So a Django form, whose fields would come from the case as it is now, cannot read it.
    """

    def __init__(self, sent: QueryDict | None) -> None:
        self.is_bound = sent is not None
        self.sent = sent.dict() if sent else {}
        self.action = self._text("action")
        self.link, self.words = self._text("link").strip(), self._text("words").strip()
        self.ids = [int(found[1]) for name in self.sent if (found := _POINT.fullmatch(name))]

    def _text(self, name: str) -> str:
        return str(self.sent.get(name, ""))

    @property
    def changes(self) -> dict[str, Any]:
        """The arguments for `edit_case`."""
        moved = _MOVE.fullmatch(self.action)
        points = [
            PointChange(
                id=pk,
                version=self._text(f"version-{pk}"),
                words=self._text(f"words-{pk}"),
                position=int(moved[2]) if moved and int(moved[1]) == pk else None,
                remove=self.action == f"remove-{pk}",
            )
            for pk in self.ids
        ]
        heading = {name: self._text(name) for name in ("title", "introduction", "version")}
        return {**heading, "points": points}

    @property
    def anchor(self) -> str:
        """Where on the editor to come back to."""
        if moved := _MOVE.fullmatch(self.action):
            return f"#point-{moved[1]}"
        return "#add" if self.action == "add" and self.link else ""

    @property
    def typed(self) -> str:
        names = ["title", "introduction", *(f"words-{pk}" for pk in self.ids), "link", "words"]
        return "\n\n".join(filter(None, map(self._text, names))).replace("\0", "")

    def shown(
        self, case: Case, entries: list[Entry], refusal: Refused | None, guard: SpoilerGuard
    ) -> dict[str, Any]:
        """The case as it is now, with whatever this tab changed laid over it."""
        first, _dash, second = self._text("version").partition("-")
        title = self._box("title", case.title, first if self.is_bound else None)
        introduction = self._box(
            "introduction", case.introduction, second if self.is_bound else None
        )
        link, words = Box("link", self.link), Box("words", self.words)
        boxes, points = [title, introduction, link, words], []
        for entry in entries:
            point = entry.point
            version = self._text(f"version-{point.pk}") if point.pk in self.ids else None
            box = self._box(f"words-{point.pk}", point.words, version)
            if self.action == f"remove-{point.pk}" and version not in (None, point.version):
                box.error = gettext("It was reworded somewhere else, so it was not removed.")
            watched = point.match is None or guard.allows(point.match.episode)
            points.append({"entry": entry, "box": box, "watched": watched})
            boxes.append(box)
        if refusal and not isinstance(refusal, ChangedElsewhere):
            self._blame(refusal, boxes)
        return {
            "case": case,
            "is_bound": self.is_bound,
            "refusal": refusal,
            "title": title,
            "introduction": introduction,
            "version": f"{title.version}-{introduction.version}",
            "points": points,
            "orphans": self._orphans({entry.point.pk for entry in entries}),
            "link": link,
            "words": words,
            "most_points": MOST_POINTS,
        }

    def _box(self, name: str, stored: str, seen: str | None) -> Box:
        """It carries the stored text's version: once both are shown, saving again decides."""
        box = Box(name, stored, version_of(stored))
        if seen is not None:
            typed = tidy(self._text(name)).strip()
            (merged,) = merge([stored], [typed], seen)
            box.text = typed if merged is None else merged
            box.clashes, box.saved = merged is None, stored
        return box

    def _blame(self, refusal: Refused, boxes: list[Box]) -> None:
        names = {f"points.{index}.words": f"words-{pk}" for index, pk in enumerate(self.ids)}
        for box in boxes:
            if box.name == names.get(refusal.field or "", refusal.field):
                box.error = str(refusal)

    def _orphans(self, present: set[int]) -> list[dict[str, str]]:
        """Words typed here for a point that was removed elsewhere, and its link."""
        orphans = []
        for pk in (pk for pk in self.ids if pk not in present):
            typed = tidy(self._text(f"words-{pk}")).strip()
            if typed and version_of(typed) != self._text(f"version-{pk}"):
                orphans.append({"words": typed, "link": self._text(f"link-{pk}")})
        return orphans
