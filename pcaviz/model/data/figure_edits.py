"""What the user has changed in the figures of some data. Things go by name, to outlast a refit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pcaviz.text.markup import Live, escaped, marked
from pcaviz.text.wording import in_english, retranslated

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
        """Store the program's own words by their English, so that edits hold in any language."""
        object.__setattr__(self, "key", in_english(self.key))
        object.__setattr__(self, "column", in_english(self.column))

    @classmethod
    def of(cls, text: str, kind: str = "text", column: str = "") -> "Words":
        """Identify some text.

        A title with a live share goes by its template, to outlast a refit.
        """
        return cls(kind, text.template if isinstance(text, Live) else text, column)


@dataclass(frozen=True)
class Group:
    """How the user has chosen to show the rows that have one name in one column."""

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
    """Text that the user has attached to a spot in a plot."""

    text: str
    tip: Pair  # in the data
    offset: Pair  # of the text, on the page
    row: int | None = None  # whose point it was put on, and follows


@dataclass(frozen=True)
class PaneEdits:
    """The user's changes to one pane. Places in the data are those before any flip."""

    key: str
    limits: Box | None = None
    legend: Pair | None = None  # its middle, as shares of the plot's width and height
    notes: tuple[Note, ...] = ()
    moved: tuple[tuple[Words, Pair], ...] = ()  # each name's offset from its point

    def __post_init__(self) -> None:
        if self.limits and not are_limits(self.limits):
            raise ValueError("an axis needs two different limits")

    def moving(self, words: Words, offset: Pair | None) -> "PaneEdits":
        """Return the edits with a name at this offset from its point, or (None) put back."""
        return replace(self, moved=_with_entry(self.moved, words, offset))

    def with_note(self, number: int, note: Note | None) -> "PaneEdits":
        """Replace the note of this number, add one past the last, or (None) remove it."""
        new = () if note is None else (note,)
        return replace(self, notes=(*self.notes[:number], *new, *self.notes[number + 1 :]))


@dataclass(frozen=True)
class FigureEdits:
    words: tuple[tuple[Words, str], ...] = ()
    groups: tuple[Group, ...] = ()
    panes: tuple[PaneEdits, ...] = ()
    named: frozenset[int] = frozenset()  # rows whose names the user has asked to show
    unnamed: frozenset[int] = frozenset()  # and to hide

    def __bool__(self) -> bool:
        return self != FigureEdits()

    def source(self, words: Words) -> str:
        """Return the markup that the user edits for these words: their own, or the original."""
        return dict(self.words).get(
            words, "" if words.kind == "title" else escaped(retranslated(words.key))
        )

    def text(self, text: str, words: Words | None = None) -> str:
        """Return the text to paint: the user's rewording if there is one, or else `text`."""
        source = dict(self.words).get(words or Words.of(text)) if self.words else None
        if source is None:
            return text
        return marked(source.replace("{share}", text.share) if isinstance(text, Live) else source)

    def rewording(self, words: Words, source: str | None) -> "FigureEdits":
        """Return the edits with new markup for these words. None restores the original."""
        unchanged = source == FigureEdits().source(words)
        return replace(self, words=_with_entry(self.words, words, None if unchanged else source))

    def group(self, column: str, name: str) -> Group:
        """Return how a group is shown: as the user has chosen, or else by default."""
        words = Words("group", name, column)
        found = (g for g in self.groups if (g.column, g.name) == (words.column, words.key))
        return next(found, None) or Group(words.column, words.key)

    def with_group(self, column: str, name: str, **changes: Any) -> "FigureEdits":
        """Return the edits with changes to a group. One that is back to its default is dropped."""
        old = self.group(column, name)
        new = replace(old, **changes)
        others = tuple(group for group in self.groups if group != old)
        return replace(
            self, groups=others if new == Group(old.column, old.name) else (*others, new)
        )

    def ordered(self, column: str, names: Sequence[str]) -> "FigureEdits":
        """Return the edits with a column's groups in this order in the legend."""
        figure_edits = self
        for place, name in enumerate(names):
            figure_edits = figure_edits.with_group(column, name, place=place)
        return figure_edits

    def pane(self, key: str) -> PaneEdits:
        """Return a pane's edits, which are empty if it has none."""
        return next((pane for pane in self.panes if pane.key == key), None) or PaneEdits(key)

    def with_pane(self, new: PaneEdits) -> "FigureEdits":
        """Return the edits with those of one pane replaced."""
        others = tuple(pane for pane in self.panes if pane.key != new.key)
        return replace(self, panes=others if new == PaneEdits(new.key) else (*others, new))

    def with_legends_home(self) -> "FigureEdits":
        """Return the edits with every legend back in its automatic place."""
        figure_edits = self
        for pane in self.panes:
            figure_edits = figure_edits.with_pane(replace(pane, legend=None))
        return figure_edits

    def naming(self, rows: Sequence[int], named: bool) -> "FigureEdits":
        """Return the edits with the names of these rows shown, or hidden."""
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


def _with_entry(
    entries: tuple[tuple[Words, Any], ...], words: Words, value: Any
) -> tuple[tuple[Words, Any], ...]:
    """Return the entries with the value for these words set or, if it is None, removed."""
    changed = dict(entries) | {words: value}
    return tuple((key, entry) for key, entry in changed.items() if entry is not None)
