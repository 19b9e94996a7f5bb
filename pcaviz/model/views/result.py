"""What every view derives from the state, and the pieces that several views share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pcaviz.core.errors import about
from pcaviz.core.pca import PCA
from pcaviz.core.wording import counted, ntr, number, share_kept, shortened, tr
from pcaviz.model.data.dataset import Dataset, notes_on
from pcaviz.model.data.rows import usable_rows
from pcaviz.model.data.setup import TableSetup, positions_named
from pcaviz.model.state.state import State
from pcaviz.model.state.views import VIEWS, module_of
from pcaviz.model.views.motion import Motion

Readouts = dict[str, tuple[str, str]]  # by id, each with its label and its value


@dataclass(frozen=True)
class Status:
    line: str
    notes: tuple[str, ...] = ()
    rows_with_gaps: int = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class ViewResult:
    """The results on show. A view yields rough ones first if the full one takes a while."""

    state: State
    sentence: str
    status: Status
    readouts: Readouts = field(default_factory=dict)

    @property
    def motion(self) -> Motion | None:
        """What Play does here."""
        return None

    @property
    def least_lines(self) -> int:
        """Of the sentence. Where each step has another, the figure must not jump about."""
        return 1

    def position_named(self, text: str, names: Sequence[str]) -> int:
        """Which of a setting's offered names a command means."""
        return positions_named(names, text)[0]


def results_of(state: State) -> Iterator[ViewResult]:
    """A state must give as many each time: a thread takes over by skipping those already made."""
    assert state.subject is not None
    with about(state.subject.name):
        module = module_of(VIEWS[state.view].results or state.view, "pcaviz.model.views")
        yield from module.results(state)


def result_of(state: State) -> ViewResult:
    """The finished result."""
    for result in results_of(state):
        last = result
    return last


def status_of(data: TableSetup, dataset: Dataset, pca: PCA | None) -> Status:
    total = len(data.table) + data.subset.edits.added
    used, chosen = len(dataset.features), len(data.subset.roles.features)
    rows, features = counted(total, "image" if dataset.image else "row"), counted(chosen, "feature")
    if data.table.understood.transpose:
        rows = ntr("{n} sample in columns", "{n} samples in columns", total)
    if len(dataset) < total:
        rows = tr("{some} of {all}", some=len(dataset), all=rows)
    if used < chosen:
        features = tr("{some} of {all}", some=used, all=features)
    parts = [data.table.name, rows, features, data.preparation.outcome]
    label = data.subset.roles.label
    if label is not None and (name := data.table.columns[label]) != "label":
        parts.insert(3, tr("grouped by {name}", name=shortened(name, 24)))
    line = " · ".join(parts)
    return Status(line, notes_on(data, dataset, pca), usable_rows(data).with_gaps)


def fit_readouts(data: TableSetup, pca: PCA, k: int, digits: int) -> Readouts:
    readouts = {"kept": (tr("Variance kept"), share_kept(pca.kept[k]))}
    if data.preparation.standardized:
        readouts["error"] = tr("Error, standardised"), number(pca.errors[k], digits)
    error = number(pca.original_errors[k], digits)
    return readouts | {"original_error": (tr("Error, original units"), error)}
