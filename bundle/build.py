"""Builds dist/pcaviz, a folder that needs no Python, and packs it.

Run it from the project's root, after `python -m pip install ".[folder]"`.
"""

import json
import platform
import shutil
import subprocess
import sys
from importlib.metadata import distributions, version
from pathlib import Path

import PyInstaller.__main__

HERE, DIST = Path(__file__).parent, Path("dist")
MOST_MEGABYTES = 120
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")


def licences_of_packages(bundled):
    """Yield (destination, source) for the licence files of each bundled package."""
    for package in distributions():
        files = package.files or []
        if package.name != "pcaviz" and any(str(file.locate()) in bundled for file in files):
            for file in files:
                words = ("licen", "copying", "notice", "metadata")
                if ".dist-info" in file.parts[0] and any(w in str(file).lower() for w in words):
                    yield Path(package.name, *file.parts[1:]), file.locate()


def licences_of_python():
    """Yield (destination, source) for Python's own licence files."""
    base = Path(sys.base_prefix)
    for file in (*base.glob("LICENSE*"), *base.glob("lib/python3*/LICENSE.txt")):
        yield Path("Python", file.name), file


def licences_of_system_libraries(bundled):
    """Yield (destination, source) for the licences of bundled Debian or Ubuntu libraries."""
    if not shutil.which("dpkg-query") or SYSTEM != "linux":
        return
    names = [f"*/{Path(file).name}" for file in bundled if file.startswith(("/lib", "/usr/lib"))]
    owners = subprocess.run(["dpkg-query", "-S", *names], capture_output=True, text=True).stdout
    for package in {line.partition(":")[0] for line in owners.splitlines()}:
        if (file := Path("/usr/share/doc", package, "copyright")).exists():
            yield Path(package, "copyright"), file
    yield from ((Path("common", f.name), f) for f in Path("/usr/share/common-licenses").iterdir())


def build():
    """Build the program's folder, add the licences, and return the path of its archive."""
    PyInstaller.__main__.run(["--noconfirm", "--log-level=WARN", str(HERE / "pcaviz.spec")])
    folder = DIST / ("pcaviz.app" if SYSTEM == "macos" else "pcaviz")
    bundled = set(json.loads(Path("build/pcaviz/sources.json").read_text("utf-8")))
    resources = folder / "Contents/Resources" if SYSTEM == "macos" else folder
    licences = resources / "licences"
    shutil.copytree(HERE / "licences", licences)
    for name, file in (
        *licences_of_packages(bundled),
        *licences_of_python(),
        *licences_of_system_libraries(bundled),
    ):
        (licences / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, licences / name)
    if SYSTEM == "macos":  # the licences came after PyInstaller had signed it
        subprocess.run(["codesign", "--force", "--deep", "--sign", "-", folder], check=True)
    name = f"pcaviz-{version('pcaviz')}-{SYSTEM}-{platform.machine().lower()}"
    form = "zip" if SYSTEM == "windows" else "xztar"  # a zip would lose the links and the modes
    return Path(shutil.make_archive(str(DIST / name), form, DIST, folder.name))


if __name__ == "__main__":
    packed = build()
    megabytes = packed.stat().st_size / 1e6
    print(f"{packed.name}: {megabytes:.0f} MB")
    sys.exit(f"That is over {MOST_MEGABYTES} MB." if megabytes > MOST_MEGABYTES else 0)
