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

LABEL_FIELDS = (
    "characteristics",
    "source_name",
    "title",
)  # the metadata that may label the samples


class Facts:
    """Collects what the metadata says about the samples, by title and then by sample."""

    def __init__(self) -> None:
        self.values = defaultdict[str, dict[str, str]](dict)
        self._lines = Counter[tuple[str, str]]()

    def note(self, key: str, sample: str, value: str) -> None:
        """Record one line's entry. A characteristic with no tag such as "age: " gets a number."""
        title, _, channel = key.lower().removeprefix("!sample_").partition("_ch")
        if title not in LABEL_FIELDS:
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
    """Read a GEO file with its samples as rows, unless the options forbid transposing it."""
    limits.check_text(source.size())
    options, facts = replace(source.options, header=1, skip_rows=0, decimal="."), Facts()
    with decoding(tr("a GEO file")), source.open() as file:
        lines = io.TextIOWrapper(file, options.encoding or "utf-8", "replace")
        rows = _rows(lines, facts)
        header, first = next(rows, None), next(rows, None)
        if header is None or first is None:
            raise InputError(
                tr("This GEO file has no values. They may be in the series’ supplementary files.")
            )
        if options.transpose is False:
            return table_of_rows(source.name, [header, first, *rows], options)
        return transposed_table(
            source.name, chain([header], _label_rows(header, facts), [first], rows), options
        )


def _rows(lines: Iterator[str], facts: Facts) -> Iterator[list[str]]:
    """Yield the header and rows of the table of values, and record the metadata in `facts`.

    The facts are complete by the time that the header is yielded.
    """
    sample, subset, listings = "", dict[str, str](), defaultdict[str, dict[str, str]](dict)
    described: list[list[str]] = []
    for line in lines:
        key, _, value = line.strip().partition(" = ")
        key = key.lower()
        if key in ("!series_matrix_table_begin", "!dataset_table_begin"):
            table = _rows_until_table_end(lines)
            header = next(table)
            for title, *cells in described:
                for name, cell in zip(header[1:], cells, strict=False):
                    facts.note(title, name, cell)
            yield from chain([header], table)
            return
        if key == "!sample_table_begin":  # a family file has a table for each sample
            names, *rows = _rows_until_table_end(lines)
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


def _rows_until_table_end(lines: Iterator[str]) -> Iterator[list[str]]:
    """Yield rows up to the line that ends a table, and refuse a table that has no end."""
    for row in split_lines(lines, "\t"):
        if row and row[0].strip().lower().endswith("_table_end"):
            return
        yield row
    raise InputError(tr("It is cut off: its table does not end."))


def _label_rows(header: list[str], facts: Facts) -> Iterator[list[str]]:
    """Yield a row of labels for each fact that differs among the samples.

    A fact in numbers, such as an age, is marked as a label, or it would pass for one more gene.
    """
    for title in sorted(facts.values, key=lambda title: title.startswith(LABEL_FIELDS[1:])):
        cells = [facts.values[title].get(sample, "") for sample in header[1:]]
        if len(set(cells) - {""}) > 1:
            numeric = Kind.NUMBER in map(kind_of, cells)
            yield [as_label(title) if numeric else title, *cells]
