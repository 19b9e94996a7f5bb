"""The user's names for clusters. A name belongs to the rows that were named, not to a number."""

from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.core.matching import heir_of
from pcaviz.model.data.dataset import Dataset
from pcaviz.model.data.figure_edits import FigureEdits, Words
from pcaviz.model.data.rows import QUICK_ROWS
from pcaviz.model.data.setup import ClusterName, Selection
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.progress import checkpoint
from pcaviz.text.markup import marked
from pcaviz.text.wording import tr

SAME_CLUSTER = 0.9  # a new name replaces an old one whose rows are at least this like its own
MOST_KEPT = 200  # beyond so many names, the oldest are forgotten


@dataclass(frozen=True, eq=False, kw_only=True)
class Clusters(Labels):
    """Each fitted row's cluster. Its `names` are the numbers, from "1"."""

    rows: np.ndarray  # the table's number for each of those rows
    sources: tuple[str, ...]  # the markup of the user's name for each cluster, or ""
    # For each cluster, the stored names that a new name for it would replace.
    replaced: tuple[tuple[ClusterName, ...], ...]

    @property
    def given_names(self) -> list[str]:
        """Return the user's name for each cluster as plain text, or "" where there is none."""
        return [str(marked(source)) for source in self.sources]

    def title(self, code: int) -> str:
        """Return a cluster's number, with its name or else with the word for a cluster."""
        if name := self.given_names[code]:
            return f"{code + 1} · {name}"
        return tr("Cluster {number}", number=code + 1)

    def name_sentences(self) -> list[str]:
        """Say which cluster has which name."""
        return [
            tr("Cluster {number} is named “{name}”.", number=number, name=name)
            for number, name in enumerate(self.given_names, 1)
            if name
        ]

    def code_of(self, words: Words) -> int | None:
        """Return the cluster that some words of a figure stand for, if they stand for one."""
        is_ours = (words.kind, words.column) == ("group", "cluster") and words.key in self.names
        return self.names.index(words.key) if is_ours else None

    def words_of(self, code: int) -> Words:
        """Return the key under which figures look for a cluster's name."""
        return Words("group", self.names[code], "cluster")

    def written_into(self, figure_edits: FigureEdits) -> FigureEdits:
        """Return figure edits that also reword each named cluster's number as its name."""
        for code, source in enumerate(self.sources):
            if source:
                figure_edits = figure_edits.rewording(self.words_of(code), source)
        return figure_edits

    def members(self, code: int) -> Selection | None:
        """Return the rows of a cluster, or None if it is empty."""
        return Selection.of(self.rows[self.codes == code])

    def renamed(self, state: State, code: int, source: str) -> State:
        """Return the state in which a cluster has a new name. "" or its number means none."""
        source = "" if source == self.names[code] else source
        state = state.with_figure_edits(state.figure_edits.rewording(self.words_of(code), None))
        if source == self.sources[code] or not (members := self.members(code)):
            return state
        # A blank is stored too, or the cluster could fall back on the name of one that it was in.
        kept = [name for name in state.data.cluster_names if name not in self.replaced[code]]
        return state.set("data.cluster_names", (*kept, ClusterName(source, members))[-MOST_KEPT:])


def named_clusters(state: State, dataset: Dataset, labels: Labels) -> Clusters:
    """Return the clusters, each with the name whose rows it is most like, if it carries any on."""
    by_number: tuple[tuple[Words, str], ...] = ()
    if state.clusters.numbered_as_found:  # earlier versions kept the names among the figure edits
        by_number = state.figure_edits.words
    return _named(labels, dataset.rows, state.data.cluster_names, by_number)


@cached_with_owner(2)
def _named(
    labels: Labels,
    rows: np.ndarray,
    names: tuple[ClusterName, ...],
    by_number: tuple[tuple[Words, str], ...],
) -> Clusters:
    """Work out `named_clusters`, from arguments that can be cached."""
    count = len(labels.names)
    claims: list[list[tuple[float, ClusterName]]] = [[] for _ in range(count)]
    for name in reversed(names):  # of two that are equally alike, the newer wins
        if len(rows) > QUICK_ROWS:
            checkpoint()
        if found := heir_of(labels.codes[np.isin(rows, name.members.rows)], labels.counts()):
            claims[found[0]].append((found[1], name))
    sources = [max(own, key=lambda claim: claim[0])[1].source if own else "" for own in claims]
    replaced = [tuple(name for alike, name in own if alike >= SAME_CLUSTER) for own in claims]
    clusters = Clusters(
        labels.codes, labels.names, rows=rows, sources=tuple(sources), replaced=tuple(replaced)
    )
    for words, source in by_number:
        if (code := clusters.code_of(words)) is not None:
            sources[code] = source
    return replace(clusters, sources=tuple(sources))
