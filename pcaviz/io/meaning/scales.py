"""Codes answers such as "Agree" and "Often" as numbers, in the order of their scale."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcaviz.core.errors import InputError
from pcaviz.core.labels import plain
from pcaviz.core.wording import ntr, tr
from pcaviz.io.table import Table

Coding = dict[str, float]  # by each answer, folded
NO_ANSWER = re.compile(
    r"|n/?a|nan|-|\?|\.|do(?:n't| not) know|not sure|no (?:answer|opinion)|not applicable"
    r"|prefer not to (?:say|answer)|refused"
)
NUMBERING = re.compile(r"^\d+ ?[-=.:)] ?| ?\(\d+\)$")
PAIR = re.compile(r"([^=]+)=\s*([-−]?\d+(?:\.\d+)?)\s*(?:[,;]|$)")
MOST_ANSWERS = 16


def _two_sided(low: str, high: str) -> list[str]:
    strong, weak = "strongly|very|extremely|completely|totally", "somewhat|slightly|fairly|tend to"
    middle = f"neutral|undecided|neither|neither (?:{low}|{high}) n?or (?:{low}|{high})"
    degrees = [f"(?:{strong}) {{0}}|{{0}} (?:{strong})", "{0}", "moderately {0}"]
    degrees.append(f"(?:{weak}) {{0}}|{{0}} (?:{weak}|a little)")
    return [*(d.format(low) for d in degrees), middle, *(d.format(high) for d in degrees[::-1])]


TWO_SIDED = [
    _two_sided(*ends)
    for ends in (("disagree", "agree"), ("dissatisfied", "satisfied"), ("unlikely", "likely"))
]
# A step with a star keeps its number even if nobody chose it.
ONE_SIDED = [
    "never*;almost never|very rarely|hardly ever;rarely|seldom;occasionally;sometimes*;"
    "about half the time;fairly often;often|frequently;very often|very frequently;"
    "usually|most of the time;almost always;always|all of the time",
    "not at all*;slightly|a little;somewhat|moderately;quite a bit|very|very much;extremely",
    "very poor|terrible;poor;fair|average;good*;very good;excellent",
]


def with_answers_coded(table: Table, coding: str | None) -> Table:
    """`coding` is what the user gave, such as "no=0, yes=1", or else the usual scales apply."""
    answers = _answers_in(table)
    codings = _usual_codings(answers) if coding is None else [_parsed(coding)]
    coded = {c: way for way in codings for c, words in answers.items() if words <= way.keys()}
    if not coded:
        if coding and codings[0]:
            raise InputError(tr("No column holds only the answers of “{coding}”.", coding=coding))
        return replace(table, understood=replace(table.understood, coding=coding))
    positions, added = table.positions.copy(), list[np.ndarray]()
    for column, way in coded.items():
        text, positions[column] = table.texts[column], table.numbers.shape[1] + len(added)
        added.append(np.array([way.get(_folded(name), np.nan) for name in text.names])[text.codes])
    used = [way for way in codings if way in coded.values()]
    said = "; ".join(", ".join(f"{word}={plain(n)}" for word, n in way.items()) for way in used)
    note = ntr(
        "Coded the answers in {n} column: {coding}.",
        "Coded the answers in {n} columns: {coding}.",
        len(coded),
        coding=said,
    )
    return replace(
        table,
        numbers=np.column_stack([table.numbers, *added]),
        positions=positions,
        notes=(*table.notes, note),
        understood=replace(table.understood, coding=said),
    )


def is_on_a_scale(answer: str) -> bool:
    scales = [*TWO_SIDED, *map(_steps_of, ONE_SIDED)]
    return any(_step_of(_folded(answer), steps) is not None for steps in scales)


def _answers_in(table: Table) -> dict[int, set[str]]:
    found = {
        column: {word for word in map(_folded, text.names) if not NO_ANSWER.fullmatch(word)}
        for column, text in table.texts.items()
        if not table.is_numeric(column) and len(text.names) <= MOST_ANSWERS
    }
    return {column: words for column, words in found.items() if words}


def _usual_codings(answers: dict[int, set[str]]) -> list[Coding]:
    """A scale is judged by all its questions together. One such column alone is a label."""
    codings = []
    for scale in (*TWO_SIDED, *ONE_SIDED):
        steps = _steps_of(scale) if isinstance(scale, str) else scale
        own = [w for w in answers.values() if all(_step_of(one, steps) is not None for one in w)]
        places = {word: _step_of(word, steps) or 0 for words in own for word in sorted(words)}
        used = set(places.values())
        if len(own) < 2 or len(used) < 3:
            continue
        if isinstance(scale, str):
            used |= {n for n, step in enumerate(scale.split(";")) if step.endswith("*")}
        else:
            used |= {len(steps) - 1 - place for place in used}
        ordered = sorted(places, key=places.__getitem__)
        codings.append({word: sorted(used).index(places[word]) + 1.0 for word in ordered})
    return codings


def _steps_of(scale: str) -> list[str]:
    return scale.replace("*", "").split(";")


def _step_of(word: str, steps: Sequence[str]) -> int | None:
    return next((n for n, step in enumerate(steps) if re.fullmatch(step, word)), None)


def _parsed(coding: str) -> Coding:
    if coding.strip().lower() not in ("", "none") and PAIR.sub("", coding).strip():
        raise InputError(tr("Give the coding as pairs, such as: no=0, maybe=1, yes=2."))
    return {_folded(word): float(n.replace("−", "-")) for word, n in PAIR.findall(coding)}


def _folded(answer: str) -> str:
    return NUMBERING.sub("", " ".join(answer.lower().replace("’", "'").split()))
