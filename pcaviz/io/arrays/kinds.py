"""Decides what an array is: a table, a set of images or a photo."""

from dataclasses import replace

import numpy as np

from pcaviz.core.errors import InputError
from pcaviz.core.wording import listed, ntr, tr
from pcaviz.io import limits
from pcaviz.io.arrays.vectors import Vectors
from pcaviz.io.pictures.photos import picture_of_array
from pcaviz.io.roles import guess_roles, square_image
from pcaviz.io.source import Source
from pcaviz.io.table import ImageShape, Picture, Table, matrix_table

DATA_NAMES = ("x", "fea", "data", "images", "x_train", "train_images", "features", "meas")


def from_variables(
    source: Source, variables: dict[str, np.ndarray], matlab: bool
) -> Table | Picture:
    """The one obvious array of a file with several, or the one that was asked for."""
    numeric = {name: a for name, a in variables.items() if a.dtype.kind in "biufc" and a.size > 1}
    choices = [name for name, array in numeric.items() if array.squeeze().ndim > 1] or list(numeric)
    if not choices:
        raise InputError(tr("It holds no array of numbers."))
    lengths = {numeric[name].size if numeric[name].squeeze().ndim == 1 else 0 for name in choices}
    if len(choices) > 1 and len(lengths) == 1 and 0 not in lengths and not source.options.variable:
        return _from_vectors(source, variables, choices)
    usual = [name for name in choices if name.lower() in DATA_NAMES]
    obvious = choices if len(choices) == 1 else usual
    name = source.options.variable or (obvious[0] if len(obvious) == 1 else None)
    if name not in numeric:
        problem = (
            tr("It has no array “{name}”.", name=name) if name else tr("It holds several arrays.")
        )
        answers = {f"{n} ({_shape(numeric[n])})": {"variable": n} for n in choices[:6]}
        raise InputError(problem + " " + tr("Choose from {names}.", names=listed(choices)), answers)
    vectors = {n: a.ravel() for n, a in variables.items() if n != name and a.squeeze().ndim == 1}
    result = from_array(source, numeric[name], Vectors.of(vectors), matlab)
    if others := [other for other in choices if other != name]:
        result = replace(
            result,
            notes=(
                tr("Read “{name}”, and not {names}.", name=name, names=listed(others)),
                *result.notes,
            ),
        )
    if isinstance(result, Picture):
        return result
    return replace(result, parts=tuple(choices), understood=replace(source.options, variable=name))


def _from_vectors(
    source: Source, variables: dict[str, np.ndarray], names: list[str]
) -> Table | Picture:
    """Vectors of one length are the columns of a table."""
    table = from_array(source, np.column_stack([variables[name].ravel() for name in names]))
    assert isinstance(table, Table)
    table = replace(table, columns=tuple(names)) if len(table.columns) == len(names) else table
    return replace(table, roles=guess_roles(table, []))


def from_array(
    source: Source, array: np.ndarray, vectors: Vectors = Vectors(), matlab: bool = False
) -> Table | Picture:
    """MATLAB stores pictures column by column, and stacks them along the last axis."""
    if array.dtype.kind not in "biuf":
        if array.dtype.kind == "c":
            raise InputError(tr("It holds complex numbers, not real ones."))
        raise InputError(tr("It holds text or records, not real numbers."))
    if not array.size or not 1 <= array.ndim <= 4:
        raise InputError(
            tr(
                "An array of shape {shape} is not a table, a picture or a set of them.",
                shape=_shape(array),
            )
        )
    if array.ndim == 3 and array.shape[2] in (3, 4):
        return picture_of_array(source.name, array)
    if array.ndim == 3 and 1 in array.shape:
        array = array.squeeze(array.shape.index(1))
    image, notes = None, []
    lengths = vectors.sample_counts + [len(text) for text in vectors.categories + vectors.names]
    if array.ndim > 2:
        if _stacked_last(array.shape, lengths, matlab) != source.options.transpose:
            array = np.moveaxis(array, -1, 0)
        if array.ndim == 4 and array.shape[1] in (1, 3) and array.shape[3] not in (1, 3):
            array = np.moveaxis(array, 1, -1)
        if array.ndim == 4 and array.shape[3] not in (1, 3):
            raise InputError(
                tr(
                    "An array of shape {shape} is not a set of grey or RGB pictures.",
                    shape=_shape(array),
                )
            )
        image = ImageShape(*array.shape[1:])
        notes.append(
            ntr(
                "Read as {n} picture of {width}×{height} pixels.",
                "Read as {n} pictures of {width}×{height} pixels.",
                len(array),
                width=image.width,
                height=image.height,
            )
        )
        limits.check_array((len(array), image.size), in_memory=not array.flags.c_contiguous)
    matrix = array.reshape(len(array), -1)
    if image is None:
        by_columns = vectors.turn(*matrix.shape)
        if source.options.transpose or by_columns:
            matrix = matrix.T
        if by_columns:
            notes.append(tr("Each column is a sample, going by the labels or names beside it."))
        elif any(len(text) == matrix.shape[1] != len(matrix) for text in vectors.categories):
            notes.append(
                tr("Each row is taken as a sample, though some text has one entry a column.")
            )
        if side := square_image(matrix):
            # MNIST keeps its rows even in MATLAB files.
            image = ImageShape(side, side, order="columns" if matlab and side != 28 else "rows")
            notes.append(
                tr("Each row looks like a {side}×{side} picture, and is shown as one.", side=side)
            )
    (labels, row_names), names = vectors.for_rows(len(matrix)), vectors.for_columns(*matrix.shape)
    if matrix.dtype == bool:
        matrix = matrix.view(np.uint8)
    table = matrix_table(source.name, matrix, labels, image, tuple(notes), names)
    if row_names:
        table = table.with_text("name", row_names, "row_names")
    return replace(table, understood=source.options)


def _stacked_last(shape: tuple[int, ...], label_lengths: list[int], matlab: bool) -> bool:
    if shape[0] in label_lengths or shape[-1] in label_lengths:
        return shape[-1] in label_lengths
    if len(shape) == 4:
        return shape[2] in (1, 3) and shape[3] not in (1, 3)
    # Pictures are often square; if neither pair of sides is, go by the language's habit.
    return shape[0] == shape[1] if (shape[0] == shape[1]) != (shape[1] == shape[2]) else matlab


def _shape(array: np.ndarray) -> str:
    return "×".join(map(str, array.shape)) or "()"
