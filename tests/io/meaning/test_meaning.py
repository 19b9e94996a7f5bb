"""Each rule about what a table means, on a file that needs it and on one that only looks so."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pcaviz import InputError
from pcaviz.cli import main
from pcaviz.io.read import read
from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.tables import text
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.rows import numbers_at
from pcaviz.model.data.setup import TableSetup

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(10, 1, size=(40, 6)).round(3)
ANSWERS = RANDOM.integers(1, 6, size=(40, 4))
GENES = [f"G{n}" for n in range(40)]
CURVES = (np.sin(np.arange(40)[:, None] / 9 + np.arange(6)) + 3).round(4)


@pytest.fixture(params=["short", "long"])
def opened(request, write, monkeypatch):
    """Long files are parsed in another way, and must mean the same."""
    if request.param == "long":
        monkeypatch.setattr(text, "HEAD_BYTES", 200)

    def opened(content, **options):
        if isinstance(content, pd.DataFrame):
            content = content.to_csv(index=False)
        return dataset_of(TableSetup.of(read(Source(write(content), ReadOptions(**options)))))

    return opened


def lines(*rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def beside(first, values=X):
    return [[name, *row] for name, row in zip(first, values.tolist(), strict=True)]


def question(opened, content):
    with pytest.raises(InputError) as asked:
        opened(content)
    return str(asked.value), list(asked.value.answers.values())


@pytest.mark.parametrize("classes", [[*"aaabbb"], [*"000111"], [*"aabbcd"]])
def test_a_row_of_classes_shows_that_samples_are_in_columns(opened, classes):
    data = opened(lines(["Sample", *"uvwxyz"], ["Class", *classes], *beside(GENES)))
    assert_array_equal(data.values, X.T)
    assert (data.labels.texts(slice(None)), data.name_of(1), data.features) == (classes, "v", GENES)


PEAKS = (RANDOM.lognormal(0, 0.2, (120, 12)) * RANDOM.lognormal(8, 2, (120, 1))).round(1)
RUNS = [f"run {letter}" for letter in "abcdefghijkl"]


@pytest.mark.parametrize(
    "row",
    [
        ["Dose", *[0] * 4, *[5] * 4, *[25] * 4],
        ["Dose", "NA", *[0] * 3, *[5] * 4, *[25] * 4],
        ["Dosis", *[0.5, 2.5] * 6],
        ["Age", 34, 51, 29, 62, 45, 38, 57, 41, 33, 70, 26, 48],
    ],
)
def test_a_row_of_numbers_unlike_the_rest_shows_that_samples_are_in_columns(write, row):
    content = lines(["name", *RUNS], row, *beside(map("M{}".format, range(120)), PEAKS))
    data = dataset_of(TableSetup.of(read(Source(write(content)))))
    assert_array_equal(data.values, PEAKS.T)


def test_the_headings_again_in_other_units_are_no_sign_of_samples_in_columns(write):
    wavelengths = np.arange(700, 880, 15) * 10**6
    again = ["wavelength", *wavelengths]
    rows = beside(map("honey {}".format, range(120)), PEAKS)
    content = lines(["sample", *(1e13 / wavelengths).round(2)], again, *rows)
    data = dataset_of(TableSetup.of(read(Source(write(content)))))
    assert_array_equal(data.values, PEAKS)


def test_such_a_row_over_rows_of_one_size_raises_a_question(opened):
    values = np.hstack([X, X[::-1]])
    content = lines(["name", *RUNS], ["Dose", *[0, 5, 25] * 4], *beside(GENES, values))
    _, (turn, _) = question(opened, content)
    assert_array_equal(opened(content, **turn).values, values.T)


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("samples", [[*"uvwxyz"], range(6), range(101, 113, 2)])
def test_row_numbers_before_the_axis_change_nothing(opened, samples, first):
    rows = ([first + n, *row] for n, row in enumerate(beside(range(400, 480, 2))))
    data = opened(lines(["", "Wavelength (nm)", *samples], *rows))
    assert_array_equal(data.values, X.T)
    assert (data.features[0], data.name_of(1)) == ("400", str(samples[1]))


def test_many_curves_beside_an_axis_of_any_name_raise_a_question(opened):
    curves = np.hstack([CURVES, CURVES + 0.1])
    rows = ([n, *row] for n, row in enumerate(beside(np.arange(40) * 2.5 + 400, curves)))
    content = lines(["", "Comprimento de onda", *RUNS], *rows)
    _, (turn, _) = question(opened, content)
    assert_allclose(opened(content, **turn).values, curves.T)


def test_columns_that_describe_genes_are_no_samples(opened):
    head = ["Geneid", "Chr", "Start", "Strand", "Length", *(f"run{n}" for n in range(6))]
    rows = [
        [g, "2;2", ";".join(["1073"] * (1 + 40 * n)), "+", 99, *v]
        for n, (g, *v) in enumerate(beside(GENES))
    ]
    assert_array_equal(opened(lines(["# a command"], head, *rows, separator="\t")).values, X.T)


@pytest.mark.parametrize("heading", ["Wavelength (nm)", "cm-1", "Raman shift"])
def test_spectra_beside_a_named_axis(opened, heading):
    data = opened(
        lines(
            ["Instrument", "UV-1800"],
            ["Slit", 2],
            [heading, *"uvwxyz"],
            *beside(range(400, 480, 2)),
        )
    )
    assert_array_equal(data.values, X.T)
    assert (data.features[:2], data.name_of(0)) == (["400", "402"], "u")


@pytest.mark.parametrize(
    ("content", "values"),
    [
        (lines(["gene", *"uvwxyz"], *beside(GENES)), X),
        (lines(["GeneID", *"uvwxyz"], *beside(range(900, 100, -20))), X),
        (lines(["Energy (eV)", *"uvwxyz"], *beside(range(400, 440), CURVES)), CURVES),
        (lines(["Probe Nr", *"uvwxyz"], ["Gruppe", *["krank", "gesund"] * 3], *beside(GENES)), X),
        (lines(["", *(f"ctrl_{n}" for n in range(6))], *beside(GENES)), X),
        (lines(["name", *"uvwxyz"], *beside(f"ENSG{n:011}" for n in range(40))), X),
        (lines(["", *"uvwxyz"], *beside(np.arange(40) * 2.5 + 400, CURVES)), CURVES),
    ],
)
def test_signs_of_samples_in_columns_raise_a_question(opened, content, values):
    message, (turn, keep) = question(opened, content)
    assert "may be in columns" in message
    assert_array_equal(opened(content, **turn).values, values.T)
    assert_array_equal(opened(content, **keep).values[:, -6:], values)


@pytest.mark.parametrize(
    "content",
    [
        lines(["gene", *"uvwxyz"], *beside(GENES, X * 10.0 ** np.arange(6))),
        lines(["gene", *(f"PC{n + 1}" for n in range(6))], *beside(GENES)),
        lines(["name", *"uvwxyz"], ["type", *["float"] * 6], *beside(GENES)),
        lines(["name", *"uvwxyz"], ["", *["mm", "g"] * 3], *beside(GENES)),
        lines(["ppm", *"uvwxyz"], *beside(range(400, 440))),
        lines(["Group", *(f"wt{n}" for n in range(6))], *beside(["fed", "starved"] * 20)),
        lines(["Taxon", *"uvwxyz"], *beside(GENES)),
        lines(["time", *"uvwxyz"], *beside(range(400, 440), CURVES)),
        lines(["", *"uvwxyz"], *beside(range(1980, 2020), CURVES)),
        lines(["arm", *"uvwxyz"], *beside(["Treatment", "Group"] * 20, X // 4)),
    ],
)
def test_an_ordinary_table_is_not_turned(opened, content):
    assert len(opened(content)) == 40


SAMPLES = [f"GSM{n}" for n in range(6)]
SERIES = lines(
    ["!Series_title", '"A study"'],
    ["!Sample_taxid_ch1", *[9606] * 6],
    ["!Sample_characteristics_ch1", *(f'"agent: {a}"' for a in "aaabbb")],
    ["!Sample_characteristics_ch1", *(f'"age: {30 + n}"' for n in range(6))],
    ["!series_matrix_table_begin"],
    ["ID_REF", *SAMPLES],
    *beside(GENES),
    ["!series_matrix_table_end"],
    separator="\t",
)
SUBSET = "^SUBSET = s\n!subset_description = {}\n!subset_sample_id = {}\n!subset_type = agent\n"
DATASET = (
    "^DATABASE = Geo\n"
    + SUBSET.format("a", ",".join(SAMPLES[:3]))
    + SUBSET.format("b", ",".join(SAMPLES[3:]))
    + "#GSM0 = Value for GSM0\n!dataset_table_begin\n"
    + lines(
        ["ID_REF", "IDENTIFIER", *SAMPLES],
        *([g, "TP53", *v] for g, *v in beside(GENES)),
        separator="\t",
    )
    + "!dataset_table_end\n"
)
FAMILY = "^DATABASE = Geo\n!platform_table_begin\nID\tX\n1\t2\n!platform_table_end\n" + "".join(
    f"^SAMPLE = {name}\n!Sample_characteristics_ch1 = agent: {'ab'[n > 2]}\n!sample_table_begin\n"
    + lines(["ID_REF", "VALUE"], *beside(GENES, X[:, [n]]), separator="\t")
    + "!sample_table_end\n"
    for n, name in enumerate(SAMPLES)
)


@pytest.mark.parametrize("content", [SERIES, DATASET, FAMILY], ids=["series", "dataset", "family"])
def test_geo_files(opened, content):
    data = opened(content)
    assert_array_equal(data.values, X.T)
    assert (data.labels.texts(slice(None)), data.name_of(5)) == ([*"aaabbb"], "GSM5")
    with pytest.raises(InputError, match="cut off"):
        opened(content[:-40])


def test_untagged_and_second_channel_annotations_are_kept(write):
    facts = lines(
        ["!Sample_characteristics_ch1", *["tumour", "normal"] * 3],
        ["!Sample_characteristics_ch1", *"mmmfff"],
        ["!Sample_characteristics_ch2", *(f"agent: {a}" for a in "xxyyzz")],
        separator="\t",
    )
    table = read(
        Source(
            write(
                SERIES.replace("!series_matrix_table_begin", facts + "!series_matrix_table_begin")
            )
        )
    )
    kept = {"".join(text.texts(slice(None))) for text in table.texts.values()}
    assert {"tumournormal" * 3, "mmmfff", "xxyyzz", "aaabbb"} <= kept


def test_accessions_turn_a_table_even_over_a_row_of_units(opened):
    assert_array_equal(opened(lines(["", *SAMPLES], ["", *"------"], *beside(GENES))).values, X.T)


def test_accessions_beside_numbered_genes_raise_a_question(opened):
    content = lines(["", *SAMPLES], *beside([100 + n * 37 % 41 for n in range(40)]))
    _, (turned, _) = question(opened, content)
    assert_array_equal(opened(content, **turned).values, X.T)


@pytest.mark.parametrize(
    "codes", [[9999], [-999], [-200], [99, 98], [999.9], [-9], [-1234], [9999, -99]]
)
def test_a_far_value_that_repeats_may_be_a_gap(opened, codes):
    values = ANSWERS.astype(float)
    for n, code in enumerate(codes):
        values[[3 + n, 10 + n, 20 + n], [1, 1, 2]] = code
    frame = pd.DataFrame(values, columns=[*"abcd"])
    message, (gap, value) = question(opened, frame)
    assert f"{codes[0]:g}" in message
    assert_array_equal(opened(frame, **gap).values, values[~np.isin(values, codes).any(axis=1)])
    assert_array_equal(opened(frame, **value).values, values)


@pytest.mark.parametrize(
    "values",
    [
        np.where(RANDOM.random((40, 6)) < 0.3, 0, np.exp(X - 10).round(3)),
        np.minimum(RANDOM.integers(60, 120, (40, 6)), 99),
        RANDOM.integers(0, 2, (40, 6)) * 100,
        RANDOM.negative_binomial(0.2, 0.02, (12, 900)),
    ],
    ids=["zeros", "capped", "two values", "counts"],
)
def test_ordinary_extremes_raise_no_question(opened, values):
    assert_array_equal(opened(pd.DataFrame(values).add_prefix("v")).values, values)


def test_zeros_far_below_all_other_values_may_be_gaps(opened):
    values = X.copy()
    values[[3, 9, 20], [0, 2, 2]] = 0
    frame = pd.DataFrame(values, columns=[*"abcdef"])
    message, (gap, value) = question(opened, frame)
    assert (message.count(": 0 repeats"), gap) == (1, {"missing_codes": "0"})
    assert_array_equal(opened(frame, **gap).values, np.delete(values, [3, 9, 20], axis=0))
    assert_array_equal(opened(frame, **value).values, values)


def test_zeros_that_are_counts_stay_when_those_of_another_column_are_gaps(opened):
    frame = pd.DataFrame(X[:, :2], columns=["glucose, mM", "b"]).assign(children=ANSWERS[:, 0] - 1)
    frame.iloc[[3, 9], 0] = 0
    _, (gap, _) = question(opened, frame)
    assert_array_equal(opened(frame, **gap).values, frame.drop([3, 9]))


def test_a_gap_code_is_a_value_in_a_supplementary_column_unless_it_is_far_there(write):
    frame = pd.DataFrame(X[:, :3], columns=[*"abc"]).assign(dose=ANSWERS[:, 0] - 1, age=X[:, 3])
    frame.loc[0, "a"], frame.loc[[5, 6], "age"] = 0, 9999
    table = read(Source(write(frame.to_csv(index=False)), ReadOptions(missing_codes="0,9999")))
    data = TableSetup.of(table).with_role([3, 4], "supplementary")
    assert len(dataset_of(data)) == 39
    assert_array_equal(numbers_at(table, 3, np.arange(40)), frame["dose"])
    assert np.flatnonzero(np.isnan(numbers_at(table, 4, np.arange(40)))).tolist() == [5, 6]
    assert "Took 1 cell of 0, 9999 as missing." in dataset_of(data).notes


def test_gaps_in_rows_of_another_class_are_not_counted(write, capsys):
    frame = pd.DataFrame(X).add_prefix("v").assign(label=[*"abbb"] * 10)
    frame.loc[frame["label"] == "b", "v0"] = np.nan
    path = write(frame.to_csv(index=False))
    assert main(["pca", str(path), "--classes", "a", "--methods"]) == 0
    assert "missing" not in capsys.readouterr().out


def test_codes_on_the_command_line(write, capsys):
    path = write(lines("ab", *ANSWERS[:, :2], [-99, 2], [3, "BDL"], [-99, -9]))
    assert main(["pca", str(path), "--missing-codes", "-99,-9,bdl", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rows"] == 40


@pytest.mark.parametrize(
    "scale",
    [
        "Strongly disagree,Disagree,Neither agree nor disagree,Agree,Strongly agree",
        "strongly disagree,Somewhat disagree,Neutral,Somewhat agree,STRONGLY AGREE",
        "Poor,Fair,Average,Good,Excellent",
        "1 - Not at all,2,3,4,5 - Very much",
        "Never,Rarely,Sometimes,Often,Always",
        "1 - Very dissatisfied,2 - Dissatisfied,3 - Neutral,4 - Satisfied,5 - Very satisfied",
    ],
)
def test_answers_in_words_are_coded_in_order(opened, scale):
    frame = pd.DataFrame(np.array(scale.split(","))[ANSWERS - 1], columns=[*"abcd"])
    frame.loc[39, "b"] = "Don’t know"
    assert_array_equal(opened(frame).values, ANSWERS[:39])


def test_a_step_that_nobody_chose_keeps_its_number(opened):
    answers = ANSWERS.clip(2, 5)
    words = np.array(["", "Disagree", "Neutral", "Agree", "Strongly agree"])[answers - 1]
    assert_array_equal(opened(pd.DataFrame(words, columns=[*"abcd"])).values, answers)


def test_a_coding_of_ones_own(opened):
    frame = pd.DataFrame(np.array(["nie", "na ja", "oft"])[ANSWERS % 3], columns=[*"abcd"])
    assert_array_equal(opened(frame, coding="Nie=0, na ja=1, oft=2").values, ANSWERS % 3)
    with pytest.raises(InputError, match="as pairs"):
        opened(frame, coding="nie, oft")


def test_what_a_survey_site_records_is_no_feature(opened):
    site = {"StartDate": "2024-03-01", "Status": 0, "Progress": 100, "LocationLatitude": X[:, 0]}
    frame = pd.DataFrame(
        site | {"Duration (in seconds)": 300, "Q1": ANSWERS[:, 0], "Q2": ANSWERS[:, 1]}
    )
    data = opened(frame)
    assert (data.features, data.labels) == (["Q1", "Q2"], None)


def test_a_row_of_numbers_inside_the_header(opened):
    top = [
        ["Series", *(f"Yield {n}" for n in "uvwxyz")],
        ["Multiplier:", *[1] * 6],
        ["Currency:", *["NA"] * 6],
    ]
    data = opened(lines(*top, ["Period", *"uvwxyz"], *beside(GENES)))
    assert_array_equal(data.values, X)
    assert data.features == [*"uvwxyz"]


def test_a_second_axis_is_no_sample(opened):
    values, axis = np.hstack([X, X[::-1]]), np.arange(12) * 5 + 700
    content = lines(["nm", *axis], ["1/cm", *(1e7 / axis).round(1)], *beside(GENES, values))
    assert_array_equal(opened(content).values, values)


def test_doubled_tabs_are_one_but_a_gap_is_a_gap(opened):
    rows = lines([f"the {n}" for n in "abcdef"], *X, separator="\t").splitlines()
    doubled = [row.replace("\t", "\t\t", n % 7 == 3) for n, row in enumerate(rows)]
    assert_array_equal(opened("\n".join(doubled)).values, X)
    assert_array_equal(opened("\n".join([*rows, "1\t\t3\t4\t5\t6"])).values, X)


ARFF = """% A comment
@RELATION r
@attribute 'a b' NUMERIC
@attribute note string
@attribute size {1,2}
@attribute c real
@attribute kind {3, 4}
@DATA
1.5, 'x, y', 1, 2, 3
% another
2.5, "it's", 2, ?, 4
{0 4, 1 'z', 3 7, 4 4}
{1 w, 2 2, 3 1}
"""


def test_arff_declares_its_types(opened):
    data = opened(ARFF)
    assert (data.features, data.values.tolist()) == (["a b", "c"], [[1.5, 2], [4, 7], [0, 1]])
    assert data.labels.texts(slice(None)) == [*"343"]


@pytest.mark.parametrize("row", ["{},{},{}", "{} {} {}", "{}\t{}\t'{}'", "{}, {}, {}, {{0.5}}"])
def test_arff_rows_as_weka_allows_them(opened, row):
    head = "@relation r\n@attribute a real % cm\n@attribute b real\n@attribute c {v, u} % class\n"
    rows = [
        row.format(a, b, "uv"[n % 2]) + " % note" * (n % 3) for n, (a, b) in enumerate(X[:, :2])
    ]
    data = opened(head + "@data\n" + "\n".join(rows))
    assert_array_equal(data.values, X[:, :2])
    assert (data.labels.names, data.labels[0]) == (["v", "u"], "u")


def test_oranges_lists_of_values_declare_categories_and_their_order(opened):
    head = ["abcde", ["continuous", "c", "0 1", "1 2 3 4 5", "low high"], [*[""] * 4, "class"]]
    rows = (
        [*x[:2], a[0] % 2, a[1], ["low", "high"][a[2] % 2]] for x, a in zip(X, ANSWERS, strict=True)
    )
    data = opened(lines(*head, *rows, separator="\t"))
    assert (data.features, data.labels.names) == (["a", "b"], ["low", "high"])


@pytest.mark.parametrize(
    "head", [["wxyz", "dccc", ["class", "meta", "", ""]], [["cD#w", "mC#x", "C#y", "z"]]]
)
def test_orange_declares_its_types(opened, head):
    data = opened(lines(["A title"], [], *head, *ANSWERS, separator="\t"))
    assert_array_equal(data.values, ANSWERS[:, 2:])
    assert data.labels[0] == str(ANSWERS[0, 0])


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Temp °C", "Mass µg"]),
        ("cp1252", ["Région", "Coût"]),
        ("cp1252", ["Temp °C", "Größe µm"]),
        ("cp1253", ["Ύψος", "Βάρος"]),
        ("cp1252", ["a", "b"]),
    ],
)
@pytest.mark.parametrize("money", ["{}", "£{}", "{} €", "¥{}"])
def test_no_number_depends_on_the_guess_of_the_encoding(opened, encoding, names, money):
    data = opened(lines(names, *([a, money.format(b)] for a, b in X[:, :2])).encode(encoding))
    assert_allclose(data.values, X[:, :2])
    assert data.features == names or "é" in names[0]


def test_a_very_long_cell(opened):
    assert (
        len(opened(lines(["dna", "a", "b"], *beside(["ACGT" * 50_000, *GENES[1:]], X[:, :2]))))
        == 40
    )


def test_a_gct_file(opened):
    rows = ([gene, "na", *values] for gene, *values in beside(GENES))
    content = lines(["#1.2"], [40, 6], ["Name", "Description", *"uvwxyz"], *rows, separator="\t")
    assert_array_equal(opened(content).values, X.T)


def test_replicates_beside_rows_of_every_size_raise_a_question(write):
    counts = RANDOM.poisson(np.geomspace(1, 5000, 150)[:, None], (150, 4))
    content = lines(["", "N1", "N2", "T1", "T2"], *beside(map("g{}".format, range(150)), counts))
    with pytest.raises(InputError, match="may be in columns"):
        read(Source(write(content)))


def test_the_only_negative_value_may_be_a_gap(opened):
    values = (X - 7) * 300
    values[[4, 9]] = -200
    assert "-200 repeats" in question(opened, pd.DataFrame(values, columns=[*"abcdef"]))[0]


def test_two_wordings_are_two_scales_and_a_typo_is_asked_about(opened):
    plain = np.array(["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"])
    hedged = np.array([plain[0], "Somewhat disagree", "Neutral", "Somewhat agree", plain[4]])
    frame = pd.DataFrame(
        np.hstack([plain[ANSWERS - 1], hedged[ANSWERS - 1]]), columns=[*"abcdefgh"]
    )
    assert_array_equal(opened(frame).values, np.hstack([ANSWERS, ANSWERS]))
    frame.loc[5, "b"] = "Agre"
    with pytest.raises(InputError, match="Row 7 of column “b” has “Agre”"):
        opened(frame)


def test_a_projects_own_progress_is_a_feature(opened):
    frame = pd.DataFrame(X, columns="start_date end_date status duration progress cost".split())
    assert len(opened(frame).features) == 6


def test_names_in_two_rows(opened):
    head = (
        ["Respondent ID", "Town", "Age", "How far?", "", ""],
        ["", "", "Open-Ended Response", *"xyz"],
    )
    rows = ([n, "Bath", *row] for n, row in enumerate(ANSWERS.tolist()))
    assert opened(lines(*head, *rows)).features == ["Age", *"xyz"]
