"""Lessons, their files, and the history that Undo walks."""
