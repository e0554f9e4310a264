"""One condition on any game's facts, chosen from lists."""

from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from disputes.answers.words import LineWords
from disputes.forms.choosing import TypedValue, refuse_unused
from disputes.forms.moves import LONGEST_LIST
from replay.core import Condition, Fact
from replay.core.kinds import Kind, ListOf, Number, Person, SetOf, YesNo, spell

# The result comes first, since most goals are about it.
FIRST_FACTS = ("won", "lost", "score", "winners", "losers")


def _comparisons(kind: Kind) -> tuple[str, list[tuple[str, str]]]:
    same = [("=", pgettext("comparison", "is")), ("!=", pgettext("comparison", "is not"))]
    if isinstance(kind, Number):
        ordered = [(">=", _("is at least")), ("<=", _("is at most"))]
        return "order", [*same, *ordered, (">", _("is more than")), ("<", _("is less than"))]
    if isinstance(kind, ListOf):
        return "contents", [(">=", _("includes")), ("<=", _("has nothing but")), *same]
    return "same", same


class ConditionForm(forms.Form):
    """Facts share a field wherever they take the same thing. Choosing no fact is no condition.

    It has the attributes of a move form, whose script shows only the fields that are needed.
    """

    def __init__(self, data: Any = None, *, words: LineWords, **kwargs: Any) -> None:
        super().__init__(data, label_suffix="", **kwargs)
        self.words = words
        named = words.record.game.fact_named
        offered = (name for name in (*FIRST_FACTS, *named) if name in words.offered.facts)
        self.facts = {name: named[name] for name in offered}
        choices = [(name, self._label(fact)) for name, fact in self.facts.items()]
        self.fields["fact"] = forms.ChoiceField(
            label=pgettext("condition", "What"), choices=[("", "—"), *choices], required=False
        )
        self.fields["fact"].widget.attrs["data-verb"] = True
        self._kinds: list[str] = []
        self._keys = {
            name: [self._key_field(fact, place) for place in range(len(fact.per))]
            for name, fact in self.facts.items()
        }
        self._signs = {name: self._sign_field(fact) for name, fact in self.facts.items()}
        self._values = {name: self._value_field(fact) for name, fact in self.facts.items()}

    def clean(self) -> None:
        used = ["fact"]
        if name := self.cleaned_data.get("fact"):
            used += [*self._keys[name], self._signs[name], self._values[name]]
            several = isinstance(self.facts[name].kind, ListOf)
            for field in (*self._keys[name], *([] if several else [self._values[name]])):
                if self.cleaned_data.get(field, "invalid") in ("", None):
                    self.add_error(field, self.fields[field].error_messages["required"])
        refuse_unused(self, used=used, lead="fact")

    @property
    def condition(self) -> str:
        """In the record's notation, once the form is valid."""
        chosen = self.cleaned_data
        if not (name := chosen["fact"]):
            return ""
        subject = ".".join([name, *(str(chosen[key]) for key in self._keys[name])])
        value = chosen[self._values[name]]
        value = ",".join(value) if isinstance(value, list) else str(value)
        return f"{subject}{chosen.get(self._signs[name]) or '='}{value or 'none'}"

    def data_for(self, condition: Condition) -> dict[str, list[str]]:
        """What a fan would choose to get this condition, as nearly as the lists allow."""
        name, value = condition.ref.fact.name, condition.values[0]
        keys = zip(self._keys[name], condition.ref.keys, strict=True)
        data = {"fact": [name], **{field: [spell(key)] for field, key in keys}}
        several = isinstance(self.fields[self._values[name]], forms.MultipleChoiceField)
        items = value if several and isinstance(value, tuple) else (value,)
        data[self._values[name]] = [spell(item) for item in items]
        return data | ({self._signs[name]: [condition.op]} if self._signs[name] else {})

    def _label(self, fact: Fact) -> str:
        keys = (_("someone") if isinstance(kind, Person) else "N" for kind in fact.per)
        return capfirst(self.words.narrator.fact(".".join((fact.name, *keys))))

    def _key_field(self, fact: Fact, place: int) -> str:
        kind = fact.per[place]
        label = pgettext("condition", "Who") if isinstance(kind, Person) else "N"
        return self._share(f"key{place}-{self._number(kind)}", fact, self._field(kind, label))

    def _sign_field(self, fact: Fact) -> str:
        if isinstance(fact.kind, YesNo):
            return ""
        name, choices = _comparisons(fact.kind)
        field = forms.ChoiceField(
            label=_("Comparison"), choices=choices, initial=choices[0][0], required=False
        )
        return self._share(name, fact, field)

    def _value_field(self, fact: Fact) -> str:
        field = self._field(fact.kind, pgettext("condition", "Value"))
        return self._share(f"value-{self._number(fact.kind)}", fact, field)

    def _number(self, kind: Kind) -> int:
        label = "number" if isinstance(kind, Number) else f"{type(kind).__name__} {kind.label}"
        if label not in self._kinds:
            self._kinds.append(label)
        return self._kinds.index(label)

    def _share(self, name: str, fact: Fact, field: forms.Field) -> str:
        attributes = self.fields.setdefault(name, field).widget.attrs
        attributes["data-verbs"] = f"{attributes.get('data-verbs', '')} {fact.name}".strip()
        return name

    def _field(self, kind: Kind, label: str) -> forms.Field:
        if isinstance(kind, Number):
            return forms.IntegerField(label=label, required=False)
        values = (kind.item if isinstance(kind, SetOf) else kind).values(self.words.record.roster)
        if values is None or len(values) > LONGEST_LIST:
            return TypedValue(label=label, kind=kind, words=self.words)
        choices = [(spell(value), self.words.term(value)) for value in values]
        if isinstance(kind, SetOf):
            return forms.MultipleChoiceField(
                label=label, choices=choices, required=False, widget=forms.CheckboxSelectMultiple
            )
        choices = choices[::-1] if isinstance(kind, YesNo) else [("", "—"), *choices]
        return forms.ChoiceField(
            label=label, choices=choices, initial=choices[0][0], required=False
        )
