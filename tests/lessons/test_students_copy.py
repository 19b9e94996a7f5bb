"""The files that a lecturer makes for students on the command line."""

import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from pcaviz.cli import main
from pcaviz.io.source import Source
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.lessons.question import Question
from pcaviz.lessons.scene_text import page_text_of, scene_prose
from pcaviz.lessons.steps import figure_of
from pcaviz.model.state.opening import open_source, shown
from pcaviz.model.state.state import State

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def talk(tmp_path, write):
    """Give a lesson's file that has notes, an unused column, a changed scene and another screen."""

    def showing(text):
        return shown(State(), open_source(Source(write(text))), "components")

    screen = showing("screened,b\n1,2\n3,5\n4,4")
    state = showing("a,b,salary\n1,2,7\n3,5,9\n4,4,1\n6,1,3")
    state = state.set("table", state.table.with_role([2], "none"))
    changed = state.set("table", state.table.with_role([2], "feature"))
    scene = replace(Scene.of(state, "Scores"), notes="Private words", question=Question("Why?"))
    save_lesson(path := tmp_path / "talk.pcaviz", Document((scene.left_as(changed),), screen))
    return path


def content_of(path):
    with zipfile.ZipFile(path) as archive:
        return b"".join(archive.read(name) for name in archive.namelist())


def test_a_copy_has_only_the_scenes_as_they_were_kept(talk, tmp_path):
    copy = tmp_path / "copy.pcaviz"
    assert main(["figure", str(talk), "-o", str(copy)]) == 0
    for secret in (b"Private words", b"salary", b"screened"):
        assert secret in content_of(talk) and secret not in content_of(copy)
    document = read_lesson(copy)
    (scene,) = document.scenes
    assert scene.state.table.table.numbers.shape == (4, 2)
    assert (scene.title, scene.changed, scene.question.text) == ("Scores", None, "Why?")
    assert document.for_reading and not read_lesson(talk).for_reading


def test_a_copy_never_replaces_the_lesson_itself(talk, capsys):
    before = talk.read_bytes()
    assert main(["figure", str(talk), "-o", str(talk), "--force"]) != 0
    assert talk.read_bytes() == before and "cannot replace" in capsys.readouterr().err


def test_save_cannot_put_the_notes_back_in_a_copy(talk, tmp_path):
    copy = tmp_path / "copy.pcaviz"
    assert main(["figure", str(talk), "-o", str(copy), "--save", str(copy)]) != 0
    assert not copy.exists()


@pytest.mark.parametrize(
    ("output", "existing"), [("a.pcaviz", "a.pcaviz"), ("a.pdf", "a.pdf"), ("a.pdf", "a-key.pdf")]
)
def test_no_file_is_replaced_without_force(talk, tmp_path, output, existing):
    (old := tmp_path / existing).write_text("precious")
    command = ["figure", str(talk), "-o", str(tmp_path / output)]
    command += ["--worksheet"] if output.endswith("pdf") else []
    assert main(command) != 0
    assert list(tmp_path.glob("a*")) == [old] and old.read_bytes() == b"precious"
    assert main([*command, "--force"]) == 0 and old.read_bytes() != b"precious"


def test_a_worksheet_needs_a_question(tmp_path, capsys):
    save_lesson(path := tmp_path / "talk.pcaviz", Document((Scene("Title", "", None),)))
    assert main(["figure", str(path), "-o", str(tmp_path / "a.pdf"), "--worksheet"]) != 0
    assert "no questions" in capsys.readouterr().err and not list(tmp_path.glob("*.pdf"))


def test_a_stored_copy_opens_with_its_replies_its_layout_and_its_tied_numbers():
    document = read_lesson(Path(__file__).parents[1] / "fixtures" / "version-6-slides.pcaviz")
    (scene,) = document.scenes
    assert document.for_reading and scene.question.reply_to(1) == "Yes."
    assert (scene.later_lines, scene.wide, scene.left_out) == (1, True, {"cumulative"})
    first, _ = scene_prose(scene.caption, figure_of(scene), page_text_of(scene))
    assert first.spans[0].colour == "data"
    assert "".join(span.text for span in first.spans) == "Two keep 95.81%."
