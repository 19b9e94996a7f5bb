"""The command line: a thin layer over the model."""

import argparse
import codecs
import gc
import os
import re
import shlex
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from pcaviz.io.languages import LANGUAGES, speak, system_language
from pcaviz.support.errors import InputError
from pcaviz.text.lists import comma_joined
from pcaviz.text.wording import msg, tr

COMMANDS = ("pca", "palette", "figure")
MOST_SPELLED = 30  # columns in a hint
COLLECT_AFTER = 100_000  # new objects; at Python's usual few, collections slow the imports
PLAINER = str.maketrans("−–·×‘’“”\u202f", "--|x''\"\" ")
# argparse has these in English alone, and looks each up by its function `_`.
OF_ARGPARSE = (
    msg("usage: "),
    msg("positional arguments"),
    msg("options"),
    msg("show this help message and exit"),
    msg("show program's version number and exit"),
    msg("unrecognized arguments: %s"),
    msg("the following arguments are required: %s"),
    msg("argument %(argument_name)s: %(message)s"),
    msg("invalid choice: %(value)r (choose from %(choices)s)"),
    msg("invalid %(type)s value: %(value)r"),
    msg("expected one argument"),
)


class Parser(argparse.ArgumentParser):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._negative_number_matcher = re.compile(r"-\.?\d")  # "-99,-9" is a value, as from 3.14

    def error(self, message: str) -> NoReturn:
        hint = tr("see {command} --help", command=self.prog)
        self.exit(2, f"pcaviz: {message} ({hint})\n")


def main(arguments: Sequence[str] | None = None) -> int:
    codecs.register_error("plainer", _plainer)
    for stream in (sys.stdout, sys.stderr):  # a window with no console has neither
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="plainer")
    words = list(sys.argv[1:] if arguments is None else arguments)
    (early := Parser("pcaviz", add_help=False, allow_abbrev=False)).add_argument(
        "--language", choices=LANGUAGES
    )
    chosen, words = early.parse_known_args(words)
    speak("en" if "--json" in words else chosen.language or system_language())  # programs read JSON
    name = words.pop(0) if words and words[0] in COMMANDS else ""
    vars(argparse)["_"] = lambda text: tr(text) if text in OF_ARGPARSE else text
    if name:
        gc.set_threshold(COLLECT_AFTER)
    command = import_module(f"pcaviz.cli.{name or 'window'}")
    parser = Parser(f"pcaviz {name}".strip(), description=tr(command.DESCRIPTION))
    command.add_arguments(parser, words)
    language = tr("the language to speak, in place of the system’s")
    parser.add_argument("--language", choices=LANGUAGES, default=chosen.language, help=language)
    try:
        return int(command.run(parser.parse_intermixed_args(words)) or 0)
    except argparse.ArgumentError as error:
        parser.error(str(error))
    except InputError as error:
        print("pcaviz:", *f"{error} {_hint_for(error)}".split(), file=sys.stderr)
        return 1
    except BrokenPipeError:  # as when the output goes to `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130


def _plainer(error: Any) -> tuple[str, int]:
    """For a pipe that is not UTF-8. A minus sign must survive, and a name must stay itself."""
    text = error.object[error.start : error.end].translate(PLAINER)
    return text.encode("ascii", "backslashreplace").decode(), error.end


def _hint_for(error: InputError) -> str:
    """The ways out of an ambiguity, as options."""

    def spelled(option: str, value: Any) -> str:
        flag = f"--{option.replace('_', '-')}"
        if isinstance(value, bool):
            return flag if value else f"--no-{flag[2:]}"
        if isinstance(value, tuple):
            value = comma_joined(value) if len(value) <= MOST_SPELLED else tr("COLUMN")
        return f"{flag} {shlex.quote(str(value))}"

    ways = [
        f"{text}: {' '.join(spelled(*change) for change in answer.items())}"
        for text, answer in error.answers.items()
    ]
    return f"({'; '.join(ways)})" if ways else ""
