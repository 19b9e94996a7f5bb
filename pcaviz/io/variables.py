"""Chooses among the matrices or data frames of a file that holds several."""

from collections.abc import Mapping, Sequence

from pcaviz.support.errors import InputError
from pcaviz.text.wording import listed, tr

DATA_NAMES = ("x", "fea", "data", "images", "x_train", "train_images", "features", "meas")


def chosen(shapes: Mapping[str, Sequence[int]], wanted: str | None) -> str:
    """Return the name of the array that was asked for, or else of the obvious one.

    The obvious one is the only one, or the only one with a usual name such as "X". If there is
    none, ask the user by raising InputError.
    """
    obvious = [name for name in shapes if name.lower() in DATA_NAMES or len(shapes) == 1]
    name = wanted or (obvious[0] if len(obvious) == 1 else None)
    if name is not None and name in shapes:
        return name
    problem = tr("It has no array “{name}”.", name=name) if name else tr("It holds several arrays.")
    answers = {f"{n} ({shape_text(shapes[n])})": {"variable": n} for n in list(shapes)[:6]}
    raise InputError(
        problem + " " + tr("Choose from {names}.", names=listed(list(shapes))), answers
    )


def shape_text(shape: Sequence[int]) -> str:
    """Return a shape in the form 150×4."""
    return "×".join(map(str, shape)) or "()"
