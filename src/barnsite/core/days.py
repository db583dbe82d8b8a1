"""Calendar arithmetic."""

from datetime import date, timedelta
from decimal import Decimal


def add_months(day: date, months: Decimal | int) -> date:
    """The same day of another month, or that month's last day if it is shorter."""
    year, month = divmod(day.year * 12 + day.month - 1 + int(months), 12)
    last = date(year + month // 11, (month + 1) % 12 + 1, 1) - timedelta(1)
    return last.replace(day=min(day.day, last.day))


def add_years(day: date, years: Decimal | int) -> date:
    return add_months(day, years * 12)


def days_between(start: date, end: date) -> Decimal:
    return Decimal((end - start).days)
