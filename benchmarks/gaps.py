"""Times the estimation of gaps against missMDA's imputePCA, if R has that package."""

import shutil
import subprocess

import numpy as np

from benchmarks.measure import best, line, ms, table, times
from pcaviz.core.gaps import fit_gap_model
from pcaviz.core.scalings import SCALINGS

ROWS, FEATURES, COMPONENTS, MISSING = 5000, 50, 5, 0.2
BAR = 10  # times as fast as missMDA
AGREEMENT = 1e-5
# With a threshold of 0, missMDA takes just so many rounds. It prints its best time in seconds.
PEER = """
given <- commandArgs(TRUE)
sizes <- as.integer(given[2:5])
X <- matrix(readBin(given[1], "double", sizes[1] * sizes[2]), sizes[1], byrow = TRUE)
fill <- function() missMDA::imputePCA(X, sizes[3], threshold = 0, maxiter = sizes[4])
writeBin(c(t(fill()$completeObs)), given[1])
cat(min(replicate(3, system.time(fill())[["elapsed"]])))
"""


def has_peer():
    """Tell whether Rscript is on the PATH, and can load missMDA."""
    if not shutil.which("Rscript"):
        return False
    loading = subprocess.run(["Rscript", "-e", "library(missMDA)"], capture_output=True)
    return loading.returncode == 0


def by_missmda(values, rounds, folder):
    """Return the table as missMDA completes it in so many rounds, and the seconds that takes."""
    folder.mkdir(parents=True, exist_ok=True)
    script, path = folder / "gaps.R", folder / "gaps.bin"
    script.write_text(PEER)
    values.tofile(path)
    words = ["Rscript", script, path, *values.shape, COMPONENTS, rounds]
    done = subprocess.run(list(map(str, words)), capture_output=True, check=True)
    return np.fromfile(path).reshape(values.shape), float(done.stdout)


def run(given):
    """Print both times for the same rounds, and then for more until the two agree."""
    if not has_peer():
        print("\nGaps: skipped, since no Rscript with missMDA is on the PATH.")
        return
    random, scaling = np.random.default_rng(0), SCALINGS["standardize"]
    values = random.normal(size=(ROWS, COMPONENTS)) @ random.normal(size=(COMPONENTS, FEATURES))
    values += random.normal(size=values.shape)
    values[random.random(values.shape) < MISSING] = np.nan
    model = fit_gap_model(values, COMPONENTS, scaling)
    ours = best(lambda: fit_gap_model(values, COMPONENTS, scaling).filled(values))
    table("Gaps", "Work", "pcaviz, ms", "missMDA, ms", "Ratio", "Bar", "Greatest difference")
    # pcaviz extrapolates from round to round, so the peer needs more rounds for the same answer.
    for rounds in range(model.rounds, 10 * model.rounds, model.rounds // 2):
        completed, theirs = by_missmda(values, rounds, given.folder)
        difference = np.abs(completed - model.filled(values)).max()
        line(
            f"{ROWS:,} × {FEATURES}, {MISSING:.0%} gaps, {rounds} rounds of missMDA",
            ms(ours),
            ms(theirs),
            times(theirs / ours),
            f"{BAR}×, {'met' if theirs / ours >= BAR else 'not met'}",
            f"{difference:.0e}",
        )
        if difference < AGREEMENT:
            break
