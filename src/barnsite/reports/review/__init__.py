"""A review as text and as JSON, and the order and words in which every surface shows it."""
