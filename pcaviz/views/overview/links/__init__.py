"""The Links tab of Overview: which columns go with each component."""
