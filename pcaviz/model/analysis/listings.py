"""The tables of components, features, rows and clusters, for the screen and for files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pcaviz.core.adequacy import Adequacy
from pcaviz.core.labels import Labels
from pcaviz.core.outliers import t2_and_q
from pcaviz.core.rotation import Basis
from pcaviz.io.meaning.headings import as_identifier, as_label
from pcaviz.io.results import Part, ResultTable, Texts
from pcaviz.io.table import distinct
from pcaviz.model.analysis.cluster_names import Clusters
from pcaviz.model.analysis.measures import (
    adequacy_or_reason,
    cos2,
    distances_of,
    leading_scores,
    supplementary_of,
)
from pcaviz.model.analysis.source_rows import saved_text, with_absent_rows
from pcaviz.model.data.all_rows import FITTED, AllRows
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.new_rows import FIRST_NEW
from pcaviz.model.data.rows import BLOCK_VALUES, numbers_at, text_at
from pcaviz.model.data.setup import TableSetup
from pcaviz.support.progress import blocks
from pcaviz.text.wording import Say, english, msg, pc

SHARE_OF_VARIANCE = "share"  # a `Measure.form` that writes shares as sentences do
MOST_WITH_KMO = 200  # with more features, their table has no KMO column


@dataclass(frozen=True)
class Measure:
    """Some columns of one kind."""

    headings: list[str]
    values: Callable[[Part], np.ndarray]
    form: str = ""  # the number format on the screen; by default, five digits
    strengths: Callable[[Part], np.ndarray] | None = None  # weak cells are faded
    titles: Sequence[str] = ()  # on the screen, in place of the headings that programs rely on


@dataclass(frozen=True)
class Listing:
    """A table whose cells are worked out on demand: columns of text `beside` its measures."""

    length: int
    beside: dict[str, Texts]
    measures: list[Measure]

    @property
    def headings(self) -> list[str]:
        return list(distinct([*self.beside, *(h for m in self.measures for h in m.headings)]))

    def values(self, rows: Part) -> np.ndarray:
        """Return the numbers in some rows, with all the measures side by side."""
        if not self.measures:
            return np.zeros((self.length, 0))[rows]
        return np.hstack([measure.values(rows) for measure in self.measures])

    def table(self, order: np.ndarray | None = None) -> ResultTable:
        """Return the listing as a table to save, with its rows in this order if one is given."""

        def at(rows: Part) -> Part:
            return rows if order is None else order[rows]

        def ordered(texts: Texts) -> Texts:
            return lambda rows: texts(at(rows))

        beside = {name: ordered(texts) for name, texts in self.beside.items()}
        columns = self.headings[len(beside) :]
        return ResultTable(self.length, columns, lambda rows: self.values(at(rows)), beside)


def named(names: Sequence[str]) -> Texts:
    """Return a column of text that has one of these names in each row."""
    return Labels(np.arange(len(names)), names).texts


def component_listing(data: TableSetup, basis: Basis, say: Say) -> Listing:
    """List each component's eigenvalue, shares and errors.

    Any rotated components follow the others. Only together do they have an error.
    """
    pca, preparation, rotated_axes = basis.pca, data.preparation, slice(basis.rotated)

    def measure(heading: str, plain: np.ndarray, rotated: np.ndarray, form: str = "") -> Measure:
        """Return one column: the values of the plain components, and then of the rotated."""
        return Measure([heading], np.append(plain, rotated)[:, None].__getitem__, form)

    blanks, shares = np.full(basis.rotated, np.nan), basis.shares[rotated_axes]
    measures = [
        measure(say("eigenvalue"), pca.eigenvalues, basis.variances[rotated_axes]),
        measure(say("share"), pca.explained_variance_ratio, shares, SHARE_OF_VARIANCE),
        measure(say("cumulative share"), pca.kept[1:], np.cumsum(shares), SHARE_OF_VARIANCE),
    ]
    errors = {say(preparation.scaling.error_heading): pca.errors} if preparation.scaled else {}
    if preparation.transformed:
        errors[say("error in transformed units")] = pca.original_errors
    else:
        errors[say("error in original units")] = pca.original_errors
    if not data.table.is_matrix:  # an error is a mean over rows
        measures += [measure(heading, values[1:], blanks) for heading, values in errors.items()]
    names = [pc(n, say) for n in range(pca.rank)]
    names += [basis.name(n, say) for n in range(basis.rotated)]
    return Listing(len(names), {say("component"): named(names)}, measures)


def feature_listing(
    data: TableSetup,
    rows: AllRows,
    basis: Basis,
    axes: Sequence[int],
    say: Say,
    whole: bool = False,
) -> Listing:
    """List each feature's loadings, correlations, cos2 and contributions on these axes, and KMO.

    Each category follows with its sums over its levels, and then supplementary columns with what
    does not depend on being fitted. Rotated components take the place of the others, unless the
    `whole` table is wanted.
    """
    dataset, pca, plain = rows.parts[FITTED], basis.pca, Basis.of(basis.pca)
    count, rotated_axes = len(dataset.features), range(basis.rotated)
    scores = np.zeros((0, len(axes) + basis.rotated))
    if data.subset.roles.supplementary:
        leading = leading_scores(rows, pca, max([basis.rotated - 1, *axes]) + 1)
        scores = np.hstack([leading[:, list(axes)], basis.from_scores(leading)])
    beside = supplementary_of(data, dataset, scores)
    levels, has_sums = pca.levels, whole or not basis.rotated
    categories = [own.name for own in levels.categories] if has_sums else []
    others = np.pad(beside.correlations, ((len(categories), 0), (0, 0)), constant_values=np.nan)
    with_plain, with_rotated = np.hsplit(others, [len(axes)])
    names = [*dataset.features, *categories, *beside.names]
    places = np.arange(len(names))

    def lookup(
        of_fitted: Callable[[np.ndarray], np.ndarray], others: np.ndarray
    ) -> Callable[[Part], np.ndarray]:
        """Return a lookup that computes fitted features' rows, and takes the rest from `others`."""

        def values(part: Part) -> np.ndarray:
            which = places[part]
            fitted, found = which < count, np.empty((len(which), others.shape[1]))
            found[fitted], found[~fitted] = of_fitted(which[fitted]), others[which[~fitted] - count]
            return found

        return values

    headed = partial(_headings, axes, say)
    loadings = lookup(lambda which: plain.loadings(axes, which), np.full(with_plain.shape, np.nan))
    correlations = lookup(lambda which: plain.correlations(axes, which), with_plain)
    of_categories = np.s_[: len(categories)]
    explained, summed = with_plain**2, np.full(with_plain.shape, np.nan)
    if categories and axes:
        explained[of_categories] = plain.explained(axes)[levels.start :]
        summed[of_categories] = 100 * levels.summed(plain.contributions(axes))[levels.start :]
    measures = [
        Measure(
            headed(msg("loading {component}")),
            loadings,
            ".6f",
            correlations,
            headed(msg("loading {component} (eigenvector)")),
        ),
        Measure(headed(msg("correlation {component}")), correlations, ".3f", correlations),
        Measure(
            headed(msg("cos2 {component}")),
            lookup(lambda which: plain.correlations(axes, which) ** 2, explained),
            ".3f",
        ),
        Measure(
            headed(msg("contribution {component}")),
            lookup(lambda which: 100 * plain.loadings(axes, which) ** 2, summed),
            ".2f",
        ),
    ]
    if rotated_axes:
        strengths = lookup(lambda which: basis.correlations(rotated_axes, which), with_rotated)
        # Loadings of standardised features are correlations, so supplementary ones compare.
        comparable = (
            with_rotated if data.preparation.standardized else np.full(with_rotated.shape, np.nan)
        )
        rotated = lookup(lambda which: basis.loadings(rotated_axes, which), comparable)
        form = ".3f" if data.preparation.standardized else ""
        title = msg("loading {component} (covariance)")
        if data.preparation.standardized:
            title = msg("loading {component} (correlation)")
        headings = [basis.name(n, say) for n in rotated_axes]
        titles = [say(title, component=heading) for heading in headings]
        rotated_measures = [
            Measure(headings, rotated, form, strengths, titles),
            Measure(
                [say("communality")],
                lambda part: (strengths(part) ** 2).sum(axis=1, keepdims=True),
                ".3f",
            ),
        ]
        measures = rotated_measures + measures if whole else rotated_measures
        if not data.preparation.standardized:
            headings = [
                say("correlation {component}", component=basis.name(n, say)) for n in rotated_axes
            ]
            measures.insert(1, Measure(headings, strengths, ".3f", strengths))
    if levels:
        means = np.full((len(names), len(axes)), np.nan)
        means[levels.start : count] = basis.level_means(axes)
        headings = [say("mean score {component}", component=basis.name(n, say)) for n in axes]
        measures.append(Measure(headings, means.__getitem__, ".3f"))
    adequacy = adequacy_or_reason(pca) if count <= MOST_WITH_KMO else None
    if isinstance(adequacy, Adequacy):
        kmo = np.append(adequacy.of_features, [np.nan] * len(beside.names))
        measures.append(Measure([say("KMO")], kmo[:, None].__getitem__, ".3f"))
    texts = {say("feature"): named(names)}
    if len(names) > count:
        uses = [say(FITTED), say("all its levels"), say("supplementary")]
        codes = np.repeat(range(len(uses)), [count, len(categories), len(beside.names)])
        texts[say("use")] = Labels(codes, uses).texts
    return Listing(len(names), texts, measures)


def row_listing(
    data: TableSetup, rows: AllRows, basis: Basis, k: int, clusters: Clusters | None, say: Say
) -> Listing:
    """List the measures of each row that is placed, beside its name, label, use and cluster."""
    beside = identifying_columns(data, rows, (), say)
    beside |= _uses_and_clusters(rows, True, clusters, list(beside), say)
    return Listing(len(rows), beside, row_measures(rows, basis, k, say))


def row_measures(rows: AllRows, basis: Basis, k: int, say: Say) -> list[Measure]:
    """Return each row's scores, cos2 and contributions on k components, and its T² and Q."""
    pca, names = basis.pca, [pc(n, say) for n in range(k)]
    scores, distances = leading_scores(rows, pca, k), distances_of(rows, pca)
    totals = pca.eigenvalues[:k] * (pca.count - pca.ddof) / 100

    def contributions(part: Part) -> np.ndarray:
        """Return each row's percentage of each component's variance, or NaN if not fitted."""
        fitted = rows.uses.codes[part] == 0
        return np.where(fitted[:, None], scores[part] ** 2 / totals, np.nan)

    headed = partial(_headings, range(k), say)
    measures = [
        Measure(names, scores.__getitem__, _form_for(np.sqrt(pca.eigenvalues[:k]))),
        Measure(
            headed(msg("cos2 {component}")), lambda part: cos2(scores[part], distances[part]), ".3f"
        ),
        Measure(
            headed(msg("contribution {component}")),
            contributions,
            _form_for(np.array([10 / pca.count]), 2),
        ),
        Measure([say("T2"), say("Q")], lambda part: t2_and_q(scores[part], distances[part], pca)),
    ]
    if basis.rotated:
        rotated_names = [basis.name(n, say) for n in range(basis.rotated)]
        measures.insert(
            0, Measure(rotated_names, lambda part: basis.from_scores(scores[part]), ".3f")
        )
    return measures


def lined_up(
    data: TableSetup,
    placed: AllRows,
    measures: list[Measure],
    columns: Sequence[int] = (),
    clusters: Clusters | None = None,
    marked: bool = False,
    with_uses: bool = False,
) -> ResultTable:
    """Return a table to save in which line n is row n of the source, and new rows follow.

    The `measures` are of the `placed` rows, and the others get blanks. A column gives each row's
    use if they are not all fitted, or if `with_uses`. `columns` and `marked` are as in
    `identifying_columns`.
    """
    rows = with_absent_rows(data, placed)
    beside = identifying_columns(data, rows, columns, english, marked)
    taken = [*beside, *(heading for measure in measures for heading in measure.headings)]
    beside |= _uses_and_clusters(rows, with_uses or len(rows.parts) > 1, clusters, taken, english)
    listing = Listing(len(rows), beside, measures)
    if len(rows.parts) == 1:
        return replace(listing.table(), filled=np.ones(len(rows), bool))
    order = np.argsort(rows.numbers, kind="stable")
    return listing.table(order).with_blanks(order < len(placed))


def _uses_and_clusters(
    rows: AllRows, with_uses: bool, clusters: Clusters | None, taken: list[str], say: Say
) -> dict[str, Texts]:
    """Return the columns of each row's use and each fitted row's cluster, as far as wanted.

    Their headings differ from those that are `taken`.
    """
    columns = {}
    if with_uses:
        columns[say("use")] = Labels(rows.uses.codes, list(map(say, rows.uses.names)))
    if clusters is not None:
        numbers = Labels(clusters.codes, clusters.names)
        columns[say("cluster")] = text_at(numbers, np.arange(len(rows)))
        if any(clusters.sources):
            names = Labels(clusters.codes, clusters.given_names)
            columns[say("cluster name")] = text_at(names, np.arange(len(rows)))
    return {distinct([*taken, name])[-1]: labels.texts for name, labels in columns.items()}


def _headings(axes: Sequence[int], say: Say, heading: str) -> list[str]:
    """Fill in a heading's {component} for each axis."""
    return [say(heading, component=pc(axis, say)) for axis in axes]


def _form_for(sizes: np.ndarray, digits: int = 4) -> str:
    """Return one number format for columns of these sizes, or "" if no one format suits."""
    if not len(sizes) or sizes.max() > 1000 * sizes.min() or not 1e-6 < sizes.max() < 1e12:
        return ""
    return f",.{max(digits - 1 - int(np.floor(np.log10(sizes.max()))), 0)}f"


def identifying_columns(
    data: TableSetup, rows: AllRows, columns: Sequence[int], say: Say, marked: bool = False
) -> dict[str, Texts]:
    """Return the columns of text that identify rows: name or number, label, and other `columns`.

    If `marked`, numeric ones get headings that keep them from reopening as features.
    """
    table, roles = data.table, data.subset.roles
    row_names = rows.joined(lambda part: part.row_names)
    texts: dict[int | None, Labels | None] = {
        roles.row_names: row_names,
        roles.label: rows.joined(lambda part: part.labels),
    }
    for column in columns:
        texts.setdefault(column, saved_text(table, column, rows.numbers))
    beside: dict[str, Texts] = {}
    for number, labels in texts.items():
        if number is not None and labels is not None:
            # In a transposed table, the corner's heading is that of the features.
            cornered = number == 0 and rows.parts[FITTED].heading and "sample" not in table.columns
            name = say("sample") if cornered else table.columns[number]
            if marked and table.is_numeric(number):
                name = (as_identifier if number == roles.row_names else as_label)(name)
            beside[name] = labels.texts
    if roles.row_names is not None:
        return beside

    def numbered(part: Part) -> list[str]:
        """Return the rows' numbers, counted from 1. New rows go by their names."""
        numbers = rows.numbers[part]
        found = list(map(str, (numbers + 1).tolist()))
        if numbers.max(initial=0) < FIRST_NEW:
            return found
        return [name or text for text, name in zip(found, row_names.texts(part), strict=True)]

    taken = say("row") in (*beside, *rows.parts[FITTED].features)
    return {say("row number") if taken else say("row"): numbered, **beside}


def cluster_listing(data: TableSetup, dataset: Dataset, clusters: Clusters, say: Say) -> Listing:
    """List each cluster's size, share and means.

    The means are of the values as they were given, whatever was clustered. A level's is a share.
    """
    sizes, table, given = clusters.counts(), data.table, dataset.given.values
    sums = np.zeros((len(sizes), len(dataset.features)))
    for part in blocks(len(given), max(1, BLOCK_VALUES // (sums.shape[1] + len(sizes)))):
        members = clusters.codes[part] == np.arange(len(sizes))[:, None]
        sums += members.astype(np.float64) @ given[part][:, dataset.kept]
    means = [sums / np.where(sizes, sizes, np.nan)[:, None]]
    others = data.numeric_supplementary
    for column in others:
        values = numbers_at(table, column, dataset.rows)
        known = np.isfinite(values)
        total = np.bincount(clusters.codes[known], values[known], len(sizes))
        count = np.bincount(clusters.codes[known], minlength=len(sizes))
        means.append((total / np.where(count, count, np.nan))[:, None])
    start = dataset.levels.start
    measured = np.hstack([means[0][:, :start], *means[1:]])
    measures = [
        Measure([say("size")], sizes[:, None].__getitem__, ",.0f"),
        Measure([say("share")], (sizes / sizes.sum())[:, None].__getitem__, ".1%"),
        Measure(
            [*dataset.features[:start], *(table.columns[c] for c in others)], measured.__getitem__
        ),
    ]
    if dataset.levels:
        measures.append(Measure(dataset.levels.names, means[0][:, start:].__getitem__, ".1%"))
    return Listing(len(sizes), cluster_columns(clusters, say), measures)


def cluster_columns(
    clusters: Clusters, say: Say, codes: np.ndarray | None = None
) -> dict[str, Texts]:
    """Return a column of clusters' numbers, and one of their names if the user has named any.

    There is a line for each of `codes`, or else for each cluster.
    """
    codes = np.arange(len(clusters.names)) if codes is None else codes
    columns: dict[str, Texts] = {say("cluster"): Labels(codes, clusters.names).texts}
    if any(clusters.sources):
        columns[say("cluster name")] = Labels(codes, clusters.given_names).texts
    return columns
