"""Checks that a lesson is small enough, and sound enough, to be shown."""

from dataclasses import replace

import numpy as np

from pcaviz.io import limits
from pcaviz.io.table import Join, Picture, Roles, Table
from pcaviz.lessons.bounds import check_bounds
from pcaviz.lessons.lesson import Document, MultiPanelSetup
from pcaviz.model.data.fitting import ORIENTED
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.state import State, all_settings
from pcaviz.model.state.views import VIEWS
from pcaviz.support.settings import Setting, settings_of

MOST_ADDED_VALUES = 5 * 10**7
MOST_PIXELS = 2400  # the longest side of a scene's own picture


def check_sizes(document: Document) -> None:
    """Raise an `InputError` if a lesson holds more than may be written or read."""
    check_bounds(document)
    for data in document.contents():
        # Added points are in no array of the file, so its size says nothing of theirs.
        if isinstance(data, TableSetup):
            most = MOST_ADDED_VALUES // max(len(data.subset.roles.features), 1)
            Setting("", between=(0, most)).check(data.subset.edits.added, "“added”")
    for scene in document.scenes:
        if scene.picture:
            Setting("", between=(1, MOST_PIXELS)).check(scene.picture.rgb.shape[:2], "“picture”")


def check_lesson(document: Document) -> None:
    """Raise an error if a value is out of its bounds, or a scene does not fit its data."""
    check_sizes(document)
    for state in document.states():
        _check_settings(state)
        _check_content(state.content)
    pictures = [scene.picture for scene in document.scenes if scene.picture]
    for content in (*document.contents(), *pictures):
        _check_content(content)
    for name, setting in settings_of(MultiPanelSetup).items():
        setting.check(getattr(document.multi_panel, name), f"“{name}”")
    if document.position not in (None, *range(len(document.scenes))):
        raise ValueError("it shows a scene that it does not have")


def _check_settings(state: State) -> None:
    """Raise an `InputError` if a state names no known view, or has a setting out of bounds."""
    Setting("", choices=dict.fromkeys(VIEWS, "")).check(state.view, "“view”")
    for path, setting in all_settings().items():
        if not path.startswith("data."):
            if state.get(path) != State().get(path):  # a check of the tab imports its view
                setting.check(state.get(path), f"“{path}”")
            continue
        for slot in ("table", "images"):
            if data := getattr(state, slot):
                bounded = (
                    replace(setting, between=(0, data.most_k)) if path == "data.k" else setting
                )
                bounded.check(state.get(slot + path.removeprefix("data")), f"“{path}”")


def _check_content(content: object) -> None:
    """Raise an error if the parts of a picture, or of a table and its setup, do not agree."""
    if isinstance(content, Picture):
        limits.check_pixels(*content.rgb.shape[:2])
        opacity = content.rgb[..., 0] if content.alpha is None else content.alpha
        sound = content.rgb.dtype == np.uint8 and content.rgb.shape == (*opacity.shape, 3)
        sound &= content.rgb.size > 0
    elif isinstance(content, TableSetup) and isinstance(content.table, Table):
        table, roles = content.table, content.subset.roles
        sound = table.numbers[:0, table.positions[list(roles.measurements)]].dtype.kind in "biuf"
        sound &= _table_is_sound(table, roles)
        sound &= content.projected is None or _table_is_sound(
            content.projected, content.projected.roles
        )
        sound &= _rows_are_sound(content)
        if orientation := content.orientation:
            sound &= orientation.sides.shape == (2, len(orientation.rows), ORIENTED)
    else:
        sound = False
    if not sound:
        raise ValueError("a scene does not match its data")


def _table_is_sound(table: Table, roles: Roles) -> bool:
    """Tell whether a table's columns agree in size, and the roles stay within its columns."""
    texts = table.texts.values()
    named = max(roles.label or 0, roles.row_names or 0, *roles.supplementary)
    return (
        all(len(text) == len(table) and text.codes.max() < len(text.names) for text in texts)
        and (table.unsaved_rows is None or table.unsaved_rows.shape == (len(table),))
        and len(roles.features) + len(roles.supplementary) <= 2 * len(table.columns)
        and sorted(roles.categories) == sorted(set(roles.categories).intersection(roles.features))
        and all(0 <= c < len(table.columns) for c in roles.categories)
        and not (roles.categories and (roles.image or table.is_matrix))
        and named < len(table.columns) == len(table.positions)
        and (not table.is_matrix or table.numbers.shape == (len(table.columns),) * 2)
        and _steps_are_sound(table)
    )


def _steps_are_sound(table: Table) -> bool:
    """Tell whether a table's steps refer only to rows and columns that it has."""
    named = {name for join in table.joins for name in join.columns}
    named.update(step.column for step in table.steps if not isinstance(step, Join))
    return named <= set(table.columns) and all(0 <= s.row < len(table) for s in table.corrections)


def _rows_are_sound(data: TableSetup) -> bool:
    """Tell whether the rows that are selected, left out or named are lists of numbers."""
    subset = data.subset
    chosen = [data.selection, data.compared, subset.only, subset.left_out, data.orientation]
    chosen += [name.members for name in data.cluster_names]
    return all(part.rows.ndim == 1 and part.rows.dtype.kind in "iu" for part in chosen if part)
