"""The captions and the tables of numbers that go with a saved figure of Components."""

import numpy as np

from pcaviz.core.intervals import Intervals
from pcaviz.model.analysis.interval_columns import with_feature_intervals
from pcaviz.model.analysis.listings import Listing, named
from pcaviz.model.data.kinds import axis_of
from pcaviz.reports.bootstrap import tie_sentences
from pcaviz.reports.caption import points_caption
from pcaviz.reports.categories import levels_caption
from pcaviz.reports.numbers import (
    Tables,
    component_table,
    level_tables,
    number_table,
    row_table,
    variance_tables,
)
from pcaviz.reports.tables import table_of
from pcaviz.text.wording import counted, english, msg, tr
from pcaviz.views.components.outlines import MEANINGS
from pcaviz.views.components.result import ComponentsResult
from pcaviz.views.components.tab_results import (
    BiplotResult,
    LoadingsResult,
    ScoresResult,
    ScreeResult,
)
from pcaviz.views.components.words import doubts_about_k, even_share_sentence, regions_sentences


def scores_caption(result: ScoresResult, _pane: str) -> list[str]:
    x, y = axis_titles(result)
    return [
        tr("Scores on {x} and {y}.", x=x, y=y),
        *rotation_caption(result),
        *_outlines_caption(result),
        *points_caption(result),
        *levels_caption(result.pca.levels),
    ]


def biplot_caption(result: BiplotResult, _pane: str) -> list[str]:
    x, y = axis_titles(result)
    stretch = f"{result.arrow_scale:g}"
    return [
        tr(
            "Biplot of {x} and {y}. Points are scores, and arrows are loadings times {stretch}.",
            x=x,
            y=y,
            stretch=stretch,
        ),
        *_arrows_caption(result),
        *rotation_caption(result),
        *_outlines_caption(result),
        *points_caption(result),
        *levels_caption(result.pca.levels),
    ]


def circle_caption(result: ComponentsResult, _pane: str) -> list[str]:
    x, y = axis_titles(result)
    return [
        tr("Correlations of the features with {x} and {y}.", x=x, y=y),
        *_arrows_caption(result),
        *rotation_caption(result),
        *_regions_caption(result.intervals),
    ]


def _regions_caption(intervals: Intervals | None) -> list[str]:
    """Say what the regions round the arrows' tips are, or nothing if there are none."""
    if intervals is None or len(intervals.axes) < 2:
        return []
    if intervals.all_distinct:
        shaded = msg("Shaded areas are 95% regions, from {count} bootstrap resamples.")
        return [tr(shaded, count=intervals.resamples)]
    dashed = msg("Dashed outlines show the spread of {count} bootstrap resamples.")
    return [tr(dashed, count=intervals.resamples), *regions_sentences(intervals)]


def _intervals_caption(result: LoadingsResult) -> list[str]:
    """Say what the intervals of the loadings are, or nothing if there are none."""
    if not (intervals := result.intervals):
        return []
    message = msg(
        "Whiskers are 95% intervals, from {count} bootstrap resamples. Those of pale bars take in"
        " zero."
    )
    if axis_of(result.dataset):
        message = msg(
            "Shading shows a 95% interval at each place, from {count} bootstrap resamples."
        )
    return [tr(message, count=intervals.resamples), *tie_sentences(intervals, intervals.axes)]


def loadings_caption(result: LoadingsResult, pane: str) -> list[str]:
    """Say what is plotted, and of which component: both, or that of the pane that is named."""
    x, y = axis_titles(result)
    title = x if pane == f"pc{result.axes[0] + 1}" else y
    closing = [*rotation_caption(result), *_intervals_caption(result)]
    if not result.charts_contributions:
        one, both = tr("Loadings of {x}.", x=title), tr("Loadings of {x} and {y}.", x=x, y=y)
        return [one if pane else both, *closing]
    one = tr("The features’ contributions to {x}.", x=title)
    both = tr("The features’ contributions to {x} and {y}.", x=x, y=y)
    return [one if pane else both, even_share_sentence(result), *closing]


def scree_caption(result: ScreeResult, pane: str) -> list[str]:
    """Describe the scree pane or the cumulative one, or both if no pane is named."""
    if pane == "cumulative":
        return [tr("The variance that the first k components explain."), *rotation_caption(result)]
    if pane == "scree":
        sentences = [tr("The eigenvalue of each component.")]
    else:
        sentences = [
            tr("The eigenvalue of each component, and the variance that the first k explain.")
        ]
    if result.state.data.preparation.standardized:
        sentences.append(tr("The dashed level line is Kaiser’s rule."))
    if result.chance is not None and result.dataset.matrix:
        sentences.append(tr("“Random” is the 95th percentile for independent normal features."))
    elif result.chance is not None:
        sentences.append(
            tr("“Shuffled” is the 95th percentile for data with each column shuffled.")
        )
    if intervals := result.intervals:
        whiskers = tr(
            "Whiskers are 95% intervals, from {count} bootstrap resamples, for those of the first"
            " {components} where one would hold.",
            count=intervals.resamples,
            components=counted(len(intervals.tied), "component"),
        )
        sentences += [whiskers, *doubts_about_k(intervals, result.k)]
    return sentences + rotation_caption(result)


def pairs_caption(result: ComponentsResult, _pane: str) -> list[str]:
    components = counted(len(result.axes), "component")
    return [
        tr("Scores on each pair of the first {components}.", components=components),
        *rotation_caption(result),
        *points_caption(result),
    ]


def cloud_caption(result: ComponentsResult, _pane: str) -> list[str]:
    x, y, z = axis_titles(result)
    return [
        tr("Scores on {x}, {y} and {z}.", x=x, y=y, z=z),
        *rotation_caption(result),
        *points_caption(result),
    ]


def axis_titles(result: ComponentsResult) -> list[str]:
    """Return the titles of the axes on show, as the user may have reworded them."""
    return [str(result.state.figure_edits.text(result.basis.title(axis))) for axis in result.axes]


def rotation_caption(result: ComponentsResult) -> list[str]:
    """Say how many components were rotated, or nothing if none were."""
    if not result.basis.rotated:
        return []
    components = counted(result.basis.rotated, "component")
    return [tr("The first {components} were rotated by varimax.", components=components)]


def _arrows_caption(result: ComponentsResult) -> list[str]:
    """Say if only some arrows are drawn, and what any dashed ones are."""
    drawn, count = result.state.components.arrows, result.most_arrows
    sentences = []
    if drawn < count:
        sentences.append(tr("{some} of {count} arrows are drawn.", some=drawn, count=count))
    if result.supplementary.names:
        sentences.append(tr("Dashed arrows are supplementary."))
    return sentences


def _outlines_caption(result: ScoresResult) -> list[str]:
    """Say what the groups' outlines mean, or nothing if there are none."""
    if not result.outlines:
        return []
    return [tr("{sentence}.", sentence=MEANINGS[result.state.style.outlines])]


def scores_numbers(result: ComponentsResult) -> Tables:
    """Return the scores of the rows and of any levels, and the clusters if those colour them."""
    return _scores_table(result) | level_tables(result.basis, result.axes) | _clusters_table(result)


def biplot_numbers(result: ComponentsResult) -> Tables:
    """Return the scores and the loadings, and the clusters if those colour the points."""
    return scores_numbers(result) | _loadings_table(result)


def circle_numbers(result: ComponentsResult) -> Tables:
    """Return the correlations of the features and the supplementary columns with the axes."""
    values = np.vstack([result.correlations, result.supplementary.correlations])
    names = [*result.dataset.features, *result.supplementary.names]
    table = number_table("feature", names, axis_headings(result), values)
    return {"correlations": table} | _intervals_table(result)


def loadings_numbers(result: LoadingsResult) -> Tables:
    """Return the loadings, or the contributions in percent if those are charted."""
    if not result.charts_contributions:
        return _loadings_table(result) | _intervals_table(result)
    headings = [f"{name} (%)" for name in axis_headings(result)]
    table = number_table("feature", result.charted_names, headings, result.charted)
    return {"contributions": table} | _intervals_table(result)


def _intervals_table(result: ComponentsResult) -> Tables:
    """Return the features' intervals on the axes on show, if the rows were resampled."""
    if result.intervals is None:
        return {}
    names = Listing(len(result.dataset.features), {"feature": named(result.dataset.features)}, [])
    return {"intervals": with_feature_intervals(lambda _: names, result.intervals, english).table()}


def _loadings_table(result: ComponentsResult) -> Tables:
    features = result.dataset.features
    return {"loadings": number_table("feature", features, axis_headings(result), result.loadings)}


def scree_numbers(result: ScreeResult) -> Tables:
    """Return the table of variances, and the shuffled data's eigenvalues if they are drawn."""
    tables = variance_tables(result)
    if result.chance is not None:
        name = "random" if result.dataset.matrix else "shuffled"
        tables[name] = component_table("eigenvalue", result.chance)
    return tables


def axis_headings(result: ComponentsResult) -> list[str]:
    """Return the names of the axes on show in English, to head the columns of a file."""
    return [result.basis.name(axis, english) for axis in result.axes]


def _scores_table(result: ComponentsResult) -> Tables:
    """Return the rows' scores, beside the columns that give their colours and shapes."""
    beside = [str(result.colouring.title), result.colouring.shape_title]
    return {"scores": row_table(result, axis_headings(result), result.points.values, beside)}


def _clusters_table(result: ComponentsResult) -> Tables:
    """Return each row's cluster if the points are coloured by cluster, and otherwise no table."""
    return {"clusters": table_of(result, "clusters", 0)} if result.colour == "clusters" else {}
