"""The application and the ordinance, as validated models."""
