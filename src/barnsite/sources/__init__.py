"""Public map and weather services, saved as ordinary layers. This is the only package that opens a connection."""
