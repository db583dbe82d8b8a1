"""The questions that no file format asks. They read an answer with the same parsers as a file's value."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from barnsite.core.messages import in_words
from barnsite.core.parsers import parse_count, parse_date, parse_text
from barnsite.core.words import counted, long_date, quoted
from barnsite.costshare.documents.values import parse_year
from barnsite.office.year.models import Criterion, Inquiry, InquiryStatus

MOST_POINTS = 1000
_DATE_HINT = "Such as 3/31/2026."


class ParsedField(forms.Field):
    def __init__(self, parse: Callable[[object], object], label: str, hint: str = "", **options: Any) -> None:
        options.setdefault("widget", forms.TextInput({"autocomplete": "off"}))
        super().__init__(label=label, help_text=hint, error_messages={"required": "This must be given."}, **options)
        self._parse = parse

    def to_python(self, value: Any) -> object:
        try:
            return self._parse(value) if str(value or "").strip() else None
        except ValueError as error:
            raise forms.ValidationError(in_words(str(error))) from None

    def prepare_value(self, value: Any) -> object:
        return f"{value.month}/{value.day}/{value.year}" if isinstance(value, date) else value


class WordsField(ParsedField):
    def __init__(self, label: str, hint: str = "", *, required: bool = False, long: bool = False) -> None:
        widget = forms.Textarea({"rows": 4}) if long else forms.TextInput({"autocomplete": "off"})
        super().__init__(parse_text, label, hint, required=required, widget=widget)

    def to_python(self, value: Any) -> object:
        return super().to_python(str(value or "").replace("\r\n", "\n")) or ""


def short_field(parse: Callable[[object], object], label: str, hint: str = "", **options: Any) -> ParsedField:
    return ParsedField(parse, label, hint, widget=forms.TextInput({"autocomplete": "off", "class": "short"}), **options)


def _past_day(raw: object) -> date:
    if (day := parse_date(raw)) > timezone.localdate():
        raise ValueError(f"{long_date(day)} has not come yet.")
    return day


def _points(raw: object, least: int, most: int) -> int:
    if not least <= (points := parse_count(raw)) <= most:
        raise ValueError(f"Give a whole number from {least} to {most:,}.")
    return points


class PlainForm(forms.Form):
    """The browser's own checks are off, so that every error is worded and placed alike."""

    use_required_attribute = False


class IntakeForm(PlainForm):
    contact = WordsField("Telephone or email")
    received_on = short_field(
        _past_day, "When did the landowner ask?", "If scores are equal, the earlier inquiry comes first."
    )
    year = short_field(parse_year, "For which grant year is it ranked?")


class VisitForm(PlainForm):
    date = short_field(parse_date, "Day of the visit", f"{_DATE_HINT} A future date makes it a planned visit.")
    visitor = WordsField("Who visits?", required=True)
    notes = WordsField(
        "What was seen?", "Every account can read this, so leave the landowner's finances out.", long=True
    )


class ScoreForm(PlainForm):
    def __init__(self, criteria: Sequence[Criterion], post: QueryDict | None, **kwargs: Any) -> None:
        super().__init__(post, prefix="points", **kwargs)
        for each in criteria:
            label, parse = (
                f"{each.name} (up to {counted(each.most, 'point')})",
                partial(_points, least=0, most=each.most),
            )
            self.fields[str(each.pk)] = short_field(parse, label, each.guidance, required=False)

    @property
    def scores(self) -> dict[str, int]:
        return {key: points for key, points in self.cleaned_data.items() if points is not None}


class DecisionForm(PlainForm):
    status = forms.ChoiceField(
        label="What was decided?",
        error_messages={"required": "Choose one."},
        choices=[
            ("", "Choose one"),
            (InquiryStatus.APPROVED, "The committee approved it"),
            (InquiryStatus.DECLINED, "The committee declined it"),
            (InquiryStatus.WITHDRAWN, "The landowner withdrew it"),
        ],
    )
    on = short_field(_past_day, "On what day?", _DATE_HINT)
    note = WordsField("Note", "Such as the motion, or the reason. Every account can read it.", long=True)

    def __init__(self, inquiry: Inquiry, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._received_on = inquiry.received_on

    def clean_on(self) -> date:
        day: date = self.cleaned_data["on"]
        if day < self._received_on:
            raise forms.ValidationError(f"This is before the landowner asked, on {long_date(self._received_on)}.")
        return day


class CriterionForm(PlainForm):
    name = WordsField("Criterion", "Such as: Nearness to a stream.", required=True)
    most = short_field(partial(_points, least=1, most=MOST_POINTS), "Most points", "More points give it more weight.")
    guidance = WordsField("How are the points given?", "Shown to whoever scores an inquiry.", long=True)

    def __init__(self, changing: Criterion | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._is_new = changing is None
        self._others = Criterion.objects.exclude(pk=changing.pk) if changing else Criterion.objects.all()

    def clean(self) -> dict[str, Any]:
        """Adding the very same criterion again is no clash, since a double click does that."""
        name = self.cleaned_data.get("name")
        namesakes = self._others.filter(name=name)
        if not self.errors and (namesakes.exclude(**self.cleaned_data) if self._is_new else namesakes).exists():
            self.add_error("name", f"{quoted(name)} is a criterion already. Change that one, or give another name.")
        return self.cleaned_data
