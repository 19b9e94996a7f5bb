"""Decides what the vectors beside a matrix are: its labels, or the names of its rows or columns."""

import re
from dataclasses import dataclass

import numpy as np

from pcaviz.core.labels import Labels

LABELS = re.compile(
    r"y|gnd|labels?|target|class(?:es)?|y_train|train_labels|species"
    r"|(?:group|condition|treatment|tissue|type|diagnosis)s?"
)
COLUMN_NAMES = re.compile(
    r"(?:feat(?:ure)?|col(?:umn)?|var(?:iable)?|gene|attribute|channel|header|field)s?"
    r"_?(?:names?|labels?|ids?)?"
)
ROW_NAMES = re.compile(
    r"(?:row|sample|obs(?:ervation)?|subject|case|file)s?_?(?:names?|ids?)?|ids?|index"
)
CLASS_NAMES = re.compile(r"(?:target|class|label)_?names")  # one for each class, as in scikit-learn


@dataclass(frozen=True)
class Vectors:
    """Holds the candidates for each role, likeliest first. Their lengths settle which is used."""

    labels: tuple[np.ndarray, ...] = ()
    row_names: tuple[np.ndarray, ...] = ()
    column_names: tuple[np.ndarray, ...] = ()
    categories: tuple[np.ndarray, ...] = ()  # other text with repeats: labels, or perhaps units
    names: tuple[np.ndarray, ...] = ()  # text with no repeats, which could name either

    @classmethod
    def of(cls, vectors: dict[str, np.ndarray]) -> "Vectors":
        """Sort named vectors into their possible roles, by their names and their values."""
        labels, groups, rows, columns, either = ([] for _ in range(5))
        for name, vector in vectors.items():
            name = name.lower().split(".")[-1]
            named_as_labels = LABELS.fullmatch(name)
            if vector.dtype.kind in "biuf" and named_as_labels:
                labels.append(vector)
            if vector.dtype.kind not in "SU" or CLASS_NAMES.fullmatch(name):
                continue
            text = (
                vector if vector.dtype.kind == "U" else np.char.decode(vector, "utf-8", "replace")
            )
            text = np.char.strip(text)  # MATLAB pads the rows of a matrix of characters
            if COLUMN_NAMES.fullmatch(name):
                columns.append(text)
            elif len(np.unique(text)) < len(text):
                if named_as_labels:
                    labels.append(text)
                else:
                    groups.append(text)
            elif ROW_NAMES.fullmatch(name):
                rows.append(text)
            else:
                either.append(text)
        return cls(*map(tuple, (labels, rows, columns, groups, either)))

    @property
    def sample_counts(self) -> list[int]:
        """Return the lengths of the vectors that should have one entry for each sample."""
        return [len(vector) for vector in (*self.labels, *self.row_names)]

    def imply_transpose(self, rows: int, columns: int) -> bool:
        """Tell whether the vectors' lengths show that a matrix has its samples in columns."""
        feature_counts = [len(vector) for vector in self.column_names]
        if rows in self.sample_counts or columns in feature_counts:
            return False
        return columns in self.sample_counts or rows in feature_counts

    def for_rows(self, rows: int) -> tuple[Labels | None, Labels | None]:
        """Return the labels and the row names that fit so many rows. Either may be None."""
        labels, names = self.labels + self.categories, self.row_names + self.names
        return _fitting(labels, rows), _fitting(names, rows)

    def for_columns(self, rows: int, columns: int) -> list[str] | None:
        """Return the column names that fit a matrix of this shape, or None."""
        names = _fitting(self.column_names + (self.names if rows != columns else ()), columns)
        return names.texts(slice(None)) if names else None


def _fitting(vectors: tuple[np.ndarray, ...], length: int) -> Labels | None:
    """Return the first vector of this length as labels, or None."""
    vector = next((vector for vector in vectors if len(vector) == length), None)
    if vector is None:
        return None
    text = vector.dtype.kind == "U"
    return Labels.of_text(vector.tolist()) if text else Labels.of_numbers(vector)
