"""The tags and filters that every page of the office may use."""
