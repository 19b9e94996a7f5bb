"""Text for people: translation, numbers, lists, Markdown and formulas."""
