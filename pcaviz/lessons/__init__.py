"""Lessons: their scenes, questions and steps, and the file that holds them."""
