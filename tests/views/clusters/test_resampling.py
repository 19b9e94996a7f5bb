"""Whether the clusters are real, in the window, the tables and the methods paragraph."""

import numpy as np
import pytest

from pcaviz.core import stability
from pcaviz.io.source import Source
from pcaviz.model.results.base import result_of, results_of
from pcaviz.model.state.opening import open_source, shown
from pcaviz.model.state.state import State
from pcaviz.reports.methods import methods_of
from pcaviz.reports.tables import sheets_of, table_of
from pcaviz.support.cache import forget_all
from tests.states import state_of

RESAMPLED = {"clusters.mode": "summary", "data.bootstrap": 20}


def saved(values, folder):
    header = ",".join("abcdef"[: values.shape[1]])
    np.savetxt(folder / "own.csv", values, "%.4f", ",", header=header, comments="")
    return folder / "own.csv"


def test_noise_gets_a_plain_no_and_faded_rows(start, tmp_path):
    app = start()
    app.drop(saved(np.random.default_rng(0).normal(size=(100, 6)), tmp_path))
    app.click("Clusters")
    plain = app.result.sentence
    app.click("Would it come out again?")
    assert "no sign of any clusters" in app.result.sentence
    assert "In 100 resamples, 0 of the 3 clusters are stable." in app.result.sentence
    assert app.result.firm.mean() < 0.5
    assert "Faded rows" in " ".join(app.state.tab.caption(app.result, ""))
    app.tab("Steps")
    assert "no sign of any clusters" in app.result.sentence
    app.tab("Summary")
    app.click("Would it come out again?")
    assert (app.result.sentence, app.result.firm) == (plain, None)


def test_real_groups_reach_the_table_the_workbook_and_the_methods():
    result = result_of(state_of("clusters", "iris", RESAMPLED))
    assert "There are signs of real clusters" in result.sentence
    table = table_of(result, "cluster-table", 2)
    assert list(table.columns[:3]) == ["size", "share", "stability"]
    assert table.values(slice(None))[result.named.codes[0], 2] > 0.9  # the setosas
    assert sheets_of(result, 2)["Clusters"].columns == table.columns
    assert "on 20 bootstrap resamples of the rows" in " ".join(methods_of(result, 2, True))
    plain = result_of(result.state.set("data.bootstrap", 0))
    assert "stability" not in table_of(plain, "cluster-table", 2).columns


def test_results_sharpen_and_come_out_the_same_again(monkeypatch):
    monkeypatch.setattr(stability, "DRAWN_ROWS", (60, 60))
    state = state_of("clusters", "wine", RESAMPLED)
    forget_all()
    plain, rough, last = results_of(state)
    assert plain.trust is None
    assert (rough.trust.stability.resamples, last.trust.stability.resamples) == (10, 20)
    assert "Each resample drew 60 rows." in last.sentence
    forget_all()
    again = result_of(state)
    forget_all()
    assert again.sentence == last.sentence
    assert np.array_equal(again.trust.stabilities, last.trust.stabilities)


def test_only_the_last_step_is_resampled():
    state = state_of("clusters", "iris", {"data.bootstrap": 20, "clusters.step": 1})
    (result,) = results_of(state)
    assert result.trust is None and "Only the last step" in result.sentence
    assert "stability" not in table_of(result, "cluster-table", 2).columns


@pytest.mark.parametrize("k", [1, 2, 5, 12])
def test_rows_that_are_nearly_all_alike_give_no_error(k, tmp_path):
    values = np.array([[1.5, 2.5]] * 10 + [[3.5, 0.5], [7.5, 4.5]])
    state = shown(State(), open_source(Source(saved(values, tmp_path))), "clusters")
    result = result_of(state.updated(RESAMPLED | {"clusters.k": k}))
    assert (result.trust is None) == (k == 1)
    assert ("no sign of any clusters" in result.sentence) == (k > 1)
