"""Reads the files of SPSS, Stata and SAS, with their value labels and declared gaps."""

import math
import struct
from dataclasses import replace
from functools import partial
from typing import IO, Any

import pyreadstat

from pcaviz.io import limits
from pcaviz.io.source import Source
from pcaviz.io.table import Table
from pcaviz.io.tables.frames import table_of_frame
from pcaviz.io.tables.value_labels import ValueLabels, categories_among
from pcaviz.support.errors import decoding
from pcaviz.support.threads import stoppable
from pcaviz.text.phrase import Phrase, phrase
from pcaviz.text.wording import tr

SPSS_FILTER = "filter_$"  # Select Cases always gives it this name


def read_spss(source: Source) -> Table:
    return _read(source, pyreadstat.read_sav, tr("an SPSS file"))


def read_stata(source: Source) -> Table:
    return _read(source, pyreadstat.read_dta, tr("a Stata file"))


def read_sas(source: Source) -> Table:
    return _read(source, pyreadstat.read_sas7bdat, tr("a SAS file"))


def read_sas_transport(source: Source) -> Table:
    return _read(source, pyreadstat.read_xport, tr("a SAS file"))


def _read(source: Source, reader: Any, kind: str) -> Table:
    """Read a file with one of pyreadstat's readers. `kind` names the format in errors."""
    with decoding(kind), source.open() as file:
        metadata = reader(file, metadataonly=True)[1]
        limits.check_array((metadata.number_rows or 0, metadata.number_columns))
        file.seek(0)
        frame, metadata = stoppable(partial(reader, file))
        words = metadata.variable_value_labels or _from_catalogue(source, metadata)
        unapplied = _weight_and_filter(file, metadata) if reader is pyreadstat.read_sav else {}
    declared = categories_among(frame, words, metadata.variable_measure)
    for name in unapplied:
        declared[name] = "unused"
    table = table_of_frame(source, frame, declared, words)
    return replace(table, notes=(*table.notes, *unapplied.values()))


def _weight_and_filter(file: IO[bytes], metadata: Any) -> dict[str, Phrase]:
    """Return the variables by which SPSS weights and selects the cases, each with a note."""
    notes = {}
    if weight := _weight_variable(file, metadata):
        notes[weight] = phrase(
            "The file weights its cases by “{name}”. That is not applied: each row counts once.",
            name=weight,
        )
    for name in metadata.column_names:
        if name.lower() == SPSS_FILTER:
            notes[name] = phrase(
                "The file has the filter “{name}”. That is not applied: every row is used.",
                name=name,
            )
    return notes


def _weight_variable(file: IO[bytes], metadata: Any) -> str | None:
    """Return the name of the variable that weights an SPSS file's cases, if there is one.

    pyreadstat does not report it. The header counts to it in slots of eight bytes, from 1.
    """
    file.seek(64)
    fields = file.read(16)
    byte_order = "<" if fields[0] else ">"  # the first field is 2 or 3
    wanted, slot = struct.unpack(f"{byte_order}4i", fields)[3], 1
    for name in metadata.column_names:
        if slot == wanted:
            return str(name)
        slot += math.ceil(metadata.variable_storage_width[name] / 8)
    return None


def _from_catalogue(source: Source, metadata: Any) -> ValueLabels:
    """Return the value labels from a SAS catalogue beside the file, if there is one."""
    beside = (source.path.with_suffix(".sas7bcat"), source.path.with_name("formats.sas7bcat"))
    if not (path := next((path for path in beside if path.is_file()), None)):
        return {}
    formats = pyreadstat.read_sas7bcat(path)[1].value_labels
    return {
        name: formats[key] for name, key in metadata.variable_to_label.items() if key in formats
    }
