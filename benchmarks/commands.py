"""Whole commands, from the start of the process, against short scripts that do the like."""

import os
import subprocess
import sys
from functools import partial

from benchmarks.measure import best, line, ms, table
from benchmarks.reading import make_files

QUIT_WHEN_PAINTED = """
import os, {module} as module
def painted(self, event, paint=module.{widget}.paintEvent):
    paint(self, event)
    if {ready}:
        os._exit(0)
module.{widget}.paintEvent = painted
"""
OUR_WINDOW = (
    QUIT_WHEN_PAINTED.format(module="pcaviz.ui.canvas", widget="Canvas", ready="self.shown")
    + "import pcaviz.cli; pcaviz.cli.main([])"
)
BARE_WINDOW = (
    QUIT_WHEN_PAINTED.format(module="pyqtgraph", widget="PlotWidget", ready="True")
    + "module.plot([1, 3, 2]).resize(1280, 720); module.exec()"
)
PCA = """
import sys, pandas, sklearn.decomposition as d, sklearn.preprocessing as p
data = pandas.read_csv(sys.argv[1]).select_dtypes("number")
model = d.PCA()
scores = model.fit_transform(p.StandardScaler().fit_transform(data))
"""
FIGURE = f"""{PCA}
import matplotlib; matplotlib.use("agg"); import matplotlib.pyplot as plt
plt.figure(figsize=(13.333, 7.5)); plt.scatter(*scores.T[:2]); plt.savefig(sys.argv[2], dpi=200)
"""
PALETTE = """
import sys, imagequant, PIL.Image
imagequant.quantize_pil_image(PIL.Image.open(sys.argv[1]), 0, 16).save(sys.argv[2])
"""


def run(given):
    make_files(given.folder, given.large_photo)
    environment = os.environ | {"XDG_DATA_HOME": str(given.folder / "settings")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled already

    def python(*words):
        return partial(
            subprocess.run,
            [sys.executable, *words],
            cwd=given.folder,
            env=environment,
            check=True,
            capture_output=True,
        )

    def ours(*words):
        return python("-m", "pcaviz", *words)

    table("Commands", "Work", "pcaviz", "Peer", "Ratio")
    for name, mine, theirs in [
        (
            "Start to a painted view; a bare pyqtgraph window",
            python("-c", OUR_WINDOW),
            python("-c", BARE_WINDOW),
        ),
        *(
            (f"pca, {file}; pandas and scikit-learn", ours("pca", file), python("-c", PCA, file))
            for file in ("150 rows.csv", "150 MB.csv")
        ),
        *(
            (
                f"figure, {file}, {out[2:]}; matplotlib",
                ours("figure", "components", file, "-o", out, "--force"),
                python("-c", FIGURE, file, out),
            )
            for file, out in [
                ("150 rows.csv", "a.png"),
                ("150 rows.csv", "a.svg"),
                ("15 MB.csv", "a.pdf"),
            ]
        ),
        (
            "palette, large.jpg; libimagequant",
            ours("palette", "large.jpg", "-o", "a.png", "--force"),
            python("-c", PALETTE, "large.jpg", "a.png"),
        ),
    ]:
        took, peer = best(mine, 3), best(theirs, 3)
        line(name, ms(took), ms(peer), f"{peer / took:.2f}×")
