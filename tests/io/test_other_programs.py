"""Files from statistics packages, workspaces, workbooks and cameras, each made here."""

import struct

import h5py
import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
import rdata
import scipy.io
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal
from odf import opendocument, table
from PIL import Image

from pcaviz import InputError
from pcaviz.io.pictures.primaries import from_named_primaries
from pcaviz.io.read import read
from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.tables import arrow
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.setup import TableSetup

X = np.random.default_rng(0).normal(size=(12, 3))
FRAME = pd.DataFrame(X, columns=[*"abc"]).assign(kind=[*"xy"] * 6)
WRITERS = {
    "sav": pyreadstat.write_sav,
    "dta": pyreadstat.write_dta,
    "xpt": pyreadstat.write_xport,
    "rds": lambda frame, path: rdata.write_rds(path, frame.astype({"kind": "category"})),
    "RData": lambda frame, path: rdata.write_rda(path, {"d": frame.astype({"kind": "category"})}),
    "parquet": pd.DataFrame.to_parquet,
    "feather": pd.DataFrame.to_feather,
}


def opened(path, **options):
    return dataset_of(TableSetup.of(read(Source(path, ReadOptions(**options)))))


@pytest.mark.parametrize("ending", WRITERS)
def test_a_data_frame_is_known_by_its_content(tmp_path, ending):
    WRITERS[ending](FRAME, path := tmp_path / f"a.{ending}")
    data = opened(path := path.rename(tmp_path / "plain"))
    assert_allclose(data.values, X, rtol=1e-13)
    assert (data.features, data.labels[1]) == ([*"abc"], "y")
    path.write_bytes(path.read_bytes()[:150])
    with pytest.raises(InputError):
        opened(path)


def test_value_labels_and_declared_gaps(tmp_path):
    frame = FRAME.assign(kind=[1, 2] * 6, q=[1, 2, 3] * 3 + [9] * 3)
    labels = {
        "kind": {1: "ill", 2: "well"},
        "q": {1: "Never", 2: "Often", 3: "Always", 9: "Refused"},
    }
    pyreadstat.write_sav(
        frame, path := tmp_path / "a.sav", variable_value_labels=labels, missing_ranges={"q": [9]}
    )
    data = opened(path)
    assert (data.features, len(data), data.labels[1]) == ([*"abcq"], 9, "well")


def test_a_frame_can_be_turned(tmp_path):
    FRAME[[*"abc"]].set_axis([f"g{n}" for n in range(12)]).to_parquet(path := tmp_path / "a")
    assert_array_equal((data := opened(path, transpose=True)).values, X.T)
    assert (data.features[0], data.name_of(2)) == ("g0", "c")


def test_a_missing_extra_gives_the_line_that_installs_it(tmp_path, monkeypatch):
    FRAME.to_parquet(path := tmp_path / "a")
    monkeypatch.setattr(arrow, "find_spec", lambda _: None)
    with pytest.raises(InputError, match="pip install pyarrow"):
        opened(path)


def test_nothing_beside_a_matrix_blocks_it(tmp_path):
    huge = scipy.sparse.csc_array(([1.0], ([0], [0])), (200_000, 200_000))
    labels = np.array(["a", "", "b"] * 4, object)
    scipy.io.savemat(path := tmp_path / "a.mat", {"X": X, "links": huge, "y": labels})
    assert_array_equal((data := opened(path)).values, X)
    assert data.labels.texts(slice(3)) == ["a", "", "b"]
    with pytest.raises(InputError, match="limit"):
        opened(path, variable="links")


def test_the_handles_of_a_matlab_table_are_no_data(tmp_path):
    with h5py.File(path := tmp_path / "a.mat", "w", userblock_size=512) as file:
        file["t"] = np.arange(6, dtype=np.uint32)[None]
        file["t"].attrs.update(MATLAB_class=np.bytes_("table"), MATLAB_object_decode=3)
        file["#refs#/a"] = X
    with path.open("r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\x02IM")
    with pytest.raises(InputError, match="table2array"):
        opened(path)


def octave(name, value):
    if isinstance(value, str):
        return f"# name: {name}\n# type: string\n# elements: 1\n# length: {len(value)}\n{value}\n\n"
    if isinstance(value, dict):
        head = f"# name: {name}\n# type: scalar struct\n# ndims: 2\n 1 1\n# length: {len(value)}\n"
        return head + "".join(octave(*item) for item in value.items())
    if isinstance(value, list):
        head = f"# name: {name}\n# type: cell\n# rows: {len(value)}\n# columns: 1\n"
        return head + "".join(octave("<cell-element>", cell) for cell in value)
    body = "".join(f" {' '.join(map(repr, row))}\n" for row in value.tolist())
    return (
        f"# name: {name}\n# type: matrix\n# rows: {len(value)}\n# columns: {value.shape[1]}\n{body}"
    )


@pytest.mark.parametrize("text", [False, True])
def test_two_structs_are_asked_about_and_each_keeps_its_labels(tmp_path, text):
    path, sets = tmp_path / "a.mat", {"train": (X, "ab"), "test": (X + 1, "cd")}
    kind = list if text else lambda cells: np.array(cells, object)
    variables = {name: {"X": x, "y": kind([*y] * 6)} for name, (x, y) in sets.items()}
    path.write_text("".join(octave(*v) for v in variables.items())) if text else scipy.io.savemat(
        path, variables
    )
    with pytest.raises(InputError, match=r"train\.X, test\.X"):
        opened(path)
    assert_array_equal((data := opened(path, variable="test.X")).values, X + 1)
    assert data.labels[0] == "c"


def test_octaves_cells_ranges_and_binary_files(write):
    assert_array_equal(opened(write(octave("C", [X[:5], X])), variable="C{2}").values, X)
    span = "# name: t\n# type: double_range\n# base, limit, increment\n0 1.1 0.1\n"
    assert_allclose(opened(write(span + octave("u", X[:, :1]))).values[:, 0], np.arange(12) / 10)
    with pytest.raises(InputError, match=r"save -binary.*save -v7"):
        opened(write(b"Octave-1-L\0\1\0\0\0X"))


def test_an_object_array_is_named_and_stays_unread(tmp_path):
    np.savez(path := tmp_path / "a.npz", X=X, y=np.array([*"ab"] * 6, object))
    assert "Did not read y: pickled" in str(read(Source(path)).notes[0])


def test_qmnists_labels(write):
    images = write(
        b"\0\0\x08\x03" + struct.pack(">3I", 3, 5, 5) + bytes(range(75)), "q-images-idx3-ubyte"
    )
    write(b"\0\0\x0c\x02" + struct.pack(">8I", 3, 2, 7, 0, 2, 0, 1, 0), "q-labels-idx2-int")
    assert opened(images).labels.texts(slice(None)) == [*"721"]


def test_three_values_a_point_need_not_be_a_photo(tmp_path):
    np.save(path := tmp_path / "a.npy", X.reshape(6, 2, 3))
    assert_array_equal(opened(path, photo=False).values, X.reshape(6, 6))


def test_hidden_rows_and_columns_are_read_and_said(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Data")
    for row in [[*"abc"], *X.tolist()]:
        sheet.append(row)
    sheet.row_dimensions[3].hidden = sheet.row_dimensions[4].hidden = True
    sheet.column_dimensions["B"].hidden = True
    book.save(path := tmp_path / "a.xlsx")
    assert_allclose((found := read(Source(path))).numbers, X)
    assert [str(note)[:12] for note in found.notes[1:]] == ["2 hidden row", "1 hidden col"]


def test_a_merged_cell_in_ods_labels_each_of_its_rows(tmp_path):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="A")
    for n, values in enumerate(X.tolist()):
        sheet.addElement(row := table.TableRow(visibility="collapse" if n == 4 else "visible"))
        first = table.TableCell(valuetype="string", stringvalue="xy"[n // 6], numberrowsspanned=6)
        row.addElement(table.CoveredTableCell() if n % 6 else first)
        for value in values:
            row.addElement(table.TableCell(valuetype="float", value=value))
    book.spreadsheet.addElement(sheet)
    book.save(path := tmp_path / "a.ods")
    assert opened(path).labels.texts(slice(None)) == [*"xxxxxxyyyyyy"]
    assert tuple(map(str, read(Source(path)).notes)) == ("1 hidden row is read like the others.",)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_the_pages_of_a_tiff_are_an_image_set(tmp_path, dtype):
    stack = np.random.default_rng(0).integers(0, np.iinfo(dtype).max, (4, 6, 5), dtype)
    first, *others = map(Image.fromarray, stack)
    first.save(
        path := tmp_path / "a.tif", save_all=True, append_images=[*others, first.resize((2, 2))]
    )
    assert_array_equal(opened(path).values, stack.reshape(4, -1))


def test_avif(tmp_path):
    Image.new("RGB", (16, 8), (200, 40, 90)).save(path := tmp_path / "a.avif", quality=100)
    assert_allclose(read(Source(path)).rgb[4, 4], (200, 40, 90), atol=3)


def test_display_p3_by_its_number(write):
    """The sRGB red is (234, 51, 35) in Display P3."""
    with write(b"colrnclx\0\x0c\0\x0d").open("rb") as file:
        rgb, _ = from_named_primaries(np.uint8([[[234, 51, 35], [128, 128, 128]]]), file)
    assert_allclose(rgb[0], [[255, 0, 0], [128, 128, 128]], atol=2)


def test_a_mistyped_exif_tag_is_no_damage(tmp_path):
    tags = struct.pack("<HHI4s", 0x112, 3, 1, b"\6") + struct.pack("<HHI4s", 0x11A, 2, 3, b"ab")
    exif = b"Exif\0\0II*\0\x08\0\0\0\x02\0" + tags + b"\0\0\0\0"
    Image.new("RGB", (16, 8)).save(path := tmp_path / "a.jpg", exif=exif)
    assert read(Source(path)).rgb.shape == (16, 8, 3)


def test_a_value_labelled_as_no_answer_is_a_gap(tmp_path):
    frame, labels = FRAME.assign(q=[1, 2, 8] * 4), {"q": {8: "Don't know"}}
    pyreadstat.write_dta(frame, path := tmp_path / "a.dta", variable_value_labels=labels)
    assert len(opened(path)) == 8


def test_an_index_and_categories_are_no_features(tmp_path):
    frame = FRAME.assign(kind=pd.Categorical([1, 2] * 6), key=range(50, 62)).set_index("key")
    frame.to_parquet(path := tmp_path / "a")
    data = opened(path)
    assert (data.features, data.name_of(1), data.labels[1]) == ([*"abc"], "51", "2")
