"""The tabs of Data."""

from typing import Any

from pcaviz.model.settings.tab import Tab
from pcaviz.reports import matrix_script
from pcaviz.reports.caption import sentence_as_caption
from pcaviz.text.wording import msg
from pcaviz.views.data import export, figure, gaps, result, script, words
from pcaviz.views.data.result import DataResult

TABS: dict[str, Tab[Any]] = {
    "samples": Tab[DataResult](
        title=msg("Samples"),
        explanation=msg(
            "Each sample opens in the view where it makes its point. Your own data opens by"
            " File > Open, by dropping a file or folder on the window, or by pasting cells."
        ),
        experiment=msg(
            "Try this: open Mismatched units, and switch between Standardise and Centre only."
        ),
        results=result.results,
        sentence=words.sentence,
        readouts=words.no_readouts,
        panes=figure.preparation_panes,
        caption=sentence_as_caption,
        numbers=export.numbers,
        script=script.script,
        matrix_script=matrix_script.scaled,
    ),
    "table": Tab[DataResult](
        title=msg("Table"),
        explanation=msg(
            "This is the data as it was understood. Features go into PCA; the label only"
            " colours and groups the rows. Grey cells are not used."
        ),
        experiment=msg(
            "Try this: give a feature another role, and see what changes in Components."
        ),
        results=result.results,
        sentence=words.sentence,
        readouts=words.no_readouts,
        panes=figure.table_panes,
        caption=sentence_as_caption,
        numbers=export.numbers,
        script=script.script,
        matrix_script=matrix_script.scaled,
    ),
    "prepare": Tab[DataResult](
        title=msg("Prepare"),
        explanation=msg(
            "PCA looks for variance, so a feature with large numbers can drown the rest."
            " Standardising divides each by its standard deviation, and Pareto scaling by the"
            " root of that. The order is fixed: gaps, transform, derivative, most variable,"
            " scaling."
        ),
        experiment=msg("Try this: open Penguins, and compare Standardise with Centre only."),
        results=result.results,
        sentence=words.sentence,
        readouts=words.no_readouts,
        panes=figure.preparation_panes,
        caption=sentence_as_caption,
        numbers=export.numbers,
        script=script.script,
        matrix_script=matrix_script.scaled,
        rows_drawn=gaps.rows_drawn,
    ),
}
