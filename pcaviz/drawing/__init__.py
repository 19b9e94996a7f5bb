"""Marks, panes and the painter."""
