"""Rows from another file, to be placed on the fit. Their columns are matched by name."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from pcaviz.core.labels import PhrasedLabels
from pcaviz.core.levels import Levels
from pcaviz.io import limits
from pcaviz.io.read import read
from pcaviz.io.source import Source
from pcaviz.io.table import Roles, Table, distinct, positions_of
from pcaviz.io.tables.censored import with_limits_applied
from pcaviz.model.data.annotations import joined
from pcaviz.model.data.categories import level_values, notes_on_unfitted_levels
from pcaviz.model.data.dataset import Dataset, filled_by, fitted_filling
from pcaviz.model.data.detection_limits import ask_about_limits, limit_sentences
from pcaviz.model.data.filling import Filling, FillRule, filling_from
from pcaviz.model.data.matrix import refuse_matrix
from pcaviz.model.data.names import matches
from pcaviz.model.data.prepared import dataset_of, prepared_like
from pcaviz.model.data.setup import TableSetup, answers_about_gaps
from pcaviz.support.errors import InputError, about
from pcaviz.text.phrase import phrase
from pcaviz.text.wording import listed, ntr, shortened, tr

FIRST_NEW = 1 << 40  # new rows are numbered from here, clear of any table's own


def with_new_rows(data: TableSetup, source: Source) -> TableSetup:
    """Read a file of new rows, and return the data with them projected onto its fit.

    A few rows give little to judge a layout by, so each likely one is tried.
    """
    refuse_matrix(data)
    like, fitted, problems = data.table.understood, dataset_of(data), []
    transposed = bool(like.transpose)
    rule = source.options.detection_limit or like.detection_limit
    source = source.with_options(
        detection_limit=None,  # it is applied once the columns are matched with the fitted ones
        coding=source.options.coding or like.coding,
        missing_codes=source.options.missing_codes or like.missing_codes,
    )
    header = None if like.header is None else min(like.header, 1)
    for transpose, row in ((transposed, None), (transposed, header), (not transposed, 1)):
        try:
            table = read(source.with_options(transpose=transpose, header=row, photo=False))
            with about(source.name):
                if not isinstance(table, Table):
                    raise InputError(tr("It is a photo, not a table."))
                refuse_matrix(TableSetup.of(table))
                table = with_limits_applied(_matched(table, data), rule, like=data.table)
                placed = replace(data, projected=table, is_default=False)
                new_rows(placed, fitted)
            return placed
        except InputError as problem:
            problems.append(problem)
    raise problems[0]


def _matched(new: Table, data: TableSetup) -> Table:
    """Cut a new table down to its row names and the columns that the data has too.

    The columns take the data's names.
    """
    for sheet in (join.sheet for join in data.table.joins if join.sheet is not None):
        with suppress(InputError):  # the sheet need not know these rows
            new = joined(TableSetup.of(new), sheet).table
    places = matches(data.table.columns, new.columns).tolist()
    names = {c: name for c, name in zip(places, data.table.columns, strict=True) if c >= 0}
    our_names = data.subset.roles.row_names
    their_names = (
        places[our_names]
        if our_names is not None and places[our_names] >= 0
        else new.roles.row_names
    )
    if our_names is None and their_names in [
        places[column] for column in data.subset.roles.features
    ]:
        their_names = None
    if their_names is not None:
        names.setdefault(their_names, new.columns[their_names])
    shared = with_columns(new, list(names))
    roles = Roles((), row_names=None if their_names is None else list(names).index(their_names))
    return replace(shared, columns=distinct(list(names.values())), roles=roles)


def with_columns(table: Table, columns: list[int]) -> Table:
    """Return a table of only these columns, in which no column has a role but the row names."""
    positions = table.positions[columns]
    limits.check_values((len(table), len(columns)))
    named = table.roles.row_names
    return Table(
        table.name,
        tuple(table.columns[column] for column in columns),
        table.numbers[:, positions[positions >= 0]],
        positions_of(positions >= 0),
        {place: table.texts[c] for place, c in enumerate(columns) if c in table.texts},
        Roles((), row_names=columns.index(named) if named in columns else None),
        {place: table.strays[c] for place, c in enumerate(columns) if c in table.strays},
        gap_codes=table.gap_codes,
        understood=table.understood,
    )


def new_rows(data: TableSetup, fitted: Dataset) -> Dataset:
    """Return the projected rows, prepared with the fit's transform and features.

    A row with gaps is left out or, if gaps are filled, is filled as the fitted rows decide.
    """
    new = data.projected
    assert new is not None
    given, rule = fitted.given, FillRule.of(data.subset, data.preparation)
    needed = np.zeros(len(given.features), bool)
    needed[slice(None) if data.preparation.by_row else fitted.kept] = True
    start = given.levels.start
    values = _values_of(new, given.features[:start], needed[:start], data.subset.missing)
    values = np.hstack([values, _levels_of(new, given.levels)])
    label, named = data.subset.roles.label, new.roles.row_names
    heading = None if label is None else data.table.columns[label]
    names = (
        PhrasedLabels.of(
            np.arange(len(new)), [phrase("new row {number}", number=n + 1) for n in range(len(new))]
        )
        if named is None
        else new.labels(named)
    )
    gaps = ~np.isfinite(values) & needed
    with_gaps = gaps.any(axis=1) & new.saved_rows
    unplaced = with_gaps if rule is None else np.zeros(len(new), bool)
    if data.subset.fills_by_pca:  # a row with no values would pass for a perfectly ordinary one
        unplaced = with_gaps & ~np.isfinite(values).any(axis=1)
    rows, notes = np.flatnonzero(new.saved_rows & ~unplaced), []
    if not len(rows):
        raise InputError(
            tr("Every row has a gap, such as in “{name}”.", name=given.features[gaps[0].argmax()]),
            {} if rule else answers_about_gaps("pca", "mean"),
        )
    labels = new.labels(new.columns.index(heading)).take(rows) if heading in new.columns else None
    placed = replace(given, values=values[rows], estimated=None, filling=None)
    if rule and (count := int(with_gaps[rows].sum())):
        placed = replace(filled_by(placed, _filling_of(data, given, rule)), estimated=gaps[rows])
        notes.append(_note_on_filling(rule, count))
    if count := int(unplaced.sum()):
        notes.append(
            ntr(
                "{n} new row has missing values, and is not placed: {names}.",
                "{n} new rows have missing values, and are not placed: {names}.",
                count,
                names=listed(names.texts(np.flatnonzero(unplaced)[:6]), total=count),
            )
        )
    notes += [
        f"{new.name}: {note}" for note in notes_on_unfitted_levels(values[rows], given.levels)
    ]
    used = {given.features[n] for n in np.flatnonzero(needed).tolist()}
    columns = [column for column, name in enumerate(new.columns) if name in used]
    if replaced := limit_sentences(new, columns, rows):
        notes.append(f"{new.name}: {' '.join(replaced)}")
    placed = replace(
        placed,
        values=np.where(needed, placed.values, 1),  # every transform can take 1
        rows=FIRST_NEW + rows,
        labels=labels,
        row_names=names.take(rows),
        notes=tuple(notes),
    )
    return prepared_like(placed, fitted, data.preparation)


def _values_of(
    new: Table, features: list[str], needed: np.ndarray, missing: str | None
) -> np.ndarray:
    """Return the new table's values of the features. Those not `needed` may be absent, as gaps."""
    present = {name for place, name in enumerate(new.columns) if new.is_numeric(place)}
    # Features that are not fitted still help to estimate the gaps in those that are.
    used = needed | np.array([missing == "pca" and name in present for name in features], bool)
    columns = _columns_for(new, [features[n] for n in np.flatnonzero(used).tolist()], missing)
    values = np.full((len(new), len(features)), np.nan)
    values[:, used] = new.measured[:, new.positions[columns]]
    return values


def _levels_of(new: Table, levels: Levels) -> np.ndarray:
    """Return the new table's values of the levels, or raise an InputError if it lacks a column."""
    if lacking := [own.name for own in levels.categories if own.name not in new.columns]:
        raise InputError(
            ntr(
                "It lacks {n} fitted category: {names}.",
                "It lacks {n} fitted categories: {names}.",
                len(lacking),
                names=listed(lacking),
            )
        )
    return level_values(new, levels, np.arange(len(new)))


def _filling_of(data: TableSetup, given: Dataset, rule: FillRule) -> Filling:
    """Return what fills the gaps of new rows. Means are the fit's own, with any edits by hand."""
    if rule.by_pca:
        return fitted_filling(data.table, data.subset, rule, given.columns)
    return filling_from(given.values, given.features, rule)


def _note_on_filling(rule: FillRule, count: int) -> str:
    """Say how the gaps in so many new rows were filled."""
    if rule.by_pca:
        return ntr(
            "{n} new row has missing values, and is placed by the values that it has.",
            "{n} new rows have missing values, and are placed by the values that they have.",
            count,
        )
    return ntr(
        "Filled in the fit’s means for the missing values in {n} new row.",
        "Filled in the fit’s means for the missing values in {n} new rows.",
        count,
    )


def _columns_for(new: Table, features: list[str], missing: str | None) -> list[int]:
    """Return the new table's column for each feature.

    Raise an InputError if one is missing, or has words and no rule for gaps is chosen yet.
    """
    places = {name: place for place, name in enumerate(new.columns) if new.is_numeric(place)}
    if lacking := [name for name in features if name not in places]:
        raise InputError(
            ntr(
                "It has no numbers for {n} fitted column: {names}.",
                "It has no numbers for {n} fitted columns: {names}.",
                len(lacking),
                names=listed(lacking),
            )
        )
    columns = [places[name] for name in features]
    if missing is None:
        ask_about_limits(new, columns, may_exclude=False)
    if missing is None and (with_words := new.strays.keys() & columns):
        column = min(with_words)
        stray = new.strays[column]
        raise InputError(
            tr(
                "Row {row} of column “{name}” has “{word}”, which is not a number.",
                row=stray.line,
                name=shortened(new.columns[column]),
                word=shortened(stray.word),
            ),
            {tr("Treat it as missing"): {"missing": "drop"}},
        )
    return columns
