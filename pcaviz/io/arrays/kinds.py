"""Decides what an array is: a table, a set of images or a photo."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from pcaviz.io import limits
from pcaviz.io.arrays.vectors import Vectors
from pcaviz.io.meaning.pixels import square_image
from pcaviz.io.meaning.roles import with_roles_guessed
from pcaviz.io.pictures.photos import picture_of_array
from pcaviz.io.source import Source
from pcaviz.io.table import ImageShape, Picture, Table, matrix_table
from pcaviz.io.variables import chosen, shape_text
from pcaviz.support.errors import InputError
from pcaviz.text.phrase import AnyText, nphrase, phrase
from pcaviz.text.wording import listed, tr


def from_variables(
    source: Source, variables: dict[str, Any], matlab: bool, notes: tuple[AnyText, ...] = ()
) -> Table | Picture:
    """Make a table or picture of the array that was asked for, or else of the obvious one.

    Vectors beside it may become its labels and names. If the file has only vectors of one length,
    they become the columns of a table.
    """
    sides = {name: [side for side in a.shape if side != 1] for name, a in variables.items()}
    numeric = [
        n for n, a in variables.items() if a.dtype.kind in "biufc" and math.prod(a.shape) > 1
    ]
    choices = [name for name in numeric if len(sides[name]) > 1] or numeric
    if not choices:
        raise InputError(" ".join([tr("It holds no array of numbers."), *map(str, notes)]))
    wanted, first = source.options.variable, sides[choices[0]]
    equal_vectors = len(first) == 1 and all(sides[n] == first for n in choices)
    if len(choices) > 1 and equal_vectors and not wanted:
        table = _from_vectors(source, variables, choices)
        return replace(table, notes=(*notes, *table.notes))
    name = chosen({n: variables[n].shape for n in numeric if n in choices or n == wanted}, wanted)
    # The labels of train.X are train.y, and never test.y.
    beside = [
        n for n in variables if n != name and n.rpartition(".")[0] in ("", name.rpartition(".")[0])
    ]
    vectors = {n: _dense(variables[n]).ravel() for n in beside if len(sides[n]) == 1}
    result = from_array(source, _dense(variables[name]), Vectors.of(vectors), matlab)
    if others := [other for other in choices if other != name]:
        notes += (phrase("Read “{name}”, and not {names}.", name=name, names=listed(others)),)
    result = replace(result, notes=(*notes, *result.notes))
    if isinstance(result, Picture):
        return result
    return replace(
        result, parts=tuple(choices), understood=replace(result.understood, variable=name)
    )


def oversized_stand_ins(shapes: dict[str, tuple[int, ...]]) -> dict[str, Any]:
    """Return stand-ins for the arrays that are past a limit, so that the others can be read.

    Refuse the file if those others are too large together.
    """
    found = {}
    for name, shape in shapes.items():
        try:
            limits.check_array(shape)
        except InputError:
            found[name] = np.broadcast_to(np.uint8(0), shape)
    limits.check_values([sum(math.prod(shapes[name]) for name in shapes.keys() - found.keys())])
    return found


def _dense(array: Any) -> np.ndarray:
    """Check an array's size, and return it as an ordinary array if it is sparse."""
    limits.check_array(array.shape)
    return array.toarray() if hasattr(array, "toarray") else array


def _from_vectors(source: Source, variables: dict[str, Any], names: list[str]) -> Table:
    """Make a table whose columns are the named vectors, which are all of one length."""
    table = from_array(source, np.column_stack([_dense(variables[name]).ravel() for name in names]))
    assert isinstance(table, Table)
    table = replace(table, columns=tuple(names)) if len(table.columns) == len(names) else table
    return with_roles_guessed(table)


def from_array(
    source: Source, array: np.ndarray, vectors: Vectors = Vectors(), matlab: bool = False
) -> Table | Picture:
    """Make a table, a set of images or a photo of an array, according to its shape.

    `vectors` may give its labels and names. `matlab` says that it came from MATLAB, which stores
    pictures column by column and stacks them along the last axis.
    """
    if array.dtype.kind == "c":
        raise InputError(tr("It holds complex numbers, not real ones."))
    if array.dtype.kind not in "biuf":
        raise InputError(tr("It holds text or records, not real numbers."))
    if not array.size or not 1 <= array.ndim <= 4:
        raise InputError(
            tr(
                "An array of shape {shape} is not a table, a picture or a set of them.",
                shape=shape_text(array.shape),
            )
        )
    if array.ndim == 3 and array.shape[2] in (3, 4):
        if source.options.photo is not False:
            return picture_of_array(source.name, array)
        if not (matlab or source.options.transpose):  # such as landmarks, each with x, y and z
            return from_array(source, array.reshape(len(array), -1), vectors)
    if array.ndim == 3 and 1 in array.shape:
        array = array.squeeze(array.shape.index(1))
    image, notes = None, []
    lengths = vectors.sample_counts + [len(text) for text in vectors.categories + vectors.names]
    if array.ndim > 2:
        if _stacked_last(array.shape, lengths, matlab) != bool(source.options.transpose):
            array = np.moveaxis(array, -1, 0)
        if array.ndim == 4 and array.shape[1] in (1, 3) and array.shape[3] not in (1, 3):
            array = np.moveaxis(array, 1, -1)
        if array.ndim == 4 and array.shape[3] not in (1, 3):
            raise InputError(
                tr(
                    "An array of shape {shape} is not a set of grey or RGB pictures.",
                    shape=shape_text(array.shape),
                )
            )
        image = ImageShape(*array.shape[1:])
        notes.append(
            nphrase(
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
        by_columns = source.options.transpose is None and vectors.imply_transpose(*matrix.shape)
        if by_columns:
            source = source.with_options(transpose=True)
        if source.options.transpose:
            matrix = matrix.T
        if by_columns:
            notes.append(phrase("Each column is a sample, going by the labels or names beside it."))
        elif any(len(text) == matrix.shape[1] != len(matrix) for text in vectors.categories):
            notes.append(
                phrase("Each row is taken as a sample, though some text has one entry a column.")
            )
        if side := square_image(matrix):
            # MNIST keeps its rows even in MATLAB files.
            image = ImageShape(side, side, order="columns" if matlab and side != 28 else "rows")
            notes.append(
                phrase(
                    "Each row looks like a {side}×{side} picture, and is shown as one.", side=side
                )
            )
    labels, row_names = vectors.for_rows(len(matrix))
    names = vectors.for_columns(*matrix.shape)
    if matrix.dtype == bool:
        matrix = matrix.view(np.uint8)
    table = matrix_table(source.name, matrix, labels, image, tuple(notes), names)
    if row_names:
        table = table.with_text("name", row_names, "row_names")
    return replace(table, understood=source.options)


def _stacked_last(shape: tuple[int, ...], label_lengths: list[int], matlab: bool) -> bool:
    """Guess whether the last axis of a stack of pictures counts them, rather than the first."""
    if shape[0] in label_lengths or shape[-1] in label_lengths:
        return shape[-1] in label_lengths
    if len(shape) == 4:
        return shape[2] in (1, 3) and shape[3] not in (1, 3)
    # Pictures are often square; if neither pair of sides is, go by the language's habit.
    square_first, square_last = shape[0] == shape[1], shape[1] == shape[2]
    return matlab if square_first == square_last else square_first
