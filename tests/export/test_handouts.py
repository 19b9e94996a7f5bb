"""What students take home: handouts, worksheets and the web page."""

import base64
import html
import io
import json
import re
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from pcaviz.cli import main
from pcaviz.export.figure_files import figure_file, figure_image
from pcaviz.export.handout import handout
from pcaviz.export.web import web_page
from pcaviz.io.bundled import resource
from pcaviz.lessons.lesson import Document, Scene, TextSlide
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.lessons.question import Question
from pcaviz.lessons.scene_text import PageText, page_text_of
from pcaviz.lessons.steps import figure_of
from pcaviz.model.results.base import result_of
from pcaviz.reports.paper import Paper
from tests.lecture import CHOICE, lecture, scene
from tests.pixels import pixels_of
from tests.states import small_state

pytestmark = pytest.mark.usefixtures("qapp")
# It works the page as a reader would, and leaves what it saw in the title.
READER = """<script>
const [, , , recipe, beat] = document.querySelectorAll("section"), seen = [];
const look = (part) => {
  const image = [...part.querySelectorAll("figure img")].find((own) => own.offsetWidth);
  seen.push({text: part.innerText, alt: image.alt, size: image.src.length});
};
const slider = recipe.querySelector("input");
look(recipe); slider.stepUp(4); slider.dispatchEvent(new Event("input")); look(recipe);
look(beat); beat.querySelector("button").click(); look(beat);
document.title = JSON.stringify([seen, document.documentElement.scrollWidth - innerWidth]);
</script>"""


@pytest.fixture
def saved(tmp_path):
    def save(name, *options):
        save_lesson(path := tmp_path / "talk.pcaviz", Document(lecture()))
        assert main(["figure", str(path), "-o", str(tmp_path / name), *options]) == 0
        return tmp_path / name

    return save


def pages_of(program, path):
    text = subprocess.check_output([program("pdftotext"), "-raw", path, "-"], encoding="utf-8")
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def test_a_handout_has_every_step_its_answers_and_page_numbers(saved, program):
    pages = pages_of(program, saved("a.pdf"))
    assert len(pages) == 3 + 7 + 1 + 6 + 3 + 1
    assert "It keeps 86.6%." in pages[2] and "4.82" in pages[2]
    assert "Recipe (7 of 7)" in pages[9] and "Step 7, reconstruct" in pages[9]
    assert "The sum is 5.57." in pages[10] and "Settled at step" in pages[16]
    assert all(f"{n + 1} / 21" in page and "Private" not in page for n, page in enumerate(pages))


@pytest.mark.parametrize(("paper", "size"), [("a4", (595.28, 841.89)), ("letter", (612, 792))])
def test_a_worksheet_keeps_its_answers_for_the_key(saved, program, paper, size):
    path = saved("a.pdf", "--paper", paper, "--per-page", "3", "--worksheet")
    left, bottom, right, top = re.search(rb"/MediaBox \[(.*?)\]", path.read_bytes())[1].split()
    assert (float(right) - float(left), float(top) - float(bottom)) == pytest.approx(size)
    (sheet,), (key,) = pages_of(program, path), pages_of(program, path.with_name("a-key.pdf"))
    assert all(words in sheet for words in ("Name:", "Question 2. Beat", "What was lost"))
    assert not any(secret in sheet for secret in ("5.57", "No line beats", "It keeps", "Answer"))
    assert "Answer 1. Line" in key and "The sum is 5.57" in key and "Name:" not in key


def test_a_figure_that_is_saved_before_the_answer_does_not_hold_it():
    scene = replace(lecture()[4], numbers=True, caption="It is {sum}.")
    asked, answered = (
        figure_file(figure_of(scene, on), Paper(wording=page_text_of(scene, on)), "svg").decode()
        for on in (False, True)
    )
    for secret in ("5.57", "33.1°", ">PC1"):
        assert secret in answered and secret not in asked


def test_a_formula_is_painted_in_its_own_room_in_the_themes_ink():
    def inked(caption):
        paper = Paper((6, 3), 200, "dark", PageText("", f"- {caption}"))
        return np.flatnonzero(
            (pixels_of(figure_image(TextSlide(), paper)).min(axis=2) > 150).any(axis=0)
        )

    short, long = inked("$x$ |"), inked("$x+x+x$ |")
    assert long.max() - short.max() > 80 and len(long) > len(short) + 50
    assert np.diff(long)[-4:].max() > 6  # a gap before the bar


def test_a_long_caption_leaves_the_figure_its_room():
    paper = Paper(wording=PageText("T", "\n".join(f"line {n}" for n in range(40)), staged=True))
    svg = figure_file(figure_of(lecture()[2]), paper, "svg").decode()
    assert "line 39" in svg and "PC1 (86.6%)" in svg


def test_the_web_page_is_whole_in_itself_and_keeps_text_as_text():
    nasty = Scene("</h2><script>a()</script>", '<img src=x> $\\text{"}$ [a](//b)', None)
    page = web_page((*lecture(), nasty), "<title>").decode()
    assert {source[:5] for source in re.findall(r'(?:src|href)="([^"]*)', page)} == {"data:"}
    assert (page.count("<script>"), page.count("<title>"), "<img src=x" in page) == (1, 1, False)
    assert "Private" not in page and "&lt;b&gt;x" in page and len(page) < 5e6
    assert all(re.search(' alt="[^"]', tag) for tag in re.findall("<img[^>]*", page))
    last = re.findall('image/webp;base64,([^"]*)', page)[-1]
    with Image.open(io.BytesIO(base64.b64decode(last))) as picture:
        assert np.abs(np.array(picture) - (200, 0, 0)).max() < 6


def test_the_web_page_works_in_a_browser(saved, program, tmp_path):
    (path := saved("a.html")).write_text(path.read_text("utf-8") + READER, "utf-8")
    options = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
    options += [f"--user-data-dir={tmp_path / 'browser'}", "--window-size=500,800", "--dump-dom"]
    done = subprocess.run(
        [program("chromium"), *options, path.as_uri()], capture_output=True, check=True, timeout=120
    )
    title = html.unescape(re.search("<title>(.*?)</title>", done.stdout.decode())[1])
    (first, fifth, asked, answered), too_wide = json.loads(title)
    stepped = result_of(lecture()[3].state.set("plane.step", 4)).sentence
    assert (
        first["alt"].startswith("Step 1") and fifth["alt"] == stepped and stepped in fifth["text"]
    )
    assert first["size"] != fifth["size"] and asked["size"] != answered["size"] and too_wide <= 0
    assert "5.57" not in asked["text"] + asked["alt"] and "The sum is 5.57." in answered["text"]


def test_a_sample_lesson_makes_a_small_page():
    lesson = read_lesson(resource("lessons/plane.pcaviz")).scenes
    assert 1e5 < len(web_page(lesson, "a")) < 5e6


@pytest.mark.parametrize(
    ("view", "key", "changes", "secret"),
    [
        ("plane", "cloud", {}, "86.6%"),
        ("components", "iris", {}, "73.0%"),
        ("components", "iris", {"components.mode": "loadings"}, "73.0%"),
        ("components", "wine", {"components.mode": "scree"}, "90% at 8"),
        ("palette", "cat", {}, "× 24 bits"),
    ],
)
def test_labels_give_no_number_away(view, key, changes, secret):
    asks = scene("T", view, key, changes, question=Question("?"))
    asked, answered = (
        figure_file(figure_of(asks, on), Paper(wording=page_text_of(asks, on)), "svg").decode()
        for on in (False, True)
    )
    assert secret in answered and secret not in asked


def test_a_picture_after_a_tinted_choice_is_not_faded_in_a_pdf(program, tmp_path):
    asks = scene("T", "reconstruct", "mnist", {"data.subset.count": 60}, question=CHOICE)
    (path := tmp_path / "a.pdf").write_bytes(handout((asks,), Paper()))
    picture = subprocess.check_output([program("pdftoppm"), "-r", "30", "-gray", path])
    with Image.open(io.BytesIO(picture)) as page:
        assert (np.array(page) < 30).mean() > 0.1


@pytest.mark.parametrize(
    ("view", "mode"),
    [
        ("components", "pairs"),
        ("plane", "regression"),
        ("reconstruct", "eigen"),
        ("palette", "pca"),
    ],
)
def test_a_question_hides_the_numbers_in_titles_and_labels(view, mode):
    result = result_of(small_state(view, mode))
    told = re.compile(r">[^<]*(?:\d%|\d dB|vertical \d)[^<]*</text")
    for answered in (True, False):
        wording = PageText(sentence=False, question=Question("So?"), answered=answered)
        svg = figure_file(result, Paper((7, 7), wording=wording), "svg").decode()
        assert bool(told.search(svg)) == answered


@pytest.mark.parametrize("right", [0, 1, 2])
def test_the_web_page_marks_the_right_choice_and_no_other(right):
    question = Question("Which?", ("Red", "Green", "Blue"), right)
    page = web_page((Scene("Colours", "", None, question=question),), "a").decode()
    marked = re.findall('<label class="choice right">(.*?)</label>', page)
    assert [re.findall("Red|Green|Blue", label) for label in marked] == [[question.choices[right]]]
