"""What the review says of the neighbors that an application leaves out of its odor score."""

from collections.abc import Iterator

from barnsite.core.findings import Note
from barnsite.core.words import quoted
from barnsite.siting.documents.odor import Neighbor
from barnsite.siting.farm import Farm
from barnsite.siting.odor.worksheet import left_out, newer_neighbors

EARLIER_APPROVAL = "ATCP 51.14(6)"


def why_left_out(farm: Farm, neighbor: Neighbor) -> str:
    reasons = {
        "The operator owns it.": neighbor.owned_by_operator,
        "Its owner has agreed to be left out.": neighbor.agreed_to_exclusion,
        "It came after an earlier approval that scored the odor.": neighbor.id in newer_neighbors(farm),
    }
    return " ".join(words for words, holds in reasons.items() if holds)


def counted_after_all(farm: Farm) -> list[str]:
    """The neighbors that are said to have come after an approval which the facility never had."""
    excluded = left_out(farm)
    return [n.id for n in farm.application.odor.neighbors if n.since_earlier_approval and n.id not in excluded]


def notes(farm: Farm) -> Iterator[Note]:
    for neighbor in farm.application.odor.neighbors:
        if why := why_left_out(farm, neighbor):
            cite = EARLIER_APPROVAL if neighbor.id in newer_neighbors(farm) else "ATCP 51.01(2)"
            yield Note(f"The neighbor {quoted(neighbor.id)} is left out of the odor standard. {why}", cite)
    for name in counted_after_all(farm):
        message = f"The neighbor {quoted(name)} is said to have come after an earlier approval. It still counts, "
        yield Note(message + "because the facility is listed as new or as never approved.", EARLIER_APPROVAL)
