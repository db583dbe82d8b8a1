"""The county's cost-share year around its contracts: inquiries, their ranking, the land, and the year's end."""
