"""How much of the mapped fields may take manure under NRCS 590. The measuring is done in `review.measure`."""
