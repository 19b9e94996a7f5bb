"""A correlation or covariance matrix gives what its rows would, wherever no rows are needed."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaviz.core.parallel_analysis import chance_eigenvalues, normal_eigenvalues
from pcaviz.core.pca import fit_pca, solve_matrix
from pcaviz.core.preparation import Preparation
from pcaviz.core.scalings import SCALINGS
from pcaviz.export.figure_files import figure_file
from pcaviz.io.read import read
from pcaviz.io.source import Source
from pcaviz.lessons.lesson import Document
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.lessons.unused import without_unused
from pcaviz.model.data.annotations import annotated
from pcaviz.model.data.corrections import new_matrix, with_cell, with_cells
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.new_rows import with_new_rows
from pcaviz.model.data.replacement import read_like
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import result_of
from pcaviz.model.state.data_update import DataUpdate
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State
from pcaviz.model.state.views import VIEWS
from pcaviz.reports.caption import caption_of
from pcaviz.reports.differences import differences
from pcaviz.reports.methods import methods_of
from pcaviz.reports.paper import Paper
from pcaviz.reports.script import script_of
from pcaviz.support.errors import InputError
from tests.copied_code import Run
from tests.states import EVERY_MODE

RANDOM = np.random.default_rng(3)
ROWS = pd.DataFrame(RANDOM.normal(size=(73, 5)) @ RANDOM.normal(size=(5, 5)), columns=[*"abcde"])
WORKING = {
    "data": "samples table prepare",
    "overview": "correlations",
    "components": "circle loadings scree",
    "results": "components features",
    "plane": "explore beat",
    "algebra": "basis projection",
}
TABS = [(view, mode) for view, modes in WORKING.items() for mode in modes.split()]


def setup_of(text, **options):
    return TableSetup.of(read(Source.of_text(text).with_options(**options)))


def state_on(data, view, mode, changes=None):
    state = shown(State(), data, view).set(f"{VIEWS[view].settings}.mode", mode)
    return state.updated(changes or {})


COVARIANCES, CORRELATIONS = setup_of(ROWS.cov().to_csv()), setup_of(ROWS.corr().to_csv())
OF_ROWS = setup_of(ROWS.to_csv(index=False))


@pytest.mark.parametrize("scale", SCALINGS)
@pytest.mark.parametrize(("view", "mode"), TABS)
def test_a_tab_gives_the_numbers_of_the_rows_and_its_code_agrees(view, mode, scale):
    changes = {"data.preparation.scale": scale, "data.rotate": "varimax", "data.k": 3}
    changes |= {"data.flip": frozenset({2})}
    ours = result_of(state_on(COVARIANCES, view, mode, changes | {"data.subset.sample_size": 73}))
    theirs = result_of(state_on(OF_ROWS, view, mode, changes))
    pca = ours.fitted()[1]
    assert_allclose(pca.eigenvalues, theirs.fitted()[1].eigenvalues)
    assert_allclose(pca.components, theirs.fitted()[1].components, atol=1e-9)
    assert all(
        theirs.readouts[key] == ours.readouts[key] for key in ours.readouts.keys() - {"lost"}
    )
    tables = theirs.state.tab.numbers(theirs)
    for name, table in ours.state.tab.numbers(ours).items() if view != "data" else ():
        values = table.values(slice(None))
        assert_allclose(values, tables[name].values(slice(None))[:, : values.shape[1]], atol=1e-6)
    run, of_rows = Run(script_of(ours).text()), Run(script_of(theirs).text())
    compared = "eigenvalues components correlations variances chi2 shared B P covariance lost"
    if view == "data":
        run.has(Sigma=np.cov(of_rows.names["X"].T))
    else:
        names = run.names.keys() & of_rows.names.keys() & {*compared.split()}
        assert names
        run.has(**{name: of_rows.names[name] for name in names})


@pytest.mark.parametrize("data", [COVARIANCES, CORRELATIONS], ids=["covariances", "correlations"])
@pytest.mark.parametrize(("view", "mode"), TABS)
def test_a_tab_is_drawn_and_described_without_a_word_of_rows(view, mode, data, qapp):
    changes = {"components.colour": "clusters", "components.parallel": True}
    result = result_of(state_on(data, view, mode, changes | {"clusters.ran_on": "table"}))
    methods = methods_of(result, 2, result.clustered)
    readouts = [label for label, _ in result.readouts.values()]
    said = " ".join([result.status.line, result.sentence, caption_of(result), *methods, *readouts])
    assert not re.findall(r"(?i)\brows?\b|χ²|divisor|error", said)
    assert " matrix of " in caption_of(result)
    assert "n" not in Run(script_of(result).text()).names
    assert figure_file(result, Paper(), "svg").startswith(b"<?xml")


def test_every_other_tab_says_that_it_needs_rows():
    for view, mode in EVERY_MODE:
        if "table" in VIEWS[view].slots and (view, mode) not in TABS:
            with pytest.raises(InputError, match="needs rows of data"):
                result_of(state_on(CORRELATIONS, view, mode))


def test_covariances_are_used_as_given_and_correlations_count_as_standardised():
    assert result_of(shown(State(), COVARIANCES)).status.line == (
        "Pasted cells · covariance matrix · 5 features · not standardised"
    )
    assert_allclose(fit(COVARIANCES).eigenvalues, np.linalg.eigvalsh(ROWS.cov())[::-1])
    assert "kaiser" in result_of(state_on(CORRELATIONS, "components", "scree")).readouts


def test_whatever_needs_rows_is_refused():
    for path, value in {"preparation.transform": "log", "subset.count": 3}.items():
        with pytest.raises(InputError, match="no rows"):
            result_of(state_on(COVARIANCES, "components", "scree", {f"data.{path}": value}))
    rows, matrix = Source.of_text(ROWS.to_csv()), Source.of_text(ROWS.cov().to_csv())
    for join, data, source in (
        (with_new_rows, COVARIANCES, rows),
        (annotated, COVARIANCES, rows),
        (with_new_rows, OF_ROWS, matrix),
    ):
        with pytest.raises(InputError, match="needs rows of data"):
            join(data, source)
    resampled = result_of(state_on(COVARIANCES, "components", "scree", {"data.bootstrap": 100}))
    assert resampled.intervals is None and "no rows to resample" in resampled.sentence


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("a,1,.9,-.9\nb,.9,1,.9\nc,-.9,.9,1", "not positive semi-definite, since .* [-−]0.800"),
        ("a,1,2,0\nb,2,1,0\nc,0,0,1", "“a” and “b” would have a correlation beyond ±1"),
        ("a,1,.2,\nb,.2,1,.3\nc,,.3,1", "gap for “a” and “c”"),
        ("a,4,2,1\nb,2,,1\nc,1,1,3", "lacks the variance of “b”"),
        ("a,4,2,1\nb,2,-3,1\nc,1,1,3", "variance of “b” cannot be negative"),
        ("a,1,.2,.5\nb,.2,1,.3\nc,.05,.3,1", "not symmetric: “a” and “c”"),
    ],
)
def test_a_matrix_that_no_data_could_have_is_refused_with_its_cause(cells, cause):
    with pytest.raises(InputError, match=cause):
        fit(setup_of(f",a,b,c\n{cells}"))


def test_rounding_never_gets_a_singular_matrix_refused_and_is_noted():
    random, noted = np.random.default_rng(0), 0
    for features in (3, 5, 12, 40) * 10:
        frame = pd.DataFrame(random.normal(size=(features // 2 + 2, features))).add_prefix("v")
        matrix = frame.corr().round(2)
        result = result_of(shown(State(), setup_of(matrix.to_csv())))
        exact = np.linalg.eigvalsh(matrix)[::-1]
        assert_allclose(result.pca.eigenvalues, exact[exact > 1e-12])
        is_noted = "rounding can explain" in " ".join(methods_of(result, 1))
        assert is_noted == (exact[-1] < -1e-10)
        noted += is_noted
    assert noted > 20


@pytest.mark.parametrize("rows", [6, 80])
@pytest.mark.parametrize("standardize", [True, False])
def test_parallel_analysis_agrees_with_shuffling_normal_rows(rows, standardize):
    data = np.random.default_rng(1).normal(size=(rows, 10)) * np.arange(1, 11)
    preparation = Preparation.of(standardize)
    shuffled = chance_eigenvalues(data, fit_pca(data, standardize), preparation)
    drawn = normal_eigenvalues(solve_matrix(np.cov(data.T), rows, preparation), preparation)
    # Shuffling keeps each variance exactly, so unscaled normal draws reach a little further.
    assert_allclose(drawn.cumsum(), shuffled.cumsum(), rtol=0.07 if standardize else 2 / rows**0.5)


def test_parallel_analysis_waits_for_n_and_its_code_agrees():
    state = state_on(CORRELATIONS, "components", "scree", {"components.parallel": True})
    assert result_of(state).chance is None
    assert "needs the sample size" in result_of(state).sentence
    for scale in SCALINGS:
        changes = {"data.subset.sample_size": 73, "data.preparation.scale": scale}
        result = result_of(state.set("table", COVARIANCES).updated(changes))
        Run(script_of(result).text()).has(chance=result.chance)


def test_a_pasted_triangle_fills_a_typed_matrix_and_makes_it_grow():
    lines = [["4", "2", "1"], ["", "3", "0"], ["", "", "2"]]
    cells = [(r, c, text) for r, line in enumerate(lines) for c, text in enumerate(line)]
    data = with_cells(new_matrix(), cells)
    assert data.table.numbers.tolist() == [[4, 2, 1], [2, 3, 0], [1, 0, 2]]
    assert fit(data).total == pytest.approx(9)


def test_a_document_can_be_saved_without_the_features_that_are_left_out(tmp_path):
    data = with_cell(CORRELATIONS, 4, 3, f"{ROWS.corr().iloc[4, 3]:.3f}").with_role([1], "none")
    state = state_on(data, "results", "components", {"data.subset.sample_size": 73})
    save_lesson(tmp_path / "r.pcaviz", without_unused(Document(screen=state)))
    again = read_lesson(tmp_path / "r.pcaviz").screen
    assert again.data.table.numbers.shape == (4, 4)
    assert methods_of(result_of(again), 2) == methods_of(result_of(state), 2)
    assert "2 cells were corrected by hand." in methods_of(result_of(again), 2)


def test_a_matrix_that_an_earlier_version_saved_as_rows_stays_rows(tmp_path):
    data = setup_of(ROWS.corr().to_csv(), matrix=False)
    old = replace(data.table, options=replace(data.table.options, matrix=None))
    save_lesson(tmp_path / "r.pcaviz", Document(screen=shown(State(), replace(data, table=old))))
    assert "5 rows" in result_of(read_lesson(tmp_path / "r.pcaviz").screen).status.line


def test_another_matrix_replaces_it_with_its_corrections_and_signs():
    data = with_cell(setup_of(",a,b\na,5,-2\nb,-2,4"), 0, 1, "-1")
    state = shown(State(), data)
    fresh = read_like(data.table, Source.of_text(",b,a\nb,6,-2\na,-2,5"))
    update = DataUpdate([state], data.table, fresh)
    new = update.applied(state).data
    assert new.table.numbers.tolist() == [[6, -1], [-1, 5]]
    assert ((fit(new).components * fit(data).components).sum(axis=1) > 0).all()
    assert differences(update)[0] == "1 row has changed: b."
    with pytest.raises(InputError, match="cannot replace each other"):
        read_like(OF_ROWS.table, Source.of_text(ROWS.cov().to_csv()))
