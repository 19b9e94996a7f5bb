"""Lays panes out as a page, with its title, sentence, caption and any question."""
