"""The levels of categories on a map: each is a labelled point at the mean of its rows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pcaviz.core.rotation import Basis
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Mark
from pcaviz.drawing.names import Name
from pcaviz.text.phrase import Phrase, giveaway, phrase

DIAMOND = 3  # among the shapes of dots
MOST_NAMED = 20


class LevelMarks(NamedTuple):
    """The parts that the levels add to a pane. All are empty if there are no categories."""

    marks: list[Mark]
    names: list[Name]
    keys: list[Key]
    caption: list[Phrase]


def level_marks(basis: Basis, axes: Sequence[int], bold: bool = True) -> LevelMarks:
    """Mark every level on two axes, and name those that contribute most to them."""
    levels = basis.pca.levels
    if not levels:
        return LevelMarks([], [], [], [])
    points, texts = basis.level_means(axes), levels.names
    weights = basis.contributions(axes)[levels.start :].sum(axis=1)
    named = np.argsort(-weights, kind="stable")[:MOST_NAMED].tolist()
    some = phrase("{some} of {count} levels are named", some=len(named), count=len(texts))
    caption = [giveaway(some)] if len(named) < len(texts) else []
    if not levels.start:
        caption.append(phrase("Rows with the same levels share one point"))
    return LevelMarks(
        [Dots(points, ("ink",), size=15, shapes=(DIAMOND,), opacity=1)],
        [
            Name(points[n], texts[n], away=points[n], bold=bold, pointing=False, covering=True)
            for n in named
        ],
        [Key(phrase("mean of a level’s rows"), "ink", shape=DIAMOND)],
        caption,
    )
