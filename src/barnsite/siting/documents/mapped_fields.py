"""The spreading fields as the map measures them. Nobody types these."""

from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import UNKNOWN, Unknown


@dataclass(frozen=True, slots=True)
class MappedField:
    """One field. Ground that two fields share is counted in only one of them, so that their acres may be added."""

    id: str
    owner: str
    """Empty if neither the field's layer nor the parcel layer names one."""
    gross_acres: Decimal
    spreadable_acres: Decimal
    """Less the ground that may take no manure. While anything is `unchecked`, this is the most that it can be."""
    winter_acres: Decimal
    """Less also the ground that may take none while it is frozen or under snow."""
    unchecked: tuple[str, ...] = ()
    """What a missing or incomplete layer may hide here, each as a plural noun such as `private wells`."""
    doubt: Unknown = UNKNOWN
    """The keys that would settle what is unchecked."""

    @property
    def is_complete(self) -> bool:
        """Whether every layer that restricts spreading was complete here."""
        return not self.unchecked
