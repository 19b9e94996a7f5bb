"""The Palette panel."""

from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication

from pcaviz.io.palettes import hex_of, save_palette
from pcaviz.io.pictures.photos import check_png_name
from pcaviz.io.write import write_bytes
from pcaviz.model.results.base import result_of
from pcaviz.model.state.state import State
from pcaviz.text.wording import tr
from pcaviz.ui.canvas.pointer import Drag, Pointer
from pcaviz.ui.controls.form import Form
from pcaviz.ui.panels.base import Panel
from pcaviz.views.palette.photo import encoded
from pcaviz.views.palette.result import PaletteResult


class ViewPanel(Panel[PaletteResult]):
    PREPARATION_FOLD = None

    def build(self, form: Form) -> None:
        """Add the buttons that save the indexed picture, and copy or save the palette."""
        with form.only("compare steps"), form.only(lambda: self.last):
            form.buttons({tr("Save indexed PNG…"): self._save_indexed})
        with form.only("compare"), form.only(lambda: self.last):
            form.buttons({tr("Copy hex"): self._copy_hex, tr("Save palette…"): self._save_palette})

    def can_drag(self, pointer: Pointer) -> bool:
        return pointer.pane == "cloud" or self._grabs_wipe(pointer)

    def press(self, pointer: Pointer) -> Drag | None:
        """Spin the RGB cube, drag the wipe, or pick an iteration or a K from a chart."""
        if pointer.secondary:
            return None
        if pointer.pane == "cloud":
            return self.turning(pointer, "palette.turn")
        if self._grabs_wipe(pointer):
            return self.dragging(pointer, self._with_wipe_at)
        return self.picking(pointer, "palette.step" if pointer.pane == "cost" else "palette.k")

    def _with_wipe_at(self, pointer: Pointer) -> State:
        """Return the state with the wipe's edge moved to the pointer."""
        share = float(pointer.spot[0] / self.result.photo.rgb.shape[1])
        return self.state.set("palette.wipe", min(max(share, 0), 1))

    def _grabs_wipe(self, pointer: Pointer) -> bool:
        """Tell whether a drag from here moves the wipe's edge.

        In a zoomed photo it must start near the edge, since a drag elsewhere pans.
        """
        if not (self.last and self.last.has_wipe and pointer.pane == "result"):
            return False
        edge = self.state.palette.wipe * self.result.photo.rgb.shape[1]
        return not self.state.zooms or bool(abs(pointer.spot[0] - edge) < 2 * pointer.reach)

    def _copy_hex(self) -> None:
        """Copy the palette's hex codes to the clipboard, one on each line."""

        def copy(colours: np.ndarray) -> None:
            QApplication.clipboard().setText("\n".join(map(hex_of, colours)))
            self.files.messages.flash(tr("Copied the palette."))

        self.files.saver.from_finished_result(lambda result: result.picture.palette.colours, copy)

    def _save_indexed(self) -> None:
        """Ask for a file, and save the picture in it as an indexed PNG."""
        state = self.state

        def write(path: Path) -> None:
            check_png_name(path)
            write_bytes(path, encoded(_finished_result(state).picture).content)

        self.files.saver.save(
            self.files.saver.ask_save(
                tr("Save indexed PNG"), f"{state.palette.k}-colours", {"png": "PNG"}
            ),
            write,
        )

    def _save_palette(self) -> None:
        """Ask for a file, and save the colours in it as a GIMP palette or as CSV."""
        state = self.state

        def write(path: Path) -> None:
            result = _finished_result(state)
            save_palette(path, result.picture.palette, result.photo.name)

        self.files.saver.save(
            self.files.saver.ask_save(
                tr("Save palette"), "palette", {"gpl": tr("GIMP palette"), "csv": "CSV"}
            ),
            write,
        )


def _finished_result(state: State) -> PaletteResult:
    """Return the state's finished result, whose picture is never a preview."""
    result = result_of(state)
    assert isinstance(result, PaletteResult)
    return result
