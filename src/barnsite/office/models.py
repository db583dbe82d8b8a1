"""What the whole office shares."""

from django.db import models

from barnsite.law.confirmations import entries


class CheckedLaw(models.Model):
    """A recalled value or provision that somebody here checked against the printed text."""

    entry = models.TextField(unique=True)
    data = models.JSONField()
    """As it stands under `confirmed` in a confirmations file."""

    def __str__(self) -> str:
        return entry_in_words(self.entry)


def entry_in_words(id_: str) -> str:
    """A legal value or a provision by its summary and its citation, in place of its id."""
    entry = entries().get(id_)
    return f"{entry.summary.removesuffix('.')} ({entry.cite})" if entry else id_
