import csv

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from pcaviz.io.results import ResultTable, save_result

FLOATS = st.floats(allow_nan=False, allow_infinity=False)
TEXT = st.text(st.sampled_from('a1é ,"\r\n=-+@.\t'), max_size=5)


@given(
    values=arrays(np.float64, st.tuples(st.just(3), st.integers(0, 3)), elements=FLOATS),
    names=st.lists(TEXT, min_size=3, max_size=3),
)
def test_a_csv_gives_back_every_bit_and_no_formula(tmp_path_factory, values, names):
    path, columns = tmp_path_factory.mktemp("csv") / "a.csv", ["x,1", "y", "z"][: values.shape[1]]
    beside = {"row": ["1", "2", "3"].__getitem__, "name": names.__getitem__}
    save_result(path, ResultTable(3, columns, values.__getitem__, beside))
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["row", "name", *columns]
    assert [list(map(float, row[2:])) for row in rows] == values.tolist()
    assert [row[1].removeprefix("'") for row in rows] == names
    assert not any(row[1].lstrip().startswith(("=", "@")) for row in rows)


def test_long_results_keep_their_rows_together(tmp_path):
    values, names = np.arange(60_000.0).reshape(-1, 2), list(map(str, range(30_000)))
    result = ResultTable(len(values), ["a", "b"], values.__getitem__, {"row": names.__getitem__})
    for name in ("a.csv", "a.npz"):
        save_result(tmp_path / name, result)
    table = np.loadtxt(tmp_path / "a.csv", delimiter=",", skiprows=1, encoding="utf-8-sig")
    assert np.array_equal(table, np.column_stack([range(30_000), values]))
    with np.load(tmp_path / "a.npz") as archive:
        assert np.array_equal(archive["data"], values)
        assert archive["labels"].tolist() == [[name] for name in names]
