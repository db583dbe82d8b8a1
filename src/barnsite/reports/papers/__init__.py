"""The papers of a case or a contract. `kinds.kinds_for` lists them, and `kinds.render` gives one as bytes."""
