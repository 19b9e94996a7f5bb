"""Keeps slow work off the GUI thread."""
