from collections.abc import Iterable

from django.db.models import Model
from django.urls import reverse

from barnsite.office import sections


class CostShareYear(sections.Section):
    default = True
    name = "barnsite.office.year"
    entries = (
        sections.MenuEntry("Inquiries", "year:inquiries"),
        sections.MenuEntry("Year\N{RIGHT SINGLE QUOTATION MARK}s end", "year:end"),
    )

    def contract_tabs(self, contract: int) -> Iterable[tuple[str, str]]:
        from barnsite.office.year.models import Inquiry

        yield "Map", reverse("year:contract_map", args=[contract])
        if inquiry := Inquiry.objects.filter(draft=contract).first():
            yield "Inquiry", inquiry.get_absolute_url()

    def fill_demo(self) -> None:
        from barnsite.office.year.demo import fill

        fill()

    def log_subject(self, row: Model, *, removed: bool) -> str:
        from barnsite.office.year.models import Inquiry

        return f"{row}: {row.status}" if isinstance(row, Inquiry) and not row.is_open else str(row)

    def problems(self) -> Iterable[str]:
        from barnsite.office.year.estimates import problems

        return problems()

    def counts(self) -> dict[str, int]:
        from barnsite.office.year.models import Inquiry

        count = Inquiry.objects.count()
        return {"inquiry record": count} if count else {}
