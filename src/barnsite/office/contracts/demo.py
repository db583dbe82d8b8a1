"""An invented county's year, entered as its clerks would have: every event passes the rules."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.utils import timezone

from barnsite.core.money import Money
from barnsite.costshare.balances import Pot
from barnsite.costshare.documents.schedule import RateSchedule
from barnsite.files.documents.loading import load
from barnsite.files.examples import EXAMPLES
from barnsite.office import store
from barnsite.office.contracts import drafting, funds, importing, posting
from barnsite.office.contracts.models import Contract
from barnsite.office.contracts.rates import set_rate
from barnsite.office.paths import Data

_COUNTY = "Vernon"
_WEEKS = 48
_PAPERS = {"payee": "landowner", "landowner_paid": True}
_LAST_YEAR = """\
Contract,Landowner,Practice,Signed,Fund,Year,Cost,Award,Recorded,Date paid,Amount paid,Date claimed,Date reimbursed
{0}-001,Maple Bluff Farm,Waterway,3/10/{0},Bond,{0},12000,8400,,6/16/{0},8400,6/30/{0},8/4/{0}
{0}-002,Twin Springs,Manure storage closure,4/14/{0},Bond,{0},24000,16800,10/20/{0},10/6/{0},16800,10/27/{0},12/1/{0}
{0}-003,Sunny Slope Acres,Diversion,5/12/{0},Bond,{0},9000,6300,,9/8/{0},6300,9/29/{0},11/3/{0}
{0}-004,Kettle Hollow Orchard,Sinkhole treatment,6/9/{0},SEG,{0},7400,5180,,9/22/{0},5180,9/29/{0},11/3/{0}
"""


@dataclass(frozen=True, slots=True)
class _Deal:
    """A sample contract. Its days are given as weeks, which are fitted into the part of the year that is past."""

    contract: Contract
    first: date
    last: date

    def enter(self, week: int, event_type: str, **keys: object) -> "_Deal":
        day = self.first + (self.last - self.first) * week / _WEEKS
        day = max(self.first, day - timedelta(max(0, day.weekday() - 4)))
        trial = posting.enter(self.contract, {"type": event_type, "date": day.isoformat(), **keys})
        assert trial.row, f"the sample {self.contract} was refused: {trial.problems or trial.obstacles}"
        return self

    def pay(self, week: int, practice: str, dollars: int, check: int, **keys: object) -> "_Deal":
        facts = _PAPERS | {"final": True, "certified_by": "practitioner"} | keys
        return self.enter(week, "payment", check=str(check), practice=practice, amount_usd=dollars, **facts)

    def attach(self, name: str, description: str, *, confidential: bool = False) -> None:
        content = f"{description}. This sample stands in for a scan.\n".encode()
        about = {"name": name, "description": description, "size": len(content), "confidential": confidential}
        self.contract.attachments.create(file=store.put(name, content), **about)

    def claim(self, week: int, practice: str, dollars: int, reimbursed: int | None = None) -> "_Deal":
        self.enter(week, "claim", practice=practice, amount_usd=dollars)
        return self.enter(reimbursed, "reimbursement", practice=practice, amount_usd=dollars) if reimbursed else self


class _Year:
    """This year so far or, before March, the whole of the last."""

    def __init__(self, today: date) -> None:
        self.number, self._count = today.year - (today.month < 3), 0
        self._days = date(self.number, 1, 5), min(today, date(self.number, 12, 15))

    def draft(self, name: str, purpose: str, *practices: Data, **more: object) -> _Deal:
        self._count += 1
        usual = {"other_funding": "none", "barred_costs": "none", "fund": "bond", "grant_year": str(self.number)}
        address = f"{100 + 37 * self._count} Example Road"
        terms = {
            "number": f"{self.number}-{self._count:03}",
            "county": _COUNTY,
            "landowner": {"name": name, "address": address, "farmer": True, "local_government": False},
            "purpose": purpose,
            "location": "An invented parcel in the Town of Example",
            "complete_by": f"11/30/{self.number}",
            "practices": [usual | practice for practice in practices],
        }
        return _Deal(drafting.start(terms | more), *self._days)


def _built(id_: str, practice: str, cost: int, **more: object) -> Data:
    return {"id": id_, "practice": practice, "eligible_cost_usd": f"{cost:,}", "maintenance_years": "10", **more}


def _cropped(id_: str, practice: str, cost: int, acres: int, years: int, variant: str) -> Data:
    sizes = {"acres": str(acres), "years": str(years), "maintenance_years": str(years)}
    return _built(id_, practice, cost, variant=variant, fund="seg", **sizes)


def fill() -> None:
    year = _Year(timezone.localdate())
    schedule = load(EXAMPLES / "county" / "rates.yaml").document
    assert isinstance(schedule, RateSchedule)
    for cost in schedule.costs:
        set_rate(cost)
    for back, fund, dollars in ((1, "bond", 34_000), (1, "seg", 6_000), (0, "bond", 110_000), (0, "seg", 48_000)):
        funds.allocate(Pot(year.number - back, fund), Money.floor(dollars), note="DATCP's allocation plan")
    funds.allocate(Pot(year.number, "bond"), Money.floor(135_000), note="With a transfer from another county")
    spreadsheet = store.put("Last year.csv", _LAST_YEAR.format(year.number - 1).encode())
    importing.run_import([spreadsheet], {"county": _COUNTY})
    _finished(year)
    _under_way(year)


def _finished(year: _Year) -> None:
    deal = year.draft("Prairie Wind Farm", "Seal an unused well", _built("well", "well_decommissioning", 1800))
    deal.enter(5, "signed").pay(14, "well", 1260, 1004, certified_by="well_driller").claim(16, "well", 1260, 21)

    plan = _cropped("plan", "nutrient_management", 6000, 220, 4, "new_plan")
    rye = _cropped("rye", "cover_crop", 5200, 80, 1, "single_terminated")
    deal = year.draft("Ridge Top Grain", "Plan the nutrients, and cover the ridge fields", plan, rye).enter(8, "signed")
    deal.pay(20, "plan", 8800, 1013, nutrient_plan_complies=True).claim(24, "plan", 8800, 29)
    deal.pay(44, "rye", 3640, 1120)

    gully = _built("gully", "waterway", 15_000, quantity="2,400")
    deal = year.draft("Hollow Creek Beef", "Heal a gully above the creek", gully).enter(10, "signed")
    deal.enter(27, "installed", practice="gully", actual_cost_usd="14,200").pay(29, "gully", 9490, 1052)
    deal.enter(30, "reversal", reverses="payment-1", reason="The amount was mistyped")
    deal.pay(30, "gully", 9940, 1052).claim(41, "gully", 9940)

    met = {"brings_compliance": True, "nutrient_plan": True}
    met |= dict.fromkeys(("wpdes_permit", "avoidable_discharge", "cheaper_way"), False)
    yard = _built("yard", "barnyard_runoff", 40_000, conditions=met)
    deal = year.draft("Coulee View Dairy LLC", "Keep barnyard runoff out of the creek", yard)
    deal.enter(11, "bids_taken", note="Three bids").enter(13, "signed").enter(15, "recorded", note="Document 481207")
    deal.pay(28, "yard", 12_000, 1041, final=False, independent_benefit=True, certified_by="engineer")
    deal.claim(29, "yard", 12_000, 34)
    change = {"change_usd": 2100, "eligible_cost_usd": "43,000", "approved_beforehand": True}
    deal.enter(31, "change_order", practice="yard", note="A longer wall", **change)
    deal.enter(38, "installed", practice="yard", actual_cost_usd="42,000")
    deal.pay(40, "yard", 17_400, 1102, certified_by="engineer").attach("Certificate.txt", "The engineer's certificate")


def _under_way(year: _Year) -> None:
    papers = {"accountant_certified": True, "affidavit": True}
    closure = _built("pit", "manure_storage_closure", 14_000)
    deal = year.draft("Stony Knob Farm", "Close an unused manure pit", closure, hardship=papers).enter(18, "signed")
    deal.enter(45, "installed", practice="pit", actual_cost_usd="14,000")
    deal.attach("Affidavit.txt", "The landowner's sworn disclosure", confidential=True)

    nrcs = [{"source": "government", "name": "NRCS EQIP", "amount_usd": "9,000", "same_costs": False}]
    dam = _built("dam", "grade_stabilization", 36_000, grant_usd="21,000", other_funding=nrcs)
    deal = year.draft("Bad Axe Bottoms", "Stop a head cut in the north field", dam)
    deal.enter(21, "bids_taken", note="Two bids").enter(23, "signed").enter(46, "extended", practice="dam")

    fence = _built("fence", "fencing", 9400, item="electric", quantity="4,200")
    tank = _built("tank", "watering", 7800)
    deal = year.draft("Trout Run Grazing", "Keep cattle out of the stream", fence, tank).enter(26, "signed")
    deal.enter(42, "installed", practice="fence").pay(43, "fence", 5586, 1116)
    deal.enter(47, "certified", practice="tank", certified_by="practitioner", final=True)

    mix = _cropped("mix", "cover_crop", 11_000, 140, 1, "multi_species")
    year.draft("Hickory Ridge Organics", "Cover the silage ground", mix).enter(32, "signed")

    milkhouse = _built("milkhouse", "milking_center_waste", 27_500)
    year.draft("Little Valley Jerseys", "Treat the milkhouse's wash water", milkhouse).enter(35, "signed")

    deal = year.draft("Windy Gap Farm", "Turn runoff away from the lot", _built("berm", "diversion", 3000)).enter(
        36, "signed"
    )
    deal.pay(39, "berm", 2100, 1098).claim(40, "berm", 2100, 43)
    deal.enter(47, "inspected", result="not_maintained", note="Half of it was plowed up")

    year.draft("Oak Savanna Farm", "Divert clean water around the lot", _built("diversion", "diversion", 8200))
