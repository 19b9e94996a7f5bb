"""The mathematics, on arrays."""
