"""Widgets that know no view."""
