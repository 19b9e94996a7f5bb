"""The default command, which opens the window."""

import argparse
from pathlib import Path

from pcaviz import __version__
from pcaviz.cli.qt import check_display
from pcaviz.model.state.views import VIEWS
from pcaviz.text.wording import msg, tr

USAGE = msg("[FILE] [options]")
DESCRIPTION = msg(
    "Open a window that shows what PCA and K-means say about a table, an array or some pictures."
    " The commands pca, palette and figure do the same work with no display."
)
EXAMPLES = ("pcaviz mydata.csv", "pcaviz mydata.csv --view clusters", "pcaviz pca mydata.csv")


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
