"""Writes a palette as text for other programs."""

from pathlib import Path

import numpy as np

from pcaviz.core.palette import Palette
from pcaviz.io.write import write_bytes
from pcaviz.support.errors import InputError
from pcaviz.text.wording import shortened, tr


def hex_of(colour: np.ndarray) -> str:
    """Return a colour of three bytes in the form #rrggbb."""
    return f"#{colour.tobytes().hex()}"


def save_palette(path: Path, palette: Palette, name: str) -> None:
    """Save a palette in GIMP's .gpl format or as CSV, according to the path's ending."""
    entries = zip(
        map(hex_of, palette.colours), palette.colours.tolist(), palette.shares.tolist(), strict=True
    )
    if path.suffix.lower() == ".gpl":
        lines = ["GIMP Palette", f"Name: {shortened(name, 80)}", "#"]
        lines += [f"{red:3} {green:3} {blue:3}\t{code}" for code, (red, green, blue), _ in entries]
    elif path.suffix.lower() == ".csv":
        lines = ["hex,red,green,blue,share"]
        lines += [",".join(map(str, [code, *colour, share])) for code, colour, share in entries]
    else:
        raise InputError(tr("{name}: A palette is saved as .gpl or .csv.", name=path.name))
    write_bytes(path, "\n".join([*lines, ""]).encode(errors="replace"))
