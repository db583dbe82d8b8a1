"""Backups, restoring and checks. These work on an office's files, whichever version made them."""
