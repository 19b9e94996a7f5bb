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
from pcaviz.io.table import Picture, Renaming, Roles, Table
from pcaviz.io.versions import Version
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.replacement import Replacement
from pcaviz.model.data.samples import SAMPLES, Slot, read_sample
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.state import PendingFile, State, settings_in
from pcaviz.model.state.views import IMPORT_PREVIEW, IMPORT_VIEW, VIEWS, usual_view
from pcaviz.support.errors import InputError, about
from pcaviz.text.wording import tr

Opened = TableSetup | Picture | PendingFile
READ_OPTIONS = {field.name for field in fields(ReadOptions)} - {"annotations"}


def open_source(source: Source, old: TableSetup | None = None) -> Opened:
    """Return what a file holds, or a pending file that says why it cannot be opened yet.

    `old` is an earlier reading of the same file, whose choices carry over.
    """
    try:
        content = read(source)
    except InputError as problem:
        return PendingFile(source, None, problem)
    if isinstance(content, Picture):
        return content
    if old and old.table.is_matrix == content.is_matrix:
        return checked(source, _read_again(content, old))
    return checked(source, TableSetup.of(content))


def _read_again(table: Table, old: TableSetup) -> TableSetup:
    """Give a new reading of a file the steps and choices of the old one.

    It stays the same dataset, and so reaches every scene, only if it has all the old columns.
    """
    then, now = old.table.understood, table.understood
    respelled = {}
    if then.encoding != now.encoding:  # the headings are the same, though they read differently
        renamed = {step.column for step in old.table.steps if isinstance(step, Renaming)}
        pairs = zip(old.table.columns, table.columns, strict=False)
        respelled = {ours: theirs for ours, theirs in pairs if ours not in renamed}
    revision = Replacement.of(old.table, table, old.subset.roles.row_names, respelled).revision
    data = revision.carried(old)
    guessed = TableSetup.of(revision.new).with_roles_chosen_in(old, revision.columns.tolist())
    roles = guessed.subset.roles
    classes = data.subset.classes if roles.label == data.subset.roles.label else None
    data = replace(data, subset=replace(data.subset, roles=roles, classes=classes))
    same_part = (then.sheet, then.variable) == (now.sheet, now.variable)
    if same_part and revision.columns.min(initial=0) >= 0:
        return data
    return replace(data, table=replace(data.table, version=Version()))


def checked(source: Source, data: TableSetup) -> TableSetup | PendingFile:
    """Return the data if it can be fitted, or else a pending file with the problem."""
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
    """Return the first lines of a file that is not understood, to choose its settings by."""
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
    """Return the state with this content in the slot of its kind."""
    slot = content.slot if isinstance(content, TableSetup) else "photo"
    # A view's default sample is always the same, so that view's settings still suit it.
    tied = [] if isinstance(content, TableSetup) and content.is_default else _settings_tied_to(slot)
    state = state.set(slot, content).reset("zooms", *tied)
    if slot == "photo":
        state = state.reset("photo_figure_edits")
    if isinstance(content, TableSetup) and not content.is_default:
        state = replace(state, active=content.slot, pending=None)
    return state


def _settings_tied_to(*slots: str) -> list[str]:
    """List the settings that suit only the data they were chosen on, in views with these slots."""
    sections = (view.settings for view in VIEWS.values() if set(slots) <= set(view.slots))
    return [path for name in sections for path, s in settings_in(name).items() if s.tied]


def switched(state: State, slot: str) -> State:
    """Return the state with the open table, or the open image set, as the one on show."""
    state = state if slot == state.slot else state.reset(*_settings_tied_to("table", "images"))
    return state.updated({"active": slot, f"{slot}.is_default": False})


def shown(state: State, content: TableSetup | Picture, view: str | None = None) -> State:
    """Place the content, and go to the view that was asked for or else the one that suits it."""
    state = placed(state, content)
    slot: Slot = "photo"
    if isinstance(content, Picture):
        name, suited = content.name, usual_view(slot)
    else:
        slot, name = content.slot, content.table.name
        roles = content.subset.roles
        axes = 0 if roles.categories else len(roles.features)  # the plane cannot show categories
        suited = usual_view(slot, axes, content.table.is_matrix)
        # The table is made ready, so that it is what the user sees on going to that view.
        state = state.updated({p: value for p, value in IMPORT_PREVIEW.items() if p != "view"})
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
    return state.set("view", view or suited).on_a_tab_that_works()


def missing_sample(state: State) -> str | None:
    """Return the sample that the present view must load before it can show anything, if any."""
    view, content = VIEWS[state.view], state.content
    key = view.samples[view.slots.index(state.slot)]
    swap = isinstance(content, TableSetup) and content.is_default and content.table.sample != key
    return key if content is None or (swap and state.view != IMPORT_VIEW) else None


def default_sample(key: str) -> TableSetup | Picture:
    """Open a sample as a view's stand-in, which the next view may swap for its own."""
    content = open_sample(key)
    if not isinstance(content, TableSetup):
        return content
    if SAMPLES[key].view == "plane":  # as in the lessons, PC2's eigenvalue is then PC1's error
        content = replace(content, preparation=replace(content.preparation, divisor="n"))
    return replace(content, is_default=True)


def opening_state() -> State:
    """Return what the program opens on when it is given no file: Plane, at its simplest."""
    layers = frozenset({"arrows", "line", "dashes"})
    return State().updated({"plane.layers": layers, "plane.brief": True})


def samples_for(view: str) -> list[str]:
    return [key for key, sample in SAMPLES.items() if sample.slot in VIEWS[view].slots]
