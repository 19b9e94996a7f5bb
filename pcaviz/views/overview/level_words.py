"""The words for an axis of the map when some of the features that go with it are levels."""

from collections.abc import Callable

from pcaviz.core.levels import Levels
from pcaviz.text.phrase import AnyText, joined, phrase
from pcaviz.text.wording import tr, with_and

NameOf = Callable[[int], str]  # gives a feature's name from its place


def end_with_levels(
    levels: Levels, name: NameOf, more: list[int], less: list[int]
) -> list[AnyText]:
    """Return the forms of the words for one end of an axis, from the longest down.

    `more` are the features that are high at that end, and `less` those that are low.
    """
    present = [name(n).replace(": ", ":\N{NO-BREAK SPACE}", 1) for n in more if n in levels]
    high, low = ([name(n) for n in side if n not in levels] for side in (more, less))
    if not (present or high or low):
        return [phrase("not {level}", level=name(less[0]))]
    forms: list[AnyText] = []
    for count in range(max(len(present), len(high or low)), 0, -1):
        parts: list[AnyText] = [*present[:count]]
        if high:
            parts.append(phrase("more {features}", features=", ".join(high[:count])))
        elif low:
            parts.append(phrase("less {features}", features=", ".join(low[:count])))
        forms.append(joined(parts, " · "))
    return [*forms, *present[:1]]


def contrast_with_levels(
    levels: Levels, name: NameOf, rising: list[int], falling: list[int]
) -> str:
    """Say which rows lie at the two ends of the first component."""

    def traits(places: list[int]) -> str:
        """List the high measurements and then the levels of the rows at one end."""
        high = [tr("high {feature}", feature=name(n)) for n in places if n not in levels]
        return with_and([*high, *(name(n) for n in places if n in levels)])

    if rising and falling:
        return tr(
            "The main contrast is between rows with {rising}, and rows with {falling}.",
            rising=traits(rising),
            falling=traits(falling),
        )
    return tr(
        "The main contrast is between rows with {traits}, and the rest.",
        traits=traits(rising or falling),
    )
