"""A caption to start from: what is plotted, the rows that were used, and their preparation."""

from pcaviz.core.wording import counted, listed, msg, ntr, tr
from pcaviz.model.analysis.outlines import MEANINGS
from pcaviz.model.data.all_rows import LEFT_OUT, PROJECTED
from pcaviz.model.data.rows import excluded_for_gaps, usable_rows
from pcaviz.model.output.plate import LETTERS, Figure, Plate
from pcaviz.model.views.clusters import ClustersResult
from pcaviz.model.views.components import ComponentsResult
from pcaviz.model.views.fit import AnalysisResult
from pcaviz.model.views.outliers import OutliersResult
from pcaviz.model.views.plane import PlaneResult
from pcaviz.model.views.result import ViewResult
from pcaviz.model.views.scatter import ScatterResult
from pcaviz.model.views.space import SpaceResult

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
CLUSTERS = {
    "steps": msg(
        "K-means with K = {k}, drawn on {x} and {y}. Large symbols are the centres, and lines are"
        " their paths."
    ),
    "starts": msg("K-means with K = {k} from several random starts, drawn on {x} and {y}."),
    "elbow": msg("The cost and the mean silhouette of K-means against K. The line marks K = {k}."),
    "labels": msg("The rows of each label in each cluster of K-means, with K = {k}."),
    "centres": msg("The centres of K-means, with K = {k}."),
}
LAYERS = {
    "arrows": msg("Arrows are the components, two standard deviations long."),
    "ellipse": msg("The ellipse is the covariance, at two standard deviations."),
    "dashes": msg("Dashes join each point to its projection on PC1."),
}
UNFITTED = {
    LEFT_OUT: msg("Rings are rows that were left out of the fit."),
    PROJECTED: msg("Hollow diamonds are new rows, projected onto the fit."),
}


def caption_of(figure: Figure, only: str = "") -> str:
    if not isinstance(figure, Plate):
        return " ".join([*_plotted(figure, only), *_data(figure)])
    basis = [_data(panel.result) for panel in figure.panels]
    same, said = all(own == basis[0] for own in basis), list[str]()
    for letter, panel, own in zip(LETTERS, figure.panels, basis, strict=False):
        said += [f"({letter})", *_plotted(panel.result, panel.only), *own * (not same)]
    return " ".join(said + basis[0] * same)


def _plotted(result: ViewResult, only: str) -> list[str]:
    if isinstance(result, OutliersResult):
        return _outliers(result, only)
    if isinstance(result, ClustersResult):
        return [_clusters(result), result.sentence]
    if isinstance(result, SpaceResult):
        names = listed(result.dataset.features)
        return [tr("PCA of three features alone: {names}.", names=names), result.sentence]
    if isinstance(result, PlaneResult):
        x, y = result.dataset.features
        said = [tr("PCA of two features alone, {x} and {y}.", x=x, y=y)]
        if result.state.mode == "explore":
            said += [
                tr(text) for layer, text in LAYERS.items() if layer in result.state.plane.layers
            ]
        return [*said, result.sentence]
    if not isinstance(result, ComponentsResult):
        return [result.sentence]
    state, basis, mode = result.state, result.basis, result.state.mode
    titles = [state.touches.text(basis.title(axis)) for axis in result.axes]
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
    return said + (_points(result) if mode not in ("circle", "loadings", "scree") else [])


def _outliers(result: OutliersResult, only: str) -> list[str]:
    parts = tr(
        "The bars are the features’ parts in the T² and Q of the ringed row, {row}.",
        row=result.all_rows.name_of(result.examined),
    )
    if only in ("t2", "q"):
        return [parts]
    said = [
        tr(
            "Hotelling’s T² against the squared residual Q, with {components}.",
            components=counted(result.k, "component"),
        )
    ]
    if any(result.oddness.limits):
        said.append(tr("Dashed lines are 95% limits for the fitted rows."))
    if result.oddness.new_limits:
        said.append(tr("Solid lines are 95% limits for rows that were not fitted."))
    said += _points(result)
    return said if only else [*said, parts]


def _clusters(result: ClustersResult) -> str:
    x, y = result.projection.titles
    return tr(CLUSTERS[result.state.mode], k=len(result.centres), x=x, y=y)


def _points(result: ScatterResult) -> list[str]:
    colouring, text = result.colouring, result.state.touches.text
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
