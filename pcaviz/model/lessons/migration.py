"""Brings the JSON of a lesson in an earlier format up to date."""

from typing import Any

Json = dict[str, Any]


def from_version_1(index: Json) -> Json:
    for scene in index["scenes"]:
        state = scene["state"]
        _rename(state, preview="data_view")
        _rename(plane := state.get("plane", {}), facing="orientation")
        _rename(plane.get("cloud", {}), size="points")
        if state.get("components", {}).pop("ellipses", False):
            state["style"] = {"outlines": "data"}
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
    return index


def _rename(entry: Json, **names: str) -> None:
    entry.update({new: entry.pop(old) for old, new in names.items() if old in entry})
