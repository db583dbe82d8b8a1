"""What every layer shares: unknown facts, typed values, findings and errors."""
