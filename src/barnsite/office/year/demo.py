"""Invented inquiries at every step, which ask for more than the sample county has left."""

from datetime import timedelta

from django.utils import timezone

from barnsite.office.contracts import funds
from barnsite.office.paths import Data
from barnsite.office.year import changing
from barnsite.office.year.models import Criterion, Inquiry, InquiryStatus

_CRITERIA = (
    ("Benefit to the water", 40, "Full points where runoff reaches a stream or a sinkhole today."),
    ("Priority watershed", 30, "Full points in a watershed that the county's plan names."),
    ("Readiness", 20, "Full points if the design is done and a contractor is found."),
    ("Benefit for the cost", 10, ""),
)


def _ask(name: str, purpose: str, days_ago: int, *parcels: str, seen: str = "") -> Inquiry:
    today, number = timezone.localdate(), Inquiry.objects.count() + 1
    address = f"{900 + 14 * number} Example Road"
    landowner = {"name": name, "address": address, "farmer": True, "local_government": False}
    land = {"county": "Vernon", "location": "An invented farm in the Town of Example", "watershed": "EX-01"}
    inquiry = Inquiry.objects.create(
        terms={"landowner": landowner, "purpose": purpose, **land} | ({"parcels": list(parcels)} if parcels else {}),
        contact=f"608-555-01{number:02}",
        received_on=today - timedelta(days_ago),
        year=max((pot.year for pot in funds.allocations()), default=today.year),
    )
    if seen:
        inquiry.visits.create(date=inquiry.received_on + timedelta(9), visitor="Sample Technician", notes=seen)
    return inquiry


def _item(description: str, quantity: str, per: str, cents: int) -> Data:
    return {"description": description, "quantity": quantity, "per": per, "cents": cents}


def _estimate(inquiry: Inquiry, practice: str, *items: Data, **facts: object) -> None:
    data = {"practice": practice, "fund": "bond", "other_funding": "none", **facts}
    changing.add_practice(inquiry, None, data=data, items=list(items))


def _score(inquiry: Inquiry, *points: int) -> None:
    scores = {str(criterion.pk): given for criterion, given in zip(Criterion.objects.all(), points, strict=True)}
    inquiry.scores = scores
    inquiry.save()


def fill() -> None:
    for name, most, guidance in _CRITERIA:
        Criterion.objects.create(name=name, most=most, guidance=guidance)

    seen = "A gully two feet deep runs from the north field to the road ditch."
    farm = _ask("Hillside Farm", "Heal the gully in the north field", 120, "099004670000", "099004720000", seen=seen)
    _estimate(farm, "waterway", _item("Waterway system", "1100", "foot", 650) | {"scheduled": True}, quantity="1,100")
    _score(farm, 35, 30, 20, 8)
    changing.decide(farm, farm.version, InquiryStatus.APPROVED, farm.received_on + timedelta(40), "Motion carried")

    farm = _ask("Cedar Spring Dairy", "Keep lot runoff out of the spring", 90, seen="The lot drains to the spring.")
    floor, wall = _item("Concrete floor", "2200", "square foot", 575), _item("Wall, 2 ft high", "140", "foot", 4200)
    _estimate(farm, "barnyard_runoff", floor, wall, _item("Excavation", "310", "cubic yard", 450))
    _score(farm, 38, 30, 12, 6)

    farm = _ask("Long Ridge Beef", "Close the old earthen pit", 75, seen="The liner has failed at the south end.")
    digging, fill_ = _item("Removing soil", "2600", "cubic yard", 900), _item("Fill", "3400", "cubic yard", 600)
    _estimate(farm, "manure_storage_closure", digging, fill_)
    _score(farm, 32, 15, 16, 5)

    farm = _ask("Willow Bend Farm", "Seal the well at the old house", 60, seen="An open well, 90 feet deep.")
    _estimate(
        farm,
        "well_decommissioning",
        _item("Sealing", "90", "foot", 1100),
        _item("Pulling the pump", "1", "each", 25_000),
    )
    _score(farm, 25, 0, 20, 10)

    _ask("Meadowlark Acres", "Fence the cattle out of the creek", 6)
