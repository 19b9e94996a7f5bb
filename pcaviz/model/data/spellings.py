"""Finds the levels of a category that are one level spelled in several ways."""

import re
import unicodedata

import numpy as np

from pcaviz.core.labels import UNKNOWN, Labels

# In a single letter, and in pairs such as the genotypes AA, Aa and aa, the case has a meaning.
CASE_MATTERS = re.compile(r"\w|(?:(\w)\1)+")


def spelling_key(name: str) -> str:
    """Return what the spellings of one level share, whatever their case, spaces or full stop."""
    text = " ".join(unicodedata.normalize("NFKC", name).split()).removesuffix(".")
    return text if CASE_MATTERS.fullmatch(text.casefold()) else text.casefold()


def respellings(labels: Labels) -> dict[str, str]:
    """Return each of a level's rarer spellings, with its commonest. Marks for no label stay."""
    counts, commonest, found = labels.counts(), dict[str, str](), {}
    for code in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist():
        name = labels.names[code]
        if name not in UNKNOWN:
            found[name] = commonest.setdefault(spelling_key(name), name)
    return {name: usual for name, usual in found.items() if name != usual}


def respelled(labels: Labels) -> Labels:
    """Return the labels with every level in its commonest spelling."""
    usual = respellings(labels)
    merged = Labels.of_text([usual.get(name, name) for name in labels.names])
    return Labels(merged.codes[labels.codes], merged.names, labels.ordered)
