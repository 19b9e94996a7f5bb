"""Makes an option of a setting, and a value of what is typed for it."""

import argparse
from typing import Any, get_args, get_origin

from pcaviz.support.errors import InputError
from pcaviz.support.settings import ANY_COUNT, Setting
from pcaviz.text.wording import tr

SEPARATORS = ",;/"  # between values, between rows of values, and between lists of rows


def flag_of(path: str) -> str:
    """Return the option for a setting's path, such as "--per-page" or "-k"."""
    name = path.rpartition(".")[2].replace("_", "-")
    return f"-{name}" if name == "k" else f"--{name}"


def add_option(group: Any, flag: str, setting: Setting, hidden: bool = False) -> None:
    """Add an option for a setting to a parser or group.

    Its text is stored under `flag`, unparsed.
    """
    keywords: dict[str, Any] = {
        "metavar": {int: "N", float: "X", str: "NAME"}.get(setting.kind, "A,B")
    }
    if setting.kind is bool:
        keywords = {"action": argparse.BooleanOptionalAction}
    elif setting.choices:
        keywords = {
            "metavar": ("," if get_args(setting.kind) else "|").join(map(str, setting.choices))
        }
    text = argparse.SUPPRESS if hidden else _help_of(setting).replace("%", "%%")
    group.add_argument(flag, dest=flag, help=text, **keywords)


def value_of(flag: str, setting: Setting, typed: str | bool) -> Any:
    """Convert what was typed for an option to the setting's type, or raise ArgumentError."""
    for value, title in (setting.choices or {}).items():  # a choice also goes by its title
        if isinstance(typed, str) and typed.lower() == title.lower():
            typed = str(value) if setting.kind is int else value
    try:
        value = typed if isinstance(typed, bool) else _parsed(typed, setting.kind)
        setting.check(value, flag)
    except InputError as problem:
        raise argparse.ArgumentError(None, str(problem)) from None
    except ValueError:
        text = tr("{option} cannot be “{value}”.", option=flag, value=typed)
        raise argparse.ArgumentError(None, f"{text} {_help_of(setting)}") from None
    return value


def _parsed(text: str, kind: Any) -> Any:
    """Convert text to the type `kind`, which may be a nested tuple or set."""
    if not (inner := get_args(kind)):
        return kind(text.strip())
    parts = list(filter(None, text.split(SEPARATORS[_depth(kind) - 1])))
    any_length = len(inner) == 1 or inner[1] is ...
    kinds = (inner[0],) * len(parts) if any_length else inner
    return get_origin(kind)(_parsed(*pair) for pair in zip(parts, kinds, strict=True))


def _depth(kind: Any) -> int:
    """Return how deeply a type nests: 0 for int, 1 for tuple[int, ...], and so on."""
    return 1 + _depth(get_args(kind)[0]) if get_args(kind) else 0


def _help_of(setting: Setting) -> str:
    """Return an option's help: the setting's label, explanation, range and tabs."""
    parts = [tr(setting.label), tr(setting.help)]
    if setting.between and setting.between != ANY_COUNT:
        parts.append(tr("From {low} to {high}", low=setting.between[0], high=setting.between[1]))
    if setting.tabs:
        parts.append(tr("For --mode {tabs}", tabs=", ".join(setting.tabs.split())))
    return " ".join(f"{part}." for part in parts if part)
