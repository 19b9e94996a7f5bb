"""What the panels that show single rows share: finding them, the lasso, and leaving them out."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np
from PySide6.QtWidgets import QLineEdit

from pcaviz.drawing.marks import Line
from pcaviz.model.data.all_rows import FITTED, LEFT_OUT
from pcaviz.model.results.fit import FitResult
from pcaviz.model.results.scatter import ScatterResult
from pcaviz.model.state.state import State
from pcaviz.plots.row_names import MOST_NAMES
from pcaviz.text.wording import ntr, shortened, tr
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.messages import Offers
from pcaviz.ui.controls.results_table import ResultsTable
from pcaviz.ui.panels.base import Panel

S = TypeVar("S", bound=FitResult)


class RowsPanel(Panel[S]):
    def row_controls(self, tabs: str) -> None:
        form = self.form
        with form.only(tabs):
            with form.only(lambda: self.last and self.result.dataset.row_names):
                box = form.add(
                    QLineEdit(placeholderText=tr("A name, or part of it")), tr("Find a row")
                )
                box.returnPressed.connect(lambda: self.find(box.text()))
            self.selection_controls()
        form.occasional(
            tr("Put back the rows left out"), self.put_back, lambda: self.state.data.subset.left_out
        )

    def find(self, text: str) -> None:
        self.attempt(lambda result: result.finding(text))

    def leave_out_selection(self) -> None:
        self.attempt(
            lambda result: result.leaving_out(result.places_of(FITTED, result.selected_places))
        )

    def put_back(self) -> None:
        if self.last and self.last.state is self.state:
            self.workspace.commit(self.last.putting_back())
        else:  # the rest may be too few to fit
            self.workspace.set("data.subset.left_out", None)

    def row_offers(self, places: np.ndarray) -> Offers:
        result = self.result
        fitted, out = (result.places_of(use, places) for use in (FITTED, LEFT_OUT))
        ways: dict[str, Callable[[S], State]] = {}
        if len(fitted):
            text = ntr(
                "Leave out {name}",
                "Leave out these {n} rows",
                len(fitted),
                name=self._called(fitted),
            )
            ways[text] = lambda result: result.leaving_out(fitted)
        if len(out):
            text = ntr(
                "Put back {name}", "Put back these {n} rows", len(out), name=self._called(out)
            )
            ways[text] = lambda result: result.putting_back(out)
        if self.state.data.subset.left_out and len(out) < len(self.state.data.subset.left_out.rows):
            ways[tr("Put back all the rows left out")] = lambda result: result.putting_back()
        return {text: partial(self._if_still, result, change) for text, change in ways.items()}

    def offers(self, pointer: Pointer) -> Offers:
        """A right-click means the selection, unless it is on some other point."""
        result = self.result
        if not (
            isinstance(result, ScatterResult) and pointer.pane in ("scores", "pairs", "outliers")
        ):
            return {}
        place, places = result.place_near(pointer.spot, pointer.reaches), result.selected_places
        if place is not None and place not in places:
            places = np.array([place])
        offers, rows = (
            self.row_offers(places),
            result.all_rows.numbers[places[:MOST_NAMES]].tolist(),
        )

        def naming(now: S) -> State:
            return now.state.with_figure_edits(now.state.figure_edits.naming(rows, True)).set(
                "data.selection", None
            )

        if rows and pointer.pane != "pairs" and not self.state.figure_edits.named.issuperset(rows):
            text = ntr(
                "Show the name of {name}",
                "Show the names of {n} rows",
                len(rows),
                name=self._called(places),
            )
            offers[text] = partial(self._if_still, result, naming)
        return offers

    def press_on_rows(self, pointer: Pointer, result: ScatterResult, lasso: bool) -> Drag | None:
        return (
            self._lasso(pointer, result)
            if (lasso or pointer.shift) and not pointer.secondary
            else None
        )

    def results_table(self, name: str) -> ResultsTable:
        def sort(key: str, ascending: bool) -> None:
            self.workspace.commit(
                self.state.updated({"results.sort": key, "results.ascending": ascending})
            )

        return self.owned(ResultsTable(name, sort))

    def _called(self, places: np.ndarray) -> str:
        return shortened(self.result.all_rows.name_of(int(places[0])))

    def _if_still(self, result: S, change: Callable[[S], State]) -> None:
        if self.last and self.last.all_rows is result.all_rows:
            self.attempt(change)

    def _lasso(self, pointer: Pointer, result: ScatterResult) -> Drag:
        outline = [pointer.spot]

        def move(at: Pointer) -> None:
            outline.append(at.spot)
            self.canvas.set_overlay({pointer.pane: [Line(np.array(outline), "ink", 1.5, fill=0.1)]})

        def end() -> None:
            self.canvas.set_overlay({})
            if result.state is self.state:
                self.workspace.commit(result.lassoed(np.array(outline)))

        return Drag(move, end)
