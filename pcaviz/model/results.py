"""Results as CSV or .npz, for other programs."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np

from pcaviz.core.errors import InputError
from pcaviz.core.labels import Labels
from pcaviz.core.pca import PCA
from pcaviz.core.progress import blocks
from pcaviz.io import limits
from pcaviz.io.write import atomic
from pcaviz.model.clustering import clustering_of
from pcaviz.model.data import Data
from pcaviz.model.dataset import Dataset, dataset_of, fit
from pcaviz.model.state import State

KINDS = ("scores", "loadings", "variance", "reconstruction", "clusters")
ENDINGS = (".csv", ".npz")
FORMULA = re.compile(r"[\t\r]|\s*(?:[=@]|[-+](?!\d*\.?\d+$))")


@dataclass(frozen=True)
class Result:
    """Numbers that are made a block at a time, with the text columns that go before them."""

    length: int
    columns: list[str]
    values: Callable[[slice], np.ndarray]
    beside: dict[str, Labels]


def result_of(state: State, kind: str, k: int, shown: tuple[Dataset, PCA] | None = None) -> Result:
    """`shown` is for a view that has a PCA of its own."""
    data = state.data
    dataset, pca = shown or (dataset_of(data), fit(data))
    k = min(k, pca.rank)
    components = [f"PC{n + 1}" for n in range(pca.rank)]
    if kind == "loadings":
        features = {"feature": Labels.of_text(dataset.features)}
        return Result(len(pca.mean), components[:k], pca.components[:k].T.__getitem__, features)
    if kind == "variance":
        table = np.column_stack(
            [pca.eigenvalues, pca.explained_variance_ratio, pca.kept[1:], pca.errors[1:]]
        )
        columns = ["eigenvalue", "share", "cumulative share", "error"]
        return Result(
            pca.rank, columns, table.__getitem__, {"component": Labels.of_text(components)}
        )
    beside = _about_rows(data, dataset)
    if kind == "clusters":
        numbers = clustering_of(state).final_labels().codes[:, None] + 1
        return Result(len(dataset), ["cluster"], numbers.__getitem__, beside)
    if kind == "scores":
        return Result(
            len(dataset),
            components[:k],
            lambda rows: pca.transform(dataset.values[rows], k),
            beside,
        )
    return Result(
        len(dataset),
        dataset.features,
        lambda rows: pca.reconstruct(dataset.values[rows], k),
        beside,
    )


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


def as_text(cell: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if FORMULA.match(cell) else cell


def _about_rows(data: Data, dataset: Dataset) -> dict[str, Labels]:
    """The row's number or name, and every column of labels."""
    table, roles = data.table, data.choice.roles
    beside = {}
    if roles.row_names is None or dataset.row_names is None:
        beside["row"] = Labels.of_numbers(dataset.rows + 1)
    else:
        beside[table.columns[roles.row_names]] = dataset.row_names
    if roles.label is not None and dataset.labels:
        beside[table.columns[roles.label]] = dataset.labels
    for column, text in table.texts.items():
        if not table.is_numeric(column) and column not in (roles.label, roles.row_names):
            codes = np.append(text.codes, len(text.names)).take(dataset.rows, mode="clip")
            beside[table.columns[column]] = Labels(codes, [*text.names, ""])
    return beside


def _write_csv(file: IO[bytes], result: Result) -> None:
    def write(rows: list[list[object]]) -> None:
        csv.writer(text := io.StringIO()).writerows(rows)
        file.write(text.getvalue().encode(errors="replace"))

    file.write("\ufeff".encode())  # Excel needs this mark to read UTF-8
    write([[as_text(title) for title in (*result.beside, *result.columns)]])
    for rows in blocks(result.length, max(1, 20_000 // (len(result.columns) + 2))):
        texts = [
            [as_text(labels.names[code]) for code in labels.codes[rows].tolist()]
            for labels in result.beside.values()
        ]
        write(
            [
                [*words, *numbers]
                for *words, numbers in zip(*texts, result.values(rows).tolist(), strict=True)
            ]
        )


def _write_npz(file: IO[bytes], result: Result) -> None:
    limits.check_values((result.length, len(result.columns)))
    parts = blocks(result.length, max(1, 500_000 // max(len(result.columns), 1)))
    np.savez(
        file,
        data=np.concatenate([result.values(rows) for rows in parts]),
        columns=np.array(result.columns, str),
        labels=np.column_stack(
            [np.array(text.names, str)[text.codes] for text in result.beside.values()]
        ),
        label_columns=np.array(list(result.beside), str),
    )
