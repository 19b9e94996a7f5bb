"""The present state and lesson, with their history for Undo."""
