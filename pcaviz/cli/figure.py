"""Save a view's figure, or a lesson's figures, with no display."""

import argparse
import math
import re
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args

from pcaviz.cli.arguments import (
    FILE_HELP,
    SAMPLE,
    add_data_arguments,
    columns_named,
    content_of,
    count,
    refuse_to_replace,
)
from pcaviz.cli.qt import start_without_window
from pcaviz.core.errors import InputError, about
from pcaviz.core.palette import MOST_COLOURS
from pcaviz.io.write import write_bytes
from pcaviz.model.clustering import MOST_CLUSTERS
from pcaviz.model.dataset import dataset_of, fit
from pcaviz.model.lesson import notes_on_changes
from pcaviz.model.lesson_file import ENDING, is_lesson, read_lesson
from pcaviz.model.opening import shown
from pcaviz.model.paper import BACKGROUNDS, FORMATS, SIZES, Paper, Wording
from pcaviz.model.scene import scene_of
from pcaviz.model.settings import LAYERS
from pcaviz.model.state import State
from pcaviz.model.targets import components_to_keep
from pcaviz.model.views import VIEWS


def real(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(text)
    return value


def layers(text: str) -> frozenset[str]:
    if not (chosen := frozenset(filter(None, text.split(",")))) <= LAYERS.keys():
        raise argparse.ArgumentTypeError(f"choose from {', '.join(LAYERS)}")
    return chosen


def size(text: str) -> tuple[float, float]:
    if inches := re.fullmatch(r"([\d.]+)x([\d.]+)", text):
        return float(inches[1]), float(inches[2])
    if text not in SIZES:
        raise argparse.ArgumentTypeError(
            f"give WIDTHxHEIGHT in inches, or one of {', '.join(SIZES)}"
        )
    return SIZES[text]


# Each is a field of some views' settings: its type, or None for a switch, and its help.
SETTINGS: dict[str, tuple[Any, str]] = {
    "mode": (str, "the view's tab"),
    "space": (str, "clusters: on features or scores"),
    "x": (str, "the feature, or the component's number, along the bottom"),
    "y": (str, "the same, up the side"),
    "units": (str, "plane: original or normalized"),
    "layers": (layers, f"plane: any of {','.join(LAYERS)}"),
    "angle": (real, "plane: of your line, in degrees"),
    "revealed": (None, "plane: show PC1 beside your line"),
    "step": (count, "plane, palette, clusters: from 0"),
    "shown": (count, "reconstruct: the number of examples"),
    "page": (count, "reconstruct: other examples"),
    "residuals": (None, "reconstruct: show them"),
    "held_out": (None, "reconstruct: test on the images after --first"),
    "noise": (real, "reconstruct: as a share of white, such as 0.2"),
    "colour": (str, "components: by label, clusters or none"),
    "names": (None, "components: name the rows"),
    "ellipses": (None, "components: ring the groups"),
    "parallel": (None, "components: add parallel analysis to the scree plot"),
    "rows": (count, "routes: N"),
    "show": (str, "palette: beside, wipe or error"),
    "dither": (None, "palette"),
    "start": (str, "clusters: best, kmeans++ or random; palette: random, kmeans++ or tuned"),
    "seed": (count, "palette, clusters"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("view", metavar="VIEW", help=f"one of {', '.join(VIEWS)}; or a {ENDING} lesson")
    add("file", metavar="FILE", nargs="?", help=FILE_HELP)
    add(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT",
        help=".png, .svg, .pdf or .gif; for a lesson, .pdf or a folder",
    )
    add("--force", action="store_true", help="replace existing files")
    add = parser.add_argument_group("page").add_argument
    add("--size", type=size, default=Paper.size, help=f"{', '.join(SIZES)}, or WxH in inches")
    add("--dpi", type=count, default=Paper.dpi, help=f"of a PNG (default: {Paper.dpi})")
    add("--background", choices=BACKGROUNDS, default=Paper.background)
    add("--title", default="")
    add("--no-sentence", action="store_true", help="leave out the sentence above the figure")
    add("--panel", default="", help="save only the panel of this name")
    add("--format", choices=FORMATS, default="png", help="of a lesson's folder of figures")
    add = parser.add_argument_group("view").add_argument
    add("-k", type=count, help="the number of components, colours or clusters")
    for name, (kind, text) in SETTINGS.items():
        form: dict[str, Any] = {"type": kind} if kind else {"action": "store_const", "const": True}
        add(f"--{name.replace('_', '-')}", help=text, **form)
    add_data_arguments(parser)


def run(given: argparse.Namespace) -> None:
    wording = Wording(given.title, sentence=not given.no_sentence)
    paper = Paper(given.size, given.dpi, given.background, wording, given.panel)
    paper.check()
    form = given.output.suffix.lower().lstrip(".")
    if (given.view == "lesson" and given.file) or (
        given.view not in VIEWS and is_lesson(Path(given.view))
    ):
        _save_lesson(Path(given.file or given.view), given, paper, form)
        return
    if given.view not in VIEWS:
        raise InputError(f"There is no view “{given.view}”. The views are {', '.join(VIEWS)}.")
    if form not in (*FORMATS, "gif"):
        raise InputError(
            f"{given.output.name}: A figure's name must end in .png, .svg, .pdf or .gif."
        )
    refuse_to_replace([given.output], given.force)
    scene = scene_of(_state_for(given))
    start_without_window()
    from pcaviz.figures.documents import figure_in

    write_bytes(given.output, figure_in(scene, paper, form))
    for note in scene.status.notes:
        print("Note:", note)


def _save_lesson(path: Path, given: argparse.Namespace, paper: Paper, form: str) -> None:
    if form in ("png", "svg", "gif"):
        raise InputError("A lesson is saved as a .pdf, or into a folder with --format.")
    lesson = read_lesson(path).pages
    start_without_window()
    from pcaviz.figures.documents import figure_paths, handout, save_figures

    if form == "pdf":
        refuse_to_replace([given.output], given.force)
        write_bytes(given.output, handout(lesson, paper))
    else:
        refuse_to_replace(figure_paths(lesson, given.output, given.format), given.force)
        save_figures(lesson, paper, given.output, given.format)
    for note in notes_on_changes(lesson):
        print("Note:", note)


def _state_for(given: argparse.Namespace) -> State:
    view = VIEWS[given.view]
    state = shown(State(), content_of(given.file or SAMPLE + view.samples[0], given), given.view)
    if given.keep and state.slot != "photo":
        with about(state.data.table.name):
            state = state.set("data.k", components_to_keep(fit(state.data), given.keep))
    if given.k is not None and view.group == "K-means":
        if not 1 <= given.k <= (most := MOST_COLOURS if given.view == "palette" else MOST_CLUSTERS):
            raise InputError(f"K must be from 1 to {most}, not {given.k}.")
        state = state.set(f"{view.settings}.k", given.k)
    elif given.k is not None:
        state = state.set("data.k", given.k)
    settings = fields(state.get(view.settings)) if view.settings else ()
    kinds = {field.name: field.type for field in settings}
    for name in SETTINGS:
        if (value := getattr(given, name)) is None:
            continue
        if name not in kinds:
            raise InputError(f"--{name.replace('_', '-')} is not a setting of {given.view}.")
        if name in ("x", "y"):
            value = _axis(state, value)
        elif isinstance(value, str) and value not in (allowed := _choices(kinds[name])):
            raise InputError(f"--{name} for {given.view} is one of {', '.join(allowed)}.")
        state = state.set(f"{view.settings}.{name}", value)
    return state


def _axis(state: State, text: str) -> int:
    with about(state.data.table.name):
        features = dataset_of(state.data).features
        components = [f"PC{n + 1}" for n in range(fit(state.data).rank)]
        if state.view == "components" or state.slot == "images" or state.clusters.space == "scores":
            return columns_named(components, text)[0]
        # Clusters lists the components of three or more features before the features.
        before = len(components) if state.view == "clusters" and len(features) > 2 else 0
        if text.upper() in components[:before]:
            return components.index(text.upper())
        return before + columns_named(features, text)[0]


def _choices(kind: Any) -> list[str]:
    """The words that a Literal, or a union of them, allows."""
    if isinstance(kind, str):
        return [kind]
    return [word for part in get_args(kind) for word in _choices(part)]
