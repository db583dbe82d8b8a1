"""What the whole office shares."""

from django.db import models

from barnsite.office.paths import entry_in_words


class CheckedLaw(models.Model):
    """A recalled value or provision that somebody here checked against the printed text."""

    entry = models.TextField(unique=True)
    data = models.JSONField()
    """As it stands under `confirmed` in a confirmations file."""

    def __str__(self) -> str:
        return entry_in_words(self.entry)
