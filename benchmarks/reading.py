"""Times every reader against a bare library call that reads the same file."""

from functools import partial

from benchmarks.files import KINDS, file_for
from benchmarks.inputs import SIZES
from benchmarks.measure import growth_line, growth_table, race
from pcaviz.io.read import read
from pcaviz.io.source import Source
from pcaviz.lessons.lesson_file import ENDING, read_lesson


def run(given):
    """Print a row for each kind of file, with the time to read it at each size."""
    growth_table("Reading")
    for name in filter(given.only.search, KINDS):
        costs = []
        for path in (file_for(name, size, given) for size in SIZES):
            lesson = path.suffix == ENDING
            ours = partial(read_lesson, path) if lesson else partial(read, Source(path))
            costs.append(race(ours, partial(KINDS[name][2], path), rounds=2))
        growth_line(name, costs)
