"""Copy scene and Paste scene."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QMimeData, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from pcaviz.lessons.copying import Arrival, arrival_of, packed, unpacked
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.shared_data import state_on
from pcaviz.model.state.state import State
from pcaviz.support.errors import InputError
from pcaviz.text.wording import shortened, tr
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.documents.files import Files
from pcaviz.workspace.snapshot import Snapshot
from pcaviz.workspace.workspace import Workspace

SCENE_TYPE = "application/x-pcaviz-scene"


def copy_scene(files: Files) -> None:
    """Put the scene on show on the clipboard, with the data that it uses."""
    now = files.workspace.now
    if now.position is None:
        return
    scene = now.scenes[now.position]

    def copy(file: bytes) -> None:
        content = QMimeData()
        content.setData(SCENE_TYPE, file)
        QApplication.clipboard().setMimeData(content)
        files.messages.flash(tr("Copied the scene “{name}”.", name=shortened(scene.title)))

    files.saver.queue.run(tr("Copying"), partial(packed, scene), copy, files.messages.complain)


def paste_scene(files: Files, content: QMimeData | None) -> None:
    """Read a copied scene in the background, and add it after the scene on show."""
    if content is None or not content.hasFormat(SCENE_TYPE):
        files.messages.complain(InputError(tr("The clipboard holds no scene.")))
        return
    file = content.data(SCENE_TYPE)

    def read(document: Document) -> None:
        files.saver.tell(document.notes)
        _add(files, document.scenes[0])

    files.opening.run(
        tr("Pasting"), lambda: unpacked(bytes(file.data())), read, files.messages.complain
    )


def _add(files: Files, scene: Scene) -> None:
    """Look for a scene's data in the document, in the background, and then insert the scene."""
    states = _states_in(files.workspace.now)

    def arrive(arrival: Arrival) -> None:
        if _data_in(_states_in(files.workspace.now)) == _data_in(states):
            _insert(files.workspace, arrival)
        else:  # the document has changed in the meantime
            _add(files, scene)

    work = partial(arrival_of, scene, states)
    files.opening.run(tr("Pasting"), work, arrive, files.messages.complain)


def _states_in(now: Snapshot) -> list[State]:
    return [*Document(now.scenes).states(), now.state, now.edited, *now.set_aside]


def _data_in(states: list[State]) -> list[object]:
    """List the tables that these states hold, each with the choice of its rows and columns."""
    return [(data.table, data.subset) for state in states for data in state.setups.values()]


def _insert(workspace: Workspace, arrival: Arrival) -> None:
    """Add a scene after the one on show, or at the end, and go to it, as one step to undo."""
    now, gesture, grown = workspace.now, object(), partial(state_on, tables=arrival.grown)
    lesson = [scene.mapped(grown) for scene in now.lesson]
    place = len(lesson) if now.position is None else now.position + 1
    lesson.insert(place, arrival.scene)
    after = replace(
        now,
        lesson=tuple(lesson),
        state=grown(now.state),
        before_presenting=now.before_presenting and grown(now.before_presenting),
        set_aside=tuple(map(grown, now.set_aside)),
    )
    workspace.record(after, gesture)
    workspace.go_to(place, gesture)


@safe_overrides
class CopyKey(QObject):
    """Makes the Copy key copy the scene, not the figure, while the list of scenes has the focus."""

    def __init__(self, scene_list: QWidget, files: Files) -> None:
        super().__init__(scene_list)
        self._files = files
        scene_list.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Take the key away from the Edit menu, and act on it when it is pressed."""
        if not (isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Copy)):
            return False
        if self._files.workspace.scene is None:
            return False
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            copy_scene(self._files)
        event.accept()
        return True
