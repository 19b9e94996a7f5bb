"""The controls of the Links tab, and what a click does in it."""

from typing import Any

from pcaviz.model.state.state import State
from pcaviz.text.wording import shortened, tr
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.form import Bound
from pcaviz.ui.panels.base import Panel
from pcaviz.views.overview.links.result import LinksResult


def add_links_controls(panel: Panel[Any]) -> None:
    """Add the list and the button that do from the keyboard what a click on a cell does."""
    form = panel.form

    def choose(line: int, _drag: object) -> None:
        panel.workspace.set("overview.colour", panel.result.links[line].name)

    def on_map(result: LinksResult) -> State:
        return result.on_map(result.chosen, int(result.shares[result.chosen].argmax()))

    with (
        form.only("links"),
        form.only(lambda: isinstance(panel.last, LinksResult) and panel.last.links),
    ):
        form.choice(
            tr("Column"),
            Bound(lambda: panel.result.chosen, choose),
            lambda: [shortened(link.name) for link in panel.result.links],
        )
        form.buttons({tr("Colour the map by it"): lambda: panel.attempt(on_map)})
        form.text(tr("Click a cell to see that component on the map, coloured by that column."))


def press_on_links(panel: Panel[Any], pointer: Pointer) -> Drag | None:
    """Go to the map of the cell under the pointer."""
    if pointer.picked is None or pointer.secondary or not isinstance(panel.last, LinksResult):
        return None
    line, component = divmod(pointer.picked, panel.last.components_shown)
    panel.attempt(lambda result: result.on_map(line, component))
    return Drag()
