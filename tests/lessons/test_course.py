"""The six lessons that ship with the program."""

import re
from collections import Counter
from functools import cache

import pytest

from pcaviz.io.bundled import resource
from pcaviz.lessons.course import BUNDLED
from pcaviz.lessons.lesson_file import read_lesson
from pcaviz.lessons.scene_text import PageText, live_numbers
from pcaviz.lessons.steps import every_step
from pcaviz.text.formulas.formula import faults_in
from pcaviz.text.prose import live_numbers_in, prose_of
from scripts.make_lessons import SOURCES, lesson_of

NO_RESULT = re.compile(r"(?s)\$\$.*?\$\$|\$.*?\$|\{\w+( at \d+)?\}|\{\.\w+\}|PC\d|cos2|95%")


@cache
def scenes_of(name):
    return read_lesson(resource(f"lessons/{name}.pcaviz")).scenes


def questions_with_choices(name):
    questions = (scene.question for scene in scenes_of(name))
    return [question for question in questions if question and question.choices]


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
def test_a_lesson_is_whole_and_made_from_its_text(source):
    scenes, written = scenes_of(source.stem), lesson_of(source).scenes
    assert [(s.title, s.notes, s.texts, s.state and s.state.settings) for s in scenes] == [
        (s.title, s.notes, s.texts, s.state and s.state.settings) for s in written
    ]
    assert source.stem in BUNDLED and 10 <= len(scenes) <= 15
    assert sum(bool(scene.question) for scene in scenes) >= 3
    assert all(scene.notes for scene in scenes) and any("$" in scene.caption for scene in scenes)


@pytest.mark.parametrize("name", BUNDLED)
def test_every_number_is_live_and_every_formula_is_sound(name):
    for scene in scenes_of(name):
        results = list(every_step(scene))
        for text in scene.texts:
            assert not re.search(r"\d", NO_RESULT.sub("", text)), text
            prose = prose_of(text)
            assert faults_in(prose) == []
            quoted = set(live_numbers_in(prose))
            assert results or not quoted, text
            for result in results:
                assert set(live_numbers(prose, result, PageText())) == quoted, text


@pytest.mark.parametrize("name", BUNDLED)
def test_a_lesson_opens_on_a_figure(name):
    assert scenes_of(name)[0].state


@pytest.mark.parametrize("name", BUNDLED)
def test_every_choice_has_a_reply_of_its_own(name):
    for question in questions_with_choices(name):
        assert len(set(filter(None, question.replies))) == len(question.choices) >= 3, question.text


@pytest.mark.parametrize("name", BUNDLED)
def test_the_right_answers_are_spread_over_the_letters(name):
    counts = Counter(question.right for question in questions_with_choices(name))
    of_letters = [counts[place] for place in range(3)]
    assert max(of_letters) - min(of_letters) <= 1


@pytest.mark.parametrize("name", BUNDLED)
def test_the_longest_choice_is_no_safe_bet(name):
    questions = questions_with_choices(name)
    won = [q for q in questions if max(q.choices, key=len) == q.choices[q.right]]
    assert len(won) <= len(questions) / 2


@pytest.mark.parametrize("name", BUNDLED)
def test_a_caption_is_true_on_paper(name):
    for scene in scenes_of(name):
        assert not re.search(r"(?i)\b(drag|click|hover)", " ".join(scene.texts)), scene.title
