"""Finds and compares the numbers in the text that users read."""

import re

NUMBER = re.compile(r"(?<![\w.])[-−]?\d(?:[\d,]*\d)?(?:\.\d*)?(?:e[-−+]\d+)?%?")
# These vary between runs: timings, rounding noise, and sizes that depend on the system's zlib.
UNSTEADY = re.compile(
    r"\t\S+ ms|\d\.\de−1\d| For the whole PCA, the Gram route wins.*|[\d,]+ bytes"
)


def words_of(result):
    """Return a result's sentence, read-out values and any formula, joined into one text."""
    return " | ".join(
        [
            result.sentence,
            *(value for _, value in result.readouts.values()),
            *getattr(result, "formula", ()),
        ]
    )


def numbers_in(text):
    """Return the numbers in a text as they are written, except those that vary between runs."""
    return [found.rstrip(".") for found in NUMBER.findall(UNSTEADY.sub("", text))]


def value_of(written):
    """Return the value of a written number, and the place value of its last digit."""
    digits, _, power = written.replace("−", "-").replace(",", "").rstrip("%").partition("e")
    size = 10.0 ** int(power or 0) / (100 if written.endswith("%") else 1)
    return float(digits) * size, 10.0 ** -len(digits.partition(".")[2]) * size


def missing_from(now, then):
    """Return the numbers in the earlier text `then` that the text `now` does not show.

    Percentages may differ by rounding, since the earlier version rounded them down.
    """

    def is_on_show(old):
        value, digit = value_of(old)
        shares = [value_of(new)[0] for new in numbers_in(now) if new.endswith("%")]
        rounded_up = old.endswith("%") and any(0 < s - value < 1.001 * digit for s in shares)
        rounded_off = old.endswith("%") and any(abs(s - value) < 0.501e-4 for s in shares)
        return old in numbers_in(now) or rounded_up or (rounded_off and digit < 1e-4)

    return [old for old in numbers_in(then) if not is_on_show(old)]
