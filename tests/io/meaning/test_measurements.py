"""Only measurements are fitted: each kind of evidence, where it holds and where it seems to."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaviz.cli import main
from pcaviz.core.labels import Labels
from pcaviz.io.meaning.dates import date_at, years_of_written_dates
from pcaviz.io.read import read
from pcaviz.io.source import Source

N = 60
RANDOM = np.random.default_rng(0)
MEASURED = pd.DataFrame(RANDOM.normal(10, 2, (N, 6)).round(2), columns=[*"abcdef"])
ROWS = np.arange(N)
RATINGS = RANDOM.integers(1, 6, (N, 5))
AMOUNTS = RANDOM.integers(100, 9000, N)
FIRST, MIDDLE, LAST = 0, 3, 6


@pytest.fixture
def table_of(write):
    def table_of(frame, **options):
        return read(Source(write(frame.to_csv(**{"index": False} | options))))

    return table_of


def with_column(place, name, values):
    frame = MEASURED.copy()
    frame.insert(place, name, values)
    return frame


def fate_of(table, name):
    column = table.columns.index(name)
    if column in table.roles.undecided:
        return "asked"
    return "fitted" if column in table.roles.features else table.set_aside[column]


@pytest.mark.parametrize(
    ("place", "name", "values", "fate"),
    [
        # Values and place are enough, whatever the heading.
        (FIRST, "Meadow", ROWS + 1, "code"),
        (FIRST, "Wiese", ROWS + 356, "code"),
        (FIRST, "Bicho", np.sort(np.append(ROWS[:54] + 1, [3, 6, 6, 9, 40, 41])), "code"),
        (FIRST, "Firma", ROWS // 6 + 1, "code"),
        (FIRST, "Kanal", RATINGS[:, 0] % 2 + 1, "code"),
        (MIDDLE, "Kanal", RATINGS[:, 0] % 2 + 1, "code"),
        (MIDDLE, "Parcela", ROWS + 1, "code"),
        (LAST, "Generation", np.sort(RATINGS[:, 0]), "code"),
        (FIRST, "Jahr", 1990 + RATINGS[:, 0], "date"),
        (MIDDLE, "when", 20240100 + RATINGS[:, 0], "date"),
        # A heading counts together with the values.
        (MIDDLE, "Customer ID", AMOUNTS, "code"),
        (MIDDLE, "postcode", AMOUNTS, "code"),
        (MIDDLE, "Outcome", RATINGS[:, 0] % 2, "code"),
        (MIDDLE, "labels", RATINGS[:, 0], "code"),
        (MIDDLE, "PPID", RANDOM.permutation(N) + 100, "code"),
        (MIDDLE, "survey year", 2006 + RATINGS[:, 0], "date"),
        (MIDDLE, "Month", RATINGS[:, 0] * 2, "date"),
        (LAST, "Date", 95 + ROWS / 12, "date"),
        (MIDDLE, "Latitude", MEASURED["a"] + 60, "coordinate"),
        (MIDDLE, "Outcome", MEASURED["a"], "fitted"),
        (MIDDLE, "PPID", AMOUNTS, "fitted"),
        (MIDDLE, "lipid", AMOUNTS, "fitted"),
        (MIDDLE, "long", MEASURED["a"], "fitted"),
        (MIDDLE, "period", np.sort(MEASURED["a"]), "fitted"),
        (MIDDLE, "reaction time", 1500 + AMOUNTS % 600, "fitted"),
        (MIDDLE, "Mo", RATINGS[:, 0] * 2, "fitted"),
        (MIDDLE, "years", RATINGS[:, 0] * 3, "fitted"),
        (MIDDLE, "day length", RATINGS[:, 0] + 8, "fitted"),
        (MIDDLE, "age at first treatment", RATINGS[:, 0] + 12, "fitted"),
        (FIRST, "n_species", RATINGS[:, 0], "fitted"),
        # Rows may be sorted by a measurement, and a rating may stand anywhere.
        (FIRST, "population", np.sort(AMOUNTS), "fitted"),
        (FIRST, "cylinders", RATINGS[:, 0] // 2 * 2 + 4, "fitted"),
        (
            FIRST,
            "beds",
            RANDOM.permutation(np.repeat([1, 2, 3, 4, 5], [2, 13, 30, 14, 1])),
            "fitted",
        ),
        (MIDDLE, "z", RATINGS[:, 0], "fitted"),
        (LAST, "z", RATINGS[:, 0], "fitted"),
        (FIRST, "z", RATINGS[:, 0], "asked"),
        (MIDDLE, "founded", 1900 + AMOUNTS % 100, "asked"),
    ],
)
def test_a_column_is_judged_by_its_values_place_and_heading(table_of, place, name, values, fate):
    table = table_of(with_column(place, name, values))
    assert fate_of(table, name) == fate
    assert all(fate_of(table, other) == "fitted" for other in "abcdef")


def test_items_of_one_scale_are_all_fitted_even_if_the_rows_are_sorted(table_of):
    frame = pd.DataFrame(RATINGS[RATINGS[:, 0].argsort()], columns=[*"vwxyz"])
    assert len(table_of(frame).roles.features) == 5


@pytest.mark.parametrize("rows", [6, 12, 40, 400])
def test_measurements_are_seldom_set_aside_by_chance(table_of, rows):
    random, wrong = np.random.default_rng(rows), 0
    for _ in range(40):
        means = random.lognormal(2, 1.5, 8)
        counts = pd.DataFrame(random.poisson(means, (rows, 8)), columns=[*"abcdefgh"])
        table = table_of(counts)
        wrong += len(table.set_aside) > len(table.roles.undecided)
    assert wrong <= 1


def test_two_columns_are_left_to_compare(table_of):
    assert table_of(pd.DataFrame({"x": ROWS + 1, "y": MEASURED["a"]})).roles.features == (0, 1)


def test_a_last_column_of_flags_with_no_header_is_the_label(table_of):
    table = table_of(with_column(LAST, "", RATINGS[:, 0] % 2), header=False)
    assert (len(table.roles.features), table.roles.label) == (6, 6)


def test_the_columns_before_genotypes(table_of):
    family = {"FID": [f"F{n}" for n in ROWS], "IID": [f"I{n}" for n in ROWS], "PAT": 0, "MAT": 0}
    codes = {"SEX": RATINGS[:, 0] % 2 + 1, "PHENOTYPE": RATINGS[:, 1] % 2 + 1}
    alleles = pd.DataFrame(RANDOM.integers(0, 3, (N, 12))).add_prefix("rs")
    table = table_of(pd.DataFrame(family | codes).join(alleles), sep=" ")
    assert (table.roles.features, table.roles.row_names) == (tuple(range(6, 18)), 1)


def test_a_title_names_the_rows_and_the_label_is_fit_for_a_legend(table_of):
    frame = MEASURED.assign(
        title=[f"song {n % 58}" for n in ROWS], artist=[f"band {n % 45}" for n in ROWS]
    )
    table = table_of(frame, index=True)
    assert (table.columns[table.roles.row_names], table.roles.label) == ("title", None)
    table = table_of(frame.assign(genre=[*"xyz"] * 20), index=True)
    assert table.columns[table.roles.label] == "genre"


def test_the_command_asks_and_takes_either_answer(write, capsys):
    path = str(write(with_column(FIRST, "z, or so", RATINGS[:, 0]).to_csv(index=False)))
    assert main(["pca", path]) == 1
    assert """--exclude '"z, or so"'""" in capsys.readouterr().err
    for option, count in (("--exclude", 6), ("--include", 7), ("--label", 6), ("--columns", 1)):
        assert main(["pca", path, "--json", "--methods", option, '"z, or so"']) == 0
        report = json.loads(capsys.readouterr().out)
        assert len(report["features"]) == count
        assert ("was not treated as a measurement" in report["methods"]) == (count == 6)


@pytest.mark.parametrize(
    "form",
    ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y", "%b %d, %Y", "%Y/%m/%d %H:%M"],
)
@pytest.mark.parametrize("step", ["MS", "9D"])
def test_dates_are_read_however_they_are_written(form, step):
    dates = pd.date_range("2021-01-01", periods=30, freq=step)
    years = years_of_written_dates(Labels.of_text([*dates.strftime(form), ""]))
    assert list(map(date_at, years[:-1])) == list(dates.strftime("%Y-%m-%d"))
    assert_allclose(years[[0, -1]], [2021, np.nan], atol=0.01)


def test_dates_that_could_be_read_either_way_get_no_scale():
    assert (
        years_of_written_dates(Labels.of_text(["03/04/2024", "01/02/2024", "05/06/2024"])) is None
    )
