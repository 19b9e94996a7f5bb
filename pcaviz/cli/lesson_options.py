"""Which options each kind of a lesson's output heeds, so that none is ignored in silence."""

import argparse

from pcaviz.cli.options import flag_of
from pcaviz.cli.view_options import options_of_any_view, typed_options
from pcaviz.model.state.opening import READ_OPTIONS
from pcaviz.reports.paper import ANIMATIONS, PIXEL_FORMATS, Handout
from pcaviz.support.settings import settings_of
from pcaviz.text.wording import tr

WEB_PAGE = {"--title"}
ANY_FIGURE = {"--size", "--dpi", "--background"}
FOLDER = ANY_FIGURE | {"--format"}
PANELS = ANY_FIGURE | {"--title", "--caption", "--numbers", "--panels", "--across"}
ONE_FIGURE = ANY_FIGURE | {"--title", "--caption", "--numbers", "--sentence", "--panel"}
ONE_SCENE = ONE_FIGURE | {"--scene"}
HANDOUT = {flag_of(name) for name in settings_of(Handout)}
OF_ANY_OUTPUT = WEB_PAGE | FOLDER | PANELS | ONE_SCENE | HANDOUT
# These change one figure, and each scene keeps its own.
OF_A_SCENE = {"--reword", "--named", "--limits", "--flip", "--select", "--against", "--keep"}


def heeded_by_handout(layout: Handout) -> set[str]:
    """Return the options of a PDF. Slides have a size, and sheets a number of figures."""
    if layout.size:
        return HANDOUT | {"--background"}
    return HANDOUT - {"--per-page"} | {"--background", "--size"}


def unheeded_by_lesson(given: argparse.Namespace, heeded: set[str], form: str) -> list[str]:
    """Warn of each typed option that changes nothing in a lesson's output.

    `heeded` has the options of that kind of output, and `form` is the ending of its name.
    """
    typed, idle = typed_options(given), OF_ANY_OUTPUT - heeded
    if (given.format if "--format" in heeded else form) not in (*PIXEL_FORMATS, *ANIMATIONS):
        idle.add("--dpi")
    if not (given.data or given.annotations or given.project):  # no file of data is read
        idle |= {flag_of(name) for name in READ_OPTIONS}
    notes = [
        tr("{option} has no effect on a lesson. Change its scenes in the window.", option=option)
        for option in sorted(typed & (OF_A_SCENE | options_of_any_view()))
    ]
    return notes + [
        tr("{option} has no effect on {name}.", option=option, name=given.output.name)
        for option in sorted(typed & idle)
    ]
