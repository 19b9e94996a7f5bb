"""Reads what the header of a table for Orange declares about its columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, repeat

from pcaviz.io.meaning.roles import DeclaredRole
from pcaviz.io.source import ReadOptions
from pcaviz.io.tables.cells import Row, text_of

TYPE = re.compile(r"[cdst]|continuous|discrete|string|time|basket")
FLAGS = re.compile(r"(?:(?:[cmiw]|class|meta|ignore|weight|\S+=\S*) ?)*")
PREFIX = re.compile(r"([cmi]?)([CDST]?)(?<=\w)#.+")
VALUE = re.compile(r"(?:\\ |\S)+")  # a space within a value has a backslash before it


@dataclass(frozen=True)
class OrangeHeader:
    options: ReadOptions
    roles: dict[str, DeclaredRole] = field(default_factory=dict)
    orders: dict[str, list[str]] = field(default_factory=dict)  # the values of discrete columns


def orange_header(head: Sequence[Row], options: ReadOptions) -> OrangeHeader:
    """Return what an Orange header declares, with options that skip its extra rows.

    Types and flags stand in two rows under the names, or before each name, as in "cD#species". For
    any other table, the options come back unchanged and nothing is declared.
    """
    rows = [[text_of(cell) for cell in row] for row in head[:8]]
    for number, (names, types, flags) in enumerate(zip(rows, rows[1:], rows[2:], strict=False)):
        if prefixes := list(filter(None, map(PREFIX.fullmatch, names))):
            roles = {found[0]: _role(found[2].lower(), found[1]) for found in prefixes}
            return OrangeHeader(options, {name: role for name, role in roles.items() if role})
        known = sum(bool(TYPE.fullmatch(kind)) for kind in types)
        orders = {
            name: [value.replace("\\ ", " ") for value in VALUE.findall(kind)]
            for name, kind in zip(names, types, strict=False)
            if " " in kind
        }
        typed = known and 1 < len(names) < 2 * (known + len(orders))
        if typed and all(map(FLAGS.fullmatch, flags)):
            if options.header is None:
                options = replace(options, header=number + 1, skip_rows=2)
            roles = dict(zip(names, map(_role, types, chain(flags, repeat(""))), strict=False))
            declared = {name: role for name, role in roles.items() if role}
            return OrangeHeader(options, declared, orders)
    return OrangeHeader(options)


def _role(kind: str, flags: str) -> DeclaredRole | None:
    """Return the role that Orange's type and flags give a column, or None for a feature."""
    words = {word for word in flags.split() if "=" not in word}
    if words & {"c", "class"}:
        return "label"
    if words & {"i", "ignore", "w", "weight"}:
        return "unused"
    return "category" if words or kind not in ("c", "continuous", "") else None
