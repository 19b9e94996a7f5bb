"""The default command, which opens the window."""

import argparse
from pathlib import Path

from pcaviz import __version__
from pcaviz.cli.qt import check_display
from pcaviz.model.state.views import VIEWS
from pcaviz.text.wording import msg, tr

DESCRIPTION = msg(
    "Makes PCA and K-means visible. The commands pca, palette and figure need no display."
)


def add_arguments(parser: argparse.ArgumentParser, words: list[str]) -> None:
    parser.add_argument(
        "file", metavar="FILE", nargs="?", type=Path, help=tr("a file, folder or lesson to open")
    )
    parser.add_argument("--view", choices=VIEWS, help=tr("the view to start in"))
    parser.add_argument("--version", action="version", version=f"pcaviz {__version__}")
    parser.epilog = tr("See also: pcaviz pca --help, pcaviz palette --help, pcaviz figure --help")


def run(given: argparse.Namespace) -> None:
    """Open the window, and return when it is closed."""
    check_display()
    from pcaviz.ui.window.app import run_window

    run_window(given.file, given.view, given.language)
