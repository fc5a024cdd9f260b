"""How far a certified bound is from the truth, in floating point."""
