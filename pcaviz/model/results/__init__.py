"""The kinds of result that views build on."""
