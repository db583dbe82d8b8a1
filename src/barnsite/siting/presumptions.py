"""ATCP 51.12(6) and 51.20(8): a signed application settles a duty that cannot be computed, until a fact rebuts it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from barnsite.core.facts import Truth, Unknown, missing
from barnsite.core.findings import Finding
from barnsite.core.words import listed, sentence
from barnsite.law.in_force import Rule
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm


@dataclass(frozen=True, slots=True)
class Presumption:
    farm: Farm
    cite: str

    def attest(self, rule: Rule, duty: Truth, *, met: str, broken: str) -> Finding:
        """The finding on a duty. `met` and `broken` are clauses that say so."""
        certified = self.farm.application.certified
        if duty is False:
            return rule.fails(sentence(f"{broken}, which rebuts the certification" if certified is True else broken))
        if duty is True:
            return rule.meets(sentence(met))
        if certified is True:
            presumed = rule.using(self.farm.law.provision(self.cite))
            return presumed.meets(f"The signed application certifies that {met}, and no fact says otherwise.")
        return rule.needs(certified if isinstance(certified, Unknown) else duty, f"Nothing shows yet that {met}.")

    def attest_each(
        self, cite: str, structures: list[Structure], duty: Callable[[Structure], Truth], *, met: str, broken: str
    ) -> Iterator[Finding]:
        """A finding for each structure whose fact is stated, and one for all the rest. `{}` stands for the name."""
        law, silent = self.farm.law, [s for s in structures if isinstance(duty(s), Unknown)]
        for structure in structures:
            if not isinstance(truth := duty(structure), Unknown):
                clauses = {"met": met.format(structure.name), "broken": broken.format(structure.name)}
                yield self.attest(law.rule(cite, structure.id), truth, **clauses)
        if silent:
            names = listed([structure.name for structure in silent])
            yield self.attest(law.rule(cite), missing(*map(duty, silent)), met=met.format(names), broken="")
