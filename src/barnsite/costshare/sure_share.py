"""What the state may surely pay of a cost, for checks that have a few of a contract's facts and not the contract."""

from barnsite.core.money import Money
from barnsite.costshare.practices import REDUCED_RATE
from barnsite.costshare.sums import share
from barnsite.law.in_force import Law


def sure_share(
    cost: Money, practice: str, law: Law, *, hardship: bool, local_government: bool, required: bool
) -> Money:
    """At the lowest of the percentages that may apply."""
    names = ["hardship_rate" if hardship else "usual_rate"]
    names += ["local_government_rate"] * local_government
    names += ["reduced_rate"] * (practice in REDUCED_RATE and not required)
    return min(share(law.number(name), cost) for name in names if name in law)
