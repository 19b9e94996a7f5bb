"""Brings a file or a sample into the workspace."""

import zlib
from contextlib import suppress
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.io.read import read
from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.table import Picture, Roles, Table
from pcaviz.model.data.annotations import joined
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.names import rows_again
from pcaviz.model.data.samples import SAMPLES, read_sample
from pcaviz.model.data.setup import PointEdits, Selection, TableSetup
from pcaviz.model.state.state import PendingFile, State, settings_in
from pcaviz.model.state.views import VIEWS
from pcaviz.support.errors import InputError, about
from pcaviz.text.wording import tr

Opened = TableSetup | Picture | PendingFile
READ_OPTIONS = {field.name for field in fields(ReadOptions)} - {"annotations"}


def open_source(source: Source, old: TableSetup | None = None) -> Opened:
    """What a file holds, or a pending file that says why not. `old` is an earlier reading."""
    try:
        content = read(source)
    except InputError as problem:
        return PendingFile(source, None, problem)
    if isinstance(content, Picture):
        return content
    data = TableSetup.of(content)
    return checked(source, _as_before(data, old) if old else data)


def _as_before(data: TableSetup, old: TableSetup) -> TableSetup:
    """Another reading of a file keeps what was joined to it, chosen and left out."""
    for join in old.table.joins:
        with suppress(InputError):  # it may now be read the other way round
            data = joined(data.with_choices_of(old), join.sheet)
    data = data.with_choices_of(old)
    if old.subset.left_out:
        left_out = Selection.of(rows_again(old.subset.left_out.rows, old, data))
        data = replace(data, subset=replace(data.subset, left_out=left_out))
    return data


def checked(source: Source, data: TableSetup) -> TableSetup | PendingFile:
    """Only data that can be fitted may take the place of what is open."""
    try:
        with about(source.name):
            fit(data, needed=data.k)
    except InputError as problem:
        return PendingFile(source, data, problem)
    return data


def answered(pending: PendingFile, answer: dict[str, Any]) -> Opened:
    """Try a file again, with other read options, other choices, or just as it now is."""
    if pending.data is None or answer.keys() & READ_OPTIONS:
        return open_source(pending.source.with_options(**answer), pending.data)
    return checked(pending.source, pending.data.answered(answer))


@lru_cache(maxsize=1)
def raw_lines(source: Source) -> TableSetup | None:
    """The start of a file that is not understood, as it was typed, to choose its settings by."""
    with suppress(OSError, EOFError, zlib.error), source.open() as file:
        lines = file.read(20_000).decode(source.options.encoding or "utf-8", "replace").splitlines()
        texts = {0: Labels.of_text([line[:200] for line in lines])}
        return TableSetup.of(
            Table(
                source.name,
                (tr("As saved"),),
                np.zeros((len(lines), 0)),
                np.array([-1]),
                texts,
                Roles(()),
            )
        )
    return None


def open_sample(key: str) -> TableSetup | Picture:
    content = read_sample(key)
    return TableSetup.of(content) if isinstance(content, Table) else content


def placed(state: State, content: TableSetup | Picture) -> State:
    """The state with this content in the slot of its kind."""
    slot = content.slot if isinstance(content, TableSetup) else "photo"
    # A view's default sample is always the same, so that view's settings still suit it.
    tied = [] if isinstance(content, TableSetup) and content.is_default else _tied_to(slot)
    state = state.set(slot, content).reset(
        "zooms", *tied, *["photo_figure_edits"] * (slot == "photo")
    )
    if isinstance(content, TableSetup) and not content.is_default:
        state = replace(state, active=content.slot, pending=None)
    return state


def _tied_to(*slots: str) -> list[str]:
    """The settings that only suit the data they were chosen on, of views with all these slots."""
    sections = (view.settings for view in VIEWS.values() if set(slots) <= set(view.slots))
    return [path for name in sections for path, s in settings_in(name).items() if s.tied]


def switched(state: State, slot: str) -> State:
    """From the open table to the open image set, or back."""
    state = state if slot == state.slot else state.reset(*_tied_to("table", "images"))
    return state.updated({"active": slot, f"{slot}.is_default": False})


def shown(state: State, content: TableSetup | Picture, view: str | None = None) -> State:
    """Place the content, and go to the view that was asked for or else the one that suits it."""
    state = placed(state, content)
    if isinstance(content, Picture):
        slot, name, suited = "photo", content.name, "palette"
    else:
        slot, name = content.slot, content.table.name
        flat = len(content.subset.roles.features) == 2
        suited = "reconstruct" if slot == "images" else "plane" if flat else "data"
        state = state.set("data_view.mode", "table")
    if view and slot not in VIEWS[view].slots:
        kind = {"table": tr("a table"), "images": tr("a set of images"), "photo": tr("a photo")}
        raise InputError(
            tr(
                "{name}: It is {kind}, but {view} shows {wanted}.",
                name=name,
                kind=kind[slot],
                view=tr(VIEWS[view].title),
                wanted=kind[VIEWS[view].slots[0]],
            )
        )
    return state.set("view", view or suited)


def missing_sample(state: State) -> str | None:
    """The sample that the present view must load before it can show anything."""
    view, content = VIEWS[state.view], state.content
    key = view.samples[view.slots.index(state.slot)]
    swap = isinstance(content, TableSetup) and content.is_default and content.table.sample != key
    return key if content is None or (swap and state.view != "data") else None


def default_sample(key: str) -> TableSetup | Picture:
    content = open_sample(key)
    return replace(content, is_default=True) if isinstance(content, TableSetup) else content


def samples_for(view: str) -> list[str]:
    return [key for key, sample in SAMPLES.items() if sample.slot in VIEWS[view].slots]


def reloaded(old: TableSetup) -> Opened:
    """The file as it now is. If its columns are the same, so are the choices about them."""
    assert old.table.source
    opened = open_source(source := old.table.source, old)
    new = opened.data if isinstance(opened, PendingFile) else opened
    if not isinstance(new, TableSetup) or new.table.columns != old.table.columns:
        return opened
    if not np.array_equal(new.table.positions, old.table.positions):
        return opened
    subset = replace(old.subset, edits=PointEdits(), left_out=new.subset.left_out)
    return checked(
        source, replace(old, table=new.table, subset=subset, selection=None, orientation=None)
    )
