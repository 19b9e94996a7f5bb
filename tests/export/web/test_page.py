"""What a lesson's web page holds, seen without a browser."""

import base64
import html
import io
import re
import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from pcaviz.cli import main
from pcaviz.export.web.formulas import formula_html
from pcaviz.export.web.frames import reels_of
from pcaviz.export.web.page import web_page
from pcaviz.export.web.stage import page_of as page_of_frame
from pcaviz.io.bundled import resource
from pcaviz.lessons.guesses import right_count
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.lessons.question import Question
from pcaviz.lessons.steps import slider_values
from pcaviz.model.results.base import result_of
from pcaviz.model.results.slider import Slider
from pcaviz.model.settings.tab import tabs_of
from pcaviz.text.wording import tr
from tests.lecture import CHOICE, lecture, scene
from tests.states import EVERY_MODE, small_state

pytestmark = pytest.mark.usefixtures("qapp")
GUESS = Question("How many?", guess=True)
WORDS = Scene("Words", "Hello", None)


def page_of(*scenes):
    return web_page(scenes, "Title").decode()


def descriptions_in(page):
    return [html.unescape(text) for text in re.findall('role="img" aria-label="([^"]*)', page)]


def test_it_is_whole_in_itself_and_keeps_text_as_text():
    markup = '</h2></template><script>a()</script><img src=x> "'
    question = Question(markup, (markup,), 0, markup, replies=(markup,))
    nasty = Scene(markup, f"{markup} [a](//b)", None, question=question)
    first, _, figure, *_, picture = lecture()
    page = web_page((first, figure, picture, nasty), "<title>").decode()
    assert {link[0] for link in re.findall(r'(?:src|href)="(?!data:)([^"]*)', page)} == {"#"}
    assert (page.count("<script>"), page.count("<title>"), "<img" in page) == (1, 1, False)
    assert "Private" not in page and "&lt;b&gt;x" in page
    last = re.findall('image/webp;base64,([^"]*)', page)[-1]
    with Image.open(io.BytesIO(base64.b64decode(last))) as red:
        assert np.abs(np.array(red) - (200, 0, 0)).max() < 6


@pytest.mark.parametrize(
    "source",
    [
        r"\text{</math><script>a()</script>} < x",
        r"\href{javascript:a()}{x}",
        r"\style{position:fixed}{x} \class{bar}{y}",
    ],
)
def test_a_formula_passes_on_no_markup_link_or_style(source):
    made = formula_html(source, False)
    assert "<math" in made and made.count("</math>") == 1
    assert not re.search("<script|href|javascript|position|bar", made)


def test_a_formula_is_mathml_and_takes_the_colour_of_its_text():
    made = formula_html(r"\frac{a}{b}", True)
    assert re.search("<mfrac>.*<mi>a</mi>.*<mi>b</mi>", made) and "frac{" not in made
    assert set(re.findall('fill="([^"]*)', made)) == {"currentColor"}
    assert "$\\nosuch&lt;$" in page_of(Scene("T", "$\\nosuch<$", None))


@pytest.mark.parametrize(("view", "mode"), EVERY_MODE)
def test_every_tab_is_described_and_keeps_its_findings_for_the_answer(view, mode, monkeypatch):
    monkeypatch.setattr("pcaviz.export.web.frames.slider_values", lambda *_: [])
    asks = replace(Scene.of(small_state(view, mode), "T"), question=Question("So?"))
    page = page_of(asks)
    asked, _, answered, _ = descriptions_in(page)
    assert len(asked) > 20 and len(answered) > 40
    assert result_of(asks.state).sentence not in asked
    words = page[page.index("<main>") : page.index("</main>")]
    assert not re.search(r"(?i)\b(drag|click|draw|mouse)\b", words)


def test_a_description_has_what_is_drawn_and_nothing_that_is_hidden():
    beat = scene("T", "plane", "cloud", {"plane.mode": "beat"}, question=CHOICE)
    scores = scene("T", "components", "iris", question=Question("So?"))
    asked, *_, answered = descriptions_in(page_of(beat))
    assert "Horizontal axis: x." in asked and "hidden until the answer" in asked
    assert "PC1" not in asked and "PC1" in answered
    asked, *_, answered = descriptions_in(page_of(scores))
    assert "150 points" in asked and "setosa" in asked
    assert "73.0%" in answered and "73.0" not in asked


def test_a_pane_that_is_left_out_is_not_described():
    beat = scene("T", "plane", "cloud", {"plane.mode": "beat"})
    assert "angle of your line" in descriptions_in(page_of(beat))[0]
    alone = replace(beat, left_out=frozenset({"angle"}))
    assert "angle of your line" not in descriptions_in(page_of(alone))[0]


def test_numbers_have_the_scenes_digits():
    kept = scene("T", "plane", "cloud", caption="{kept}", numbers=True)
    assert "86.56" not in page_of(kept) and ">86.56%<" in page_of(replace(kept, digits=6))


def test_a_picture_that_frames_share_is_stored_once():
    assert page_of(lecture()[2], lecture()[2]).count("image/webp") == 1


@pytest.mark.parametrize(
    ("view", "mode"), [pair for pair in EVERY_MODE if tabs_of(pair[0])[pair[1]].guessed_setting]
)
def test_the_right_count_can_be_guessed_and_the_opening_stop_is_no_guess(view, mode, monkeypatch):
    monkeypatch.setattr("pcaviz.lessons.steps.MOST_FRAMES", 2)
    state = small_state(view, mode)
    state = state.set(state.tab.guessed_setting.path, 3)
    reels = reels_of(replace(Scene.of(state, "T"), question=GUESS))
    opening, *guesses = reels["asked"].frames
    assert right_count(reels["answered"].opening.result) == 3 and not opening.verdict
    verdicts = [f"You guessed {guess.label}, and this is 3." for guess in guesses]
    assert [guess.verdict for guess in guesses] == verdicts
    assert "3" in [guess.label for guess in guesses[1:-1]]


def test_a_guess_at_the_scenes_own_line_stays_where_it_was_put():
    reels = reels_of(scene("T", "plane", "cloud", {"plane.mode": "beat"}, question=GUESS))
    for guess in reels["asked"].frames[1:]:
        answer = reels["answered"].frames[guess.leads_to]
        assert f"{guess.result.state.plane.angle}°" == guess.label == answer.label


def test_centres_are_guessed_in_the_head():
    page = page_of(scene("T", "clusters", "rings", {"clusters.step": None}, question=GUESS))
    assert "in your head" in page and not re.search("Click|with the slider|your centre", page)


def test_a_slider_stops_at_every_value_that_the_scene_names():
    named = scene("T", "components", "wine", caption="{kept at 37}", stops=(411,))
    values = slider_values(named, Slider("k", "data.k", 0, 700, 154))
    assert {0, 37, 154, 411, 700} <= set(values) and len(values) < 20


def test_a_slow_slider_has_frames_only_if_the_scene_uses_it():
    unused = scene("T", "classify", "wine", {"classify.mode": "training"})
    assert len(reels_of(unused)["answered"].frames) == 1
    assert len(reels_of(replace(unused, caption="{slider}"))["answered"].frames) == 13


def test_a_slider_that_changes_nothing_in_sight_is_left_off():
    digits = replace(Scene.of(small_state("reconstruct", ""), "T"), sentence=False)
    assert 'type="range"' in page_of(digits)
    panes = page_of_frame(reels_of(digits)["answered"].opening).panes
    assert 'type="range"' not in page_of(replace(digits, left_out=frozenset(panes) - {"originals"}))


def test_the_memory_goes_by_the_lessons_words():
    def key(*scenes):
        return re.search('data-key="([^"]*)', page_of(*scenes))[1]

    assert key(WORDS) == key(replace(WORDS, notes="New")) != key(replace(WORDS, caption="New"))


def test_a_copy_of_a_sample_lesson_comes_out_in_the_language_asked_for(tmp_path):
    copy = shutil.copy(resource("lessons/plane.pcaviz"), tmp_path / "copy.pcaviz")
    assert main(["figure", str(copy), "-o", str(tmp_path / "a.html"), "--language", "pt"]) == 0
    page = html.unescape((tmp_path / "a.html").read_text("utf-8"))
    assert '<html lang="pt-BR">' in page and f"<title>{tr('PCA in a plane')}<" in page
    for one in read_lesson(copy).scenes:
        assert f" {tr(one.title)}</a>" in page and tr(one.title) != one.title
    assert 1e5 < len(page) < 5e6


@pytest.mark.parametrize(
    ("output", "options", "idle"),
    [
        ("a.html", "--title T --dpi 99 --no-sentence --worksheet", "--dpi --sentence --worksheet"),
        ("a.html", "--background dark --keep 2 --sheet 1", "--keep --background --sheet"),
        ("a.pdf", "--size 9x6 --background dark --title T --format svg", "--format --title"),
        ("a.pdf", "--paper a4 --per-page 3 --size 9x6 --numbers", "--numbers --size"),
        ("a.pdf", "--paper slides --per-page 3 --across 2", "--across --per-page"),
        ("folder", "--format svg --dpi 99 --size 9x6 --paper a4", "--dpi --paper"),
        ("folder", "--dpi 40 --panel plot", "--panel"),
        ("a.png", "--panels 1 --dpi 40 --across 1 --title T --worksheet", "--worksheet"),
    ],
)
def test_an_option_that_an_output_does_not_heed_is_named(output, options, idle, tmp_path, capsys):
    save_lesson(path := tmp_path / "talk.pcaviz", Document((lecture()[2],)))
    assert main(["figure", str(path), "-o", str(tmp_path / output), *options.split()]) == 0
    assert re.findall(r"(--[\w-]+) has no effect", capsys.readouterr().out) == idle.split()
