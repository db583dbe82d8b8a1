"""Measuring a site: fast, pure and repeatable. It fills in the facts that would otherwise be typed."""
