"""How far the clusters can be trusted: their stability, and a test against data that has none."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.cluster_gaps import GapTest, gap_test
from pcaviz.core.pca import PCA
from pcaviz.core.preparation import Preparation
from pcaviz.core.stability import STABLE, Stability, resampled, rows_to_draw
from pcaviz.model.analysis.bootstrap import is_resampled
from pcaviz.model.analysis.clustering import Clustering, clustering_of, space_of
from pcaviz.model.analysis.listings import Listing, Measure
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import as_one_step, checkpoint
from pcaviz.text.wording import Say

MOST_RESAMPLES = 100
STAGES = (10, 30, 60)  # resamples after which the work shows what it has


@dataclass(frozen=True, eq=False)
class Trust:
    """What the resamples so far, and the test, say of the clusters at the end of a run."""

    stability: Stability
    test: GapTest | None  # None with categories, whose levels part the rows of any data
    unparted: list[list[int]]  # sets of clusters with no clear gap between them
    sizes: np.ndarray  # of the clusters
    drawn: int  # the rows that each resample draws

    @property
    def stabilities(self) -> np.ndarray:
        """Return each cluster's stability, or NaN if it has no rows."""
        return np.where(self.sizes > 0, self.stability.of_clusters, np.nan)

    @property
    def stable_count(self) -> int:
        """Count the stable clusters, going by the two decimals that are shown."""
        return int(np.count_nonzero(self.stabilities.round(2) >= STABLE))


def growing_trust(state: State, dataset: Dataset, pca: PCA) -> Iterator[Trust | None]:
    """Yield None, and then what is known after each stage of resampling, if there is to be any."""
    yield None
    if not is_resampled(state.data, dataset):
        return
    space = space_of(state, dataset, pca)
    clustering = clustering_of(state, space)
    sizes = clustering.final_labels().counts()
    if np.count_nonzero(sizes) < 2:
        return
    test = None if dataset.levels else _gap_test(clustering)
    count = min(state.data.bootstrap, MOST_RESAMPLES)
    scaled_by = None if space.scores else pca  # scores are resampled as they are
    preparation, stability = state.data.preparation, None
    codes = clustering.final_labels().codes
    unparted = test.unparted(codes) if test and test.finds_clusters else []
    for stop in (*(stage for stage in STAGES if stage < count), count):
        stability = _continued(clustering, stability, stop, count, preparation, scaled_by)
        yield Trust(stability, test, unparted, sizes, rows_to_draw(space.points))


def with_stability(make: Callable[[Say], Listing], trust: Trust | None, say: Say) -> Listing:
    """Make the table of clusters, with any stabilities before the features' means."""
    listing = make(say)
    if trust is None:
        return listing
    size, share, *means = listing.measures
    stability = Measure([say("stability")], trust.stabilities[:, None].__getitem__, ".2f")
    return replace(listing, measures=[size, share, stability, *means])


@cached_with_owner(1)
def _gap_test(clustering: Clustering) -> GapTest:
    return gap_test(clustering.points, len(clustering.order))


@cached_with_owner(2 * (len(STAGES) + 1))
def _continued(
    clustering: Clustering,
    so_far: Stability | None,
    stop: int,
    out_of: int,
    preparation: Preparation,
    pca: PCA | None,
) -> Stability:
    """Add resamples until there are `stop`. The points are already normalised by any `pca`."""
    labels, k = clustering.final_labels().codes, len(clustering.order)

    def scales(variances: np.ndarray, means: np.ndarray) -> np.ndarray:
        """Return what the points must be divided by, to be scaled as a resample would be."""
        if pca is None:
            return np.ones_like(variances)
        unscaled = variances * pca.scale**2
        plain = preparation.scales(unscaled)
        return np.asarray(pca.levels.weighted(plain, unscaled, pca.denormalize(means)) / pca.scale)

    total = so_far or Stability(0, np.zeros(k), np.zeros(len(labels), np.uint16))
    for seed in range(total.resamples, stop):
        checkpoint(seed / out_of)
        with as_one_step(seed / out_of):
            total += resampled(clustering.points, labels, k, scales, seed)
    return total
