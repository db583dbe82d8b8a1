"""The conditions of an economic hardship."""

from typing import NamedTuple

from barnsite.core.facts import Truth, Unknown
from barnsite.costshare.documents.contract import Hardship, Landowner
from barnsite.law.in_force import Law


class HardshipCondition(NamedTuple):
    cite: str
    holds: Truth
    if_not: str
    """Why there is no hardship, where it does not hold."""


def hardship_conditions(landowner: Landowner, papers: Hardship | Unknown, law: Law) -> list[HardshipCondition]:
    """Those that are in force. All of them must hold."""
    certified, sworn = (
        (papers, papers) if isinstance(papers, Unknown) else (papers.accountant_certified, papers.affidavit)
    )
    conditions = [
        HardshipCondition("ATCP 50.42(1)(bm)", landowner.farmer, "it is only for those who operate a farm"),
        HardshipCondition("ATCP 50.42(4)(a)", certified, "no CPA or accredited financial institution certified it"),
        HardshipCondition("ATCP 50.42(4)(b)", sworn, "the landowner's sworn affidavit is missing"),
    ]
    return [condition for condition in conditions if condition.cite in law]
