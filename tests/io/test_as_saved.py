"""Data is analysed as it was saved, and costs what it holds."""

import struct
import subprocess
import sys
import zipfile
import zlib

import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.io
from numpy.testing import assert_allclose, assert_array_equal
from odf import opendocument, table
from PIL import Image, TiffImagePlugin

from pcaviz import InputError
from pcaviz.cli import main
from pcaviz.io.read import read
from pcaviz.io.source import Source
from pcaviz.io.tables import text
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State

X = np.random.default_rng(0).normal(size=(30, 4))
NAMES = ["length", "width", "mass", "age"]


def opened(path):
    return dataset_of(TableSetup.of(read(Source(path))))


def save_variables(path, variables):
    np.savez(path, **variables) if path.suffix == ".npz" else scipy.io.savemat(path, variables)
    return path


@pytest.mark.parametrize("rows", [30, 4])
@pytest.mark.parametrize("ending", ["npz", "mat"])
def test_names_of_features_name_the_columns(tmp_path, ending, rows):
    path = save_variables(tmp_path / f"a.{ending}", {"data": X[:rows], "feature_names": NAMES})
    dataset = opened(path)
    assert_array_equal(dataset.values, X[:rows])
    assert (dataset.features, dataset.labels, dataset.row_names) == (NAMES, None, None)


def test_features_keep_names_that_the_added_columns_would_take(tmp_path):
    rows = {"y": np.arange(len(X)) % 2, "names": [f"r{n}" for n in range(len(X))]}
    variables = {"data": X, "feature_names": ["label", "name", "c", "d"]} | rows
    table = read(Source(save_variables(tmp_path / "a.npz", variables)))
    assert table.columns == ("label (2)", "label", "name", "c", "d", "name (2)")


@pytest.mark.parametrize(
    ("beside", "turned", "features"),
    [
        ({"anything": NAMES}, False, NAMES),
        ({"labels": NAMES}, False, NAMES),
        ({"columns": np.array(NAMES, "S")}, False, NAMES),
        ({"units": ["cm", "cm", "kg", "a"]}, False, ["x1", "x2", "x3", "x4"]),
        ({"target_names": [*"abcd"], "feature_names": NAMES}, False, NAMES),
        ({"sample_names": NAMES}, True, None),
        ({"group": [*"aabb"]}, True, None),
        ({"genes": [f"g{n}" for n in range(30)]}, True, [f"g{n}" for n in range(30)]),
    ],
)
def test_a_matrix_is_turned_only_if_a_vector_says_so(tmp_path, beside, turned, features):
    dataset = opened(save_variables(tmp_path / "a.npz", {"data": X} | beside))
    assert_array_equal(dataset.values, X.T if turned else X)
    assert features in (None, dataset.features)


@pytest.mark.parametrize("ending", ["csv", "npz"])
@pytest.mark.parametrize("label", [["+ve", "-/-", "=x"], [3, 5, 8]])
@pytest.mark.parametrize("row_names", [None, [f"s{n}" for n in range(30)], range(130, 100, -1)])
def test_every_result_reopens_as_it_was_written(tmp_path, ending, label, row_names):
    frame = pd.DataFrame(X, columns=NAMES).assign(quality=label * 10)
    frame.loc[3, "mass"] = np.nan
    frame.assign(**{"code": list(row_names)} if row_names else {}).to_csv(
        tmp_path / "t.csv", index=False
    )
    kinds = ["scores", "loadings", "variance", "reconstruction", "clusters"]
    paths = {kind: tmp_path / f"{kind}.{ending}" for kind in kinds}
    words = [word for kind, path in paths.items() for word in (f"--{kind}", str(path))]
    words += ["--label", "quality", "--keep", "4", *["--row-names", "code"] * bool(row_names)]
    assert main(["pca", str(tmp_path / "t.csv"), *words]) == 0
    scores, loadings, variance, rebuilt, clusters = map(opened, paths.values())
    kept = np.delete(np.arange(30), 3)
    assert scores.features == loadings.features == ["PC1", "PC2", "PC3", "PC4"]
    assert (rebuilt.features, clusters.features) == (NAMES, ["cluster"])
    assert_allclose(rebuilt.values, X[kept])
    assert_allclose(variance.values[:, 0], scores.values.var(axis=0, ddof=1))
    assert loadings.row_names.texts(slice(None)) == NAMES
    for dataset in (scores, rebuilt, clusters):
        assert dataset.labels.texts(slice(None)) == [str(label[n % 3]) for n in kept]
        assert dataset.name_of(3) == (str(row_names[4]) if row_names else "5")


def test_rebuilt_images_and_a_palette_reopen(tmp_path):
    images = np.random.default_rng(0).random((6, 5, 7))
    np.save(tmp_path / "a.npy", images)
    rebuilt, swatches = tmp_path / "b.npz", tmp_path / "p.csv"
    assert (
        main(["pca", str(tmp_path / "a.npy"), "--keep", "5", "--reconstruction", str(rebuilt)]) == 0
    )
    dataset = opened(rebuilt)
    assert_allclose(dataset.image.fold(dataset.values)[..., 0], images)
    assert main(["palette", "sample:cat", "--swatches", str(swatches)]) == 0
    assert opened(swatches).values.shape == (16, 4)


def save_deep(path, levels):
    """Pillow cannot write 16-bit colour."""
    height, width = levels.shape[:2]
    if levels.ndim == 2:
        Image.fromarray(levels).save(path)
    elif path.suffix == ".ppm":
        path.write_bytes(b"P6 %d %d 4095\n" % (width, height) + levels.astype(">u2").tobytes())
    else:
        path.write_bytes(png_of(levels, 2))


def png_of(levels, colour_type):
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in levels)
    header = struct.pack(">IIBBBBB", *levels.shape[1::-1], 16, colour_type, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND")
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


@pytest.mark.parametrize(
    ("ending", "dtype", "channels"),
    [
        ("png", "uint16", ()),
        ("tif", "uint16", ()),
        ("pgm", "uint16", ()),
        ("tif", "int32", ()),
        ("tif", "float32", ()),
        ("png", "uint16", (3,)),
        ("ppm", "uint16", (3,)),
    ],
)
def test_a_folder_keeps_its_stored_values(tmp_path, ending, dtype, channels):
    noise = np.random.default_rng(0).random((4, 6, 5, *channels))
    stack = np.array(
        [part * top for part, top in zip(noise, (90, 300, 1000, 4000), strict=True)], dtype
    )
    for number, levels in enumerate(stack):
        save_deep(tmp_path / f"{number}.{ending}", levels)
    assert_array_equal(opened(tmp_path).values, stack.reshape(4, -1))


def test_large_deep_pictures_are_shrunk_in_their_own_values(tmp_path):
    for number in range(3):
        save_deep(tmp_path / f"{number}.png", np.full((300, 600), 1000 + number, np.uint16))
    assert_array_equal(opened(tmp_path).values, np.tile([[1000], [1001], [1002]], 128 * 256))


def test_pictures_of_different_depths(tmp_path):
    save_deep(tmp_path / "a.png", np.full((4, 4), 65535, np.uint16))
    save_deep(tmp_path / "b.png", np.full((4, 4), 255, np.uint8))
    assert opened(tmp_path).values.min() == 65535
    save_deep(tmp_path / "c.tif", np.ones((4, 4), np.float32))
    with pytest.raises(InputError, match=r"different kinds of number.*c\.tif \(float32\)"):
        opened(tmp_path)


RAMP = np.tile(np.linspace(0, 1, 52), (9, 1))[..., None].repeat(3, axis=2)


@pytest.mark.parametrize(
    ("name", "levels"),
    [
        ("overshoot.npy", np.where(RAMP == 1, 1.001, RAMP)),
        ("undershoot.npy", np.where(RAMP == 0, -0.02, RAMP)),
        ("signed.npy", 2 * RAMP - 1),
        ("tiny.npy", RAMP / 1000),
        ("bytes.npy", np.rint(255 * RAMP).astype(np.uint16)),
        ("twelve.png", np.rint(4095 * RAMP[..., 0]).astype(np.uint16)),
        ("twelve.png", np.rint(4095 * RAMP).astype(np.uint16)),
        ("twelve.ppm", np.rint(4095 * RAMP).astype(np.uint16)),
        ("sixteen.png", np.rint(65535 * RAMP).astype(np.uint16)),
    ],
)
def test_a_picture_runs_from_black_to_white(tmp_path, name, levels):
    (np.save if name.endswith("npy") else save_deep)(tmp_path / name, levels)
    assert_allclose(read(Source(tmp_path / name)).rgb, 255 * RAMP, atol=1)


@pytest.mark.parametrize("kind", ["every third", "a spot", "a hot pixel"])
def test_no_original_is_blown_out_or_black(tmp_path, kind):
    images = np.random.default_rng(0).uniform(0, 100, (600, 32, 32))
    if kind == "every third":
        images[1::3] *= 5
    elif kind == "a spot":
        images[:, 5, 5] = np.linspace(1000, 300, 600)
    else:
        images[0, 0, 0] = 1e6
    np.save(tmp_path / "a.npy", images)
    data = TableSetup.of(read(Source(tmp_path / "a.npy")))
    result = result_of(shown(State(), data, "reconstruct"))
    levels = result.shades.levels(result.examples.given)
    assert result.examples.given[levels == 255].min(initial=1e9) > 0.99 * images.max()
    assert levels.max(axis=1).min() > 45


@pytest.mark.parametrize(
    ("above", "end"), [("Title\r\r", "\r"), ('Title, "in\ntwo lines"\n', "\n"), ("", "\r")]
)
def test_no_row_of_a_long_file_is_lost_or_shifted(write, monkeypatch, above, end):
    monkeypatch.setattr(text, "HEAD_BYTES", 100)
    lines = ["a,b,c", ",1,2", *(f"{n},{n % 7},{n % 5}.5" for n in range(60)), ""]
    numbers = read(Source(write(above + end.join(lines)))).numbers
    assert_array_equal(numbers[:2], [[np.nan, 1, 2], [0, 0, 0.5]])
    assert len(numbers) == 61


def test_rows_with_no_label_are_no_class(write):
    lines = [
        f"{name},{n // 4 * 10 + n % 2},{n % 3}" for n, name in enumerate([*"aaa", "", *"bbb", "NA"])
    ]
    data = TableSetup.of(read(Source(write("\n".join(["kind,x,y", *lines])))))
    changes = {"clusters.mode": "labels", "data.preparation.scale": "center"}
    result = result_of(shown(State(), data, "clusters").updated(changes))
    assert sorted(result.crossed.tolist()) == [[0, 3], [3, 0]]
    assert result.sentence.startswith("100.0%") and "2 rows with no label" in result.sentence


def megabytes_to_read(path):
    """The most memory that it takes, over that of the libraries alone. Linux counts in kB."""
    code = (
        "import resource, sys, pathlib, pandas, python_calamine\n"
        "from pcaviz.io.read import read, Source\n"
        "before = resource.getrusage(0).ru_maxrss\n"
        "table = read(Source(pathlib.Path(sys.argv[1])))\n"
        "print((resource.getrusage(0).ru_maxrss - before) // 1000, *table.numbers.shape)"
    )
    output = subprocess.run([sys.executable, "-c", code, path], capture_output=True, check=True)
    return map(int, output.stdout.split())


@pytest.mark.skipif(sys.platform != "linux", reason="other systems count memory differently")
def test_a_wide_csv_costs_what_it_holds(tmp_path):
    np.savetxt(
        path := tmp_path / "a.csv", np.random.default_rng(0).random((20, 30_000)), "%.4f", ","
    )
    memory, *shape = megabytes_to_read(path)
    assert (memory < 180, shape) == (True, [20, 30_000])


def far_xlsx(path):
    book = openpyxl.Workbook()
    for row in [NAMES, *X.tolist()]:
        book.active.append(row)
    book.active["ALL50000"] = "checked"
    book.active["XFD1048576"].font = openpyxl.styles.Font(bold=True)
    book.save(path)


def stale_xlsx(path):
    far_xlsx(path)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content.replace(b"A1:XFD1048576", b"A1:D31"))


def far_ods(path):
    def add(cells, **repeats):
        sheet.addElement(row := table.TableRow(**repeats))
        for cell in cells:
            row.addElement(table.TableCell(**cell))

    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="A & B")
    add({"valuetype": "string", "stringvalue": name} for name in NAMES)
    for row in X.tolist():
        add({"valuetype": "float", "value": value} for value in row)
    add([{"numbercolumnsrepeated": 1000}], numberrowsrepeated=49_968)
    add([{"numbercolumnsrepeated": 999}, {"valuetype": "string", "stringvalue": "checked"}])
    book.spreadsheet.addElement(sheet)
    book.save(path)


@pytest.mark.parametrize(
    ("name", "save"), [("a.xlsx", far_xlsx), ("b.xlsx", stale_xlsx), ("a.ods", far_ods)]
)
def test_a_far_cell_of_a_workbook_costs_nothing(tmp_path, name, save):
    save(path := tmp_path / name)
    found = read(Source(path))
    assert_allclose(found.numbers, X)
    assert tuple(map(str, found.notes)) == ("Skipped 1 row of text: 50000.",)
    assert sys.platform != "linux" or next(megabytes_to_read(path)) < 30


@pytest.mark.parametrize("first", ["name", "id"])
@pytest.mark.parametrize("heading", ["email", "contact"])
def test_contact_details_are_given_no_role(write, first, heading):
    rows = [f"{'p' * (first == 'name')}{n},u{n % 8}@example.org,{n},{n % 3}" for n in range(9)]
    dataset = opened(write("\n".join([f"{first},{heading},a,b", *rows])))
    assert (dataset.labels, dataset.name_of(1)[-1]) == (None, "1")


def planar_tiff(levels, compression=1):
    height, width, _ = levels.shape
    planes = [levels[..., n].astype("<u2").tobytes() for n in range(3)]
    planes = planes if compression == 1 else list(map(zlib.compress, planes))
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    tags.update({256: width, 257: height, 258: (16,) * 3, 259: compression, 262: 2, 277: 3, 284: 2})
    sizes = tuple(map(len, planes))
    tags.update({273: (0, sizes[0], sizes[0] + sizes[1]), 278: height, 279: sizes})
    return b"II*\0\x08\0\0\0" + tags.tobytes(8) + b"".join(planes)


def plain_ppm(levels):
    return b"P3 4 5 65535\n" + " ".join(map(str, levels.ravel())).encode()


def grey_and_alpha_png(levels):
    return png_of(np.dstack([levels, np.full_like(levels, 65535)]), 4)


@pytest.mark.parametrize(
    ("ending", "channels", "encode"),
    [("tif", 3, planar_tiff), ("ppm", 3, plain_ppm), ("png", 1, grey_and_alpha_png)],
)
def test_rarer_layouts_keep_their_16_bits(tmp_path, ending, channels, encode):
    pictures = np.random.default_rng(0).integers(0, 4096, (3, 5, 4, channels))
    for number, levels in enumerate(pictures):
        (tmp_path / f"{number}.{ending}").write_bytes(encode(levels))
    assert_array_equal(opened(tmp_path).values, pictures.reshape(3, -1))


def test_compressed_planes_are_refused_and_not_misread(tmp_path):
    (path := tmp_path / "a.tif").write_bytes(planar_tiff(np.ones((5, 4, 3)), compression=8))
    with pytest.raises(InputError, match="compressed planes"):
        read(Source(path))


def test_a_hot_pixel_does_not_darken_a_photo_and_a_night_scene_stays_dark(tmp_path):
    random = np.random.default_rng(0)
    (twelve := random.integers(0, 4096, (60, 60)))[5, 5] = 65535
    night = (random.exponential(1, (60, 60)) ** 2 * 700).clip(0, 65535)
    for levels, white in ((twelve, 4095), (night, 65535)):
        save_deep(path := tmp_path / "a.png", levels.astype(np.uint16))
        assert_allclose(read(Source(path)).rgb[..., 0], (levels * 255 / white).clip(0, 255), atol=1)
