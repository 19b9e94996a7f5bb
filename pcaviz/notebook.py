"""The window for a script or a notebook, and what they can read back from it."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from pcaviz.cli.qt import check_display
from pcaviz.io import objects
from pcaviz.io.languages import LANGUAGES
from pcaviz.io.source import Source
from pcaviz.io.table import Picture, Table
from pcaviz.lessons.lesson import subject_of
from pcaviz.lessons.lesson_file import is_lesson
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.kept_groups import kept_groups
from pcaviz.model.data.matrix import refuse_matrix
from pcaviz.model.data.setup import WAYS_WITH_GAPS, TableSetup
from pcaviz.model.results.base import result_of
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.model.state.opening import Opened, answered, checked, open_source, shown
from pcaviz.model.state.state import PendingFile, State
from pcaviz.model.state.views import VIEWS
from pcaviz.support.errors import InputError, about
from pcaviz.text.wording import english, listed, tr

if TYPE_CHECKING:
    from pcaviz.ui.window.app import Program


def show(
    data: Any,
    label: Any = None,
    *,
    categories: str | Sequence[Any] = (),
    missing: str | None = None,
    matrix: bool | None = None,
    view: str | None = None,
    language: str | None = None,
    block: bool | None = None,
) -> "Viewer":
    """Open a data frame, an array, a picture or a path in the window.

    `label` is a column's name, or a label for each row; a Series is matched by its index.
    `categories` names the columns to fit by their levels, such as a region or a plan.
    `missing` says what to do about gaps: "pca", "drop" or "mean".
    `matrix` says whether it is a correlation or covariance matrix, if that is not to be recognised.

    In a script this waits until the window is closed, and in IPython or Jupyter it returns at once,
    unless `block` says otherwise.
    """
    options = (
        ("missing", missing, WAYS_WITH_GAPS),
        ("view", view, VIEWS),
        ("language", language, LANGUAGES),
    )
    for name, value, choices in options:
        if value is not None and value not in choices:
            text = tr(
                "{name} is one of {choices}, not “{value}”.",
                name=name,
                choices=", ".join(choices),
                value=str(value),
            )
            raise InputError(text)
    path = Path(data).expanduser() if isinstance(data, str | os.PathLike) else None
    opened = (
        None
        if path and is_lesson(path)
        else _opened(data, path, label, missing, categories, matrix)
    )
    state = None
    if isinstance(opened, TableSetup | Picture):
        has_rows = isinstance(opened, TableSetup) and not opened.table.is_matrix
        default_view = "overview" if has_rows else None
        state = shown(State(), opened, view or default_view)
    check_display()
    from pcaviz.ui.documents.preferences import Preferences
    from pcaviz.ui.window.app import Program, application, keep_the_kernel_awake

    application()
    program = Program(Preferences(), state, language)
    if path and state is None:  # a lesson, or a file that raises a question
        program.window.files.open_path(path, view)
    elif isinstance(opened, TableSetup):
        program.window.files.tell_what_is_set_aside(opened)
    viewer = Viewer(program, data if isinstance(data, pd.DataFrame | pd.Series) else None)
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython and hasattr(ipython, "get_ipython") else None
    if block or (block is None and shell is None):
        program.wait()
    elif shell and not getattr(shell, "active_eventloop", None):
        shell.enable_gui("qt")
        keep_the_kernel_awake()
    return viewer


class Viewer:
    """What `show` returns, for reading results back from the window.

    The results are for the data that was given, as it was last on show. They can still be read
    after the window is closed.
    """

    def __init__(self, program: "Program", frame: pd.DataFrame | pd.Series | None) -> None:
        self._program, self._index = program, None if frame is None else frame.index.copy()
        self._columns = {str(name): name for name in getattr(frame, "columns", ())}
        self._state: State | None = None
        program.changed.connect(self._remember_state)
        self._remember_state()

    def __repr__(self) -> str:
        name = self._state.subject.name if self._state and self._state.subject else ""
        return f"<pcaviz window: {name}>"

    @property
    def selection(self) -> pd.Index:
        """Return the index labels of the selected rows."""
        chosen = self._data().selection
        return self._frame_by_row(chosen.rows if chosen else np.zeros(0, int), {}).index

    @property
    def groups(self) -> pd.DataFrame:
        """Return the name of the kept group of each row that is in one."""
        groups = kept_groups(self._data().table)
        rows = np.flatnonzero(groups.codes >= 0)
        return self._frame_by_row(rows, {"group": np.array(groups.texts(rows), object)})

    @property
    def scores(self) -> pd.DataFrame:
        """Return the scores on the components shown, for the rows that are fitted or left out."""
        refuse_matrix(self._data())
        result = self._result()
        k = result.components_shown
        basis, rows = result.basis_for(k), result.rows_placed()
        axes = range(min(k, basis.pca.rank))
        weights = basis.weights(axes)
        scores = rows.stacked(lambda part: basis.pca.scores_on(part.values, weights))
        return self._frame_by_row(
            rows.numbers, {basis.name(n, english): scores[:, n] for n in axes}
        )

    @property
    def loadings(self) -> pd.DataFrame:
        """Return the loadings: a row for each feature, and a column for each component shown."""
        result = self._result()
        k = result.components_shown
        basis = result.basis_for(k)
        axes = range(min(k, basis.pca.rank))
        features = [self._columns.get(name, name) for name in result.fitted()[0].features]
        names = [basis.name(axis, english) for axis in axes]
        return pd.DataFrame(basis.loadings(axes), pd.Index(features), names, copy=True)

    @property
    def clusters(self) -> pd.DataFrame:
        """Return each fitted row's K-means cluster, counted from 1, and any name that it has."""
        result = self._result()
        clusters = result.clusters()
        columns = {"cluster": clusters.codes + 1}
        if any(clusters.sources):
            columns["cluster name"] = np.array(clusters.given_names, object)[clusters.codes]
        return self._frame_by_row(clusters.rows, columns)

    def close(self) -> None:
        """Close the window as its own button does, asking about any unsaved work."""
        self._program.close()

    def _remember_state(self) -> None:
        """Keep the latest state of the data that was given, ignoring samples and other files."""
        state = self._program.workspace.state
        followed = self._state.subject if self._state else None
        if followed is None and state.subject and not state.subject.sample:
            self._state = state
        elif followed and self._state:
            content = getattr(state, self._state.slot)
            if content and _is_same_data(subject_of(content), followed):
                on_show = state.slot == self._state.slot
                self._state = state if on_show else self._state.set(self._state.slot, content)

    def _data(self) -> TableSetup:
        """Return the given data as it is now set up, or raise InputError if it has no rows."""
        if not (self._state and isinstance(self._state.content, TableSetup)):
            raise InputError(tr("Only a table or a set of images has rows."))
        return self._state.content

    def _result(self) -> AnalysisResult:
        """Compute the result of the remembered state."""
        self._data()
        assert self._state
        result = result_of(self._state)
        assert isinstance(result, AnalysisResult)
        return result

    def _frame_by_row(self, rows: np.ndarray, columns: dict[str, np.ndarray]) -> pd.DataFrame:
        """Return a frame of `columns`, indexed and ordered like the caller's data.

        `rows` gives each value's row number. Rows beyond the caller's, such as points that were
        added by hand, are dropped.
        """
        table, names = self._data().table, self._data().subset.roles.row_names
        index = self._index
        if index is None:
            texts = None if names is None else table.labels(names).texts(slice(None))
            index = pd.RangeIndex(len(table)) if texts is None else pd.Index(texts)
        kept = np.flatnonzero(rows < len(index))
        kept = kept[np.argsort(rows[kept])]
        return pd.DataFrame(
            {name: values[kept] for name, values in columns.items()}, index[rows[kept]]
        )


def _is_same_data(one: Table | Picture, other: Table | Picture) -> bool:
    """Tell whether two tables or pictures are versions of the same data.

    A file may have been read again, and any table may have gained columns or corrections.
    """
    first, second = (getattr(content, "source", None) for content in (one, other))
    return first.path == second.path if first and second else one.name is other.name


def _opened(
    data: Any,
    path: Path | None,
    label: Any,
    missing: str | None,
    categories: str | Sequence[Any],
    matrix: bool | None,
) -> Opened:
    """Read the file or convert the object.

    A table is also labelled and fitted, so errors show now.
    """
    if path:
        opened = open_source(Source(path).with_options(matrix=matrix))
        if len(categories) and isinstance(opened, PendingFile) and opened.data:
            opened = checked(opened.source, _with_categories(opened.data, categories))
        if missing and isinstance(opened, PendingFile) and opened.data:
            opened = answered(opened, {"missing": missing})
        if isinstance(opened, PendingFile) and not opened.problem.answers:
            raise opened.problem
    else:
        content = objects.content_of(data, matrix)
        opened = TableSetup.of(content) if isinstance(content, Table) else content
    if isinstance(opened, TableSetup):
        with about(opened.table.name):
            index = data.index if isinstance(data, pd.DataFrame | pd.Series) else None
            opened = _with_categories(_with_label(opened, label, index), categories)
            if label is not None and opened.subset.roles.label is None:
                raise InputError(tr("The label cannot also be fitted as a category."))
            if missing:
                opened = opened.answered({"missing": missing})
            # A call cannot wait for an answer. The window names these columns, and offers each.
            opened = opened.with_role(opened.subset.roles.undecided, "none")
            fit(opened, needed=opened.k)
    return opened


def _with_label(data: TableSetup, label: Any, index: pd.Index | None) -> TableSetup:
    """Return the data grouped by `label`, which is a column's name or a label for each row."""
    if label is None:
        return data
    if not pd.api.types.is_hashable(label) or np.ndim(label):
        return TableSetup.of(objects.labelled(data.table, label, index))
    return data.with_role([_column_named(data, label)], "label")


def _with_categories(data: TableSetup, names: str | Sequence[Any]) -> TableSetup:
    """Return the data with one named column, or any number, fitted as categories."""
    columns = [_column_named(data, name) for name in ([names] if isinstance(names, str) else names)]
    return data.with_role(columns, "category") if columns else data


def _column_named(data: TableSetup, name: Any) -> int:
    """Return the number of the column with this name, or raise an InputError."""
    columns = data.table.columns
    if str(name) not in columns:
        text = tr(
            "“{text}” is not among the choices: {names}.",
            text=str(name),
            names=listed(columns, 12),
        )
        raise InputError(text)
    return columns.index(str(name))
