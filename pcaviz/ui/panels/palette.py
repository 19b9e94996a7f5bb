"""The Palette panel."""

from pathlib import Path
from typing import ClassVar

import numpy as np
from PySide6.QtWidgets import QApplication

from pcaviz.core.palette import MOST_COLOURS
from pcaviz.io.palettes import hex_of, save_palette
from pcaviz.io.pictures import check_png_name
from pcaviz.io.write import write_bytes
from pcaviz.model.photo import encoded
from pcaviz.model.scene import scene_of
from pcaviz.model.scenes.palette import PaletteScene
from pcaviz.model.state import State
from pcaviz.ui.form import Form
from pcaviz.ui.main_control import Dial
from pcaviz.ui.panel import Modes, Panel
from pcaviz.ui.pointer import Drag, Pointer

STARTS = {"random": "Random pixels", "kmeans++": "k-means++", "tuned": "Tuned default"}


class ViewPanel(Panel[PaletteScene]):
    MODES: ClassVar[Modes] = {
        "compare": (
            "Compare",
            "K-means groups the pixels by colour and paints each with its group’s mean. A pixel"
            " then needs only the number of its colour. PSNR measures what is left: higher is"
            " better.",
            "scroll to zoom in on a smooth area, and lower K until bands appear.",
        ),
        "steps": (
            "Steps",
            "Each iteration gives every pixel its nearest colour, and moves every colour to the"
            " mean of its pixels. The cost never rises, but where it ends depends on the start.",
            "press Try again a few times, and compare the final costs.",
        ),
        "quality": (
            "Quality",
            "Each doubling of K costs one more bit for every pixel, and buys a few more decibels.",
            "find the K beyond which you see no gain.",
        ),
        "pca": (
            "Against PCA",
            "K-means keeps every edge and drops colours; PCA of patches keeps the colours and"
            " blurs detail. PCA gets no more bits than K-means, with its basis and mean counted.",
            "zoom in at K = 4, and compare the two kinds of damage.",
        ),
    }

    def build(self, form: Form) -> None:
        with form.only("compare"):
            form.segments(
                "Show", "palette.show", {"beside": "Beside", "wipe": "Wipe", "error": "Error"}
            )
            form.check("Dither", "palette.dither")
        with form.only("steps"):
            form.number("Colours K", "palette.k", 2, MOST_COLOURS)
            form.choice("Start", "palette.start", STARTS)
            with form.only(lambda: self.state.palette.start != "tuned"):
                form.number("Seed", "palette.seed", 0, 999_999)
                form.buttons({"Try again": self.advancing("palette.seed")})
        with form.only(lambda: self.last and self.state.mode in ("compare", "steps")):
            form.buttons({"Save indexed PNG…": self._save_indexed})
            form.buttons({"Copy hex": self._copy_hex, "Save palette…": self._save_palette})

    def dial(self) -> Dial:
        scene = self.scene
        if scene.run:
            last = len(scene.run) - 1
            return Dial(
                "Iteration", "palette.step", 0, last, scene.step, steps=True, stops=scene.stops
            )
        powers = {2**bits: str(2**bits) for bits in range(1, 9)}
        return Dial("Colours K", "palette.k", 2, MOST_COLOURS, scene.k, powers, stops=scene.stops)

    def can_drag(self, pointer: Pointer) -> bool:
        return pointer.pane == "cloud" or self._on_wipe(pointer)

    def press(self, pointer: Pointer) -> Drag | None:
        if pointer.pane == "cloud":
            return self.turning(pointer, "palette.turn")
        if self._on_wipe(pointer):
            return self.dragging(pointer, self._wiped)
        return self.picking(pointer, "palette.step" if pointer.pane == "cost" else "palette.k")

    def _wiped(self, pointer: Pointer) -> State:
        share = float(pointer.spot[0] / self.scene.photo.rgb.shape[1])
        return self.state.set("palette.wipe", min(max(share, 0), 1))

    def _on_wipe(self, pointer: Pointer) -> bool:
        """When the photo is zoomed, a drag away from the wipe's edge pans it."""
        settings = self.state.palette
        if (settings.mode, settings.show, pointer.pane) != ("compare", "wipe", "result"):
            return False
        edge = settings.wipe * self.scene.photo.rgb.shape[1]
        return not self.state.zooms or bool(abs(pointer.spot[0] - edge) < 2 * pointer.reach)

    def _copy_hex(self) -> None:
        def copy(colours: np.ndarray) -> None:
            QApplication.clipboard().setText("\n".join(map(hex_of, colours)))
            self.files.messages.flash("Copied the palette.")

        self.files.from_finished_scene(lambda scene: scene.picture.palette.colours, copy)

    def _save_indexed(self) -> None:
        state = self.state

        def write(path: Path) -> None:
            check_png_name(path)
            write_bytes(path, encoded(_palette_scene(state).picture).content)

        self.files.save(
            self.files.ask_save("Save indexed PNG", f"{state.palette.k}-colours", {"png": "PNG"}),
            write,
        )

    def _save_palette(self) -> None:
        state = self.state

        def write(path: Path) -> None:
            scene = _palette_scene(state)
            save_palette(path, scene.picture.palette, scene.photo.name)

        self.files.save(
            self.files.ask_save("Save palette", "palette", {"gpl": "GIMP palette", "csv": "CSV"}),
            write,
        )


def _palette_scene(state: State) -> PaletteScene:
    """The picture on show, at full size."""
    scene = scene_of(state)
    assert isinstance(scene, PaletteScene)
    return scene
