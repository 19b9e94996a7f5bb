"""Interprets the value labels that SPSS, Stata, SAS and R's haven give to numbers."""

from collections import Counter
from collections.abc import Mapping

import pandas as pd

from pcaviz.io.meaning.roles import DeclaredRole
from pcaviz.io.meaning.scales import is_no_answer, is_on_a_scale

ValueLabels = dict[str, dict[float, str]]  # by column


def categories_among(
    frame: pd.DataFrame, words: ValueLabels, measures: Mapping[str, str]
) -> dict[str, DeclaredRole]:
    """Return the role "category" for each column whose numbers stand for names.

    The items of a scale are not among them. Those are declared as such, or share their labels, or
    use the usual words.
    """
    sharing = Counter(str(labels) for labels in words.values())
    return {
        name: "category"
        for name, labels in words.items()
        if measures.get(name) not in ("ordinal", "scale")
        and sharing[str(labels)] < 3
        and sum(map(is_on_a_scale, labels.values())) < 3
        and set(frame[name].dropna().unique()) <= labels.keys()
    }


def unanswered_values(labels: Mapping[float, str]) -> list[float]:
    """Return the values with labels such as "Refused", unless they are steps within the scale."""
    suspects = [value for value, word in labels.items() if word and is_no_answer(word)]
    steps = {value for value in labels if value not in suspects and not isinstance(value, str)}

    def is_a_step(value: float) -> bool:
        """Tell whether a value is the middle of the scale, or lies between two of its steps."""
        in_the_middle = len(steps) > 1 and 2 * value == min(steps) + max(steps)
        return in_the_middle or {value - 1, value + 1} <= steps

    return [value for value in suspects if not isinstance(value, str) and not is_a_step(value)]
