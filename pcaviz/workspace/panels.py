"""The changes that a user makes to the page of panels as a whole."""

from collections.abc import Callable, Container
from dataclasses import replace

from pcaviz.lessons.lesson import Scene, on_show
from pcaviz.lessons.panels import LETTERS, panel_letters
from pcaviz.lessons.titles import title_for
from pcaviz.model.state.state import State
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr
from pcaviz.workspace.snapshot import Snapshot, with_scene

FIRST_CHOICE = 4  # how many scenes are put on a page that has none


def with_view_as_panel(now: Snapshot, pane: str = "") -> Snapshot:
    """Put the view on show on the page: its pane of this name or, if that is empty, all of it.

    A scene that shows just this is used, and otherwise one is added at the end. Raise an
    `InputError` if it is on the page already, or the page is full.
    """
    state, letters = on_show(now.state), panel_letters(now.lesson)
    same = [n for n, scene in enumerate(now.lesson) if scene.state == state]
    for position in same:
        if position in letters and now.lesson[position].panel == pane:
            raise InputError(tr("This is already panel {letter}.", letter=letters[position]))
    if len(letters) == len(LETTERS):
        raise InputError(tr("The page is full. It holds {most} panels.", most=len(LETTERS)))
    if spare := [n for n in same if now.lesson[n].panel is None]:
        position = now.position if now.position in spare else spare[0]
        scene = replace(now.lesson[position], panel=pane)
        return replace(now, lesson=with_scene(now.lesson, position, scene))
    lesson = now.lesson
    if now.position is not None:  # its changes were made for the new panel
        lesson = with_scene(lesson, now.position, replace(lesson[now.position], changed=None))
    scene = Scene(title_for(state, (scene.title for scene in lesson)), "", state, panel=pane)
    # No scene is left on show, so that setting up the next panel does not count as changing one.
    return replace(now, lesson=(*lesson, scene), position=None, before_presenting=None)


def with_page_begun(now: Snapshot) -> Snapshot:
    """Fill an empty page with the first few scenes or, if there are none, the view on show."""
    if panel_letters(now.lesson):
        return now
    first = [n for n, scene in enumerate(now.lesson) if scene.state][:FIRST_CHOICE]
    if not first and now.state.content and not now.shows_text_slide:
        return with_view_as_panel(now)
    ticked = (replace(s, panel="") if n in first else s for n, s in enumerate(now.lesson))
    return replace(now, lesson=tuple(ticked))


def with_scenes_changed(
    now: Snapshot, positions: Container[int | None], change: Callable[[State], State]
) -> Snapshot:
    """Make a change to the scenes at these positions, and to the screen if it shows one of them.

    Among the positions, None stands for a screen that shows no scene.
    """
    lesson = tuple(
        scene.mapped(lambda state: on_show(change(state))) if n in positions else scene
        for n, scene in enumerate(now.lesson)
    )
    if now.position not in positions:
        return replace(now, lesson=lesson)
    before = now.before_presenting and change(now.before_presenting)
    return replace(now, lesson=lesson, state=change(now.state), before_presenting=before)
