"""Other ways in which the facts of a structure may be meant."""
