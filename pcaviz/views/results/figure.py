"""The Results figure: as much of the table as fits."""

from dataclasses import replace

from pcaviz.drawing.area import Area
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.table import MOST_COLUMNS, rows_that_fit, table_pane
from pcaviz.text.wording import counted, tr
from pcaviz.views.results.result import ResultsResult


def panes(result: ResultsResult, area: Area) -> list[Pane]:
    shown, listing = result.shown, result.shown.listing
    texts, every = len(listing.beside), range(len(shown.keys))
    wanted = list(every[:MOST_COLUMNS])
    if (key := shown.sorted_by) is not None and key > texts + 3:  # or it might not be in sight
        wanted = list(dict.fromkeys([*every[:texts], key, *wanted]))
    lines = shown.cells(shown.order[: rows_that_fit(area)], wanted)
    columns = list(zip([(shown.headings[n], False) for n in wanted], *lines, strict=True))
    pane, fitting = table_pane(area, columns, texts)
    caption = tr(
        "{some} of {rows} and {few} of {columns} are shown",
        some=len(lines),
        rows=counted(listing.length, "row"),
        few=fitting,
        columns=counted(len(every), "column"),
    )
    whole = (len(lines), fitting) == (listing.length, len(every))
    return [replace(pane, caption=["" if whole else caption])]
