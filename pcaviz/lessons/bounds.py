"""How large anything in a lesson or a style may be. The same check precedes writing and reading.

A field that is not listed here has the usual bounds. One that grows with the data must be listed.
"""

import math
from dataclasses import fields, is_dataclass

from pcaviz.io.table import Join, Roles, Table
from pcaviz.lessons.lesson import MOST_DIGITS, Document, MultiPanelSetup, Scene
from pcaviz.lessons.question import Question
from pcaviz.model.data.figure_edits import FigureEdits, Group, Note, PaneEdits, Words
from pcaviz.model.data.setup import PointEdits, Subset, UnsavedRows
from pcaviz.model.settings.view_settings import ViewSettings
from pcaviz.model.state.state import State
from pcaviz.support.bounds import AS_THE_DATA, Bounds
from pcaviz.support.errors import InputError
from pcaviz.support.settings import Setting
from pcaviz.text.phrase import AnyText
from pcaviz.text.wording import tr

MOST_STORED_LETTERS = 100_000


USUAL = Bounds()
PROSE = Bounds(letters=MOST_STORED_LETTERS)
ON_THE_PAGE = Bounds(between=(-1e6, 1e6))
# None is for what is not checked: either the limits on data hold for it, or it is never stored.
BOUNDS: dict[tuple[type, str], Bounds | None] = {
    (Document, "scenes"): Bounds(items=2000),
    (Document, "unused_kept"): None,
    (Document, "unknown"): None,
    (MultiPanelSetup, "size"): Bounds(between=(1, 100)),
    (Scene, "title"): Bounds(letters=1000),
    (Scene, "caption"): PROSE,
    (Scene, "notes"): PROSE,
    (Scene, "stops"): Bounds(items=100),
    (Scene, "digits"): Bounds(whole=(1, MOST_DIGITS)),
    (Question, "text"): PROSE,
    (Question, "explanation"): PROSE,
    (State, "pending"): None,
    (State, "zooms"): None,  # one that cannot be drawn is dropped
    (Table, "notes"): PROSE,
    (Table, "columns"): None,
    (Table, "texts"): None,
    (Table, "strays"): None,
    (Table, "gap_codes"): Bounds(between=(-math.inf, math.inf)),
    (Table, "source"): None,
    (Table, "stamp"): None,
    (Table, "parts"): None,
    (Table, "steps"): AS_THE_DATA,
    (Table, "version"): None,
    (Join, "columns"): None,
    (Join, "sheet"): None,
    (Join, "notes"): None,
    (UnsavedRows, "classes"): None,
    (Roles, "features"): None,
    (Roles, "supplementary"): None,
    (Roles, "categories"): None,
    (Subset, "classes"): None,
    (PointEdits, "added"): Bounds(whole=(0, 100_000)),
    (PointEdits, "moved"): AS_THE_DATA,
    (PointEdits, "deleted"): AS_THE_DATA,
    (FigureEdits, "groups"): Bounds(items=2000),
    (FigureEdits, "named"): AS_THE_DATA,
    (FigureEdits, "unnamed"): AS_THE_DATA,
    (Words, "key"): AS_THE_DATA,
    (Words, "column"): AS_THE_DATA,
    (Group, "name"): AS_THE_DATA,
    (Group, "column"): AS_THE_DATA,
    (PaneEdits, "legend"): ON_THE_PAGE,
    (PaneEdits, "moved"): ON_THE_PAGE,
    (PaneEdits, "notes"): Bounds(items=1000),
    (Note, "offset"): ON_THE_PAGE,
}


def check_bounds(content: object) -> None:
    """Raise an `InputError` that names a field, if any within this dataclass is too large."""
    waiting, seen = [content], set[int]()
    while waiting:
        owner = waiting.pop()
        if id(owner) in seen or not is_dataclass(owner):  # scenes share most of their parts
            continue
        seen.add(id(owner))
        for field in fields(owner):
            if bounds := _bounds_of(type(owner), field.name):
                waiting += _check_field(getattr(owner, field.name), bounds, f"“{field.name}”")


def check_lists(kind: type, entry: dict[str, object]) -> None:
    """Refuse the JSON of a dataclass if a list in it is too long, before its items are built."""
    for key, value in entry.items():
        bounds = _bounds_of(kind, key)
        if bounds and isinstance(value, list):
            _check_count(len(value), bounds, f"“{key}”")


def _bounds_of(kind: type, name: str) -> Bounds | None:
    """Return the bounds of a dataclass's field, or None if it is not checked."""
    if issubclass(kind, ViewSettings):
        return kind.BOUNDS.get(name, USUAL)
    return BOUNDS.get((kind, name), USUAL)


def _check_count(items: int, bounds: Bounds, name: str) -> None:
    """Raise an `InputError` if a field has more items than its bounds allow."""
    if items > bounds.items:
        raise InputError(tr("{name} has more than {most} items.", name=name, most=bounds.items))


def _check_field(value: object, bounds: Bounds, name: str) -> list[object]:
    """Check the lists, texts and numbers of one field, and return whatever else it holds."""
    waiting, others, items = [value], [], 0
    while waiting:
        part = waiting.pop()
        if isinstance(part, tuple | frozenset):
            items += len(part)
            _check_count(items, bounds, name)
            waiting += part
        elif isinstance(part, AnyText):
            if len(str(part)) > bounds.letters:
                raise InputError(
                    tr("{name} has more than {most} characters.", name=name, most=bounds.letters)
                )
        elif isinstance(part, int | float):
            low, high = bounds.whole if isinstance(part, int) else bounds.between
            if not low <= part <= high:  # a setting says so in the usual words
                Setting("", between=(low, high)).check(part, name)
        elif part is not None:
            others.append(part)
    return others
