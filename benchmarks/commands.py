"""Times whole commands, from the start of the process, against scripts that do the same."""

import os
import subprocess
import sys
import time
from contextlib import suppress

import numpy as np
import psutil

from benchmarks.files import file_for, gene_files
from benchmarks.inputs import SIZES, falling
from benchmarks.measure import (
    Cost,
    growth_line,
    growth_table,
    line,
    ms,
    race_line,
    race_table,
    table,
)

QUIT_WHEN_PAINTED = """
import os, {module} as module
def painted(self, event, paint=module.{widget}.paintEvent):
    paint(self, event)
    if {ready}:
        os._exit(0)
module.{widget}.paintEvent = painted
"""
OUR_WINDOW = (
    "import gc; gc.set_threshold(100_000)"  # as the command does, before it imports the canvas
    + QUIT_WHEN_PAINTED.format(
        module="pcaviz.ui.canvas.canvas", widget="Canvas", ready="self.shown"
    )
    + "import pcaviz.cli; pcaviz.cli.main([])"
)
BARE_WINDOW = (
    QUIT_WHEN_PAINTED.format(module="pyqtgraph", widget="PlotWidget", ready="True")
    + "module.plot([1, 3, 2]).resize(1280, 720); module.exec()"
)
PCA = """
import sys, pandas, sklearn.decomposition as d, sklearn.preprocessing as p
data = pandas.read_csv(sys.argv[1]).select_dtypes("number")
scores = d.PCA().fit_transform(p.StandardScaler().fit_transform(data))
"""
SCORES = PCA + "pandas.DataFrame(scores[:, :2]).to_csv(sys.argv[2])"
PLOT = """
import matplotlib; matplotlib.use("agg"); import matplotlib.pyplot as plt
plt.figure(figsize=(13.333, 7.5)); plt.scatter(*scores.T[:2], rasterized=len(scores) > 5000)
plt.savefig(sys.argv[2], dpi=200)
"""
FIGURE = PCA + PLOT
SQUARE = f"""
import sys, numpy, sklearn.decomposition as d
scores = d.PCA(10).fit_transform(numpy.load(sys.argv[1])){PLOT}"""
PALETTE = """
import sys, imagequant, PIL.Image
imagequant.quantize_pil_image(PIL.Image.open(sys.argv[1]), 0, 16).save(sys.argv[2])
"""
GENES = """
import sys, numpy as np, pandas as pd, sklearn.decomposition as d
counts, sheet = pd.read_csv(sys.argv[1], index_col=0), pd.read_csv(sys.argv[2], index_col=0)
{}
pca = d.PCA(2)
scores = pca.fit_transform(X)
pd.DataFrame(scores, counts.columns).join(sheet).to_csv("rows.csv")
pd.DataFrame(pca.components_.T, genes).to_csv("genes.csv")
"""
GENE_PEERS = {
    "data frames": """
logs = np.log2(1 + counts / counts.sum() * 1e6)
genes = logs.var(axis=1).nlargest(500).index
X = logs.loc[genes].T
""",
    "NumPy arrays": """
values = counts.to_numpy()
logs = np.log2(1 + values * (1e6 / values.sum(axis=0)))
kept = np.argsort(-logs.var(axis=1))[:500]
X, genes = logs[kept].T, counts.index[kept]
""",
}
GENE_JOB = """--transpose --transform log-cpm --most-variable 500 --scale center --keep 2
--row-table rows.csv --feature-table genes.csv --force --annotations"""
# For each command: its input file, its arguments, its output file and the peer's script.
COMMANDS = {
    "pca": ("plain.csv", "pca {}", "", PCA),
    "pca, saving scores": ("plain.csv", "pca {} --keep 2 --scores", "out.csv", SCORES),
    **{
        f"figure components, {form}": (
            "plain.csv",
            "figure components {} -o",
            f"out.{form}",
            FIGURE,
        )
        for form in ("png", "svg", "pdf")
    },
    "palette": ("photo.jpg", "palette {} -o", "out.png", PALETTE),
    **{
        f"figure {view}": ("array.npy", f"figure {view} {{}} -o", "out.png", None)
        for view in ("plane", "space", "algebra", "outliers", "clusters")
    },
    "pca, saving a workbook": ("plain.csv", "pca {} --keep 2 --workbook", "out.xlsx", None),
    "pca, saving figures": ("plain.csv", "pca {} --keep 2 --figures", "out.pdf", None),
    "figure reconstruct": ("images-idx3-ubyte", "figure reconstruct {} -o", "out.png", None),
    "figure routes": ("images-idx3-ubyte", "figure routes {} -o", "out.png", None),
    "figure palette": ("photo.jpg", "figure palette {} -o", "out.png", None),
    "figure of a lesson": ("lesson.pcaviz", "figure {} -o", "out.pdf", None),
}


def run(given):
    """Print tables for the gene job, a large square table, starting, idling and each command."""
    environment = os.environ | {"XDG_DATA_HOME": str(given.folder / "settings")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled already

    def python(*words):
        """Run Python with these arguments, and return its time and its peak memory."""
        cost, start = Cost(), time.perf_counter()
        process = psutil.Popen(
            [sys.executable, *words], cwd=given.folder, env=environment, stdout=subprocess.DEVNULL
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                cost.megabytes = max(cost.megabytes, process.memory_info().rss / 1e6)
            time.sleep(0.004)
        assert process.returncode == 0, words
        cost.seconds = time.perf_counter() - start
        return cost

    def race_commands(ours, peer, rounds):
        """Run our command and the peer's script (if any) in turn, and keep the best of each."""
        our_costs, peer_seconds = [], []
        for _ in range(rounds):
            our_costs.append(python(*ours))
            if peer:
                peer_seconds.append(python("-c", *peer).seconds)
        cost = min(our_costs, key=lambda cost: cost.seconds)
        cost.peer = min(peer_seconds, default=None)
        return cost

    if given.only.search("genes"):
        race_table("The gene job", "pandas and scikit-learn")
        for samples in (50, 500):
            counts, sheet = map(str, gene_files(given.folder, 60_000, samples))
            ours = ["-m", "pcaviz", "pca", counts, *GENE_JOB.split(), sheet]
            for name, steps in GENE_PEERS.items():
                peer = [GENES.format(steps), counts, sheet]
                race_line(f"60,000 genes x {samples}; {name}", race_commands(ours, peer, 3))
    if given.only.search("square"):
        path = given.folder / "square.npy"
        np.save(path, falling(5500, 4500))
        ours = f"-m pcaviz figure components --scale center --force -o out.png {path.name}".split()
        race_table("A large square table, to a saved figure", "scikit-learn and matplotlib")
        race_line("5,500 × 4,500", race_commands(ours, [SQUARE, path.name, "out.png"], 3))
    race_table("Starting", "A bare pyqtgraph window")
    race_line("To a painted view", race_commands(["-c", OUR_WINDOW], [BARE_WINDOW], 8))
    table("Left alone", "View", "Processor time until it rests, ms", "In the next 5 s, ms")
    for view in filter(given.only.search, ("plane", "palette", "routes")):
        process = psutil.Popen([sys.executable, "-m", "pcaviz", "--view", view], env=environment)
        while process.cpu_percent(1) > 10:
            pass
        busy = sum(process.cpu_times()[:2])
        time.sleep(5)
        line(view, ms(busy), ms(sum(process.cpu_times()[:2]) - busy))
        process.kill()
        process.wait()
    growth_table("Commands")
    for name in filter(given.only.search, COMMANDS):
        file, words, output, peer = COMMANDS[name]
        costs = []
        for path in (str(file_for(file, size, given)) for size in SIZES):
            ours = ["-m", "pcaviz", *(word.format(path) for word in words.split()), *output.split()]
            theirs = [peer, path, output] if peer else None
            costs.append(race_commands([*ours, "--force"], theirs, 2))
        growth_line(name, costs)
