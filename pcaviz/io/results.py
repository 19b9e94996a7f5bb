"""Writes results as CSV or .npz, and reads the .npz form back."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import IO

import numpy as np
import orjson

from pcaviz.core.errors import InputError
from pcaviz.core.labels import Labels
from pcaviz.core.progress import blocks
from pcaviz.core.wording import tr
from pcaviz.io import limits
from pcaviz.io.table import FORMULA, ImageShape, Table, matrix_table
from pcaviz.io.write import atomic

ENDINGS = (".csv", ".npz")
NEEDS_QUOTES = re.compile(r'[",\r\n]')
Texts = Callable[[slice], list[str]]


@dataclass(frozen=True)
class ResultTable:
    """Numbers, and the text columns that go before them. Both are made some rows at a time."""

    length: int
    columns: list[str]
    values: Callable[[slice], np.ndarray]
    beside: dict[str, Texts]  # the first names the rows
    image: ImageShape | None = None


def check_ending(path: Path) -> None:
    if path.suffix.lower() not in ENDINGS:
        raise InputError(tr("{name}: Results are saved as .csv or .npz.", name=path.name))


def save_result(path: Path, result: ResultTable) -> None:
    check_ending(path)
    with atomic(path) as file:
        (_write_csv if path.suffix.lower() == ".csv" else _write_npz)(file, result)


def save_arrays(path: Path, arrays: dict[str, np.ndarray]) -> None:
    with atomic(path) as file:
        np.savez(file, allow_pickle=False, **arrays)


def _write_csv(file: IO[bytes], result: ResultTable) -> None:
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


def _write_npz(file: IO[bytes], result: ResultTable) -> None:
    limits.check_values((result.length, len(result.columns)))
    values, labels = [], []
    for rows in blocks(result.length, max(1, 200_000 // (len(result.columns) + 8))):
        values.append(result.values(rows))
        labels.append(np.column_stack([texts(rows) for texts in result.beside.values()]))
    image = {}
    if shape := result.image:
        sides = [shape.height, shape.width, shape.channels]
        image = {"image_shape": np.array(sides), "image_order": np.array(shape.order)}
    np.savez(
        file,
        allow_pickle=False,
        data=np.concatenate(values),
        columns=np.array(result.columns, str),
        labels=np.concatenate(labels),
        label_columns=np.array(list(result.beside), str),
        **image,
    )


def is_result(arrays: dict[str, np.ndarray]) -> bool:
    if not {"data", "columns", "labels", "label_columns"} <= arrays.keys():
        return False
    rows, width = arrays["data"].shape[:1], arrays["label_columns"].shape
    shapes = (arrays["data"].shape, arrays["labels"].shape)
    return shapes == (rows + arrays["columns"].shape, rows + width)


def table_of_result(name: str, arrays: dict[str, np.ndarray]) -> Table:
    image = None
    if "image_shape" in arrays:
        height, width, channels = arrays["image_shape"].tolist()
        image = ImageShape(height, width, channels, arrays["image_order"].item())
    table = matrix_table(name, arrays["data"], image=image, names=arrays["columns"].tolist())
    for place, title in enumerate(arrays["label_columns"].tolist()):
        text = Labels.of_text(arrays["labels"][:, place].tolist())
        table = table.with_text(title, text, {0: "row_names", 1: "label"}.get(place))
    return table
