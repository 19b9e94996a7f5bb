"""Over random analyses, each count in the methods paragraph equals an independent one."""

import random
import re
from dataclasses import replace

import numpy as np
import pytest

from pcaviz.io.source import Source
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.lessons.unused import without_unused
from pcaviz.model.data.corrections import with_cell
from pcaviz.model.data.setup import PointEdits, Selection
from pcaviz.model.results.base import result_of
from pcaviz.model.results.fit import fit_result
from pcaviz.model.state.opening import open_source, shown
from pcaviz.model.state.state import State
from pcaviz.reports.caption import caption_of
from pcaviz.reports.methods import methods_of
from tests.revisions import csv

ROWS = 40
HEADER = ["id", "kind", "a", "b", "c", "flat", "answer"]
PATTERNS = {
    "fitted": r"on (\d+) rows",
    "filled": r"Missing values in (\d+) row",
    "excluded": r"(\d+) rows? with missing values",
    "unused": r"The last (\d+) row",
    "by hand": r"(\d+) rows? \w+ changed",
    "left out": r"(\d+) rows? \(",
    "corrected": r"(\d+) cells? \w+ corrected",
    "constant": r"(\d+) features? \w+ constant",
    "coded": r"Answers in (\d+) feature",
}


def counts_in(paragraph):
    found = {name: re.search(pattern, paragraph) for name, pattern in PATTERNS.items()}
    return {name: int(match[1]) if match else 0 for name, match in found.items()}


def random_table(rng):
    """Return rows of cells with gaps, one constant column, and one of answers in words."""
    return [
        [
            f"s{n}",
            rng.choice("xy"),
            *("" if rng.random() < 0.06 else f"{rng.gauss(9, 2):.3f}" for _ in range(3)),
            "1.5",
            rng.choice(["agree", "neutral", "disagree"]),
        ]
        for n in range(ROWS)
    ]


def random_analysis(rng, data, cells, corrected):
    """Return a setup with random choices, and its counts as found from the cells, row by row."""
    features = [2, 3, *(column for column in (4, 5, 6) if rng.random() < 0.6)]
    classes, first = rng.choice([None, {"x"}]), rng.choice([None, 12])
    fills, scale = rng.random() < 0.5, rng.choice(["standardize", "center"])
    deleted, left_out, moved = (set(rng.sample(range(ROWS), rng.randrange(4))) for _ in range(3))
    edits = PointEdits(deleted=frozenset(deleted))
    for row in moved:
        edits = edits.move(row, {2: 5.0})
    added = rng.randrange(2)
    edits = edits.add(ROWS, {2: 1.0}) if added else edits

    counts = dict.fromkeys(PATTERNS, 0) | {"fitted": added, "by hand": added}
    taken, beyond = 0, False
    for row, line in enumerate(cells):
        if classes and line[1] not in classes:
            continue
        has_gap = any(not line[column] for column in features)
        beyond = beyond or (taken == first and (fills or not has_gap))
        if beyond or (has_gap and not fills):
            counts["unused" if beyond else "excluded"] += 1
            continue
        taken += 1
        if row in deleted:
            counts["by hand"] += 1
            continue
        counts["corrected"] += sum((row, column) in corrected for column in features)
        if row in left_out:
            counts["left out"] += 1
        else:
            counts["fitted"] += 1
            counts["filled"] += has_gap
            counts["by hand"] += row in moved
    counts["constant"] = int(5 in features and scale == "standardize")
    counts["coded"] = int(6 in features)

    data = data.with_roles(features=tuple(features), undecided=())
    subset = replace(
        data.subset,
        missing="mean" if fills else "drop",
        classes=classes and frozenset(classes),
        count=first,
        edits=edits,
        left_out=Selection.of(np.array(list(left_out))),
    )
    return replace(data, subset=subset, preparation=replace(data.preparation, scale=scale)), counts


@pytest.mark.parametrize("seed", range(60))
def test_every_count_is_true_before_and_after_saving(write, tmp_path, seed):
    rng = random.Random(seed)
    cells = random_table(rng)
    source = Source(write(csv(cells, HEADER)))
    data = open_source(source.with_options(coding="disagree=1, neutral=2, agree=3"))
    corrected = {(rng.randrange(ROWS), rng.choice([2, 3, 4])) for _ in range(rng.randrange(5))}
    for row, column in corrected:
        cells[row][column] = "7.77"
        data = with_cell(data, row, column, "7.77")
    analyses = [random_analysis(rng, data, cells, corrected) for _ in range(1 + seed % 3)]
    scenes = [Scene.of(shown(State(), setup, "components"), "") for setup, _ in analyses]
    save_lesson(tmp_path / "a.pcaviz", without_unused(Document(tuple(scenes))))
    again = read_lesson(tmp_path / "a.pcaviz").scenes
    for (_, expected), *both in zip(analyses, scenes, again, strict=True):
        before, after = (" ".join(methods_of(fit_result(scene.state), 2)) for scene in both)
        assert counts_in(before) == expected
        assert after == before
        assert ("The other features were" in before) == bool(expected["constant"])
        in_caption = counts_in(caption_of(result_of(both[1].state)))
        for name in ("filled", "excluded", "unused", "by hand", "left out", "corrected"):
            assert in_caption[name] == expected[name]
