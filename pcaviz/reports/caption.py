"""A caption to start from: what is plotted, the rows that were used, and their preparation."""

from pcaviz.lessons.panels import LETTERS
from pcaviz.model.data.all_rows import LEFT_OUT, PROJECTED
from pcaviz.model.data.samples import translated_name
from pcaviz.model.results.base import ViewResult
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.model.results.scatter import ScatterResult
from pcaviz.reports.matrix import source_sentence
from pcaviz.reports.multi_panel import Figure, MultiPanel
from pcaviz.reports.steps import steps_of
from pcaviz.text.wording import counted, listed, msg, tr

UNFITTED = {
    LEFT_OUT: msg("Rings are rows that were left out of the fit."),
    PROJECTED: msg("Hollow diamonds are new rows, projected onto the fit."),
}


def caption_of(figure: Figure, only: str = "") -> str:
    """Write a figure's caption, for the pane named `only` or else for all.

    With several panels, the sentences on the data come once at the end if all share them.
    """
    if not isinstance(figure, MultiPanel):
        return " ".join([*figure.state.tab.caption(figure, only), *_data_sentences(figure)])
    about_data = [_data_sentences(panel.result) for panel in figure.panels]
    same_data = all(about_panel == about_data[0] for about_panel in about_data)
    sentences = []
    for letter, panel, about_panel in zip(LETTERS, figure.panels, about_data, strict=False):
        sentences += [f"({letter})", *panel.result.state.tab.caption(panel.result, panel.only)]
        if not same_data:
            sentences += about_panel
    if same_data:
        sentences += about_data[0]
    return " ".join(sentences)


def sentence_as_caption(result: ViewResult, _pane: str) -> list[str]:
    """Serve as the caption of a tab whose sentence already says what is plotted."""
    return [result.sentence]


def points_caption(result: ScatterResult) -> list[str]:
    """Return sentences on a scatter's colours, shapes, hidden groups and unfitted rows."""
    colouring, text = result.colouring, result.state.figure_edits.text
    sentences = []
    if colouring.title:
        sentences.append(tr("Colour shows {name}.", name=text(colouring.title) or colouring.title))
    if colouring.shapes:
        sentences.append(
            tr("Shape shows {name}.", name=text(colouring.shape_title) or colouring.shape_title)
        )
    if hidden := result.hidden_groups:
        sentences.append(
            tr("Fitted but not drawn: {names}.", names=listed([name for _, name in hidden]))
        )
    if len(result.mostly_estimated):
        sentences.append(tr("Boxed points are rows whose values are mostly estimated."))
    return sentences + [tr(UNFITTED[use]) for use in list(result.all_rows.parts)[1:]]


def _data_sentences(result: ViewResult) -> list[str]:
    """Return sentences on the rows and features that were fitted, and what was done to them."""
    if not isinstance(result, AnalysisResult):
        return []
    data, (dataset, _) = result.state.data, result.fitted()
    steps = data.preparation.steps(len(data.subset.roles.measurements))
    summary = tr(
        "The fit used {rows} and {features} of {name} ({steps}).",
        rows=counted(len(dataset), "image" if dataset.image else "row"),
        features=counted(dataset.column_count, "feature"),
        name=translated_name(data.table),
        steps=", ".join(map(str, steps)),
    )
    if dataset.matrix:
        summary = source_sentence(result)
    return [summary, *(step.sentence for step in steps_of(result) if step.in_caption)]
