import datetime
import gzip
from dataclasses import replace

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from pcaviz import InputError
from pcaviz.io.read import read
from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.tables import text
from pcaviz.io.tables.cells import kind_of, text_of
from pcaviz.io.tables.columns import WrittenColumn
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.setup import TableSetup

NAMES = ["name", "größe", "mass", "gain"]
VALUES = np.array([[1.5 + n % 7, 1200 + 37.25 * n, (-1) ** n * 0.125 * n] for n in range(60)])


def written(
    separator=",", number=str, above=(), under=(), below=(), names=NAMES, end="\n", between=()
):
    rows = [separator.join([f"r{n}", *map(number, row)]) for n, row in enumerate(VALUES.tolist())]
    header = [separator.join(names)] if names else []
    return end.join([*above, *header, *under, *rows[:45], *between, *rows[45:], *below]) + end


def comma(value):
    return str(value).replace(".", ",")


def german(value):
    return f"{value:,}".translate(str.maketrans(",.", ".,"))


def summed(name, rows):
    return ",".join([name, *map(str, rows.sum(axis=0))])


STATISTICS = {"Mean": np.mean, "Std. dev.": np.std, "Min": np.min, "Max": np.max}
FORMS = {
    "plain": written(),
    "tabs": written("\t"),
    "bars": written("|"),
    "aligned": written("  ", lambda value: f"{value:12}"),
    "spaces after commas": written(", "),
    "comma and tab": written(",\t"),
    "windows": written(end="\r\n"),
    "old mac": written(end="\r"),
    "double spaced": written(end="\r\r\n"),
    "no last line end": written().rstrip(),
    "decimal commas": written(";", comma),
    "decimal commas, tabs": written("\t", comma),
    "decimal commas, spaces": written(" ", comma),
    "decimal commas, quoted": written(",", lambda value: f'"{comma(value)}"'),
    "thousands": written(",", lambda value: f'"{value:,}"'),
    "german thousands": written(";", german),
    "french thousands": written(";", lambda value: german(value).replace(".", "\u202f")),
    "swiss thousands": written(";", lambda value: f"{value:,}".replace(",", "'")),
    "money": written("\t", lambda value: f"(${-value:,})" if value < 0 else f"${value:,}"),
    "true minus": written(number=lambda value: str(value).replace("-", "−")),
    "exponents": written(number=lambda value: f"{value:.8E}"),
    "separator line": written(";", above=["sep=;"]),
    "title": written(above=["Results of 2024, second run", ""]),
    "padded title": written(above=["Results,,,", ",,,"]),
    "settings": written(above=["Year,2024", "Samples,60", "Operator,lab 3", ""]),
    "comments": written(above=["# made, by, hand, today"], between=["# 1,2,3,4", "# pause"]),
    "units": written(under=[",cm,kg,%"]),
    "units in brackets": written(under=["[-],[cm],[kg],[m/s]"]),
    "group headings": written(above=[",body,,change"]),
    "empty rows": written(above=["", ""], under=[""], between=["", ",,,"], below=["", ",,,"]),
    "totals": written(below=["Total,264,137932.5,-3.75"]),
    "summary rows": written(below=["", "Mean,4.4,2298.9,-0.06", "SD,2,650,4.3"]),
    "unlabelled totals": written(below=[",".join(["", *map(str, VALUES.sum(axis=0))])]),
    "footnotes": written(below=["", "Source: the lab, 2024", "* estimated"]),
    "many statistics": written(
        below=[f"{name},{','.join(map(str, f(VALUES, axis=0)))}" for name, f in STATISTICS.items()]
    ),
    "subtotals": written(
        between=[summed("East Total", VALUES[:45])],
        below=[summed("West Total", VALUES[45:]), summed("Grand Total", VALUES)],
    ),
    "total on top": written(under=[summed("All regions", VALUES)]),
    "numbered columns": written(under=[",(1),(2),(3)"]),
    "spelled-out units": written(under=["who,metre,gram,litre"]),
    "padded settings": written(above=[f"Param{n},1.5,," for n in range(25)]),
    "wide settings": written(above=["Range,200,800,5", "Gain,1,2,3", ""]),
    "settings under it": written(below=["", "Scan rate,600", "Bandwidth,2"]),
    "many comments": written(above=["# a line"] * 25),
    "wide footnote": written(below=["Source: ONS, 2020, table 3, page 4, London, UK"]),
    "accounting": written(
        "\t", lambda value: f"$({-value:,})" if value < 0 else f" ${value:,} " if value else " $ - "
    ),
    "currency codes": written(";", lambda value: f"{comma(value)} EUR"),
    "repeated header after a mark": written(between=["\ufeff" + ",".join(NAMES)]),
    "repeated header": written(between=[",".join(NAMES)]),
    "empty corner": written(names=["", *NAMES[1:]]),
    "header one short": written(names=NAMES[1:]),
    "header one short, separator at the end": written(names=NAMES[1:], end=",\n"),
    "separator at the end": written(end=",\n"),
    "commented header": written(names=["# name", *NAMES[1:]]),
    "utf-8 with a mark": written().encode("utf-8-sig"),
    "utf-16": written("\t").encode("utf-16"),
    "utf-16 with no mark": written("\t").encode("utf-16-le"),
    "western": written(";", comma).encode("cp1252"),
    "gzipped": gzip.compress(written().encode()),
}


@pytest.fixture(params=["short", "long"])
def load(request, monkeypatch, write):
    """Each case is read both ways: whole, and as a long file whose bulk goes to pandas."""
    if request.param == "long":
        monkeypatch.setattr(text, "HEAD_BYTES", 120)
        monkeypatch.setattr(text, "STRETCH", 120)

    def load(content, name="table.csv", **options):
        return TableSetup.of(read(Source(write(content, name), ReadOptions(**options))))

    return load


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_table_reads_the_same(load, form):
    dataset = dataset_of(load(FORMS[form]))
    assert_array_equal(dataset.values, VALUES)
    assert dataset.features == NAMES[1:]
    assert dataset.name_of(59) == "r59"


@pytest.mark.parametrize(
    ("content", "features", "values"),
    [
        ("1,0\n0,1", ["x1", "x2"], [[1, 0], [0, 1]]),
        ("1,2,3\n4,5,6\n7,8,10", ["x1", "x2", "x3"], [[1, 2, 3], [4, 5, 6], [7, 8, 10]]),
        ("My first data set\n1 2\n3 5", ["x1", "x2"], [[1, 2], [3, 5]]),
        ("# x y\n1 2\n3 5", ["x", "y"], [[1, 2], [3, 5]]),
        ("x\n1\n2", ["x"], [[1], [2]]),
        ("x\n1,5\n2,5\n2,25", None, None),
        ("1,5;2\n3;4,25", ["x1", "x2"], [[1.5, 2], [3, 4.25]]),
        ("land,2019,2020\nA,5,7\nB,6,9", ["2019", "2020"], [[5, 7], [6, 9]]),
        ("2019,2020,2021\n5,7,8\n6,9,3", ["2019", "2020", "2021"], [[5, 7, 8], [6, 9, 3]]),
        (
            "land,2019,2020,total\nA,5,7,12\nB,6,9,15",
            ["2019", "2020", "total"],
            [[5, 7, 12], [6, 9, 15]],
        ),
        (
            "1990,1995\n1970,2001\n1985,1999",
            ["x1", "x2"],
            [[1990, 1995], [1970, 2001], [1985, 1999]],
        ),
        ("0,1\n0.5,0.25\n0.75,1.5", ["0", "1"], [[0.5, 0.25], [0.75, 1.5]]),
        (",0,1\n0,5,2\n1,3,9", ["0", "1"], [[5, 2], [3, 9]]),
        ("Id,a,b\n1,5,2\n2,3,9", ["a", "b"], [[5, 2], [3, 9]]),
        ("acid,valid,b\n1,5,2\n2,3,9", ["acid", "valid", "b"], [[1, 5, 2], [2, 3, 9]]),
        ("a,CLASS,b\n1,0,2\n2,1,9", ["a", "b"], [[1, 2], [2, 9]]),
        ("Date,a\n20240105,2\n20240106,9", ["a"], [[2], [9]]),
        ("day,a,b\n5.1.2024,1,2\n6.1.2024,2,9", ["a", "b"], [[1, 2], [2, 9]]),
        ("sample,450,550\nA,0.5,1\nB,2,3", ["450", "550"], [[0.5, 1], [2, 3]]),
        ("Gene\t205\t101\nA\t5\t1\nB\t2\t3", ["205", "101"], [[5, 1], [2, 3]]),
        ("Land,2019,2019\nA,5,1\nB,2,3", ["2019", "2019 (2)"], [[5, 1], [2, 3]]),
        ('"2001" "2002"\n"1" 1.5 2\n"2" 3 5', ["2001", "2002"], [[1.5, 2], [3, 5]]),
        ("0,1,2,target\n5,3,9,0\n7,1,4,1", ["0", "1", "2"], [[5, 3, 9], [7, 1, 4]]),
        (
            "Tool,X\nBy,Jo\n\nSample,450,550,650\nA,1,5,3\nB,4,2,6",
            ["450", "550", "650"],
            [[1, 5, 3], [4, 2, 6]],
        ),
        (
            "mon,tue\n1850,1875\n1620,1700\n2300,2250",
            ["mon", "tue"],
            [[1850, 1875], [1620, 1700], [2300, 2250]],
        ),
        (
            "n,a,b\nShell,1,2\nTotal,3,5\nBP,4,1\nSD,7,9",
            ["a", "b"],
            [[1, 2], [3, 5], [4, 1], [7, 9]],
        ),
        ("n,a,b\n% fat,1,2\n# of seeds,3,5\nash,4,1", ["a", "b"], [[1, 2], [3, 5], [4, 1]]),
        ("x,y\n1,2\n2,1\n3,4\n4,3\n10,10", ["x", "y"], [[1, 2], [2, 1], [3, 4], [4, 3], [10, 10]]),
        ("Sales to date,UV index\n20.5,2\n3,1", ["Sales to date", "UV index"], [[20.5, 2], [3, 1]]),
        (",a,b\n0,1,2\n1,3,5\n0,4,1", ["a", "b"], [[1, 2], [3, 5], [4, 1]]),
        ("S.No,userid,a\n1,7,2\n2,7,5", ["a"], [[2], [5]]),
        ('a,b\n"6,698","12,500"\n950,"3,200"', ["a", "b"], [[6698, 12500], [950, 3200]]),
        ("car,a\n208,1\n308,2\n500,3\nClio,4\nGolf,5\nUp,6", ["a"], [[1], [2], [3], [4], [5], [6]]),
        ("a\tb\ng1\t1\t2\ng1\t3\t5", ["a", "b"], [[1, 2], [3, 5]]),
        ("Na,K\n1,2\n3,5", ["Na", "K"], [[1, 2], [3, 5]]),
        ("a,a\n1,2\n3,5", ["a", "a (2)"], [[1, 2], [3, 5]]),
        ("a,a,a (2)\n1,2,4\n3,5,9", ["a", "a (3)", "a (2)"], [[1, 2, 4], [3, 5, 9]]),
        ("n,a,b\n#1,1,2\n#2,3,5", ["a", "b"], [[1, 2], [3, 5]]),
        ("n,a,b\n1_1,1,2\n1_2,3,5", ["a", "b"], [[1, 2], [3, 5]]),
        ('n,a,b\n"x,\ny",1,2\n"z ""q""",3,5', ["a", "b"], [[1, 2], [3, 5]]),
        ("n\ta\nMazda RX 4\t1\nFiat 128\t3", ["a"], [[1], [3]]),
        ("a,b\n12%,2\n50%,5", ["a", "b"], [[0.12, 2], [0.5, 5]]),
        ("a,b\n1.234,2.500\n3.125,5.750", ["a", "b"], [[1.234, 2.5], [3.125, 5.75]]),
        ('a,b\n"1,234",2.5\n"3,125",5.75', ["a", "b"], [[1234, 2.5], [3125, 5.75]]),
        ("a;b\n1.234;2,5\n3.125;5,75", ["a", "b"], [[1234, 2.5], [3125, 5.75]]),
        ("q,a,b\ngood,1,2\naverage,3,5\naverage,4,4", ["a", "b"], [[1, 2], [3, 5], [4, 4]]),
        ("NA,2,3\n1,2,3\n4,6,5\n7,7,7", ["x1", "x2", "x3"], [[1, 2, 3], [4, 6, 5], [7, 7, 7]]),
    ],
)
def test_small_tables_that_are_easy_to_misread(load, content, features, values):
    if features is None:
        with pytest.raises(InputError, match="decimal commas"):
            load(content)
        return
    dataset = dataset_of(load(content))
    assert (dataset.features, dataset.values.tolist()) == (features, values)


@pytest.mark.parametrize(
    "mark", ["", "NA", "n/a", "NaN", "null", "?", "-", ".", "#DIV/0!", "inf", "-Infinity", " NA "]
)
@pytest.mark.parametrize("place", ["under", "below"])
def test_a_row_with_a_gap_is_left_out_and_counted(load, mark, place):
    dataset = dataset_of(load(written(**{place: [f"extra,{mark},1,2"]})))
    assert_array_equal(dataset.values, VALUES)
    assert "Left out 1 row with missing values." in dataset.notes


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (written(between=["odd,1,about 5,2"]), "Row 47 of column “mass” has “about 5”"),
        (written(under=["odd,1.5,<0.1,2"]), "Row 2 of column “mass” has “<0.1”"),
        (written(between=['odd,"1,5",1,2']), "Row 47 of column “größe” has “1,5”"),
        (written(names=None).replace("1200.0", "l200"), "Row 1 of column “x3” has “l200”"),
        (written(between=["odd,1,2,3,4"]), "Row 47 has more than the 4 cells"),
        (written(between=['"odd,1,2,3']), "quote opens"),
        (written(between=["other,table,starts,here"]), "Row 47"),
        (written(number=comma), "4 names, but the rows below it have 7"),
        ('a,b\n"1,234",5\n"2,500",7', "1,234 could have decimals or thousands"),
        ("a;b\n1.234;5\n2.500;7", "1.234 could have decimals or thousands"),
        ("a,b\n950,5\n1.200,7", "1.200 could have decimals or thousands"),
        ("a,b\n1,\n,2\n3,4", "2 of its 3 rows have missing values"),
        ("0,1,2\n5,3,9\n7,1,4\n2,8,6", "Row 1 could be the names"),
        ("450,550\n0.1,0.5\n0.4,0.2\n0.3,0.9", "Row 1 could be the names"),
        ("a,b\n1,oops\n4,5\n7,8\n3,3", "Row 2 of column “b” has “oops”"),
        ("n,a,b\nA,1,2.1 p\nB,3,5.5 p\nC,4,1.2", "Row 2 of column “b” has “2.1 p”"),
        (written(between=['",3,5,1', '",4,1,1']), "stray quote in row 47"),
        ("a;b\n" + "1;2\n5;3\n" * 40 + "1.500;2", "1.500 could have decimals or thousands"),
        ("a,b\nx,y\n", "No numbers"),
        ("a,b\n", "No numbers"),
        ("\n\n", "empty"),
    ],
)
def test_a_doubtful_table_gets_a_message_with_the_cause(load, content, cause):
    with pytest.raises(InputError, match=cause):
        dataset_of(load(content))


def test_the_user_can_overrule_what_was_understood(load):
    data = load(
        "junk\n1;2\n7;7\n1.234;5\n2.500;7", separator=";", decimal=",", header=2, skip_rows=1
    )
    assert (data.table.columns, data.table.numbers.tolist()) == (("1", "2"), [[1234, 5], [2500, 7]])


def test_what_was_understood_reads_the_same_when_it_is_said(load):
    first = load(FORMS["units"].replace("name", "Title\n\nname")).table
    second = load(FORMS["units"].replace("name", "Title\n\nname"), **vars(first.understood)).table
    assert (first.understood.header, first.understood.skip_rows) == (3, 1)
    assert_array_equal(first.numbers, second.numbers)


def test_samples_in_columns(load):
    data = load("Genes\n,s1,s2,s3\ngroup,a,a,b\ng1,1,2,4\ng2,5,3,3\n", transpose=True)
    dataset = dataset_of(data)
    assert (dataset.features, dataset.values.tolist()) == (["g1", "g2"], [[1, 5], [2, 3], [4, 3]])
    assert (dataset.name_of(2), dataset.labels[2]) == ("s3", "b")


def test_a_foreign_letter_far_into_a_long_file(load):
    content = written(names=["name", "a", "b", "c"], below=["Société générale,1,2,3"]).encode(
        "cp1252"
    )
    assert dataset_of(load(content)).name_of(60) == "Société générale"


def test_codes_keep_their_spelling(load):
    assert dataset_of(load("id,a,b\n007,1,2\n012,3,5")).name_of(0) == "007"


@pytest.mark.parametrize("place", ["first", "last", "none"])
def test_784_pixel_columns_are_an_image_set(load, mnist, place):
    pixels, digits = mnist.table.numbers[:40], mnist.table.texts[0].codes[:40, None]
    columns = {"first": [digits, pixels], "last": [pixels, digits], "none": [pixels]}[place]
    data = load("\n".join(",".join(map(str, row)) for row in np.hstack(columns)))
    dataset = dataset_of(data)
    assert (data.slot, data.preparation.standardized, dataset.values.dtype) == (
        "images",
        False,
        np.uint8,
    )
    assert_array_equal(dataset.values, pixels)
    assert place == "none" or dataset.labels[0] == "5"


def test_pasted_cells():
    table = read(Source.of_text("größe\tb\r\n1,5\t2\r\n3\t4,25\r\n"))
    assert (table.columns, table.numbers.tolist()) == (("größe", "b"), [[1.5, 2], [3, 4.25]])


def test_a_workbook_with_a_cover_a_title_dates_and_a_second_table(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Main")
    for row in [["Report"], [], [None, "when", *NAMES[1:]]]:
        sheet.append(row)
    for n, row in enumerate(VALUES.tolist()):
        sheet.append([None, datetime.date(2024, 1, 1 + n % 5), *row])
    other = book.create_sheet("Other")
    for row in [["a", "b"], [1, "2,5"], [3, "4,5"]]:
        other.append(row)
    other.append([None, "6,5"])
    other.merge_cells("A3:A4")
    book.active.append(["Version", 2])
    book.active.append(["Samples", 60])
    book.save(path := tmp_path / "misnamed.csv")
    table = read(Source(path))
    assert_array_equal(dataset_of(TableSetup.of(table)).values, VALUES)
    assert (table.cell(0, table.roles.label), table.understood.sheet) == ("2024-01-01", "Main")
    assert read(Source(path).with_options(sheet="other")).numbers.tolist() == [
        [1, 2.5],
        [3, 4.5],
        [3, 6.5],
    ]
    with pytest.raises(InputError, match="Its sheets are Sheet, Main, Other"):
        read(Source(path).with_options(sheet="Nope"))


def test_an_open_document_spreadsheet(tmp_path):
    pd.DataFrame(VALUES, columns=NAMES[1:]).to_excel(path := tmp_path / "table.ods")
    assert_array_equal(dataset_of(TableSetup.of(read(Source(path)))).values, VALUES)


def test_a_really_long_file_with_a_late_word_and_a_footer(write):
    values = np.random.default_rng(0).normal(size=(150_000, 3))
    lines = [f"{a!r},{b!r},{c!r},g{n % 3}" for n, (a, b, c) in enumerate(values.tolist())]
    lines[140_000] = "1.5,oops,2,g1"
    data = TableSetup.of(
        read(Source(write("\n".join(["Title", "a,b,c,group", *lines, "", "Source: us"]))))
    )
    with pytest.raises(InputError, match="Row 140,003 of column “b” has “oops”"):
        dataset_of(data)
    dataset = dataset_of(replace(data, subset=replace(data.subset, missing="drop")))
    assert_array_equal(dataset.values, np.delete(values, 140_000, axis=0))


def test_labels_that_look_like_numbers_keep_their_spelling_in_a_long_table(tmp_path):
    labels = ["cat", "dog"] * 20_000 + ["007", "1.50", "TRUE", "true"]
    rows = (f"{n % 9}.5,{n % 7}.25,{label}" for n, label in enumerate(labels))
    (path := tmp_path / "long.csv").write_text("\n".join(["a,b,kind", *rows]))
    assert read(Source(path)).texts[2].texts(slice(None)) == labels


ODD = [
    "a",
    "NA",
    "None",
    " b",
    "c\t",
    "EUR 5",
    "Europe",
    "1",
    "",
    "'=1",
    "é",
    "İ",
    "²",
    "x\0y",
    "nan ",
]


@given(st.lists(st.sampled_from(ODD) | st.text(max_size=3) | st.floats(), min_size=1, max_size=6))
def test_a_glance_at_a_whole_column_agrees_with_reading_each_cell(cells):
    column = WrittenColumn(np.arange(len(cells)), cells)
    assert column.kinds().tolist() == list(map(kind_of, cells))
    assert column.labels.texts(slice(None)) == list(map(text_of, cells))
