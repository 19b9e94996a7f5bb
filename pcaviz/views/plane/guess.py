"""A student's guess at PC1 in a lesson. The guess is one number: a line's angle in degrees."""

from dataclasses import replace

import numpy as np

from pcaviz.core.geometry import angle_of, direction
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import InfiniteLine
from pcaviz.drawing.pane import Pane
from pcaviz.model.settings.tab import DrawnGuess, Guess, HeldBackSetting
from pcaviz.text.phrase import phrase
from pcaviz.text.wording import fixed, msg, share_kept, tr
from pcaviz.views.plane.result import BeatResult, PlaneResult

PROMPT = msg("Drag in the plot to set your line.")


def _layers(layers: frozenset[str], answered: bool) -> frozenset[str]:
    """Keep no layer but the mean until the answer, and then add PC1's line to the scene's own."""
    return layers | {"line"} if answered else layers & {"mean"}


def _line_through(result: PlaneResult, guess: Guess, spot: np.ndarray) -> Guess:
    """Return the angle of the line from the mean through a spot, as the new guess."""
    return (angle_of(result.normalized(spot)),)


def _with_guessed_line(pane: Pane, result: PlaneResult, guess: Guess, answered: bool) -> Pane:
    """Return the pane with any guessed line drawn beneath its marks, and named in its legend."""
    if not guess:
        return pane
    mean = result.shown(np.zeros(2))
    line = InfiniteLine(mean, result.shown(direction(guess[0])) - mean, "other", 3.5)
    keys = [*pane.legend, Key(phrase("your line"), "other", "line")]
    return replace(pane, marks=[line, *pane.marks], legend=keys)


def _verdict(result: PlaneResult, guess: Guess) -> str:
    """Say how far the guessed line is from PC1, and how much variance each keeps."""
    plane, angle = result.plane, guess[0]
    degrees_apart = abs((angle - angle_of(plane.axes[0]) + 90) % 180 - 90)
    return tr(
        "Your line is {angle}° from PC1. It keeps {yours} of the variance, and PC1 keeps {best}.",
        angle=fixed(degrees_apart, 1),
        yours=share_kept(float(plane.variance_along(angle)) / plane.eigenvalues.sum()),
        best=share_kept(plane.pca.kept[1]),
    )


EXPLORE_GUESS = DrawnGuess[PlaneResult](
    prompt=PROMPT,
    held_back=HeldBackSetting("plane.layers", _layers),
    verdict=_verdict,
    with_spot=_line_through,
    drawn_in=_with_guessed_line,
    is_angle=True,
)
# This tab already has a line that the user drags, so that line is the guess.
BEAT_GUESS = DrawnGuess[BeatResult](
    prompt=PROMPT,
    held_back=HeldBackSetting("plane.revealed", lambda _revealed, answered: answered),
    verdict=_verdict,
    stored_in="plane.angle",
    is_angle=True,
)
