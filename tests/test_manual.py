"""Every command and every Python example in the manual runs, on made-up files of its names."""

import re
import shlex
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from PIL import Image

import pcaviz
from pcaviz.cli import figure, main, palette, pca, window
from pcaviz.io.bundled import resource
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.lesson_file import save_lesson
from tests.customers import customers
from tests.states import sample, state_of

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(kind):
    for page in PAGES:
        yield from re.findall(rf"(?s)```{kind}\n(.*?)```", page.read_text("utf-8"))


HELPS = ["\n".join(command.EXAMPLES) for command in (window, pca, palette, figure)]
COMMANDS = [
    words[1:]
    for block in (*blocks("sh"), *HELPS)
    for line in block.replace("\\\n", " ").splitlines()
    if (words := shlex.split(line, comments=True))[:1] == ["pcaviz"] and "FILE" not in line
]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("manual"), np.random.default_rng(0)

    def table(columns, rows=40):
        shared = random.normal(size=(rows, 2)) @ random.normal(size=(2, len(columns)))
        return pd.DataFrame(20 + shared + random.normal(size=shared.shape), columns=columns)

    for name in ("mydata", "peaks", "wine"):
        table(["a", "b", "c", "quality"]).to_csv(folder / f"{name}.csv", index=False)
    athletes = table(["run", "jump", "throw", "Classement", "Points"])
    athletes.set_axis(["Casarsa", *(f"athlete {n}" for n in range(39))]).to_csv(
        folder / "decathlon.csv"
    )
    names = [f"sample_{n}" for n in range(12)]
    counts = pd.DataFrame(
        random.poisson(50, (900, 12)), [f"ENSG{n:011}" for n in range(900)], names
    )
    counts.rename_axis("gene").to_csv(folder / "counts.csv")
    sheet = pd.DataFrame({"tissue": [*"ab"] * 6, "replicate": [*"xxy"] * 4}, names)
    sheet.rename_axis("sample").to_csv(folder / "samples.csv")
    for name in ("plums", "next_week"):
        table(["Brix", "Firmness", *range(600, 700, 2)]).to_csv(folder / f"{name}.csv", index=False)
    pyreadstat.write_sav(table([f"item{n}" for n in range(8)], 200), str(folder / "survey.sav"))
    species = pd.DataFrame(
        random.poisson(1.0, (20, 12)), columns=[f"plant {c}" for c in "abcdefghijkl"]
    )
    species.assign(Management=[*"pqrs"] * 5).to_csv(folder / "dune.csv", index=False)
    weather = table(["ozone", "heat", "wind", "cloud", "rain"])
    weather.mask(random.random(weather.shape) < 0.2).to_csv(folder / "ozoneNA.csv", index=False)
    customers().to_csv(folder / "customers.csv")
    Image.fromarray(sample("cat").rgb[::4, ::4]).save(folder / "photo.jpg")
    shutil.copy(resource("tables/iris.csv"), folder)
    scenes = (replace(Scene.of(state_of("components", "iris"), "Scores"), panel=""),) * 2
    for name in ("talk", "paper"):
        save_lesson(folder / f"{name}.pcaviz", Document(scenes))
    return folder


@pytest.fixture
def here(files, tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(shutil.copytree(files, tmp_path / "work"))


@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: " ".join(words)[:40])
def test_a_command_runs(here, words, monkeypatch):
    monkeypatch.setattr("pcaviz.ui.window.app.run_window", lambda file, *_: file.stat())
    monkeypatch.setattr("pcaviz.cli.window.check_display", lambda: None)
    assert main(words) == 0
    assert all(Path(word).exists() for word in words if re.fullmatch(r"\w+\.[a-z]{3,4}", word))


@pytest.mark.parametrize("code", [code for code in blocks("python") if "import" in code])
def test_an_example_runs(here, code, qtbot, monkeypatch, tmp_path):
    from pcaviz.ui.documents import preferences
    from pcaviz.ui.window.app import Program

    def close_at_once(program):
        program.close()
        qtbot.waitUntil(lambda: not Program.running)

    own = preferences.Preferences(tmp_path)
    own.put("language", "en")
    monkeypatch.setattr(preferences, "Preferences", lambda: own)
    monkeypatch.setattr(Program, "wait", close_at_once)
    exec(code, names := {})
    assert names["pcaviz"] is pcaviz
    assert len(names["window"].scores if "window" in names else names["scores"]) >= 100


def test_every_link_leads_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else [""]
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]
