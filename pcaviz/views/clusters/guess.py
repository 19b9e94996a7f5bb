"""A student's guess at the centres in a lesson. The guess is the x and y of each, in the plot."""

from dataclasses import replace

import numpy as np

from pcaviz.drawing.dots import Dots
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Mark, Segments
from pcaviz.drawing.pane import Pane
from pcaviz.model.settings.tab import DrawnGuess, Guess, HeldBackSetting
from pcaviz.text.phrase import phrase
from pcaviz.text.wording import msg, ntr, number
from pcaviz.views.clusters.result import ClustersResult, StepsResult

CROSS = 6  # an index among the shapes of dots


def cluster_count(result: ClustersResult) -> int:
    """Return the K in use, which is the answer even where the setting leaves K to the data."""
    return len(result.centres)


def _with_centre_at(result: ClustersResult, guess: Guess, spot: np.ndarray) -> Guess:
    """Add a guessed centre at a spot. Once all K are placed, the nearest one moves there."""
    centres = np.reshape(guess, (-1, 2))
    if len(centres) >= len(result.centres):
        centres = np.delete(centres, np.hypot(*(centres - spot).T).argmin(), axis=0)
    return tuple(np.append(centres, spot).tolist())


def _paired(result: ClustersResult, guess: Guess) -> tuple[np.ndarray, np.ndarray]:
    """Match guessed centres to those of K-means with the least total gap, and return both sides."""
    from scipy.optimize import linear_sum_assignment

    guessed, found = np.reshape(guess, (-1, 2)), result.projection.shown(result.centres)
    rows, partners = linear_sum_assignment(np.linalg.norm(guessed[:, None] - found, axis=2))
    return guessed[rows], found[partners]


def _with_guessed_centres(pane: Pane, result: ClustersResult, guess: Guess, answered: bool) -> Pane:
    """Return the pane with a cross at each guessed centre.

    Until the answer, only the points are left beneath them. After it, a line joins each cross to
    its centre of K-means.
    """
    marks: list[Mark] = list(pane.marks)
    keys = list(pane.legend)
    if not answered:  # even the starting centres would tell, since they are often near the end
        pane = replace(pane, caption=[" "] * len(pane.caption))
        marks = [mark for mark in marks if isinstance(mark, Dots) and mark.obstacle]
        keys = []
    if guess:
        if answered:
            marks.append(Segments(*_paired(result, guess), "other", 2))
        guessed = np.reshape(guess, (-1, 2))
        marks.append(Dots(guessed, ("other",), size=24, shapes=(CROSS,), opacity=1))
        keys.append(Key(phrase("your centres"), "other", shape=CROSS))
    return replace(pane, marks=marks, legend=keys)


def _verdict(result: ClustersResult, guess: Guess) -> str:
    """Say how far the guessed centres are from those of K-means, on average."""
    guessed, found = _paired(result, guess)
    return ntr(
        "In this plot, your centre is {gap} from that of K-means.",
        "In this plot, your {n} centres are {gap} from those of K-means, on average.",
        len(guessed),
        gap=number(np.hypot(*(guessed - found).T).mean(), 3),
    )


CENTRES_GUESS = DrawnGuess[StepsResult](
    prompt=msg("Click in the plot to place your centres."),
    # The run waits at its start, and the answer is its last step.
    held_back=HeldBackSetting("clusters.step", lambda _step, answered: None if answered else 0),
    verdict=_verdict,
    with_spot=_with_centre_at,
    drawn_in=_with_guessed_centres,
    locks_slider=True,
)
