"""The Algebra view."""
