"""A short NumPy script that gives the numbers on show. Users' text is never part of it."""

from dataclasses import dataclass
from textwrap import dedent

import numpy as np

from pcaviz.model.results.base import ViewResult

HOLDS_DATA = "# These arrays are the data itself."
HOLDS_OTHER_ROWS = "# These arrays are the data itself, with the rows that are left out or new."
NO_RESAMPLING = "# This code leaves out the resampling, and all that comes from it.\n"
MOST_INLINE = 5000  # the most numbers that are written into the script itself
UNFITTED = "others"  # the name of the array of rows that are left out of the fit, or new


@dataclass(frozen=True)
class Script:
    """Python code, and the arrays that it needs, by their variable names."""

    arrays: dict[str, np.ndarray]
    body: str

    @property
    def needs_file(self) -> bool:
        """Tell whether the arrays are too large to write out, and so need an .npz file."""
        return sum(array.size for array in self.arrays.values()) > MOST_INLINE

    @property
    def has_unfitted_rows(self) -> bool:
        """Tell whether its arrays include rows that are left out of the fit, or new."""
        return UNFITTED in self.arrays

    def then(self, body: str, **arrays: np.ndarray) -> "Script":
        """Return the script with more code at its end, and with any arrays which that needs."""
        return Script(self.arrays | arrays, self.body + dedent(body))

    def text(self, file: str = "") -> str:
        """Return the source code, with its arrays written out or loaded from an .npz `file`."""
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
    """Return the script that reproduces a result's numbers, as its tab writes it."""
    state = result.state
    if state.shows_matrix and state.tab.matrix_script:
        return state.tab.matrix_script(result)
    script = state.tab.script(result)
    return script.then(NO_RESAMPLING) if state.tab.resamples and state.data.bootstrap else script
