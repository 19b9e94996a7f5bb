"""Typesets LaTeX formulas as outlines."""
