"""A table for the clipboard: with every digit for a spreadsheet, and rounded for a document."""

import csv
import html
import io
from collections.abc import Sequence

import numpy as np

from pcaviz.io.table import FORMULA
from pcaviz.model.analysis.sorted_listing import SortedListing
from pcaviz.support.errors import InputError
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import tr

MOST_CELLS = 500_000
FADED = "color:#8a919e"


def clipboard_text_and_html(
    shown: SortedListing, rows: np.ndarray, columns: Sequence[int]
) -> tuple[str, str]:
    """Return some rows and columns of a table as tab-separated text, and as HTML.

    The first column, which names the rows, is always included.
    """
    listing, text_columns, wanted = shown.listing, len(shown.listing.beside), sorted({0, *columns})
    if len(rows) * len(wanted) > MOST_CELLS:
        raise InputError(
            tr(
                "At most {most} cells can be copied. Select fewer, or save the table.",
                most=MOST_CELLS,
            )
        )
    checkpoint()
    headings = [_guarded(shown.headings[column]) for column in wanted]
    text_rows, html_rows = (
        [headings],
        ["".join(f"<th>{html.escape(name)}</th>" for name in headings)],
    )
    for cells, values in zip(shown.cells(rows, wanted), listing.values(rows), strict=True):
        texts, tags = [], []
        for column, (text, faded) in zip(wanted, cells, strict=True):
            if (
                column < text_columns
            ):  # the format keeps Excel from turning the gene SEPT2 into a date
                texts.append(_guarded(text))
                tags.append(f"<td style='mso-number-format:\"\\@\"'>{html.escape(texts[-1])}</td>")
                continue
            value = values[column - text_columns]
            exact = "" if np.isnan(value) else repr(float(value))
            texts.append(exact)
            whole = f' x:num="{exact}" sdval="{exact}"' if exact else ""  # Excel's, LibreOffice's
            style = f' style="{FADED}"' if faded else ""
            tags.append(f'<td align="right"{whole}{style}>{text.replace("−", "-")}</td>')
        text_rows.append(texts)
        html_rows.append("".join(tags))
    file = io.StringIO()
    csv.writer(file, "excel-tab", lineterminator="\n").writerows(text_rows)
    body = "".join(f"<tr>{row}</tr>" for row in html_rows)
    start = '<html xmlns:x="urn:schemas-microsoft-com:office:excel"><meta charset="utf-8">'
    return file.getvalue(), f"{start}<table>{body}</table></html>"


def _guarded(text: str) -> str:
    """Put an apostrophe before a text that a spreadsheet would run as a formula."""
    return f"'{text}" if FORMULA.match(text) else text
