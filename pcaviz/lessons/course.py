"""The lessons that ship with the program. Their texts are in its catalogue of messages."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from pcaviz.lessons.lesson import Lesson, Scene
from pcaviz.text.phrase import Phrase, phrase
from pcaviz.text.wording import msg

BUNDLED = {
    "plane": msg("PCA in a plane"),
    "digits": msg("From three dimensions to many"),
    "algebra": msg("Covariance, Gram and the SVD"),
    "colours": msg("K-means"),
    "practice": msg("Using PCA well"),
    "reading": msg("Reading a real analysis"),
}
FOR_BEGINNERS = ("plane", "colours")  # these build on no other lesson


def sample_after(key: str) -> str:
    """Return the key of the sample lesson that follows this one, or "" if none does."""
    return dict(pairwise(BUNDLED)).get(key, "")


def texts_of(scene: Scene) -> list[str]:
    """List all that is written in a scene: its title, its Markdown and its notes."""
    return [scene.title, *scene.texts, scene.notes]


def phrases_of(lesson: Lesson) -> dict[str, Phrase]:
    """Return a phrase for each English text of a bundled lesson, by its present translation."""
    phrases = (phrase(text) for scene in lesson for text in texts_of(scene) if text)
    return {str(one): one for one in phrases}


def reworded(lesson: Lesson, say: Callable[[str], str]) -> Lesson:
    """Return the lesson with each of its texts passed through `say`, as for a translation."""
    return tuple(_reworded(scene, say) for scene in lesson)


def _reworded(scene: Scene, say: Callable[[str], str]) -> Scene:
    """Return the scene with each of its texts passed through `say`."""
    question = scene.question and replace(
        scene.question,
        text=say(scene.question.text),
        choices=tuple(map(say, scene.question.choices)),
        replies=tuple(map(say, scene.question.replies)),
        explanation=say(scene.question.explanation),
    )
    title, caption, notes = say(scene.title), say(scene.caption), say(scene.notes)
    return replace(scene, title=title, caption=caption, question=question, notes=notes)
