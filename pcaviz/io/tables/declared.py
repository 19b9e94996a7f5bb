"""Text tables that say what their columns are: Weka's ARFF, and Orange's headers."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, repeat

from pcaviz.core.errors import InputError, decoding
from pcaviz.core.wording import tr
from pcaviz.io import limits
from pcaviz.io.meaning.roles import Declared
from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.table import Table
from pcaviz.io.tables.cells import Row, text_of
from pcaviz.io.tables.grid import table_of_rows

ATTRIBUTE = re.compile(r"""@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))\s*(.*)""", re.I)
ORANGE_TYPE = re.compile(r"[cdst]|continuous|discrete|string|time|basket")
ORANGE_FLAG = re.compile(r"(?:(?:[cmiw]|class|meta|ignore|weight|\S+=\S*) ?)*")
ORANGE_PREFIX = re.compile(r"([cmi]?[CDST]|[cmi])#(.+)")


def read_arff(source: Source) -> Table:
    """SciPy's reader refuses string attributes and sparse rows."""
    limits.check_text(source.size())
    with decoding(tr("an ARFF file")), source.open() as file:
        text = io.TextIOWrapper(file, source.options.encoding or "utf-8-sig", "replace")
        lines, types = (line.strip() for line in text if line.strip()[:1] not in "%"), {}
        for line in lines:
            if line.lower().startswith("@data"):
                break
            if found := ATTRIBUTE.match(line):
                types[found[1] or found[2] or found[3]] = found[4]
        # A sparse row leaves out zeros, and the first of a list of values.
        blank = [_cells(kind[1:-1])[0] if kind[:1] == "{" else "0" for kind in types.values()]
        rows = [_sparse(line, blank) if line[0] == "{" else _cells(line) for line in lines]
    if "relational" in map(str.lower, types.values()):
        raise InputError(tr("Its rows hold tables of their own, which pcaviz does not read."))
    numeric = re.compile(r"numeric|real|integer", re.I)
    declared = {name: "other" for name, kind in types.items() if not numeric.match(kind)}
    nominal = [name for name, kind in types.items() if kind[:1] == "{"]
    declared |= dict.fromkeys(nominal[-1:], "label")  # as Weka takes it
    options = replace(source.options, header=1, skip_rows=0, decimal=".")
    table = table_of_rows(source.name, [list(types), *rows], options, declared=declared)
    return replace(table, understood=replace(table.understood, header=None))


def _cells(line: str) -> list[str]:
    quote = "'" if "'" in line.partition('"')[0] else '"'
    rows = csv.reader(
        [line.replace("\t", ",") if "," not in line else line],
        quotechar=quote,
        escapechar="\\",
        skipinitialspace=True,
    )
    return next(rows)


def _sparse(line: str, blank: list[str]) -> list[str]:
    row = list(blank)
    for place, value in re.findall(r"""(\d+)\s+('.*?'|".*?"|[^,}]+)""", line):
        row[int(place)] = value.strip("'\" ")
    return row


def orange_header(head: Sequence[Row], options: ReadOptions) -> tuple[ReadOptions, Declared]:
    """Types and flags in two rows under the names, or before each name, as in "cD#species"."""
    rows = [[text_of(cell) for cell in row] for row in head[:8]]
    for number, (names, types, flags) in enumerate(zip(rows, rows[1:], rows[2:], strict=False)):
        if marks := {name: found[1] for name in names if (found := ORANGE_PREFIX.fullmatch(name))}:
            return options, {
                n: "label" if m[0] == "c" else "other" for n, m in marks.items() if m != "C"
            }
        known = sum(bool(ORANGE_TYPE.fullmatch(kind)) for kind in types)
        if 1 < len(names) < 2 * known and all(map(ORANGE_FLAG.fullmatch, flags)):
            if options.header is None:
                options = replace(options, header=number + 1, skip_rows=2)
            roles = map(_orange_role, types, chain(flags, repeat("")))
            return options, {name: role for name, role in zip(names, roles, strict=False) if role}
    return options, {}


def _orange_role(kind: str, flag: str) -> str:
    flags = {word for word in flag.split() if "=" not in word}
    if flags & {"c", "class"}:
        return "label"
    return "other" if flags or kind not in ("c", "continuous", "") else ""
