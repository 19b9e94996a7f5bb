"""A scene laid out as a slide: where its parts stand, and what its words say."""

from dataclasses import replace

import numpy as np
import pytest

from pcaviz.drawing.matrix import matrix_marks
from pcaviz.drawing.theme import EM, THEMES
from pcaviz.drawing.words import Text
from pcaviz.export.figure_files import figure_file, figure_image
from pcaviz.lessons.choices import choices_in, typed_choices
from pcaviz.lessons.lesson import TextSlide
from pcaviz.lessons.question import Question
from pcaviz.lessons.scene_text import PageText, page_text_of, scene_prose
from pcaviz.lessons.steps import figure_of
from pcaviz.model.results.base import result_of
from pcaviz.pages.page import Page
from pcaviz.reports.paper import Paper
from pcaviz.text.prose import prose_of
from pcaviz.text.wording import fixed, number, percent, rounded_to, share_kept
from tests.lecture import lecture, scene
from tests.pixels import pixels_of

pytestmark = pytest.mark.usefixtures("qapp")
HALLS = [(66 * EM, 35 * EM), (49.4 * EM, 35 * EM)]  # 1920x1080 and 1024x768, less the foot
ASKED = Question("Which?", ("One", "Two"), 1, "Since. " * 20, replies=("No. " * 15, "Yes."))


def page(scene, size=HALLS[0], answered=True, **wording):
    words = replace(page_text_of(scene, answered), **wording)
    return Page.filling(figure_of(scene, answered), *size, words)


def words_of(prose):
    return "".join(span.text for line in prose for span in line.spans)


@pytest.mark.parametrize("size", HALLS)
@pytest.mark.parametrize(
    ("wide", "words", "above"), [(False, 200, False), (True, 40, True), (True, 200, False)]
)
def test_the_figure_gets_half_of_the_page_however_much_is_said(size, wide, words, above):
    slide = page(scene("A title", "clusters", "blobs", caption="Word " * words, wide=wide), size)
    (pane,) = (placed.pane.area for placed in slide.panes.values())
    assert pane.width * pane.height > 0.5 * size[0] * size[1]
    for stack in slide.stacks:
        assert stack.area.left > 0.03 * size[0] and stack.height <= stack.area.height
        assert stack.area.top + stack.height < pane.top if above else stack.area.right < pane.left


@pytest.mark.parametrize("wide", [False, True])
def test_no_choice_and_no_pane_moves_when_the_answer_comes(wide):
    asks = scene("T", "clusters", "blobs", caption="Word " * 50, question=ASKED, wide=wide)
    pages = [page(asks, answered=False), page(asks), page(asks, chosen=0), page(asks, chosen=1)]
    places = [(own.stacks[-1].choices, own.parts[-1].pane.area) for own in pages]
    assert len(places[0][0]) == 2 and all(place == places[0] for place in places)


def test_a_hidden_pane_keeps_its_axes_and_plots_nothing():
    hidden, shown = (page(lecture()[4], answered=on).panes["angle"] for on in (False, True))
    assert hidden.pane.x.title == shown.pane.x.title and hidden.frame.box == shown.frame.box
    assert [type(mark).__name__ for mark in hidden.pane.marks] == ["Unknown"]


def test_a_hidden_pane_does_not_list_its_features_in_order():
    asks = scene("T", "outliers", "wine", caption="Words")
    shown = page(asks).panes
    named = {name for name, placed in shown.items() if placed.pane.y and placed.pane.y.named}
    asks = replace(asks, question=Question("Which?", hidden=frozenset(f"pane/{n}" for n in named)))
    hidden = page(asks, answered=False).panes
    for name in named:
        names = {str(text) for _, text in shown[name].pane.y.ticks}
        said = [{str(h.editable.text) for h in own[name].handles()} for own in (shown, hidden)]
        assert names <= said[0] and not names & said[1] and hidden[name].frame == shown[name].frame
    assert named


def test_a_legend_that_panes_share_appears_once():
    both = scene("T", "classify", "wine", {"classify.mode": "training"}, caption="Words")
    svg = figure_file(figure_of(both), Paper(wording=page_text_of(both)), "svg")
    assert svg.count(b">cultivar 2<") == 1


def test_a_lone_key_for_the_data_is_dropped_and_its_room_is_kept():
    bare, keyed = (
        page(scene("T", "plane", "cloud", {"plane.layers": frozenset(layers)})).panes["plane"]
        for layers in ((), ("mean",))
    )
    assert (len(bare.pane.legend), len(keyed.pane.legend)) == (0, 2)
    assert bare.frame.area.top == pytest.approx(keyed.frame.area.top)


def test_panes_that_are_left_out_give_their_room_to_the_rest():
    every = scene("T", "outliers", "wine", caption="Words")
    areas = {name: placed.pane.area for name, placed in page(every).panes.items()}
    first, *others = areas
    fewer = page(replace(every, left_out=frozenset({first}))).panes
    assert list(fewer) == others
    covered = sum(placed.pane.area.width * placed.pane.area.height for placed in fewer.values())
    assert covered > 0.9 * sum(area.width * area.height for area in areas.values())
    assert list(page(replace(every, left_out=frozenset(areas))).panes) == list(areas)


def test_a_number_that_is_tied_to_a_value_stays_true_as_the_slider_moves():
    scree = lecture()[6]
    results = [result_of(scree.state.set("data.k", k)) for k in (2, 0, 13)]
    said = [words_of(scene_prose("{kept at 2} {kept}", r, page_text_of(scree))) for r in results]
    assert said == ["55.4% 55.4%", "55.4% 0.00%", "55.4% 100%"]


def test_a_tied_number_is_hidden_with_the_question():
    scree = replace(lecture()[6], question=Question("So?"))
    asked = page_text_of(scree, answered=False)
    assert words_of(scene_prose("{kept at 2}", figure_of(scree), asked)) == "?"


def test_a_halls_numbers_have_three_digits_but_counts_and_targets_are_not_rounded():
    with rounded_to(3):
        assert [number(v) for v in (4.82158, 3428503.2, 0.000123456)] == [
            "4.82",
            "3,430,000",
            "0.000123",
        ]
        assert (share_kept(0.86561), percent(0.0753, 2), fixed(0.83818, 6)) == (
            "86.6%",
            "7.53%",
            "0.838",
        )
        assert (fixed(78_401), share_kept(0.94996)) == ("78,401", "94.996%")
    assert number(4.82158) == "4.822"


def test_an_author_can_ask_for_more_digits():
    more = replace(lecture()[2], digits=6)
    assert words_of(scene_prose(more.caption, figure_of(more), page_text_of(more))).endswith(
        "86.56%."
    )


@pytest.mark.parametrize("source", ["[a](b)", "[a]{.mauve}", r"\[a]{.pc1", "[]{.pc1}"])
def test_other_brackets_take_no_colour(source):
    assert not any(span.colour for line in prose_of(source) for span in line.spans)


@pytest.mark.parametrize("background", ["white", "dark"])
@pytest.mark.parametrize("words", ["[line]{.pc2}", "[$x$]{.PC2}", "*a [long {k} line]{.pc2}* " * 9])
def test_a_word_takes_the_colour_of_its_mark(background, words):
    def has_colour(caption):
        paper = Paper((6, 3), 200, background, PageText("", f"- {caption}"))
        theme = THEMES[paper.theme]
        wanted = theme.rgb("pc2")
        return (np.abs(pixels_of(figure_image(TextSlide(), paper)) - wanted).max(axis=2) < 6).any()

    assert has_colour(words) and not has_colour("line")


def test_typed_choices_keep_their_replies():
    typed = choices_in("  > 50%\n     It is less.\n     Far less.\n\n  * $|x|$\n  None")
    assert typed == [
        ("> 50%", False, "It is less.\nFar less."),
        ("$|x|$", True, ""),
        ("None", False, ""),
    ]
    question = Question("", ("a", "b"), 1, replies=("No.\nNever.",))
    assert choices_in(typed_choices(question)) == [("a", False, "No.\nNever."), ("b", True, "")]


def test_a_matrixs_numbers_are_rounded_once():
    with rounded_to(3):
        marks = matrix_marks(np.array([[-2.26497, -1e-17]]), 3, 10 * EM)
    assert [mark.text for mark in marks if isinstance(mark, Text)] == ["−2.26", "0"]
