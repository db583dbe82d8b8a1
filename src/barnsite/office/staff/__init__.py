"""Accounts, the change log, and the safety of the office's data."""
