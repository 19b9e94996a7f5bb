"""Animations on the command line."""

import re

from PIL import Image

from pcaviz.lessons.lesson import Document
from pcaviz.lessons.lesson_file import save_lesson
from tests.lecture import lecture

SMALL = "--size", "4x3", "--dpi", "40"


def pages_in(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def test_a_pdf_is_still_unless_it_is_animated(run, tmp_path):
    run("figure", "clusters", *SMALL, "-o", tmp_path / "still.pdf")
    said = run("figure", "clusters", *SMALL, "--animate", "-o", tmp_path / "steps.pdf")
    assert "{25}{steps}{}{}" in said
    said = run("figure", "clusters", *SMALL, "--animate", "-o", tmp_path / "steps")
    last = sorted((tmp_path / "steps").iterdir())[-1].stem.removeprefix("frame-")
    assert f"{{25}}{{steps/frame-}}{{0000}}{{{last}}}" in said
    pages = [pages_in(tmp_path / name) for name in ("still.pdf", "steps.pdf")]
    assert pages == [1, int(last) + 1]
    assert "--force" in run("figure", "clusters", "--animate", "-o", tmp_path / "steps", status=1)
    assert ".mp4" in run("figure", "clusters", "--animate", "-o", tmp_path / "a.png", status=1)


def test_one_scene_of_a_lesson_is_saved_still_or_animated(run, tmp_path):
    save_lesson(talk := tmp_path / "talk.pcaviz", Document(lecture()))
    run("figure", talk, *SMALL, "--scene", 2, "-o", tmp_path / "line.gif")
    run("figure", talk, *SMALL, "--scene", 2, "-o", tmp_path / "line.pdf")
    with Image.open(tmp_path / "line.gif") as gif:
        assert gif.size == (160, 120) and gif.n_frames > 15
    assert pages_in(tmp_path / "line.pdf") == 1
    for words, reason in (
        ([talk], "--scene"),
        ([talk, "--scene", 1], "no figure"),
        ([talk, "--scene", 3], "no animation"),
        ([talk, "--scene", 9], "from 1 to 8"),
        ([talk, "--panels", "2,3"], "--scene"),
        (["clusters", "--scene", 1], "needs a .pcaviz"),
    ):
        assert reason in run("figure", *words, "-o", tmp_path / "other.gif", status=1)
