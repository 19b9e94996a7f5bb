"""The profile of each group or cluster: its mean of every feature, and how unusual that is."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.core.pca import PCA
from pcaviz.core.profiles import moments_of_rows, v_tests
from pcaviz.model.data.dataset import Dataset
from pcaviz.support.cache import cached_with_owner


@dataclass(frozen=True, eq=False)
class Profiles:
    """Each array has a row for each group and a column for each fitted feature.

    Values are as they were fitted: after any transform, and before scaling.
    """

    codes: list[int]  # of the groups among their labels; those with no row or no name are left out
    sizes: np.ndarray
    means: np.ndarray
    deviations: np.ndarray  # within each group, with the divisor n
    v_tests: np.ndarray


def overall_variances(pca: PCA) -> np.ndarray:
    """Return each feature's variance over the fitted rows, before scaling, with the divisor n."""
    return pca.variances * pca.scale**2 * pca.mean_square_per_variance


@cached_with_owner(3)
def profiles_of(dataset: Dataset, pca: PCA, groups: Labels) -> Profiles:
    """Return the profiles of the groups that the labels sort a fit's rows into."""
    counts = groups.counts()
    codes = [code for code, name in enumerate(groups.names) if counts[code] and name not in UNKNOWN]
    means, variances = np.zeros((2, len(codes), len(dataset.features)))
    for place, code in enumerate(codes):
        rows = np.flatnonzero(groups.codes == code)
        means[place], variances[place] = moments_of_rows(dataset.values, rows, pca.mean)
    sizes = counts[codes]
    scores = v_tests(means, sizes[:, None], pca.mean, overall_variances(pca), len(dataset))
    return Profiles(codes, sizes, means, np.sqrt(variances), scores)
