"""The six lessons that ship with the program."""

import re
from functools import cache

import pytest

from pcaviz.io.bundled import resource
from pcaviz.lessons.course import BUNDLED
from pcaviz.lessons.lesson_file import read_lesson
from pcaviz.lessons.scene_text import quotable
from pcaviz.lessons.steps import every_step
from pcaviz.text.formulas.formula import faults_in
from pcaviz.text.prose import prose_of
from scripts.make_lessons import SOURCES, lesson_of

NO_RESULT = re.compile(r"(?s)\$\$.*?\$\$|\$.*?\$|\{\w+\}|PC\d|cos2|95%")


@cache
def scenes_of(name):
    return read_lesson(resource(f"lessons/{name}.pcaviz")).scenes


def texts_of(scene):
    asked = scene.question
    return [scene.caption, *([asked.text, asked.explanation, *asked.choices] if asked else [])]


def last_of(name, title):
    *_, result = every_step(next(scene for scene in scenes_of(name) if scene.title == title))
    return result


def scene_prose(result, key):
    return float(re.sub("[,%]", "", result.readouts[key][1].split("\t")[0]))


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
def test_a_lesson_is_whole_and_made_from_its_text(source):
    scenes, written = scenes_of(source.stem), lesson_of(source).scenes
    assert [(s.title, s.notes, texts_of(s), s.state and s.state.settings) for s in scenes] == [
        (s.title, s.notes, texts_of(s), s.state and s.state.settings) for s in written
    ]
    assert source.stem in BUNDLED and 10 <= len(scenes) <= 15
    assert sum(bool(scene.question) for scene in scenes) >= 3
    assert all(scene.notes for scene in scenes) and any("$" in scene.caption for scene in scenes)


@pytest.mark.parametrize("name", BUNDLED)
def test_every_number_is_live_and_every_formula_is_sound(name):
    for scene in scenes_of(name):
        known = {key for result in every_step(scene) for key in quotable(result)}
        for text in texts_of(scene):
            assert not re.search(r"\d", NO_RESULT.sub("", text)), text
            assert set(re.findall(r"\{(\w+)\}", re.sub(r"(?s)\$+.*?\$+", "", text))) <= known, text
            assert faults_in(prose_of(text)) == []


def test_the_experiments_bear_out_the_answers():
    best = scene_prose(last_of("colours", "Where would you put them?"), "cost")
    assert scene_prose(last_of("colours", "Does it always end well?"), "cost") > 2 * best
    stored = last_of("digits", "What is saved?")
    assert scene_prose(stored, "stored") > scene_prose(stored, "original")
    scree = last_of("digits", "Choosing k")
    assert scree.k == scree.pca.components_for_share(0.95)
    apart = last_of("practice", "A second PCA for the test rows?")
    assert scene_prose(apart, "accuracy") < scene_prose(apart, "fair") - 10
    quick = last_of("practice", "Does it save time?")
    assert scene_prose(quick, "k50") >= scene_prose(quick, "raw")
    cure = last_of("practice", "Is PCA the better cure?")
    assert 0 <= scene_prose(cure, "with_penalty") - scene_prose(cure, "with_pca") < 5
    assert scene_prose(last_of("practice", "The same, with many features"), "k") == 30


def test_the_variance_that_pc1_loses_is_its_error():
    lost = last_of("plane", "What is kept, and what is lost").readouts["lost"][1]
    assert lost == last_of("plane", "The covariance matrix").readouts["original_error"][1]
