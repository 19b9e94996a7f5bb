"""The Space view."""
