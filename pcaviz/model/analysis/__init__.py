"""The mathematics, applied to the open data and cached."""
