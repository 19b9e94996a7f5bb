"""Principal component analysis. The conventions are set out in docs/mathematics.md."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pcaviz.core.arguments import column_names, labelled_like, real_numbers, whole_number
from pcaviz.core.levels import NO_LEVELS, Levels
from pcaviz.core.moments import Moments, moments_of
from pcaviz.core.preparation import Preparation
from pcaviz.support.errors import InputError
from pcaviz.support.processes import in_another_process_if
from pcaviz.support.progress import blocks, checkpoint
from pcaviz.text.wording import SHARE_TOLERANCE, tr

EPSILON = float(np.finfo(np.float64).eps)
UNEVEN_VARIANCES = 1e8
QUICK_SIZE = 10_000  # entries of a matrix that is decomposed within a frame
SLOW_SIDE = 1800  # of one that takes about a second


@dataclass(frozen=True, eq=False)
class PCA:
    """A fitted PCA. `components` has one unit-length row for each of the `eigenvalues`."""

    mean: np.ndarray
    scale: np.ndarray
    variances: np.ndarray  # of each feature, in the space that was fitted
    eigenvalues: np.ndarray
    components: np.ndarray
    count: int  # of rows; 0 for a covariance matrix whose sample size is not known
    ddof: int
    feature_names: tuple[Hashable, ...] | None = None  # if a data frame was fitted
    unsolved: float = 0  # the variance of any further components, which were not worked out
    levels: Levels = NO_LEVELS  # the features that are levels of categories

    @property
    def dimensions(self) -> int:
        """Return how many components the features that vary could give, with rows enough."""
        return self.levels.dimensions(self.variances > 0)

    @property
    def column_count(self) -> int:
        """Return how many columns were fitted. A category counts once, whatever its levels."""
        return self.levels.column_count(len(self.mean))

    @property
    def rank(self) -> int:
        return len(self.eigenvalues)

    @property
    def most(self) -> int:
        """Return how many components there can be, counting those that were not worked out."""
        return min(self.count - 1, self.dimensions) if self.unsolved else self.rank

    @property
    def total(self) -> float:
        """Return the total variance, with that of any components that were not worked out."""
        return float(self.eigenvalues.sum() + self.unsolved)

    @property
    def explained_variance_ratio(self) -> np.ndarray:
        return self.eigenvalues / self.total

    @property
    def kept(self) -> np.ndarray:
        """Return the share of the variance kept by k components, for k from 0 to the rank."""
        running = np.concatenate([[0], np.cumsum(self.eigenvalues)])
        return running / (running[-1] + self.unsolved)

    @property
    def mean_square_per_variance(self) -> float:
        """Return what turns a variance into a mean square over the rows."""
        return (self.count - self.ddof) / self.count if self.ddof else 1

    @property
    def errors(self) -> np.ndarray:
        """Return the mean squared distance of a fitted row from its reconstruction, for each k."""
        return self._errors_from(self.eigenvalues, self.unsolved)

    @cached_property
    def original_errors(self) -> np.ndarray:
        """Return the `errors` in the units that the data had before it was scaled."""
        if (self.scale == 1).all():
            return self.errors
        stretch = np.einsum("ij,ij,j->i", self.components, self.components, self.scale**2)
        variances = self.eigenvalues * stretch
        rest = self.variances @ self.scale**2 - variances.sum() if self.unsolved else 0
        return self._errors_from(variances, rest)

    def _errors_from(self, variances: np.ndarray, rest: float) -> np.ndarray:
        """Return the mean squared error for each k, from the later `variances` and the `rest`."""
        left_out = np.concatenate([np.cumsum(variances[::-1])[::-1], [0]]) + rest
        return left_out * self.mean_square_per_variance

    def components_for_share(self, share: float) -> int:
        """Return the fewest components that keep at least `share` of the variance."""
        if share >= 1:
            return self.rank
        return int(np.searchsorted(self.kept, share - SHARE_TOLERANCE))

    def components_for_error(self, error: float) -> int:
        """Return the fewest components whose error is at most `error`."""
        return min(int(np.count_nonzero(self.errors > error)), self.rank)

    def normalize(self, data: ArrayLike) -> np.ndarray:
        """Centre and scale rows as the fitted ones were."""
        return (np.asarray(data) - self.mean) / self.scale

    def denormalize(self, normalized: np.ndarray) -> np.ndarray:
        """Undo the scaling and centring of rows."""
        return normalized * self.scale + self.mean

    def transform(self, data: ArrayLike, k: int | None = None) -> np.ndarray:
        """Return the scores of rows on the first `k` components, or on all of them."""
        if k is not None and whole_number(k, "k") < 0:
            raise InputError(tr("The number of components cannot be negative."))
        with np.errstate(invalid="ignore"):
            scores = self.scores_on(real_numbers(data, self.feature_names), self.components[:k])
        if not np.isfinite(scores[..., :1]).all():
            raise InputError(tr("Some values are missing or infinite."))
        return scores

    def scores_on(self, data: np.ndarray, components: np.ndarray) -> np.ndarray:
        """Centre and scale rows, and return their scores on the given `components`."""
        if data.shape[-1:] != self.mean.shape:
            raise InputError(
                tr(
                    "Each row must have the {count} features that were fitted.",
                    count=len(self.mean),
                )
            )
        table = data.reshape(-1, len(self.mean))
        few = len(table) < len(components)  # scale whichever is smaller: the rows or the components
        weights = (components if few else components / self.scale).T
        scores = np.empty((len(table), len(components)))
        for rows in blocks(len(table), max(64, 200_000 // len(self.mean))):
            block = self.normalize(table[rows]) if few else table[rows] - self.mean
            np.matmul(block, weights, out=scores[rows])
        return scores.reshape(*data.shape[:-1], len(components))

    def inverse_transform(self, scores: np.ndarray) -> np.ndarray:
        """Rebuild rows in their original units from their leading scores."""
        rows = scores @ self.components[: scores.shape[-1]]
        rows *= self.scale
        rows += self.mean
        return rows

    def reconstruct(self, data: ArrayLike, k: int | None = None) -> Any:
        """Rebuild rows in their original units from the first `k` components.

        A data frame comes back as one, with its own index and its own order of the columns.
        """
        return labelled_like(
            data, self.inverse_transform(self.transform(data, k)), self.feature_names
        )


def fit_pca(X: ArrayLike, standardize: bool = False, ddof: int = 1) -> PCA:
    """Fit PCA to the rows of `X`. Variances are divided by n - `ddof`."""
    data = real_numbers(X)
    if data.ndim != 2 or not data.shape[1]:
        raise InputError(tr("PCA needs a 2D array of real numbers, with one row for each sample."))
    require_rows(len(data))
    if ddof not in (0, 1):
        raise InputError(tr("ddof must be 1 (divisor n-1) or 0 (divisor n)."))
    pca = solve(moments_of(data), Preparation.of(standardize, ddof))
    return replace(pca, feature_names=column_names(X))


def require_rows(count: int) -> None:
    """Raise an InputError if there are too few rows for PCA."""
    if count < 2:
        raise InputError(
            tr("PCA needs at least two rows, and there is one.")
            if count
            else tr("PCA needs at least two rows, and there are none.")
        )


def varying_features(moments: Moments) -> np.ndarray:
    """Return a mask of the features that vary, or raise an InputError if none does."""
    if not (varying := moments.squares > 0).any():
        raise InputError(tr("Nothing varies: every row has the same values."))
    return varying


def scales_for(moments: Moments, preparation: Preparation, levels: Levels) -> np.ndarray:
    """Return what each feature is divided by, once it is centred."""
    divisor = moments.count - preparation.ddof
    variances = moments.squares / divisor
    plain = preparation.scales(variances)
    return levels.weighted(plain, variances, moments.mean, moments.count / divisor)


def solve(moments: Moments, preparation: Preparation, levels: Levels = NO_LEVELS) -> PCA:
    """Fit PCA from the moments alone, so that a change of scaling or divisor rereads no data."""
    varying = varying_features(moments)
    ddof = preparation.ddof
    divisor = moments.count - ddof
    scale = scales_for(moments, preparation, levels)
    variances = moments.squares / divisor / scale**2
    if moments.scatter is not None:
        squares, components = _from_scatter(moments.scatter, scale, varying)
    else:
        squares, components = _from_gram(moments, scale)
    rank = min(len(squares), moments.count - 1, levels.dimensions(varying))
    components = standard_signs(components[:rank])
    eigenvalues = squares[:rank] / divisor
    return PCA(
        moments.mean, scale, variances, eigenvalues, components, moments.count, ddof, levels=levels
    )


def solve_matrix(covariances: np.ndarray, count: int, preparation: Preparation) -> PCA:
    """Fit PCA to a covariance matrix of so many rows, or of 0 if that is not known.

    The matrix is taken as it stands, so no divisor applies. Its means are taken to be 0.
    """
    variances = covariances.diagonal()
    scale = preparation.scales(variances)
    values, components = _from_scatter(covariances, scale, variances > 0)
    mean = np.zeros(len(scale))
    return PCA(mean, scale, variances / scale**2, values, standard_signs(components), count, 0)


def _from_scatter(
    scatter: np.ndarray, scale: np.ndarray, varying: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the components' sums of squares, and the components, from the DxD scatter matrix.

    This is the covariance route. Constant features are left out, and get loadings of 0.
    """
    if scatter.size > QUICK_SIZE:
        checkpoint()
    matrix = scatter[np.ix_(varying, varying)] / np.outer(scale[varying], scale[varying])
    if uneven(matrix.diagonal()):
        # Rounding in the large features would swamp the small ones. The correlations are free
        # of units, so they give the true rank and a square root of the matrix to decompose.
        spread = np.sqrt(matrix.diagonal())
        values, vectors = eigenpairs(matrix / np.outer(spread, spread))
        values, vectors = _singular_pairs(np.sqrt(values)[:, None] * vectors * spread)
    else:
        values, vectors = eigenpairs(matrix)
    components = np.zeros((len(values), len(varying)))
    components[:, varying] = vectors
    return values, components


def _from_gram(moments: Moments, scale: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the components' sums of squares, and the components, from the NxN Gram matrix.

    If u is an eigenvector of XX', then X'u is one of X'X.
    """

    def gram_with(scale: np.ndarray) -> np.ndarray:
        """Return the Gram matrix of the centred rows, with the features divided by `scale`."""
        if moments.gram is not None and (scale == 1).all():
            return moments.gram
        return np.asarray(sum(block @ block.T for _, block in moments.normalized_blocks(scale)))

    def combined_rows(weights: np.ndarray) -> np.ndarray:
        """Return weighted sums of the normalised rows, one for each row of weights."""
        rows = np.empty((len(weights), len(scale)))
        for columns, block in moments.normalized_blocks(scale):
            np.matmul(weights, block, out=rows[:, columns])
        return rows

    if moments.count * len(scale) > 10 * QUICK_SIZE:
        checkpoint()
    values, vectors = eigenpairs(gram_with(scale))
    varying = moments.squares > 0
    in_doubt = len(values) < moments.count - 1 or uneven(values)
    if in_doubt and uneven((moments.squares / scale**2)[varying]):  # as in the covariance route
        balanced = gram_with(np.sqrt(np.where(varying, moments.squares, 1)))
        return _singular_pairs(combined_rows(eigenpairs(balanced)[1]))
    return values, combined_rows(vectors / np.sqrt(values)[:, None])


def uneven(variances: np.ndarray) -> bool:
    """Tell whether variances differ so much that rounding in the largest swamps the smallest."""
    return bool(variances.max() > UNEVEN_VARIANCES * variances.min())


def eigenpairs(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the eigenvalues above rounding noise, largest first, and their vectors as rows."""
    if matrix.size > QUICK_SIZE:
        checkpoint()
    values, vectors = in_another_process_if(len(matrix) > SLOW_SIDE, np.linalg.eigh, matrix)
    above_noise = np.flatnonzero(values > values[-1] * max(len(values), 32) * EPSILON)[::-1]
    return values[above_noise], vectors.T[above_noise]


def _singular_pairs(root: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the eigenvalues and eigenvectors of root' root, by the SVD of `root`.

    Taking large columns first keeps the small values accurate.
    """
    order = np.argsort(-np.abs(root).max(axis=0), kind="stable")
    svd = partial(np.linalg.svd, full_matrices=False)
    vectors, singular, _ = in_another_process_if(
        root.size * len(root) > SLOW_SIDE**3, svd, root[:, order].T
    )
    return singular**2, vectors.T[:, np.argsort(order)]


def standard_signs(components: np.ndarray) -> np.ndarray:
    """Make each largest loading positive, in place. Of near-ties, the first feature wins."""
    for component in components:
        high, low = component.max(), component.min()
        bar = max(high, -low) * (1 - 1e-7)
        if high < bar or (-low >= bar and component[np.argmax(np.abs(component) >= bar)] < 0):
            np.subtract(0, component, out=component)  # unlike negation, this leaves no -0.0
    return components
