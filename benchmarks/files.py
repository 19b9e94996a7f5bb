"""Writes an input file for every reader at every size, and names the peer that reads it."""

from functools import partial

import numpy as np
import pandas as pd
import pyreadstat
import scipy.io
from PIL import Image

from benchmarks.inputs import FEATURES, IMAGES, ROWS, content
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.lesson_file import save_lesson
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State


def file_for(name, size, given):
    """Return the path of an input file of some size, writing the file if it does not exist."""
    path = given.folder / size / name
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        slot, write, _ = KINDS[name]
        write(path, content(slot, size, given.large_photo), size)
    return path


def _frame(data):
    """Return the table's numbers as a data frame, with its groups in a last column."""
    table = data.table
    groups = np.array(table.texts[0].names)[table.texts[0].codes]
    return pd.DataFrame(table.numbers).add_prefix("v").assign(group=groups)


def _write_csv(path, data, _size, **options):
    _frame(data).to_csv(path, index=False, float_format="%.5f", **options)


def _write_named_csv(path, data, _size):
    _frame(data).iloc[:, -9:].rename(index="sample {}".format).to_csv(path, float_format="%.5f")


def _write_genes_csv(path, data, size):
    counts = (np.abs(data.table.numbers[: max(ROWS[size] // 10, 150)]) * 100).astype(int)
    pd.DataFrame(counts).add_prefix("GSM").rename(index="g{}".format).to_csv(path)


def _write_digits_csv(path, data, _size):
    rows = np.column_stack([data.table.texts[0].codes, data.table.numbers])
    pd.DataFrame(rows).to_csv(path, index=False, header=False)


def _write_workbook(path, data, size):
    _frame(data)[: max(ROWS[size] // 20, 150)].to_excel(path, index=False)


def _write_octave(path, data, size):
    rows = data.table.numbers[: max(ROWS[size] // 5, 150)]
    header = f"name: X\ntype: matrix\nrows: {len(rows)}\ncolumns: {FEATURES}"
    np.savetxt(path, rows, "%.5f", header=header)


def _write_idx(path, data, size):
    shape = np.array([IMAGES[size], 28, 28], ">u4")
    path.write_bytes(b"\0\0\x08\x03" + shape.tobytes() + data.table.numbers.tobytes())


def _write_folder(path, data, size):
    path.mkdir()
    for number, row in enumerate(data.table.numbers[: max(IMAGES[size] // 10, 200)]):
        Image.fromarray(row.reshape(28, 28)).save(path / f"{number}.png")


def _write_photo(path, photo, _size):
    Image.fromarray(photo.rgb).save(path, quality=92, compress_level=1)


def _write_lesson(path, data, _size):
    save_lesson(path, Document((Scene.of(shown(State(), data, "components"), "Scores"),)))


def _decoded(path):
    """Return the pixels of an image file."""
    with Image.open(path) as image:
        return np.asarray(image)


def _arrays(path):
    """Return all the arrays in an npz archive."""
    with np.load(path) as archive:
        return [archive[name] for name in archive]


# For each name: the kind of data, what writes it and the peer that reads it.
KINDS = {
    "plain.csv": ("table", _write_csv, pd.read_csv),
    "decimal commas.csv": (
        "table",
        partial(_write_csv, sep=";", decimal=","),
        partial(pd.read_csv, sep=";", decimal=","),
    ),
    "named rows.csv": ("table", _write_named_csv, pd.read_csv),
    "genes.csv": ("table", _write_genes_csv, lambda path: pd.read_csv(path, index_col=0).T),
    "spss.sav": (
        "table",
        lambda path, data, _: pyreadstat.write_sav(_frame(data), path),
        pyreadstat.read_sav,
    ),
    "digits.csv": ("images", _write_digits_csv, partial(pd.read_csv, header=None)),
    "sheet.xlsx": ("table", _write_workbook, partial(pd.read_excel, engine="calamine")),
    "array.npy": ("table", lambda path, data, _: np.save(path, data.table.numbers), np.load),
    "arrays.npz": ("table", lambda path, data, _: np.savez(path, X=data.table.numbers), _arrays),
    "matlab.mat": (
        "table",
        lambda path, data, _: scipy.io.savemat(path, {"X": data.table.numbers}),
        scipy.io.loadmat,
    ),
    "octave.mat": ("table", _write_octave, np.loadtxt),
    "images-idx3-ubyte": ("images", _write_idx, partial(np.fromfile, dtype=np.uint8)),
    "folder": ("images", _write_folder, lambda path: [_decoded(file) for file in path.iterdir()]),
    "photo.jpg": ("photo", _write_photo, _decoded),
    "photo.png": ("photo", _write_photo, _decoded),
    "lesson.pcaviz": ("table", _write_lesson, _arrays),
}


def gene_files(folder, genes, samples):
    """Return the paths of a table of gene counts and of a sheet of its samples' tissues.

    The counts have a column for each sample. Both files are written if the sheet does not exist.
    """
    counts, sheet = (folder / f"{name}-{genes}x{samples}.csv" for name in ("counts", "sheet"))
    if not sheet.exists():
        random = np.random.default_rng(7)
        names, tissues = [f"S{n}" for n in range(samples)], random.integers(5, size=samples)
        levels = random.normal(2, 2.5, (genes, 1)) + random.normal(0, 0.5, (genes, 5))[:, tissues]
        values = random.poisson(np.exp(levels) * random.gamma(5, 0.2, levels.shape))
        index = pd.Index([f"ENSG{n:011}" for n in range(genes)], name="gene")
        pd.DataFrame(values, index, names).to_csv(counts)
        table = pd.DataFrame({"sample": names, "tissue": [f"t{n}" for n in tissues]})
        table.sample(frac=1, random_state=0).to_csv(sheet, index=False)
    return counts, sheet
