"""The command line: a thin layer over the model."""

import argparse
import codecs
import gc
import os
import shlex
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from pcaviz.cli.parser import LineByLine, Parser, translate_argparse, with_negative_values_attached
from pcaviz.io.languages import LANGUAGES, speak, system_language
from pcaviz.support.errors import InputError
from pcaviz.text.lists import comma_joined
from pcaviz.text.wording import tr

COMMANDS = ("pca", "palette", "figure")
MOST_SPELLED = 30  # a hint that would list more columns than this says COLUMN instead
COLLECT_AFTER = 100_000  # new objects between garbage collections
ASCII_PUNCTUATION = str.maketrans("−–·×‘’“”\u202f", "--|x''\"\" ")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command that the arguments name, or else open the window. Return the exit status."""
    # Imports make many objects and almost no garbage, so collecting at Python's usual rate only
    # slows the start. An open window takes collection over: see ui/window/interpreter.py.
    gc.set_threshold(COLLECT_AFTER)
    _make_output_safe()
    words = with_negative_values_attached(list(sys.argv[1:] if arguments is None else arguments))
    language, words = _split_off_language(words)
    if "--json" in words:  # it is read by programs
        speak("en")
    else:
        speak(language or system_language())
    translate_argparse()

    name = words.pop(0) if words and words[0] in COMMANDS else ""
    command = import_module(f"pcaviz.cli.{name or 'window'}")
    parser = Parser(f"pcaviz {name}".strip(), formatter_class=LineByLine)
    parser.usage = f"%(prog)s {tr(command.USAGE)}"
    examples = "\n".join(f"  {line}" for line in command.EXAMPLES)
    parser.description = f"{tr(command.DESCRIPTION)}\n\n{tr('examples')}:\n{examples}"
    try:
        command.add_arguments(parser, words)
        language_help = tr("the language to speak, in place of the system’s")
        parser.add_argument("--language", choices=LANGUAGES, default=language, help=language_help)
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


def _split_off_language(words: list[str]) -> tuple[str | None, list[str]]:
    """Return the value of --language, and the other words. Help cannot be built without it."""
    parser = Parser("pcaviz", add_help=False, allow_abbrev=False)
    parser.add_argument("--language", choices=LANGUAGES)
    given, others = parser.parse_known_args(words)
    return given.language, others


def _make_output_safe() -> None:
    """Keep printing from failing where the output's encoding lacks a character."""
    codecs.register_error("plainer", _ascii_substitute)
    for stream in (sys.stdout, sys.stderr):  # a window with no console has neither
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="plainer")


def _ascii_substitute(error: Any) -> tuple[str, int]:
    """Return ASCII for the characters that could not be encoded, and where to resume.

    Punctuation gets a look-alike, so that a minus sign survives. Anything else is escaped, so that
    different names stay different.
    """
    text = error.object[error.start : error.end].translate(ASCII_PUNCTUATION)
    return text.encode("ascii", "backslashreplace").decode(), error.end


def _hint_for(error: InputError) -> str:
    """Return the answers that an error offers, written as command-line options in brackets."""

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
