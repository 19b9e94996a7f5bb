"""A small study, and later versions of its file, for the tests of replacing data."""

import numpy as np

HEADER = ["id", "kind", "a", "b", "c", "d"]


def study(count=24, seed=0):
    """Return rows of cells: a name, one of two kinds, and four correlated measurements."""
    random = np.random.default_rng(seed)
    values = random.normal(size=(count, 4)) + random.normal(size=(count, 1)) * [3, 2, -2, 0] + 20
    return [[f"s{n + 1}", "xy"[n % 2], *(f"{v:.4f}" for v in row)] for n, row in enumerate(values)]


def csv(rows, header=HEADER, columns=None):
    """Return the text of a file with these rows, and with only the numbered `columns` if given."""
    columns = columns or range(len(header))
    return "".join(",".join(row[c] for c in columns) + "\n" for row in [header, *rows])


def revised_study():
    """Return the study reversed, without s2, with five more rows, and with b of s5 corrected."""
    rows = study() + [[f"s{25 + n}", *row[1:]] for n, row in enumerate(study(5, seed=1))]
    rows[4][3] = "21.5"
    del rows[1]
    return rows[::-1]
