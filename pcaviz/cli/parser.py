"""Fits argparse to pcaviz: one-line errors, translated help, and values that start with a minus."""

import argparse
import re
import textwrap
from typing import NoReturn

from pcaviz.text.wording import msg, tr

ARGPARSE_MESSAGES = (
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
OPTION_NAME = re.compile(r"--?[a-z][\w-]*")
NEGATIVE_START = re.compile(r"-\.?\d")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Print the mistake on one line, without the usage text, and exit with status 2."""
        hint = tr("see {command} --help", command=self.prog)
        self.exit(2, f"pcaviz: {message} ({hint})\n")


class LineByLine(argparse.HelpFormatter):
    """Wraps each line of a description by itself, and leaves indented ones whole, to be copied."""

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        lines = text.split("\n")
        return "\n".join(line if line[:1] == " " else textwrap.fill(line, width) for line in lines)


def translate_argparse() -> None:
    """Make argparse's own headings and error messages follow pcaviz's language."""
    # This patch is needed because argparse has no public hook for these messages. It passes each
    # to gettext, under the name `_`, and gettext sees neither our catalogues nor --language.
    vars(argparse)["_"] = lambda text: tr(text) if text in ARGPARSE_MESSAGES else text


def with_negative_values_attached(words: list[str]) -> list[str]:
    """Rewrite `--missing-codes -99,-9` as `--missing-codes=-99,-9`, and likewise for any option.

    Before Python 3.14, argparse takes a word that starts with a minus for an option, unless the
    whole word is one number.
    """
    attached: list[str] = []
    for word in words:
        if attached and OPTION_NAME.fullmatch(attached[-1]) and NEGATIVE_START.match(word):
            attached[-1] += f"={word}"
        else:
            attached.append(word)
    return attached
