"""How large a contract or a ledger may be. Each limit is far above real use."""

PRACTICES = 100
EVENTS = 1_000
YEARS = 100
GRANT_YEARS = range(2000, 2200)
CONTRACTS = 100_000
