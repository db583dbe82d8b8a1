"""Maps to scale, as SVG. `model` says what a map shows, `drawing` draws any map, and `farm` describes a farm's."""
