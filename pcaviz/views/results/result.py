"""Results: the tables of components, features, rows and clusters."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pcaviz.core.rotation import Basis
from pcaviz.model.analysis import listings
from pcaviz.model.analysis.measures import adequacy_or_reason
from pcaviz.model.analysis.sorted_listing import SortedListing
from pcaviz.model.results.base import Readouts
from pcaviz.model.results.fit import FitResult, fit_result, with_rotation_noted
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.settings import clamped
from pcaviz.text.wording import counted, fixed, ntr, number, probability, share_kept, tr

USUAL_TABLES = {
    "components": "variance",
    "features": "feature-table",
    "rows": "row-table",
    "clusters": "cluster-table",
}


@dataclass(frozen=True, eq=False, kw_only=True)
class ResultsResult(FitResult):
    basis: Basis
    shown: SortedListing

    @property
    def slider(self) -> Slider | None:
        return None if self.state.mode == "clusters" else self.k_slider(1, rotates=True)

    @property
    def usual_table(self) -> str:
        return USUAL_TABLES[self.state.mode]

    @property
    def components_shown(self) -> int:
        return self.k

    @property
    def basis_on_show(self) -> Basis:
        return self.basis

    @property
    def headings(self) -> dict[str, str]:
        return dict(zip(self.shown.keys, self.shown.headings, strict=True))


def results(state: State) -> Iterator[ResultsResult]:
    fitted, settings, data = fit_result(state), state.results, state.data
    k, rows, usual = clamped(data.k, 1, fitted.pca.rank), fitted.all_rows, None
    basis = fitted.basis_for(k)
    fitted = with_rotation_noted(replace(fitted, k=k), basis)
    said = {"components": counted(k, "component"), "share": share_kept(fitted.pca.kept[k])}
    readouts: Readouts = {"kept": (tr("Variance kept"), said["share"])}
    if settings.mode == "components":
        make = partial(listings.component_listing, data, basis)
        sentence, more = _adequacy(fitted)
        readouts |= more
    elif settings.mode == "features":
        make = partial(listings.feature_listing, data, rows, basis, range(k))
        sentence = tr(
            "How each feature lies on {components}. Contributions are in percent.", **said
        )
        if basis.rotated:
            sentence = tr(
                "The rotated loadings on {components}, and the share of each feature that they"
                " explain.",
                **said,
            )
        if settings.fade:
            sentence += " " + tr(
                "Correlations under {size} are faded, with their loadings.",
                size=fixed(settings.fade, 2),
            )
        if basis.rotated if settings.grouped is None else settings.grouped:
            usual = _by_strongest_component(basis, k, make(tr).length)
    elif settings.mode == "rows":
        make = partial(listings.row_listing, data, rows, basis, k, ())
        sentence = tr("Where each row lies on {components}. Contributions are in percent.", **said)
        usual = rows.in_order
    else:
        clusters = fitted.clusters()
        make = partial(listings.cluster_listing, data, fitted.dataset, clusters)
        sentence = ntr(
            "The size of {n} K-means cluster, and its means in the data’s own units.",
            "The sizes of {n} K-means clusters, and their means in the data’s own units.",
            len(clusters.names),
        )
        sentence, readouts = " ".join([sentence, *fitted.cluster_notes()]), {}
    shown = SortedListing.of(make, settings.sort, not settings.ascending, usual, settings.fade)
    yield ResultsResult(
        **vars(replace(fitted, sentence=sentence, readouts=readouts)), basis=basis, shown=shown
    )


def _by_strongest_component(basis: Basis, k: int, length: int) -> np.ndarray:
    """Supplementary columns stay at the end."""
    sizes = np.abs(basis.correlations(range(k)))
    order = np.lexsort([-sizes.max(axis=1), sizes.argmax(axis=1)])
    return np.append(order, np.arange(len(order), length))


def _adequacy(fitted: FitResult) -> tuple[str, Readouts]:
    pca, k = fitted.pca, fitted.k
    kept = ntr(
        "{n} of {components} keeps {share} of the variance.",
        "{n} of {components} keep {share} of the variance.",
        k,
        components=counted(pca.rank, "component"),
        share=share_kept(pca.kept[k]),
    )
    if isinstance(adequacy := adequacy_or_reason(pca), str):
        return f"{kept} {adequacy}", {}
    kmo, p = fixed(adequacy.kmo, 3), probability(adequacy.p)
    verdict = tr("KMO is {kmo}, and Bartlett’s test gives {p}.", kmo=kmo, p=p)
    return f"{kept} {verdict}", {
        "kmo": (tr("KMO"), kmo),
        "bartlett": (tr("Bartlett’s χ²"), number(adequacy.chi2, 7)),
        "freedom": (tr("Degrees of freedom"), fixed(adequacy.freedom)),
    }
