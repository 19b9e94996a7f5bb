"""What differs on Windows. Most of it can be provoked on any system."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from pcaviz.cli import main
from pcaviz.io.read import read
from pcaviz.io.source import Source

TABLE = "长度,größe,c\n1e-9,2e-9,3e-9\n3e-9,5e-9,1e-9\n4e-9,4e-9,9e-9\n2e-9,1e-9,1e-9"
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="other systems allow it")


def test_a_pipe_that_is_not_utf8_keeps_signs_and_names(write):
    def printed(*words):
        command = [sys.executable, "-m", "pcaviz", "pca", write(TABLE, "数据 1.csv"), *words]
        return subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp437"})

    text = printed("--scale", "center").decode("cp437")
    assert "e-17" in text and "\\u6570\\u636e 1.csv" in text and "?" not in text
    assert json.loads(printed("--json"))["features"] == ["长度", "größe", "c"]


@pytest.mark.parametrize("ending", ["csv", "npz", "xlsx"])
def test_paths_with_spaces_and_other_scripts(write, tmp_path, ending):
    (folder := tmp_path / "análise 数据").mkdir()
    out = folder / f"оценки 1.{ending}"
    assert main(["pca", str(write(TABLE)), "--keep", "3", "--scores", str(out)]) == 0
    assert main(["figure", "components", str(out), "-o", str(folder / "图 1.pdf")]) == 0
    out.unlink()  # Windows would refuse if it were still open
    assert [path.name for path in folder.iterdir()] == ["图 1.pdf"]


def test_commands_work_with_no_standard_streams(write, tmp_path, monkeypatch):
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert main(["figure", "components", str(write(TABLE)), "-o", str(tmp_path / "a.png")]) == 0
    assert main(["pca", "no such file"]) == 1
    with pytest.raises(SystemExit):
        main(["--no-such-option"])


def test_a_file_that_is_open_elsewhere_is_kept_and_the_cause_is_named(write, capsys, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", refuse)
    table, out = write(TABLE), write("earlier", "scores.csv")
    with out.open():
        assert main(["pca", str(table), "--scores", str(out), "--force"]) == 1
    assert "Close it in any other program" in capsys.readouterr().err
    assert (out.read_text("utf-8"), len(list(out.parent.iterdir()))) == ("earlier", 2)


@windows_only
@pytest.mark.parametrize("name", ["nul.csv", "COM1.csv", "day 1:2.csv", "what?.csv"])
def test_a_reserved_name_is_refused(write, tmp_path, capsys, name):
    assert main(["pca", str(write(TABLE)), "--scores", f"{tmp_path}/{name}", "--force"]) == 1
    assert "Windows does not allow that name" in capsys.readouterr().err


def test_a_large_array_can_be_replaced_while_it_is_open(tmp_path, monkeypatch):
    monkeypatch.setattr("pcaviz.io.arrays.numpy_files.MAPPED_BYTES", 0)
    np.save(path := tmp_path / "a.npy", np.eye(3))
    table = read(Source(path))
    np.save(other := tmp_path / "b.npy", np.zeros((3, 3)))
    other.replace(path)
    assert table.numbers.tolist() == np.eye(3).tolist()
