"""Switches the program's language, and finds the one that the system asks for."""

import locale
import os
import re
import sys
from collections.abc import Iterable
from gettext import GNUTranslations
from typing import NamedTuple

from pcaviz.io.bundled import resource
from pcaviz.support.cache import forget_all
from pcaviz.text.wording import ENGLISH, use_catalogue

NARROW_SPACE = "\u202f"  # a comma would be read as the decimal mark
TRADITIONAL = re.compile(r"zh.(?:Hant|TW|HK|MO)")  # only Simplified Chinese is supported


class Language(NamedTuple):
    name: str
    locale: str  # Qt's name for it, which chooses the translation of Qt's own dialogs
    thousands: str  # the mark that groups digits


LANGUAGES = {
    "en": Language("English", "en", ","),
    "pt": Language("Português", "pt_BR", NARROW_SPACE),
    "es": Language("Español", "es", NARROW_SPACE),
    "zh": Language("简体中文", "zh_CN", ","),
}
_current_code = "en"


def spoken() -> str:
    """Return the code of the language in use, such as "en"."""
    return _current_code


def speak(code: str) -> None:
    """Switch all messages to the language with this code, and empty the caches."""
    global _current_code
    if code == _current_code:
        return
    catalogue = ENGLISH
    if code != "en":
        with resource(f"locale/{code}.mo").open("rb") as file:
            catalogue = GNUTranslations(file)
    use_catalogue(catalogue, LANGUAGES[code].thousands)
    forget_all()  # results are kept with their words
    _current_code = code


def first_supported_language(tags: Iterable[str]) -> str:
    """Return the code of the first supported language among tags such as "pt_BR", or "en"."""
    codes = (re.split("[-_.@]", tag)[0] for tag in tags if not TRADITIONAL.match(tag))
    return next((code for code in codes if code in LANGUAGES), "en")


def system_language() -> str:
    """Return the code of the system's language, found as gettext's programs find it.

    The window asks Qt instead, which knows a Mac's settings too.
    """
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if tags := os.getenv(variable):
            return first_supported_language(tags.split(":"))
    if sys.platform == "win32":
        import ctypes

        number = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return first_supported_language([locale.windows_locale.get(number, "")])
    return "en"
