"""Shortens names that stand together, and keeps the parts in which they differ."""

import re
from collections.abc import Callable, Sequence

Fits = Callable[[str], bool]
WORD = re.compile(r"[^\W_]+|.", re.S)
GAP = "…"


def shortened_apart(texts: Sequence[str], fits: Fits) -> list[str]:
    """Texts that differ still do afterwards."""
    long = [text for text in dict.fromkeys(texts) if not fits(text)]
    if not long:
        return list(texts)
    # Short names that begin like the long ones are cut with them, so that all read alike.
    words = [WORD.findall(text) for text in long]
    start = words[0][: _shared(words)] if len(long) > 1 else []
    alike = [t for t in dict.fromkeys(texts) if len(start) > 1 and t.startswith("".join(start))]
    cut = list(dict.fromkeys(long + alike))
    short, taken = dict(zip(cut, _apart(cut, fits), strict=True)), set(texts) - set(cut)
    for text, form in short.items():
        number = 1
        while short[text] in taken:
            number += 1
            short[text] = _ended(form, fits, f" {number}")
        taken.add(short[text])
    return [short.get(text, text) for text in texts]


def _apart(texts: list[str], fits: Fits, stub: str = "") -> list[str]:
    """Those that would end up alike keep a stub of their start, and then what is their own."""
    texts = _without_shared_ends(texts)
    forms = [_ended(stub + text, fits) for text in texts]
    for form in dict.fromkeys(forms):
        same = [n for n, other in enumerate(forms) if other == form]
        if 1 < len(same) < len(texts):
            rest = _apart([texts[n] for n in same], fits, form[: len(form) // 3].rstrip(GAP))
        elif len(same) > 1:  # they part within a word
            shared = max(_shared(texts) - 2, 0)
            rest = [_ended(stub + GAP + text[shared:], fits) for text in texts]
        else:
            continue
        for n, other in zip(same, rest, strict=True):
            forms[n] = other
    return forms


def _without_shared_ends(texts: list[str]) -> list[str]:
    words = [WORD.findall(text) for text in texts]
    if len(words) < 2:
        return texts
    least = min(map(len, words))
    first = min(_shared(words), least - 1)
    last = min(_shared([own[::-1] for own in words]), least - 1 - first)
    if len("".join(words[0][:first])) <= 2:
        first = 0
    if len("".join(words[0][::-1][:last])) <= 2:
        last = 0
    before, after = GAP if first else "", GAP if last else ""
    return [before + "".join(own[first : len(own) - last]) + after for own in words]


def _ended(text: str, fits: Fits, end: str = "") -> str:
    if fits(text + end):
        return text + end
    low, high = 1, min(len(text), 300)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits(text[:middle] + GAP + end) else (low, middle - 1)
    return text[:low].rstrip(" " + GAP) + GAP + end


def _shared(sequences: Sequence[Sequence[str]]) -> int:
    """How many of their first items are the same."""
    parting = (n for n, items in enumerate(zip(*sequences, strict=False)) if len(set(items)) > 1)
    return next(parting, min(map(len, sequences)))
