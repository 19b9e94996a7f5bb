"""Writes resources/lessons from the texts in scripts/lessons. Run it from the project's root.

The keys of a scene's `set` table are paths in the state. A key with no dot names a setting of
the scene's own view. Its `columns` rename a sample's features, and `times` multiplies them.
Its `shape` has settings for the Tilted cloud. Its `selected` rows are counted from 1.
Its `moved` names stand at an `offset` from their points, in the `pane` with that key of edits.
A lesson's `reworded` has, for each sample, other words to show in all of its figures.
"""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

import cattrs
import numpy as np

from pcaviz.core.clouds import Cloud
from pcaviz.io.versions import Version
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.lesson_file import save_lesson
from pcaviz.lessons.question import Question
from pcaviz.model.data.figure_edits import Words
from pcaviz.model.data.samples import cloud_table
from pcaviz.model.data.setup import Selection
from pcaviz.model.state.opening import open_sample, shown
from pcaviz.model.state.state import State, all_settings
from pcaviz.model.state.views import VIEWS

SOURCES = sorted(Path(__file__).with_name("lessons").glob("*.toml"))
sample = cache(open_sample)


@cache
def relabelled(key, columns, times):
    """Return a sample with other names for its first columns, and with its values multiplied."""
    table = sample(key).table
    names = (*columns, *table.columns[len(columns) :])
    table = replace(table, columns=names, numbers=table.numbers * times, version=Version())
    return replace(sample(key), table=table)


@cache
def shaped_cloud(columns, **shape):
    """Return the Tilted cloud with another number of points, correlation or noise."""
    return replace(sample("cloud"), table=replace(cloud_table(Cloud(**shape)), columns=columns))


def data_of(written):
    """Return the data of a scene's TOML table. Scenes that describe it alike share it."""
    if "columns" not in written:
        return sample(written["sample"])
    columns = tuple(written["columns"])
    if "shape" in written:
        return shaped_cloud(columns, **written["shape"])
    return relabelled(written["sample"], columns, tuple(written.get("times", [1])))


def with_group_names(state, names):
    """Return the state with a scene's `groups`: new names for those in the column "group"."""
    for name, new_name in names.items():
        words = Words.of(name, "group", "group")
        state = state.with_figure_edits(state.figure_edits.rewording(words, new_name))
    return state


def state_of(written, usual):
    """Return the state that a scene's TOML table describes, over the lesson's `usual` settings."""
    view = written["view"]
    state = with_group_names(shown(State(), data_of(written), view), written.get("groups", {}))
    for name, value in (usual | written.get("set", {})).items():
        path = name if "." in name else f"{VIEWS[view].settings}.{name}"
        setting = all_settings().get(path)
        if path == "data.subset.classes":
            value = frozenset(value)
        state = state.set(path, cattrs.structure(value, setting.kind) if setting else value)
    return with_emphasis(state, written)


def with_emphasis(state, written):
    """Return the state with a scene's rows selected, and its words reworded, erased or moved."""
    if "selected" in written:
        state = state.set("data.selection", Selection.of(np.array(written["selected"]) - 1))
    edits = state.figure_edits
    reworded = written["reworded"].get(written["sample"], {})
    for text, new in (reworded | dict.fromkeys(written.get("erased", ()), "")).items():
        edits = edits.rewording(Words.of(text), new)
    for move in written.get("moved", ()):
        name = Words.of(move["name"], move.get("kind", "text"))
        edits = edits.with_pane(edits.pane(move["pane"]).moving(name, tuple(move["offset"])))
    return state.with_figure_edits(edits)


def scene_of(written, usual):
    """Return the scene that a TOML table describes. One with no view has only text."""
    words = written["title"], written.get("caption", "").strip()
    scene = Scene.of(state_of(written, usual), *words) if "view" in written else Scene(*words, None)
    return replace(
        scene,
        notes=written["notes"],
        sentence=written.get("sentence", False),
        numbers=written.get("numbers", False),
        builds=written.get("builds", False),
        digits=written.get("digits", Scene.digits),
        wide=written.get("wide", False),
        left_out=frozenset(written.get("left_out", ())),
        stops=tuple(written.get("stops", ())),
        question=cattrs.structure(written.get("question"), Question | None),
    )


def lesson_of(source):
    """Read a lesson's TOML file, and return the lesson."""
    written = tomllib.loads(source.read_text("utf-8"))
    scenes = (scene | {"reworded": written.get("reworded", {})} for scene in written["scene"])
    return Document(tuple(scene_of(scene, written.get("set", {})) for scene in scenes))


if __name__ == "__main__":
    for source in SOURCES:
        save_lesson(Path(f"resources/lessons/{source.stem}.pcaviz"), lesson_of(source))
