"""A reader's account of what it was given: everything is used, or left out with a reason.

A reader counts what its input holds, and then says of each item what became of it. An item that it forgets to mention
is not lost in silence: the account does not add up, and that blocks a pass.
"""

from dataclasses import dataclass, field

from barnsite.core.words import counted, listed

_UNEXPLAINED = "barnsite could not read them, and cannot say why."


@dataclass(frozen=True, slots=True)
class LeftOut:
    """Something that was given and is not used."""

    what: str
    """Such as `the sheet "Existing"` or `the road "RIDGE RD"`."""
    why: str
    """A whole sentence."""
    could_matter: bool
    """Whether a result might be another if it could be used. Then nothing passes until it is put right."""
    where: str = ""
    """The file with its line or cell."""
    count: int = 1


@dataclass(frozen=True, slots=True)
class InputAccount:
    """What became of the items of one input."""

    source: str
    """Such as `herd.xlsx` or `The roads layer`."""
    key: str
    """The document's key that names the input, such as `herd` or `site.roads`."""
    noun: str
    """What was counted, such as `row` or `feature`."""
    given: int
    used: int
    left_out: tuple[LeftOut, ...]
    read_as: tuple[str, ...] = ()
    """What its names of animals were taken for, such as `"Hens" as "turkeys"`."""

    @property
    def reading(self) -> str:
        """A sentence, if any name was taken for another."""
        return f"barnsite counts {listed(self.read_as)}." if self.read_as else ""

    @property
    def summary(self) -> str:
        rest = f", and {self.given - self.used:,} left out" if self.left_out else ""
        return self.source + f": {self.used:,} of {counted(self.given, self.noun)} used{rest}."


@dataclass(slots=True)
class Tally:
    """An account in the making."""

    source: str
    key: str
    noun: str
    given: int
    used: int = 0
    left_out: list[LeftOut] = field(default_factory=list)

    def use(self, count: int = 1) -> None:
        self.used += count

    def leave_out(self, what: str, why: str, *, could_matter: bool, where: str = "", count: int = 1) -> None:
        if count:
            self.left_out.append(LeftOut(what, why, could_matter, where, count))

    def close(self) -> InputAccount:
        forgotten = self.given - self.used - sum(item.count for item in self.left_out)
        assert forgotten >= 0, f"{self.source} has items that were counted twice"
        rest = [LeftOut(counted(forgotten, self.noun), _UNEXPLAINED, True, count=forgotten)] if forgotten else []
        return InputAccount(self.source, self.key, self.noun, self.given, self.used, (*self.left_out, *rest))
