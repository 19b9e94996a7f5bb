"""Makes PCA and K-means visible. The commands pca, palette and figure need no display."""

import argparse
from pathlib import Path

from pcaviz import __version__
from pcaviz.cli.qt import check_display
from pcaviz.model.views import VIEWS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", nargs="?", type=Path, help="a file, folder or lesson to open"
    )
    parser.add_argument("--view", choices=VIEWS, help="the view to start in")
    parser.add_argument("--version", action="version", version=f"pcaviz {__version__}")
    parser.epilog = "See also: pcaviz pca --help, pcaviz palette --help, pcaviz figure --help"


def run(given: argparse.Namespace) -> int:
    check_display()
    from pcaviz.ui.app import run_window

    return run_window(given.file, given.view)
