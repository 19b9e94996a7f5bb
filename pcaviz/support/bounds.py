"""How much a stored field may hold."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Bounds:
    """The most that a field may hold. Items are counted through all the lists within it."""

    letters: int = 5000
    items: int = 10_000
    between: tuple[float, float] = (-1e300, 1e300)
    whole: tuple[int, int] = (-(10**12), 10**12)  # for counts and positions


# For a field that has an item for each row or column, or holds the name of one.
AS_THE_DATA = Bounds(letters=10**6, items=10**8)
