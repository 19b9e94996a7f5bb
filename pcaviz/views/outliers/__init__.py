"""The Outliers view."""
