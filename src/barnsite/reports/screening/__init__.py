"""A county's screening as a summary, a table, a layer and a map."""
