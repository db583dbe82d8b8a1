"""A storage's level through the year, as an SVG chart. Lengths are in points, from the top left."""

from collections.abc import Iterator
from decimal import Decimal
from html import escape
from itertools import accumulate

from barnsite import fonts
from barnsite.core.words import listed, number
from barnsite.engineering.measures import DAYS_PER_YEAR, gallons
from barnsite.engineering.storage import MONTH_DAYS
from barnsite.reports.maps.svg import ALERT, INK, QUIET, text
from barnsite.siting.documents.waste_sources import MONTHS
from barnsite.siting.farm import Farm
from barnsite.siting.waste.inflow import Basin, basins
from barnsite.siting.waste.storage_tables import has_levels

_WIDTH, _HEIGHT = 486, 176
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 484, 34, 156
_WASTE, _WASTE_EDGE, _GRID = "#C9DCCF", "#1F4D3A", "#E1E5E3"
_MOST_TICKS = 5


def level_charts(farm: Farm) -> list[tuple[str, str]]:
    return [level_chart(basin) for basin in basins(farm) if has_levels(basin)]


def level_chart(basin: Basin) -> tuple[str, str]:
    """The picture, and what it shows in words, for a storage whose levels are known."""
    levels, usable = [gallons(level.low) for level in basin.levels], gallons(basin.usable.low)
    peak, months = max(levels), listed(MONTHS[at].capitalize() for at in sorted(basin.emptied))
    share = number(peak / usable * 100, 0, against=Decimal(100))
    title = f"The level of {basin.name} through the year, in gallons"
    summary = (
        f"Emptied at the end of {months}. It is fullest in {MONTHS[levels.index(peak)].capitalize()}, at {share}%."
    )
    top = max(peak, usable) * Decimal("1.15")

    def y(amount: Decimal) -> float:
        return _BOTTOM - float(amount / top) * (_BOTTOM - _TOP)

    ends = [_LEFT + days / DAYS_PER_YEAR * (_RIGHT - _LEFT) for days in (0, *accumulate(MONTH_DAYS))]
    starts = [
        gallons(basin.inflow.solids_cuft) if (at - 1) % len(MONTHS) in basin.emptied else levels[at - 1]
        for at in range(len(MONTHS))
    ]
    line = " ".join(
        f"{ends[at]:.1f},{y(starts[at]):.1f} {ends[at + 1]:.1f},{y(level):.1f}" for at, level in enumerate(levels)
    )
    limit = ALERT if peak > usable else INK
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}pt" height="{_HEIGHT}pt" role="img"',
        f""" viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="'{fonts.FAMILY}', Calibri, Arial, sans-serif">""",
        f"<title>{escape(fonts.printable(f'{title}. {summary}'))}</title>",
        text(0, 9, title, 10, bold=True, anchor="start"),
        text(0, 22, summary, 8.5, fill=QUIET, anchor="start"),
        *(
            _rule(y(tick), _GRID) + text(_LEFT - 5, y(tick), number(tick), 8, fill=QUIET, anchor="end")
            for tick in _ticks(top)
        ),
        f'<polygon points="{_LEFT},{_BOTTOM} {line} {_RIGHT},{_BOTTOM}" fill="{_WASTE}"/>',
        f'<polyline points="{line}" fill="none" stroke="{_WASTE_EDGE}" stroke-width="1.2" stroke-linejoin="round"/>',
        _rule(_BOTTOM, QUIET),
        _rule(y(usable), limit, "4 2"),
        text(_RIGHT, y(usable) - 7, f"Usable capacity, {number(usable, 0)} gal", 8.5, fill=limit, anchor="end"),
        *(text((ends[at] + ends[at + 1]) / 2, _BOTTOM + 9, name[:3].capitalize(), 8) for at, name in enumerate(MONTHS)),
        "</svg>",
    ]
    return "".join(elements), f"{title}. {summary}"


def _rule(y: float, color: str, dashes: str = "none") -> str:
    return f'<path d="M{_LEFT},{y:.1f}H{_RIGHT}" stroke="{color}" stroke-width="0.7" stroke-dasharray="{dashes}"/>'


def _ticks(top: Decimal) -> Iterator[Decimal]:
    """Round amounts from zero up."""
    steps = (Decimal(digit).scaleb(top.adjusted() + shift) for shift in (-1, 0) for digit in (1, 2, 5))
    step = next(step for step in steps if top / step <= _MOST_TICKS)
    return (step * count for count in range(int(top / step) + 1))
