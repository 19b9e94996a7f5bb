"""A lesson's web page, worked in Chromium as a reader would work it."""

import subprocess
from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from pcaviz.export.web.page import web_page
from pcaviz.lessons.question import Question
from pcaviz.model.results.base import result_of
from tests.lecture import CHOICE, lecture, scene

LAPTOP, PHONE = {"width": 1366, "height": 660}, {"width": 360, "height": 740}
REPLIES = ("Look at the [error]{.error} again.", "Yes: $a^2 + b^2$.")
HOW_MANY = Question(
    "Is {kept at 2} enough?",
    ("Yes", "No"),
    0,
    "Now {kept}, and two keep {kept at 2}.",
    shown=frozenset({"number/kept"}),
    replies=("{slider} keep {kept}.",),
    guess=True,
)
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw Error('refused') }})"


def lesson():
    welcome, line, numbers, recipe, beat, *_, picture = lecture()
    colours = " ".join(f"[{name}]{{.{name}}}" for name in ("rebuilt", "pc1", "group2", "group5"))
    scree = {"components.mode": "scree", "data.k": 3}
    return (
        welcome,
        line,
        replace(numbers, caption=f"It keeps {{kept}}.\n{colours}", builds=True),
        recipe,
        replace(beat, question=replace(CHOICE, replies=REPLIES)),
        scene("Scree", "components", "iris", scree, "It keeps {kept}.", question=HOW_MANY),
        picture,
    )


@pytest.fixture(scope="module")
def address(qapp, tmp_path_factory):
    path = tmp_path_factory.mktemp("web") / "lesson.html"
    with pytest.MonkeyPatch.context() as patch:  # fewer frames are quicker to paint
        patch.setattr("pcaviz.export.web.frames.ANGLES", (0, 40, 90))
        patch.setattr("pcaviz.lessons.steps.MOST_FRAMES", 7)
        path.write_bytes(web_page(lesson(), "A lesson"))
    return path.as_uri()


@pytest.fixture(scope="module")
def browser(program):
    with sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=program("chromium"))
        yield chromium
        chromium.close()


@pytest.fixture
def opened(browser, address):
    """Give a function that opens the page in a fresh profile. Any error in it fails the test."""
    contexts, errors = [], []

    def open_page(link="", script="", **options):
        contexts.append(browser.new_context(**{"viewport": LAPTOP} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.add_init_script(script or ";")
        page.goto(address + link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


def click(within, name, times=1):
    for _ in range(times):
        within.get_by_role("button", name=name).first.click()


def shows(element, text):
    expect(element).to_contain_text(text, use_inner_text=True)


def test_a_lesson_is_finished_on_a_phone_by_touch(opened):
    page = opened(viewport=PHONE, has_touch=True, is_mobile=True)
    bar = page.get_by_role("navigation", name="Scenes")
    for number in range(1, len(lesson()) + 1):
        bar.get_by_role("button", name="Next").tap()
        shows(bar, f"{number} / 7")
        section = page.locator(f"#scene-{number}")
        expect(section.get_by_role("heading")).to_be_in_viewport()
        if section.get_by_role("slider").count():
            section.get_by_role("slider").tap()
        if section.locator(".question").count():
            section.locator(".choice, summary").first.tap()
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    bar.get_by_role("button", name="Next").tap()
    summary = page.locator("#answers")
    expect(summary.get_by_role("heading")).to_be_in_viewport()
    for text in ("Right choices: 1 of 2.", "° from PC1", "A is not right", "A is right"):
        shows(summary, text)


def test_a_choice_is_marked_in_words_and_gets_its_own_reply(opened):
    section = opened("#scene-5").locator("#scene-5")
    assert "Right answer" not in section.aria_snapshot() and "5.57" not in section.aria_snapshot()
    click(section, "The same")
    expect(section.get_by_role("button", name="A The same Your choice")).to_be_visible()
    expect(section.get_by_role("button", name="B What was lost Right answer")).to_be_visible()
    shows(
        section.get_by_role("status"), "A is not right. The answer is B. Look at the error again."
    )
    shows(section, "The sum is 5.57.")
    section.get_by_text("Ask again").click()
    section.get_by_role("button", name="What was lost").press("Enter")
    shows(section.get_by_role("status"), "B is right. Yes:")
    assert "Look at" not in section.inner_text()


def test_a_guessed_line_gets_its_own_verdict_and_no_guess_gets_none(opened):
    section = opened("#scene-2").locator("#scene-2")
    section.get_by_text("Show the answer").click()
    assert "Your line" not in section.inner_text() and "your line" not in section.aria_snapshot()
    section.get_by_text("Ask again").click()
    click(section, "Next value", 2)
    expect(section.get_by_role("slider")).to_have_attribute("aria-valuetext", "40°")
    section.get_by_text("Show the answer").click()
    result = result_of(lesson()[1].state)
    apart = result.state.tab.drawn_guess.verdict(result, (40,)).partition(" It keeps")[0]
    shows(section.get_by_role("status"), apart)
    assert "your line" in section.get_by_role("img").get_attribute("aria-label")


def test_a_live_number_follows_the_slider_unless_it_is_tied(opened):
    section = opened("#scene-6").locator("#scene-6")
    click(section, "Next value", 2)
    shows(section, "It keeps 73.0%.")
    click(section, "Yes")
    shows(section, "You guessed 1, and this is 3.")
    shows(section, "Now 99.5%, and two keep 95.8%.")
    click(section, "Previous value", 2)
    for text in ("It keeps 73.0%.", "1 keep 73.0%.", "Now 73.0%, and two keep 95.8%.", "Is 95.8%"):
        shows(section, text)


def test_the_place_and_the_answers_are_remembered_until_a_fresh_start(opened, address):
    page = opened()
    page.get_by_role("link", name="Beat").first.click()
    click(page.locator("#scene-5"), "What was lost")
    shows(page.locator(".place"), "5 / 7")
    page = page.context.new_page()
    page.goto(address)
    expect(page.get_by_role("heading", name="Beat")).to_be_in_viewport()
    shows(page.locator("#scene-5"), "B is right.")
    page.on("dialog", lambda dialog: dialog.accept())
    click(page, "Start afresh")
    page.reload()
    expect(page.get_by_role("heading", name="A lesson")).to_be_in_viewport()
    assert page.locator("#answers").inner_text().count("Not answered yet.") == 3


def test_it_works_where_storage_is_refused(opened):
    page = opened("#scene-5", NO_STORAGE)
    click(page.locator("#scene-5"), "What was lost")
    shows(page.locator("#answers"), "Right choices: 1 of 2.")


def test_a_slider_is_in_view_with_its_figure_and_sentence(opened):
    section = opened("#scene-4").locator("#scene-4")
    picture, slider = section.get_by_role("img"), section.get_by_role("slider")
    first, box = picture.screenshot(), slider.bounding_box()
    for key in ("ArrowRight", "End"):
        slider.press(key)
        for part in (picture, slider, section.locator(".sentence")):
            expect(part).to_be_in_viewport(ratio=1)
    shows(section, "Step 7, reconstruct")
    assert picture.screenshot() != first and slider.bounding_box() == box


def test_with_scripts_off_every_figure_and_answer_can_be_reached(opened):
    page = opened(java_script_enabled=False)
    expect(page.get_by_role("img")).to_have_count(len(lesson()) - 1)
    expect(page.get_by_role("slider")).to_have_count(0)
    text = page.locator("main").inner_text()
    assert "Step 1" in text and "in your head" in text and "slider" not in text
    assert "Right answer" not in text and "5.57" not in text
    section = page.locator("#scene-5")
    section.locator("summary").click()
    assert "Right answer" in section.inner_text() and "The sum is 5.57." in section.inner_text()
    expect(section.get_by_role("img")).to_have_count(1)


@pytest.mark.parametrize("options", [{}, {"color_scheme": "dark", "viewport": PHONE}])
def test_axe_finds_nothing_in_open_or_answered_questions(opened, options):
    page = opened(**options)
    click(page.locator("#scene-5"), "The same")
    click(page.locator("#scene-6"), "Yes")
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()


@pytest.mark.parametrize("forced", ["none", "active"])
def test_a_formula_has_the_colour_of_its_text_on_a_dark_page(opened, forced):
    page = opened(color_scheme="dark", forced_colors=forced)
    fill, ink = page.locator(".formula path").first.evaluate(
        "path => [getComputedStyle(path).fill, getComputedStyle(path.closest('p')).color]"
    )
    assert fill == ink and int(ink.removeprefix("rgb(").split(",")[0]) > 200


def test_print_keeps_each_heading_with_its_figure(opened, program, tmp_path):
    opened().pdf(path=(path := tmp_path / "a.pdf"), format="A4")
    text = subprocess.check_output([program("pdftotext"), "-layout", path, "-"], encoding="utf-8")
    listing = subprocess.check_output([program("pdfimages"), "-list", path], encoding="utf-8")
    pictures = [int(row.split()[0]) for row in listing.splitlines()[2:] if " image " in row]
    sheets = [" ".join(sheet.split()) for sheet in text.split("Your answers")[0].split("\f")]
    headings = [
        max(page for page, sheet in enumerate(sheets, 1) if f"{number} {one.title}" in sheet)
        for number, one in enumerate(lesson()[1:], 2)
    ]
    assert headings == pictures and len(set(pictures)) > 1
