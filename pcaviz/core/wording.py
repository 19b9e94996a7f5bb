"""How messages are translated, and how numbers and lists are written for people.

A message is a whole sentence with named placeholders. Babel finds those in calls of `tr`, `ntr`,
`say`, `msg` and `plural`.
"""

import math
from collections.abc import Callable, Sequence
from gettext import NullTranslations
from numbers import Integral, Real

Say = Callable[..., str]  # `tr` for people, or `english` for files

_catalogue = NullTranslations()


def use_catalogue(catalogue: NullTranslations) -> None:
    global _catalogue
    _catalogue = catalogue


def tr(message: str, /, **values: object) -> str:
    """The message in the user's language. Numbers among the values are written for people."""
    return _filled(_catalogue.gettext(message) if message else "", values)


def ntr(one: str, many: str, n: int, /, **values: object) -> str:
    """The same, for a message that depends on the count `{n}`."""
    return _filled(_catalogue.ngettext(one, many, int(n)), values | {"n": n})


def english(message: str, /, **values: object) -> str:
    """Headings in files are never translated, since programs read them."""
    return message.format_map(values)


def msg(message: str) -> str:
    """Mark a message in a constant. It goes through `tr` when it is shown."""
    return message


def plural(one: str, many: str) -> tuple[str, str]:
    return one, many


def _filled(text: str, values: dict[str, object]) -> str:
    return text.format_map({name: _written(v) for name, v in values.items()}) if values else text


def _written(value: object) -> object:
    if isinstance(value, Integral):
        return fixed(int(value))
    return number(float(value)) if isinstance(value, Real) else value


def written(value: float, form: str) -> str:
    """Every number that people read passes through here."""
    return format(value, form).replace("-", "−")


def fixed(value: float, decimals: int = 0) -> str:
    return written(value, f",.{decimals}f")


def percent(share: float, decimals: int = 1) -> str:
    return written(share, f".{decimals}%")


def number(value: float, digits: int = 4) -> str:
    """About `digits` significant digits, but never fewer than the whole part has."""
    if value == 0 or not math.isfinite(value):
        return {math.inf: "∞", 0: "0"}.get(value, "–")
    if not 1e-4 <= abs(value) < 1e12:
        return written(value, f".{digits - 1}e")
    rounded = float(f"{value:.{digits}g}")  # 0.99999 has the digits of 1.000
    return fixed(value, max(0, digits - 1 - math.floor(math.log10(abs(rounded)))))


def share_kept(share: float) -> str:
    """A percentage rounded down, so that "99%" is never claimed by a share that misses it."""
    return percent(1, 0) if share >= 1 else percent(min(int(share * 1e4 + 1e-8), 9999) / 1e4, 2)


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
