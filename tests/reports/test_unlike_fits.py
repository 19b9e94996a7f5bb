"""Panels of one dataset say when they rest on different fits, and can be made alike."""

from copy import copy
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pcaviz.io.source import Source
from pcaviz.model.data.figure_edits import FigureEdits, Note, PaneEdits
from pcaviz.model.data.setup import PointEdits, Selection
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import open_source, shown
from pcaviz.model.state.state import State
from pcaviz.reports.unlike_fits import fitted_like, unlike_fits
from tests.states import state_of

SCREE, VARIMAX = {"components.mode": "scree"}, {"data.rotate": "varimax"}
CHANGES = [
    ({"data.subset.left_out": Selection.of(np.array([3]))}, "the rows"),
    ({"data.subset.classes": frozenset({"setosa"})}, "the rows"),
    ({"data.subset.roles.features": (0, 1, 2)}, "the features"),
    ({"data.preparation.most_variable": 3}, "the features"),
    ({"data.subset.edits": PointEdits(((0, 0, 9.0),))}, "values that were filled in or moved"),
    ({"data.preparation.transform": "log"}, "the transform"),
    ({"data.preparation.scale": "center"}, "the scaling"),
    ({"data.preparation.divisor": "n"}, "the divisor"),
    (VARIMAX, "the rotation"),
    ({"data.flip": frozenset({2})}, "the components’ signs"),
]


def iris(changes=None):
    return state_of("components", "iris", changes)


def compared(*states):
    return unlike_fits(dict(zip("ABCD", map(result_of, states), strict=False)))


@pytest.mark.parametrize(("changes", "what"), CHANGES)
def test_the_odd_panel_and_what_differs_are_named(changes, what):
    (unlike,) = compared(iris(), iris(changes), iris({"components.mode": "biplot"}))
    assert unlike.notes == [f"Panel B rests on a different fit from A, C. What differs: {what}."]
    assert unlike.models == ["A", "B"]


def test_any_fit_can_be_given_to_any_other_panel():
    for (one, _), (other, _) in product([({}, ""), *CHANGES], repeat=2):
        model, state = iris(one), iris(other | {"components.colour": "none"})
        alike = fitted_like(model.data, state)
        assert not compared(model, alike)
        assert_allclose(result_of(alike).points.values, result_of(model).points.values)
        assert alike.components.colour == "none"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({}, SCREE | {"data.k": 3}),
        ({}, {"components.colour": "clusters", "style.outlines": "data", "components.y": 2}),
        ({}, {"data.subset.roles.label": None}),
        ({}, {"data.selection": Selection.of(np.array([1]))}),
        ({}, {"data.subset.missing": "mean", "data.preparation.most_variable": 4}),
        ({}, {"data.flip": frozenset({4})}),
        ({"data.flip": frozenset({1})}, SCREE),
        (VARIMAX, {"view": "outliers"}),
    ],
)
def test_what_changes_no_fit_on_show_raises_nothing(one, other):
    assert not compared(iris(one), iris(other))


def test_other_data_and_an_unchanged_reading_raise_nothing():
    again = iris().set("data.table", copy(iris().data.table))
    assert not compared(iris(), state_of("components", "wine"), again)


def test_the_number_of_rotated_components_is_part_of_the_fit():
    (unlike,) = compared(iris(VARIMAX), iris(VARIMAX | {"data.k": 3}))
    assert unlike.notes[0].endswith("the rotation.")


def test_a_panel_takes_another_version_of_its_file_and_its_notes_keep_their_rows(write):
    values = np.random.default_rng(0).normal(size=(9, 3))
    lines = [f"s{n},{a},{b},{c}\n" for n, (a, b, c) in enumerate(values)]
    old, new = (
        shown(State(), open_source(Source(write("name,a,b,c\n" + "".join(rows)))), "components")
        for rows in (lines, lines[1:])
    )
    notes = tuple(Note("Odd", (0, 0), (1, 1), row) for row in (3, 0))
    old = old.with_figure_edits(FigureEdits(panes=(PaneEdits("p", notes=notes),)).naming([5], True))
    (unlike,) = compared(old, new)
    assert unlike.notes[0].endswith("the version of the data.")
    alike = fitted_like(new.data, old)
    assert not compared(alike, new)
    assert [note.row for note in alike.figure_edits.pane("p").notes] == [2]
    assert alike.figure_edits.named == {4}
    pasted = (s.set("data.table", replace(s.data.table, pasted=True)) for s in (old, new))
    assert not compared(*pasted)
