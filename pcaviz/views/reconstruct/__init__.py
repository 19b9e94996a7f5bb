"""The Reconstruct view."""
