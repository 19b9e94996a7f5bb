"""How large anything in a lesson or a style may be. The same check precedes writing and reading.

A field that is not listed here has the usual bounds. One that grows with the data must be listed.
"""

import math
from dataclasses import dataclass, fields, is_dataclass

from pcaviz.core.errors import InputError
from pcaviz.core.settings import Setting
from pcaviz.core.wording import tr
from pcaviz.io.table import Roles, Table
from pcaviz.model.data.setup import Edits, Subset
from pcaviz.model.data.touches import Group, Note, PaneTouches, Touches, Words
from pcaviz.model.lessons.lesson import Document, PlateSetup, Scene
from pcaviz.model.lessons.question import Question
from pcaviz.model.settings.clusters import ClustersSettings
from pcaviz.model.settings.reconstruct import ReconstructSettings
from pcaviz.model.state.state import State

MOST_STORED_LETTERS = 100_000


@dataclass(frozen=True)
class Bounds:
    """The most that a field may hold. Items are counted through all the lists within it."""

    letters: int = 5000
    items: int = 10_000
    between: tuple[float, float] = (-1e300, 1e300)
    whole: tuple[int, int] = (-(10**12), 10**12)  # for counts and positions


USUAL = Bounds()
PROSE = Bounds(letters=MOST_STORED_LETTERS)
ON_THE_PAGE = Bounds(between=(-1e6, 1e6))
AS_THE_DATA = Bounds(letters=10**6, items=10**8)  # one for each row or column, or one's name
# None is for what is not checked: either the limits on data hold for it, or it is never stored.
BOUNDS: dict[tuple[type, str], Bounds | None] = {
    (Document, "scenes"): Bounds(items=2000),
    (Document, "unused_kept"): None,
    (Document, "unknown"): None,
    (PlateSetup, "size"): Bounds(between=(1, 100)),
    (Scene, "title"): Bounds(letters=1000),
    (Scene, "caption"): PROSE,
    (Scene, "notes"): PROSE,
    (Scene, "stops"): Bounds(items=100),
    (Question, "text"): PROSE,
    (Question, "explanation"): PROSE,
    (State, "pending"): None,
    (State, "zooms"): None,  # one that cannot be drawn is dropped
    (ReconstructSettings, "strokes"): Bounds(items=300_000, between=(-1e6, 1e6)),
    (ReconstructSettings, "scores"): AS_THE_DATA,
    (ClustersSettings, "centres"): Bounds(items=10**7, between=(-1e150, 1e150)),  # to be squared
    (Table, "notes"): PROSE,
    (Table, "columns"): None,
    (Table, "texts"): None,
    (Table, "strays"): None,
    (Table, "gap_codes"): Bounds(between=(-math.inf, math.inf)),
    (Table, "source"): None,
    (Table, "stamp"): None,
    (Table, "parts"): None,
    (Table, "joins"): None,
    (Roles, "features"): None,
    (Roles, "supplementary"): None,
    (Subset, "classes"): None,
    (Edits, "added"): Bounds(whole=(0, 100_000)),
    (Edits, "moved"): AS_THE_DATA,
    (Edits, "deleted"): AS_THE_DATA,
    (Touches, "groups"): Bounds(items=2000),
    (Touches, "named"): AS_THE_DATA,
    (Touches, "unnamed"): AS_THE_DATA,
    (Words, "key"): AS_THE_DATA,
    (Words, "column"): AS_THE_DATA,
    (Group, "name"): AS_THE_DATA,
    (Group, "column"): AS_THE_DATA,
    (PaneTouches, "legend"): ON_THE_PAGE,
    (PaneTouches, "moved"): ON_THE_PAGE,
    (PaneTouches, "notes"): Bounds(items=1000),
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
            if bounds := BOUNDS.get((type(owner), field.name), USUAL):
                waiting += _checked(getattr(owner, field.name), bounds, f"“{field.name}”")


def check_lists(kind: type, entry: dict[str, object]) -> None:
    """Refuse the JSON of a dataclass if a list in it is too long, before its items are built."""
    for key, value in entry.items():
        bounds = BOUNDS.get((kind, key), USUAL)
        if bounds and isinstance(value, list):
            _check_count(len(value), bounds, f"“{key}”")


def _check_count(items: int, bounds: Bounds, name: str) -> None:
    if items > bounds.items:
        raise InputError(tr("{name} has more than {most} items.", name=name, most=bounds.items))


def _checked(value: object, bounds: Bounds, name: str) -> list[object]:
    """Check the lists, texts and numbers of one field, and return whatever else it holds."""
    waiting, others, items = [value], [], 0
    while waiting:
        part = waiting.pop()
        if isinstance(part, tuple | frozenset):
            items += len(part)
            _check_count(items, bounds, name)
            waiting += part
        elif isinstance(part, str):
            if len(part) > bounds.letters:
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
