"""Brings a file or a sample into the workspace."""

import zlib
from contextlib import suppress
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any

import numpy as np

from pcaviz.core.errors import InputError, about
from pcaviz.core.labels import Labels
from pcaviz.io.read import read
from pcaviz.io.samples import SAMPLES, read_sample
from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.table import Picture, Roles, Table
from pcaviz.model.data import Data, Edits
from pcaviz.model.dataset import fit
from pcaviz.model.state import Draft, State
from pcaviz.model.views import VIEWS

Opened = Data | Picture | Draft
READ_OPTIONS = {field.name for field in fields(ReadOptions)}

# The settings that only make sense for the data that they were chosen on.
TIED_TO_DATA = (
    "components.x components.y components.z components.feature clusters.x clusters.y"
    " clusters.k clusters.space clusters.placed clusters.step"
)
TIED_TO_SLOT = {
    "table": f"{TIED_TO_DATA} plane.x plane.y plane.units plane.facing plane.cloud",
    "images": f"{TIED_TO_DATA} reconstruct.page reconstruct.chosen reconstruct.scores",
    "photo": "palette.step",
}


def open_source(source: Source) -> Opened:
    """What a file holds, or a draft that says what is wrong with it."""
    try:
        content = read(source)
    except InputError as problem:
        return Draft(source, None, problem)
    return content if isinstance(content, Picture) else checked(source, Data.of(content))


def checked(source: Source, data: Data) -> Data | Draft:
    """Only data that can be fitted may take the place of what is open."""
    try:
        with about(source.name):
            fit(data)
    except InputError as problem:
        return Draft(source, data, problem)
    return data


def answered(draft: Draft, answer: dict[str, Any]) -> Opened:
    """Try a draft again, with other read options, other choices, or just as it now is."""
    if draft.data is None or answer.keys() & READ_OPTIONS:
        return open_source(draft.source.with_options(**answer))
    return checked(draft.source, replace(draft.data, choice=replace(draft.data.choice, **answer)))


@lru_cache(maxsize=1)
def raw_lines(source: Source) -> Data | None:
    """The start of a file that is not understood, as it was typed, to choose its settings by."""
    with suppress(OSError, EOFError, zlib.error), source.open() as file:
        lines = file.read(20_000).decode(source.options.encoding or "utf-8", "replace").splitlines()
        texts = {0: Labels.of_text([line[:200] for line in lines])}
        return Data.of(
            Table(
                source.name,
                ("As saved",),
                np.zeros((len(lines), 0)),
                np.array([-1]),
                texts,
                Roles(()),
            )
        )
    return None


def open_sample(key: str) -> Data | Picture:
    content = read_sample(key)
    return Data.of(content) if isinstance(content, Table) else content


def placed(state: State, content: Data | Picture) -> State:
    """The state with this content in the slot of its kind."""
    slot = content.slot if isinstance(content, Data) else "photo"
    # A stand-in is always the same for its view, so that view's settings still suit it.
    tied = "" if isinstance(content, Data) and content.stand_in else TIED_TO_SLOT[slot]
    state = state.set(slot, content).reset("zooms", *tied.split())
    if isinstance(content, Data) and not content.stand_in:
        state = replace(state, active=content.slot, draft=None)
    return state


def switched(state: State, slot: str) -> State:
    """From the open table to the open image set, or back."""
    state = state if slot == state.slot else state.reset(*TIED_TO_DATA.split())
    return state.updated({"active": slot, f"{slot}.stand_in": False})


def shown(state: State, content: Data | Picture, view: str | None = None) -> State:
    """Place the content, and go to the view that was asked for or else the one that suits it."""
    state = placed(state, content)
    if isinstance(content, Picture):
        slot, name, suited = "photo", content.name, "palette"
    else:
        slot, name = content.slot, content.table.name
        flat = len(content.choice.roles.features) == 2
        suited = "reconstruct" if slot == "images" else "plane" if flat else "data"
        state = state.set("preview.mode", "table")
    if view and slot not in VIEWS[view].slots:
        kind = {"table": "a table", "images": "a set of images", "photo": "a photo"}
        raise InputError(
            f"{name}: It is {kind[slot]}, but {VIEWS[view].title} shows"
            f" {kind[VIEWS[view].slots[0]]}."
        )
    return state.set("view", view or suited)


def missing_sample(state: State) -> str | None:
    """The sample that the present view must load before it can show anything."""
    view, content = VIEWS[state.view], state.content
    key = view.samples[view.slots.index(state.slot)]
    swap = isinstance(content, Data) and content.stand_in and content.table.sample != key
    return key if content is None or (swap and state.view != "data") else None


def stand_in(key: str) -> Data | Picture:
    content = open_sample(key)
    return replace(content, stand_in=True) if isinstance(content, Data) else content


def samples_for(view: str) -> list[str]:
    return [key for key, sample in SAMPLES.items() if sample.slot in VIEWS[view].slots]


def reloaded(old: Data) -> Opened:
    """The file as it now is. If its columns are the same, so are the choices about them."""
    assert old.table.source
    opened = open_source(source := old.table.source)
    new = opened.data if isinstance(opened, Draft) else opened
    if not isinstance(new, Data) or new.table.columns != old.table.columns:
        return opened
    if not np.array_equal(new.table.positions, old.table.positions):
        return opened
    choice = replace(old.choice, edits=Edits())
    return checked(source, replace(old, table=new.table, choice=choice, selection=None))
