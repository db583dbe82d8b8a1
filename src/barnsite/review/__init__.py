"""Measures the site, runs the rules for a document, and joins siting to cost-share."""
