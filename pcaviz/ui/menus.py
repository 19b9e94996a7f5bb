"""Every command, declared once with its text, its keys and when it can be used."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from pcaviz.model.views import VIEWS
from pcaviz.ui.dialogs import show_about, show_shortcuts
from pcaviz.ui.lessons import BUNDLED

if TYPE_CHECKING:
    from pcaviz.ui.window import Window

Keys = QKeySequence.StandardKey
THEME_NAMES = {"light": "Light", "dark": "Dark", "contrast": "High contrast"}


@dataclass(frozen=True)
class Command:
    text: str
    run: Callable[[], object]
    keys: str | Keys = ""  # several are set apart by "; "
    enabled: Callable[[], object] | None = None
    checked: bool | None = None
    on_scene: bool = False  # it is also in the list of scenes' own menu


@dataclass(frozen=True)
class Listing:
    """A submenu that is filled each time it opens."""

    text: str
    commands: Callable[[], list[Command]]


def declare(window: "Window") -> dict[str, list[Command | Listing | None]]:
    files = window.files
    exports = window.exports
    lessons, scenes = window.lessons, window.scenes
    look = window.appearance
    space, stage = window.workspace, window.stage

    def figure() -> object:
        return window.director.has_figure

    def scene() -> object:
        return space.slide

    def lesson() -> object:
        return space.now.lesson

    def recent() -> list[Command]:
        return [
            Command(str(path).replace("&", "&&"), partial(files.open_path, path))
            for path in files.preferences.recent()
        ]

    def themes() -> list[Command]:
        return [
            Command(text, partial(look.set_theme, name), checked=name == look.theme)
            for name, text in THEME_NAMES.items()
        ]

    def displays() -> list[Command]:
        return [
            Command(
                f"{s.name() or 'Display'} ({s.size().width()}×{s.size().height()})",
                partial(look.present, s),
            )
            for s in QApplication.screens()
        ]

    return {
        "&File": [
            Command("&Open…", files.ask_file, Keys.Open),
            Command("Open a &folder of pictures…", files.ask_folder, "Ctrl+Shift+O"),
            Listing("Open &recent", recent),
            None,
            Command("Save f&igure…", exports.save_figure, "Ctrl+E", figure),
            Command(
                "&Export results…",
                exports.export_results,
                "Ctrl+Shift+E",
                lambda: figure() and space.state.slot != "photo",
            ),
            None,
            Command("&Save lesson", lessons.save, Keys.Save),
            Command("Save lesson &as…", partial(lessons.save, rename=True), "Ctrl+Shift+S"),
            None,
            Command("&Quit", window.close, "Ctrl+Q"),
        ],
        "&Edit": [
            Command("&Undo", space.undo, Keys.Undo, lambda: space.can_undo),
            Command("&Redo", space.redo, Keys.Redo, lambda: space.can_redo),
            None,
            Command("&Copy figure", exports.copy_figure, Keys.Copy, figure),
            Command("Copy as c&ode", exports.copy_code, "Ctrl+Shift+C", figure),
            Command(
                "&Paste cells or a picture",
                lambda: files.open_mime(QApplication.clipboard().mimeData()),
                Keys.Paste,
            ),
        ],
        "&View": [
            *(
                Command(view.title, partial(space.set, "view", name), f"Ctrl+{n + 1}")
                for n, (name, view) in enumerate(VIEWS.items())
            ),
            None,
            Command("&Next tab", partial(stage.turn_mode, 1), "Ctrl+]; Ctrl+Tab"),
            Command("Pre&vious tab", partial(stage.turn_mode, -1), "Ctrl+[; Ctrl+Shift+Tab"),
            Command("Play or pa&use", stage.control.toggle_play, "Ctrl+Return"),
            Command("&Reset view", stage.reset_view, "Ctrl+R"),
            None,
            Command("&Larger text", partial(look.scale_text, 1.1), "Ctrl++; Ctrl+="),
            Command("&Smaller text", partial(look.scale_text, 1 / 1.1), "Ctrl+-"),
            Command("N&ormal text", partial(look.scale_text, None), "Ctrl+0"),
            Listing("&Theme", themes),
            Command("Ne&xt theme", look.next_theme, "Ctrl+T"),
            None,
            Command("&Present", look.present, "F5"),
            Listing("Present on", displays),
            Command("Stop presenting", look.leave, "Esc"),
            Command("Spotli&ght", stage.canvas.toggle_spotlight, "Ctrl+L"),
        ],
        "&Lesson": [
            Listing(
                "&Sample lessons",
                lambda: [
                    Command(title, partial(lessons.open_bundled, key))
                    for key, title in BUNDLED.items()
                ],
            ),
            None,
            Command("&Next scene", partial(space.turn, 1), "PgDown", lesson),
            Command("&Previous scene", partial(space.turn, -1), "PgUp", lesson),
            None,
            Command("&Add scene…", scenes.add_scene, "Ctrl+N"),
            Command("&Rename scene…", scenes.edit_scene, "F2", scene, on_scene=True),
            Command(
                "&Update scene to what is on show",
                scenes.update_scene,
                "Ctrl+U",
                scene,
                on_scene=True,
            ),
            Command("Put scene &back", scenes.put_back, "Ctrl+Shift+U", scene, on_scene=True),
            Command(
                "Move scene up", partial(scenes.move_scene, -1), "Ctrl+Up", scene, on_scene=True
            ),
            Command(
                "Move scene down", partial(scenes.move_scene, 1), "Ctrl+Down", scene, on_scene=True
            ),
            Command("&Delete scene", scenes.delete_scene, "Ctrl+Delete", scene, on_scene=True),
            None,
            Command("Export a PDF &handout…", exports.export_handout, enabled=lesson),
            Command("Export a folder of &figures…", exports.export_figures, enabled=lesson),
            Command("&Close lesson", lessons.close_lesson, enabled=lesson),
        ],
        "&Help": [
            Command("&Explain this view", stage.help_toggle.click, "F1"),
            Command(
                "&Keyboard shortcuts", lambda: show_shortcuts(window, window.actions()), "Ctrl+/"
            ),
            Command("&About pcaviz", partial(show_about, window)),
        ],
    }


def install_menus(window: "Window") -> None:
    conditional: list[tuple[QAction, Callable[[], object]]] = []
    for title, entries in declare(window).items():
        menu = window.menuBar().addMenu(title)
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Listing):
                submenu = menu.addMenu(entry.text)
                submenu.aboutToShow.connect(partial(_fill, submenu, entry))
            else:
                window.addAction(action := _add(menu, entry))  # its keys work with the menus hidden
                if entry.enabled:
                    conditional.append((action, entry.enabled))
                if entry.on_scene:
                    window.scenes.list.addAction(action)

    def refresh() -> None:
        for action, enabled in conditional:
            action.setEnabled(bool(enabled()))

    window.director.changed.connect(refresh)


def _add(menu: QMenu, command: Command) -> QAction:
    action = menu.addAction(command.text)
    if isinstance(command.keys, str):
        action.setShortcuts([QKeySequence(keys) for keys in command.keys.split("; ")])
    else:
        action.setShortcuts(command.keys)
    action.setCheckable(command.checked is not None)
    action.setChecked(bool(command.checked))
    action.triggered.connect(lambda: command.run())
    return action


def _fill(menu: QMenu, listing: Listing) -> None:
    menu.clear()
    for command in (commands := listing.commands()):
        _add(menu, command)
    if not commands:
        menu.addAction("None yet").setEnabled(False)
