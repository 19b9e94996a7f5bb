"""Reads Weka's ARFF files. SciPy's reader refuses string attributes and sparse rows."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace

from pcaviz.io import limits
from pcaviz.io.meaning.roles import DeclaredRole
from pcaviz.io.source import Source
from pcaviz.io.table import Table
from pcaviz.io.tables.grid import table_of_rows
from pcaviz.support.errors import InputError, decoding
from pcaviz.text.phrase import phrase
from pcaviz.text.wording import tr

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
BEFORE_A_COMMENT = re.compile(rf"(?:{QUOTED}|[^%])*")
BETWEEN_COMMAS = re.compile(rf"(?:^|,)\s*((?:{QUOTED})(?=\s*(?:,|$))|[^,]*)")
BETWEEN_SPACES = re.compile(rf"{QUOTED}|\S+")
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.I)
SPARSE_CELL = re.compile(rf"(\d+)\s+({QUOTED}|[^,}}]+)")
WEIGHT = re.compile(r"(?<=\S)[\s,]+\{\s*[\d.eE+-]+\s*\}$")
NUMERIC = re.compile(r"numeric|real|integer", re.I)


def read_arff(source: Source) -> Table:
    """Read an ARFF file. As in Weka, its last nominal attribute is the label."""
    limits.check_text(source.size())
    with decoding(tr("an ARFF file")), source.open() as file:
        text = io.TextIOWrapper(file, source.options.encoding or "utf-8-sig", "replace")
        lines = filter(None, map(_without_comment, text))
        types = _read_attributes(lines)
        nominal = {
            name: _cells(kind.strip("{}")) for name, kind in types.items() if kind[:1] == "{"
        }
        # A sparse row leaves out zeros, and the first of a list of values.
        blank = [nominal[name][0] if name in nominal else "0" for name in types]
        rows, weighted = [], False
        for line in lines:
            if line.endswith("}") and (weight := WEIGHT.search(line)):
                line, weighted = line[: weight.start()], True
            rows.append(_expand_sparse_row(line, blank) if line[0] == "{" else _cells(line))
    if "relational" in map(str.lower, types.values()):
        raise InputError(tr("Its rows hold tables of their own, which pcaviz does not read."))
    declared: dict[str, DeclaredRole] = {
        name: "category" for name, kind in types.items() if not NUMERIC.match(kind)
    }
    if nominal:
        declared[list(nominal)[-1]] = "label"
    options = replace(source.options, header=1, skip_rows=0, decimal=".")
    table = table_of_rows(source.name, [list(types), *rows], options, declared=declared)
    notes = table.notes
    if weighted:
        notes += (phrase("Its rows have weights. They are not applied: each row counts once."),)
    understood = replace(table.understood, header=None)
    return replace(table.with_orders(nominal), notes=notes, understood=understood)


def _without_comment(line: str) -> str:
    found = BEFORE_A_COMMENT.match(line) if "%" in line else None
    return (found[0] if found else line).strip()


def _read_attributes(lines: Iterator[str]) -> dict[str, str]:
    """Read up to the data, and return the type of each attribute by its name."""
    types = {}
    for line in lines:
        if line.lower().startswith("@data"):
            break
        if found := ATTRIBUTE.match(line):
            types[_unquoted(found[1])] = found[2]
    return types


def _cells(line: str) -> list[str]:
    """Split a line into values at its commas or, where there are none, at its spaces."""
    if "'" not in line and '"' not in line:
        return [cell.strip() for cell in line.split(",")] if "," in line else line.split()
    has_commas = "," in re.sub(QUOTED, "", line)
    return list(map(_unquoted, (BETWEEN_COMMAS if has_commas else BETWEEN_SPACES).findall(line)))


def _expand_sparse_row(line: str, blank: list[str]) -> list[str]:
    """Expand a sparse row such as "{1 5, 3 x}", taking the omitted cells from `blank`."""
    row = list(blank)
    for place, value in SPARSE_CELL.findall(line):
        row[int(place)] = _unquoted(value)
    return row


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    return re.sub(r"\\(.)", r"\1", cell[1:-1]) if re.fullmatch(QUOTED, cell) else cell
