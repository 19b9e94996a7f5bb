"""What the user has changed in the figures of some data. Things go by name, to outlast a refit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pcaviz.text.markup import Live, escaped, marked
from pcaviz.text.wording import in_english, retold

Box = tuple[float, float, float, float]  # left, right, bottom, top
Pair = tuple[float, float]
COLOUR = re.compile(r"#[0-9a-fA-F]{6}|class \d{1,3}")


@dataclass(frozen=True)
class Words:
    """Some text in a figure. It is of the `kind` "text", "row", "group" or "title"."""

    kind: str
    key: str
    column: str = ""  # of a group

    def __post_init__(self) -> None:
        """The program's own words go by their English, so that changes hold in any language."""
        object.__setattr__(self, "key", in_english(self.key))
        object.__setattr__(self, "column", in_english(self.column))

    @classmethod
    def of(cls, text: str, kind: str = "text", column: str = "") -> "Words":
        return cls(kind, text.template if isinstance(text, Live) else text, column)


@dataclass(frozen=True)
class Group:
    column: str
    name: str
    colour: str | None = None
    shape: int | None = None
    hidden: bool = False
    place: int | None = None  # in the legend

    def __post_init__(self) -> None:
        if self.colour is not None and not COLOUR.fullmatch(self.colour):
            raise ValueError("a colour is written as #rrggbb")


@dataclass(frozen=True)
class Note:
    text: str
    tip: Pair  # in the data
    offset: Pair  # of the text, on the page
    row: int | None = None  # whose point it was put on, and follows


@dataclass(frozen=True)
class PaneEdits:
    """Places in the data are those before any component is flipped."""

    key: str
    limits: Box | None = None
    legend: Pair | None = None  # its middle, as shares of the plot's width and height
    notes: tuple[Note, ...] = ()
    moved: tuple[tuple[Words, Pair], ...] = ()  # each name's offset from its point

    def __post_init__(self) -> None:
        if self.limits and not are_limits(self.limits):
            raise ValueError("an axis needs two different limits")

    def moving(self, words: Words, offset: Pair | None) -> "PaneEdits":
        return replace(self, moved=_with(self.moved, words, offset))

    def with_note(self, number: int, note: Note | None) -> "PaneEdits":
        return replace(
            self, notes=(*self.notes[:number], *filter(None, [note]), *self.notes[number + 1 :])
        )


@dataclass(frozen=True)
class FigureEdits:
    words: tuple[tuple[Words, str], ...] = ()
    groups: tuple[Group, ...] = ()
    panes: tuple[PaneEdits, ...] = ()
    named: frozenset[int] = frozenset()  # rows
    unnamed: frozenset[int] = frozenset()

    def __bool__(self) -> bool:
        return self != FigureEdits()

    def source(self, words: Words) -> str:
        """As it is typed."""
        return dict(self.words).get(
            words, "" if words.kind == "title" else escaped(retold(words.key))
        )

    def text(self, text: str, words: Words | None = None) -> str:
        """As it is painted."""
        if not self.words or (source := dict(self.words).get(words or Words.of(text))) is None:
            return text
        return marked(source.replace("{share}", text.share) if isinstance(text, Live) else source)

    def rewording(self, words: Words, source: str | None) -> "FigureEdits":
        unchanged = source == FigureEdits().source(words)
        return replace(self, words=_with(self.words, words, None if unchanged else source))

    def group(self, column: str, name: str) -> Group:
        words = Words("group", name, column)
        found = (g for g in self.groups if (g.column, g.name) == (words.column, words.key))
        return next(found, None) or Group(words.column, words.key)

    def with_group(self, column: str, name: str, **changes: Any) -> "FigureEdits":
        old = self.group(column, name)
        new = replace(old, **changes)
        others = tuple(group for group in self.groups if group != old)
        return replace(
            self, groups=others if new == Group(old.column, old.name) else (*others, new)
        )

    def ordered(self, column: str, names: Sequence[str]) -> "FigureEdits":
        figure_edits = self
        for place, name in enumerate(names):
            figure_edits = figure_edits.with_group(column, name, place=place)
        return figure_edits

    def pane(self, key: str) -> PaneEdits:
        return next((pane for pane in self.panes if pane.key == key), None) or PaneEdits(key)

    def with_pane(self, new: PaneEdits) -> "FigureEdits":
        others = tuple(pane for pane in self.panes if pane.key != new.key)
        return replace(self, panes=others if new == PaneEdits(new.key) else (*others, new))

    def with_legends_home(self) -> "FigureEdits":
        figure_edits = self
        for pane in self.panes:
            figure_edits = figure_edits.with_pane(replace(pane, legend=None))
        return figure_edits

    def naming(self, rows: Sequence[int], named: bool) -> "FigureEdits":
        if named:
            return replace(
                self, named=self.named.union(rows), unnamed=self.unnamed.difference(rows)
            )
        return replace(self, named=self.named.difference(rows), unnamed=self.unnamed.union(rows))


def are_limits(box: Box) -> bool:
    """Tell whether axes can be drawn to a box: its edges are finite, and can be told apart."""
    pairs = (box[:2], box[2:])
    return all(abs(edge) <= 1e300 for edge in box) and all(
        abs(high - low) > 1e-12 * max(abs(low), abs(high), 1e-200) for low, high in pairs
    )


def _with(
    entries: tuple[tuple[Words, Any], ...], words: Words, value: Any
) -> tuple[tuple[Words, Any], ...]:
    changed = dict(entries) | {words: value}
    return tuple((key, own) for key, own in changed.items() if own is not None)
