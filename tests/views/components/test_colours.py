"""What the colours of points and arrows measure."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pcaviz.model.analysis.colouring import SHADES
from pcaviz.model.results.base import result_of
from tests.states import state_of


def coloured(mode, colour):
    """The result, with its standardised rows and their first two scores."""
    changes = {"components.mode": mode, "components.colour": colour}
    result = result_of(state_of("components", "wine", changes))
    values = result.dataset.values
    rows = (values - values.mean(axis=0)) / values.std(axis=0, ddof=1)
    return result, rows, rows @ np.linalg.svd(rows, full_matrices=False)[2][:2].T


def assert_shows(shade, values):
    assert_allclose([shade.low, shade.high], [values.min(), values.max()])
    steps = (values - values.min()) / np.ptp(values) * (SHADES - 1)
    assert shade.codes.tolist() == steps.round().tolist()


@pytest.mark.parametrize(
    ("colour", "title"), [("cos2", "cos2"), ("contribution", "contribution (%)")]
)
def test_a_point_has_the_colour_of_its_measure(colour, title):
    result, rows, scores = coloured("scores", colour)
    squares = (scores**2).sum(axis=1)
    whole = {"cos2": (rows**2).sum(axis=1), "contribution": squares.sum() / 100}
    assert str(result.colouring.title) == title
    assert_shows(result.colouring.shade, squares / whole[colour])


@pytest.mark.parametrize("colour", ["cos2", "contribution"])
def test_an_arrow_has_the_colour_of_its_measure(colour):
    result, rows, scores = coloured("circle", colour)
    explained = (np.corrcoef(rows.T, scores.T)[:-2, -2:] ** 2).sum(axis=1)
    whole = {"cos2": 1, "contribution": explained.sum() / 100}
    assert_shows(result.arrow_shade, explained / whole[colour])
