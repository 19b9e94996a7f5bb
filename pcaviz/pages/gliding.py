"""The pages that lie between two pages of the same data, found by matching their marks."""

from copy import copy
from dataclasses import replace

import numpy as np

from pcaviz.drawing.blending import Blend, mixed, partners
from pcaviz.drawing.dots import MOST_SYMBOLS, Dots
from pcaviz.drawing.frame import Frame
from pcaviz.drawing.likeness import alike
from pcaviz.drawing.marks import Mark
from pcaviz.drawing.placed_pane import PlacedPane
from pcaviz.io.table import Table
from pcaviz.model.data.revision import Revision
from pcaviz.pages.page import Page

MOST_MARKS = 400  # in a pane; matching takes time by the square of their number
RowNumbers = tuple[np.ndarray, np.ndarray]  # of the rows on two pages, counted as in one table


class PaneGlide:
    """The way from one pane to another."""

    def __init__(self, old: PlacedPane, new: PlacedPane, rows: RowNumbers, lingering: bool) -> None:
        self._old, self._new, self._lingering = old, new, lingering
        self._old_marks = [_with_later_rows(mark, old, new, rows) for mark in old.painted_marks]
        self._pairs = partners(self._old_marks, new.painted_marks)
        axes = [(placed.pane.x, placed.pane.y) for placed in (old, new)]
        self._same_axes = any(axes[0]) and alike(*axes)

    def at(self, share: float) -> PlacedPane:
        """Return the pane a share of the way along. Axes that measure the same zoom as it goes."""
        old, new = self._old, self._new
        area = old.frame.area.towards(new.frame.area, share)
        frames = Frame(area, old.frame.box), Frame(area, new.frame.box)
        if self._same_axes and old.frame != new.frame:
            left, right, bottom, top = mixed(old.frame.box, new.frame.box, share).tolist()
            zoomed = Frame(area, (left, right, bottom, top))
            frames = zoomed, zoomed
        blend = Blend(*frames, share, self._lingering)
        marks = blend.marks(self._old_marks, new.painted_marks, self._pairs)
        return new.moved(old.pane.area.towards(new.pane.area, share), frames[1], marks)


class PageGlide:
    """The way from one page to another. The words are those of the later page all along."""

    def __init__(self, earlier: Page, page: Page, lingering: bool = True) -> None:
        """Match the panes. Without `lingering`, no mark of the earlier page is ever painted."""
        self._page = page
        rows = _row_numbers(earlier, page)
        self._panes = {
            id(new): PaneGlide(old, new, rows, lingering)
            for old, new in _paired_panes(earlier, page)
            if rows and not new.looks_like(old)
        }

    @property
    def moves(self) -> bool:
        """Tell whether there is anything to see on the way. Other data has no way, but a cut."""
        return bool(self._panes)

    def at(self, share: float) -> Page:
        """Return a page for painting, a share of the way along."""
        page = copy(self._page)
        page.parts = [
            self._panes[id(part)].at(share) if id(part) in self._panes else part
            for part in page.parts
        ]
        return page


def is_light(page: Page) -> bool:
    """Tell whether a page has few enough points and marks for them to move."""
    panes = [placed.pane for placed in page.panes.values()]
    dots = (mark for pane in panes for mark in pane.marks if isinstance(mark, Dots))
    few_points = all(len(mark.points) <= MOST_SYMBOLS for mark in dots)
    return few_points and all(len(pane.marks) <= MOST_MARKS for pane in panes)


def _paired_panes(earlier: Page, page: Page) -> list[tuple[PlacedPane, PlacedPane]]:
    """Pair the panes that have one name, or else the first on each page that draws the rows."""
    if named := [(earlier.panes[n], new) for n, new in page.panes.items() if n in earlier.panes]:
        return named
    old, new = (
        next((placed for placed in shown.panes.values() if _row_dots(placed)), None)
        for shown in (earlier, page)
    )
    return [(old, new)] if old and new else []


def _row_dots(placed: PlacedPane) -> Dots | None:
    """Return a pane's first mark that draws the rows of the data, or None."""
    return next((m for m in placed.pane.marks if isinstance(m, Dots) and m.obstacle), None)


def _row_numbers(earlier: Page, page: Page) -> RowNumbers | None:
    """Number the rows of two pages as the later version of their data does.

    Return None if they are of different data. A photo has no rows.
    """
    before, after = (
        np.asarray(getattr(getattr(shown.result, "dataset", None), "rows", ()))
        for shown in (earlier, page)
    )
    one, other = earlier.result.state.subject, page.result.state.subject
    if one is other:
        return before, after
    if not (isinstance(one, Table) and isinstance(other, Table)):
        return None
    if forwards := Revision.between(one, other):
        return forwards.rows_now(before), after
    if back := Revision.between(other, one):  # as after Undo
        return before, back.rows_now(after)
    return None


def _with_later_rows(mark: Mark, old: PlacedPane, new: PlacedPane, rows: RowNumbers) -> Mark:
    """Give the old pane's points the rows of the new one, so that each travels to its own place.

    A row that is new starts where it will end. Any other mark is returned as it is.
    """
    (before, after), dots = rows, _row_dots(new)
    if not (dots and isinstance(mark, Dots) and mark.obstacle) or np.array_equal(before, after):
        return mark
    if (len(mark.points), len(dots.points)) != (len(before), len(after)):
        return mark
    _, theirs, ours = np.intersect1d(before, after, return_indices=True)
    found = after[ours] >= 0
    points = old.frame.to_data(new.frame.to_page(dots.points))
    points[ours[found]] = mark.points[theirs[found]]
    return replace(dots, points=points)
