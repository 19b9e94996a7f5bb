"""Times PERMANOVA against vegan's adonis2, which it should beat 50 times over."""

import shutil
import subprocess

import numpy as np

from benchmarks.inputs import correlated
from benchmarks.measure import Cost, best, race_line, race_table, traced
from pcaviz.core.permanova import Design, permanova

ROWS, FEATURES, GROUPS, SHUFFLES = 1000, 25, 4, 999
# It prints the seconds that adonis2 takes, without R's start or the reading, and then F.
IN_R = f"""
cells <- as.matrix(read.table(file("stdin")))
group <- factor(cells[, 1])
values <- cells[, -1]
library(vegan)
took <- system.time(
    found <- adonis2(values ~ group, method = "euclidean", permutations = {SHUFFLES})
)
cat(took[["elapsed"]], found$F[1])
"""


def in_vegan(values, groups):
    """Return the seconds that adonis2 takes and its F, or None if R or vegan is absent."""
    if not shutil.which("Rscript"):
        return None
    if subprocess.run(["Rscript", "-e", "library(vegan)"], capture_output=True).returncode:
        return None
    cells = "\n".join(" ".join(map(str, row)) for row in np.column_stack([groups, values]))
    command = ["Rscript", "-e", IN_R]
    done = subprocess.run(command, input=cells + "\n", capture_output=True, text=True, check=True)
    return tuple(map(float, done.stdout.split()))


def run(_given):
    """Print the table, or a line that says why there is none."""
    values, groups = correlated(ROWS, FEATURES).astype(float), np.arange(ROWS) % GROUPS
    if (peer := in_vegan(values, groups)) is None:
        print("\nPERMANOVA is skipped: it needs Rscript, with the package vegan.")
        return

    def ours():
        return permanova(values, Design.of(groups), SHUFFLES)

    cost = Cost(best(ours), peer=peer[0])
    with traced(cost):
        assert np.isclose(ours().f, peer[1]), "the two disagree about F"
    race_table("PERMANOVA (the bar is 50×)", "adonis2")
    race_line(f"{ROWS:,} × {FEATURES}, {SHUFFLES} shuffles", cost)
