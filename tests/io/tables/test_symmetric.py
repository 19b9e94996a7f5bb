"""Recognising a correlation or covariance matrix, however it is written down."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaviz.io.objects import content_of
from pcaviz.io.read import read
from pcaviz.io.source import Source
from pcaviz.support.errors import InputError

R = np.array([[1, 0.45, -0.2, 0.1], [0.45, 1, 0.3, 0.25], [-0.2, 0.3, 1, 0.5], [0.1, 0.25, 0.5, 1]])
NAMES = ("Age", "Pay", "Mood", "Sleep")
FRAME = pd.DataFrame(R, NAMES, NAMES)
PAPER = """Table 2
Means, standard deviations and correlations
Variable|M|SD|1|2|3|4
1. Age|34.2|5.1|—|||
2. Pay|3.10|0.8|.45**|—||
3. Mood|2.5|1.1|−.20*|.30**|—|
4. Sleep|7.2|0.9|.10|.25*|.50***|—
Note. N = 145. * p < .05. ** p < .01.
"""
WRITTEN = {
    "full": FRAME.to_csv(),
    "decimal commas": FRAME.to_csv(sep=";", decimal=","),
    "no corner": FRAME.to_csv(sep=" ", index_label=False),
    "printed": FRAME.to_string(),
    "columns in another order": FRAME.iloc[:, ::-1].to_csv(),
    "lower": FRAME.where(np.tri(4, dtype=bool)).to_csv(),
    "upper": FRAME.where(np.tri(4, dtype=bool).T).to_csv(sep="\t"),
    "upper with NA": FRAME.where(np.tri(4, dtype=bool).T).to_csv(na_rep="NA"),
    "printed upper": FRAME.where(np.tri(4, dtype=bool).T).to_string(na_rep=""),
    "printed lower": FRAME.where(np.tri(4, dtype=bool)).to_string(na_rep=""),
    "ragged": ",Age,Pay,Mood,Sleep\nAge,1\nPay,.45,1\nMood,-.2,.3,1\nSleep,.1,.25,.5,1",
    "no diagonal": FRAME.where(np.tri(4, k=-1, dtype=bool)).to_csv(),
    "no empty lines": ",Age,Pay,Mood\nPay,.45,,\nMood,-.2,.3,\nSleep,.1,.25,.5",
    "no empty lines, upper": ",Pay,Mood,Sleep\nAge,.45,-.2,.1\nPay,,.3,.25\nMood,,,.5",
    "paper": PAPER.replace("|", "\t"),
    "paper from a PDF": PAPER.replace("|", " "),
    "paper without its last column": PAPER.replace("|4\n", "\n").replace("*|—\n", "*\n"),
    "numbers in their own column": ",,(1),(2),(3),(4)\n1,Age,1,,,\n2,Pay,.45*,1,,\n"
    "3,Mood,-.2,.3,1,\n4,Sleep,.1,.25,.5,1\n,Mean,34,3,2,7\n,SD,5,1,1,1",
    "numbered headings alone": ",1,2,3,4\nAge,1\nPay,.45a,1\nMood,-.2ns,.3 **,1\nSleep,.1,.25,.5,1",
    "numbered rows alone": FRAME.set_axis(range(1, 5)).to_csv(),
    "reliabilities": "Scale,1,2,3,4\n1. Age,(.81)\n2. Pay,.45,(.9)\n3. Mood,-.2,.3,(.7)\n"
    "4. Sleep,.1,.25,.5,(.88)",
}
DISTANCES = ",a,b,c\na,0,3,4\nb,3,0,5\nc,4,5,0"


def pasted(text, **options):
    return read(Source.of_text(text).with_options(**options))


def assert_is_the_matrix(table):
    assert table.is_matrix and table.holds_correlations
    assert table.columns == NAMES
    assert_allclose(table.numbers, R)


@pytest.mark.parametrize("way", WRITTEN)
def test_each_way_of_writing_it_gives_the_same_matrix(way):
    assert_is_the_matrix(pasted(WRITTEN[way]))


@pytest.mark.parametrize("ending", ["xlsx", "parquet", "dta", "csv.gz"])
def test_it_is_recognised_in_other_formats(ending, tmp_path):
    path = tmp_path / f"r.{ending}"
    writer = {"xlsx": "excel", "dta": "stata", "csv.gz": "csv"}.get(ending, ending)
    getattr(FRAME.where(np.tri(4, dtype=bool)), f"to_{writer}")(path)
    assert_is_the_matrix(read(Source(path)))


def test_a_data_frame_is_recognised_unless_the_caller_says_not():
    assert_is_the_matrix(content_of(FRAME))
    assert not content_of(FRAME, matrix=False).is_matrix


def test_a_matrix_longer_than_the_head_of_its_file_is_read_whole():
    covariances = pd.DataFrame(np.random.default_rng(0).normal(size=(400, 150))).cov()
    table = pasted(covariances.add_prefix("v").add_prefix("v", axis=0).to_csv())
    assert table.is_matrix and not table.holds_correlations
    assert_allclose(table.numbers, covariances)


def test_what_is_left_out_or_assumed_is_noted():
    assert list(map(str, pasted(WRITTEN["paper"]).notes)) == [
        "No part of the matrix, and so left out: M, SD.",
        "The diagonal was taken to be 1, as it is for correlations.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,c\na,50,3,1\nb,7,40,2\nc,0,9,45",  # a confusion matrix
        "id,1,2,3\n1,5,6,7\n2,8,9,\n3,4,,",  # claims by year
        "name,1,2\nx,5,3\ny,3,7",
        "name,a,b\nx,2,1\ny,1,2\nz,3,3",
        ",a,b\na,2,1\nb,1,2\nc,3,3\nd,4,1",
        "0.5,1,2\n1,5,3\n2,3,7\n4,4,1",
    ],
)
def test_other_tables_stay_rows(text):
    assert not pasted(text).is_matrix


def test_without_row_names_only_correlations_are_taken_unasked():
    assert_is_the_matrix(pasted(FRAME.to_csv(index=False)))
    rows = pasted("5 2\n2 2")
    assert not rows.is_matrix and "square and symmetric" in str(rows.notes[-1])
    assert pasted("5 2\n2 2", matrix=True).numbers.tolist() == [[5, 2], [2, 2]]
    with pytest.raises(InputError, match="not square"):
        pasted("5 2\n2 2\n1 7", matrix=True)


@pytest.mark.parametrize("text", [DISTANCES, ",a,b\nb,3,\nc,4,5", "  a b\nb 3\nc 4 5"])
def test_distances_are_refused_by_name(text):
    with pytest.raises(InputError, match="table of distances") as refusal:
        pasted(text)
    assert refusal.value.answers == {"These are rows of data": {"matrix": False}}
    assert len(pasted(DISTANCES, matrix=False)) == 3


def test_a_triangle_that_could_be_either_raises_a_question():
    text = ",a,b,c\na,,,\nb,0.3,,\nc,0.4,0.5,"
    with pytest.raises(InputError, match="correlations or distances") as question:
        pasted(text)
    assert pasted(text, **question.value.answers["They are correlations"]).holds_correlations
