"""What the Links tab shows: the share of each leading component that other columns explain."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcaviz.core.associations import Association, with_categories, with_numbers
from pcaviz.core.pca import PCA
from pcaviz.io.meaning.dates import years_of_written_dates
from pcaviz.io.table import Table
from pcaviz.model.analysis import colouring as colours
from pcaviz.model.analysis.compared_rows import QUICK_VALUES, named_codes
from pcaviz.model.analysis.group_test import LEVEL
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.kept_groups import column_of_groups
from pcaviz.model.data.rows import numbers_at, text_at, text_in
from pcaviz.model.results.fit import FitResult, fit_result
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint

LEADING = 5


@dataclass(frozen=True, eq=False)
class Link:
    """One line of the grid."""

    column: int
    name: str
    is_numeric: bool
    fit: Association


@dataclass(frozen=True, eq=False, kw_only=True)
class LinksResult(FitResult):
    SHOWS_SIGNS = False

    links: list[Link]  # those that explain most of the variance come first

    @property
    def least_lines(self) -> int:
        return 2

    @property
    def components_shown(self) -> int:
        return min(LEADING, self.pca.rank)

    @property
    def shares(self) -> np.ndarray:
        """Return the adjusted shares, with a row for each link and a column for each component."""
        shares = [link.fit.adjusted for link in self.links]
        return np.reshape(shares, (-1, self.components_shown))

    @property
    def beyond_chance(self) -> np.ndarray:
        """Return a mask of the shares that chance would seldom give anywhere in the grid.

        The risk of a false link is divided among the components in proportion to their variance.
        """
        variances = self.pca.eigenvalues[:LEADING]
        p = np.reshape([link.fit.p for link in self.links], (-1, len(variances)))
        return np.asarray(p * len(p) < LEVEL * variances / variances.sum())

    @property
    def chosen(self) -> int:
        """Return the line of the column that colours the map, or else the first line."""
        names, data = [link.name for link in self.links], self.state.data
        usual = colours.usual_colour_column(data)
        name = self.state.overview.colour or (None if usual is None else data.table.columns[usual])
        return names.index(name) if name in names else 0

    def on_map(self, line: int, component: int) -> State:
        """Return the state with the map on show, coloured by a column and with this component."""
        changes: dict[str, object] = {"mode": "map", "colour": self.links[line].name, "feature": ""}
        changes |= {"x": 0, "y": max(component, 1)}
        return self.state.updated({f"overview.{name}": value for name, value in changes.items()})


def links_results(state: State) -> Iterator[LinksResult]:
    """Yield the grid."""
    fitted, columns = fit_result(state, needed=LEADING), tuple(sorted(columns_linked(state)))
    yield LinksResult(**vars(fitted), links=_links(*fitted.fitted(), state.data.table, columns))


def columns_linked(state: State) -> set[int]:
    """Return the columns beside the fit, less kept groups, which were picked from it."""
    kept = column_of_groups(state.data.table)
    return {column for column in colours.columns_beside_the_fit(state.data) if column != kept}


def column_values(table: Table, column: int, rows: np.ndarray) -> tuple[np.ndarray, bool]:
    """Return a column's numbers or the codes of its categories, and whether they are numbers.

    Written dates are categories if they repeat, as the days of batches do, and otherwise numbers.
    A row gets the code -1 if it has no category, or has one to itself.
    """
    if colours.is_measure(table, column):
        return numbers_at(table, column, rows), True
    text = text_in(table, column)
    is_varied = len(text.names) > min(colours.MOST_GROUPS, len(table) / 2)
    if is_varied and column in table.texts and (years := years_of_written_dates(text)) is not None:
        return np.append(years, np.nan).take(rows, mode="clip"), True
    labels = text_at(text, rows)
    return np.where(labels.counts()[labels.codes] > 1, named_codes(labels), -1), False


@cached_with_owner(2)
def _links(dataset: Dataset, pca: PCA, table: Table, columns: tuple[int, ...]) -> list[Link]:
    """Fit each column to the leading scores. Those that are constant are passed over."""
    is_slow = max(len(dataset) * len(columns), dataset.values.size) > QUICK_VALUES
    scores, links = pca.scores_on(dataset.values, pca.components[:LEADING]), []
    for done, column in enumerate(columns):
        if is_slow:
            checkpoint(done / len(columns))
        values, is_numeric = column_values(table, column, dataset.rows)
        fit = with_numbers(scores, values) if is_numeric else with_categories(scores, values)
        if fit is not None:
            links.append(Link(column, table.columns[column], is_numeric, fit))
    return sorted(links, key=lambda link: -link.fit.adjusted @ pca.eigenvalues[:LEADING])
