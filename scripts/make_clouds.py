"""Writes the clouds in resources/clouds. Run it from the project's root."""

import csv
from pathlib import Path

import numpy as np

from pcaviz.core.geometry import direction, tilted

SOLID = ("x1", "x2", "x3")  # z would read as a score
random = np.random.RandomState(3)


def blob(size, centre, spreads, degrees=0):
    """Return normally distributed points about a centre, with their axes at an angle."""
    axes = direction(np.array([degrees, degrees + 90]))
    return centre + random.standard_normal((size, 2)) * spreads @ axes


def ring(size, radius, spread):
    """Return points scattered about a circle whose centre is (5, 5)."""
    around = direction(np.linspace(0, 360, size, endpoint=False) + random.normal(0, 2, size))
    return 5 + around * random.normal(radius, spread, (size, 1))


def write(name, groups, columns=("x", "y")):
    """Write groups of points to a cloud's CSV file, with a "group" column if there are several."""
    with Path(f"resources/clouds/{name}.csv").open("w", newline="") as file:
        rows = csv.writer(file, lineterminator="\n")
        labelled = len(groups) > 1
        rows.writerow([*columns, "group"] if labelled else columns)
        for letter, points in zip("ABC", groups, strict=False):
            for point in points:
                cells = [f"{value:.2f}" for value in point]
                rows.writerow([*cells, letter] if labelled else cells)


write("outlier", [np.vstack([blob(24, (4, 3), (1.4, 0.3), 20), [[1.0, 12.0]]])])
heights = random.normal(1.72, 0.09, 50)
weights = 70 + 85 * (heights - 1.72) + random.normal(0, 6, 50)
write("units", [np.column_stack([weights, heights])], ("weight (kg)", "height (m)"))
write("ring", [ring(60, 3, 0.15)])
write("classes", [blob(40, (5.7, 4.8), (2.6, 0.25), 20), blob(40, (6.3, 3.2), (2.6, 0.25), 20)])
write("blobs", [blob(50, centre, (0.85, 0.75)) for centre in [(2.5, 3), (9, 2.8), (6, 6.5)]])
write("rings", [ring(40, 0.7, 0.15), ring(70, 2.4, 0.12), ring(110, 4, 0.12)])
write(
    "unequal", [blob(260, (4, 5), (1.5, 1.5)), blob(15, (9.5, 6.2), 0.3), blob(15, (9.5, 3.8), 0.3)]
)
write("stretched", [blob(70, (6 - 0.6 * n, 4 + 1.5 * n), (2.8, 0.2), 22) for n in (-1, 0, 1)])
write("pancake", [5 + random.standard_normal((70, 3)) * (2.2, 1.4, 0.45) @ tilted(-15, 28)], SOLID)
# A roll, with each third of its length in a group, to show which parts land on each other.
around, along = np.sort(random.uniform(-170, 170, 180)), random.uniform(-3.6, 3.6, 180)
roll = np.column_stack([direction(around)[:, 1] * 2.2, along, direction(around)[:, 0] * 2.2])
write("sheet", np.split(5 + roll + random.normal(0, 0.06, roll.shape), 3), SOLID)
# Of 30 directions, the classes differ along the one with the least variance.
spreads, rotation = np.geomspace(4, 0.6, 30), np.linalg.qr(random.standard_normal((30, 30)))[0]
spreads[-1], shift = 0.25, 0.5 * np.eye(30)[-1]
faint = [
    (random.standard_normal((400, 30)) * spreads + side * shift) @ rotation for side in (-1, 1)
]
write("faint", faint, [f"x{n + 1}" for n in range(30)])
