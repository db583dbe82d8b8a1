"""A case from filing to decision and after: its clocks, its completeness and its conditions."""
