"""Codes answers such as "Agree" and "Often" as numbers, in the order of their scale."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pcaviz.core.labels import Labels, plain
from pcaviz.io.table import Stray, Table, positions_of
from pcaviz.support.errors import InputError
from pcaviz.text.phrase import nphrase
from pcaviz.text.wording import tr

Coding = dict[str, float]  # the number for each answer, which is spelled as `_folded` gives it
NO_ANSWER = re.compile(
    r"|n/?a|nan|-|\?|\.|do(?:n'?t| not) know|dk|not sure|no (?:answer|opinion|response)|missing"
    r"|not (?:applicable|answered|asked)|prefer not to (?:say|answer)|refus(?:ed|al)"
)
NUMBERED = re.compile(r"(-?\d+)(?: ?[-=:] ?[^\W\d].*| \(\D+\))?|\D+ \((-?\d+)\)")
PAIR = re.compile(r"([^=]+)=\s*([-−]?\d+(?:\.\d+)?)\s*(?:,|$)")
MOST_ANSWERS = 16  # a column with more distinct values holds no scale
MISTYPED = 0.1  # the share of a column's cells that may be off its scale


class Scale(NamedTuple):
    """Describes the steps of a scale of answers, such as that from "never" to "always"."""

    steps: list[str]  # a pattern for each, from the lowest
    sure: frozenset[int] = frozenset()  # these keep their numbers even if nobody chose them
    mirrored: bool = False  # a step on one side implies its opposite

    def step_of(self, word: str) -> int | None:
        """Return the index of the step that an answer matches, or None."""
        return next((n for n, step in enumerate(self.steps) if re.fullmatch(step, word)), None)

    def ladder(self, chosen: set[int]) -> frozenset[int]:
        """Return the steps that were surely on offer, given those that were chosen."""
        opposite = {len(self.steps) - 1 - step for step in chosen if self.mirrored}
        return self.sure | chosen | opposite


def _two_sided(low: str, high: str) -> Scale:
    """Make a scale that runs from "strongly `low`" through neutral to "strongly `high`"."""
    strong, weak = "strongly|very|extremely|completely|totally", "somewhat|slightly|fairly|tend to"
    middle = f"neutral|undecided|neither|neither (?:{low}|{high}) n?or (?:{low}|{high})"
    degrees = [f"(?:{strong}) {{0}}|{{0}} (?:{strong})", "{0}", "moderately {0}"]
    degrees.append(f"(?:{weak}) {{0}}|{{0}} (?:{weak}|a little)")
    steps = [*(d.format(low) for d in degrees), middle, *(d.format(high) for d in degrees[::-1])]
    return Scale(steps, mirrored=True)


def _one_sided(text: str) -> Scale:
    """Make a scale from steps with semicolons between them. A star marks a step that is sure."""
    steps = text.split(";")
    sure = frozenset(n for n, step in enumerate(steps) if step.endswith("*"))
    return Scale([step.rstrip("*") for step in steps], sure)


ONE_SIDED = [
    "never*;almost never|very rarely|hardly ever;rarely|seldom;occasionally;sometimes*;"
    "about half the time;fairly often;often;frequently;very often|very frequently;"
    "usually|most of the time;almost always;always|all of the time",
    "not at all*;slightly|a little;somewhat;moderately;quite a bit|very|very much;extremely",
    "not at all*;several days*;more than half the days*;nearly every day",
    "not (?:at all )?important|unimportant*;slightly important;somewhat important;"
    "moderately important;important;very important;extremely important",
    "very poor|terrible;poor;fair;average;good*;very good;excellent",
]
SCALES = [
    _two_sided("disagree", "agree"),
    _two_sided("dissatisfied", "satisfied"),
    _two_sided("unlikely", "likely"),
    *map(_one_sided, ONE_SIDED),
]


def with_answers_coded(table: Table, coding: str | None) -> Table:
    """Return the table with its columns of answers in words coded as numbers.

    `coding` is what the user gave, such as "no=0, yes=1". If it is None, the scales that the file
    declares and the usual ones apply.
    """
    answers = _answers_in(table)
    if coding is None:
        ways = _declared_codings(table) + _numbered_codings(answers) + _usual_codings(answers)
    else:
        ways = list(filter(None, map(_parse_coding, coding.split(";"))))
    coded = {}
    for column, counts in answers.items():
        way = min(ways, key=lambda way: (_misfits(counts, way), len(way)), default={})
        if _misfits(counts, way) <= MISTYPED * counts.total():
            coded[column] = way
    if not coded:
        if ways and coding:
            raise InputError(tr("No column holds only the answers of “{coding}”.", coding=coding))
        return replace(table, understood=replace(table.understood, coding=coding))
    used = [way for way in ways if way in coded.values()]
    description = "; ".join(
        ", ".join(f"{word}={plain(n)}" for word, n in way.items()) for way in used
    )
    note = nphrase(
        "Coded the answers in {n} column: {coding}.",
        "Coded the answers in {n} columns: {coding}.",
        len(coded),
        coding=description,
    )
    understood = replace(table.understood, coding=description)
    return replace(_with_codes(table, coded), notes=(*table.notes, note), understood=understood)


def is_on_a_scale(answer: str) -> bool:
    """Tell whether an answer is a step of a known scale, or is numbered, as "1 - Never" is."""
    word = _folded(answer)
    return bool(NUMBERED.fullmatch(word)) or any(s.step_of(word) is not None for s in SCALES)


def is_no_answer(answer: str) -> bool:
    """Tell whether an answer is blank, or is one such as "Don't know" or "Refused"."""
    return bool(NO_ANSWER.fullmatch(_folded(answer)))


def _with_codes(table: Table, coded: dict[int, Coding]) -> Table:
    """Return the table with these columns made numeric, each by its coding.

    A word that is not on the scale is a stray, like any other word among numbers.
    """
    positions, added = table.positions.copy(), list[np.ndarray]()
    strays = {column: stray for column, stray in table.strays.items() if column not in coded}
    above = (table.understood.header or 0) + (table.understood.skip_rows or 0)
    for column, way in coded.items():
        text, positions[column] = table.texts[column], table.numbers.shape[1] + len(added)
        values = np.array([way.get(_folded(name), np.nan) for name in text.names])
        off_scale = np.isnan(values) & ~np.array(list(map(is_no_answer, text.names)))
        rows = np.flatnonzero(off_scale[text.codes])
        if len(rows):
            strays[column] = Stray(above + int(rows[0]) + 1, text[rows[0]], len(rows))
        added.append(values[text.codes])
    numbers = np.column_stack([table.numbers, *added])[:, positions[positions >= 0]]
    return replace(table, numbers=numbers, positions=positions_of(positions >= 0), strays=strays)


def _answers_in(table: Table) -> dict[int, Counter[str]]:
    """Count the answers in each column that has words and few distinct values."""
    found: dict[int, Counter[str]] = defaultdict(Counter)
    for column, text in table.texts.items():
        if len(text.names) <= MOST_ANSWERS and (
            column in table.strays or not table.is_numeric(column)
        ):
            for name, count in zip(text.names, text.counts().tolist(), strict=True):
                if not is_no_answer(name) or name == _unsure_middle(text):
                    found[column][_folded(name)] += count
    return found


def _unsure_middle(text: Labels) -> str | None:
    """Return an answer such as "Not sure", if the file declares it to be the middle of a scale."""
    steps = list(filter(None, text.names))
    if not text.ordered or len(steps) < 3:
        return None
    middle = steps[len(steps) // 2]
    beside = steps[len(steps) // 2 - 1], steps[len(steps) // 2 + 1]
    return middle if is_no_answer(middle) and all(map(is_on_a_scale, beside)) else None


def _declared_codings(table: Table) -> list[Coding]:
    """Return a coding for each ordered scale with a middle such as "Not sure".

    Its steps are numbered in their declared order, and several questions must share it.
    """
    scales = Counter(
        tuple(filter(None, text.names))
        for column, text in table.texts.items()
        if not table.is_numeric(column) and _unsure_middle(text)
    )
    return [
        {_folded(step): number + 1.0 for number, step in enumerate(steps)}
        for steps, count in scales.items()
        if count > 1
    ]


def _misfits(counts: Counter[str], way: Coding) -> int:
    """Count the cells whose answer the coding does not cover."""
    return sum(count for word, count in counts.items() if word not in way)


def _numbered_codings(answers: dict[int, Counter[str]]) -> list[Coding]:
    """Return the coding of answers that carry their numbers, as "1 - Never", 2, 3 do.

    The list is empty unless several columns are like that.
    """
    questions = [words for words in answers.values() if all(map(NUMBERED.fullmatch, words))]
    found = {word: NUMBERED.fullmatch(word) for words in questions for word in words}
    way = {word: float(parts[1] or parts[2]) for word, parts in found.items() if parts}
    worded = not all(word.lstrip("-").isdigit() for word in way)
    return (
        [dict(sorted(way.items(), key=lambda item: item[1]))]
        if len(questions) > 1 and worded
        else []
    )


def _usual_codings(answers: dict[int, Counter[str]]) -> list[Coding]:
    """Return a coding for each known scale that at least two columns use.

    A scale is judged by all its questions together. One such column alone is a label.
    """
    codings = []
    known = sorted({word for words in answers.values() for word in words})
    for scale in SCALES:
        places = {w: step for w in known if (step := scale.step_of(w)) is not None}
        questions = [words for words in answers.values() if words.keys() <= places.keys()]
        places = {
            word: place for word, place in places.items() if any(word in w for w in questions)
        }
        if len(questions) < 2 or len(set(places.values())) < 3:
            continue
        ladders = [scale.ladder({places[word] for word in words}) for words in questions]
        # Each ladder that two questions use in full is a scale. The rest of them share one.
        whole = [one for one, count in Counter(ladders).items() if count > 1 and len(one) >= 5]
        rest = [one for one in ladders if not any(one <= other for other in whole)]
        if rest:
            whole.append(frozenset().union(*rest))
        for ladder in map(sorted, whole):
            words = [word for step in ladder for word in places if places[word] == step]
            codings.append({word: ladder.index(places[word]) + 1.0 for word in words})
    return codings


def _parse_coding(coding: str) -> Coding:
    """Parse a coding such as "no=0, yes=1", or refuse one that is not in pairs."""
    if coding.strip().lower() not in ("", "none") and PAIR.sub("", coding).strip():
        raise InputError(tr("Give the coding as pairs, such as: no=0, maybe=1, yes=2."))
    return {_folded(word): float(n.replace("−", "-")) for word, n in PAIR.findall(coding)}


def _folded(answer: str) -> str:
    """Return an answer in lower case, with plain apostrophes and single spaces."""
    return " ".join(answer.lower().replace("’", "'").split())
