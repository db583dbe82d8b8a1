from django.dispatch import Signal

imported = Signal()
"""Sent within an import's transaction, with its `record`, the `keys` that its rows took, and the `drafts` it signed."""
