"""Each view's settings and tabs, declared once."""
