"""Each module proposes one kind of change. `proof` lets through only those that a review bears out."""
