"""The pages between two figures: where their marks are, and that they meet both ends."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from pcaviz.drawing.cells import CellBorders
from pcaviz.drawing.dots import MOST_SYMBOLS, Dots
from pcaviz.drawing.marks import InfiniteLine, Line, Segments
from pcaviz.drawing.placed_pane import PlacedPane
from pcaviz.export.figure_files import paint_page, painted_image, result_page
from pcaviz.lessons.question import Question
from pcaviz.lessons.scene_text import PageText
from pcaviz.model.results.base import result_of
from pcaviz.model.results.motion import LONGEST_MS
from pcaviz.pages.transition import transition
from pcaviz.reports.paper import Paper
from tests.pixels import pixels_of
from tests.states import EVERY_MODE, small_state, state_of

pytestmark = pytest.mark.usefixtures("qapp")
PAPER = Paper((8, 4.5), 60)


def page_of(state, wording=PAPER.wording):
    return result_page(result_of(state), replace(PAPER, wording=wording))


def way_between(start, end, wording=PAPER.wording):
    lay_out = partial(result_page, paper=replace(PAPER, wording=wording))
    return transition(page_of(start), page_of(end, wording), wording, LONGEST_MS, lay_out)


def marks_on(page, kind):
    """Return the marks of a kind in a page's first pane, whether or not they are fading."""
    placed = next(part for part in page.parts if isinstance(part, PlacedPane))
    marks = [getattr(mark, "mark", mark) for mark in placed.pane.marks]
    return [mark for mark in marks if isinstance(mark, kind)]


def painted(page):
    def paint(painter, dpi):
        paint_page(painter, page, page.result, PAPER, dpi)

    return pixels_of(painted_image(PAPER, paint))


def lloyd(step):
    changes = {"clusters.start": "random", "clusters.lines": True, "clusters.borders": True}
    return state_of("clusters", "rings", changes | {"clusters.step": step})


def test_centres_travel_with_their_paths_and_spokes_and_the_borders_follow_next():
    before, after = (marks_on(page_of(lloyd(step)), Dots)[-1].points for step in (3, 4))
    halfway = way_between(lloyd(3), lloyd(4)).at(0.5)
    centres = marks_on(halfway, Dots)[-1].points
    assert np.allclose(centres, (before + after) / 2) and not np.allclose(before, after)
    tips = [path.points[-1].tolist() for path in marks_on(halfway, Line)]
    assert np.allclose(sorted(tips), sorted(centres.tolist()))
    assert np.allclose([spokes.ends[0] for spokes in marks_on(halfway, Segments)], centres)
    (borders,) = marks_on(way_between(lloyd(4), lloyd(5)).at(0.5), CellBorders)
    assert np.allclose(sorted(borders.centres.tolist()), sorted(tips))


def test_points_that_change_cluster_stay_put_and_show_both_colours_on_the_way():
    old, new = (marks_on(page_of(lloyd(step)), Dots)[0] for step in (2, 3))
    going, coming = marks_on(way_between(lloyd(2), lloyd(3)).at(0.5), Dots)[:2]
    assert (going.codes == old.codes).all() and (coming.codes == new.codes).all()
    assert (old.codes != new.codes).any() and np.allclose(coming.points, new.points)


def test_reconstructions_fall_from_their_points_at_the_ends_of_their_dashes():
    full = state_of("plane", "cloud", {"plane.layers": frozenset({"dashes", "reconstructed"})})
    bare = full.set("plane.layers", frozenset())
    points, landed = (dots.points for dots in marks_on(page_of(full), Dots))
    for way in (way_between(bare, full), way_between(full, bare)):
        falling, (dashes,) = marks_on(way.at(0.5), Dots)[1], marks_on(way.at(0.5), Segments)
        assert np.allclose(falling.points, (points + landed) / 2)
        assert np.allclose(dashes.starts, points) and np.allclose(dashes.ends, falling.points)


def test_a_line_turns_with_its_dashes_at_right_angles_to_it():
    beat = state_of("plane", "cloud", {"plane.mode": "beat", "plane.angle": 110})
    halfway = way_between(beat, beat.set("plane.angle", 30)).at(0.5)
    (line,), (dashes,) = marks_on(halfway, InfiniteLine), marks_on(halfway, Segments)
    assert np.degrees(np.arctan2(*line.along[::-1])) == pytest.approx(70)
    assert np.allclose((dashes.ends - dashes.starts) @ line.along, 0)


def test_a_digit_builds_up_through_the_components_between():
    one = small_state("reconstruct", "one")
    way = way_between(one.set("data.k", 2), one.set("data.k", 9))
    counts = [way.at(share).result.k for share in np.linspace(0, 1, 60)]
    assert list(dict.fromkeys(counts)) == list(range(3, 10))


def test_nothing_that_a_question_hides_shows_on_the_way_to_it():
    asking = PageText(question=Question("Where?", guess=True), answered=False)
    shown = state_of("plane", "cloud")
    hidden = shown.set("plane.layers", frozenset())
    for start, end in ((shown, hidden), (lloyd(9), lloyd(0))):
        way = way_between(start, end, asking)
        for page in map(way.at, (0, 0.3, 0.7)):
            (dots,) = marks_on(page, object)
            assert dots.obstacle and dots.codes is None and page.result.state is end


def test_other_data_and_crowds_get_a_cut():
    assert way_between(state_of("plane", "cloud"), state_of("plane", "outlier")) is None
    digits = state_of("components", "mnist", {"data.subset.count": MOST_SYMBOLS + 1})
    assert way_between(digits, digits.set("data.flip", (1,))) is None


@pytest.mark.parametrize(("view", "mode"), EVERY_MODE)
def test_every_tab_can_be_painted_on_the_way_and_arrives_without_a_jump(view, mode):
    start = small_state(view, mode)
    slider = result_of(start).slider
    if slider:
        other = slider.low if slider.value > slider.low else min(slider.low + 2, slider.high)
        end = start.set(slider.path, other)
    else:
        end = start.set("style.point_size", 1.5)
    way = way_between(start, end)
    ends = [painted(way.at(share)) for share in (0.5, 1)] if way else [painted(page_of(end))]
    assert (np.abs(ends[-1] - painted(page_of(end))) > 48).mean() < 0.001
