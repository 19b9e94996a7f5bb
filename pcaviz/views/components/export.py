"""The captions and the tables of numbers that go with a saved figure of Components."""

import numpy as np

from pcaviz.reports.caption import points_caption
from pcaviz.reports.numbers import Tables, component_table, number_table, row_table, variance_tables
from pcaviz.reports.tables import table_of
from pcaviz.text.wording import counted, english, msg, tr
from pcaviz.views.components.outlines import MEANINGS
from pcaviz.views.components.result import ComponentsResult

PLOTS = {
    "scores": msg("Scores on {x} and {y}."),
    "biplot": msg(
        "Biplot of {x} and {y}. Points are scores, and arrows are loadings times {stretch}."
    ),
    "circle": msg("Correlations of the features with {x} and {y}."),
    "loadings": msg("Loadings of {x} and {y}."),
    "pairs": msg("Scores on each pair of the first {components}."),
    "cloud": msg("Scores on {x}, {y} and {z}."),
    "scree": msg("The eigenvalue of each component, and the variance that the first k explain."),
}
PANES = {
    "scree": msg("The eigenvalue of each component."),
    "cumulative": msg("The variance that the first k components explain."),
}


def caption(result: ComponentsResult, only: str) -> list[str]:
    state, basis, mode = result.state, result.basis, result.state.mode
    titles = [state.figure_edits.text(basis.title(axis)) for axis in result.axes]
    plot = PANES.get(only, PLOTS[mode])
    if mode == "loadings" and only:
        plot, titles = msg("Loadings of {x}."), [titles[only != f"pc{result.axes[0] + 1}"]]
    values = {
        "components": counted(len(result.axes), "component"),
        "stretch": f"{result.arrow_scale:g}",
    }
    said = [tr(plot, **dict(zip("xyz", titles, strict=False)), **values)]
    if mode in ("biplot", "circle"):
        some, count = state.components.arrows, len(result.dataset.features)
        if some < count:
            said.append(tr("{some} of {count} arrows are drawn.", some=some, count=count))
        if result.supplementary.names:
            said.append(tr("Dashed arrows are supplementary."))
    if mode == "scree" and only != "cumulative":
        if state.data.preparation.standardized:
            said.append(tr("The dashed level line is Kaiser’s rule."))
        if result.chance is not None:
            said.append(tr("“Shuffled” is the 95th percentile for data with each column shuffled."))
    if basis.rotated:
        said.append(
            tr(
                "The first {components} were rotated by varimax.",
                components=counted(basis.rotated, "component"),
            )
        )
    if result.outlines:
        said.append(tr("{sentence}.", sentence=tr(MEANINGS[state.style.outlines])))
    return said + (points_caption(result) if mode not in ("circle", "loadings", "scree") else [])


def numbers(result: ComponentsResult) -> Tables:
    mode, colouring, features = result.state.mode, result.colouring, result.dataset.features
    names = [result.basis.name(axis, english) for axis in result.axes]
    if mode == "scree":
        tables = variance_tables(result)
        if result.chance is not None:
            tables["shuffled"] = component_table("eigenvalue", result.chance)
        return tables
    if mode == "circle":
        values = np.vstack([result.correlations, result.supplementary.correlations])
        every = [*features, *result.supplementary.names]
        return {"correlations": number_table("feature", every, names, values)}
    tables = {"loadings": number_table("feature", features, names, result.loadings)}
    if mode == "loadings":
        return tables
    scores = row_table(
        result, names, result.points.values, [colouring.title, colouring.shape_title]
    )
    clusters = {"clusters": table_of(result, "clusters", 0)} if result.colour == "clusters" else {}
    return {"scores": scores} | (tables if mode == "biplot" else {}) | clusters
