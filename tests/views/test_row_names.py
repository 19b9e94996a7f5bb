"""Which rows are named unasked, in each view that names them."""

import json
import zipfile

import numpy as np
import pandas as pd
import pytest

from pcaviz.cli import main
from pcaviz.drawing.area import Area
from pcaviz.drawing.names import Names
from pcaviz.io.source import Source
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.lessons.question import Question
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import open_source, shown
from pcaviz.model.state.state import State
from tests.states import state_of

pytestmark = pytest.mark.usefixtures("qapp")
TABS = [
    ("components", "scores"),
    ("components", "biplot"),
    ("components", "cloud"),
    ("plane", "explore"),
    ("outliers", "distances"),
]


@pytest.fixture
def table(write):
    """Give a function that writes so many named rows, of which the first lies far out."""

    def table(rows):
        values = np.random.default_rng(0).normal(size=(rows, 4))
        values[0] = 9, -8, 7, 9
        names = pd.Index([f"town {n}" for n in range(rows)], name="name")
        return write(pd.DataFrame(values, names, [*"pqrs"]).to_csv())

    return table


def opened(path, view, mode):
    return shown(State(), open_source(Source(path)), view).set(f"{view}.mode", mode)


def named(state):
    """Return the numbers of the rows that the state's figure asks to name."""
    pane = state.tab.panes(result_of(state), Area(0, 0, 1200, 900))[0]
    marks = [mark for mark in pane.marks if isinstance(mark, Names)]
    return {name.row for mark in marks for name in mark.names} - {None}


@pytest.mark.parametrize(("view", "mode"), TABS[:-1])
def test_a_few_rows_are_all_named_and_of_many_the_extremes(table, view, mode):
    assert named(opened(table(60), view, mode)) == set(range(60))
    many = opened(table(61), view, mode)
    assert len(named(many)) == 10 and 0 in named(many)
    assert len(named(many.set(f"{view}.names", True))) == 61
    assert named(many.set(f"{view}.names", False)) == set()
    assert named(state_of(view, "iris", {f"{view}.mode": mode})) == set()


def test_outliers_names_the_extremes_unless_all_are_asked_for(table):
    state = opened(table(40), "outliers", "distances")
    worst = named(state.set("outliers.names", False))
    assert worst < named(state) < named(state.set("outliers.names", True)) == set(range(40))


def test_the_list_turns_names_off_and_undo_brings_them_back(start, table):
    app = start()
    app.drop(table(12))
    app.click("Components")
    app.choose("Row names", "Off")
    assert not app.canvas.page.panes["scores"].names.names
    app.keys("Ctrl+Z")
    assert len(app.canvas.page.panes["scores"].names.names) == 12
    assert app.find("Row names").currentText() == "Automatic"


@pytest.mark.parametrize(("options", "count"), [("", 20), ("--names", 20), ("--no-names", 0)])
def test_the_options_choose_the_names(table, tmp_path, options, count):
    path = tmp_path / "a.svg"
    words = ["figure", "components", str(table(20)), "--size", "20x20", *options.split()]
    assert main([*words, "-o", str(path)]) == 0
    assert path.read_text("utf-8").count(">town ") == count


@pytest.mark.parametrize(("view", "mode"), TABS)
def test_a_document_of_version_4_gains_no_names(table, tmp_path, view, mode):
    state, path = opened(table(30), view, mode), tmp_path / "a.pcaviz"
    save_lesson(path, Document((Scene.of(state, "One"),)))
    assert named(read_lesson(path).scenes[0].state) == named(state)
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    index = json.loads(entries["lesson.json"]) | {"version": 4}
    old = index["scenes"][0]["state"]
    del old["plane"]["names"], old["outliers"]["names"]
    old["components"]["names"] = mode == "cloud"  # which that tab did not heed
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (entries | {"lesson.json": json.dumps(index)}).items():
            archive.writestr(name, content)
    assert named(read_lesson(path).scenes[0].state) == named(state.set(f"{view}.names", False))


@pytest.mark.parametrize("chosen", [None, True])
def test_a_question_can_hold_the_names_back(table, chosen):
    state = opened(table(61), "components", "scores").set("components.names", chosen)
    question = Question("Which?", hidden=frozenset({"components.names"}))
    assert named(state.updated(question.changes(state, answered=False))) == set()
    assert named(state.updated(question.changes(state, answered=True))) == named(state)
