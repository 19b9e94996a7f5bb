"""The Plane view."""
