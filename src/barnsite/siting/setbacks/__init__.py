"""How far a structure must stay from each kind of feature. `every` lists the standards that set such a distance."""
