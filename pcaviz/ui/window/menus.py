"""Every command, declared once with its text, its keys and when it can be used."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow

from pcaviz.io.languages import LANGUAGES, spoken
from pcaviz.lessons.course import BUNDLED
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.views import VIEWS
from pcaviz.text.wording import msg, tr
from pcaviz.ui.controls.dialogs import ask, show_about, show_shortcuts
from pcaviz.ui.documents import reports, styles
from pcaviz.ui.documents.exports import Exports
from pcaviz.ui.documents.lessons import Lessons
from pcaviz.ui.documents.pasting import open_mime
from pcaviz.ui.panels.rows import RowsPanel
from pcaviz.ui.window.commands import Command, Keys, Listing, Menus, Role
from pcaviz.ui.window.lecture_tools import LectureTools
from pcaviz.ui.window.presenting import Appearance
from pcaviz.ui.window.scene_list import SceneList
from pcaviz.ui.window.stage import Stage

THEME_NAMES = {"light": msg("Light"), "dark": msg("Dark"), "contrast": msg("High contrast")}


def declare(
    window: QMainWindow,
    lessons: Lessons,
    scenes: SceneList,
    exports: Exports,
    stage: Stage,
    look: Appearance,
    lecture_tools: LectureTools,
    speak: Callable[[str], object],
) -> Menus:
    files, space = stage.files, stage.files.workspace

    def figure() -> object:
        return stage.updater.has_figure and not space.now.shows_words

    def analysis() -> object:
        return figure() and space.state.slot != "photo"

    def data() -> TableSetup | None:
        return content if isinstance(content := space.state.content, TableSetup) else None

    def on_rows(act: Callable[[RowsPanel[Any]], object]) -> Callable[[], object]:
        return lambda: isinstance(stage.panel, RowsPanel) and act(stage.panel)

    def find(panel: RowsPanel[Any]) -> None:
        if ask(window, tr("Find a row"), {tr("Name or number"): (box := QLineEdit())}, tr("Find")):
            panel.find(box.text())

    def scene() -> object:
        return space.scene

    def lesson() -> object:
        return space.now.lesson

    def presenting() -> object:
        return space.presenting

    def live() -> object:
        return space.scene and space.scene.state

    def recent() -> list[Command]:
        return [
            Command(str(path).replace("&", "&&"), partial(files.open_path, path))
            for path in files.preferences.recent()
        ]

    def themes() -> list[Command]:
        return [
            Command(tr(text), partial(look.set_theme, name), checked=name == look.theme)
            for name, text in THEME_NAMES.items()
        ]

    def languages() -> list[Command]:
        return [
            Command(language.name, partial(speak, code), checked=code == spoken())
            for code, language in LANGUAGES.items()
        ]

    def displays() -> list[Command]:
        return [
            Command(
                (s.name() or tr("Display")) + f" ({s.size().width()}×{s.size().height()})",
                partial(lecture_tools.present, s),
            )
            for s in QApplication.screens()
        ]

    return {
        tr("&File"): [
            Command(tr("&New table"), files.start_table, "Ctrl+Shift+N"),
            Command(tr("&Open…"), files.ask_file, Keys.Open),
            Command(tr("Open a &folder of pictures…"), files.ask_folder, "Ctrl+Shift+O"),
            Listing(tr("Open &recent"), recent),
            Command(tr("&Join annotations…"), files.companions.ask_annotations, enabled=data),
            Command(tr("&Place new rows…"), files.companions.ask_new_rows, enabled=analysis),
            None,
            Command(tr("Save f&igure…"), exports.save_figure, "Ctrl+E", figure),
            Command(tr("&Export results…"), exports.export_results, "Ctrl+Shift+E", analysis),
            Command(
                tr("Save all tables as a &workbook…"),
                partial(reports.save_all_tables, files.saver),
                enabled=analysis,
            ),
            None,
            Command(tr("&Save lesson"), lessons.save, Keys.Save),
            Command(tr("Save lesson &as…"), partial(lessons.save, rename=True), "Ctrl+Shift+S"),
            None,
            Command(tr("&Quit"), window.close, "Ctrl+Q", role=Role.QuitRole),
        ],
        tr("&Edit"): [
            Command(tr("&Undo"), space.undo, Keys.Undo, lambda: space.can_undo),
            Command(tr("&Redo"), space.redo, Keys.Redo, lambda: space.can_redo),
            None,
            Command(
                tr("&Copy figure or table"), partial(copy_shown, stage, exports), Keys.Copy, figure
            ),
            Command(tr("Copy as c&ode"), exports.copy_code, "Ctrl+Shift+C", figure),
            Command(
                tr("Copy &methods paragraph"),
                partial(reports.copy_methods, files.saver),
                enabled=analysis,
            ),
            Command(
                tr("&Paste cells or a picture"),
                lambda: open_mime(files, QApplication.clipboard().mimeData()),
                Keys.Paste,
            ),
            None,
            Command(
                tr("&Find a row…"), on_rows(find), Keys.Find, on_rows(lambda panel: panel.last)
            ),
            Command(
                tr("&Leave out the selection"),
                on_rows(RowsPanel.leave_out_selection),
                "Ctrl+Backspace",
                on_rows(lambda panel: panel.last and panel.last.selected is not None),
            ),
            Command(
                tr("Put &back the rows left out"),
                on_rows(RowsPanel.put_back),
                enabled=on_rows(lambda _: (own := data()) and own.subset.left_out),
            ),
        ],
        tr("&View"): [
            *(
                Command(tr(view.title), partial(space.set, "view", name), view.keys)
                for name, view in VIEWS.items()
            ),
            None,
            Command(tr("&Next tab"), partial(stage.turn_mode, 1), "Ctrl+]; Ctrl+Tab"),
            Command(tr("Pre&vious tab"), partial(stage.turn_mode, -1), "Ctrl+[; Ctrl+Shift+Tab"),
            Command(tr("Play or pa&use"), stage.control.toggle_play, "Ctrl+Return"),
            Command(tr("&Reset view"), stage.reset_view, "Ctrl+R"),
            None,
            Command(tr("&Larger text"), partial(look.scale_text, 1.1), "Ctrl++; Ctrl+="),
            Command(tr("&Smaller text"), partial(look.scale_text, 1 / 1.1), "Ctrl+-"),
            Command(tr("N&ormal text"), partial(look.scale_text, None), "Ctrl+0"),
            Listing(tr("&Theme"), themes),
            Command(tr("Ne&xt theme"), look.next_theme, "Ctrl+T"),
            Command(
                tr("Reduce &motion"),
                lecture_tools.toggle_motion,
                checked=stage.control.reduced_motion,
            ),
            Listing(tr("Lan&guage"), languages),
        ],
        tr("&Lesson"): [
            Listing(
                tr("&Sample lessons"),
                lambda: [
                    Command(tr(title), partial(lessons.open_bundled, key))
                    for key, title in BUNDLED.items()
                ],
            ),
            None,
            Command(tr("&Add scene…"), scenes.add_scene, "Ctrl+N"),
            Command(tr("Add a scene of &text or a picture"), scenes.add_words, "Ctrl+Shift+T"),
            Command(tr("&Edit scene"), scenes.editing_asked.emit, "F2", scene, on_scene=True),
            Command(tr("Du&plicate scene"), scenes.duplicate_scene, "Ctrl+D", scene, on_scene=True),
            Command(
                tr("&Update scene to what is on show"),
                scenes.update_scene,
                "Ctrl+U",
                live,
                on_scene=True,
            ),
            Command(tr("Put scene &back"), scenes.put_back, "Ctrl+Shift+U", live, on_scene=True),
            Command(
                tr("Move scene up"), partial(scenes.move_scene, -1), "Ctrl+Up", scene, on_scene=True
            ),
            Command(
                tr("Move scene down"),
                partial(scenes.move_scene, 1),
                "Ctrl+Down",
                scene,
                on_scene=True,
            ),
            Command(
                tr("&Delete scene"),
                scenes.delete_scene,
                "Ctrl+Delete; Ctrl+Shift+Backspace",
                scene,
                on_scene=True,
            ),
            None,
            Command(
                tr("Give every scene this st&yle"),
                partial(styles.style_all_scenes, files.saver),
                enabled=lambda: lesson() and figure(),
            ),
            Command(
                tr("Save a page of pane&ls…"), exports.save_multi_panel, "Ctrl+Shift+P", lesson
            ),
            Command(tr("Export a PDF &handout…"), exports.handouts.save_pdf, enabled=lesson),
            Command(tr("Export a &web page…"), exports.handouts.save_web_page, enabled=lesson),
            Command(
                tr("Export a folder of &figures…"), exports.handouts.save_figures, enabled=lesson
            ),
            Command(tr("&Close lesson"), lessons.close_lesson, enabled=lesson),
        ],
        tr("&Present"): [
            Command(tr("&Present"), lecture_tools.present, "F5; Shift+F5"),
            Listing(tr("Present &on"), displays),
            Command(tr("&Stop presenting"), lecture_tools.leave, "Esc"),
            None,
            Command(
                tr("&Next"),
                partial(lecture_tools.step, 1),
                "PgDown",
                lesson,
                lecture_keys="Right; Down; Space",
            ),
            Command(
                tr("&Back"),
                partial(lecture_tools.step, -1),
                "PgUp",
                lesson,
                lecture_keys="Left; Up",
            ),
            Command(tr("Ne&xt scene"), partial(space.turn, 1), "Ctrl+PgDown", lesson),
            Command(tr("Pre&vious scene"), partial(space.turn, -1), "Ctrl+PgUp", lesson),
            None,
            Command(
                tr("Slider &up"),
                partial(stage.control.step, 1),
                "",
                presenting,
                lecture_keys="Shift+Right",
            ),
            Command(
                tr("Slider &down"),
                partial(stage.control.step, -1),
                "",
                presenting,
                lecture_keys="Shift+Left",
            ),
            Command(
                tr("B&lank screen"), lecture_tools.toggle_blank, "", presenting, lecture_keys="B; ."
            ),
            Command(tr("P&en"), stage.pen.toggle, "", presenting, lecture_keys="P"),
            Command(tr("&Wipe the pen’s marks"), stage.pen.wipe, "", presenting, lecture_keys="E"),
            Command(tr("Spotli&ght"), stage.canvas.toggle_spotlight, "Ctrl+L"),
        ],
        tr("&Help"): [
            Command(tr("&Explain this view"), stage.help_toggle.click, "F1"),
            Command(
                tr("&Keyboard shortcuts"),
                lambda: show_shortcuts(window, window.actions()),
                "Ctrl+/",
            ),
            Command(tr("&About pcaviz"), partial(show_about, window), role=Role.AboutRole),
        ],
    }


def copy_shown(stage: Stage, exports: Exports) -> None:
    if stage.table:
        reports.copy_table(stage.files.saver, stage.table)
    else:
        exports.copy_figure()
