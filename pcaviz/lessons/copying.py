"""Copying a scene between documents. It travels as a .pcaviz file with that one scene."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from io import BytesIO

from pcaviz.io.table import Picture, Table
from pcaviz.lessons import shared_data
from pcaviz.lessons.lesson import Document, Scene, contents_of
from pcaviz.lessons.lesson_file import read_document, write_document
from pcaviz.lessons.unused import without_unused
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.state import State
from pcaviz.support.errors import InputError, about
from pcaviz.text.wording import tr


def packed(scene: Scene) -> bytes:
    """Return a scene as the content of a file, without the rows and columns it does not use."""
    document, file = Document((replace(scene, panel=None),)), BytesIO()
    with about(tr("The clipboard")):
        write_document(file, without_unused(document))
    return file.getvalue()


def unpacked(content: bytes) -> Document:
    """Read and check a copied scene, and return the document that has it as its only one."""
    with about(tr("The clipboard")):
        document = read_document(BytesIO(content))
        if len(document.scenes) != 1:
            raise InputError(tr("It does not hold one scene."))
    return document


@dataclass(frozen=True)
class Arrival:
    """A scene that is ready to join a document."""

    scene: Scene
    grown: dict[Table, Table]  # the document's tables that gain its rows or columns: old to new


def arrival_of(scene: Scene, states: Sequence[State]) -> Arrival:
    """Make a scene use the data in a document's `states`, wherever that is the same as its own."""
    present = [content for state in states for content in contents_of(state).values()]
    setups = [content for content in present if isinstance(content, TableSetup)]
    coming = [data for data in Document((scene,)).contents() if isinstance(data, TableSetup)]
    homes, grown = dict[Table, Table](), dict[Table, Table]()
    for theirs in dict.fromkeys(data.table for data in coming):
        for ours in dict.fromkeys(data.table for data in setups if data.table not in grown):
            if (home := _home_for(theirs, ours, [*setups, *coming], states)) is not None:
                homes[theirs] = home
                if home is not ours:
                    grown[ours] = home
                break

    def at_home(state: State) -> State:
        return _with_shared_extras(shared_data.state_on(state, homes), present)

    return Arrival(scene.mapped(at_home), grown)


def _home_for(
    theirs: Table, ours: Table, setups: list[TableSetup], states: Sequence[State]
) -> Table | None:
    """Return one table that can serve for both, or None if that would change any scene."""
    home = ours
    if not shared_data.covers(ours, theirs):
        # A table that was read from a file must stay as that file is.
        if ours.source or not shared_data.same_data(ours, theirs, but_for_gaps=True):
            return None
        home = shared_data.united(ours, theirs)
        if not all(shared_data.keeps_cells_of(state, ours, home) for state in states):
            return None
    moving = [data for data in setups if data.table in (ours, theirs) and data.table is not home]
    return home if all(shared_data.fits_alike_on(data, home) for data in moving) else None


def _with_shared_extras(state: State, present: Sequence[TableSetup | Picture]) -> State:
    """Return a state that uses the document's own copy of its photo or its new rows, if any."""
    for content in present:
        if isinstance(content, Picture):
            if state.photo and shared_data.same_picture(content, state.photo):
                return replace(state, photo=content)
        elif isinstance(state.content, TableSetup):
            ours, theirs = content.projected, state.data.projected
            if ours is not None and theirs is not None and _are_equal(ours, theirs):
                return state.set("data.projected", ours)
    return state


def _are_equal(ours: Table, theirs: Table) -> bool:
    """Tell whether two tables hold the same rows and columns of the same data."""
    return shared_data.covers(ours, theirs) and shared_data.covers(theirs, ours)
