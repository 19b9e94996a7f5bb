"""Reconstruct, in the window."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider

from pcaviz.reports.script import script_of
from tests.copied_code import Run, assert_agrees


def test_the_slider_runs_live_over_all_of_mnist(start):
    app, pictures = start("reconstruct", "mnist"), []
    slider = app.find("Components", QSlider)
    assert (slider.minimum(), slider.maximum(), app.result.pca.count) == (
        0,
        app.result.pca.rank,
        70_000,
    )
    assert slider.x_of(6) - slider.x_of(5) > 8
    app.slide(0, 1, 5, during=lambda: pictures.append((app.result.k, app.canvas.grab().toImage())))
    assert [k for k, _ in pictures] == [0, 1, 5]
    assert pictures[0][1] != pictures[1][1] != pictures[2][1]
    app.slide(slider.maximum())
    assert_allclose(app.result.rebuilt, app.result.examples.clean, atol=1e-6)
    assert (app.readout("Variance kept"), app.readout("Error, original units")) == ("100%", "0")


def test_mnists_known_answers_by_mouse(start):
    app = start("reconstruct", "mnist")
    app.click("Images", "More")
    app.choose("Fit on", "First 60,000")
    app.type("Aim for", "99%")
    assert app.result.k == 331
    app.click("Standardise")
    app.type("Aim for", "90%")
    assert app.result.k == 236
    app.choose("Divisor", "n")
    app.choose("Fit on", "First 1,000")
    for digits, error, k in (((), "569.45", 95), (("0",), "445.18", 49)):
        app.click(*digits)
        app.slide(1)
        assert (app.result.pca.count, app.readout("Error, standardised")) == (1000, error)
        app.type("Aim for", "100")
        assert app.result.k == k


def test_examples_scores_and_drawing(start):
    app = start("reconstruct", "mnist", {"data.subset.count": 300})
    first = app.result.examples.clean
    app.click("Other examples")
    second = app.result.examples.clean
    assert not np.array_equal(first, second)
    app.poke("originals", (40, 10))
    assert (app.state.mode, app.result.examples.clean.tolist()) == ("one", second[1:2].tolist())
    QTest.keyClick(app.find("PC1 score", QSlider), Qt.Key.Key_End)
    assert app.result.pca.transform(app.result.rebuilt, 1).item() == pytest.approx(
        4 * app.result.pca.eigenvalues[0] ** 0.5
    )
    app.tab("Draw")
    app.drag("originals", (14, 5), (14, 22))
    drawing = app.result.examples.clean.reshape(28, 28)
    assert (drawing[13, 14], drawing[13, 3]) == (255, 0)


def test_play_sweeps_k_until_it_is_paused(start):
    app = start("reconstruct", "mnist", {"data.subset.count": 100})
    app.click("Play")
    app.wait(lambda: app.state.data.k == 2)
    app.click("Play")
    QTest.qWait(300)
    assert app.state.data.k == 2


def test_holding_out_mnist_uses_its_test_set(start):
    app = start("reconstruct", "mnist")
    app.click("Images", "Test on held-out images")
    assert (app.result.pca.count, str(app.result.source)) == (60_000, "Held-out images")
    assert app.readout("Held-out error") != app.readout("Error, original units")


def test_the_test_set_stays_out_of_the_fit_when_digits_are_chosen(start):
    app = start("reconstruct", "mnist", {"data.subset.classes": frozenset("18")})
    app.click("Images", "Test on held-out images", "8")
    assert (app.result.pca.count, str(app.result.source)) == (6742, "Held-out images")


def test_a_digit_and_its_reconstruction_are_on_the_screen(start):
    app = start("reconstruct", "mnist", {"data.subset.count": 60, "data.k": 3})
    app.tab("One image")
    wanted = {"originals": app.result.examples.clean, "reconstructions": app.result.rebuilt}
    for pane, row in wanted.items():
        digit = row.reshape(28, 28, 1).clip(0, 255)
        assert np.abs(app.picture_in(pane, digit.shape) - digit).mean() < 2


def test_reconstruct_says_where_it_stops_saving(start):
    app = start("reconstruct", "mnist", {"data.subset.count": 100})
    assert (app.readout("In the original"), app.readout("No saving from k")) == ("78,400", "88")
    for k, stored in ((87, "77,692"), (88, "78,576")):
        app.type("Components number", str(k))
        assert app.readout("Values stored") == stored


def test_play_goes_on_from_where_it_was_paused(start):
    app, seen = start("reconstruct", "mnist", {"data.subset.count": 60}), []
    app.click("Play")
    app.wait(lambda: app.state.data.k == 2)
    app.click("Play")
    paused = app.state.data.k
    app.workspace.subscribe(lambda: seen.append(app.state.data.k))
    app.click("Play", "Play")
    assert seen[0] == paused + 1


def test_what_is_rubbed_out_is_restored_from_the_rest_as_k_grows(start):
    app = start("reconstruct", "mnist", {"data.subset.count": 1000})
    app.tab("Restore")
    band, place = app.result.damage.rubbed, app.pixel("originals", (9, 5))
    app.drag("originals", (9, 5), (9, 22))
    whole, rubbed = app.result.damage.whole, app.result.damage.rubbed
    assert app.pixel("originals", (9, 5)) == place
    assert rubbed.reshape(28, 28)[13, [9, 20]].tolist() == [True, False]
    assert np.array_equal(app.result.restored[~rubbed], whole[~rubbed])
    errors = []
    app.slide(0, 50, during=lambda: errors.append(app.result.error))
    assert errors[0] == 1 and errors[1] < 0.5
    app.click("Start again")
    assert np.array_equal(app.result.damage.rubbed, band)
    app.keys("Ctrl+Z")
    assert np.array_equal(app.result.damage.rubbed, rubbed)


def test_the_keys_rub_out_too_and_copied_code_restores_the_same(start):
    app = start("reconstruct", "mnist", {"data.subset.count": 100})
    app.tab("Restore")
    app.canvas.setFocus()
    app.keys(*["Left"] * 14, "Space", "Up", "Up", "Space")
    assert [len(stroke) for stroke in app.state.reconstruct.rubbed] == [3]
    assert_agrees(Run(script_of(app.result).text()), app.result)
