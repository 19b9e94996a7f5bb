"""A caption to start from: what is plotted, the rows that were used, and their preparation."""

from pcaviz.model.data.all_rows import LEFT_OUT, PROJECTED
from pcaviz.model.data.rows import excluded_for_gaps, usable_rows
from pcaviz.model.results.base import ViewResult
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.model.results.scatter import ScatterResult
from pcaviz.reports.multi_panel import LETTERS, Figure, MultiPanel
from pcaviz.text.wording import counted, listed, msg, ntr, tr

UNFITTED = {
    LEFT_OUT: msg("Rings are rows that were left out of the fit."),
    PROJECTED: msg("Hollow diamonds are new rows, projected onto the fit."),
}


def caption_of(figure: Figure, only: str = "") -> str:
    if not isinstance(figure, MultiPanel):
        return " ".join([*figure.state.tab.caption(figure, only), *_data(figure)])
    basis = [_data(panel.result) for panel in figure.panels]
    same, said = all(own == basis[0] for own in basis), list[str]()
    for letter, panel, own in zip(LETTERS, figure.panels, basis, strict=False):
        said += [
            f"({letter})",
            *panel.result.state.tab.caption(panel.result, panel.only),
            *own * (not same),
        ]
    return " ".join(said + basis[0] * same)


def sentence_as_caption(result: ViewResult, _pane: str) -> list[str]:
    """Serve as the caption of a tab whose sentence already says what is plotted."""
    return [result.sentence]


def points_caption(result: ScatterResult) -> list[str]:
    colouring, text = result.colouring, result.state.figure_edits.text
    said = []
    if colouring.title:
        said.append(tr("Colour shows {name}.", name=text(colouring.title) or colouring.title))
    if colouring.shapes:
        said.append(
            tr("Shape shows {name}.", name=text(colouring.shape_title) or colouring.shape_title)
        )
    if hidden := result.hidden_groups:
        said.append(
            tr("Fitted but not drawn: {names}.", names=listed([name for _, name in hidden]))
        )
    return said + [tr(UNFITTED[use]) for use in list(result.all_rows.parts)[1:]]


def _data(result: ViewResult) -> list[str]:
    if not isinstance(result, AnalysisResult):
        return []
    data, (dataset, _) = result.state.data, result.fitted()
    usable, steps = usable_rows(data), data.preparation.steps(len(data.subset.roles.features))
    said = tr(
        "The fit used {rows} and {features} of {name} ({steps}).",
        rows=counted(len(dataset), "image" if dataset.image else "row"),
        features=counted(len(dataset.features), "feature"),
        name=data.table.name,
        steps=", ".join(steps),
    )
    filled, dropped = usable.with_gaps * (data.subset.missing == "mean"), excluded_for_gaps(data)
    gaps = []
    if filled:
        gaps.append(
            ntr(
                "Gaps in {n} row were filled with means.",
                "Gaps in {n} rows were filled with means.",
                filled,
            )
        )
    if dropped:
        gaps.append(
            ntr("{n} row with gaps was excluded.", "{n} rows with gaps were excluded.", dropped)
        )
    return [said, *gaps]
