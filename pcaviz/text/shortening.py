"""Shortens names that stand together, and keeps the parts in which they differ."""

import re
from collections.abc import Callable, Sequence

Fits = Callable[[str], bool]
WORD = re.compile(r"[^\W_]+|.", re.S)
ELLIPSIS = "…"


def shortened_apart(texts: Sequence[str], fits: Fits) -> list[str]:
    """Shorten the texts that do not fit, so that any that differ still differ afterwards.

    As a last resort, a number is added to tell them apart.
    """
    long = [text for text in dict.fromkeys(texts) if not fits(text)]
    if not long:
        return list(texts)
    # Short names that begin like the long ones are cut with them, so that all read alike.
    words = [WORD.findall(text) for text in long]
    start = words[0][: _common_prefix_length(words)] if len(long) > 1 else []
    alike = [t for t in dict.fromkeys(texts) if len(start) > 1 and t.startswith("".join(start))]
    cut = list(dict.fromkeys(long + alike))
    short, taken = dict(zip(cut, _distinct_forms(cut, fits), strict=True)), set(texts) - set(cut)
    for text, form in short.items():
        number = 1
        while short[text] in taken:
            number += 1
            short[text] = _truncated(form, fits, f" {number}")
        taken.add(short[text])
    return [short.get(text, text) for text in texts]


def _distinct_forms(texts: list[str], fits: Fits, stub: str = "") -> list[str]:
    """Shorten texts to fit, each behind `stub`.

    Those that would end up alike keep a little of their start, and then the part in which they
    differ.
    """
    texts = _without_shared_ends(texts)
    forms = [_truncated(stub + text, fits) for text in texts]
    for form in dict.fromkeys(forms):
        same = [n for n, other in enumerate(forms) if other == form]
        if 1 < len(same) < len(texts):
            rest = _distinct_forms(
                [texts[n] for n in same], fits, form[: len(form) // 3].rstrip(ELLIPSIS)
            )
        elif len(same) > 1:  # they part within a word
            shared = max(_common_prefix_length(texts) - 2, 0)
            rest = [_truncated(stub + ELLIPSIS + text[shared:], fits) for text in texts]
        else:
            continue
        for n, other in zip(same, rest, strict=True):
            forms[n] = other
    return forms


def _without_shared_ends(texts: list[str]) -> list[str]:
    """Replace the words that all the texts begin or end with by an ellipsis."""
    words = [WORD.findall(text) for text in texts]
    if len(words) < 2:
        return texts
    least = min(map(len, words))
    first = min(_common_prefix_length(words), least - 1)
    last = min(_common_prefix_length([text_words[::-1] for text_words in words]), least - 1 - first)
    if len("".join(words[0][:first])) <= 2:
        first = 0
    if len("".join(words[0][::-1][:last])) <= 2:
        last = 0
    before, after = ELLIPSIS if first else "", ELLIPSIS if last else ""
    return [
        before + "".join(text_words[first : len(text_words) - last]) + after for text_words in words
    ]


def _truncated(text: str, fits: Fits, end: str = "") -> str:
    """Return `text + end`, with the text cut short by an ellipsis if that is needed to fit."""
    if fits(text + end):
        return text + end
    low, high = 1, min(len(text), 300)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits(text[:middle] + ELLIPSIS + end) else (low, middle - 1)
    return text[:low].rstrip(" " + ELLIPSIS) + ELLIPSIS + end


def _common_prefix_length(sequences: Sequence[Sequence[str]]) -> int:
    """Count the leading items that are the same in all the sequences."""
    parting = (n for n, items in enumerate(zip(*sequences, strict=False)) if len(set(items)) > 1)
    return next(parting, min(map(len, sequences)))
