"""Chooses the column and the rows that the group test compares, or says why there can be none."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from pcaviz.core.labels import UNKNOWN, Labels
from pcaviz.core.pca import PCA
from pcaviz.core.permanova import Design, means_by
from pcaviz.io import limits
from pcaviz.io.table import Table
from pcaviz.model.analysis.colouring import MOST_GROUPS, MOST_OFFERED
from pcaviz.model.analysis.grouping import clusters_key, grouping_choices
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.kept_groups import column_of_groups
from pcaviz.model.data.rows import BLOCK_VALUES, labels_in, text_at
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import blocks, checkpoint
from pcaviz.text.phrase import Phrase, phrase
from pcaviz.text.wording import shortened, tr

QUICK_VALUES = 50_000
MOST_INFLATION = 1.2  # of F by unequal repeats, before that is warned of


@dataclass(frozen=True, eq=False)
class ComparedRows:
    """The prepared rows to compare. With subjects, each is a subject's mean in one group."""

    column: str
    subject: str  # the column of subjects, or "" if there is none
    names: list[str]  # of the groups, by their numbers in the design
    values: np.ndarray
    design: Design
    places: np.ndarray  # of the fitted rows that take part
    row_of: np.ndarray  # for each of those, the row of `values` that it goes into
    left_out: int  # the number of fitted rows that take no part
    unlabelled: int  # how many of those have no group or no subject
    lone_groups: list[str]  # these have one row or one subject, and are left out

    @property
    def is_within_subjects(self) -> bool:
        return len(self.design.stratum_sizes) > 1

    @property
    def is_averaged(self) -> bool:
        """Tell whether any subject has several rows in one group."""
        return len(self.values) < len(self.places)

    @property
    def has_uneven_repeats(self) -> bool:
        """Tell whether F could be inflated because small groups have fewer rows for a subject.

        The variance of a mean of m rows is at worst 1/m of one row's.
        """
        if not self.is_averaged:
            return False
        sizes = self.design.sizes
        variances = np.bincount(self.design.groups, 1 / np.bincount(self.row_of)) / sizes
        between = np.average(variances, weights=sizes.sum() - sizes)
        return bool(between > MOST_INFLATION * np.average(variances, weights=sizes - 1))


def column_to_test(state: State) -> str:
    """Return the column that was chosen, or else that of the Groups tab, the label, or any other.

    It is the key of the clusters if there is no column of groups.
    """
    data, settings = state.data, state.overview
    choices, label = grouping_choices(data), data.subset.roles.label
    for name in (settings.test, settings.by):
        if name in choices:
            return name
    return next(iter(choices)) if label is None else data.table.columns[label]


def subject_choices(data: TableSetup) -> dict[str, str]:
    """Return the columns that could name subjects, after "" for none."""
    table, taken = data.table, {*data.subset.roles.features, column_of_groups(data.table)}
    names = [
        name
        for column, name in enumerate(table.columns)
        if column not in taken
        and (table.is_numeric(column) or len(table.texts[column].names) < len(table))
    ]
    return {"": tr("None")} | {name: name for name in names[:MOST_OFFERED]}


def rows_to_compare(state: State, dataset: Dataset, pca: PCA, column: str) -> ComparedRows | Phrase:
    """Return the rows to compare by a column, or the reason why it cannot be tested."""
    data, subject = state.data, state.overview.subject
    subject = subject if subject in data.table.columns else ""
    return _objection(data, column, subject) or _compared(dataset, pca, data.table, column, subject)


def named_codes(labels: Labels) -> np.ndarray:
    """Return the code of each row's label, or -1 for a row that has none."""
    is_named = np.array([name not in UNKNOWN for name in labels.names])
    return np.where(is_named[labels.codes], labels.codes, -1)


def _objection(data: TableSetup, column: str, subject: str) -> Phrase | None:
    """Say why these columns can give no test, whatever their rows hold."""
    columns = data.table.columns
    if column == clusters_key(data):
        return phrase(
            "Clusters are never tested: K-means draws them apart in any data, so even noise would"
            " pass. To test groups that were known beforehand, make their column the label."
        )
    if columns.index(column) == column_of_groups(data.table):
        return phrase(
            "Kept groups are never tested: they were picked by eye from this same data, so even"
            " noise would pass. Choose groups that were known beforehand."
        )
    for name in filter(None, (column, subject)):
        if columns.index(name) in data.subset.roles.features:
            return phrase(
                "“{name}” is fitted as a feature. To use it in a test, give it another role.",
                name=shortened(name),
            )
    if column not in grouping_choices(data):
        return phrase(
            "“{name}” cannot be tested: that needs a column with 2 to {most} groups.",
            name=shortened(column),
            most=MOST_GROUPS,
        )
    return None


@cached_with_owner(1)
def _compared(
    dataset: Dataset, pca: PCA, table: Table, column: str, subject: str
) -> ComparedRows | Phrase:
    """Return the rows to compare, or say why they allow no test."""
    if dataset.values.size > QUICK_VALUES:
        checkpoint()

    def labels_of(name: str) -> Labels:
        return text_at(labels_in(table, table.columns.index(name)), dataset.rows)

    labels = labels_of(column)
    groups, count = named_codes(labels), len(labels.names)
    subjects = named_codes(labels_of(subject)) if subject else np.arange(len(dataset))
    known = (groups >= 0) & (subjects >= 0)
    # A cell holds one subject's rows in one group. They are not independent, and so count once.
    cell_of = subjects * count + groups
    sizes = np.bincount(np.unique_counts(cell_of[known]).values % count, minlength=count)
    if np.count_nonzero(sizes > 1) < 2:
        if subject:
            return phrase("A test needs at least two groups that each have two subjects or more.")
        return phrase("A test needs at least two groups that each have two rows or more.")
    places = np.flatnonzero(known & (sizes > 1)[groups])
    cells, row_of = np.unique(cell_of[places], return_inverse=True)
    strata, codes = np.divmod(cells, count)
    design = Design.of(codes, strata if (np.diff(strata) == 0).any() else None)
    if objection := _objection_to_design(design, subject):
        return objection
    values = _prepared_rows(dataset, pca, places)
    return ComparedRows(
        column,
        subject,
        list(compress(labels.names, sizes > 1)),
        means_by(values, row_of) if subject else values,
        design,
        places,
        row_of,
        len(dataset) - len(places),
        int(np.count_nonzero(~known)),
        list(compress(labels.names, sizes == 1)),
    )


def _objection_to_design(design: Design, subject: str) -> Phrase | None:
    """Say why shuffles within subjects cannot compare all the groups, if they cannot."""
    between, left = design.freedom
    if between < len(design.sizes) - 1:
        return phrase(
            "The design is mixed: some groups share subjects of “{subject}” and others share none,"
            " so no one shuffle suits them all. Test one factor at a time.",
            subject=shortened(subject),
        )
    if left < 1:
        return phrase(
            "Too few subjects of “{subject}” are in several groups to compare the groups within"
            " them, yet some are, so they cannot be shuffled whole.",
            subject=shortened(subject),
        )
    return None


def _prepared_rows(dataset: Dataset, pca: PCA, places: np.ndarray) -> np.ndarray:
    """Return some rows as they are fitted. Wide ones become scores, which lie as far apart."""
    features = len(dataset.features)
    is_wide = len(dataset) < features and not pca.unsolved
    shape = len(places), pca.rank if is_wide else features
    limits.check_values(shape)
    values = np.empty(shape)
    for part in blocks(len(places), max(1, BLOCK_VALUES // features)):
        rows = dataset.values[places[part]]
        values[part] = pca.scores_on(rows, pca.components) if is_wide else pca.normalize(rows)
    return values
