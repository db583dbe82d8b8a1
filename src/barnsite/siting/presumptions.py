"""ATCP 51.12(6) and 51.20(8): a signed application settles a duty that cannot be computed, until a fact rebuts it."""

from collections.abc import Callable, Iterator

from barnsite.core.facts import Truth, Unknown, missing
from barnsite.core.findings import Evidence, Finding, Topic
from barnsite.core.words import listed, sentence
from barnsite.law.in_force import Rule
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm

_PRESUMPTIONS = {Topic.LOCATION: "ATCP 51.12(6)", Topic.RUNOFF: "ATCP 51.20(8)"}


def attest(rule: Rule, farm: Farm, duty: Truth, *, met: str, broken: str) -> Finding:
    """The finding on a duty. `met` and `broken` are clauses that say so."""
    presumption = _PRESUMPTIONS[rule.provision.topic]
    certified = farm.application.certified if presumption in farm.law else False
    if duty is False:
        return rule.fails(sentence(f"{broken}, which rebuts the certification" if certified is True else broken))
    if duty is True:
        return rule.meets(sentence(met))
    if certified is True:
        presumed = rule.using(farm.law.provision(presumption)).on(Evidence.CERTIFIED)
        return presumed.meets(f"The signed application certifies that {met}, and no fact says otherwise.")
    return rule.needs(certified if isinstance(certified, Unknown) else duty, f"Nothing shows yet that {met}.")


def attest_each(
    rule: Rule, farm: Farm, structures: list[Structure], duty: Callable[[Structure], Truth], *, met: str, broken: str
) -> Iterator[Finding]:
    """A finding for each structure whose fact is stated, and one for all the rest. `{}` stands for the name."""
    silent = [structure for structure in structures if isinstance(duty(structure), Unknown)]
    for structure in structures:
        if not isinstance(truth := duty(structure), Unknown):
            clauses = {"met": met.format(structure.name), "broken": broken.format(structure.name)}
            yield attest(rule.about(structure.id), farm, truth, **clauses)
    if silent:
        names = listed([structure.name for structure in silent])
        yield attest(rule, farm, missing(*map(duty, silent)), met=met.format(names), broken="")
