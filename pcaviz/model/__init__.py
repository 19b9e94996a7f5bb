"""The workspace that every view shares, and what is derived from it. No Qt."""
