"""The figure on the screen, and the mouse and keys in it."""
