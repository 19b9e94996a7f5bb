"""The views, one to a folder."""
