"""The numbers in what users read."""

import re

NUMBER = re.compile(r"(?<![\w.])[-−]?\d(?:[\d,]*\d)?(?:\.\d*)?(?:e[-−+]\d+)?%?")
# Timings, rounding noise, and sizes that depend on the system's zlib.
UNSTEADY = re.compile(
    r"\t\S+ ms|\d\.\de−1\d| For the whole PCA, the Gram route wins.*|[\d,]+ bytes"
)


def words_of(result):
    return " | ".join(
        [
            result.sentence,
            *(value for _, value in result.readouts.values()),
            *getattr(result, "formula", ()),
        ]
    )


def numbers_in(text):
    return [found.rstrip(".") for found in NUMBER.findall(UNSTEADY.sub("", text))]


def value_of(written):
    """The number, and the size of its last digit."""
    digits, _, power = written.replace("−", "-").replace(",", "").rstrip("%").partition("e")
    size = 10.0 ** int(power or 0) / (100 if written.endswith("%") else 1)
    return float(digits) * size, 10.0 ** -len(digits.partition(".")[2]) * size
