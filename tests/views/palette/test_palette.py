"""Palette, in the window."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.ui.driver import PLAIN


def test_the_palette_follows_its_slider_and_saves_what_it_shows(start, tmp_path):
    app, counts = start("palette", "cat"), []
    app.slide(2, 8, during=lambda: counts.append(len(app.result.picture.palette)))
    assert counts == [2, 8]
    app.expect(path := tmp_path / "out.png")
    app.click("Save indexed PNG…", "Copy hex")
    picture = app.result.picture
    assert app.readout("PNG file") == f"{path.stat().st_size:,} bytes"
    with Image.open(path) as image:
        assert np.array_equal(image.convert("RGB"), picture.palette.colours[picture.indices])
    assert len(QApplication.clipboard().text().split()) == 8


def test_the_bird_takes_65920_bits(start, outside):
    app = start()
    app.drop(outside / "course/bird_small.png")
    captions = [app.canvas.page.panes[name].pane.caption for name in ("original", "result")]
    assert [str(lines[-1]).split("= ")[1] for lines in captions] == ["393,216 bits", "65,920 bits"]
    assert app.result.picture.psnr == pytest.approx(26.16, abs=0.05)


def test_both_photos_zoom_together(start):
    app = start("palette", "cat")
    at = app.canvas.position_of("original", (100, 100))
    wheel = QWheelEvent(
        at,
        app.canvas.mapToGlobal(at),
        QPoint(),
        QPoint(0, 360),
        Qt.MouseButton.NoButton,
        PLAIN,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(app.canvas.viewport(), wheel)
    app.settle()
    left, right = (app.canvas.page.panes[name].frame.box for name in ("original", "result"))
    assert left == right
    assert left[1] - left[0] < 300


def test_pixels_and_swatches_point_to_each_other(start):
    app = start("palette", "cat")
    entry = app.result.picture.indices[150, 200]
    assert app.hover("result", (199.5, 150.5))[0].startswith(f"Colour {entry + 1}: #")
    assert app.hover("swatches", (2.5, 0.1))[0].startswith("Colour 3")
    assert "result" in app.canvas.overlay


def test_the_wipe_and_dithering(start):
    app = start("palette", "cat")
    plain = app.result.picture.psnr
    app.click("Wipe", "Dither")
    app.drag("result", (225, 100), (90, 100))
    assert app.state.palette.wipe == pytest.approx(0.2, abs=0.01)
    assert app.result.picture.psnr < plain


def test_stepping_through_lloyds_iterations_on_a_photo(start):
    app = start("palette", "cat", {"palette.k": 6})
    app.tab("Steps")
    costs = [app.readout("Cost")]
    for press in ("Next", "Next", "Back"):
        app.click(press)
        costs.append(app.readout("Cost"))
    assert float(costs[0].replace(",", "")) > float(costs[1]) > float(costs[2])
    assert costs[3] == costs[1]
    first = app.result.run[0].centres
    app.click("Try again")
    assert not np.array_equal(app.result.run[0].centres, first)


def test_pca_gets_no_more_bits_than_k_means(start):
    app = start("palette", "cat")
    app.tab("Against PCA")
    assert 0.9 < app.result.patches.code.total / app.result.bits.compressed <= 1
    assert len(app.result.curve) == len(app.result.patch_curve) == 8


def test_the_photo_and_its_palette_version_are_on_the_screen(start):
    app = start("palette", "cat", {"palette.k": 2})
    picture = app.result.picture
    wanted = {"original": app.result.photo.rgb, "result": picture.palette.colours[picture.indices]}
    for pane, rgb in wanted.items():
        assert np.abs(app.picture_in(pane, rgb.shape) - rgb).mean() < 5
