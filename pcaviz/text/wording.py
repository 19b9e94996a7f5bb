"""How messages are translated, and how numbers and lists are written for people.

A message is a whole sentence with named placeholders. Babel finds those in calls of `tr`, `ntr`,
`say`, `msg`, `plural`, `phrase` and `nphrase`.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations
from numbers import Integral, Real
from typing import Any

Say = Callable[..., str]  # `tr` for people, or `english` for files

USUAL_TARGETS = (0.9, 0.95, 0.99)  # the shares of the variance that people commonly aim to keep
SHARE_TOLERANCE = 1e-12  # an exact half may be computed as 0.4999999999999999
ENGLISH = NullTranslations()
_catalogue, _thousands = ENGLISH, ","
_most_digits = ContextVar[int | None]("most_digits", default=None)


def use_catalogue(catalogue: NullTranslations, thousands: str = ",") -> None:
    """Set the translations, and the thousands separator, for all text from now on."""
    global _catalogue, _thousands
    _catalogue, _thousands = catalogue, thousands


@contextmanager
def rounded_to(digits: int | None) -> Iterator[None]:
    """Within this block, write measured numbers and shares to at most so many significant digits.

    Counts are never rounded. None leaves each number its usual digits.
    """
    token = _most_digits.set(digits)
    try:
        yield
    finally:
        _most_digits.reset(token)


def tr(message: str, /, **values: object) -> str:
    """Translate a message and fill in its values. Numbers among them are written for people."""
    return translated((message,), values)


def ntr(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a message in the singular or plural form that suits the count `{n}`."""
    return translated((one, many), values | {"n": n})


def english(message: str, /, **values: object) -> str:
    """Fill in a message without translating it, for headings in files that programs read."""
    return message.format_map(values)


def msg(message: str) -> str:
    """Mark a message in a constant. It goes through `tr` when it is shown."""
    return message


def plural(one: str, many: str) -> tuple[str, str]:
    """Mark the singular and plural of a message in a constant, for `ntr` to translate later."""
    return one, many


def translated(forms: tuple[str, ...], values: dict[str, Any]) -> str:
    """Translate a message, given as its one form or its two, and fill in its values."""
    return _filled_in(_catalogue, forms, values)


def untranslated(forms: tuple[str, ...], values: dict[str, Any]) -> str:
    """Return what `translated` would if the language were English."""
    return _filled_in(ENGLISH, forms, values).replace(_thousands, ",")


def _filled_in(catalogue: NullTranslations, forms: tuple[str, ...], values: dict[str, Any]) -> str:
    """Look a message up in a catalogue, and fill in its values."""

    def shown(value: object) -> object:
        """Write a number for people, and leave any other value as it is."""
        if isinstance(value, Real):
            return fixed(int(value)) if isinstance(value, Integral) else number(float(value))
        return value

    one, *many = forms
    if not one:  # a catalogue would answer the empty message with its own header
        return ""
    text = catalogue.ngettext(one, many[0], int(values["n"])) if many else catalogue.gettext(one)
    return text.format_map({name: shown(v) for name, v in values.items()}) if values else text


def written(value: float, form: str) -> str:
    """Format a number with a true minus sign and the language's thousands separator.

    Every number that people read passes through here.
    """
    return format(value, form).replace("-", "−").replace(",", _thousands)


def fixed(value: float, decimals: int = 0) -> str:
    """Write a number with this many decimals and its thousands separated. Zero has no sign."""
    return written(value, f"z,.{_allowed_decimals(value, decimals)}f")


def _allowed_decimals(value: float, decimals: int) -> int:
    """Return the decimals that a number usually has, or fewer if `rounded_to` says so."""
    if decimals and (most := _most_digits.get()) and value and math.isfinite(value):
        return min(decimals, _decimals_for(value, most))
    return decimals


def percent(share: float, decimals: int = 1, targets: Sequence[float] = (1,)) -> str:
    """Write a share as a percentage, adding decimals if rounding would seem to reach a target."""
    decimals = _allowed_decimals(100 * share, decimals)
    for target in targets:
        while share < target - SHARE_TOLERANCE and round(share, decimals + 2) >= target:
            decimals += 1
    return written(share, f".{decimals}%")


def number(value: float, digits: int = 4) -> str:
    """Write a number to about `digits` significant digits.

    Only `rounded_to` rounds its whole part. Very small and very large numbers get an exponent.
    """
    if value == 0 or not math.isfinite(value):
        return {math.inf: "∞", 0: "0"}.get(value, "–")
    if most := _most_digits.get():
        digits = min(digits, most)
        value = float(f"{value:.{most}g}") if abs(value) >= 10**most else value
    if not 1e-4 <= abs(value) < 1e12:
        return written(value, f".{digits - 1}e")
    return fixed(value, _decimals_for(value, digits))


def _decimals_for(value: float, digits: int) -> int:
    """Return how many decimals give a number, which is not 0, so many significant digits."""
    rounded = float(f"{value:.{digits}g}")  # 0.99999 has the digits of 1.000
    return max(0, digits - 1 - math.floor(math.log10(abs(rounded))))


def share_kept(share: float, targets: Sequence[float] = ()) -> str:
    """Write a share of the variance, in the one way that sentences and tables all use."""
    if share >= 1 - SHARE_TOLERANCE:
        return percent(1, 0)
    return percent(share, 4 if 0 < share < 0.001 else 2, (*USUAL_TARGETS, 1, *targets))


def pc(component: int, say: Say = tr) -> str:
    """Return a component's name, such as "PC1" for component 0."""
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
    """Write a count with a noun from COUNTS, such as "3 rows".

    It is for a label, or for a sentence's second count. No other word may depend on it.
    """
    return ntr(*COUNTS[noun], count)


def listed(items: Sequence[object], most: int = 6, total: int = 0) -> str:
    """Join the first `most` items with commas, and say how many more there are.

    `total` is the full length of a list of which only the start is given.
    """
    shown = ", ".join(shortened(str(item)) for item in items[:most])
    if (more := max(len(items), total) - most) <= 0:
        return shown
    return ntr("{items} and {n} more", "{items} and {n} more", more, items=shown)


def shortened(text: str, most: int = 40) -> str:
    """Put a text on one line, and cut it to at most `most` characters with an ellipsis."""
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def probability(p: float) -> str:
    """Write a p-value, such as "p = 0.032" or "p < 0.001"."""
    return f"p < {fixed(0.001, 3)}" if p < 0.001 else f"p = {fixed(p, 3)}"


def with_and(names: Sequence[str]) -> str:
    """List one or more names in a sentence, with "and" before the last."""
    *first, last = names
    return tr("{first} and {last}", first=", ".join(first), last=last) if first else last
