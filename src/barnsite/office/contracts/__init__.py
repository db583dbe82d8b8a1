"""Cost-share contracts, their payments and the county's funds."""
