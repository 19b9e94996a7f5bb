"""One module for each view: its controls, and what the mouse does in its figure."""
