"""Roots, shares, log-ratios and derivatives: their offers, their refusals, and every tab."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PySide6.QtWidgets import QComboBox

from pcaviz import InputError
from pcaviz.cli import main
from pcaviz.core.preparation import Preparation
from pcaviz.io.objects import content_of
from pcaviz.io.source import Source
from pcaviz.lessons.lesson import Document
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.model.data.all_rows import LEFT_OUT, PROJECTED, all_rows_of
from pcaviz.model.data.kinds import offer_for
from pcaviz.model.data.new_rows import with_new_rows
from pcaviz.model.data.prepared import dataset_of, prepared
from pcaviz.model.data.setup import Selection, TableSetup
from pcaviz.model.results.base import result_of
from pcaviz.model.settings.tab import tabs_of
from pcaviz.model.state.views import VIEWS
from pcaviz.reports.script import script_of
from tests.copied_code import Run, assert_agrees
from tests.states import small_state

RANDOM = np.random.default_rng(2)
NAMES = pd.Index([f"s{n}" for n in range(30)], name="name")
SPECIES = pd.DataFrame(RANDOM.poisson(4, (30, 16)) * (RANDOM.random((30, 16)) < 0.35), NAMES)
SPECIES = SPECIES.rename(columns=lambda n: f"herb {'abcdefghijklmnop'[n]}")
PARTS = pd.DataFrame(RANDOM.dirichlet([9, 5, 3, 4], 30) * 100, NAMES, [*"abcd"]).round(1)
WAVES = np.arange(400, 520, 2)
SLOPES, BENDS = RANDOM.normal(size=(2, 30, 1))
PARABOLAS = pd.DataFrame(SLOPES * WAVES + BENDS * WAVES**2, NAMES, [f"{n} nm" for n in WAVES])
SPECTRA = PARABOLAS * 0 + np.sin(WAVES / 20 + SLOPES / 5) * (3 + BENDS / 2)
SPECTRA += RANDOM.normal(size=SPECTRA.shape) / 300
CASES = {
    "sqrt": (SPECIES, Preparation(transform="sqrt")),
    "hellinger": (SPECIES, Preparation(transform="hellinger")),
    "clr": (SPECIES, Preparation(transform="clr", most_variable=12)),
    "derivative": (SPECTRA, Preparation(transform="snv", derivative=1, most_variable=20)),
}
TABS = [(view, tab) for view in VIEWS if "table" in VIEWS[view].slots for tab in tabs_of(view)]


def setup(frame, **preparation):
    return replace(TableSetup.of(content_of(frame)), preparation=Preparation(**preparation))


@pytest.mark.parametrize(("view", "tab"), TABS)
@pytest.mark.parametrize("case", CASES)
def test_each_tab_agrees_with_its_copied_code(case, view, tab):
    frame, preparation = CASES[case]
    data = replace(setup(frame.assign(kind=[*"uv"] * 15)), preparation=preparation)
    data = replace(data, subset=replace(data.subset, left_out=Selection.of(np.array([3]))))
    result = result_of(small_state(view, tab).set("table", data).set("active", "table"))
    assert result.state.data.preparation == preparation
    assert_agrees(Run(script_of(result).text()), result)


@pytest.mark.parametrize("case", CASES)
def test_a_new_row_is_prepared_as_the_same_fitted_row_is(case, write):
    frame, preparation = CASES[case]
    data = replace(setup(frame), preparation=preparation)
    rows = all_rows_of(with_new_rows(data, Source(write(frame.iloc[4:7, ::-1].to_csv()))))
    assert_allclose(rows.parts[PROJECTED].values, dataset_of(data).values[4:7], atol=1e-12)


def test_only_the_fitted_rows_say_what_stands_for_zero():
    frame = pd.DataFrame([[2, 3, 5], [0, 5, 5], [3, 3, 4], [0, 1, 99]], NAMES[:4], [*"abc"])
    data = setup(frame, transform="clr")
    data = replace(data, subset=replace(data.subset, left_out=Selection.of(np.array([3]))))
    logs = np.log([[0.1, 0.5, 0.5], [0.1, 0.01, 0.99]])
    found = [dataset_of(data).values[1], all_rows_of(data).parts[LEFT_OUT].values[0]]
    assert_allclose(found, logs - logs.mean(axis=1, keepdims=True))
    assert "1 cell of 0 was taken as 0.1 of its row’s total" in dataset_of(data).notes[-1]


@pytest.mark.parametrize("transform", ["hellinger", "clr"])
def test_a_row_of_zeros_is_named(transform):
    with pytest.raises(InputError, match="Every value is 0 for “s5”"):
        dataset_of(setup(SPECIES.mul(NAMES != "s5", axis=0), transform=transform))


@pytest.mark.parametrize("order", [slice(None), slice(None, None, -1)])
def test_derivatives_of_parabolas_are_exact_whichever_way_the_axis_runs(order):
    first, second = (dataset_of(setup(PARABOLAS.iloc[:, order], derivative=n)) for n in (1, 2))
    assert_allclose(first.values[:, order], SLOPES + 2 * BENDS * WAVES, atol=1e-6)
    assert_allclose(second.values, 2 * BENDS * np.ones(len(WAVES)), atol=1e-6)


def test_any_rows_can_be_differentiated_alone():
    whole, rows = dataset_of(setup(SPECTRA, derivative=1)), np.array([7, 7, 2])
    part = prepared(whole.given.take(rows), Preparation(derivative=1))
    assert_allclose(part.values, whole.values[rows], atol=1e-12)


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (SPECIES, "named by their places"),
        (SPECTRA.iloc[:, RANDOM.permutation(60)], "in order"),
        (SPECTRA.drop(columns="450 nm"), "from “448 nm” to “452 nm”"),
        (SPECTRA.set_axis(np.delete(np.arange(400, 461), 9), axis=1), "from “408” to “410”"),
        (SPECTRA.assign(sugar=SLOPES), "spectra alone, without: sugar"),
        (SPECTRA.iloc[:, :8], "wider than the whole row"),
    ],
)
def test_a_derivative_that_has_no_meaning_is_refused_with_a_way_out(frame, cause):
    data = setup(frame, derivative=1)
    with pytest.raises(InputError, match=cause) as refusal:
        dataset_of(data)
    (answer,) = refusal.value.answers.values()
    assert len(dataset_of(data.answered(answer))) == 30


def test_rounded_names_are_evenly_spaced_and_jagged_rows_get_a_warning():
    rounded = SPECTRA.set_axis((4000 - 1.93 * np.arange(60)).round().astype(int), axis=1)
    assert "noise" not in " ".join(dataset_of(setup(rounded, derivative=1)).notes)
    answers = pd.DataFrame(RANDOM.integers(1, 6, (30, 20))).add_prefix("q")
    assert "only noise" in dataset_of(setup(answers, derivative=1)).notes[-1]


def test_a_derivative_is_reported_and_its_reconstruction_is_headed_as_one(write, tmp_path, capsys):
    options = "--transform snv --derivative 1 --derivative-window 9 --json --methods".split()
    main(["pca", str(write(SPECTRA.to_csv())), *options, "--reconstruction", f"{tmp_path}/r.csv"])
    methods = json.loads(capsys.readouterr().out)["methods"]
    assert 0 < methods.index("normal variate") < methods.index("quadratic over 9 points")
    assert "400 nm (SNV), first derivative" in pd.read_csv(tmp_path / "r.csv").columns


@pytest.mark.parametrize(
    ("values", "transform"),
    [
        (SPECIES, "hellinger"),
        (SPECIES.div(SPECIES.sum(axis=1), axis=0), "hellinger"),
        (PARTS, "clr"),
        (PARTS.iloc[:, :3], None),
        (PARTS.iloc[:, :3].assign(d=RANDOM.normal(5000, 3, 30)), None),
        (SPECIES.clip(upper=1), None),
        (SPECIES * np.pi, None),
        (RANDOM.permuted(np.tile(np.arange(1, 7), (30, 1)), axis=1), None),
        (RANDOM.integers(0, 5, (30, 20)), None),
    ],
)
def test_an_offer_is_made_only_for_data_that_calls_for_it(values, transform):
    offer = offer_for(dataset_of(setup(values)))
    assert (offer and offer.transform) == transform


@pytest.mark.parametrize(("frame", "transform"), [(SPECIES, "hellinger"), (PARTS, "clr")])
def test_accepting_an_offer_also_stops_standardising(start, write, frame, transform):
    app = start()
    app.drop(write(frame.to_csv()))
    app.click("Suggested step")
    assert app.state.data.preparation == Preparation(transform=transform, scale="center")
    app.keys("Ctrl+Z")
    assert app.state.data.preparation == Preparation(scale="standardize")


def test_the_controls_of_a_derivative_appear_only_when_they_are_of_use(start, write, tmp_path):
    def lists():
        boxes = app.window.findChildren(QComboBox)
        return {box.accessibleName() for box in boxes if box.isVisible()} & {"Derivative", "Window"}

    app = start()
    app.drop(write(SPECIES.to_csv()))
    app.click("Data")
    app.tab("Prepare")
    assert lists() == set()
    app.drop(write(SPECTRA.to_csv(), "spectra.csv"))
    app.click("Data")
    app.tab("Prepare")
    assert lists() == {"Derivative"}
    app.choose("Derivative", "Second")
    app.choose("Window", "15")
    assert "second derivative over 15 points" in app.result.status.line
    save_lesson(tmp_path / "a.pcaviz", Document(screen=app.state))
    assert read_lesson(tmp_path / "a.pcaviz").screen.data.preparation == app.state.data.preparation


def test_half_the_limit_is_offered_on_opening_and_for_a_column_that_is_added_later(start, write):
    wells = PARTS.astype(object)
    wells.iloc[2, 3] = "<0.4"
    app = start()
    app.drop(write(wells.to_csv()))
    app.click("Leave the column out", "Data")
    app.tab("Table")
    app.set_role(4, "Feature")
    app.click("Use half the limit")
    assert dataset_of(app.state.data).values[2, 3] == 0.2
    app.drop(write(wells.rename(columns=str.upper).add_suffix(" ppm").to_csv(), "other.csv"))
    app.click("Use half the limit")
    assert (app.state.data.table.name, app.result.dataset.values[2, 3]) == ("other.csv", 0.2)


def test_cells_that_were_taken_as_missing_can_get_half_their_limit_afterwards(start, write):
    wells = PARTS.astype(object)
    wells.iloc[2, 3] = "<0.4"
    app = start()
    app.drop(write(wells.to_csv()))
    app.click("Treat it as missing", "Data")
    assert len(app.result.dataset) == 29
    app.tab("Table")
    app.unfold()
    app.choose("Below a limit", "Use half the limit")
    assert app.result.dataset.values[2, 3] == 0.2
