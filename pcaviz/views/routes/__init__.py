"""The Two routes view."""
