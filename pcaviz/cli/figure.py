"""The figure command."""

import argparse
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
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
from pcaviz.cli.touching import touched
from pcaviz.core.errors import InputError, about
from pcaviz.core.settings import settings_of
from pcaviz.core.wording import msg, tr
from pcaviz.io.results import save_result
from pcaviz.io.write import write_bytes
from pcaviz.model.analysis.targets import components_to_keep
from pcaviz.model.data.samples import SAMPLES
from pcaviz.model.data.setup import positions_named
from pcaviz.model.data.touches import Box, are_limits
from pcaviz.model.lessons.lesson import Document, Lesson, Scene, notes_on_changes
from pcaviz.model.lessons.lesson_file import ENDING, is_lesson, read_lesson
from pcaviz.model.output.paper import (
    BACKGROUNDS,
    FORMATS,
    MM,
    SIZES,
    Handout,
    Paper,
    Wording,
    form_of,
    usual_dpi,
)
from pcaviz.model.output.plate import Figure, Plate
from pcaviz.model.output.style_file import read_style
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
    if sides := re.fullmatch(r"([\d.]+)(?:mm|in)?x([\d.]+)(mm|in)?", text.lower()):
        unit = MM if "mm" in text.lower() else 1
        return float(sides[1]) * unit, float(sides[2]) * unit
    if text not in SIZES:
        raise argparse.ArgumentTypeError(
            tr("give WIDTHxHEIGHT in inches, or with mm, or one of {names}", names=", ".join(SIZES))
        )
    return SIZES[text]


def limits(text: str) -> Box:
    with suppress(ValueError):
        left, right, bottom, top = map(float, text.split(","))
        if are_limits(box := (left, right, bottom, top)) and left < right and bottom < top:
            return box
    raise argparse.ArgumentTypeError(tr("give the lower and upper limit of each axis"))


def options_of(view: str) -> dict[str, str]:
    """The path of the setting behind each option. One that is taken gets its view's name."""
    own, settings = VIEWS[view], all_settings()
    paths = [
        *settings_in(own.settings),
        *["data.k"] * (own.slots != ("photo",)),
        *own.borrows,
        *settings_in("style"),
    ]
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
        help=tr(".png, .svg, .pdf, .tiff or .gif; for a lesson, .pdf, .html or a folder"),
    )
    add("--force", action="store_true", help=tr("replace existing files"))
    add = (page := parser.add_argument_group(tr("page"))).add_argument
    add(
        "--size",
        type=size,
        help=tr("{names}, WxH in inches, or WxHmm", names=", ".join(SIZES)),
    )
    add("--dpi", type=count, help=tr("by default, 200 for PNG, and 600 for TIFF under 12 inches"))
    add("--background", choices=BACKGROUNDS, default=Paper.background)
    add("--title", default="")
    add("--no-sentence", action="store_true", help=tr("leave out the sentence above the figure"))
    add("--panel", default="", help=tr("save only the panel of this name"))
    add("--format", choices=FORMATS, default="png", help=tr("of a lesson's folder of figures"))
    add("--caption", action="store_true", help=tr("print a suggested caption"))
    add("--numbers", action="store_true", help=tr("save the figure’s numbers beside it, as CSV"))
    add(
        "--panels",
        metavar="1,3,4",
        help=tr("a lesson’s scenes on one page; or saved, for its own choice"),
    )
    add("--across", type=count, metavar="N", help=tr("panels in a row"))
    for path, setting in settings_of(Handout).items():
        add_option(page, flag_of(path), setting)
    add = parser.add_argument_group(tr("changes to the figure")).add_argument
    add("--style", type=Path, metavar="FILE", help=tr("a style that was saved in the window"))
    add(
        "--reword",
        action="append",
        default=[],
        metavar="OLD=NEW",
        help=tr(
            "a title, label, group or name; NEW may have *italics*, {sub} and {greek}",
            sub="x_{1}",
            greek="\\alpha",
        ),
    )
    add("--named", metavar="ROWS", help=tr("name these rows"))
    add("--limits", type=limits, metavar="X0,X1,Y0,Y1", help=tr("of the first panel’s axes"))
    for flag, outlines in (("--ellipses", "data"), ("--no-ellipses", "none")):
        add(flag, dest="--outlines", action="store_const", const=outlines, help=argparse.SUPPRESS)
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
    form = form_of(given.output)
    if (given.view == "lesson" and given.file) or (
        given.view not in VIEWS and is_lesson(Path(given.view))
    ):
        _save_lesson(read_lesson(Path(given.file or given.view)), given, form)
        return
    if given.view not in VIEWS:
        raise InputError(
            tr(
                "There is no view “{view}”. The views are {names}.",
                view=given.view,
                names=", ".join(VIEWS),
            )
        )
    paper = _paper(given, form, Paper.size)
    _check_output(given, form)
    _save(result_of(state := touched(_state_for(given), given, paper)), given, paper, form)
    _tell(_unheeded(given, state))


def _paper(given: argparse.Namespace, form: str, usual: tuple[float, float]) -> Paper:
    size, wording = given.size or usual, Wording(given.title, sentence=not given.no_sentence)
    dpi = usual_dpi(form, size) if given.dpi is None else given.dpi
    (paper := Paper(size, dpi, given.background, wording, given.panel)).check()
    return paper


def _check_output(given: argparse.Namespace, form: str) -> None:
    if form not in (*FORMATS, "gif"):
        raise InputError(
            tr(
                "{name}: A figure's name must end in .png, .svg, .pdf, .tiff or .gif.",
                name=given.output.name,
            )
        )
    refuse_to_replace([given.output], given.force)


def _save(figure: Figure, given: argparse.Namespace, paper: Paper, form: str) -> None:
    start_without_window()
    from pcaviz.figures.documents import figure_in
    from pcaviz.figures.export import laid_out

    tables = {}
    if given.numbers:
        from pcaviz.model.output.numbers import numbers_beside

        refuse_to_replace(list(tables := numbers_beside(figure, given.output)), given.force)
    write_bytes(given.output, figure_in(figure, paper, form))
    for path, table in tables.items():
        save_result(path, table)
    page = laid_out(figure, paper)
    _tell(() if isinstance(figure, Plate) else figure.status.notes, page.notes)
    if given.caption:
        from pcaviz.model.output.caption import caption_of

        print(caption_of(figure, paper.panel), *page.cut_off)


def _unheeded(given: argparse.Namespace, state: State | None) -> list[str]:
    """Options that change nothing in this tab or, with no state, in a lesson."""
    typed = {name if name[0] == "-" else f"--{name}" for name, own in vars(given).items() if own}
    if state is None:
        settings = {flag for view in VIEWS for flag in options_of(view)}
        idle = {"--reword", "--named", "--limits", "--flip", "--select", *settings}
        text = msg("{option} has no effect on a lesson. Change its scenes in the window.")
    else:
        tabs = {flag: all_settings()[path].tabs for flag, path in options_of(state.view).items()}
        tabs["--named"] = "scores biplot distances"
        idle = {flag for flag, own in tabs.items() if own and state.mode not in own.split()}
        text = msg("{option} has no effect in this tab.")
    return [tr(text, option=option) for option in sorted(idle & typed)]


def _tell(*notes: Sequence[str]) -> None:
    for note in chain(*notes):
        print(tr("Note: {note}", note=note))


def _save_lesson(document: Document, given: argparse.Namespace, form: str) -> None:
    style = given.style and read_style(given.style)
    lesson = tuple(s.mapped(style.applied) if style else s for s in document.pages)
    if given.panels or (
        form in FORMATS and form != "pdf" and any(s.panel is not None for s in lesson)
    ):
        paper = _paper(given, form, document.plate.size)
        _check_output(given, form)
        setup = (
            document.plate if given.across is None else replace(document.plate, across=given.across)
        )
        _save(Plate.of(_as_panels(lesson, given.panels), setup), given, paper, form)
    elif form in (*FORMATS, "gif") and form != "pdf":
        raise InputError(
            tr(
                "A lesson is saved as a .pdf or .html file, into a folder with --format, or with"
                " --panels."
            )
        )
    else:
        _save_pages(lesson, given, form)
    _tell(document.notes, notes_on_changes(lesson), _unheeded(given, None))


def _as_panels(lesson: Lesson, text: str | None) -> Lesson:
    if text in (None, "saved"):
        return lesson
    numbers = [f"{n + 1}" for n in range(len(lesson))]
    try:
        return tuple(
            replace(lesson[n], panel=lesson[n].panel or "")
            for n in positions_named(numbers, text or "")
        )
    except InputError:
        raise InputError(
            tr("Its scenes are numbered from 1 to {last}.", last=len(lesson))
        ) from None


def _save_pages(lesson: Lesson, given: argparse.Namespace, form: str) -> None:
    paper = _paper(given, "pdf" if form == "pdf" else given.format, Paper.size)
    start_without_window()
    from pcaviz.figures.documents import figure_paths, notes_on_pages, save_figures
    from pcaviz.figures.handout import handout
    from pcaviz.figures.web import web_page

    if form in ("html", "htm"):
        refuse_to_replace([given.output], given.force)
        write_bytes(given.output, web_page(lesson, given.title or given.output.stem))
    elif form == "pdf":
        refuse_to_replace([given.output], given.force)
        write_bytes(given.output, handout(lesson, paper, _handout(given)))
    else:
        refuse_to_replace(figure_paths(lesson, given.output, given.format), given.force)
        save_figures(lesson, paper, given.output, given.format)
    _tell(notes_on_pages(lesson, paper))


def _handout(given: argparse.Namespace) -> Handout:
    typed = {path: vars(given)[flag_of(path)] for path in settings_of(Handout)}
    chosen = {
        path: value_of(flag_of(path), setting, typed[path])
        for path, setting in settings_of(Handout).items()
        if typed[path] is not None
    }
    return replace(Handout("a4" if "per_page" in chosen else Handout.paper), **chosen)


def save_usual_figures(state: State, looks: dict[str, str], path: Path) -> None:
    state = with_settings(state.set("view", "components"), looks)
    pages = [
        state.updated({"view": view, f"{VIEWS[view].settings}.mode": mode}) for view, mode in USUAL
    ]
    scenes = tuple(Scene(tr(tabs_of(page.view)[page.mode].title), "", page) for page in pages)
    start_without_window()
    from pcaviz.figures.handout import handout

    write_bytes(path, handout(scenes, Paper()))


def _state_for(given: argparse.Namespace) -> State:
    view = VIEWS[given.view]
    given.photo = True if view.slots == ("photo",) else given.photo
    state = shown(State(), content_of(given.file or SAMPLE + view.samples[0], given), given.view)
    if given.keep and state.slot != "photo":
        with about(state.data.table.name):
            state = state.set("data.k", components_to_keep(state.data, given.keep))
    state = read_style(given.style).applied(state) if given.style else state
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
