"""What the panels that show single rows share: finding them, the lasso, and leaving them out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np
from PySide6.QtWidgets import QLineEdit

from pcaviz.drawing.marks import Line
from pcaviz.model.data.all_rows import FITTED, LEFT_OUT
from pcaviz.model.data.kept_groups import column_of_groups, kept_groups, next_group_name, with_group
from pcaviz.model.results.fit import FitResult
from pcaviz.model.results.scatter import ScatterResult
from pcaviz.model.state.state import State, with_path
from pcaviz.model.state.views import VIEWS
from pcaviz.plots.row_names import MOST_NAMES
from pcaviz.text.wording import ntr, shortened, tr
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.dialogs import ask
from pcaviz.ui.controls.messages import Offers
from pcaviz.ui.controls.results_table import ResultsTable
from pcaviz.ui.panels.base import Panel

S = TypeVar("S", bound=FitResult)


class RowsPanel(Panel[S]):
    """The panel of a view in which single rows can be selected, and left out of the fit."""

    def row_controls(self, tabs: str, finding: bool = True) -> None:
        """Add Clear the selection to these tabs, and to every tab the buttons that bring rows back.

        With `finding`, Find a row comes before them.
        """
        form = self.form
        with form.only(tabs):
            if finding:
                self.find_control()
            self.selection_controls()
        form.occasional(
            tr("Put back the rows left out"), self.put_back, lambda: self.state.data.subset.left_out
        )
        form.occasional(
            tr("Fit all the rows again"), self.fit_all, lambda: self.state.data.subset.only
        )

    def find_control(self) -> None:
        """Add the field that finds a row. It shows only if the rows have names."""
        with self.form.only(lambda: self.last and self.result.dataset.row_names):
            box = QLineEdit(placeholderText=tr("A name, or part of it"))
            self.form.add(box, tr("Find a row")).returnPressed.connect(
                lambda: self.find(box.text())
            )

    def find(self, text: str) -> None:
        """Select the rows that the text names, or say why they cannot be found."""
        self.attempt(lambda result: result.finding(text))

    def leave_out_selection(self) -> None:
        """Leave the selected rows out of the fit."""
        self.attempt(
            lambda result: result.leaving_out(result.places_of(FITTED, result.selected_places))
        )

    def fit_selection_alone(self) -> None:
        """Fit the selected rows, and no others."""
        self.attempt(lambda result: result.fitting_alone(result.selected_places))

    def fit_all(self) -> None:
        """Go back from the fit of a selection to the fit of all the rows."""
        self.workspace.set("data.subset.only", None)

    def keep_selection(self) -> None:
        """Ask for a name, and keep the selected rows as a group."""
        box = QLineEdit(next_group_name(self.state.data.table), maxLength=100)
        box.selectAll()
        if ask(self.canvas, tr("Keep as a group"), {tr("Name"): box}, tr("Keep")):
            self.attempt(lambda result: _grouped(result, result.selected_places, box.text()))

    def put_back(self) -> None:
        """Put all the rows that were left out back into the fit."""
        if self.last and self.last.state is self.state:
            self.workspace.commit(self.last.putting_back())
        else:  # there may be no result, because the remaining rows are too few to fit
            self.workspace.set("data.subset.left_out", None)

    def row_offers(self, places: np.ndarray) -> Offers:
        """Return menu items that leave out, put back or ungroup these rows, or put back all."""
        result = self.result
        fitted, left_out = result.places_of(FITTED, places), result.places_of(LEFT_OUT, places)
        changes: dict[str, Callable[[S], State]] = {}
        if len(fitted):
            text = ntr(
                "Leave out {name}",
                "Leave out these {n} rows",
                len(fitted),
                name=self._first_name(fitted),
            )
            changes[text] = lambda result: result.leaving_out(fitted)
        if len(left_out):
            text = ntr(
                "Put back {name}",
                "Put back these {n} rows",
                len(left_out),
                name=self._first_name(left_out),
            )
            changes[text] = lambda result: result.putting_back(left_out)
        all_left_out = self.state.data.subset.left_out
        if all_left_out and len(left_out) < len(all_left_out.rows):
            changes[tr("Put back all the rows left out")] = lambda result: result.putting_back()
        table, numbers = self.state.data.table, result.all_rows.numbers[places]
        if (kept_groups(table).codes[numbers[numbers < len(table)]] >= 0).any():
            text = ntr(
                "Take {name} out of its group",
                "Take these {n} rows out of their groups",
                len(places),
                name=self._first_name(places),
            )
            changes[text] = lambda result: _grouped(result, places, None)
        return {
            text: partial(self._attempt_if_same_rows, result, change)
            for text, change in changes.items()
        }

    def offers(self, pointer: Pointer) -> Offers:
        """Return the items for a right-click among the rows: leave out, put back, show names.

        They act on the selection, unless the click is on some other point.
        """
        result = self.result
        if not (isinstance(result, ScatterResult) and pointer.pane == result.ROW_PANE):
            return {}
        place, places = result.place_near(pointer.spot, pointer.reaches), result.selected_places
        if place is not None and place not in places:
            places = np.array([place])
        offers = self.row_offers(places)
        rows = result.all_rows.numbers[places[:MOST_NAMES]].tolist()

        def naming(latest: S) -> State:
            """Return the state in which the rows show their names, and nothing is selected."""
            edits = latest.state.figure_edits.naming(rows, True)
            return latest.state.with_figure_edits(edits).set("data.selection", None)

        if rows and result.CAN_NAME_ROWS and not self.state.figure_edits.named.issuperset(rows):
            text = ntr(
                "Show the name of {name}",
                "Show the names of {n} rows",
                len(rows),
                name=self._first_name(places),
            )
            offers[text] = partial(self._attempt_if_same_rows, result, naming)
        return offers

    def press_on_rows(self, pointer: Pointer, result: ScatterResult, lasso: bool) -> Drag | None:
        """Start a lasso if that tool is chosen or Shift is held. A right-click starts none."""
        if (lasso or pointer.shift) and not pointer.secondary:
            return self._lasso(pointer, result)
        return None

    def results_table(self, name: str, sort_path: str, ascending_path: str) -> ResultsTable:
        """Make a table to show in place of the figure. `name` is for screen readers.

        A click on a heading stores that column's key and the direction in the two settings given.
        """

        def sort(key: str, ascending: bool) -> None:
            self.workspace.commit(self.state.updated({sort_path: key, ascending_path: ascending}))

        return self.adopt_widget(ResultsTable(name, sort))

    def _first_name(self, places: np.ndarray) -> str:
        """Return the name of the first of these rows, shortened for a menu."""
        return shortened(self.result.all_rows.name_of(int(places[0])))

    def _attempt_if_same_rows(self, result: S, change: Callable[[S], State]) -> None:
        """Attempt a change, unless the rows have changed since `result` was on show."""
        if self.last and self.last.all_rows is result.all_rows:
            self.attempt(change)

    def _lasso(self, pointer: Pointer, result: ScatterResult) -> Drag:
        """Return a drag that draws an outline, and selects the rows inside it on release."""
        outline = [pointer.spot]

        def move(at: Pointer) -> None:
            outline.append(at.spot)
            self.canvas.set_overlay({pointer.pane: [Line(np.array(outline), "ink", 1.5, fill=0.1)]})

        def end() -> None:
            self.canvas.set_overlay({})
            if result.state is self.state:
                self.workspace.commit(result.lassoed(np.array(outline)))

        return Drag(move, end)


def _grouped(result: FitResult, places: np.ndarray, name: str | None) -> State:
    """Return the state with the rows at these places in a kept group, or (None) in none."""
    state = result.state
    data = with_group(state.data, result.all_rows.numbers[places], name)
    state = state.set(state.slot, replace(data, selection=None, compared=None))
    is_label = data.subset.roles.label == column_of_groups(data.table)
    settings = state.settings.coloured_by("" if is_label else data.table.groupings[-1].column)
    return with_path(state, VIEWS[state.view].settings, settings)
