"""Brings the JSON of a lesson in an earlier format up to date."""

from typing import Any

from pcaviz.core.prose import escaped

Json = dict[str, Any]


def up_to_date(index: Json) -> Json:
    for migrate in (_from_version_1, _from_version_2)[index["version"] - 1 :]:
        migrate(index)
    return index


def _from_version_2(index: Json) -> None:
    states = [index.get("screen")]
    for scene in index["scenes"]:
        scene["caption"] = escaped(scene["caption"])  # it was plain text
        states += [scene["state"], scene.get("changed")]
    for state in filter(None, states):
        if state.get("components", {}).pop("ellipses", False):
            state["style"] = {"outlines": "data"}


def _from_version_1(index: Json) -> None:
    for scene in index["scenes"]:
        state = scene["state"]
        _rename(state, preview="data_view")
        _rename(plane := state.get("plane", {}), facing="orientation")
        _rename(plane.get("cloud", {}), size="points")
        clusters = state.pop("clusters", {})
        if "clusters" in (state.get("view"), state.get("components", {}).get("colour")):
            # To keep the run that it showed. Other scenes take today's default.
            state["clusters"] = {"start": "kmeans++", "exact_ties": False} | clusters
            _rename(state["clusters"], placed="centres")
        for data in filter(None, (state.get("table"), state.get("images"))):
            _rename(data, choice="subset", stand_in="is_default")
            if state["view"] == "classify" and data["subset"].get("edits", {}).get("deleted"):
                state["classify"] = {"uses_deleted": True}
            scale = "standardize" if data.pop("standardize") else "center"
            data["preparation"] = {"scale": scale, "divisor": "n-1" if data.pop("ddof", 1) else "n"}


def _rename(entry: Json, **names: str) -> None:
    entry.update({new: entry.pop(old) for old, new in names.items() if old in entry})
