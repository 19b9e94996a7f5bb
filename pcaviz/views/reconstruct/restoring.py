"""Restore: part of an image is rubbed out, and estimated again from the pixels that are left."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.gaps import GapModel
from pcaviz.core.pca import PCA
from pcaviz.io.table import ImageShape
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint
from pcaviz.views.reconstruct.examples import Examples
from pcaviz.views.reconstruct.result import ReconstructResult, reconstruct_result
from pcaviz.views.reconstruct.strokes import BAND, Stroke, rubbed_pixels

STRIP = (0, 1, 2, 5, 10, 20, 50, 100)  # the numbers of components that are shown side by side
QUICK_PRODUCTS = 100_000_000


@dataclass(frozen=True, eq=False)
class Damage:
    """An image, and the part of it that is rubbed out."""

    whole: np.ndarray
    rubbed: np.ndarray  # a mask of its values


@dataclass(frozen=True, eq=False, kw_only=True)
class RestoredResult(ReconstructResult):
    """Holds one example with a part rubbed out, and what the components put there."""

    damage: Damage
    restored: np.ndarray
    strip: dict[int, np.ndarray]  # the image restored by more and more components, by their count

    @property
    def error(self) -> float | None:
        """Return the squared error as a share of the mean image's, or None if that has none."""
        whole, scale = self.damage.whole, self.pca.scale
        left, at_first = (
            (((image - whole) / scale) ** 2).sum() for image in (self.restored, self.strip[0])
        )
        return float(left / at_first) if at_first else None


def results(state: State) -> Iterator[RestoredResult]:
    """Yield the chosen example, with the user's strokes or else a band rubbed out of it."""
    result, settings = reconstruct_result(state), state.reconstruct
    row = settings.chosen % len(result.examples.clean)
    damage, pca = _damage(result.examples, row, settings.rubbed or BAND, result.shape), result.pca
    yield RestoredResult(
        **vars(replace(result, strokes_setting="reconstruct.rubbed")),
        damage=damage,
        strip={k: _restored(damage, pca, k) for k in STRIP if k <= pca.rank},
        restored=_restored(damage, pca, result.k),
    )


@cached_with_owner(1)
def _damage(examples: Examples, row: int, strokes: tuple[Stroke, ...], shape: ImageShape) -> Damage:
    return Damage(examples.clean[row].copy(), rubbed_pixels(strokes, shape))


@cached_with_owner(len(STRIP) + 1)
def _restored(damage: Damage, pca: PCA, k: int) -> np.ndarray:
    """Return the image with its rubbed-out values estimated by k components."""
    if k * k * len(pca.mean) > QUICK_PRODUCTS:
        checkpoint()
    with_gaps = np.where(damage.rubbed, np.nan, damage.whole)
    return np.asarray(GapModel.of(pca, k).filled(with_gaps[None])[0])
