"""What a saved animation shows, and for how long."""

from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from pcaviz.lessons.scene_text import PageText
from pcaviz.model.results.base import ViewResult
from pcaviz.model.state.state import State
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr

FRAMES_A_SECOND = 25  # a GIF's times are whole hundredths of a second
FRAME_MS = 1000 // FRAMES_A_SECOND
END_PAUSE_MS = 1500
MOST_SECONDS = 120


@dataclass(frozen=True)
class Beat:
    """One figure of an animation. Its time includes the way to it from the one before."""

    state: State
    wording: PageText
    milliseconds: int

    @property
    def frames(self) -> int:
        return max(round(self.milliseconds / FRAME_MS), 1)


def beats_of_play(result: ViewResult, wording: PageText) -> list[Beat]:
    """Return what Play does in a figure, with a pause at the end."""
    motion = result.motion
    if motion is None:
        raise InputError(tr("This figure has no animation. Those with a Play button have one."))
    pace = max(motion.milliseconds, FRAME_MS)
    beats = [
        Beat(result.state.set(motion.path, value), wording, pace * len(list(repeats)))
        for value, repeats in groupby(motion.values)
    ]
    return [*beats, replace(beats[-1], milliseconds=END_PAUSE_MS)]


def check_length(beats: list[Beat]) -> None:
    """Raise an `InputError` if an animation would last too long."""
    if sum(beat.frames for beat in beats) > MOST_SECONDS * FRAMES_A_SECOND:
        raise InputError(
            tr(
                "An animation can last at most {most} seconds, and this has too many steps.",
                most=MOST_SECONDS,
            )
        )


def latex_line(path: Path, beats: list[Beat], form: str) -> str:
    """Return the line that plays saved frames with LaTeX's animate package, or "" for a film."""
    last = sum(beat.frames for beat in beats) - 1
    frames = {
        "pdf-frames": f"{{{path.stem}}}{{}}{{}}",
        "png-frames": f"{{{path.name}/frame-}}{{0000}}{{{last:04}}}",
    }
    start = rf"\animategraphics[autoplay,width=\linewidth]{{{FRAMES_A_SECOND}}}"
    return start + frames[form] if form in frames else ""
