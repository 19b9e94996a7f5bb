"""What captions and the methods paragraph say about categories."""

from collections.abc import Iterator

from pcaviz.core.levels import Levels
from pcaviz.core.preparation import Preparation
from pcaviz.text.wording import listed, ntr, tr

MOST_NAMED = 12


def weighting_sentences(levels: Levels, preparation: Preparation) -> Iterator[str]:
    """Say which columns were categories, and how they were weighted."""
    names = [
        ntr("{name} ({n} level)", "{name} ({n} levels)", len(own.levels), name=own.name)
        for own in levels.categories
    ]
    yield ntr(
        "{names} was fitted as a category.",
        "{names} were fitted as categories.",
        len(names),
        names=listed(names, MOST_NAMED),
    )
    if not levels.start:
        yield tr(
            "Each level was a 0-or-1 column, centred and divided by the root of its share of the"
            " rows, which gives the axes of multiple correspondence analysis (MCA)."
        )
        return
    if preparation.transformed:
        yield tr("Only the measurements were transformed.")
    yield tr(
        "Each level was a 0-or-1 column, centred and divided by the root of its share of the rows,"
        " as in factor analysis of mixed data (FAMD)."
    )
    if not preparation.standardized:
        yield tr("The levels were then multiplied by the root of the measurements’ mean variance.")


def levels_caption(levels: Levels) -> list[str]:
    """Say what the levels' points on a map are, if there are any."""
    return [tr("Each diamond is the mean of the rows at one level.")] if levels else []
