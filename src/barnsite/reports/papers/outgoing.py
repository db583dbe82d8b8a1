"""A paper that leaves the office, kept apart from what only the clerk should read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from barnsite.core.findings import Basis
from barnsite.core.words import listed
from barnsite.reports.papers.tree import Blank, Block, Items, NewPage, Paper, Paragraph, Title, blanks_in
from barnsite.reports.review.outline import RECALLED_MEANS


@dataclass(frozen=True, slots=True)
class Outgoing:
    paper: Paper
    """Only what is sent."""
    points: Sequence[str]
    """What the clerk should settle, or else accept, before it is sent."""

    @classmethod
    def of(cls, title: str, stamp: str, letters: Iterable[Block], points: Iterable[str]) -> "Outgoing":
        return cls(Paper(title, list(letters), stamp, letters=True), list(dict.fromkeys(points)))

    @property
    def blanks(self) -> list[Blank]:
        """While there is any, the paper cannot be issued."""
        return list({blank.prompt: blank for blank in blanks_in(self.paper)}.values())

    @property
    def draft(self) -> Paper:
        """The paper, followed by the clerk's sheet if there is anything to put on it."""
        return replace(self.paper, blocks=[*self.paper.blocks, *self._sheet()])

    def _sheet(self) -> Iterator[Block]:
        if not (self.blanks or self.points):
            return
        yield NewPage()
        yield Title("Before this goes out", "For the clerk. Do not send this page.")
        if self.blanks:
            yield Paragraph(f"Fill in the shaded blanks: {listed([blank.prompt for blank in self.blanks])}.")
        if self.points:
            yield Paragraph("Settle each of these points, or accept it.", introduces=True)
            yield Items(self.points, "box")


def recalled(what: str, bases: Iterable[Basis], so: str) -> Iterator[str]:
    """The point that `what` rests on recalled law, if it does. `so` says what the paper does about that."""
    if cites := list(dict.fromkeys(basis.cite for basis in bases if not basis.firm)):
        yield f"{what} rests on {listed(cites)}, which is {RECALLED_MEANS}. {so}"
