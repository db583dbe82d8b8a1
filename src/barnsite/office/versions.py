"""The history of a record that keeps each save whole: an ordinance, or a draft contract."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from barnsite.office.changes import changes
from barnsite.office.web import page_of


def history_context(request: HttpRequest, versions: "QuerySet[Any]") -> dict[str, object]:
    """The context of `office/versions.html`. The latest of `versions` comes first."""
    page = page_of(request, versions)
    shown = list(page)
    before = [*shown[1:], *versions[page.end_index() : page.end_index() + 1], None]
    numbers = range(page.paginator.count - page.start_index() + 1, 0, -1)
    rows = [
        {"number": number, "version": version, "changes": changes(earlier.data, version.data) if earlier else []}
        for number, version, earlier in zip(numbers, shown, before, strict=False)
    ]
    return {"page": page, "rows": rows}
