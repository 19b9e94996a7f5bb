"""A sheet of annotations is never matched to the wrong rows."""

import numpy as np
import pandas as pd
import pytest

from pcaviz import InputError
from pcaviz.io.read import read
from pcaviz.io.source import ReadOptions, Source
from pcaviz.model.data.annotations import annotated
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.setup import TableSetup

RANDOM = np.random.default_rng(0)
IDS = np.arange(20) + 1
VALUES = pd.DataFrame(RANDOM.normal(size=(20, 3)).round(2), columns=[*"abc"], index=IDS)
GROUPS = ["control"] * 10 + ["treated"] * 10
SHEET = pd.DataFrame({"id": IDS, "group": GROUPS}).iloc[RANDOM.permutation(20)].set_axis(IDS)


@pytest.fixture
def join(write):
    def join(sheet, data=None, **options):
        table = read(Source(write(data or VALUES.to_csv(index_label="id"))))
        return annotated(
            TableSetup.of(table), Source(write(sheet, "s.csv"), ReadOptions(**options))
        )

    return join


def groups_of(data):
    return dataset_of(data).labels.texts(slice(None))


@pytest.mark.parametrize(
    "sheet",
    [
        SHEET.to_csv(),
        SHEET.to_csv(index_label="run order"),
        SHEET.rename(columns={"id": "ID"}).to_csv(index_label="run order"),
        SHEET.rename(columns={"id": "animal"}).to_csv(),
    ],
)
def test_neither_row_numbers_nor_a_run_order_beat_the_sheets_own_id(join, sheet):
    data = join(sheet)
    assert groups_of(data) == GROUPS
    assert "with “id” in the data" in str(data.table.joins[0].notes[0])


def test_the_column_of_the_same_name_wins_even_if_it_matches_fewer(join):
    sheet = SHEET.replace({"id": {20: 99}}).to_csv(index_label="run order")
    assert groups_of(join(sheet)) == [*GROUPS[:19], ""]


def test_two_columns_that_could_serve_raise_a_question(join):
    sheet = SHEET.rename(columns={"id": "animal"}).to_csv(index_label="run order")
    with pytest.raises(InputError, match="run order, animal") as asked:
        join(sheet)
    answer = asked.value.answers["Join by “animal”"]
    assert groups_of(join(sheet, **answer)) == GROUPS


def test_two_columns_that_agree_raise_none(join):
    assert (
        groups_of(
            join(SHEET.assign(tag=SHEET["id"]).rename(columns={"id": "animal"}).to_csv(index=False))
        )
        == GROUPS
    )


def test_row_numbers_alone_are_asked_about(join):
    with pytest.raises(InputError, match="numbers of their rows"):
        join(SHEET[["group"]].to_csv())


def test_the_datas_own_row_numbers_do_not_beat_a_shared_column(join):
    subjects = [f"p{n // 2}" for n in range(20)]
    sheet = pd.DataFrame({"subject": subjects, "group": GROUPS})[::-2].set_axis(IDS[:10])
    assert groups_of(join(sheet.to_csv(), VALUES.assign(subject=subjects).to_csv())) == GROUPS
