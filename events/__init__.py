"""The log of a match: its format, its proofs, its store and its referee."""
