"""Brings the JSON of a lesson in an earlier format up to date."""

import re
from typing import Any

from pcaviz.text.prose import escaped

Json = dict[str, Any]


def up_to_date(index: Json) -> Json:
    """Migrate a lesson's JSON in place, one version at a time, and return it."""
    migrations = (
        _from_version_1,
        _from_version_2,
        _from_version_3,
        _from_version_4,
        _from_version_5,
    )
    for migrate in migrations[index["version"] - 1 :]:
        migrate(index)
    return index


def _states_in(index: Json) -> list[Json]:
    """List the JSON of every state in a lesson: the screen's and the scenes'."""
    states = [index.get("screen")]
    for scene in index["scenes"]:
        states += [scene["state"], scene.get("changed")]
    return [state for state in states if state]


def _from_version_5(index: Json) -> None:
    """Let K-means search as it did, since colours and names may be stored by a cluster's number."""
    for state in _states_in(index):
        state.setdefault("clusters", {})["thorough"] = True


def _from_version_4(index: Json) -> None:
    """Move the count of unsaved rows with gaps to the analyses, and keep figures as they were."""
    counts = [table.pop("unsaved_with_gaps", 0) for table in index["tables"]]
    for state in _states_in(index):
        _keep_cluster_numbers(state)
        _keep_rows_unnamed(state)
        for data in filter(None, (state.get("table"), state.get("images"))):
            subset = data["subset"]
            # The count did not say which scene it was of. One that fills gaps excluded no row.
            if subset.get("missing") != "mean":
                classes = subset.get("classes")
                subset["unsaved"] = {"with_gaps": counts[data["table"]], "classes": classes}


def _keep_cluster_numbers(state: Json) -> None:
    """Let a state that shows or reports clusters go on numbering them as it did."""
    shown = (
        state.get("view"),
        state.get("components", {}).get("colour"),
        state.get("results", {}).get("mode"),
    )
    if "clusters" in shown or state.get("clusters", {}).get("ran_on"):
        state.setdefault("clusters", {})["numbered_as_found"] = True


def _keep_rows_unnamed(state: Json) -> None:
    """Turn off the names that the view on show would now draw, and did not before version 5."""
    view = state.get("view", "plane")
    if view in ("plane", "outliers", "components"):
        settings = state.setdefault(view, {})
        if settings.get("mode") == "cloud" or "names" not in settings:
            settings["names"] = False


def _from_version_3(index: Json) -> None:
    """Rename the keys and the tab that version 4 renamed, and drop two obsolete settings."""
    _rename(index, plate="multi_panel")
    for state in _states_in(index):
        # These two kept the results of version 1, which have since been corrected.
        state.get("clusters", {}).pop("exact_ties", None)
        state.get("classify", {}).pop("uses_deleted", None)
        if state.get("data_view", {}).get("mode") == "overview":
            state["data_view"]["mode"] = "prepare"
        _rename(state, photo_touches="photo_figure_edits")
        for data in filter(None, (state.get("table"), state.get("images"))):
            _rename(data, touches="figure_edits")
            for pane in data.get("figure_edits", {}).get("panes", []):
                pane["key"] = re.sub("^data/overview/", "data/prepare/", pane["key"])


def _from_version_2(index: Json) -> None:
    """Escape captions, which are now Markdown, and move the ellipses setting into the style."""
    for scene in index["scenes"]:
        scene["caption"] = escaped(scene["caption"])  # it was plain text
    for state in _states_in(index):
        if state.get("components", {}).pop("ellipses", False):
            state["style"] = {"outlines": "data"}


def _from_version_1(index: Json) -> None:
    """Rename old keys, keep the old start of K-means, and gather the preparation's settings."""
    for scene in index["scenes"]:
        state = scene["state"]
        _rename(state, preview="data_view", draft="pending")
        plane = state.get("plane", {})
        _rename(plane, facing="orientation")
        _rename(plane.get("cloud", {}), size="points")
        clusters = state.pop("clusters", {})
        if "clusters" in (state.get("view"), state.get("components", {}).get("colour")):
            # To keep the run that it showed. Other scenes take today's default.
            state["clusters"] = {"start": "kmeans++"} | clusters
            _rename(state["clusters"], placed="centres")
        for data in filter(None, (state.get("table"), state.get("images"))):
            _rename(data, choice="subset", stand_in="is_default")
            scale = "standardize" if data.pop("standardize") else "center"
            data["preparation"] = {"scale": scale, "divisor": "n-1" if data.pop("ddof", 1) else "n"}


def _rename(entry: Json, **names: str) -> None:
    """Rename keys in place, given as old="new". Those that are absent are skipped."""
    entry.update({new: entry.pop(old) for old, new in names.items() if old in entry})
