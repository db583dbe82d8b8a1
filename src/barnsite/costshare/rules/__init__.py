"""The findings of a contract, one module a subject."""
