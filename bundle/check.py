"""Checks the built program's formats, figures and languages, with no Python on its PATH.

Give it the program, as in `python bundle/check.py dist/pcaviz/pcaviz`. Nothing here can write
xls or sas7bdat, so xlsx and xpt stand for them: each pair is read by one library.
"""

import json
import os
import pickle
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pyreadstat
import rdata
from PIL import Image
from scipy.io import savemat

from pcaviz.io.bundled import resource
from pcaviz.io.languages import LANGUAGES
from pcaviz.model.settings.tab import tabs_of
from pcaviz.model.state.views import VIEWS
from pcaviz.support.processes import ARGUMENTS

KEPT_VARIABLES = """
    SYSTEMROOT WINDIR LOCALAPPDATA APPDATA USERPROFILE TEMP TMP HOME LANG DISPLAY XAUTHORITY
    WINEPREFIX WINEDLLOVERRIDES
""".split()
VALUES = np.random.default_rng(0).normal(size=(30, 3)).round(3) @ np.triu(np.ones((3, 3)))
FRAME = pd.DataFrame(VALUES, columns=["length", "width", "depth"])
ROWS = FRAME.to_csv(header=False, index=False, lineterminator="\n")
FIRST_BYTES = {
    ".png": b"\x89PNG",
    ".svg": b"<?xml",
    ".pdf": b"%PDF",
    ".tiff": b"II*",
    ".gif": b"GIF8",
}


def matlab_73(path):
    """Write VALUES as a MATLAB 7.3 file, which is HDF5 after a MATLAB header."""
    with h5py.File(path, "w", userblock_size=512) as file:
        file.create_dataset("X", data=VALUES.T).attrs["MATLAB_class"] = np.bytes_("double")
    with path.open("r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\x02IM")


def text(content, encoding="utf-8"):
    """Return a function that writes this text to a path."""
    return lambda path: path.write_bytes(content.encode(encoding))


TABLES = {
    "a.csv": text("länge,größe,höhe\n" + ROWS, "cp1252"),
    "a.csv.gz": lambda path: FRAME.to_csv(path, index=False),
    "a.xlsx": lambda path: FRAME.to_excel(path, index=False),
    "a.ods": lambda path: FRAME.to_excel(path, index=False),
    "a.sav": lambda path: pyreadstat.write_sav(FRAME, str(path)),
    "a.dta": lambda path: pyreadstat.write_dta(FRAME, str(path)),
    "a.xpt": lambda path: pyreadstat.write_xport(FRAME, str(path)),
    "a.rds": lambda path: rdata.write_rds(path, FRAME),
    "a.npy": lambda path: np.save(path, VALUES),
    "a.npz": lambda path: np.savez(path, X=VALUES),
    "a.mat": lambda path: savemat(path, {"X": VALUES}),
    "a73.mat": matlab_73,
    "octave.mat": text(
        "# name: X\n# type: matrix\n# rows: 30\n# columns: 3\n" + ROWS.replace(",", " ")
    ),
    "a.arff": text(
        "@relation a\n" + "".join(f"@attribute {n} real\n" for n in FRAME) + "@data\n" + ROWS
    ),
    "series.txt": text(
        '!Series_title\t"A"\n!series_matrix_table_begin\n'
        + FRAME.T.add_prefix("GSM").to_csv(sep="\t", index_label="ID_REF")
        + "!series_matrix_table_end\n"
    ),
    "a.idx": lambda path: path.write_bytes(
        struct.pack(">4B2I", 0, 0, 14, 2, 30, 3) + VALUES.astype(">f8").tobytes()
    ),
}


def environment(folder):
    """Return environment variables with an empty PATH, English, and `folder` for settings."""
    kept = {name: value for name, value in os.environ.items() if name.upper() in KEPT_VARIABLES}
    return kept | {"PATH": "", "LANGUAGE": "en", "XDG_DATA_HOME": str(folder)}


def check(program, folder):
    """Check that the program reads each format, saves each figure and speaks each language."""

    def run(*words, given=None):
        """Run the program on the input `given`, check that it succeeds, and return its output."""
        done = subprocess.run(
            [program, *words], cwd=folder, env=environment(folder), input=given, capture_output=True
        )
        assert not done.returncode, (words, done.stderr.decode(errors="replace"))
        return done.stdout

    expected = np.linalg.eigvalsh(np.corrcoef(VALUES.T))[::-1]
    for name, write in TABLES.items():
        plain = folder.parent / name  # some writers fail on the non-ASCII name of `folder`
        write(plain)
        found = json.loads(run("pca", plain.rename(folder / name), "--json"))["eigenvalues"]
        assert np.allclose(found, expected), name
    photo, pictures = Image.open(resource("photos/chelsea.png")), folder / "pictures"
    pictures.mkdir()
    for ending in "png jpg tiff webp avif bmp gif ppm".split():
        path = pictures / f"cat.{ending}"
        photo.resize((48, 32)).save(path)
        run("palette", path, "-k", "4", "-o", "small.png", "--force")
        assert len(Image.open(folder / "small.png").convert("RGB").getcolors()) == 4, ending
    assert json.loads(run("pca", pictures, "--json"))["rows"] == 8
    run("pca", "a.csv", "--workbook", "all.xlsx", "--figures", "all.pdf", "--rotate", "varimax")
    assert np.allclose(
        pd.read_excel(folder / "all.xlsx", engine="openpyxl")["eigenvalue"][:3], expected
    )
    pd.DataFrame(np.tile(VALUES, 4)).add_suffix(" nm").to_csv(folder / "spectra.csv", index=False)
    run("pca", "spectra.csv", "--no-transpose", "--derivative", "1")  # it imports scipy.signal late
    for ending, start in FIRST_BYTES.items():
        run("figure", "plane", "--mode", "steps", "-o", f"steps{ending}")
        assert (folder / f"steps{ending}").read_bytes().startswith(start), ending
    for view in VIEWS:
        data = {"reconstruct": ["--first", "200"], "palette": [path]}.get(view, ["sample:wine"])
        for mode in tabs_of(view):
            run("figure", view, *data, "--mode", mode, "-o", f"{view}-{mode}.svg")
    run("figure", "components", "--outlines", "hull", "-o", "hulls.svg")
    for ending in ("pdf", "html"):
        run("figure", resource("lessons/plane.pcaviz"), "-o", f"lesson.{ending}")
    assert len({run("--help", "--language", code) for code in LANGUAGES}) == len(LANGUAGES)
    values, _ = pickle.loads(run(*ARGUMENTS, given=pickle.dumps((np.linalg.eigh, np.eye(2)))))
    assert values.tolist() == [1, 1]


def check_window(program, folder):
    """Start the window on a file, and wait until its settings show that it opened the file."""
    windowed = program.with_stem("pcaviz-gui")
    file = folder / "a.xlsx"
    command = [windowed if windowed.exists() else program, file]
    homes = [folder, *map(Path, filter(None, [os.getenv("LOCALAPPDATA")]))]
    settings = [
        home / "pcaviz/settings.ini"
        for home in (*homes, Path.home() / "Library/Application Support")
    ]
    with subprocess.Popen(command, env=environment(folder)) as window:
        try:
            for _ in range(120):
                time.sleep(0.5)
                assert window.poll() is None, "the window has closed"
                if any(
                    file.parents[1].name in s.read_text("utf-8") for s in settings if s.exists()
                ):
                    return
            raise AssertionError("the window did not open the file")
        finally:
            window.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        workplace = Path(scratch, "análise 数据 1")
        workplace.mkdir()
        for step in (check, check_window):
            step(Path(sys.argv[1]).resolve(), workplace)
    print("The built program opens its formats, saves every figure and shows its window.")
