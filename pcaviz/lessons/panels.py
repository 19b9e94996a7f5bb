"""Which scenes are on the page of panels, and their letters."""

from pcaviz.lessons.lesson import Lesson

LETTERS = "ABCDEFGHIJKL"


def panel_letters(lesson: Lesson) -> dict[int, str]:
    """Return the letter of each scene that is on the page, by the scene's position."""
    positions = [n for n, scene in enumerate(lesson) if scene.panel is not None and scene.state]
    return dict(zip(positions, LETTERS, strict=False))
