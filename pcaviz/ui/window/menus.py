"""Every command, declared once with its text, its keys and when it can be used."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow

from pcaviz.io.languages import LANGUAGES, spoken
from pcaviz.lessons.course import BUNDLED
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.views import ENTRIES
from pcaviz.text.wording import msg, tr
from pcaviz.ui.controls.dialogs import ask, show_about, show_shortcuts
from pcaviz.ui.documents import reports, styles
from pcaviz.ui.documents.exports import Exports
from pcaviz.ui.documents.lessons import Lessons
from pcaviz.ui.documents.pasting import open_mime
from pcaviz.ui.documents.scene_clipboard import copy_scene, paste_scene
from pcaviz.ui.panels.rows import RowsPanel
from pcaviz.ui.window.commands import Command, Entries, Keys, Listing, Menus, Role
from pcaviz.ui.window.lecture_tools import LectureTools
from pcaviz.ui.window.presenting import Appearance
from pcaviz.ui.window.scene_list import SceneList
from pcaviz.ui.window.stage import Stage

THEME_NAMES = {"light": msg("Light"), "dark": msg("Dark"), "contrast": msg("High contrast")}


def declare_menus(
    window: QMainWindow,
    lessons: Lessons,
    scenes: SceneList,
    exports: Exports,
    stage: Stage,
    appearance: Appearance,
    lecture_tools: LectureTools,
    speak: Callable[[str], object],
) -> Menus:
    """Return the entries of each menu by its title. `speak` changes the window's language."""
    return {
        tr("&File"): _file_menu(window, lessons, exports, stage),
        tr("&Edit"): _edit_menu(window, exports, stage),
        tr("&View"): _view_menu(stage, appearance, lecture_tools, speak),
        tr("&Lesson"): _lesson_menu(lessons, scenes, exports, stage),
        tr("&Present"): _present_menu(stage, lecture_tools),
        tr("&Help"): _help_menu(window, stage),
    }


def copy_shown(stage: Stage, exports: Exports) -> None:
    """Copy the table if one is on show, or else the figure."""
    if stage.table:
        reports.copy_table(stage.files.saver, stage.table)
    else:
        exports.copy_figure()


def _file_menu(window: QMainWindow, lessons: Lessons, exports: Exports, stage: Stage) -> Entries:
    files = stage.files
    has_table = partial(_has_table, stage)
    has_figure = partial(_has_figure, stage)
    has_analysis = partial(_has_analysis, stage)

    def has_rows() -> bool:
        return has_table() and not files.workspace.state.shows_matrix

    def has_fit_of_rows() -> bool:
        return has_rows() and has_analysis()

    def recent() -> list[Command]:
        return [
            Command(str(path).replace("&", "&&"), partial(files.open_path, path))
            for path in files.preferences.recent()
        ]

    return [
        Command(tr("&New table"), files.start_table, "Ctrl+Shift+N"),
        Command(tr("New co&variance matrix"), files.start_matrix),
        Command(tr("&Open…"), files.ask_file, Keys.Open),
        Command(tr("Open a &folder of pictures…"), files.ask_folder, "Ctrl+Shift+O"),
        Listing(tr("Open &recent"), recent),
        Command(
            tr("Replace &data…"),
            files.replacing.ask_file,
            "Ctrl+Shift+L",
            has_table,
            in_reading=False,
        ),
        Command(
            tr("&Join annotations…"),
            files.companions.ask_annotations,
            enabled=has_rows,
            in_reading=False,
        ),
        Command(
            tr("&Place new rows…"),
            files.companions.ask_new_rows,
            enabled=has_fit_of_rows,
            in_reading=False,
        ),
        None,
        Command(tr("Save f&igure…"), exports.save_figure, "Ctrl+E", has_figure),
        Command(
            tr("A&dd to the page of panels"),
            exports.add_panel,
            "Ctrl+Shift+A",
            has_figure,
            in_reading=False,
        ),
        Command(
            tr("Save a pa&ge of panels…"),
            exports.save_multi_panel,
            "Ctrl+Shift+P",
            lambda: has_figure() or _has_lesson(stage),
            in_reading=False,
        ),
        Command(tr("&Export results…"), exports.export_results, "Ctrl+Shift+E", has_analysis),
        Command(
            tr("Save all tables as a &workbook…"),
            partial(reports.save_all_tables, files.saver),
            enabled=has_analysis,
        ),
        None,
        Command(tr("&Save"), lessons.save, Keys.Save),
        Command(tr("Save &as…"), partial(lessons.save, rename=True), "Ctrl+Shift+S"),
        None,
        Command(tr("&Quit"), window.close, "Ctrl+Q", role=Role.QuitRole),
    ]


def _edit_menu(window: QMainWindow, exports: Exports, stage: Stage) -> Entries:
    files, workspace = stage.files, stage.files.workspace
    has_figure = partial(_has_figure, stage)
    has_analysis = partial(_has_analysis, stage)

    def on_rows(act: Callable[[RowsPanel[Any]], object]) -> Callable[[], object]:
        """Return a function that calls `act` on the view's panel, if that has rows to select."""
        return lambda: act(stage.panel) if isinstance(stage.panel, RowsPanel) else None

    def find(panel: RowsPanel[Any]) -> None:
        box = QLineEdit()
        if ask(window, tr("Find a row"), {tr("Name or number"): box}, tr("Find")):
            panel.find(box.text())

    def has_rows_left_out(_panel: RowsPanel[Any]) -> bool:
        content = workspace.state.content
        return isinstance(content, TableSetup) and bool(content.subset.left_out)

    def fits_a_selection(_panel: RowsPanel[Any]) -> bool:
        content = workspace.state.content
        return isinstance(content, TableSetup) and bool(content.subset.only)

    has_selection = on_rows(lambda panel: panel.last and panel.last.selected is not None)
    return [
        Command(tr("&Undo"), workspace.undo, Keys.Undo, lambda: workspace.can_undo),
        Command(tr("&Redo"), workspace.redo, Keys.Redo, lambda: workspace.can_redo),
        None,
        Command(
            tr("&Copy figure or table"), partial(copy_shown, stage, exports), Keys.Copy, has_figure
        ),
        Command(tr("Copy as c&ode"), exports.copy_code, "Ctrl+Shift+C", has_figure),
        Command(
            tr("Copy &methods paragraph"),
            partial(reports.copy_methods, files.saver),
            enabled=has_analysis,
        ),
        Command(
            tr("&Paste cells or a picture"),
            lambda: open_mime(files, QApplication.clipboard().mimeData()),
            Keys.Paste,
        ),
        None,
        Command(tr("&Find a row…"), on_rows(find), Keys.Find, on_rows(lambda panel: panel.last)),
        Command(
            tr("Keep the selection as a &group…"),
            on_rows(RowsPanel.keep_selection),
            "Ctrl+G",
            has_selection,
            in_reading=False,
        ),
        Command(
            tr("Fit the selection &alone"),
            on_rows(RowsPanel.fit_selection_alone),
            enabled=has_selection,
        ),
        Command(
            tr("Fit all the rows agai&n"),
            on_rows(RowsPanel.fit_all),
            enabled=on_rows(fits_a_selection),
        ),
        Command(
            tr("&Leave out the selection"),
            on_rows(RowsPanel.leave_out_selection),
            "Ctrl+Backspace",
            has_selection,
        ),
        Command(
            tr("Put &back the rows left out"),
            on_rows(RowsPanel.put_back),
            enabled=on_rows(has_rows_left_out),
        ),
    ]


def _view_menu(
    stage: Stage,
    appearance: Appearance,
    lecture_tools: LectureTools,
    speak: Callable[[str], object],
) -> Entries:
    def themes() -> list[Command]:
        return [
            Command(tr(text), partial(appearance.set_theme, name), checked=name == appearance.theme)
            for name, text in THEME_NAMES.items()
        ]

    def languages() -> list[Command]:
        return [
            Command(language.name, partial(speak, code), checked=code == spoken())
            for code, language in LANGUAGES.items()
        ]

    return [
        *(Command(tr(entry.title), partial(stage.go_to, entry), entry.keys) for entry in ENTRIES),
        None,
        Command(
            tr("&Next tab"), partial(stage.cycle_tabs, 1), "Ctrl+]; Ctrl+Tab", in_reading=False
        ),
        Command(
            tr("Pre&vious tab"),
            partial(stage.cycle_tabs, -1),
            "Ctrl+[; Ctrl+Shift+Tab",
            in_reading=False,
        ),
        Command(tr("Play or pa&use"), stage.control.toggle_play, "Ctrl+Return"),
        Command(tr("&Reset view"), stage.reset_view, "Ctrl+R"),
        None,
        Command(tr("&Larger text"), partial(appearance.scale_text, 1.1), "Ctrl++; Ctrl+="),
        Command(tr("&Smaller text"), partial(appearance.scale_text, 1 / 1.1), "Ctrl+-"),
        Command(tr("N&ormal text"), partial(appearance.scale_text, None), "Ctrl+0"),
        Listing(tr("&Theme"), themes),
        Command(tr("Ne&xt theme"), appearance.next_theme, "Ctrl+T"),
        Command(
            tr("Reduce &motion"),
            lecture_tools.toggle_motion,
            checked=stage.control.reduced_motion,
        ),
        Listing(tr("Lan&guage"), languages),
    ]


def _lesson_menu(lessons: Lessons, scenes: SceneList, exports: Exports, stage: Stage) -> Entries:
    files, workspace = stage.files, stage.files.workspace
    has_lesson = partial(_has_lesson, stage)

    def has_scene() -> bool:
        """Tell whether a scene is on show, and may be changed."""
        return workspace.scene is not None and not workspace.reading

    def scene_has_figure() -> bool:
        return has_scene() and not workspace.now.shows_text_slide

    def samples() -> list[Command]:
        return [
            Command(tr(title), partial(lessons.open_bundled, key)) for key, title in BUNDLED.items()
        ]

    return [
        Listing(tr("&Sample lessons"), samples),
        Command(
            tr("&Read the lesson"), lessons.read, "F6", lambda: has_lesson() and workspace.editing
        ),
        None,
        Command(tr("&Add scene…"), scenes.add_scene, "Ctrl+N", in_reading=False),
        Command(
            tr("Add a scene of &text or a picture"),
            scenes.add_text_slide,
            "Ctrl+Shift+T",
            in_reading=False,
        ),
        Command(
            tr("&Edit scene"),
            scenes.editing_asked.emit,
            "F2",
            lambda: workspace.scene,
            on_scene=True,
        ),
        Command(tr("Du&plicate scene"), scenes.duplicate_scene, "Ctrl+D", has_scene, on_scene=True),
        Command(tr("C&opy scene"), partial(copy_scene, files), enabled=has_scene, on_scene=True),
        Command(
            tr("Paste sce&ne"),
            lambda: paste_scene(files, QApplication.clipboard().mimeData()),
            in_reading=False,
            on_scene=True,
        ),
        Command(
            tr("&Update scene to what is on show"),
            scenes.update_scene,
            "Ctrl+U",
            scene_has_figure,
            on_scene=True,
        ),
        Command(
            tr("Put scene &back"), scenes.put_back, "Ctrl+Shift+U", scene_has_figure, on_scene=True
        ),
        Command(
            tr("Move scene up"), partial(scenes.move_scene, -1), "Ctrl+Up", has_scene, on_scene=True
        ),
        Command(
            tr("Move scene down"),
            partial(scenes.move_scene, 1),
            "Ctrl+Down",
            has_scene,
            on_scene=True,
        ),
        Command(
            tr("&Delete scene"),
            scenes.delete_scene,
            "Ctrl+Delete; Ctrl+Shift+Backspace",
            has_scene,
            on_scene=True,
        ),
        None,
        Command(
            tr("Give every scene this st&yle"),
            partial(styles.style_all_scenes, files.saver),
            enabled=lambda: has_lesson() and _has_figure(stage),
            in_reading=False,
        ),
        Command(
            tr("Save a student’s copy…"), exports.handouts.save_students_copy, enabled=has_lesson
        ),
        Command(tr("Export a PDF &handout…"), exports.handouts.save_pdf, enabled=has_lesson),
        Command(tr("Export a &web page…"), exports.handouts.save_web_page, enabled=has_lesson),
        Command(
            tr("Export a folder of &figures…"), exports.handouts.save_figures, enabled=has_lesson
        ),
        Command(tr("&Close lesson"), lessons.close_lesson, enabled=has_lesson),
    ]


def _present_menu(stage: Stage, lecture_tools: LectureTools) -> Entries:
    workspace = stage.files.workspace
    has_lesson = partial(_has_lesson, stage)

    def presenting() -> bool:
        return workspace.presenting

    def turns_pages() -> bool:
        """Tell whether Home and End are the lesson's. In editing, sliders and tables have them."""
        return has_lesson() and not workspace.editing

    def displays() -> list[Command]:
        commands = []
        for screen in QApplication.screens():
            name, size = screen.name() or tr("Display"), screen.size()
            text = f"{name} ({size.width()}×{size.height()})"
            commands.append(Command(text, partial(lecture_tools.present, screen)))
        return commands

    return [
        Command(
            tr("&Present from the beginning"), partial(lecture_tools.present, from_start=True), "F5"
        ),
        Command(tr("Present from &here"), lecture_tools.present, "Shift+F5"),
        Listing(tr("Present &on"), displays),
        Command(tr("&Stop presenting"), lecture_tools.leave, "Esc"),
        None,
        Command(
            tr("&Next"),
            partial(lecture_tools.step, 1),
            "PgDown",
            has_lesson,
            lecture_keys="Right; Down; Space",
            reading_keys="Right",
        ),
        Command(
            tr("&Back"),
            partial(lecture_tools.step, -1),
            "PgUp",
            has_lesson,
            lecture_keys="Left; Up",
            reading_keys="Left",
        ),
        Command(tr("Ne&xt scene"), partial(workspace.move_by_scenes, 1), "Ctrl+PgDown", has_lesson),
        Command(
            tr("Pre&vious scene"), partial(workspace.move_by_scenes, -1), "Ctrl+PgUp", has_lesson
        ),
        Command(tr("&First scene"), partial(workspace.go_to, 0), "Home", turns_pages),
        Command(
            tr("L&ast scene"),
            lambda: workspace.go_to(len(workspace.now.lesson) - 1),
            "End",
            turns_pages,
        ),
        None,
        Command(
            tr("Slider &up"),
            partial(stage.control.step, 1),
            enabled=presenting,
            lecture_keys="Shift+Right",
        ),
        Command(
            tr("Slider &down"),
            partial(stage.control.step, -1),
            enabled=presenting,
            lecture_keys="Shift+Left",
        ),
        Command(
            tr("B&lank screen"), lecture_tools.toggle_blank, enabled=presenting, lecture_keys="B; ."
        ),
        Command(tr("P&en"), stage.pen.toggle, enabled=presenting, lecture_keys="P"),
        Command(tr("&Wipe the pen’s marks"), stage.pen.wipe, enabled=presenting, lecture_keys="E"),
        Command(tr("Spotli&ght"), stage.canvas.toggle_spotlight, "Ctrl+L"),
    ]


def _help_menu(window: QMainWindow, stage: Stage) -> Entries:
    return [
        Command(tr("&Explain this view"), stage.help_toggle.click, "F1", in_reading=False),
        Command(
            tr("&Keyboard shortcuts"),
            lambda: show_shortcuts(window, window.actions()),
            "Ctrl+/",
        ),
        Command(tr("&About pcaviz"), partial(show_about, window), role=Role.AboutRole),
    ]


def _has_table(stage: Stage) -> bool:
    """Tell whether the data on show is a table or a set of images, and not a photo."""
    return isinstance(stage.files.workspace.state.content, TableSetup)


def _has_figure(stage: Stage) -> bool:
    """Tell whether a figure is on show or on its way, and not a slide of text."""
    return stage.updater.has_figure and not stage.files.workspace.now.shows_text_slide


def _has_analysis(stage: Stage) -> bool:
    """Tell whether there is a figure, and it is not of a single photo."""
    return _has_figure(stage) and stage.files.workspace.state.slot != "photo"


def _has_lesson(stage: Stage) -> bool:
    return bool(stage.files.workspace.now.lesson)
