"""Cited reviews of Wisconsin livestock siting and conservation cost-share. The public API is `barnsite.api`."""

__version__ = "0.2.1"
