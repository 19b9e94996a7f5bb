"""Text that is translated when it is shown, and that knows what a question must hide."""

import re

import pytest

from pcaviz.export.figure_files import laid_out
from pcaviz.io.languages import speak
from pcaviz.io.read import read
from pcaviz.io.source import Source
from pcaviz.lessons.question import Question
from pcaviz.lessons.scene_text import PageText
from pcaviz.model.data.figure_edits import FigureEdits, Words, original_source
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State
from pcaviz.reports.paper import Paper
from pcaviz.text.phrase import concealed, counted_phrase, giveaway, phrase, with_share
from tests.states import EVERY_MODE, small_state


def test_a_phrase_follows_the_language_and_keeps_its_english():
    title = phrase("Original | {colours}", colours=counted_phrase(1200, "colour"))
    assert str(title) == "Original | 1,200 colours"
    speak("es")
    assert f"{title}" == "Original | 1\u202f200 colores"
    assert title.english == Words.of(title).key == "Original | 1,200 colours"
    assert original_source(title) == str(title)


def test_an_empty_phrase_stays_empty_in_any_language():
    speak("es")
    assert str(phrase("")) == ""


def test_the_users_own_text_is_never_taken_for_a_message():
    speak("es")
    assert FigureEdits().text("eigenvalue") == "eigenvalue" != str(phrase("eigenvalue"))


def test_only_the_giveaways_in_a_phrase_are_concealed():
    title = phrase("{shares} at {k}", shares=giveaway("95%"), k=3)
    assert (str(title), str(concealed(title))) == ("95% at 3", "? at 3")


def test_new_words_for_a_component_keep_its_share_unless_a_question_hides_it():
    edits = FigureEdits().rewording(Words.of(with_share("PC1", "73%")), "Size, {share}")
    refitted = with_share("PC1", "61%")
    assert (edits.text(refitted), edits.text(concealed(refitted))) == ("Size, 61%", "Size, ?")


def test_the_notes_from_reading_a_file_follow_a_change_of_language(write):
    table = read(Source(write("A title\n\na,b,c\n1,2,3\n3,5,1\n4,4,9")))
    state = shown(State(), TableSetup.of(table), "components")
    assert result_of(state).status.notes[0].startswith("Skipped")
    speak("es")
    assert result_of(state).status.notes[0] == str(table.notes[0]) != table.notes[0].english


@pytest.mark.parametrize(("view", "mode"), EVERY_MODE)
def test_every_tab_marks_its_giveaways(qapp, view, mode):
    asking = PageText(question=Question("How much?"), answered=False)
    page = laid_out(result_of(small_state(view, mode)), Paper(size=(20, 12), wording=asking))
    panes = [placed.pane for placed in page.panes.values()]
    titles = [pane.title for pane in panes]
    titles += [axis.title for pane in panes for axis in (pane.x, pane.y) if axis]
    titles += [getattr(mark, "text", "") for pane in panes for mark in pane.marks]
    captions = [line for pane in panes for line in pane.caption]
    assert [str(text) for text in titles if re.search(r"\d%|\d dB", str(text))] == []
    assert [str(line) for line in captions if re.search(r"\d", str(line))] == []
