import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from pcaviz import InputError
from pcaviz.io.samples import resource
from pcaviz.io.source import Source
from pcaviz.model.lesson import Slide
from pcaviz.model.lesson_file import read_lesson, save_lesson
from pcaviz.model.opening import open_source, shown
from pcaviz.model.scene import scene_of
from pcaviz.model.state import State
from pcaviz.model.workspace import Moment, Workspace
from tests.states import EVERY_MODE, sample, small_state, state_of

FIXTURE = Path(__file__).parents[1] / "fixtures" / "version-1.pcaviz"


def test_every_view_and_mode_comes_back_the_same(tmp_path):
    lesson = tuple(
        Slide.of(small_state(*where), "t", "c") for where in EVERY_MODE if where[1] != "race"
    )
    save_lesson(path := tmp_path / "a.pcaviz", lesson)
    again = read_lesson(path)
    assert [scene_of(s.state).sentence for s in again] == [
        scene_of(s.state).sentence for s in lesson
    ]
    assert path.stat().st_size < 50_000  # iris is stored once, and MNIST not at all


def test_a_lesson_holds_its_own_data_but_no_path_and_no_other_open_file(write, tmp_path):
    source = write("name,a,b\n<b>é,1,2\ny,3,5\nz,4,4", "own.csv")
    state = shown(state_of("palette", "cat"), open_source(Source(source)), "plane")
    state = scene_of(state).with_point(0, np.array([-1.0, 0.5]))
    save_lesson(path := tmp_path / "a.pcaviz", (Slide.of(state, "Títle"),))
    source.unlink()
    (slide,) = read_lesson(path)
    with zipfile.ZipFile(path) as archive:
        index = archive.read("lesson.json").decode()
    assert tmp_path.name not in index
    assert json.loads(index)["pictures"] == []
    assert (slide.title, scene_of(slide.state).dataset.name_of(0)) == ("Títle", "<b>é")
    assert np.array_equal(scene_of(slide.state).points.values, scene_of(state).points.values)


def test_a_version_1_file_still_opens_whole():
    table, images, photo = read_lesson(FIXTURE)
    assert (table.title, table.caption) == ("Größe", "A moved point, <b>, 数据")
    scene = scene_of(table.state)
    assert scene.dataset.values.tolist() == [[1.5, 2], [3, 5], [4, 4], [9, 1]]
    assert (scene.dataset.name_of(1), scene.dataset.labels[1], scene.selected.tolist()) == (
        "y",
        "b",
        [False, True, True, False],
    )
    assert (table.state.zooms, table.state.data.ddof) == ((("plane", (0, 10, 0, 6)),), 0)
    assert (scene_of(images.state).pca.count, scene_of(images.state).k) == (100, 7)
    assert (photo.state.photo.alpha.tolist(), photo.state.palette.k) == ([[0, 128], [255, 255]], 2)


def test_a_later_version_gets_a_clear_message(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.pcaviz", "w") as archive:
        archive.writestr("lesson.json", '{"version": 2}')
    with pytest.raises(InputError, match="later version"):
        read_lesson(path)


@pytest.mark.parametrize("name", ["plane", "digits", "colours"])
def test_the_sample_lessons(name):
    lesson = read_lesson(resource(f"lessons/{name}.pcaviz"))
    assert len(lesson) >= 8
    assert all(slide.caption and scene_of(slide.state).sentence for slide in lesson)


def test_a_drag_is_one_step_to_undo():
    workspace, drag = Workspace(), object()
    workspace.set("view", "palette")
    for k in (3, 4, 5):
        workspace.set("palette.k", k, drag)
    workspace.undo()
    assert workspace.state == replace(State(), view="palette")
    workspace.redo()
    assert (workspace.state.palette.k, workspace.can_redo) == (5, False)


def test_a_slide_keeps_no_value_of_data_that_it_does_not_show():
    clusters = scene_of(state_of("clusters", "blobs")).with_centre(0, np.zeros(2))
    slide = Slide.of(shown(clusters, sample("cat")), "Cat")
    assert (slide.state.table, slide.state.clusters.placed) == (None, ())


def test_a_caption_leaves_with_the_data_that_it_was_about():
    workspace = Workspace()
    workspace.record(Moment(lesson=(Slide.of(state_of("plane", "iris"), "Iris"),)))
    workspace.go_to(0)
    workspace.set("plane.x", 2)
    assert workspace.slide.title == "Iris"
    workspace.commit(shown(workspace.state, sample("ring"), "plane"))
    assert workspace.slide is None
