"""How numbers and lists are written for people."""

import math
from collections.abc import Sequence


def number(value: float, digits: int = 4) -> str:
    """About `digits` significant digits, but never fewer than the whole part has."""
    if value == 0 or not math.isfinite(value):
        return {math.inf: "∞", 0: "0"}.get(value, "–")
    if not 1e-4 <= abs(value) < 1e12:
        return f"{value:.{digits - 1}e}".replace("-", "−")
    rounded = float(f"{value:.{digits}g}")  # 0.99999 has the digits of 1.000
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(rounded))))
    return f"{value:,.{decimals}f}".replace("-", "−")


def share_kept(share: float) -> str:
    """A percentage rounded down, so that "99%" is never claimed by a share that misses it."""
    if share >= 1:
        return "100%"
    return f"{min(math.floor(share * 1e4 + 1e-8), 9999) / 100:.2f}%"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[object], most: int = 6) -> str:
    shown = ", ".join(shortened(str(item)) for item in items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def shortened(text: str, most: int = 40) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"
