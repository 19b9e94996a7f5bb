"""Nothing too large is written to a lesson or a style, or read from one."""

import json
import math
import zipfile
from dataclasses import replace

import pytest

from pcaviz import InputError
from pcaviz.lessons import lesson_file
from pcaviz.lessons.lesson import Document, MultiPanelSetup, Scene
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.lessons.question import Question
from pcaviz.model.data.figure_edits import FigureEdits, Note, PaneEdits, Words
from pcaviz.model.data.setup import PointEdits
from pcaviz.reports.style_file import read_style, save_style
from tests.states import small_state


def lesson(changes=None, view="components", **own):
    scene = Scene.of(small_state(view, None).updated(changes or {}), "t")
    return Document((replace(scene, **own),))


def with_notes(*notes):
    return lesson({"data.figure_edits": FigureEdits(panes=(PaneEdits("scores", notes=notes),))})


TOO_LARGE = [
    ("added", lambda: lesson({"data.subset.edits": PointEdits(added=10**8)})),
    ("added", lambda: lesson({"data.subset.edits": PointEdits(added=10**5)}, "reconstruct")),
    ("moved", lambda: lesson({"data.subset.edits": PointEdits(((0, 0, math.inf),))})),
    ("count", lambda: lesson({"data.subset.count": 10**30})),
    ("caption", lambda: lesson(caption="x" * 100_001)),
    ("title", lambda: lesson(title="x" * 1001)),
    ("stops", lambda: lesson(stops=tuple(range(101)))),
    ("choices", lambda: lesson(question=Question(choices=("x" * 5001,)))),
    ("scenes", lambda: Document((Scene("", "", None),) * 2001)),
    ("size", lambda: Document(multi_panel=MultiPanelSetup((1e9, 5.0)))),
    ("tip", lambda: with_notes(Note("a", (math.nan, 0.0), (0.0, 0.0)))),
    ("offset", lambda: with_notes(Note("a", (0.0, 0.0), (1e100, 0.0)))),
    ("notes", lambda: with_notes(*[Note("a", (0.0, 0.0), (0.0, 0.0))] * 1001)),
]


@pytest.mark.parametrize(("field", "make"), TOO_LARGE)
def test_a_limit_holds_on_writing_and_on_reading(field, make, tmp_path, monkeypatch):
    path = tmp_path / "a.pcaviz"
    with pytest.raises(InputError, match=f"a.pcaviz: “{field}”"):
        save_lesson(path, make())
    assert not path.exists()
    monkeypatch.setattr(lesson_file, "check_sizes", lambda _: None)
    save_lesson(path, make())
    with pytest.raises(InputError, match=f"a.pcaviz: “{field}”"):
        read_lesson(path)


def test_a_long_caption_and_centres_of_many_features_come_back_whole(tmp_path):
    centres = ((0.5,) * 784,) * 20
    state = small_state("clusters", None, "mnist")
    scene = Scene.of(state.set("clusters.centres", centres), "t", "word " * 20_000)
    save_lesson(path := tmp_path / "a.pcaviz", Document((scene,)))
    (again,) = read_lesson(path).scenes
    assert (again.caption, again.state.clusters.centres) == (scene.caption, centres)


@pytest.mark.parametrize(
    "box", [(0, 1e-320, 1e308, -1e308), (0, math.nan, 0, 1), (0, 1, 2, 2), (0, 1e308, 0, 1)]
)
def test_a_zoom_that_cannot_be_drawn_is_dropped(box, tmp_path):
    sound = ("biplot", (0, 1, 0, 1))
    state = replace(small_state("components", None), zooms=(("scores", box), sound))
    save_lesson(path := tmp_path / "a.pcaviz", Document((Scene("", "", state, state),), state))
    assert [own.zooms for own in read_lesson(path).states()] == [(sound,)] * 3


def test_a_file_cannot_name_more_tables_than_its_scenes_could_use(tmp_path):
    index = {"version": 3, "scenes": [], "tables": [{"bundled": "iris"}] * 10_001, "pictures": []}
    with zipfile.ZipFile(path := tmp_path / "a.pcaviz", "w") as archive:
        archive.writestr("lesson.json", json.dumps(index))
    with pytest.raises(InputError, match="“tables” has more than 10,000"):
        read_lesson(path)


@pytest.mark.parametrize(("count", "letters", "fault"), [(1, 5001, "“words”"), (300, 4000, "1 MB")])
def test_a_style_has_the_same_limits_both_ways(count, letters, fault, tmp_path):
    words = [({"kind": "text", "key": str(n)}, "x" * letters) for n in range(count)]
    figure_edits = FigureEdits(tuple((Words(**key), text) for key, text in words))
    path = tmp_path / "style.json"
    with pytest.raises(InputError, match=fault):
        save_style(path, small_state("components", None).with_figure_edits(figure_edits))
    path.write_text(json.dumps({"format": "pcaviz style", "version": 1, "words": words}))
    with pytest.raises(InputError, match=fault):
        read_style(path)
