"""The Results figure: as much of the table as fits."""

from dataclasses import replace

from pcaviz.drawing.area import Area
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.table import MOST_COLUMNS, rows_that_fit, table_pane
from pcaviz.text.phrase import counted_phrase, giveaway, phrase
from pcaviz.views.results.result import ResultsResult


def panes(result: ResultsResult, area: Area) -> list[Pane]:
    """Draw the rows and columns of the table that fit, with a caption if some do not."""
    shown, listing = result.shown, result.shown.listing
    text_columns, all_columns = len(listing.beside), range(len(shown.keys))
    wanted = list(all_columns[:MOST_COLUMNS])
    sorted_by = shown.sorted_by
    if sorted_by is not None and sorted_by > text_columns + 3:  # bring it forward, into sight
        wanted = list(dict.fromkeys([*all_columns[:text_columns], sorted_by, *wanted]))
    lines = shown.cells(shown.order[: rows_that_fit(area)], wanted)
    columns = list(zip([(shown.headings[n], False) for n in wanted], *lines, strict=True))
    shares = [place for place, column in enumerate(wanted) if shown.holds_shares(column)]
    pane, fitting = table_pane(area, columns, text_columns, giveaways=shares)
    caption = phrase(
        "{some} of {rows} and {few} of {columns} are shown",
        some=len(lines),
        rows=counted_phrase(listing.length, "row"),
        few=fitting,
        columns=counted_phrase(len(all_columns), "column"),
    )
    whole = (len(lines), fitting) == (listing.length, len(all_columns))
    return [replace(pane, caption=["" if whole else giveaway(caption)])]
