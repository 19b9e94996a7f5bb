"""The list of views, where data opens, and the controls that are in sight."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from pcaviz.drawing.theme import THEMES
from pcaviz.io.bundled import resource
from pcaviz.model.settings.tab import tabs_of
from pcaviz.model.state.views import ENTRIES, VIEWS, entry_of
from pcaviz.text.wording import tr
from tests.pixels import pixels_of
from tests.states import small_state
from tests.ui.driver import cut_off

SMALL_SCREENS = [(1024, 768), (1280, 720)]


def highlighted(app):
    return [button.text() for button in app.window.navigation.buttons if button.isChecked()]


def test_every_view_is_in_one_of_at_most_twelve_entries():
    assert len(ENTRIES) <= 12
    assert sorted(view for entry in ENTRIES for view in entry.views) == sorted(VIEWS)


def test_each_entry_has_keys_of_its_own(start):
    app = start("components", "iris")
    app.workspace.commit(app.state.set("images", small_state("reconstruct", "").images))
    for entry in ENTRIES:
        app.keys(entry.keys)
        assert (app.state.view, highlighted(app)) == (entry.views[0], [entry.title])


def test_one_tab_bar_leads_through_two_views_and_the_entry_keeps_its_place(start):
    app = start("algebra", "iris")
    app.tab("SVD")
    assert (app.state.view, app.state.mode, highlighted(app)) == ("routes", "svd", ["Algebra"])
    app.click("Plane", "Algebra")
    assert (app.state.view, app.state.mode) == ("routes", "svd")
    app.tab("Projection")
    app.keys("Ctrl+]")
    assert (app.state.view, app.state.mode) == ("routes", "matrices")
    app.keys("Ctrl+Z")
    tabs = app.window.stage.tabs
    assert (app.state.view, tabs.tabText(tabs.currentIndex())) == ("algebra", "Projection")


def assert_list_fits(app, size):
    """Check the entries with their lines in full, and then closed up over a lesson's scenes."""
    buttons = app.window.navigation.buttons
    for button in buttons:
        assert button.shows_purpose and button.fitted_purpose == button.purpose
        assert button.height() >= 2 * button.fontMetrics().height()
    app.drop(resource("lessons/plane.pcaviz"))
    assert app.window.size().toTuple() == size and not list(cut_off(app.window.stage))
    app.click(tr("Edit the lesson"))
    assert all(not b.shows_purpose and b.purpose in b.toolTip() for b in buttons)
    assert app.window.scenes.list.height() > 200
    assert app.window.size().toTuple() == size


@pytest.mark.parametrize("size", SMALL_SCREENS)
def test_the_list_fits_a_small_screen(start, size):
    assert_list_fits(start(size=size), size)


@pytest.mark.parametrize("size", SMALL_SCREENS)
def test_the_list_fits_a_small_screen_in_each_language(start, size, language):
    assert_list_fits(start(size=size), size)


def test_the_icons_follow_the_theme(start):
    app = start()
    for _ in THEMES:
        app.keys("Ctrl+T")
        theme = THEMES[app.window.appearance.theme]
        for button in app.window.navigation.buttons:
            icon = pixels_of(button.grab().toImage())[8:-8, 7:30].astype(int)
            colour = theme.rgb("paper" if button.isChecked() else "data")
            assert np.abs(icon - colour).max(axis=2).min() < 8, button.text()


def test_a_table_opens_in_overview_with_its_notice_and_is_one_click_away(start, write):
    values = np.random.default_rng(0).normal(size=(30, 3))
    rows = "".join(f"{n},{a},{b},{c}\n" for n, (a, b, c) in enumerate(values, 1))
    app = start()
    app.drop(write("id,a,b,c\n" + rows))
    assert (app.state.view, highlighted(app)) == ("overview", ["Overview"])
    assert "id (" in app.message
    app.click("Data")
    assert app.find("Table preview").model().index(0, 0).data() == "1"


def test_images_open_in_overview_and_two_features_in_plane(start, write, tmp_path):
    images = np.random.default_rng(0).integers(256, size=(20, 8, 8), dtype=np.uint8)
    np.save(path := tmp_path / "faces.npy", images)
    app = start()
    app.drop(path)
    assert (app.state.view, app.result.state.slot) == ("overview", "images")
    app.drop(write("a,b\n1,2\n3,5\n4,4"))
    assert app.state.view == "plane"


@pytest.mark.parametrize(
    "view", ["components", "outliers", "results", "plane", "space", "algebra", "classify"]
)
def test_the_scaling_is_in_sight_and_stays_in_its_place(start, view):
    app, places = start(view, "iris"), set()
    for tab in (tab for own in entry_of(view).views for tab in tabs_of(own).values()):
        app.tab(tab.title)
        for name, scale in (("Centre only", "center"), ("Standardise", "standardize")):
            app.click(name)
            assert app.result.state.data.preparation.scale == scale
            places.add(app.find("Scaling").mapTo(app.window, QPoint()).toTuple())
    assert len(places) == 1
