"""The methods paragraph and the caption say what was really done."""

import pytest

from pcaviz.io.source import Source
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import open_source, shown
from pcaviz.model.state.state import State
from pcaviz.reports.caption import caption_of
from pcaviz.reports.methods import methods_of
from tests.states import state_of


@pytest.mark.parametrize("scale", ["standardize", "center", "pareto"])
@pytest.mark.parametrize(("divisor", "said"), [("n", "(divisor n)"), ("n-1", "(divisor n − 1)")])
def test_the_methods_state_the_divisor(scale, divisor, said):
    changes = {"data.preparation.scale": scale, "data.preparation.divisor": divisor}
    assert said in " ".join(methods_of(result_of(state_of("results", "iris", changes)), 2))


@pytest.mark.parametrize(
    ("start", "said"),
    [
        ("best", "the best of many k-means++ starts"),
        ("kmeans++", "one k-means++ start"),
        ("random", "one random start"),
    ],
)
def test_the_methods_state_how_k_means_started(start, said):
    result = result_of(state_of("results", "iris", {"clusters.start": start}))
    assert f"with K = 3 and {said}, into" in methods_of(result, 2, clusters=True)[-1]


@pytest.mark.parametrize(
    ("changes", "rows", "said"),
    [
        ({}, 5, "1 row with missing values was excluded."),
        (
            {"data.subset.missing": "mean"},
            6,
            "Missing values in 1 row were replaced by the means of their features.",
        ),
    ],
)
def test_a_caption_says_what_became_of_gaps(write, changes, rows, said):
    data = open_source(Source(write("a,b,c\n1,5,2\n2,,3\n4,4,1\n8,1,7\n3,9,4\n6,2,2")))
    caption = caption_of(result_of(shown(State(), data, "components").updated(changes)))
    assert f"The fit used {rows} rows" in caption
    assert caption.endswith(f"). {said}")
