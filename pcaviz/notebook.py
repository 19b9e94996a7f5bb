"""The window for a script or a notebook, and what they can read back from it."""

import os
import sys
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
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import result_of
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.model.state.opening import Opened, open_source, shown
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
    view: str | None = None,
    language: str | None = None,
    block: bool | None = None,
) -> "Viewer":
    """Open a data frame, an array, a picture or a path in the window.

    `label` is a column's name, or a label for each row; a Series is matched by its index.

    In a script this waits until the window is closed, and in IPython or Jupyter it returns at once,
    unless `block` says otherwise.
    """
    for name, value, choices in (("view", view, VIEWS), ("language", language, LANGUAGES)):
        if value is not None and value not in choices:
            text = tr(
                "{name} is one of {choices}, not “{value}”.",
                name=name,
                choices=", ".join(choices),
                value=str(value),
            )
            raise InputError(text)
    path = Path(data).expanduser() if isinstance(data, str | os.PathLike) else None
    opened = None if path and is_lesson(path) else _opened(data, path, label)
    state = None
    if isinstance(opened, TableSetup | Picture):
        plain = isinstance(opened, TableSetup) and opened.slot == "table"
        state = shown(State(), opened, view or ("components" if plain else None))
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
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    if block or (block is None and shell is None):
        program.wait()
    elif shell and not getattr(shell, "active_eventloop", None):
        shell.enable_gui("qt")
        keep_the_kernel_awake()
    return viewer


class Viewer:
    """It answers for the data that it was given, as that was last on show, open or closed."""

    def __init__(self, program: "Program", frame: pd.DataFrame | pd.Series | None) -> None:
        self._program, self._index = program, None if frame is None else frame.index.copy()
        self._columns = {str(name): name for name in getattr(frame, "columns", ())}
        self._state: State | None = None
        program.changed.connect(self._follow)
        self._follow()

    def __repr__(self) -> str:
        name = self._state.subject.name if self._state and self._state.subject else ""
        return f"<pcaviz window: {name}>"

    @property
    def selection(self) -> pd.Index:
        """The rows that are selected."""
        chosen = self._data().selection
        return self._by_row(chosen.rows if chosen else np.zeros(0, int), {}).index

    @property
    def scores(self) -> pd.DataFrame:
        """Of the rows that are fitted or left out."""
        result = self._result()
        basis, rows = result.basis_for(k := result.components_shown), result.rows_placed()
        weights = basis.weights(axes := range(min(k, basis.pca.rank)))
        scores = rows.stacked(lambda part: basis.pca.scores_on(part.values, weights))
        return self._by_row(rows.numbers, {basis.name(n, english): scores[:, n] for n in axes})

    @property
    def loadings(self) -> pd.DataFrame:
        result = self._result()
        basis = result.basis_for(k := result.components_shown)
        axes = range(min(k, basis.pca.rank))
        features = [self._columns.get(name, name) for name in result.fitted()[0].features]
        names = [basis.name(axis, english) for axis in axes]
        return pd.DataFrame(basis.loadings(axes), pd.Index(features), names, copy=True)

    @property
    def clusters(self) -> pd.DataFrame:
        """Each fitted row's cluster of K-means, counted from 1."""
        result = self._result()
        return self._by_row(result.fitted()[0].rows, {"cluster": result.clusters().codes + 1})

    def close(self) -> None:
        """As its own button does, so it asks about any unsaved work."""
        self._program.close()

    def _follow(self) -> None:
        """A view's own sample, or another file, is no longer the data that was given."""
        state = self._program.workspace.state
        given = self._state.subject if self._state else None
        if given is None and state.subject and not state.subject.sample:
            self._state = state
        elif given and self._state:
            content = getattr(state, self._state.slot)
            if content and _is_same(subject_of(content), given):
                on_show = state.slot == self._state.slot
                self._state = state if on_show else self._state.set(self._state.slot, content)

    def _data(self) -> TableSetup:
        if not (self._state and isinstance(self._state.content, TableSetup)):
            raise InputError(tr("Only a table or a set of images has rows."))
        return self._state.content

    def _result(self) -> AnalysisResult:
        self._data()
        assert self._state
        result = result_of(self._state)
        assert isinstance(result, AnalysisResult)
        return result

    def _by_row(self, rows: np.ndarray, columns: dict[str, np.ndarray]) -> pd.DataFrame:
        """Points that were added by hand, and new rows, are not the caller's."""
        table, names = self._data().table, self._data().subset.roles.row_names
        index = self._index
        if index is None:
            texts = None if names is None else table.labels(names).texts(slice(None))
            index = pd.RangeIndex(len(table)) if texts is None else pd.Index(texts)
        own = np.flatnonzero(rows < len(index))
        own = own[np.argsort(rows[own])]
        return pd.DataFrame(
            {name: values[own] for name, values in columns.items()}, index[rows[own]]
        )


def _is_same(one: Table | Picture, other: Table | Picture) -> bool:
    """A file may have been read again, and any table may have gained columns or corrections."""
    first, second = (getattr(own, "source", None) for own in (one, other))
    return first.path == second.path if first and second else one.name is other.name


def _opened(data: Any, path: Path | None, label: Any) -> Opened:
    if path:
        opened = open_source(Source(path))
        if isinstance(opened, PendingFile) and not opened.problem.answers:
            raise opened.problem
    else:
        content = objects.content_of(data)
        opened = TableSetup.of(content) if isinstance(content, Table) else content
    if isinstance(opened, TableSetup):
        with about(opened.table.name):
            index = data.index if isinstance(data, pd.DataFrame | pd.Series) else None
            opened = _with_label(opened, label, index)
            # A call cannot wait for an answer. The window names these columns, and offers each.
            opened = opened.with_role(opened.subset.roles.undecided, "none")
            fit(opened, needed=opened.k)
    return opened


def _with_label(data: TableSetup, label: Any, index: pd.Index | None) -> TableSetup:
    if label is None:
        return data
    if not pd.api.types.is_hashable(label) or np.ndim(label):
        return TableSetup.of(objects.labelled(data.table, label, index))
    if str(label) not in (columns := data.table.columns):
        text = tr(
            "“{text}” is not among the choices: {names}.",
            text=str(label),
            names=listed(columns, 12),
        )
        raise InputError(text)
    return data.with_role([columns.index(str(label))], "label")
