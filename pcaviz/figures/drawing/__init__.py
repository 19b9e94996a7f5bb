"""Panes and marks, and how they are painted on the screen or in a file."""
