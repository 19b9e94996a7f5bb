"""Changes a figure by clicks on its parts. The window and the Save figure preview both use it."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QMenu, QWidget

from pcaviz.drawing.handles import Handle
from pcaviz.drawing.placed_pane import PlacedPane
from pcaviz.drawing.theme import EM
from pcaviz.model.data.figure_edits import FigureEdits, Note, PaneEdits
from pcaviz.model.state.state import State
from pcaviz.pages.page import Hit
from pcaviz.text.wording import shortened, tr
from pcaviz.ui.canvas.group_menu import fill_group_menu
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.figure_dialogs import ask_limits, ask_words
from pcaviz.ui.controls.widgets import menu_item

Change = Callable[[State], State]
# Commits a change. It is also given what was clicked, the drag that the change is part of (so that
# a drag is one step to undo), and whether the change is for the clicked panel only.
Apply = Callable[[Change, Hit, Hashable, bool], object]
SLACK = 3  # a press that moves less than this is a click


class Editing:
    """Turns clicks, drags and menu choices in a figure into changes, which go to `apply`."""

    def __init__(self, parent: QWidget, apply: Apply) -> None:
        self._parent, self._apply, self._menu = parent, apply, QMenu(parent)

    def press(self, hit: Hit, pointer: Pointer, corner: QPoint) -> Drag | None:
        """Handle a left press, and return its drag, or None if nothing editable was hit.

        A double-click rewords the part, and a drag moves it. A click on a legend's symbol opens its
        group's menu at the screen position `corner`.
        """
        if (handle := hit.handle) is None:
            return None
        if pointer.double:  # once the press is over, or the figure would keep hold of the mouse
            QTimer.singleShot(0, self._parent, partial(self._reword, hit, handle))
            return Drag()
        gesture, moved = object(), False

        def move(at: Pointer) -> None:
            nonlocal moved
            moved = moved or bool(np.hypot(*(at.page - pointer.page)) > SLACK)
            if moved and hit.placed and handle.moves:
                self._change_pane(
                    hit, partial(_dragged, hit, handle, at.page - pointer.page), gesture
                )

        def end() -> None:
            if handle.symbol and not moved:
                self._fill_for_group(self.new_menu(), hit, handle)
                self._menu.popup(corner + QPoint(0, 12))

        return Drag(move, end)

    def new_menu(self) -> QMenu:
        """Return an empty pop-up menu, and delete the previous one."""
        self._menu.deleteLater()  # with its submenus
        self._menu = QMenu(self._parent)
        return self._menu

    def fill(self, menu: QMenu, hit: Hit, spot: np.ndarray) -> None:
        """Add to `menu` the edits that a right-click at `spot` offers."""
        if handle := hit.handle:
            self._fill_for_handle(menu, hit, handle)
            menu.addSeparator()
        if placed := hit.placed:
            self._fill_for_pane(menu, hit, placed, spot)
        for column, name in hit.page.result.hidden_groups:
            show = partial(
                self._change_edits,
                hit,
                partial(FigureEdits.with_group, column=column, name=name, hidden=False),
            )
            menu_item(menu, tr("Show {name}", name=shortened(str(name))), show)
        if hit.page.result.state.figure_edits:
            menu.addSeparator()
            menu_item(
                menu,
                tr("Undo all changes to the figures"),
                partial(self._change_edits, hit, lambda _: FigureEdits()),
            )

    def _fill_for_handle(self, menu: QMenu, hit: Hit, handle: Handle) -> None:
        """Add the items for the title, label, note, name or legend that was clicked."""
        number, pane_edits = (
            handle.number,
            hit.placed.styling.pane_edits if hit.placed else PaneEdits(""),
        )
        is_note = handle.moves in ("note", "tip")
        if handle.words or is_note:
            menu_item(menu, tr("Reword…"), partial(self._reword, hit, handle))
        if handle.shows:
            self._fill_for_group(menu, hit, handle)
        if is_note and number is not None:
            menu_item(
                menu,
                tr("Delete the note"),
                partial(self._change_pane, hit, lambda pane: pane.with_note(number, None)),
            )
        elif number is not None:
            menu_item(
                menu,
                tr("Remove this name"),
                partial(self._change_edits, hit, lambda edits: edits.naming([number], False)),
            )
        if handle.moves == "legend" and pane_edits.legend:
            menu_item(
                menu,
                tr("Put it back in its place"),
                partial(self._change_pane, hit, lambda pane: replace(pane, legend=None)),
            )
        elif handle.moves == "name" and (words := handle.words) and words in dict(pane_edits.moved):
            menu_item(
                menu,
                tr("Put it back in its place"),
                partial(self._change_pane, hit, lambda pane: pane.moving(words, None)),
            )

    def _fill_for_pane(self, menu: QMenu, hit: Hit, placed: PlacedPane, spot: np.ndarray) -> None:
        """Add the items for a whole pane: a note, a title, axis limits and flipping components."""
        if placed.frame.holds(spot):
            menu_item(menu, tr("Add a note here…"), partial(self._add_note, hit, placed, spot))
        title = Handle(placed.bounds, placed.title)
        if not any(handle.words == title.words for handle in placed.handles()):
            menu_item(menu, tr("Add a title…"), partial(self._reword, hit, title))
        if placed.can_set_limits:
            menu_item(menu, tr("Set axis limits…"), partial(self._set_limits, hit, placed))
        flips = getattr(hit.page.result.state.content, "flip", ())
        for component, name in hit.page.result.flippable(placed.pane.components).items():
            flip = partial(
                self._apply,
                partial(_flipped, component + 1, component + 1 not in flips),
                hit,
                None,
                False,
            )
            menu_item(menu, tr("Flip {component}", component=name), flip)

    def _fill_for_group(self, menu: QMenu, hit: Hit, handle: Handle) -> None:
        """Add the items for the group whose legend entry was clicked."""
        fill_group_menu(menu, handle, hit.page.result.state, partial(self._change_edits, hit))

    def _reword(self, hit: Hit, handle: Handle) -> None:
        """Ask for new words for a title, label or note, and apply them. An emptied note goes."""
        result, number = hit.page.result, handle.number
        if handle.editable:
            words, original = handle.editable.words, handle.editable.original
            text = ask_words(self._parent, result.figure_edits.source(words, original), original)
            if text is not None:
                change = partial(result.reworded, words=words, source=text, original=original)
                self._apply(change, hit, None, words.kind == "title")
        elif hit.placed and number is not None:
            note = hit.placed.styling.pane_edits.notes[number]
            if (text := ask_words(self._parent, note.text, "")) is not None:
                reworded = replace(note, text=text) if text else None
                self._change_pane(hit, lambda pane: pane.with_note(number, reworded))

    def _add_note(self, hit: Hit, placed: PlacedPane, spot: np.ndarray) -> None:
        """Ask for a note's text, and add it with its tip at `spot`."""
        if text := ask_words(self._parent, "", ""):
            inwards = np.where(spot < placed.frame.area.middle, 1, -1) * [4 * EM, 2.5 * EM]
            tip, offset = map(placed.styling.mirrored, (placed.frame.to_data(spot), inwards))
            note = Note(text, tip, offset, _row_at(hit, spot))
            self._change_pane(hit, lambda pane: pane.with_note(len(pane.notes), note))

    def _set_limits(self, hit: Hit, placed: PlacedPane) -> None:
        """Ask for a pane's axis limits, apply them, and reset any zooming."""
        accepted, box = ask_limits(self._parent, placed.frame.box, placed.free_axes)
        if accepted:
            self._change_pane(
                hit,
                lambda pane: replace(pane, limits=placed.stored_limits(box) if box else None),
                unzoom=True,
            )

    def _change_edits(
        self, hit: Hit, change: Callable[[FigureEdits], FigureEdits], panel_only: bool = False
    ) -> None:
        """Apply a change to the state's figure edits."""
        self._apply(
            lambda state: state.with_figure_edits(change(state.figure_edits)), hit, None, panel_only
        )

    def _change_pane(
        self,
        hit: Hit,
        change: Callable[[PaneEdits], PaneEdits],
        gesture: Hashable = None,
        unzoom: bool = False,
    ) -> None:
        """Apply a change to the edits of the clicked pane. `unzoom` also resets all zooming."""
        assert hit.placed
        key = hit.placed.styling.pane_edits.key

        def changed(state: State) -> State:
            figure_edits = state.figure_edits.with_pane(change(state.figure_edits.pane(key)))
            state = state.with_figure_edits(figure_edits)
            return state.reset("zooms") if unzoom else state

        self._apply(changed, hit, gesture, True)


def _flipped(number: int, flipped: bool, state: State) -> State:
    """Set whether a component, counted from 1, is flipped.

    It sets and does not toggle, so that applying it to several scenes makes them agree.
    """
    others = state.data.flip - {number}
    return state.set("data.flip", others | {number} if flipped else others)


def _row_at(hit: Hit, spot: np.ndarray) -> int | None:
    """Return the data row that is drawn near a point of the page, if any."""
    pointer = Pointer(hit.pane, spot)
    return hit.page.result.row_near(pointer.pane, pointer.spot, pointer.reaches / 2)


def _dragged(hit: Hit, handle: Handle, shift: np.ndarray, pane: PaneEdits) -> PaneEdits:
    """Return a pane's edits with a legend, name, note or note's tip moved by `shift`."""
    placed = hit.pane
    plot, mirrored = placed.frame.area, placed.styling.mirrored
    if handle.moves == "legend":
        x, y = placed.legend.area.middle + shift
        if y < plot.top or x > plot.right:  # off the plot, it goes back to its usual place
            return replace(pane, legend=None)
        return replace(
            pane, legend=(float((x - plot.left) / plot.width), float((y - plot.top) / plot.height))
        )
    middle = np.array(plot.nearest(handle.area.middle + shift))
    if handle.moves == "name":
        assert handle.words
        return pane.moving(handle.words, mirrored(middle - handle.point))
    assert handle.number is not None
    note, shown = placed.styling.pane_edits.notes[handle.number], placed.notes[handle.number]
    tip, text = (
        (middle, np.array(shown.area.middle)) if handle.moves == "tip" else (shown.tip, middle)
    )
    moved = replace(note, tip=mirrored(placed.frame.to_data(tip)), offset=mirrored(text - tip))
    row = _row_at(hit, tip) if handle.moves == "tip" else note.row
    return pane.with_note(handle.number, replace(moved, row=row))
