"""Writes pages as pictures, handouts and web pages."""
