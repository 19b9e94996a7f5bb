"""The controls of Overview's Groups and Correlations tabs, and what a click does in them."""

from functools import partial
from typing import Any

from pcaviz.core.kmeans import MOST_CLUSTERS
from pcaviz.model.analysis.clustering import cluster_count
from pcaviz.text.wording import shortened, tr
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.form import Bound
from pcaviz.ui.panels.base import Panel
from pcaviz.views.overview.correlations_result import CorrelationsResult
from pcaviz.views.overview.groups_result import GroupsResult
from pcaviz.views.overview.groups_words import full_name

FEW_FEATURES = 12  # no more than this need no search
LONGEST_SEARCH = 200


def add_heatmap_controls(panel: Panel[Any]) -> None:
    """Add the controls of both tabs to Overview's panel."""
    form = panel.form

    def search(text: str, _drag: object) -> None:
        panel.workspace.set("overview.search", text[:LONGEST_SEARCH])

    with form.only("groups"):
        _group_controls(panel)
    with form.only("correlations"), form.only(lambda: _has_pair(panel.last)):
        for side, caption in enumerate((tr("Horizontal"), tr("Vertical"))):
            chosen = Bound(partial(_feature_on, panel, side), partial(_choose, panel, side))
            form.choice(caption, chosen, partial(_features_offered, panel))
    with form.only("groups correlations"), form.only(lambda: _needs_search(panel.last)):
        sought = Bound(lambda: panel.state.overview.search, search)
        form.entry(tr("Find features"), sought, tr("length"))
    with form.only("groups"):
        form.text(tr("Click a group to see its rows, and click again to come back."))
    with form.only("correlations"), form.only(lambda: _has_pair(panel.last)):
        form.text(tr("Click a cell to plot that pair of features."))


def press_on_heatmap(panel: Panel[Any], pointer: Pointer) -> Drag | None:
    """Open or close the group under the pointer, or plot the pair of features there."""
    result, picked = panel.last, pointer.picked
    if picked is None or pointer.secondary:
        return None
    if pointer.double:  # its second click would undo its first
        return Drag()
    if isinstance(result, GroupsResult):
        panel.workspace.set("overview.group", result.keys[picked] if result.opened is None else "")
    elif isinstance(result, CorrelationsResult):
        y, x = divmod(picked, len(result.dataset.features))
        _plot(panel, [x, y])
    return Drag()


def _group_controls(panel: Panel[Any]) -> None:
    """Add the number of clusters, the list that opens a group, and the button that closes it."""
    form = panel.form

    def is_open() -> bool:
        return isinstance(panel.last, GroupsResult) and panel.last.opened is not None

    def groups() -> dict[str, str]:
        result, keys = panel.result, panel.result.keys
        return {"": tr("All the groups")} | {
            keys[n]: shortened(full_name(result, n), 80) for n in result.order
        }

    with form.only(lambda: isinstance(panel.last, GroupsResult)):
        with form.only(lambda: panel.result.grouping.is_clusters):
            count = Bound(lambda: cluster_count(panel.state), form.bound("clusters.k").set)
            form.number(tr("Clusters K"), count, 1, MOST_CLUSTERS)
        group = form.bound("overview.group")
        form.choice(tr("Show"), Bound(lambda: group.get() if is_open() else "", group.set), groups)
        form.occasional(tr("Back to all the groups"), panel.resetting("overview.group"), is_open)


def _needs_search(result: object) -> bool:
    """Tell whether a heatmap is on show, and has many features or a search to clear."""
    if not isinstance(result, GroupsResult | CorrelationsResult):
        return False
    if isinstance(result, GroupsResult) and (result.dataset.image or result.curve_axis):
        return False
    return len(result.dataset.features) > FEW_FEATURES or bool(result.state.overview.search)


def _has_pair(result: object) -> bool:
    return isinstance(result, CorrelationsResult) and result.pair is not None


def _feature_on(panel: Panel[Any], side: int) -> int:
    return int(panel.result.pair[side])


def _features_offered(panel: Panel[Any]) -> dict[int, str]:
    """Return the features of the matrix and of the pair, by their places."""
    result = panel.result
    places = sorted({*result.matrix.features, *result.pair})
    return {place: shortened(result.dataset.features[place]) for place in places}


def _choose(panel: Panel[Any], side: int, place: int, _drag: object) -> None:
    """Put a feature on one axis of the scatter plot. If the other has it, the two swap."""
    pair = list(panel.result.pair)
    if pair[1 - side] == place:
        pair.reverse()
    pair[side] = place
    _plot(panel, pair)


def _plot(panel: Panel[Any], pair: list[int]) -> None:
    x, y = (panel.result.dataset.features[place] for place in pair)
    panel.workspace.commit(panel.state.updated({"overview.pair_x": x, "overview.pair_y": y}))
