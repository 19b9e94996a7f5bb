"""The copy of a lesson that a lecturer gives to students."""

from dataclasses import replace
from pathlib import Path

from pcaviz.lessons.lesson import Document, Lesson
from pcaviz.lessons.lesson_file import save_lesson
from pcaviz.lessons.unused import without_unused
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr


def save_students_copy(path: Path, lesson: Lesson, original: Path | None) -> None:
    """Save a file that opens for reading, with the scenes as they were kept and nothing else.

    It has no speaker's notes and no unused data. It may not replace the `original` file.
    """
    if original and original.exists() and path.exists() and path.samefile(original):
        raise InputError(
            tr("A student’s copy cannot replace the lesson itself. Choose another name.")
        )
    scenes = tuple(replace(scene, notes="", changed=None, panel=None) for scene in lesson)
    save_lesson(path, without_unused(Document(scenes, for_reading=True)))
