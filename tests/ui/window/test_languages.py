"""Portuguese, Spanish and Chinese: what follows the language, and what must not."""

import subprocess
import unicodedata

import pandas as pd
import pytest
from PySide6.QtCore import QLocale, QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu, QMessageBox

from pcaviz.cli import main
from pcaviz.drawing import fonts
from pcaviz.export.figure_files import laid_out
from pcaviz.io.languages import first_supported_language, speak, spoken, system_language
from pcaviz.model.results.base import result_of
from pcaviz.reports.paper import Paper
from pcaviz.reports.script import script_of
from pcaviz.reports.tables import KINDS
from pcaviz.text.wording import tr
from pcaviz.ui.documents.preferences import Preferences
from pcaviz.ui.window.app import Program
from pcaviz.ui.window.language import use_language
from tests.states import EVERY_MODE, small_state, state_of
from tests.ui.driver import Driver, cut_off


@pytest.fixture
def launch(qtbot, tmp_path):
    """Starts the program as its command does. Each call of what it gives has the latest window."""

    def launch(*arguments):
        program = Program(Preferences(tmp_path / "settings"), *arguments)
        return lambda: (QApplication.processEvents(), Driver(None, window=program.window))[1]

    yield launch
    for program in list(Program.running):
        program.window.hand_over()
        program.window.closed.emit()
    qtbot.waitUntil(lambda: not Program.running)
    use_language("en")
    assert QApplication.allWidgets() == []


def choose_language(app, name):
    (menu,) = (m for m in app.window.findChildren(QMenu) if m.title() == tr("Lan&guage"))
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == name).trigger()


@pytest.mark.parametrize(
    ("tags", "code"),
    [
        (["pt_PT.UTF-8"], "pt"),
        (["de-DE", "es-419"], "es"),
        (["zh-Hans-CN"], "zh"),
        (["zh_TW", "fr"], "en"),
        (["en-GB", "pt"], "en"),
        (["C"], "en"),
    ],
)
def test_the_first_known_of_the_system_s_languages_is_spoken(tags, code, monkeypatch):
    monkeypatch.setenv("LANGUAGE", ":".join(tags))
    assert first_supported_language(tags) == system_language() == code


def test_the_menu_changes_the_language_at_once_and_loses_nothing(launch, tmp_path):
    now = launch(None, "en")
    app = now()
    app.window.lessons.open_bundled("plane")
    app.settle()
    app.click("Edit the lesson")
    app.keys("PgDown", "PgDown")
    before = app.result.sentence
    app.poke("plane", (9, 2), double=True)
    choose_language(app, "Español")
    app = now()
    assert (len(app.result.dataset), app.window.isWindowModified()) == (41, True)
    assert app.workspace.scene.title.startswith("De dos números")
    assert "varianza" in app.result.sentence
    assert app.window.status.line.text().startswith(tr("Tilted cloud"))
    box = QMessageBox(standardButtons=QMessageBox.StandardButton.Cancel)
    assert box.buttons()[0].text() == "Cancelar"
    del box
    app.keys("Ctrl+Z")
    assert not app.window.isWindowModified() and "De dos números" in app.workspace.scene.title
    choose_language(app, "English")
    assert (now().result.sentence, Preferences(tmp_path / "settings").get("language")) == (
        before,
        "en",
    )


def test_the_window_follows_the_system_until_a_language_is_chosen(launch, monkeypatch):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("pt_BR"))
    assert launch()().find("Apresentar", QAbstractButton).isVisible()


def test_with_no_chinese_font_it_says_so_in_english(launch, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(fonts, "_chinese", list)
    assert main(["figure", "plane", "--language", "zh", "-o", str(tmp_path / "a.svg")]) == 0
    assert "No Chinese font" in capsys.readouterr().err
    assert "of the variance" in (tmp_path / "a.svg").read_text("utf-8")
    assert ("No Chinese font" in launch(None, "zh")().message, spoken()) == (True, "en")


def test_a_file_from_the_finder_is_opened(launch, write):
    now = launch()
    path = write("a,b\n1,2\n3,5\n4,4")
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(QUrl.fromLocalFile(path)))
    assert now().state.data.table.name == "table.csv"


def test_every_tab_fits_a_small_screen(start, language):
    app = start(size=(1024, 768))
    for view, mode in EVERY_MODE:
        app.workspace.commit(small_state(view, mode))
        app.settle()
        app.unfold()
        side = app.window.stage.controls
        assert (app.window.width(), list(cut_off(app.window))) == (1024, []), (view, mode)
        assert side.widget().width() <= side.viewport().width(), (view, mode)
        tabs = app.window.stage.tabs
        assert tabs.sizeHint().width() <= tabs.width(), (view, mode)
        assert app.canvas.width() > 460 or not app.canvas.isVisible(), (view, mode)


@pytest.mark.parametrize(("view", "mode"), [case for case in EVERY_MODE if case[1] != "race"])
def test_changes_to_a_figure_its_code_and_its_numbers_go_by_the_english(qapp, view, mode):
    def known_by(code):
        speak(code)
        result = result_of(small_state(view, mode, "penguins" * (view == "components")))
        page = laid_out(result, Paper(size=(20, 12)))
        words = {handle.words for handle in page.handles()}
        tables = {n: [*t.beside, *t.columns] for n, t in result.state.tab.numbers(result).items()}
        return (
            words,
            [p.styling.pane_edits.key for p in page.panes.values()],
            tables,
            script_of(result).text(),
        )

    assert known_by("es") == known_by("en")


def test_files_for_programs_are_the_same_in_every_language(language, tmp_path, capsys):
    def written(code):
        (folder := tmp_path / code).mkdir()
        saving = [word for kind in KINDS for word in (f"--{kind}", str(folder / f"{kind}.csv"))]
        words = [
            "pca",
            "sample:penguins",
            "--leave-out",
            "1",
            "--rotate",
            "varimax",
            "--language",
            code,
        ]
        assert main([*words, *saving, "--workbook", str(folder / "all.xlsx")]) == 0
        said = capsys.readouterr().out
        assert main([*words, "--json"]) == 0
        sheets = pd.read_excel(folder / "all.xlsx", sheet_name=None, engine="openpyxl")
        tables = [(folder / f"{kind}.csv").read_bytes() for kind in KINDS]
        return said, tables, {n: list(s) for n, s in sheets.items()}, capsys.readouterr().out

    (said, *own), (in_english, *english) = written(language), written("en")
    assert own == english and said != in_english


def test_a_saved_pdf_has_the_language_s_letters(language, program, tmp_path):
    path = tmp_path / "figure.pdf"
    words = ["figure", "components", "--mode", "scree", "--reword", "eigenvalue=λ", "-o", str(path)]
    assert main([*words, "--language", language]) == 0
    text = subprocess.check_output([program("pdftotext"), path, "-"], encoding="utf-8")
    text = unicodedata.normalize("NFKC", text)  # Qt may name a glyph by its radical
    assert tr("variance kept") in text and tr("eigenvalue") not in text and "λ" in text


@pytest.mark.parametrize("code", ["pt", "es"])
def test_thousands_are_not_set_off_by_the_decimal_comma(code):
    speak(code)
    line = result_of(state_of("reconstruct", "mnist", {"data.subset.count": 1200})).status.line
    assert "1\u202f200" in line and "70\u202f000" in line


def test_errors_of_the_command_follow_the_language(capsys, write):
    with pytest.raises(SystemExit):
        main(["--language", "es", "pca"])
    assert "faltan estos argumentos" in capsys.readouterr().err
    path = write("a,b\n1,1\n1,1\n1,1")
    assert main(["pca", str(path), "--language=pt"]) == 1
    assert tr("Nothing varies: every row has the same values.") in capsys.readouterr().err
    assert spoken() == "pt"
