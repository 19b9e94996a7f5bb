"""What the user has changed in the figures of some data. Things go by name, to outlast a refit."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pcaviz.text.markup import Printable, RichText, escaped, marked
from pcaviz.text.phrase import SHARE, AnyText, Phrase, in_english, share_in, template_of

Box = tuple[float, float, float, float]  # left, right, bottom, top
Pair = tuple[float, float]
COLOUR = re.compile(r"#[0-9a-fA-F]{6}|class \d{1,3}")


@dataclass(frozen=True)
class Words:
    """Identifies some text in a figure. It is of the `kind` "text", "row", "group" or "title"."""

    kind: str
    key: str
    column: str = ""  # of a group

    @classmethod
    def of(cls, text: AnyText | RichText, kind: str = "text", column: AnyText = "") -> "Words":
        """Identify some text by its English, so that edits to it hold in any language.

        A component's title goes by its template, so that edits outlast a refit.
        """
        text = str(text) if isinstance(text, RichText) else template_of(text)
        return cls(kind, in_english(text), in_english(column))

    @property
    def name(self) -> str:
        """Return the key without the place for a component's share, such as "PC1"."""
        return self.key.removesuffix(f" ({SHARE})")

    @property
    def is_component_title(self) -> bool:
        """Tell whether these words are a component's name with its share of the variance."""
        return self.name != self.key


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

    def source(self, words: Words, original: str | None = None) -> str:
        """Return the markup that the user edits for these words: their own, or else the original.

        `original` is from `original_source`. Without it, the English is used.
        """
        if original is None:
            original = "" if words.kind == "title" else escaped(words.key)
        return dict(self.words).get(words, original)

    def text(self, text: AnyText | RichText, words: Words | None = None) -> Printable:
        """Return the text to paint: the user's rewording if there is one, or else `text`."""
        source = dict(self.words).get(words or Words.of(text)) if self.words else None
        if source is None:
            return str(text) if isinstance(text, Phrase) else text
        share = share_in(text)
        return marked(source if share is None else source.replace(SHARE, share))

    @property
    def erases_words(self) -> bool:
        """Tell whether the user has reworded anything as nothing."""
        return any(not source for _, source in self.words)

    def rewording(
        self, words: Words, source: str | None, original: str | None = None
    ) -> "FigureEdits":
        """Return the edits with new markup for these words. None, or the original, undoes it."""
        unchanged = source == FigureEdits().source(words, original)
        return replace(self, words=_with_entry(self.words, words, None if unchanged else source))

    def group(self, column: AnyText, name: AnyText) -> Group:
        """Return how a group is shown: as the user has chosen, or else by default."""
        words = Words.of(name, "group", column)
        found = (g for g in self.groups if (g.column, g.name) == (words.column, words.key))
        return next(found, None) or Group(words.column, words.key)

    def with_group(self, column: AnyText, name: AnyText, **changes: Any) -> "FigureEdits":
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

    def with_keys(self, key_now: Callable[[Words], Words | None]) -> "FigureEdits":
        """Return the edits with each rewording and moved name under a new key. None drops it."""

        def rekeyed(entries: tuple[tuple[Words, Any], ...]) -> tuple[tuple[Words, Any], ...]:
            pairs = ((key_now(words), value) for words, value in entries)
            return tuple((words, value) for words, value in pairs if words is not None)

        panes = tuple(replace(pane, moved=rekeyed(pane.moved)) for pane in self.panes)
        return replace(self, words=rekeyed(self.words), panes=panes)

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


def original_source(text: AnyText | RichText) -> str:
    """Return the markup that a user starts from to reword a text, in the present language."""
    return escaped(str(text if isinstance(text, RichText) else template_of(text)))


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
