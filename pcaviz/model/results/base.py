"""What every view derives from the state, and the pieces that several views share."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from pcaviz.core.pca import PCA
from pcaviz.core.transform_base import Offer
from pcaviz.io.meaning.roles import holds_dates
from pcaviz.model.analysis.cluster_names import Clusters
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.figure_edits import FigureEdits, Words
from pcaviz.model.data.fitting import notes_on
from pcaviz.model.data.kinds import axis_of, off_the_axis, offer_for
from pcaviz.model.data.matrix import refuse_matrix
from pcaviz.model.data.names import matches
from pcaviz.model.data.rows import usable_rows
from pcaviz.model.data.samples import translated_name
from pcaviz.model.data.setup import TableSetup, positions_named
from pcaviz.model.results.motion import Motion
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.errors import InputError, about
from pcaviz.text.phrase import AnyText
from pcaviz.text.wording import counted, fixed, listed, msg, ntr, number, share_kept, shortened, tr

Readouts = dict[str, tuple[str, str]]  # by id, each with its label and its value


@dataclass(frozen=True)
class Status:
    """What the status bar says about a result."""

    line: str
    notes: tuple[str, ...] = ()
    rows_with_gaps: int = 0
    steps: str = ""  # any unusual preparation; it goes under the figure
    offer: Offer | None = None  # of a transform that the data calls for
    has_axis: bool = False  # whether the features lie along an axis, as those of spectra do

    def noting(self, *notes: str) -> "Status":
        """Return the status with more notes."""
        return replace(self, notes=(*self.notes, *notes))


@dataclass(frozen=True, eq=False, kw_only=True)
class ViewResult:
    """The results on show. A view yields rough ones first if the full one takes a while."""

    state: State
    status: Status
    # `results_of` fills these two in, from the tab.
    sentence: str = ""
    readouts: Readouts = field(default_factory=dict)

    @property
    def slider(self) -> Slider | None:
        """Return the view's main slider, or None if it has none."""
        return None

    @property
    def motion(self) -> Motion | None:
        """Return the animation that Play runs here, or None if there is none."""
        return None

    @property
    def hidden_groups(self) -> list[tuple[str, AnyText]]:
        """Return the groups that the user has hidden, each as its column and its name."""
        return []

    @property
    def clusters_drawn(self) -> Clusters | None:
        """Return the K-means clusters that the figure shows, if it shows any."""
        return None

    @property
    def figure_edits(self) -> FigureEdits:
        """Return the edits to paint the figure with: the user's, and the names of its clusters."""
        clusters, figure_edits = self.clusters_drawn, self.state.figure_edits
        return clusters.written_into(figure_edits) if clusters else figure_edits

    def reworded(
        self, state: State, words: Words, source: str, original: str | None = None
    ) -> State:
        """Return a state with new markup for some of this figure's words, or a cluster's name."""
        clusters = self.clusters_drawn
        if clusters and (code := clusters.code_of(words)) is not None:
            return clusters.renamed(state, code, source)
        return state.with_figure_edits(state.figure_edits.rewording(words, source, original))

    def row_near(self, pane: str, spot: np.ndarray, reach: np.ndarray) -> int | None:
        """Return the table's number of the row drawn within `reach` of a spot, or None."""
        return None

    def spot_of(self, row: int) -> np.ndarray | None:
        """Return the row's position on the plot, or None if the row is not drawn."""
        return None

    def flippable(self, components: Sequence[int | None]) -> dict[int, str]:
        """Return those of a pane's components that can be flipped, each with its name."""
        return {}

    @property
    def least_lines(self) -> int:
        """Return how many lines to keep for the sentence, so the figure stays put as it changes."""
        return 1

    @property
    def asks_for_mouse(self) -> bool:
        """Tell whether the sentence only invites a use of the mouse, which a web page omits."""
        return False

    def position_named(self, text: str, names: Sequence[str] | Mapping[str, str]) -> int | str:
        """Return which of a setting's offered names a command's text means.

        It is a position in a sequence, or a key of a mapping. An unknown name is an InputError.
        """
        if not isinstance(names, Mapping):
            return positions_named(names, text)[0]
        keys = list(names)
        place = matches([text], keys)[0]
        if place < 0:
            known = listed(list(filter(None, keys)), 12) or tr("none")
            raise InputError(
                tr("“{text}” is not among the choices: {names}.", text=text, names=known)
            )
        return keys[place]


def results_of(state: State) -> Iterator[ViewResult]:
    """Yield the current tab's results, rough ones first, each with its sentence and read-outs.

    A state must give as many each time: a thread takes over by skipping those already made.
    """
    assert state.subject is not None
    with about(state.subject.name):
        tab = state.tab
        if state.lacks_rows:
            refuse_matrix(state.data)
        for result in tab.results(state):
            yield replace(result, sentence=tab.sentence(result), readouts=tab.readouts(result))


def result_of(state: State) -> ViewResult:
    """Return the finished result, passing over any rough ones."""
    for result in results_of(state):
        last = result
    return last


def status_of(data: TableSetup, dataset: Dataset, pca: PCA | None) -> Status:
    """Describe the data for the status bar: its size and preparation, notes, and any offer."""
    if dataset.matrix:
        return _matrix_status(data, dataset, pca)
    total = len(data.table) + data.subset.edits.added
    used, chosen = dataset.column_count, len(data.subset.roles.features)
    rows, features = counted(total, "image" if dataset.image else "row"), counted(chosen, "feature")
    if data.table.understood.transpose:
        rows = ntr("{n} sample in columns", "{n} samples in columns", total)
    if len(dataset) < total:
        rows = tr("{some} of {all}", some=len(dataset), all=rows)
    if used < chosen:
        features = tr("{some} of {all}", some=used, all=features)
    if count := len(dataset.levels.categories):
        features = ntr(
            "{features} ({n} category)", "{features} ({n} categories)", count, features=features
        )
    parts = [
        translated_name(data.table),
        rows,
        features,
        ", ".join(map(str, replace(data.preparation, most_variable=0).steps(0))),
    ]
    label = data.subset.roles.label
    if label is not None and (name := data.table.columns[label]) not in ("label", "group"):
        dated = holds_dates(data.table, label)
        template = msg("coloured by {name}") if dated else msg("grouped by {name}")
        parts.insert(3, tr(template, name=shortened(name, 24)))
    line = " · ".join(parts)
    notes = notes_on(data, dataset, pca)
    offer = offer_for(dataset) if pca and not data.preparation.transformed else None
    if offer:
        notes += (tr(offer.note),)
    if pca and (beside := off_the_axis(dataset)):
        names = listed([data.table.columns[column] for column in beside])
        notes += (
            tr(
                "Fitted with the spectra, though no part of them, and perhaps supplementary:"
                " {names}.",
                names=names,
            ),
        )
    has_axis = axis_of(dataset) is not None
    return Status(line, notes, usable_rows(data).with_gaps, steps_line(data), offer, has_axis)


def _matrix_status(data: TableSetup, dataset: Dataset, pca: PCA | None) -> Status:
    """Describe a correlation or covariance matrix for the status bar."""
    used, chosen = len(dataset.features), len(data.subset.roles.features)
    features = counted(chosen, "feature")
    if used < chosen:
        features = tr("{some} of {all}", some=used, all=features)
    parts = [tr("correlation matrix"), features]
    if not data.table.holds_correlations:
        scaled = (
            str(data.preparation.outcome) if data.preparation.scaled else tr("not standardised")
        )
        parts = [tr("covariance matrix"), features, scaled]
    if data.subset.sample_size:
        parts.append(f"n = {fixed(data.subset.sample_size)}")
    line = " · ".join([translated_name(data.table), *parts])
    return Status(line, notes_on(data, dataset, pca), steps=steps_line(data))


def steps_line(data: TableSetup, *more: str) -> str:
    """Return the line under a figure that lists the steps of preparation, with any `more`.

    It is empty if the data is only centred or standardised.
    """
    steps = [*map(str, data.preparation.steps(len(data.subset.roles.measurements))), *more]
    if data.subset.only:
        count = len(usable_rows(data).fitted)
        steps.append(ntr("{n} selected row fitted alone", "{n} selected rows fitted alone", count))
    if count := len(usable_rows(data).left_out):
        steps.append(ntr("{n} row left out of the fit", "{n} rows left out of the fit", count))
    roles = data.subset.roles
    if roles.categories and roles.measurements and not data.preparation.standardized:
        steps.append(tr("categories weighted like the average measurement"))
    plain = len(steps) == 1 and data.preparation.scaling.usual
    return "" if plain else tr("Preparation: {steps}", steps=" · ".join(steps))


def fit_readouts(data: TableSetup, pca: PCA, k: int, digits: int) -> Readouts:
    """Return the read-outs of the variance that k components keep, and of their errors."""
    readouts = {"kept": (tr("Variance kept"), share_kept(pca.kept[k]))}
    if data.table.is_matrix:  # an error is a mean over rows
        return readouts | {"lost": (tr("Variance lost"), number(pca.errors[k], digits))}
    if data.preparation.scaled:
        readouts["error"] = (
            tr("Error, {scaled}", scaled=data.preparation.outcome),
            number(pca.errors[k], digits),
        )
    error = number(pca.original_errors[k], digits)
    return readouts | {
        "original_error": (tr("Error, {units}", units=data.preparation.unscaled_units), error)
    }
