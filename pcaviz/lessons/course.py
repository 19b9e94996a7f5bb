"""The lessons that ship with the program. Their texts are in its catalogue of messages."""

from collections.abc import Callable
from dataclasses import replace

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


def texts_of(scene: Scene) -> list[str]:
    """List a scene's title, caption, any question with its choices and explanation, and notes."""
    asked = scene.question
    question = [asked.text, *asked.choices, asked.explanation] if asked else []
    return [scene.title, scene.caption, *question, scene.notes]


def phrases_of(lesson: Lesson) -> dict[str, Phrase]:
    """Return a phrase for each English text of a bundled lesson, by its present translation."""
    phrases = (phrase(text) for scene in lesson for text in texts_of(scene) if text)
    return {str(one): one for one in phrases}


def reworded(lesson: Lesson, say: Callable[[str], str]) -> Lesson:
    """Return the lesson with each of its texts passed through `say`, as for a translation."""
    return tuple(_reworded(scene, say) for scene in lesson)


def _reworded(scene: Scene, say: Callable[[str], str]) -> Scene:
    """Return the scene with each of its texts passed through `say`."""
    title, caption, *asked, notes = map(say, texts_of(scene))
    question = scene.question
    if question:
        text, *choices, explanation = asked
        question = replace(question, text=text, choices=tuple(choices), explanation=explanation)
    return replace(scene, title=title, caption=caption, question=question, notes=notes)
