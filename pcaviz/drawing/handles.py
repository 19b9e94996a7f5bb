"""The parts of a figure that can be changed by clicking on them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pcaviz.drawing.area import Area
from pcaviz.model.data.figure_edits import Words, original_source
from pcaviz.text.markup import RichText
from pcaviz.text.phrase import AnyText


class Editable(NamedTuple):
    """Some text that the user can reword."""

    words: Words  # the key under which new words for it are stored
    text: AnyText | RichText  # as the program or the data has it

    @classmethod
    def of(cls, text: AnyText | RichText, kind: str = "text", column: AnyText = "") -> "Editable":
        """Pair a text with its usual key. `kind` and `column` are those of `Words`."""
        return cls(Words.of(text, kind, column), text)

    @property
    def original(self) -> str:
        """Return the markup that the user starts from."""
        return original_source(self.text)


@dataclass(frozen=True)
class Handle:
    """A part of a figure that can be reworded or dragged."""

    area: Area
    editable: Editable | None = None  # its text, if that can be reworded
    moves: Literal["", "legend", "name", "note", "tip"] = ""  # what a drag moves
    point: tuple[float, float] = (0, 0)  # the position on the page that a name or a note points to
    number: int | None = None  # the index of a note, or the row that a name belongs to
    # For a legend's entry: which of "colour" and "shape" mark its group.
    shows: tuple[str, ...] = ()
    order: tuple[str, ...] = ()  # for a legend's entry: the groups of the same column, in order
    symbol: bool = False  # whether it is the symbol of a legend's entry, and not its text

    @property
    def words(self) -> Words | None:
        """Return the key of its text, or None if that cannot be reworded."""
        return self.editable.words if self.editable else None
