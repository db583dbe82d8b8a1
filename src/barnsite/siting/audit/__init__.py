"""An ordinance, held against the limits that the state sets for it."""
