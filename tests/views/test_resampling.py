"""The switch that resamples the rows, in the window and in all that is saved."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaviz.core.resampling import drawn_counts
from pcaviz.io.table import matrix_table
from pcaviz.model.analysis import bootstrap
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State
from pcaviz.reports.caption import caption_of
from pcaviz.reports.methods import methods_of
from pcaviz.reports.script import script_of
from pcaviz.reports.tables import sheets_of
from tests.copied_code import Run, assert_agrees
from tests.states import EVERY_MODE, state_of

SWITCH = "Would it come out again?"
RESAMPLING = [
    ("plane", "explore"),
    ("overview", "map"),
    ("components", "scree"),
    ("components", "loadings"),
    ("components", "circle"),
    ("results", "components"),
    ("results", "features"),
]


def resampled(values, view, mode, **changes):
    state = shown(State(), TableSetup.of(matrix_table("t", values)), view)
    changes = {path.replace("_", "."): value for path, value in changes.items()}
    return result_of(state.updated({f"{view}.mode": mode, "data.bootstrap": 200} | changes))


def noise(*shape):
    return np.random.default_rng(0).normal(size=shape)


def two_equal_factors():
    return noise(400, 8)[:, 2:] + 1.5 * np.repeat(noise(400, 8)[:, :2], 3, axis=1)


def test_the_fan_appears_follows_a_dragged_point_and_goes_with_undo(start):
    app, seen = start(), []
    app.click(SWITCH)
    assert "In 95% of 1,000 resamples" in app.result.sentence
    point = app.result.points.values[0]
    app.drag("plane", point, (5, 6), (2, 7), during=lambda: seen.append(app.result.fan))
    app.settle()
    spreads = [fan.spread_about(np.array([1.0, 0])) for fan in (seen[0], app.result.fan)]
    assert spreads[0] != spreads[1]
    app.keys("Ctrl+Z", "Ctrl+Z")
    assert app.result.fan is None and not app.find(SWITCH).isChecked()


def test_the_fan_narrows_with_more_points_and_a_longer_cloud():
    def spread(rows, length):
        values = noise(rows, 2) * [length, 1]
        result = resampled(values, "plane", "explore", data_preparation_scale="center")
        return result.fan.spread_about(result.plane.axes[0])

    assert spread(40, 2) > 2 * spread(640, 2) > 4 * spread(640, 8)


def test_the_fan_is_hidden_with_pc1():
    result = resampled(noise(40, 2) * [3, 1], "plane", "explore", plane_layers=frozenset({"mean"}))
    assert result.fan_drawn is None and "resamples" not in result.sentence


def test_the_switch_stays_on_from_tab_to_tab(start):
    app = start("components", "wine", {"components.mode": "loadings"})
    app.click(SWITCH)
    assert app.result.sentence.startswith("On PC1, 11 loadings of 13 are clearly not zero.")
    place = app.find(SWITCH).mapTo(app.window, app.find(SWITCH).rect().topLeft())
    app.tab("Scree")
    assert app.result.intervals.resamples == 1000
    assert app.find(SWITCH).mapTo(app.window, app.find(SWITCH).rect().topLeft()) == place


def test_slow_results_sharpen_and_cancel_keeps_what_has_come(start, monkeypatch):
    monkeypatch.setattr(bootstrap, "SLOW_WORK", 0)
    monkeypatch.setattr(bootstrap, "STACKED_SIDE", 1)
    app = start("components", "wine", {"components.mode": "loadings"})
    app.workspace.set("data.bootstrap", 10_000)
    app.wait(lambda: app.window.updater.result.intervals)
    app.window.updater.cancel()
    app.settle()
    assert 20 <= app.result.intervals.resamples < 10_000
    assert f"from {app.result.intervals.resamples:,} bootstrap" in caption_of(app.result)


@pytest.mark.parametrize(("view", "mode"), RESAMPLING)
def test_noise_gets_an_honest_no(view, mode):
    assert (view, mode) in EVERY_MODE
    result = resampled(noise(100, 6), view, mode)
    assert "too close" in result.sentence
    assert "# This code leaves out the resampling" in script_of(result).text()


@pytest.mark.parametrize(("view", "mode"), RESAMPLING)
def test_too_few_rows_are_not_resampled(view, mode):
    result = resampled(noise(7, 3), view, mode)
    assert result.sentence.endswith("With fewer than 10 rows, resampling would mislead.")
    assert "bootstrap" not in " ".join(methods_of(result, 2)) + caption_of(result)


@pytest.mark.parametrize(("view", "mode"), RESAMPLING[1:])
def test_data_with_one_component_can_be_resampled(view, mode):
    result = resampled(noise(30, 1) * [1, 2, 3], view, mode)
    assert result.intervals.all_distinct
    assert result.state.tab.numbers(result)


def test_overview_names_no_contrast_along_an_axis_that_is_tied():
    plain = resampled(two_equal_factors(), "overview", "map", data_bootstrap=0)
    tied = resampled(two_equal_factors(), "overview", "map")
    assert "x1" in plain.sentence or "x4" in plain.sentence
    assert tied.sentence.endswith(
        "of the variance. PC1 and PC2 are too close to tell apart, so only their plane means"
        " anything."
    )


def test_rotation_tells_two_equal_factors_apart():
    result = resampled(two_equal_factors(), "components", "loadings", data_rotate="varimax")
    assert result.sentence.count("loadings of 6 are clearly not zero") == 2
    cut_between = resampled(
        two_equal_factors(), "components", "loadings", data_rotate="varimax", data_k=1
    )
    assert "the rotated components are partly chance" in cut_between.sentence


def test_the_figure_the_table_and_the_workbook_agree():
    state = state_of("components", "wine", {"components.mode": "circle", "data.bootstrap": 300})
    result = result_of(state)
    sheets = sheets_of(result, 3)
    features = sheets["Features"]
    table = pd.DataFrame(features.values(slice(None)), columns=features.columns)
    ends = table[["correlation PC2 low", "correlation PC2 high"]].T
    assert_allclose(ends, result.intervals.correlations[:, :, 1])
    assert "eigenvalue low" in sheets["Components"].columns
    assert "300 bootstrap resamples" in " ".join(methods_of(result, 3))


def test_the_fan_estimates_gaps_from_every_feature():
    values = noise(60, 6)[:, :1] + 0.3 * noise(60, 6)[:, 1:]
    values[::3, 0] = values[1::3, 1] = np.nan
    filling = {"data.subset.missing": "pca", "data.subset.fill_components": 1}

    def plane_of(rows, resamples):
        state = shown(State(), TableSetup.of(matrix_table("t", rows)), "plane")
        return result_of(state.updated(filling | {"data.bootstrap": resamples}))

    result = plane_of(values, 20)
    alone = plane_of(np.repeat(values, drawn_counts(60, range(1))[0], axis=0), 0)
    assert_allclose(
        result.plane.pca.denormalize(result.fan.means[0]), alone.plane.pca.mean, atol=2e-3
    )
    assert_agrees(Run(script_of(result).text()), result)
