"""PyInstaller's recipe for the folder. build.py runs it."""

import json
import re
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

UNUSED_MODULES = """
    av pillow_heif pyarrow traitlets tkinter readline curses sqlite3 ssl setuptools pip pytest _pytest hypothesis babel
    IPython ipykernel jedi pygments matplotlib openpyxl odf psutil
    scipy.cluster
    pyqtgraph.examples pyqtgraph.opengl pyqtgraph.jupyter PySide6.QtNetwork PySide6.QtDBus
""".split()
UNUSED_FILES = re.compile(
    r"""opengl32sw | Qt6?(Quick|Qml|Pdf|Network|VirtualKeyboard|EglF)
    | plugins/(tls|networkinformation|generic|egldeviceintegrations|platformthemes/libqgtk)
    | platforms/(lib)?q(direct2d|minimal|vnc|linuxfb|eglfs|vkkhr)
    | translations/(?!qtbase_(pt_BR|es|zh_CN)\.)
    | pyqtgraph/(examples|icons/peegee) | rdata/tests | __pycache__""",
    re.VERBOSE,
)
SYSTEM = ("/lib", "/usr/lib/x86", "/usr/lib/aarch", "/usr/lib64")
WITH_DATA = ("pcaviz", "chardet", "ziamath", "ziafont", "latex2mathml")

found = Analysis(
    ["launcher.py"],
    hiddenimports=[name for own in (*WITH_DATA, "pyreadstat") for name in collect_submodules(own)],
    datas=[entry for own in WITH_DATA for entry in collect_data_files(own)],
    excludes=UNUSED_MODULES,
    noarchive=sys.platform != "linux",  # or each of the two programs would hold every module
)
binaries, datas = (
    [entry for entry in entries if not UNUSED_FILES.search(Path(entry[0]).as_posix())]
    for entries in (found.binaries, found.datas)
)
if sys.platform == "linux":
    # Only the system's libraries that are still needed, and no links, which a stick cannot hold.
    datas, every = [e for e in datas if e[2] != "SYMLINK"], {e[0]: e for e in binaries}
    binaries = [e for e in binaries if e[2] != "SYMLINK" and not e[1].startswith(SYSTEM)]
    needed = {name for entry in binaries for name, _ in get_imports(entry[1])}
    needed |= {name for name in every if name.startswith("libpython")}
    binaries += [e for name, e in every.items() if name in needed and e[1].startswith(SYSTEM)]
modules = PYZ(found.pure)
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console)
    for name, console in (("pcaviz", True), ("pcaviz-gui", False))
    if console or sys.platform != "linux"
]
folder = COLLECT(*programs, binaries, datas, name="pcaviz")
if sys.platform == "darwin":
    lessons = {"CFBundleTypeExtensions": ["pcaviz", "csv"], "CFBundleTypeRole": "Editor"}
    plist = {"CFBundleExecutable": "pcaviz-gui", "CFBundleDocumentTypes": [lessons]}
    BUNDLE(folder, name="pcaviz.app", info_plist=plist | {"LSBackgroundOnly": False})
sources = [source for _, source, _ in (*found.pure, *binaries) if source]
Path(workpath, "sources.json").write_text(json.dumps(sources), "utf-8")
