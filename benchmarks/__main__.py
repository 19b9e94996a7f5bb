"""Times pcaviz beside its peers, and prints Markdown tables. It needs the "bench" extra."""

import argparse
import gc
import importlib
import os
import platform
import re
import sys
import tempfile
from pathlib import Path

PARTS = """
    pca views overview resampling groups gaps palette reading commands frames controls jobs
""".split()

parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument(
    "parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)"
)
parser.add_argument("--photos", type=Path, help="a folder of 0.4 MP photos (default: the samples)")
parser.add_argument(
    "--large-photo", type=Path, help="a camera's photo (default: an enlarged sample)"
)
parser.add_argument(
    "--only", type=re.compile, default="", help="only the rows that match this pattern"
)
parser.add_argument("--folder", type=Path, help="keep the input files here, for the next run")
given = parser.parse_args()
if unknown := set(given.parts) - set(PARTS):
    parser.error(f"there is no part {unknown.pop()}")
if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
gc.disable()  # as in the window
print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
with tempfile.TemporaryDirectory() as folder:
    given.folder = (given.folder or Path(folder)).resolve()
    for part in given.parts or PARTS:
        importlib.import_module(f"benchmarks.{part}").run(given)
        gc.collect()
