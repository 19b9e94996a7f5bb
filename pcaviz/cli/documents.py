"""The options that run a saved document on new data, and that save an analysis as a document."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from pcaviz.cli.arguments import (
    read_options,
    refuse_to_replace,
    with_analysis_options,
    with_annotations,
    with_projected,
)
from pcaviz.cli.options import value_of
from pcaviz.cli.qt import load_qt
from pcaviz.io.source import Source
from pcaviz.io.table import Table
from pcaviz.lessons.course import bundled_title, reworded
from pcaviz.lessons.lesson import Document
from pcaviz.lessons.lesson_file import ENDING, read_lesson, save_lesson
from pcaviz.lessons.unused import without_unused
from pcaviz.lessons.usage import partly_used
from pcaviz.model.data.replacement import read_like
from pcaviz.model.data.revision import Revision
from pcaviz.model.data.setup import TableSetup, positions_named
from pcaviz.model.state.data_update import DataUpdate, UpdateChoices
from pcaviz.model.state.revising import revised
from pcaviz.model.state.state import State, all_settings, with_path
from pcaviz.reports.differences import differences, missing_sentence, warnings
from pcaviz.support.errors import InputError, about
from pcaviz.text.wording import listed, shortened, tr


def add_document_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options that give a document new data, and --save."""
    group = parser.add_argument_group(tr("documents"))
    add = group.add_argument
    add("--data", type=Path, metavar="FILE", help=tr("run the document on this new file"))
    add("--dataset", metavar="NAME", help=tr("which of its datasets is meant, by name or number"))
    add(
        "--match",
        action="append",
        default=[],
        metavar="OLD=NEW",
        help=tr("a column has another name in the new file; with no NEW, do without it"),
    )
    add_save_argument(group)


def add_save_argument(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--save", type=Path, metavar=f"OUT{ENDING}", help=tr("keep the analysis as a document")
    )


def check_save(given: argparse.Namespace) -> None:
    """Refuse, before any work is done, a name for --save that exists or has the wrong ending."""
    if not given.save:
        return
    if given.save.suffix.lower() != ENDING:
        raise InputError(
            tr("{name}: Its name must end in {ending}.", name=given.save.name, ending=ENDING)
        )
    refuse_to_replace([given.save], given.force)


def refuse_document_options(given: argparse.Namespace) -> None:
    """Raise an InputError if an option that needs a document was given without one."""
    for option in ("--data", "--dataset", "--match", "--scene"):
        if getattr(given, option.removeprefix("--"), None):
            raise InputError(
                tr(
                    "{option} needs a {ending} document to work on.",
                    option=option,
                    ending=ENDING,
                )
            )


def save_document(document: Document, given: argparse.Namespace) -> list[str]:
    """Write the document that --save asks for, if any, and return notes on what it leaves out.

    Unused rows and columns are stored only where the document's maker has already agreed to that.
    """
    if not given.save:
        return []
    usages = partly_used(document)
    if all(usage.names <= (document.unused_kept or set()) for usage in usages):
        save_lesson(given.save, document)
        return []
    save_lesson(given.save, without_unused(replace(document, unused_kept=None)))
    return [tr("{name} holds only the rows and columns that are in use.", name=given.save.name)]


@dataclass(frozen=True)
class OpenedDocument:
    """A document with the command's options applied."""

    document: Document
    table: Table | None  # the dataset that --dataset names, or else the only one
    notes: list[str]

    @property
    def analysis(self) -> State | None:
        """Return the state of the dataset that was on the screen, or else its first scene's."""
        for state in (self.document.screen, *self.document.states()):
            if (
                state
                and isinstance(state.content, TableSetup)
                and self.table in (None, state.data.table)
            ):
                return state
        return None


def open_document(path: Path, given: argparse.Namespace) -> OpenedDocument:
    """Read a document, and give its dataset any new file and analysis options that were typed."""
    load_qt()  # checking a scene's tab imports its figures
    document = read_lesson(path)
    if bundled_title(path):
        document = replace(document, scenes=reworded(document.scenes, tr))
    notes = document.notes
    if given.match and not given.data:
        raise InputError(tr("{option} needs a new file: give --data.", option="--match"))
    with about(path.name):
        table = _chosen_dataset(document, given)
    if table is not None and given.data:
        update = _update_for(document, table, given)
        document, table = document.mapped(update.applied), update.new
        notes += [tr("{name}: {note}", name=table.name, note=text) for text in differences(update)]
        # Rows with no annotations are about to be given some.
        notes += warnings(update, annotations=not given.annotations)
    if table is not None and given.annotations:
        document, table = _annotated(document, table, given)

    @cache
    def with_options(data: TableSetup) -> TableSetup:
        """Apply the analysis options, once for each setup, so that equal scenes stay equal."""
        if table not in (None, data.table):
            return data
        with about(data.table.name):
            data = with_analysis_options(data, given)
        return with_projected(data, given)

    return OpenedDocument(document.mapped(partial(_with_setups, change=with_options)), table, notes)


def _chosen_dataset(document: Document, given: argparse.Namespace) -> Table | None:
    """Return the dataset that --dataset names, or the only one, or None if none is needed."""
    tables = list(
        dict.fromkeys(data.table for s in document.states() for data in s.setups.values())
    )
    names = [table.name for table in tables]
    choices = "; ".join(f"{n + 1}, {shortened(name)}" for n, name in enumerate(names))
    if given.dataset:
        numbers = [n for n, name in enumerate(names) if given.dataset in (name, str(n + 1))]
        if len(numbers) != 1:
            raise InputError(
                tr(
                    "“{name}” does not pick out one of its datasets: {names}.",
                    name=given.dataset,
                    names=choices,
                )
            )
        return tables[numbers[0]]
    if len(tables) == 1:
        return tables[0]
    if not (given.data or given.annotations):
        return None
    if not tables:
        raise InputError(tr("It holds no table."))
    raise InputError(tr("It has several datasets, so give --dataset: {names}.", names=choices))


def _update_for(document: Document, old: Table, given: argparse.Namespace) -> DataUpdate:
    """Read the new file and match it with the old table. A column that it lacks is an error."""
    fresh = read_like(old, Source(given.data, read_options(given)))
    matched, dropped = {}, set()
    for pair in given.match:
        # A name may itself hold a "=".
        name = max(
            (own for own in old.columns if pair.startswith(f"{own}=")), key=len, default=None
        )
        if name is None:
            raise InputError(
                tr(
                    "{option} needs OLD=NEW, where OLD is one of {names}.",
                    option="--match",
                    names=listed(old.columns, 12),
                )
            )
        if heading := pair[len(name) + 1 :]:
            with about(fresh.name):
                matched[name] = fresh.columns[positions_named(fresh.columns, heading)[0]]
        else:
            dropped.add(name)
    # The answers to the new file's questions are needed before it can be fitted.
    changes = []
    for name, path in (
        ("missing", "data.subset.missing"),
        ("transform", "data.preparation.transform"),
        ("derivative", "data.preparation.derivative"),
    ):
        if typed := getattr(given, f"--{name}"):
            answer = {name: value_of(f"--{name}", all_settings()[path], typed)}
            changes.append(partial(TableSetup.answered, answer=answer))
    if given.exclude:
        with about(fresh.name):
            excluded = [fresh.columns[c] for c in positions_named(fresh.columns, given.exclude)]
        changes.append(partial(TableSetup.answered, answer={"exclude": excluded}))
    update = DataUpdate(
        document.states(), old, fresh, UpdateChoices(matched, changes=tuple(changes))
    )
    if missing := [old.columns[c] for c in update.missing if old.columns[c] not in dropped]:
        remedy = tr("Give --match OLD=NEW for a new name, or --match OLD= to do without one.")
        raise InputError(f"{fresh.name}: {missing_sentence(missing)} {remedy}")
    return update


def _annotated(
    document: Document, table: Table, given: argparse.Namespace
) -> tuple[Document, Table]:
    """Join a sheet to one of a document's datasets, and return it with the joined table."""
    setups = (data for state in document.states() for data in state.setups.values())
    joined = with_annotations(next(data for data in setups if data.table is table), given).table
    revision = Revision.between(table, joined)
    assert revision
    return document.mapped(partial(revised, revision=revision)), joined


def _with_setups(state: State, change: Callable[[TableSetup], TableSetup]) -> State:
    """Return the state with a change made to its table and to its set of images."""
    for slot, data in state.setups.items():
        state = with_path(state, slot, change(data))
    return state
