"""The figure command."""

import argparse
import re
from pathlib import Path
from typing import Any

from pcaviz.cli.arguments import (
    FILE_HELP,
    SAMPLE,
    add_data_arguments,
    content_of,
    count,
    refuse_to_replace,
)
from pcaviz.cli.options import add_option, flag_of, value_of
from pcaviz.cli.qt import start_without_window
from pcaviz.core.errors import InputError, about
from pcaviz.core.wording import msg, tr
from pcaviz.io.write import write_bytes
from pcaviz.model.analysis.targets import components_to_keep
from pcaviz.model.data.samples import SAMPLES
from pcaviz.model.lessons.lesson import Scene, notes_on_changes
from pcaviz.model.lessons.lesson_file import ENDING, is_lesson, read_lesson
from pcaviz.model.output.paper import BACKGROUNDS, FORMATS, SIZES, Paper, Wording
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State, all_settings, settings_in, tabs_of
from pcaviz.model.state.views import VIEWS
from pcaviz.model.views.fit import fit_result
from pcaviz.model.views.result import result_of, results_of

DESCRIPTION = msg("Save a view's figure, or a lesson's figures, with no display.")
USUAL = [
    ("data", "overview"),
    *(("components", mode) for mode in ("scree", "scores", "circle", "loadings")),
    ("outliers", "distances"),
]


def size(text: str) -> tuple[float, float]:
    if inches := re.fullmatch(r"([\d.]+)x([\d.]+)", text):
        return float(inches[1]), float(inches[2])
    if text not in SIZES:
        raise argparse.ArgumentTypeError(
            tr("give WIDTHxHEIGHT in inches, or one of {names}", names=", ".join(SIZES))
        )
    return SIZES[text]


def options_of(view: str) -> dict[str, str]:
    """The path of the setting behind each option. One that is taken gets its view's name."""
    own, settings = VIEWS[view], all_settings()
    paths = [*settings_in(own.settings), *["data.k"] * (own.slots != ("photo",)), *own.borrows]
    options: dict[str, str] = {}
    for path in (path for path in paths if settings[path].option):
        taken = flag_of(path) in options
        options[f"--{path.replace('.', '-')}" if taken else flag_of(path)] = path
    return options


def add_arguments(parser: argparse.ArgumentParser, words: list[str]) -> None:
    add = parser.add_argument
    add(
        "view",
        metavar="VIEW",
        help=tr("one of {names}; or a {ending} lesson", names=", ".join(VIEWS), ending=ENDING),
    )
    add("file", metavar="FILE", nargs="?", help=tr(FILE_HELP, names=", ".join(SAMPLES)))
    add(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT",
        help=tr(".png, .svg, .pdf or .gif; for a lesson, .pdf or a folder"),
    )
    add("--force", action="store_true", help=tr("replace existing files"))
    add = parser.add_argument_group(tr("page")).add_argument
    add(
        "--size",
        type=size,
        default=Paper.size,
        help=tr("{names}, or WxH in inches", names=", ".join(SIZES)),
    )
    add("--dpi", type=count, default=Paper.dpi, help=tr("of a PNG (default: {dpi})", dpi=Paper.dpi))
    add("--background", choices=BACKGROUNDS, default=Paper.background)
    add("--title", default="")
    add("--no-sentence", action="store_true", help=tr("leave out the sentence above the figure"))
    add("--panel", default="", help=tr("save only the panel of this name"))
    add("--format", choices=FORMATS, default="png", help=tr("of a lesson's folder of figures"))
    # Any view's options are taken, so that a wrong one gets a plain answer. Help lists one's own.
    named = next((word for word in words if word in VIEWS), "")
    own, settings = options_of(named) if named else {}, all_settings()
    group = parser.add_argument_group(tr("settings of {view}", view=named)) if own else parser
    others = {flag: path for view in VIEWS for flag, path in options_of(view).items()}
    for flag, path in (own | others | own).items():
        add_option(group, flag, settings[path], hidden=flag not in own)
    parser.epilog = None if own else tr("For a view’s settings: pcaviz figure VIEW --help")
    add_data_arguments(parser)
    parser.add_argument(
        "--select", metavar="ROWS", help=tr("pick these rows out, by name or number")
    )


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
        raise InputError(
            tr(
                "There is no view “{view}”. The views are {names}.",
                view=given.view,
                names=", ".join(VIEWS),
            )
        )
    if form not in (*FORMATS, "gif"):
        raise InputError(
            tr(
                "{name}: A figure's name must end in .png, .svg, .pdf or .gif.",
                name=given.output.name,
            )
        )
    refuse_to_replace([given.output], given.force)
    result = result_of(_state_for(given))
    start_without_window()
    from pcaviz.figures.documents import figure_in

    write_bytes(given.output, figure_in(result, paper, form))
    for note in result.status.notes:
        print(tr("Note: {note}", note=note))


def _save_lesson(path: Path, given: argparse.Namespace, paper: Paper, form: str) -> None:
    if form in ("png", "svg", "gif"):
        raise InputError(tr("A lesson is saved as a .pdf, or into a folder with --format."))
    lesson = (document := read_lesson(path)).pages
    start_without_window()
    from pcaviz.figures.documents import figure_paths, handout, save_figures

    if form == "pdf":
        refuse_to_replace([given.output], given.force)
        write_bytes(given.output, handout(lesson, paper))
    else:
        refuse_to_replace(figure_paths(lesson, given.output, given.format), given.force)
        save_figures(lesson, paper, given.output, given.format)
    for note in document.notes + notes_on_changes(lesson):
        print(tr("Note: {note}", note=note))


def save_usual_figures(state: State, looks: dict[str, str], path: Path) -> None:
    state = with_settings(state.set("view", "components"), looks)
    pages = [
        state.updated({"view": view, f"{VIEWS[view].settings}.mode": mode}) for view, mode in USUAL
    ]
    scenes = tuple(Scene(tr(tabs_of(page.view)[page.mode].title), "", page) for page in pages)
    start_without_window()
    from pcaviz.figures.documents import handout

    write_bytes(path, handout(scenes, Paper()))


def _state_for(given: argparse.Namespace) -> State:
    view = VIEWS[given.view]
    given.photo = True if view.slots == ("photo",) else given.photo
    state = shown(State(), content_of(given.file or SAMPLE + view.samples[0], given), given.view)
    if given.keep and state.slot != "photo":
        with about(state.data.table.name):
            state = state.set("data.k", components_to_keep(state.data, given.keep))
    if given.select and state.slot != "photo":
        with about(state.data.table.name):
            state = fit_result(state).finding(given.select, partly=False)
    return with_settings(
        state, {flag: text for flag, text in vars(given).items() if text is not None}
    )


def with_settings(state: State, typed: dict[str, Any]) -> State:
    """Those of the state's view, by their options."""
    options, settings = options_of(state.view), all_settings()
    for flag in typed.keys() & {flag for other in VIEWS for flag in options_of(other)}:
        if flag not in options:
            raise InputError(
                tr("{option} is not a setting of {view}.", option=flag, view=state.view)
            )
    values, by_name = {}, {}
    for flag, path in options.items():
        if flag in typed and settings[path].offered:
            by_name[path] = typed[flag]
        elif flag in typed:
            values[path] = value_of(flag, settings[path], typed[flag])
    for path, text in by_name.items():  # only the view can say what a name stands for
        result = next(results_of(state.updated(values)))
        with about(state.data.table.name):
            values[path] = result.position_named(text, settings[path].offered(result))  # type: ignore[misc]
    # In the order of their declaration, so that none resets another.
    return state.updated({path: values[path] for path in options.values() if path in values})
