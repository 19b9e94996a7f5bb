"""The command line: a thin layer over the model."""

import os
import sys
from collections.abc import Sequence

from pcaviz.cli import figure, palette, pca, window
from pcaviz.cli.arguments import Parser, hint_for
from pcaviz.core.errors import InputError

COMMANDS = {"pca": pca, "palette": palette, "figure": figure}


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    name = words.pop(0) if words and words[0] in COMMANDS else ""
    command = COMMANDS.get(name, window)
    parser = Parser(f"pcaviz {name}".strip(), description=command.__doc__)
    command.add_arguments(parser)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")  # names may not fit the console's encoding
    try:
        return int(command.run(parser.parse_intermixed_args(words)) or 0)
    except InputError as error:
        print("pcaviz:", *f"{error} {hint_for(error)}".split(), file=sys.stderr)
        return 1
    except BrokenPipeError:  # as when the output goes to `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
