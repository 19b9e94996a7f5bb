"""Reads the series matrices and SOFT files of the Gene Expression Omnibus.

Lines marked with !, ^ or # are metadata. What they say about each sample becomes its labels.
"""

import io
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from pcaviz.io import limits
from pcaviz.io.meaning.headings import as_label
from pcaviz.io.source import Source
from pcaviz.io.table import Table
from pcaviz.io.tables.cells import Kind, kind_of
from pcaviz.io.tables.dialect import split_lines
from pcaviz.io.tables.grid import table_of_rows
from pcaviz.io.tables.transposed import transposed_table
from pcaviz.support.errors import InputError, decoding
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import tr

TELLING = ("characteristics", "source_name", "title")


class Facts:
    """What the metadata says about the samples, by its title and then by sample."""

    def __init__(self) -> None:
        self.values = defaultdict[str, dict[str, str]](dict)
        self._lines = Counter[tuple[str, str]]()

    def note(self, key: str, sample: str, value: str) -> None:
        """Record one line's entry. A characteristic with no tag such as "age: " gets a number."""
        title, _, channel = key.lower().removeprefix("!sample_").partition("_ch")
        if title not in TELLING:
            return
        self._lines[key, sample] += 1
        if title == "characteristics" and ": " in value:
            title, value = value.split(": ", 1)
        elif title == "characteristics":
            title = f"characteristic {self._lines[key, sample]}"
        if channel not in ("", "1"):
            title += f" (channel {channel})"
        if sample in self.values[title]:  # the same tag is used twice
            title += f" {self._lines[key, sample]}"
        self.values[title][sample] = value


def read_geo(source: Source) -> Table:
    limits.check_text(source.size())
    options, facts = replace(source.options, header=1, skip_rows=0, decimal="."), Facts()
    with decoding(tr("a GEO file")), source.open() as file:
        lines = io.TextIOWrapper(file, options.encoding or "utf-8", "replace")
        rows = _rows(lines, facts)
        if (header := next(rows, None)) is None or (first := next(rows, None)) is None:
            raise InputError(
                tr("This GEO file has no values. They may be in the series’ supplementary files.")
            )
        if options.transpose is False:
            return table_of_rows(source.name, [header, first, *rows], options)
        return transposed_table(
            source.name, chain([header], _labels(header, facts), [first], rows), options
        )


def _rows(lines: Iterator[str], facts: Facts) -> Iterator[list[str]]:
    """The table. By its first row, the facts are complete."""
    sample, subset, listings = "", dict[str, str](), defaultdict[str, dict[str, str]](dict)
    described: list[list[str]] = []
    for line in lines:
        key, _, value = line.strip().partition(" = ")
        key = key.lower()
        if key in ("!series_matrix_table_begin", "!dataset_table_begin"):
            header = next(table := _table(lines))
            for title, *cells in described:
                for name, cell in zip(header[1:], cells, strict=False):
                    facts.note(title, name, cell)
            yield from chain([header], table)
            return
        if key == "!sample_table_begin":  # a family file has a table for each sample
            names, *rows = _table(lines)
            listings[sample] = {row[0]: row[names.index("VALUE")] for row in rows if len(row) > 1}
        elif key == "^sample":
            checkpoint()
            sample = value
        elif key.startswith("!sample_") and "\t" in line:
            described += split_lines([line], "\t")
        elif key.startswith("!sample_"):
            facts.note(key, sample, value)
        elif key.startswith("!subset_"):
            subset[key] = value
            if key == "!subset_type":
                members = subset["!subset_sample_id"].split(",")
                facts.values[value] |= dict.fromkeys(members, subset["!subset_description"])
    if listings:
        yield ["ID_REF", *listings]
        for probe in dict.fromkeys(chain(*listings.values())):
            yield [probe, *(values.get(probe, "") for values in listings.values())]


def _table(lines: Iterator[str]) -> Iterator[list[str]]:
    for row in split_lines(lines, "\t"):
        if row and row[0].strip().lower().endswith("_table_end"):
            return
        yield row
    raise InputError(tr("It is cut off: its table does not end."))


def _labels(header: list[str], facts: Facts) -> Iterator[list[str]]:
    """Only what differs among the samples. An age is a label too, and not one more gene."""
    for title in sorted(facts.values, key=lambda title: title.startswith(TELLING[1:])):
        cells = [facts.values[title].get(sample, "") for sample in header[1:]]
        if len(set(cells) - {""}) > 1:
            numeric = Kind.NUMBER in map(kind_of, cells)
            yield [as_label(title) if numeric else title, *cells]
