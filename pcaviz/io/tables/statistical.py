"""Reads the files of SPSS, Stata and SAS, with their value labels and declared gaps."""

from collections import Counter
from functools import partial
from typing import Any

import pyreadstat

from pcaviz.core.errors import decoding
from pcaviz.core.progress import stoppable
from pcaviz.core.wording import tr
from pcaviz.io import limits
from pcaviz.io.meaning.roles import Declared
from pcaviz.io.meaning.scales import is_on_a_scale
from pcaviz.io.source import Source
from pcaviz.io.table import Table
from pcaviz.io.tables.frames import ValueLabels, table_of_frame


def read_spss(source: Source) -> Table:
    return _read(source, pyreadstat.read_sav, tr("an SPSS file"))


def read_stata(source: Source) -> Table:
    return _read(source, pyreadstat.read_dta, tr("a Stata file"))


def read_sas(source: Source) -> Table:
    return _read(source, pyreadstat.read_sas7bdat, tr("a SAS file"))


def read_sas_transport(source: Source) -> Table:
    return _read(source, pyreadstat.read_xport, tr("a SAS file"))


def _read(source: Source, reader: Any, kind: str) -> Table:
    with decoding(kind), source.open() as file:
        about = reader(file, metadataonly=True)[1]
        limits.check_array((about.number_rows or 0, about.number_columns))
        file.seek(0)
        frame, about = stoppable(partial(reader, file))
        words = about.variable_value_labels or _from_catalogue(source, about)
    return table_of_frame(source, frame, _categories(frame, words, about.variable_measure), words)


def _from_catalogue(source: Source, about: Any) -> ValueLabels:
    """SAS keeps value labels in a file of their own."""
    beside = (source.path.with_suffix(".sas7bcat"), source.path.with_name("formats.sas7bcat"))
    if not (path := next((path for path in beside if path.is_file()), None)):
        return {}
    formats = pyreadstat.read_sas7bcat(path)[1].value_labels
    return {name: formats[key] for name, key in about.variable_to_label.items() if key in formats}


def _categories(frame: Any, words: ValueLabels, measures: dict[str, str]) -> Declared:
    """Numbers that stand for names. A scale's items share their labels, or use the usual ones."""
    sharing = Counter(str(labels) for labels in words.values())
    return {
        name: "other"
        for name, labels in words.items()
        if measures.get(name) != "ordinal"
        and sharing[str(labels)] < 3
        and sum(map(is_on_a_scale, labels.values())) < 3
        and set(frame[name].dropna().unique()) <= labels.keys()
    }
