"""The figure command, which saves one view's figure or exports a lesson."""

import argparse
import re
from contextlib import suppress
from pathlib import Path

from pcaviz.cli.arguments import (
    FILE_HELP,
    SAMPLE,
    add_data_arguments,
    content_of,
    count,
)
from pcaviz.cli.documents import (
    add_document_arguments,
    check_save,
    open_document,
    refuse_document_options,
    save_document,
)
from pcaviz.cli.figure_edits import with_edits_applied
from pcaviz.cli.lesson import export_lesson
from pcaviz.cli.options import add_option, flag_of
from pcaviz.cli.qt import load_qt, start_without_window
from pcaviz.cli.saving import check_output, paper_of, save, tell
from pcaviz.cli.view_options import options_of, unheeded, with_settings
from pcaviz.io.languages import spoken
from pcaviz.io.write import write_bytes
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.lesson_file import ENDING, is_lesson
from pcaviz.model.analysis.targets import components_to_keep
from pcaviz.model.data.figure_edits import Box, are_limits
from pcaviz.model.data.samples import SAMPLES
from pcaviz.model.results.base import result_of
from pcaviz.model.results.fit import fit_result
from pcaviz.model.settings.tab import tabs_of
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State, all_settings
from pcaviz.model.state.views import VIEWS
from pcaviz.reports.paper import (
    BACKGROUNDS,
    FORMATS,
    MM,
    SIZES,
    Handout,
    Paper,
    file_format_of,
)
from pcaviz.reports.style_file import read_style
from pcaviz.support.errors import InputError, about
from pcaviz.support.settings import settings_of
from pcaviz.text.wording import msg, tr

USAGE = msg("VIEW [FILE] -o OUT [options]")
EXAMPLES = (
    "pcaviz figure overview mydata.csv -o overview.png",
    "pcaviz figure components sample:wine --mode biplot --size 89mm -o biplot.pdf",
    "pcaviz figure talk.pcaviz -o talk.html",
)
DESCRIPTION = msg("Save a view's figure, or a lesson's figures, with no display.")
USUAL_FIGURES = [  # the view and tab of each page that `pcaviz pca --figures` saves
    ("data", "prepare"),
    *(("components", mode) for mode in ("scree", "scores", "circle", "loadings")),
    ("outliers", "distances"),
]


def size(text: str) -> tuple[float, float] | str:
    """Parse --size into a width and a height in inches, or the name of one of SIZES."""
    if sides := re.fullmatch(r"([\d.]+)(?:mm|in)?x([\d.]+)(mm|in)?", text.lower()):
        unit = MM if "mm" in text.lower() else 1
        return float(sides[1]) * unit, float(sides[2]) * unit
    if text not in SIZES:
        raise argparse.ArgumentTypeError(
            tr("give WIDTHxHEIGHT in inches, or with mm, or one of {names}", names=", ".join(SIZES))
        )
    return text


def limits(text: str) -> Box:
    """Parse --limits into the left, right, bottom and top of the axes."""
    with suppress(ValueError):
        left, right, bottom, top = map(float, text.split(","))
        box = (left, right, bottom, top)
        if are_limits(box) and left < right and bottom < top:
            return box
    raise argparse.ArgumentTypeError(tr("give the lower and upper limit of each axis"))


def add_arguments(parser: argparse.ArgumentParser, words: list[str]) -> None:
    """Add the figure command's options. `words` is the command line, which may name a view."""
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
    page = parser.add_argument_group(tr("page"))
    add = page.add_argument
    add(
        "--size",
        type=size,
        help=tr("{names}, WxH in inches, or WxHmm", names=", ".join(SIZES)),
    )
    add(
        "--dpi",
        type=count,
        help=tr("by default 200, or 600 for a journal’s size or a TIFF under 12 inches"),
    )
    add("--background", choices=BACKGROUNDS, default=Paper.background)
    add("--title", default="")
    add(
        "--sentence",
        action=argparse.BooleanOptionalAction,
        help=tr("the sentence above the figure, which a journal’s size leaves out by default"),
    )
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
    _add_view_settings(parser, words)
    add_data_arguments(parser)
    add_document_arguments(parser)
    parser.add_argument(
        "--select", metavar="ROWS", help=tr("pick these rows out, by name or number")
    )
    parser.add_argument(
        "--against", metavar="ROWS", help=tr("in Overview, compare the selection with these rows")
    )


def _add_view_settings(parser: argparse.ArgumentParser, words: list[str]) -> None:
    """Add an option for each setting of every view. Help lists only the named view's.

    The other views' options are accepted so that using one gets a plain explanation.
    """
    load_qt()  # listing a view's tabs imports its figures, which need Qt
    named = next((word for word in words if word in VIEWS), "")
    visible = options_of(named) if named else {}
    group = parser.add_argument_group(tr("settings of {view}", view=named)) if visible else parser
    options = dict(visible)
    for view in VIEWS:
        options |= {flag: path for flag, path in options_of(view).items() if flag not in visible}
    settings = all_settings()
    for flag, path in options.items():
        add_option(group, flag, settings[path], hidden=flag not in visible)
    if not visible:
        parser.epilog = tr("For a view’s settings: pcaviz figure VIEW --help")


def run(given: argparse.Namespace) -> None:
    """Save the figure, or export the lesson, that the options describe."""
    form = file_format_of(given.output)
    check_save(given)
    if spoken() == "zh":  # before any words are chosen, since there may be no font for them
        start_without_window()
    if (given.view == "lesson" and given.file) or (
        given.view not in VIEWS and is_lesson(Path(given.view))
    ):
        opened = open_document(Path(given.file or given.view), given)
        export_lesson(opened.document, given, form)
        tell(opened.notes, save_document(opened.document, given))
        return
    refuse_document_options(given)
    if given.view not in VIEWS:
        raise InputError(
            tr(
                "There is no view “{view}”. The views are {names}.",
                view=given.view,
                names=", ".join(VIEWS),
            )
        )
    paper = paper_of(given, form)
    check_output(given, form)
    state = with_edits_applied(_state_for(given), given, paper)
    result = result_of(state)
    save(result, given, paper, form)
    tell(unheeded(given, result), save_document(Document(screen=state), given))


def save_usual_figures(state: State, point_styles: dict[str, str], path: Path) -> None:
    """Save a PDF with one page for each of USUAL_FIGURES."""
    start_without_window()
    state = with_settings(state.set("view", "components"), point_styles)
    pages = [
        state.updated({"view": view, f"{VIEWS[view].settings}.mode": mode})
        for view, mode in USUAL_FIGURES
    ]
    pages = [page for page in pages if not page.lacks_rows]
    scenes = tuple(Scene(tr(tabs_of(page.view)[page.mode].title), "", page) for page in pages)
    from pcaviz.export.handout import handout

    write_bytes(path, handout(scenes, Paper()))


def _state_for(given: argparse.Namespace) -> State:
    """Load the data into the chosen view, and apply the style, selection and settings given."""
    view = VIEWS[given.view]
    if view.slots == ("photo",):
        given.photo = True
    state = shown(State(), content_of(given.file or SAMPLE + view.samples[0], given), given.view)
    if given.keep and state.slot != "photo":
        with about(state.data.table.name):
            state = state.set("data.k", components_to_keep(state.data, given.keep))
    if given.style:
        state = read_style(given.style).applied(state)
    for path, rows in (("data.compared", given.against), ("data.selection", given.select)):
        if rows and state.slot != "photo":
            with about(state.data.table.name):
                found = fit_result(state, needed=0).finding(rows, partly=False)
            state = state.set(path, found.data.selection)
    return with_settings(
        state, {flag: text for flag, text in vars(given).items() if text is not None}
    )
