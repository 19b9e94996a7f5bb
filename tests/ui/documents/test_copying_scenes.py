"""Scenes are copied between documents, and K-means is remembered with its data."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from PySide6.QtCore import QMimeData
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pcaviz.io.source import Source
from pcaviz.lessons.copying import arrival_of, packed, unpacked
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.lesson_file import read_lesson
from pcaviz.lessons.shared_data import state_on
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import open_source, shown
from pcaviz.model.state.state import State
from pcaviz.ui.documents.scene_clipboard import SCENE_TYPE
from tests.states import state_of
from tests.ui.driver import LEFT

FRAME = pd.DataFrame(
    np.random.default_rng(0).normal(size=(30, 4)),
    pd.Index([f"s{n}" for n in range(30)], name="name"),
    [*"abcd"],
).assign(kind=[*"xyz"] * 10, remark=[f"private {n}" for n in range(30)])


@pytest.fixture
def whole(tmp_path):
    FRAME.to_csv(path := tmp_path / "marks.csv")
    return shown(State(), open_source(Source(path)), "components")


def part_of(state, classes, features):
    state = replace(state, table=state.data.with_roles(features=features))
    return state.set("data.subset.classes", frozenset(classes))


def travelled(state):
    return unpacked(packed(Scene.of(state, "Scene"))).scenes[0]


def add_scene(app, state):
    app.workspace.commit_replacing(state)
    app.settle()
    app.expect("OK")
    app.keys("Ctrl+N")


def copy_scene(app, number):
    scenes = app.window.scenes.list
    app.window.activateWindow()
    app.breathe()
    QTest.mouseClick(
        scenes.viewport(), LEFT, pos=scenes.visualItemRect(scenes.item(number)).center()
    )
    app.keys("Ctrl+C")


def choose(app, text):
    next(a for a in app.window.actions() if a.text().replace("&", "") == text).trigger()
    app.settle()


def tables_in(app):
    return Document(app.workspace.now.scenes).subjects()


def test_a_copy_has_only_what_the_scene_uses(whole):
    table = travelled(part_of(whole, "x", (2, 3))).state.data.table
    assert table.columns == ("name", "b", "c", "kind")
    assert set(table.texts[0].names) == set(FRAME.index[::3]) and table.texts[3].names == ("x",)
    assert set(table.values(1)) == set(whole.data.table.values(2)[::3])


def test_scenes_of_one_table_share_it_in_another_window_and_undo_takes_each_back(
    start, whole, tmp_path
):
    first, second = start(), start()
    states = [part_of(whole, "x", (2, 3, 4)), part_of(whole, "yz", (1, 2)), whole]
    for state in states:
        add_scene(first, state)
    for number in range(3):
        before = second.workspace.now
        copy_scene(first, number)
        second.keys("Ctrl+V")
        assert second.workspace.now.position == number and second.window.isWindowModified()
        second.keys("Ctrl+Z")
        assert second.workspace.now == before
        choose(second, "Paste scene")
        if number == 1:
            assert len(tables_in(second)) == 1
    assert len(tables_in(second)) == 1
    second.expect(path := tmp_path / "copy.pcaviz")
    second.keys("Ctrl+S")
    second.wait(path.exists)
    for scene, state in zip(read_lesson(path).scenes, states, strict=True):
        found, wanted = result_of(scene.state).dataset, result_of(state).dataset
        assert_array_equal(found.values, wanted.values)
        assert found.features == wanted.features and scene.changed is None
        assert found.row_names.texts(slice(None)) == wanted.row_names.texts(slice(None))


def test_a_scene_uses_the_very_table_that_is_open(start, whole):
    app = start()
    add_scene(app, part_of(whole, "y", (2, 4)))
    copy_scene(app, 0)
    app.keys("Ctrl+V")
    assert len(app.workspace.now.lesson) == 2 and tables_in(app) == {whole.data.table}
    assert app.result.dataset.features == ["b", "d"] and len(app.result.dataset) == 10
    app.canvas.setFocus()
    app.keys("Ctrl+C")
    assert QApplication.clipboard().mimeData().hasImage()


@pytest.mark.parametrize("change", [1e-9, np.nan])
def test_a_table_that_differs_in_one_cell_is_other_data(whole, change):
    numbers = whole.data.table.numbers.copy()
    numbers[7, 1] += change
    other = whole.set("data.table", replace(whole.data.table, numbers=numbers, source=None))
    other = other.set("data.subset.missing", "mean")
    arrival = arrival_of(travelled(whole), [other])
    assert arrival.scene.state.subject is not other.subject and not arrival.grown


def test_a_scene_keeps_its_rows_when_its_table_grows(whole):
    few = travelled(whole.set("data.subset.count", 9)).state
    arrival = arrival_of(travelled(whole), [few])
    after = state_on(few, arrival.grown)
    assert after.subject is arrival.scene.state.subject
    assert_array_equal(result_of(after).dataset.values, result_of(few).dataset.values)


@pytest.mark.parametrize(("view", "key"), [("palette", "cat"), ("components", "iris")])
def test_a_sample_is_shared_too(view, key):
    state = state_of(view, key)
    assert arrival_of(travelled(state), [state]).scene.state.subject is state.subject


@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_damaged_clipboard_gets_a_message(start, whole, kept):
    app, content, file = start(), QMimeData(), packed(Scene.of(whole, "Scene"))
    choose(app, "Paste scene")
    assert app.message == "The clipboard holds no scene."
    content.setData(SCENE_TYPE, file[: int(kept * len(file))])
    QApplication.clipboard().setMimeData(content)
    app.keys("Ctrl+V")
    assert "cut off, damaged" in app.message and not app.workspace.now.lesson


def mentions_k_means(app):
    choose(app, "Copy methods paragraph")
    return "K-means" in QApplication.clipboard().text()


def test_k_means_is_reported_from_when_it_is_run_until_the_data_changes(start, tmp_path):
    app = start("results", "iris")
    app.tab("Clusters")
    assert mentions_k_means(app)
    app.tab("Rows")
    assert not mentions_k_means(app)
    app.click("Clusters", "Components")
    assert mentions_k_means(app)
    app.click("Results")
    assert "cluster" in app.window.updater.current.shown.keys
    app.expect(path := tmp_path / "analysis.pcaviz")
    app.keys("Ctrl+S")
    app.wait(path.exists)
    later = start()
    later.drop(path)
    assert mentions_k_means(later)
    later.click("Leave K-means out")
    assert not mentions_k_means(later)
    app.click("Clusters")
    FRAME.to_csv(other := tmp_path / "other.csv")
    app.drop(other)
    app.click("Results")
    assert app.state.subject.name == "other.csv" and not mentions_k_means(app)


def test_k_means_on_a_views_own_sample_is_not_claimed_for_the_next_views(start):
    app = start()
    app.click("Clusters", "Data", "Results")
    assert not mentions_k_means(app)
