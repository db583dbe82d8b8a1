"""The pages of the cost-share year."""
