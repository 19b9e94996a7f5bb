"""Chooses and computes the frames of a scene: one for each stop of each of its sliders."""

from dataclasses import dataclass, replace

from pcaviz.lessons.guesses import right_count, verdict
from pcaviz.lessons.lesson import Scene
from pcaviz.lessons.scene_text import PageText, page_text_of
from pcaviz.lessons.steps import slider_values
from pcaviz.model.results.base import ViewResult, result_of
from pcaviz.model.results.slider import Slider
from pcaviz.text.wording import fixed, rounded_to, tr

ANGLES = range(0, 180, 10)  # of the lines that can be guessed, in degrees


@dataclass(frozen=True)
class Frame:
    """What a scene shows at one stop of a slider."""

    result: ViewResult
    wording: PageText
    label: str = ""  # the slider's value, as it is written
    verdict: str = ""  # if the stop is a guess, how good a one it is
    leads_to: int | None = None  # if so, the index of the frame that the answer then opens on


@dataclass(frozen=True)
class Reel:
    """The frames that a scene has before its answer, or after."""

    frames: list[Frame]
    start: int = 0  # the index of the frame that it opens on
    slider: str = ""  # the name of the slider that goes through them, if there is one

    @property
    def opening(self) -> Frame:
        return self.frames[self.start]

    @property
    def takes_guess(self) -> bool:
        return any(frame.verdict for frame in self.frames)


def reels_of(scene: Scene) -> dict[str, Reel]:
    """Return a scene's "answered" reel and, if it has a question, its "asked" reel.

    A scene with no figure has neither.
    """
    if not (scene.state and (opening := scene.opening(answered=True))):
        return {}
    after = result_of(opening)
    answered = _main_reel(scene, after)
    if not scene.question:
        return {"answered": answered}
    before = result_of(scene.at_question(scene.state, answered=False))
    asked = Reel([Frame(before, page_text_of(scene, answered=False))])
    tab = scene.state.tab
    if scene.question.guess and tab.guessed_setting:
        asked = _guessing(asked, _counts(scene, asked.opening, after))
    elif scene.question.guess and tab.drawn_guess and tab.drawn_guess.is_angle:
        if tab.drawn_guess.stored_in:
            answered = _main_reel(replace(scene, stops=(*scene.stops, *ANGLES)), after)
            asked = _guessing(asked, _turned_lines(asked.opening, after, answered))
        else:
            asked, answered = _with_drawn_lines(asked, answered)
    return {"asked": asked, "answered": answered}


def _main_reel(scene: Scene, first: ViewResult) -> Reel:
    """Return the answered scene at each stop of its main slider, or alone if it has none."""
    wording, slider = page_text_of(scene), first.slider
    values = slider_values(scene, slider) if slider else []
    if not slider or len(values) < 2:
        return Reel([Frame(first, wording)])
    frames = [Frame(_at(first, slider.path, v), wording, slider.text_of(v)) for v in values]
    return Reel(frames, values.index(round(slider.value)), slider.name)


def _at(result: ViewResult, path: str, value: int) -> ViewResult:
    """Return the result with one setting at a value, computing it only if that is a change."""
    return result if result.state.get(path) == value else result_of(result.state.set(path, value))


def _guessing(asked: Reel, guesses: list[Frame]) -> Reel:
    """Return a reel of guesses. It opens on a stop that is no guess, and so has no verdict."""
    return Reel([replace(asked.opening, label=tr("none yet")), *guesses], 0, tr("Your guess"))


def _verdict(after: ViewResult, asked: Frame, guess: int) -> str:
    """Say how good a guess is, to the scene's digits."""
    with rounded_to(asked.wording.digits):
        return verdict(after, (guess,))


def _counts(scene: Scene, asked: Frame, after: ViewResult) -> list[Frame]:
    """Return a frame for each count that can be guessed, among which is the right one."""
    tab = after.state.tab
    assert tab.guessed_setting
    path, right = tab.guessed_setting.path, right_count(after)
    slider = after.slider or Slider.of(path, right)
    if tab.guessed_setting.most:
        slider = replace(slider, high=tab.guessed_setting.most(after))
    return [
        Frame(
            _at(asked.result, path, count),
            asked.wording,
            fixed(count),
            _verdict(after, asked, count),
        )
        for count in slider_values(scene, replace(slider, value=right))
    ]


def _turned_lines(asked: Frame, after: ViewResult, answered: Reel) -> list[Frame]:
    """Return a frame for each guess at a line whose angle is the main slider's value.

    The answer opens with the line where the guess left it.
    """
    slider = after.slider
    assert slider
    labels = [frame.label for frame in answered.frames]
    return [
        Frame(
            _at(asked.result, slider.path, angle),
            asked.wording,
            slider.text_of(angle),
            _verdict(after, asked, angle),
            labels.index(slider.text_of(angle)),
        )
        for angle in ANGLES
    ]


def _with_drawn_lines(asked: Reel, answered: Reel) -> tuple[Reel, Reel]:
    """Return both reels with a frame added for each guess at a line that is drawn over the plot."""
    before, after = asked.opening, answered.opening
    guesses, answers = [], [after]
    for angle in ANGLES:
        wording = replace(before.wording, guess=(angle,))
        said = _verdict(after.result, before, angle)
        guesses.append(Frame(before.result, wording, f"{angle}°", said, len(answers)))
        answers.append(Frame(after.result, replace(after.wording, guess=(angle,))))
    return _guessing(asked, guesses), Reel(answers)
