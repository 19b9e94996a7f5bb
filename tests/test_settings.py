"""A setting is declared once, and its control, option, help and checks follow."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from dataclasses import fields
from pathlib import Path

import pytest

from pcaviz import InputError
from pcaviz.cli import main
from pcaviz.cli.view_options import options_of
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.model.state.state import State, all_settings
from pcaviz.model.state.views import VIEWS
from tests.states import small_state

pytestmark = pytest.mark.usefixtures("qapp")
ROOT = Path(__file__).parents[1]
NEW_SETTING = (
    """    glow: int = setting(3, "Glow", "Of the points", between=(1, 9), tabs="biplot")\n"""
)
TRYING_IT = """
from contextlib import suppress
from pathlib import Path
from PySide6.QtWidgets import QWidget
from pcaviz import InputError
from pcaviz.cli import main
from pcaviz.lessons.lesson import Document
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.ui.window.app import application
from tests.states import small_state
from tests.ui.driver import Driver

application()
app = Driver(Path("settings"), small_state("components", "scores"))
visible = [w.accessibleName() for w in app.window.findChildren(QWidget) if w.isVisible()]
print("in Scores:", "Glow" in visible)
app.tab("Biplot")
app.type("Glow", "7")
for state in (app.state, app.state.set("components.glow", 99)):
    save_lesson(path := Path("a.pcaviz"), Document(screen=state))
    try:
        print("saved:", read_lesson(path).screen.components.glow)
    except InputError as refusal:
        print(refusal)
app.keys("Ctrl+Z")
print("undone:", app.find("Glow").value())
app.close()
for words in ("--glow 9 -o 9.svg", "--glow 10 -o 10.svg", "--help"):
    with suppress(SystemExit):
        main(["figure", "components", *words.split()])
"""


def test_a_setting_that_is_added_in_one_place_is_everywhere(tmp_path):
    shutil.copytree(ROOT / "pcaviz", tmp_path / "pcaviz")
    with (tmp_path / "pcaviz/views/components/settings.py").open("a") as file:
        file.write(NEW_SETTING)
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "COLUMNS": "200"}
    ran = subprocess.run(
        [sys.executable, "-c", TRYING_IT],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert ran.stdout.splitlines()[:4] == [
        "in Scores: False",
        "saved: 7",
        "a.pcaviz: “components.glow” must be from 1 to 9, not 99.",
        "undone: 3",
    ], ran.stderr
    assert [path.name for path in tmp_path.glob("*.svg")] == ["9.svg"]
    assert "--glow must be from 1 to 9, not 10." in ran.stderr
    assert "Glow. Of the points. From 1 to 9. For --mode biplot." in ran.stdout


def test_every_field_of_every_view_is_declared():
    for view in VIEWS.values():
        for field in fields(getattr(State, view.settings)):
            assert any(path.startswith(f"{view.settings}.{field.name}") for path in all_settings())


# For each option that is not tried elsewhere: the figure that it changes, and a value.
CHANGES = [
    "plane --orientation=-1,-1,1,0",
    "plane --points 100",
    "plane --correlation=-0.5",
    "plane --noise 1",
    "plane --layers mean",
    "plane --units normalized",
    "plane --mode steps --step 2.5",
    "components --mode cloud --z 4",
    "components --mode cloud --turn 100,40",
    "components --colour feature --feature 2",
    "components --colour clusters --clusters-k 5",
    "components --names",
    "components --colour contribution",
    "components --colour cos2 --shape species",
    "components --mode circle --arrows 2",
    "components --mode pairs --pairs 3",
    "components --select 7",
    "outliers --select 7",
    "results --mode rows --sort Q",
    "results --mode rows --sort Q --ascending",
    "results --mode features --grouped",
    "results --mode features --fade 0.9",
    "data --mode prepare --transform log",
    "reconstruct --first 30 --mode one --chosen 3",
    "reconstruct --first 30 --mode one --scores 0,3;1,-2",
    "reconstruct --first 30 --mode draw --strokes 0.2,0.2;0.8,0.8/0.2,0.8;0.5,0.5",
    "reconstruct --first 30 --held-out",
    "palette sample:cat --show wipe --wipe 0.2",
    "clusters --lines",
    "clusters --no-borders",
    "clusters --centres 3,3;6,2",
    "clusters sample:iris --y PC3",
    "clusters sample:iris -k 4 --x 2",
]


@pytest.mark.parametrize("command", CHANGES)
def test_an_option_changes_the_figure(tmp_path, command):
    words = command.split()
    without = words[: max(n for n, word in enumerate(words) if word.startswith("--"))]
    for name, given in (("with", words), ("without", without)):
        assert main(["figure", *given, "--dpi", "30", "-o", str(tmp_path / f"{name}.png")]) == 0
    assert (tmp_path / "with.png").read_bytes() != (tmp_path / "without.png").read_bytes()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("reconstruct --noise 5", "--noise must be from 0 to 1, not 5."),
        ("plane --angle 999", "--angle must be from 0 to 180, not 999."),
        ("plane --angle nan", "--angle must be from 0 to 180"),
        ("plane --layers mean,fog", "not “fog”"),
        ("plane sample:iris --noise 1", "Only the Tilted cloud"),
        ("clusters -k 51", "-k must be from 1 to 50"),
        ("clusters -k 2.5", "-k cannot be “2.5”"),
        ("clusters --centres 1,2,3", "Each centre needs 2 values."),
        ("components --turn 10", "--turn cannot be “10”"),
        ("components --z 9", "no column “9”"),
    ],
)
def test_a_value_out_of_bounds_is_refused(tmp_path, capsys, command, cause):
    with pytest.raises(SystemExit, match=r"[12]"):
        sys.exit(main(["figure", *command.split(), "-o", str(tmp_path / "a.png")]))
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("view", VIEWS)
def test_help_lists_only_the_views_own_options(capsys, view):
    with pytest.raises(SystemExit):
        main(["figure", view, "--help"])
    listed = set(capsys.readouterr().out.replace(",", " ").split())
    assert listed & {flag for other in VIEWS for flag in options_of(other)} == set(options_of(view))


def altered_lesson(path, view, change):
    save_lesson(path, Document((Scene.of(small_state(view, ""), "One"),)))
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    change(index := json.loads(entries["lesson.json"]))
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (entries | {"lesson.json": json.dumps(index)}).items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize(
    ("view", "section", "change"),
    [
        ("palette", "palette", {"k": 9999}),
        ("clusters", "clusters", {"k": 9999}),
        ("components", "table", {"k": 9999}),
        ("components", "components", {"mode": "9999"}),
    ],
)
def test_a_lesson_with_a_value_out_of_bounds_is_refused(tmp_path, view, section, change):
    path = altered_lesson(
        tmp_path / "a.pcaviz",
        view,
        lambda index: index["scenes"][0]["state"][section].update(change),
    )
    with pytest.raises(InputError, match=r"^a\.pcaviz: “\w+\.(k|mode)” .* not “?9,?999"):
        read_lesson(path)


def test_a_lesson_says_what_it_holds_that_is_unknown(tmp_path, capsys):
    def add_keys(index):
        index["scenes"][0]["state"]["plane"]["glow"] = 1
        index["scenes"][0]["sound"] = index["tables"][0]["units"] = index["author"] = "?"

    path = altered_lesson(tmp_path / "a.pcaviz", "plane", add_keys)
    assert main(["figure", str(path), "-o", str(tmp_path / "a.pdf")]) == 0
    assert "leaves out: author, glow, sound, units." in capsys.readouterr().out
