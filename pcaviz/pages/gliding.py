"""The points of one page on their way from their places on another."""

from copy import copy
from dataclasses import replace

import numpy as np

from pcaviz.drawing.dots import MOST_SYMBOLS, Dots
from pcaviz.drawing.placed_pane import PlacedPane
from pcaviz.pages.page import Page


def starts_from(earlier: Page, page: Page) -> np.ndarray | None:
    """On the page; or None, unless both show the same rows, and in different places."""
    same = earlier.result.state.subject is page.result.state.subject
    if not (same and (old := _rows_in(earlier)) and (new := _rows_in(page))):
        return None
    starts, ends = (placed.frame.to_page(dots.points) for placed, dots in (old, new))
    before, after = (
        getattr(getattr(own.result, "dataset", None), "rows", ()) for own in (earlier, page)
    )
    if not (len(starts) == len(ends) == len(after) and np.array_equal(before, after)):
        return None
    return starts if np.abs(starts - ends).max() > 2 else None


def part_way(page: Page, starts: np.ndarray, share: float) -> Page:
    """What is drawn from the points, such as their projections, waits until they are there."""
    found = _rows_in(page)
    assert found
    placed, dots = found
    points = (1 - share) * placed.frame.to_data(starts) + share * dots.points
    moving, page = copy(placed), copy(page)
    moving.pane = replace(placed.pane, marks=[replace(dots, points=points)], clipped=False)
    page.parts = [moving if part is placed else part for part in page.parts]
    return page


def _rows_in(page: Page) -> tuple[PlacedPane, Dots] | None:
    found = (
        (placed, mark)
        for placed in page.panes.values()
        for mark in placed.pane.marks
        if isinstance(mark, Dots) and mark.obstacle and 0 < len(mark.points) <= MOST_SYMBOLS
    )
    return next(found, None)
