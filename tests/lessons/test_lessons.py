import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from pcaviz import InputError
from pcaviz.io.source import Source
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.lesson_file import VERSION, read_lesson, save_lesson
from pcaviz.lessons.scene_text import PageText, scene_prose
from pcaviz.lessons.unused import without_unused
from pcaviz.model.data.setup import PointEdits
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import open_source, shown
from pcaviz.model.state.state import State
from pcaviz.workspace.snapshot import Snapshot
from pcaviz.workspace.workspace import Workspace
from tests.readings import missing_from, numbers_in, words_of
from tests.states import EVERY_MODE, sample, small_state, state_of

FIXTURE = Path(__file__).parents[1] / "fixtures" / "version-1.pcaviz"


def test_every_view_and_mode_comes_back_the_same(tmp_path):
    lesson = tuple(
        Scene.of(small_state(*where), "t", "c") for where in EVERY_MODE if where[1] != "race"
    )
    save_lesson(path := tmp_path / "a.pcaviz", Document(lesson))
    again = read_lesson(path).scenes
    assert [result_of(s.state).sentence for s in again] == [
        result_of(s.state).sentence for s in lesson
    ]
    assert path.stat().st_size < 50_000  # iris is stored once, and MNIST not at all


def test_a_lesson_holds_its_own_data_but_no_path_and_no_other_open_file(write, tmp_path):
    source = write("name,a,b\n<b>é,1,2\ny,3,5\nz,4,4", "own.csv")
    state = shown(state_of("palette", "cat"), open_source(Source(source)), "plane")
    state = result_of(state).with_point(0, np.array([-1.0, 0.5]))
    save_lesson(path := tmp_path / "a.pcaviz", Document((Scene.of(state, "Títle"),)))
    source.unlink()
    (scene,) = read_lesson(path).scenes
    with zipfile.ZipFile(path) as archive:
        index = archive.read("lesson.json").decode()
    assert tmp_path.name not in index
    assert json.loads(index)["pictures"] == []
    assert (scene.title, result_of(scene.state).dataset.name_of(0)) == ("Títle", "<b>é")
    assert np.array_equal(result_of(scene.state).points.values, result_of(state).points.values)


def test_sets_are_saved_in_order_so_that_files_can_be_compared(tmp_path):
    state = state_of("plane", "cloud").set("data.flip", frozenset({8, 1}))
    save_lesson(path := tmp_path / "a.pcaviz", Document((Scene.of(state, "t"),)))
    with zipfile.ZipFile(path) as archive:
        assert b'"flip":[1,8]' in b"".join(archive.read("lesson.json").split())


def test_a_version_1_file_still_opens_whole():
    table, images, photo = read_lesson(FIXTURE).scenes
    assert (table.title, table.caption) == ("Größe", "A moved point, <b>, 数据")
    result = result_of(table.state)
    assert result.dataset.values.tolist() == [[1.5, 2], [3, 5], [4, 4], [9, 1]]
    assert (result.dataset.name_of(1), result.dataset.labels[1], result.selected.tolist()) == (
        "y",
        "b",
        [False, True, True, False],
    )
    assert (table.state.zooms, table.state.data.preparation.ddof) == (
        (("plane", (0, 10, 0, 6)),),
        0,
    )
    assert (result_of(images.state).pca.count, result_of(images.state).k) == (100, 7)
    assert (photo.state.photo.alpha.tolist(), photo.state.palette.k) == ([[0, 128], [255, 255]], 2)


THEN = json.loads(FIXTURE.with_name("version-1-tabs.json").read_text("utf-8"))


@pytest.mark.parametrize("title", THEN)
def test_each_tab_of_a_version_1_file_shows_the_numbers_that_it_did(title, tmp_path):
    """The JSON has what the last program to write version 1 showed."""
    old = read_lesson(FIXTURE.with_name("version-1-tabs.pcaviz"))
    save_lesson(path := tmp_path / "again.pcaviz", without_unused(old))
    for document in (old, read_lesson(path)):
        result = result_of(next(scene.state for scene in document.scenes if scene.title == title))
        words = words_of(result)
        if result.state.mode == "elbow":
            words += " " + " ".join(f"{run.cost:.4f}" for run in result.curve.values())
        assert missing_from(words, THEN[title]) == []
    with zipfile.ZipFile(path) as archive:
        assert b"skipped remark" not in archive.read("lesson.json")


@pytest.mark.parametrize(
    "changes",
    [
        {"data.subset.missing": "mean", "data.subset.edits": PointEdits(deleted=frozenset({1, 9}))},
        {"data.subset.missing": "pca", "data.subset.edits": PointEdits(deleted=frozenset({1, 9}))},
        {"data.subset.missing": "pca", "data.subset.fill_components": 1, "data.subset.count": 19},
        {"data.subset.edits": PointEdits(((30, 3, 2.5),), 1, frozenset({0}))},
        {"data.subset.count": 12, "data.subset.edits": PointEdits(deleted=frozenset({3}))},
        {"data.subset.classes": frozenset("bc")},
        {"data.subset.count": 19},
    ],
)
@pytest.mark.parametrize("view", ["components", "clusters", "classify"])
def test_taking_out_unused_data_changes_no_number(write, view, changes):
    rows = np.random.default_rng(0).normal(size=(30, 3)).round(3).astype(str)
    rows[4, 1] = ""
    lines = [f"r{n},secret{n % 2}x,{'abc'[n // 10]},{','.join(row)}" for n, row in enumerate(rows)]
    data = open_source(Source(write("\n".join(["name,note,label,a,b,c", *lines]))))
    state = shown(State(), data, view).updated(changes)
    trimmed = without_unused(Document(screen=state)).screen
    before, after = result_of(state), result_of(trimmed)
    assert trimmed.data.table.columns == ("name", "label", "a", "b", "c")
    assert numbers_in(words_of(after)) == numbers_in(words_of(before))
    assert np.array_equal(after.fitted()[0].values, before.fitted()[0].values)
    assert np.array_equal(after.fitted()[0].rows, before.fitted()[0].rows)


def test_a_version_2_file_shows_the_numbers_and_the_plain_captions_that_it_did():
    """The JSON has what the last program to write version 2 showed."""
    document = read_lesson(path := FIXTURE.with_name("version-2.pcaviz"))
    then, last = json.loads(path.with_suffix(".json").read_text("utf-8")), document.scenes[-1]
    assert ([scene.title for scene in document.scenes], document.unknown) == (list(then), ())
    for scene in document.scenes:
        assert missing_from(words_of(result_of(scene.state)), then[scene.title]) == [], scene.title
    assert {s.style.outlines for s in (last.state, last.changed, document.screen)} == {"data"}
    (line,) = scene_prose(last.caption, result_of(last.state), PageText())
    assert "".join(span.text for span in line.spans) == r"- 2*3*4 costs $x$ in a_b_ `c` \* {kept}"


def test_a_later_version_gets_a_clear_message(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.pcaviz", "w") as archive:
        archive.writestr("lesson.json", json.dumps({"version": VERSION + 1}))
    with pytest.raises(InputError, match="later version"):
        read_lesson(path)


def test_a_drag_is_one_step_to_undo():
    workspace, drag = Workspace(), object()
    workspace.set("view", "palette")
    for k in (3, 4, 5):
        workspace.set("palette.k", k, drag)
    workspace.undo()
    assert workspace.state == replace(State(), view="palette")
    workspace.redo()
    assert (workspace.state.palette.k, workspace.can_redo) == (5, False)


def test_a_scene_keeps_no_value_of_data_that_it_does_not_show():
    clusters = result_of(state_of("clusters", "blobs")).with_centre(0, np.zeros(2))
    scene = Scene.of(shown(clusters, sample("cat")), "Cat")
    assert (scene.state.table, scene.state.clusters.centres) == (None, ())


def test_a_caption_leaves_with_the_data_that_it_was_about():
    workspace = Workspace()
    workspace.record(Snapshot(lesson=(Scene.of(state_of("plane", "iris"), "Iris"),)))
    workspace.go_to(0)
    workspace.set("plane.x", 2)
    assert workspace.scene.title == "Iris"
    workspace.commit(shown(workspace.state, sample("ring"), "plane"))
    assert workspace.scene is None


def test_version_1_scenes_with_ties_and_deleted_rows_open_whole_with_corrected_numbers():
    """The JSON has what the last program to write version 1 showed."""
    path = FIXTURE.with_name("version-1-edges.pcaviz")
    then, document = json.loads(path.with_suffix(".json").read_text("utf-8")), read_lesson(path)
    assert ([scene.title for scene in document.scenes], document.unknown) == (list(then), ())
    for scene, trimmed in zip(document.scenes, without_unused(document).scenes, strict=True):
        result = result_of(scene.state)
        assert numbers_in(words_of(result_of(trimmed.state))) == numbers_in(words_of(result))
        if deleted := scene.state.data.subset.edits.deleted:
            assert not deleted & {*result.split.training.rows, *result.split.test.rows}


@pytest.mark.parametrize("version", [3, 4])
def test_a_file_of_version_3_or_4_opens_whole(version):
    """The JSON has what the last program to write version 3 showed. Both hold one lesson."""
    document = read_lesson(path := FIXTURE.with_name(f"version-{version}.pcaviz"))
    then = json.loads(path.with_name("version-3.json").read_text("utf-8"))
    assert ([scene.title for scene in document.scenes], document.unknown) == (list(then), ())
    for scene in document.scenes:
        assert missing_from(words_of(result_of(scene.state)), then[scene.title]) == []
    prepare, biplot, palette, _ = (scene.state for scene in document.scenes)
    assert prepare.mode == "prepare"
    assert prepare.figure_edits.pane("data/prepare/given").notes[0].text == "a note"
    for state in (biplot, document.screen):
        assert state.figure_edits.group("species", "setosa").colour == "#112233"
    assert palette.figure_edits.text("Original") == "Before"
    assert (document.multi_panel.across, document.multi_panel.titles) == (2, True)


def test_a_file_of_version_5_opens_whole():
    """The JSON has what the program showed when it wrote the file."""
    document = read_lesson(path := FIXTURE.with_name("version-5.pcaviz"))
    then = json.loads(path.with_suffix(".json").read_text("utf-8"))
    assert ([scene.title for scene in document.scenes], document.unknown) == (list(then), ())
    results = {scene.title: result_of(scene.state) for scene in document.scenes}
    for title, result in results.items():
        assert missing_from(words_of(result), then[title]) == []
    steps = results["alone"].state.data.table.steps
    assert [step.kind for step in steps] == ["join", "correction", "renaming", "grouping"]
    assert results["alone"].dataset.rows.tolist() == list(range(4, 20))
    assert results["compared"].comparison.others.tolist() == list(range(10, 16))
    assert results["groups"].keys == ["p", "q"]
    assert results["clusters"].named.given_names == ["heavy", ""]


def test_a_file_of_version_6_opens_whole():
    """The JSON has what the program showed when it wrote the file."""
    document = read_lesson(path := FIXTURE.with_name("version-6.pcaviz"))
    then = json.loads(path.with_suffix(".json").read_text("utf-8"))
    assert ([scene.title for scene in document.scenes], document.unknown) == (list(then), ())
    results = {scene.title: result_of(scene.state) for scene in document.scenes}
    for title, result in results.items():
        assert missing_from(words_of(result), then[title]) == []
    assert results["intervals"].intervals.resamples == 100
    assert results["categories"].dataset.levels.names == ["soil: clay", "soil: peat", "soil: sand"]
    assert results["gaps"].dataset.estimated.sum() == 4
    assert results["matrix"].pca.count == 36


def test_a_version_1_plane_keeps_the_way_that_its_components_faced(tmp_path):
    with (
        zipfile.ZipFile(FIXTURE) as old,
        zipfile.ZipFile(path := tmp_path / "a.pcaviz", "w") as new,
    ):
        index = json.loads(old.read("lesson.json"))
        index["scenes"][0]["state"]["plane"]["facing"] = [-1, 0, 0, -1]
        for name in old.namelist():
            new.writestr(name, json.dumps(index) if name == "lesson.json" else old.read(name))
    usual, turned = (result_of(read_lesson(own).scenes[0].state) for own in (FIXTURE, path))
    assert turned.plane.axes.tolist() == (-usual.plane.axes).tolist()
