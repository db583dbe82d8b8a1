"""Siting cases: applications, their revisions, their timeline and their record."""
