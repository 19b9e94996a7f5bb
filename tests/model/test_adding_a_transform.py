"""A transform is one class, and its option, reports, errors and copied code follow from it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaviz import fit_pca
from pcaviz.core.transform_base import Transform
from pcaviz.core.transforms import TRANSFORMS, Log

ROOT = Path(__file__).parents[2]
AREAS = pd.DataFrame(
    [[0, 25, 4], [4, 9, 9], [16, 16, 1], [64, 1, 49], [9, 36, 100]],
    pd.Index([*"vwxyz"], name="name"),
    [*"abc"],
)
EIGENVALUES = fit_pca(np.sqrt(AREAS), standardize=True).eigenvalues
SQUARE_ROOT = """

class SquareRoot(Transform):
    name = "example"
    words = TransformWords(
        title=msg("Square root"),
        step=msg("square roots"),
        feature_title=msg("root of {name}"),
        methods=msg("Values were replaced by their square roots."),
    )
    code = "np.sqrt(rows)"
    by_row = False
    lower_bound = LowerBound(
        value=0,
        inclusive=True,
        error=msg("“{column}” is {value} for {row}, which has no square root."),
    )

    def forward(self, cells: np.ndarray) -> np.ndarray:
        return np.sqrt(cells)

    def back(self, cells: np.ndarray, rows: Part = slice(None)) -> np.ndarray:
        return cells**2
"""
TRYING_IT = """
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from pcaviz.cli import main
from pcaviz.io.read import read
from pcaviz.io.source import Source
from pcaviz.lessons.lesson import Document
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import result_of
from pcaviz.reports.script import script_of
from tests.states import small_state

commands = {
    "help.txt": "pca --help",
    "report.json": "pca areas.csv --transform example --keep 3 --json --methods"
    " --reconstruction rebuilt.csv",
    "figure.txt": "figure plane areas.csv --transform example -o plane.svg",
    "error.txt": "pca negative.csv --transform example",
}
for name, command in commands.items():
    with open(name, "w") as out, redirect_stdout(out), redirect_stderr(out), suppress(SystemExit):
        main(command.split())

data = TableSetup.of(read(Source(Path("areas.csv"))))
state = small_state("components", "scores").set("table", data)
save_lesson(Path("a.pcaviz"), Document(screen=state.set("data.preparation.transform", "example")))
reopened = read_lesson(Path("a.pcaviz")).screen
Path("reopened.txt").write_text(reopened.data.preparation.transform)
Path("copied.py").write_text(script_of(result_of(reopened)).text())
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Add a square root to a copy of the package, use it, and return where the outputs are."""
    folder = tmp_path_factory.mktemp("square_root")
    shutil.copytree(ROOT / "pcaviz", folder / "pcaviz")
    with (folder / "pcaviz/core/transforms.py").open("a", encoding="utf-8") as file:
        file.write(SQUARE_ROOT)
    AREAS.to_csv(folder / "areas.csv")
    AREAS.replace(36, -36).to_csv(folder / "negative.csv")
    ran = subprocess.run(
        [sys.executable, "-c", TRYING_IT],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "COLUMNS": "200"},
        capture_output=True,
        encoding="utf-8",
    )
    assert ran.returncode == 0, ran.stderr
    return folder


def test_the_command_offers_it(folder):
    assert "|example" in (folder / "help.txt").read_text("utf-8")


def test_the_json_has_its_numbers_and_its_methods_sentence(folder):
    report = json.loads((folder / "report.json").read_text("utf-8"))
    assert_allclose(report["eigenvalues"], EIGENVALUES)
    assert "Values were replaced by their square roots." in report["methods"]


def test_a_figure_names_the_step_and_the_features(folder):
    figure = (folder / "plane.svg").read_text("utf-8")
    assert "Preparation: square roots" in figure
    assert "root of a" in figure


def test_the_reconstruction_is_in_the_datas_own_units(folder):
    assert_allclose(pd.read_csv(folder / "rebuilt.csv", index_col=0), AREAS, atol=1e-9)


def test_a_bad_cell_gets_its_error(folder):
    error = (folder / "error.txt").read_text("utf-8")
    assert "“b” is -36 for “z”, which has no square root." in error


def test_a_lesson_keeps_it(folder):
    assert (folder / "reopened.txt").read_text("utf-8") == "example"


def test_the_copied_code_gives_the_same_numbers(folder):
    variables = {}
    exec((folder / "copied.py").read_text("utf-8"), variables)
    assert_allclose(variables["eigenvalues"], EIGENVALUES)


@pytest.mark.parametrize("omitted", Transform.REQUIRED)
def test_a_transform_that_omits_a_part_cannot_be_defined(omitted):
    parts = {part: vars(Log)[part] for part in Transform.REQUIRED if part != omitted}
    with pytest.raises(TypeError, match=f"Incomplete must define {omitted}"):
        type("Incomplete", (Transform,), parts)


def test_a_transform_cannot_take_the_name_of_another():
    with pytest.raises(TypeError, match="already named log"):
        type("Twin", (Transform,), {part: vars(Log)[part] for part in Transform.REQUIRED})
    assert TRANSFORMS["log"] is Log
