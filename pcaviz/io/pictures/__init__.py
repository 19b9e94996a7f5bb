"""Reads photos, and folders of them."""
