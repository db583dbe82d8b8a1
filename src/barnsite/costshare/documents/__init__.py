"""The models of a contract, a rate schedule and a ledger."""
