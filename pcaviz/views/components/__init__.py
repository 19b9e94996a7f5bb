"""The Components view."""
