"""A spreadsheet's practices under the ids that they have in the office, where the spreadsheet gives them none."""

import re
from collections.abc import Iterator
from dataclasses import replace

from barnsite.core.facts import known_or
from barnsite.costshare.documents.contract import Contract as Document
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.stacking import whole_practices
from barnsite.files.source import Source
from barnsite.office.paths import Data


def under_our_ids(ours: Document, theirs: Document, source: Source) -> tuple[Document, Source]:
    if not (ids := dict(_pairs(ours, theirs))):
        return theirs, source
    blocks, data = {}, source.data.copy()
    for key, naming in (("practices", ("id", "tops_up")), ("events", ("practice",))):
        changes: list[Data] = [{at: ids[item[at]] for at in naming if item.get(at) in ids} for item in data[key]]
        data[key] = [item | change for item, change in zip(data[key], changes, strict=True)]
        blocks[key] = tuple(block.but(**change) for block, change in zip(getattr(theirs, key), changes, strict=True))
    return theirs.but(**blocks), replace(source, data=data)


def _pairs(ours: Document, theirs: Document) -> Iterator[tuple[str, str]]:
    """Each of the spreadsheet's ids with the office's, where only one practice on either side can be meant."""
    own, other = ({it.id: it for it, _ in whole_practices(side)} for side in (ours, theirs))
    free = [practice for id_, practice in own.items() if id_ not in other]
    unseen = all(re.fullmatch(r"practice-\d+", practice.id) for practice in free)  # the office made them up
    unnamed = [it for id_, it in other.items() if id_ not in own and (unseen or _is_named_for_its_kind(it))]
    for practice in unnamed:
        candidates, rivals = ([it for it in side if _kind(it) == _kind(practice)] for side in (free, unnamed))
        for key in ("fund", "grant_usd"):
            if (len(candidates) > 1 or len(rivals) > 1) and (value := known_or(getattr(practice, key), None)):
                candidates, rivals = ([it for it in side if getattr(it, key) == value] for side in (candidates, rivals))
        if len(candidates) == len(rivals) == 1:
            yield practice.id, candidates[0].id


def _kind(practice: Practice) -> tuple[str, bool]:
    return known_or(practice.practice, ""), practice.tops_up is None


def _is_named_for_its_kind(practice: Practice) -> bool:
    return (practice.tops_up or practice.id) == practice.practice
