"""The pages of siting cases and ordinances."""
