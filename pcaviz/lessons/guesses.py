"""A student's guess in a figure: a line's angle, a count, or the coordinates of centres."""

import numpy as np

from pcaviz.core.geometry import angle_of
from pcaviz.lessons.question import count_of, guess_kind
from pcaviz.model.results.base import ViewResult
from pcaviz.text.wording import fixed, msg, ntr, number, share_kept, tr
from pcaviz.views.clusters.result import ClustersResult
from pcaviz.views.plane.result import PlaneResult

Guess = tuple[float, ...]
PROMPTS = {
    "line": msg("Drag in the plot to set your line."),
    "centres": msg("Click in the plot to place your centres."),
    "count": msg("Set your guess with the slider, or in the plot."),
}


def prompt(result: ViewResult) -> str:
    return tr(PROMPTS[kind]) if (kind := guess_kind(result.state)) else ""


def with_spot(result: ViewResult, guess: Guess, spot: np.ndarray) -> Guess:
    """Once all the centres are placed, the nearest one moves."""
    if isinstance(result, PlaneResult):
        return (angle_of(result.normalized(spot)),)
    assert isinstance(result, ClustersResult)
    centres = np.reshape(guess, (-1, 2))
    if len(centres) >= len(result.centres):
        centres = np.delete(centres, np.hypot(*(centres - spot).T).argmin(), axis=0)
    return tuple(np.append(centres, spot).tolist())


def paired(result: ClustersResult, guess: Guess) -> tuple[np.ndarray, np.ndarray]:
    """The guessed centres and their partners on show, so that the gaps are least in all."""
    from scipy.optimize import linear_sum_assignment

    guessed, found = np.reshape(guess, (-1, 2)), result.projection.shown(result.centres)
    own, partners = linear_sum_assignment(np.linalg.norm(guessed[:, None] - found, axis=2))
    return guessed[own], found[partners]


def verdict(result: ViewResult, guess: Guess) -> str:
    kind = guess_kind(result.state) if guess else None
    if kind == "line" and isinstance(result, PlaneResult):
        plane = result.plane
        return tr(
            "Your line is {angle}° from PC1. It keeps {yours} of the variance, and PC1 keeps"
            " {best}.",
            angle=fixed(abs((guess[0] - angle_of(plane.axes[0]) + 90) % 180 - 90), 1),
            yours=share_kept(float(plane.variance_along(guess[0])) / plane.eigenvalues.sum()),
            best=share_kept(plane.pca.kept[1]),
        )
    if kind == "centres" and isinstance(result, ClustersResult):
        guessed, found = paired(result, guess)
        return ntr(
            "In this plot, your centre is {gap} from that of K-means.",
            "In this plot, your {n} centres are {gap} from those of K-means, on average.",
            len(guessed),
            gap=number(np.hypot(*(guessed - found).T).mean(), 3),
        )
    if kind == "count":
        answer = result.state.get(count_of(result.state)[0])
        answer = len(result.centres) if isinstance(result, ClustersResult) else answer
        return tr("You guessed {guess}, and this is {answer}.", guess=int(guess[0]), answer=answer)
    return ""
