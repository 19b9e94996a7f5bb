"""How messages are translated, and how numbers and lists are written for people.

A message is a whole sentence with named placeholders. Babel finds those in calls of `tr`, `ntr`,
`say`, `msg` and `plural`.
"""

import math
from collections.abc import Callable, Sequence
from gettext import NullTranslations
from numbers import Integral, Real
from typing import Any

Say = Callable[..., str]  # `tr` for people, or `english` for files

USUAL_TARGETS = (0.9, 0.95, 0.99)  # shares of the variance
SHARE_TOLERANCE = 1e-12  # an exact half may be computed as 0.4999999999999999
ENGLISH = NullTranslations()
_catalogue, _thousands = ENGLISH, ","


class Message(str):
    """Translated text that remembers its source, and so can be said in another language."""

    forms: tuple[str, ...]  # with the plural, if it has one
    values: dict[str, Any]


def use_catalogue(catalogue: NullTranslations, thousands: str = ",") -> None:
    global _catalogue, _thousands
    _catalogue, _thousands = catalogue, thousands


def tr(message: str, /, **values: object) -> str:
    """The message in the user's language. Numbers among the values are written for people."""
    return _said(_catalogue, (message,), values) if message else ""


def ntr(one: str, many: str, n: int, /, **values: object) -> str:
    """The same, for a message that depends on the count `{n}`."""
    return _said(_catalogue, (one, many), values | {"n": n})


def retold(text: str) -> str:
    """In the present language, if it is one of the program's messages."""
    return _said(_catalogue, text.forms, text.values) if isinstance(text, Message) else text


def in_english(text: str) -> str:
    """What a message is known by in saved files, whichever language they were made in."""
    if _catalogue is ENGLISH or not isinstance(text, Message):
        return text
    return _said(ENGLISH, text.forms, text.values)


def known_as(text: str, english: str) -> str:
    """Text that was put together from messages, with the same done to their English."""
    message = Message(text)
    message.forms, message.values = (english,), {}
    return message


def english(message: str, /, **values: object) -> str:
    """Headings in files are never translated, since programs read them."""
    return message.format_map(values)


def msg(message: str) -> str:
    """Mark a message in a constant. It goes through `tr` when it is shown."""
    return message


def plural(one: str, many: str) -> tuple[str, str]:
    return one, many


def _said(catalogue: NullTranslations, forms: tuple[str, ...], values: dict[str, Any]) -> Message:
    def shown(value: object) -> object:
        if isinstance(value, Message):
            return _said(catalogue, value.forms, value.values)
        if isinstance(value, Real):
            return fixed(int(value)) if isinstance(value, Integral) else number(float(value))
        return value

    one, *many = forms
    text = catalogue.ngettext(one, many[0], int(values["n"])) if many else catalogue.gettext(one)
    text = text.format_map({name: shown(v) for name, v in values.items()}) if values else text
    message = Message(text if catalogue is _catalogue else text.replace(_thousands, ","))
    message.forms, message.values = forms, values
    return message


def written(value: float, form: str) -> str:
    """Every number that people read passes through here."""
    return format(value, form).replace("-", "−").replace(",", _thousands)


def fixed(value: float, decimals: int = 0) -> str:
    return written(value, f",.{decimals}f")


def percent(share: float, decimals: int = 1, targets: Sequence[float] = (1,)) -> str:
    """Write a share to the nearest, with more digits only if it would seem to reach a target."""
    for target in targets:
        while share < target - SHARE_TOLERANCE and round(share, decimals + 2) >= target:
            decimals += 1
    return written(share, f".{decimals}%")


def number(value: float, digits: int = 4) -> str:
    """About `digits` significant digits, but never fewer than the whole part has."""
    if value == 0 or not math.isfinite(value):
        return {math.inf: "∞", 0: "0"}.get(value, "–")
    if not 1e-4 <= abs(value) < 1e12:
        return written(value, f".{digits - 1}e")
    rounded = float(f"{value:.{digits}g}")  # 0.99999 has the digits of 1.000
    return fixed(value, max(0, digits - 1 - math.floor(math.log10(abs(rounded)))))


def share_kept(share: float, targets: Sequence[float] = ()) -> str:
    """Write a share of the variance, in the one way that sentences and tables all use."""
    if share >= 1 - SHARE_TOLERANCE:
        return percent(1, 0)
    return percent(share, 4 if 0 < share < 0.001 else 2, (*USUAL_TARGETS, 1, *targets))


def pc(component: int, say: Say = tr) -> str:
    """The name of a component, which is counted from 0."""
    return say("PC{number}", number=str(component + 1))


COUNTS = {
    "row": plural("{n} row", "{n} rows"),
    "column": plural("{n} column", "{n} columns"),
    "image": plural("{n} image", "{n} images"),
    "feature": plural("{n} feature", "{n} features"),
    "component": plural("{n} component", "{n} components"),
    "score": plural("{n} score", "{n} scores"),
    "colour": plural("{n} colour", "{n} colours"),
    "byte": plural("{n} byte", "{n} bytes"),
}


def counted(count: int, noun: str) -> str:
    """For a label, or a sentence's second count. No other word may depend on it."""
    return ntr(*COUNTS[noun], count)


def listed(items: Sequence[object], most: int = 6, total: int = 0) -> str:
    """`total` is for a list of which only the start is given."""
    shown = ", ".join(shortened(str(item)) for item in items[:most])
    if (more := max(len(items), total) - most) <= 0:
        return shown
    return ntr("{items} and {n} more", "{items} and {n} more", more, items=shown)


def shortened(text: str, most: int = 40) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def probability(p: float) -> str:
    return f"p < {fixed(0.001, 3)}" if p < 0.001 else f"p = {fixed(p, 3)}"
