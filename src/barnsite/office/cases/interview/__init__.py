"""The short interview: one question at a time, and only those on which the verdict turns."""
