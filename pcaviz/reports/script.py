"""A short NumPy script that gives the numbers on show. Users' text is never part of it."""

from dataclasses import dataclass
from textwrap import dedent

import numpy as np

from pcaviz.model.results.base import ViewResult

HOLDS_DATA = "# These arrays are the data itself."
HOLDS_OTHER_ROWS = "# These arrays are the data itself, with the rows that are left out or new."
MOST_INLINE = 5000
UNFITTED = "others"  # the name of the array of such rows


@dataclass(frozen=True)
class Script:
    arrays: dict[str, np.ndarray]
    body: str

    @property
    def needs_file(self) -> bool:
        return sum(array.size for array in self.arrays.values()) > MOST_INLINE

    @property
    def has_unfitted_rows(self) -> bool:
        """Whether its arrays include rows that are left out of the fit, or new."""
        return UNFITTED in self.arrays

    def then(self, body: str, **arrays: np.ndarray) -> "Script":
        return Script(self.arrays | arrays, self.body + dedent(body))

    def text(self, file: str = "") -> str:
        """The script with its arrays written out, or else loaded from an .npz file."""
        lines = ["import numpy as np", ""]
        if self.arrays:
            lines.append(HOLDS_OTHER_ROWS if self.has_unfitted_rows else HOLDS_DATA)
        if file:
            lines.append(f"arrays = np.load({file!r})")
        for name, array in self.arrays.items():
            value = f"arrays[{name!r}]" if file else repr(array.tolist())
            lines.append(f"{name} = np.array({value}, dtype=float)")
        return "\n".join(lines) + "\n" + self.body


def script_of(result: ViewResult) -> Script:
    return result.state.tab.script(result)
