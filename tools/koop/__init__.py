"""A trial of `barnsite fetch` against Esri's Koop, which is an ArcGIS server that barnsite had no hand in."""
