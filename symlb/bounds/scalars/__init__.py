"""Formulas in real variables: their values where the givens hold, their leading parts, and their signs."""
