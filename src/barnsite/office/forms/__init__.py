"""Forms that are drawn from the questions of a file format."""
