"""Animates points from their places on one page to their places on the next."""

from copy import copy
from dataclasses import replace

import numpy as np

from pcaviz.drawing.dots import MOST_SYMBOLS, Dots
from pcaviz.drawing.placed_pane import PlacedPane
from pcaviz.io.table import Table
from pcaviz.model.data.revision import Revision
from pcaviz.pages.page import Page


def glide_starts(earlier: Page, page: Page) -> np.ndarray | None:
    """Return the positions on the earlier page from which this page's points should glide.

    Return None unless both pages show the same rows in different places, or two versions of one
    dataset. A row that is new to the page stays where it is.
    """
    old, new = _data_dots(earlier), _data_dots(page)
    if old is None or new is None:
        return None
    starts, ends = (placed.frame.to_page(dots.points) for placed, dots in (old, new))
    before, after = (
        getattr(getattr(shown.result, "dataset", None), "rows", ()) for shown in (earlier, page)
    )
    if (len(starts), len(ends)) != (len(before), len(after)):
        return None
    tables = earlier.result.state.subject, page.result.state.subject
    if tables[0] is tables[1]:
        if not np.array_equal(before, after):
            return None
    elif rows := _by_common_numbers(*tables, np.asarray(before), np.asarray(after)):
        _, theirs, ours = np.intersect1d(*rows, return_indices=True)
        found = rows[1][ours] >= 0
        earlier_places, starts = starts[theirs[found]], ends.copy()
        starts[ours[found]] = earlier_places
    else:
        return None
    return starts if np.abs(starts - ends).max() > 2 else None


def _by_common_numbers(
    one: object, other: object, its_rows: np.ndarray, other_rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray] | None:
    """Number the rows of two versions of a dataset as the later does. Other data gives None."""
    if not (isinstance(one, Table) and isinstance(other, Table)):
        return None
    if forwards := Revision.between(one, other):
        return forwards.rows_now(its_rows), other_rows
    if back := Revision.between(other, one):  # as after Undo
        return its_rows, back.rows_now(other_rows)
    return None


def part_way(page: Page, starts: np.ndarray, share: float) -> Page:
    """Return a copy of the page with its points a `share` of the way from `starts`.

    The pane's other marks, such as projections, are left out until the points arrive.
    """
    found = _data_dots(page)
    assert found
    placed, dots = found
    points = (1 - share) * placed.frame.to_data(starts) + share * dots.points
    moving, page = copy(placed), copy(page)
    moving.pane = replace(placed.pane, marks=[replace(dots, points=points)], clipped=False)
    page.parts = [moving if part is placed else part for part in page.parts]
    return page


def _data_dots(page: Page) -> tuple[PlacedPane, Dots] | None:
    """Return the first mark that draws rows as separate symbols, after its pane, or None."""
    found = (
        (placed, mark)
        for placed in page.panes.values()
        for mark in placed.pane.marks
        if isinstance(mark, Dots) and mark.obstacle and 0 < len(mark.points) <= MOST_SYMBOLS
    )
    return next(found, None)
