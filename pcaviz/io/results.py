"""Writes results as CSV or .npz."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import IO

import numpy as np
import orjson

from pcaviz.core.errors import InputError
from pcaviz.core.progress import blocks
from pcaviz.io import limits
from pcaviz.io.write import atomic

ENDINGS = (".csv", ".npz")
FORMULA = re.compile(r"[\t\r]|\s*(?:[=@]|[-+](?!\d*\.?\d+$))")
NEEDS_QUOTES = re.compile(r'[",\r\n]')
Texts = Callable[[slice], list[str]]


@dataclass(frozen=True)
class Result:
    """Numbers, and the text columns that go before them. Both are made some rows at a time."""

    length: int
    columns: list[str]
    values: Callable[[slice], np.ndarray]
    beside: dict[str, Texts]


def check_ending(path: Path) -> None:
    if path.suffix.lower() not in ENDINGS:
        raise InputError(f"{path.name}: Results are saved as .csv or .npz.")


def save_result(path: Path, result: Result) -> None:
    check_ending(path)
    with atomic(path) as file:
        (_write_csv if path.suffix.lower() == ".csv" else _write_npz)(file, result)


def save_arrays(path: Path, arrays: dict[str, np.ndarray]) -> None:
    with atomic(path) as file:
        np.savez(file, allow_pickle=False, **arrays)


def _write_csv(file: IO[bytes], result: Result) -> None:
    header = ",".join(map(_cell, (*result.beside, *result.columns)))
    file.write(f"{header}\r\n".encode("utf-8-sig", "replace"))  # Excel needs the mark
    for rows in blocks(result.length, max(1, 40_000 // (len(result.columns) + 8))):
        parts = [_cells(texts(rows)) for texts in result.beside.values()]
        if result.columns:
            parts.append(_written(result.values(rows)))
        lines = map(",".join, zip(*parts, strict=True))
        file.write("\r\n".join([*lines, ""]).encode(errors="replace"))


def _written(values: np.ndarray) -> list[str]:
    """Each row with every digit. orjson spells numbers many times as fast as Python does."""
    nested = orjson.dumps(np.ascontiguousarray(values), option=orjson.OPT_SERIALIZE_NUMPY)
    return nested[2:-2].decode().split("],[")


def _cells(texts: list[str]) -> list[str]:
    return texts if all(map(str.isalnum, texts)) else list(map(_cell, texts))


@lru_cache(maxsize=4096)
def _cell(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the text as a formula.

    The csv module would quote the rest of the row too, since that is written already.
    """
    text = f"'{text}" if FORMULA.match(text) else text
    return '"{}"'.format(text.replace('"', '""')) if NEEDS_QUOTES.search(text) else text


def _write_npz(file: IO[bytes], result: Result) -> None:
    limits.check_values((result.length, len(result.columns)))
    values, labels = [], []
    for rows in blocks(result.length, max(1, 200_000 // (len(result.columns) + 8))):
        values.append(result.values(rows))
        labels.append(np.column_stack([texts(rows) for texts in result.beside.values()]))
    np.savez(
        file,
        data=np.concatenate(values),
        columns=np.array(result.columns, str),
        labels=np.concatenate(labels),
        label_columns=np.array(list(result.beside), str),
    )
