"""Makes menus and keys of declared commands."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from pcaviz.text.wording import tr
from pcaviz.workspace.workspace import Workspace

Keys = QKeySequence.StandardKey
Role = QAction.MenuRole


@dataclass(frozen=True)
class Command:
    """One item of a menu."""

    text: str
    run: Callable[[], object]
    keys: str | Keys = ""  # several are set apart by "; "
    enabled: Callable[[], object] | None = None
    checked: bool | None = None
    lecture_keys: str = ""  # more keys while presenting, when nothing is being typed
    reading_keys: str = ""  # more keys while a lesson is being read
    in_reading: bool = True  # whether it can be used while a lesson is being read
    on_scene: bool = False  # it is also in the context menu of the list of scenes
    role: Role = Role.NoRole  # its place in a Mac's menus, which Qt would guess from English words


@dataclass(frozen=True)
class Listing:
    """A submenu that is filled each time it opens."""

    text: str
    commands: Callable[[], list[Command]]


Entries = list[Command | Listing | None]  # None is a separator
Menus = dict[str, Entries]


def install_menus(
    window: QMainWindow, menus: Menus, scene_list: QWidget, workspace: Workspace
) -> Callable[[], None]:
    """Build the menu bar, and return a function to call after each change.

    That function enables or disables each command, and gives it the keys of the present mode.
    """
    commands: list[tuple[QAction, Command]] = []
    for title, entries in menus.items():
        menu = window.menuBar().addMenu(title)
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Listing):
                submenu = menu.addMenu(entry.text)
                submenu.aboutToShow.connect(partial(_fill, submenu, entry))
            else:
                action = _add(menu, entry)
                window.addAction(action)  # its keys work with the menus hidden
                commands.append((action, entry))
                if entry.on_scene:
                    scene_list.addAction(action)

    def refresh() -> None:
        for action, command in commands:
            allowed = command.in_reading or not workspace.reading
            action.setEnabled(allowed and (command.enabled is None or bool(command.enabled())))
            if command.keys and command.lecture_keys:
                extra = command.reading_keys if workspace.reading else ""
                extra = command.lecture_keys if workspace.presenting else extra
                action.setShortcuts(_sequences(f"{command.keys}; {extra}"))

    return refresh


def _add(menu: QMenu, command: Command) -> QAction:
    """Add a command to a menu, and return its action."""
    action = menu.addAction(command.text)
    if isinstance(command.keys, str):
        action.setShortcuts(_sequences(command.keys or command.lecture_keys))
    else:
        action.setShortcuts(command.keys)
    action.setMenuRole(command.role)
    action.setCheckable(command.checked is not None)
    action.setChecked(bool(command.checked))
    action.triggered.connect(lambda: command.run())
    return action


def _sequences(keys: str) -> list[QKeySequence]:
    """Parse keys that are set apart by "; "."""
    return [QKeySequence(key) for key in keys.split("; ") if key]


def _fill(menu: QMenu, listing: Listing) -> None:
    """Replace a submenu's items with the listing's present commands."""
    menu.clear()
    commands = listing.commands()
    for command in commands:
        _add(menu, command)
    if not commands:
        menu.addAction(tr("None yet")).setEnabled(False)
