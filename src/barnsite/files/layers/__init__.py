"""Map layers, in the formats that counties and engineers hand over, read into a site in county feet."""
