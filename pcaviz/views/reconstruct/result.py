"""Reconstruct: images rebuilt from their first k components."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.pca import PCA
from pcaviz.core.preparation import Preparation
from pcaviz.io.table import ImageShape
from pcaviz.model.data.dataset import Dataset, selected_in
from pcaviz.model.data.prepared import held_out, unscaled
from pcaviz.model.data.shades import shades_of
from pcaviz.model.results.base import Readouts, fit_readouts
from pcaviz.model.results.fit import FitResult, fit_result
from pcaviz.model.results.motion import Motion, speeding_up
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.text.wording import counted, fixed, msg, ntr, number, percent, tr
from pcaviz.views.reconstruct.examples import Examples, errors_of, examples_of
from pcaviz.views.reconstruct.strokes import SEVEN, drawn_row


@dataclass(frozen=True, eq=False, kw_only=True)
class ReconstructResult(FitResult):
    shape: ImageShape
    examples: Examples
    source: str  # where the examples come from
    scores: np.ndarray  # those that `rebuilt` is made of
    rebuilt: np.ndarray
    held_out: Dataset | None
    held_out_errors: np.ndarray | None
    strip: dict[int, np.ndarray]  # one image at growing k

    @property
    def slider(self) -> Slider | None:
        return self.k_slider(0)

    @property
    def motion(self) -> Motion | None:
        return Motion("data.k", speeding_up(self.pca.rank), 180, rewinds=True)


def values_stored(pca: PCA, k: int, preparation: Preparation) -> int:
    """The scores, the components, the mean and any scale."""
    features = len(pca.mean)
    return (pca.count + features) * k + features * (1 + preparation.scaled)


def _compression(pca: PCA, k: int, preparation: Preparation) -> Readouts:
    original, stored = pca.count * len(pca.mean), values_stored(pca, k, preparation)
    spare = original - values_stored(pca, 0, preparation)
    futile = max(math.ceil(spare / (pca.count + len(pca.mean))), 0)
    return {
        "stored": (tr("Values stored"), fixed(stored)),
        "original": (tr("In the original"), fixed(original)),
        "compression": (tr("Compression"), f"{number(original / stored, 3)} : 1"),
        "futile": (tr("No saving from k"), fixed(futile)),
    }


def results(state: State) -> Iterator[ReconstructResult]:
    data, settings = state.data, state.reconstruct
    fitted = fit_result(state)
    dataset, pca, k = fitted.dataset, fitted.pca, fitted.k
    black, white = fitted.shades.black, fitted.shades.bright
    assert dataset.image is not None
    unseen = (
        held_out(data.table, data.subset, unscaled(data.preparation)) if settings.held_out else None
    )
    pool = unseen or dataset
    fitted = replace(fitted, shades=fitted.shades.covering(shades_of(pool)))
    selected = selected_in(pool, data.selection) is not None
    source = tr("Selected images") if selected else tr("Originals")
    noise = settings.noise * (white - black) if settings.mode == "compare" else 0
    examples = examples_of(pool, pca, data.selection, settings.shown, settings.page)
    if noise:
        examples = examples.with_noise(pca, noise)
    if settings.mode == "draw":
        drawing = black + (white - black) * drawn_row(settings.strokes or SEVEN, dataset.image)
        examples = Examples.of(pca, drawing[None], k)
    scores, strip = examples.scores[:, :k], dict[int, np.ndarray]()
    if settings.mode == "one":
        row = settings.chosen % len(examples.clean)
        examples, strip = _one(examples, pca, row)
        scores = examples.scores[:, :k].copy()
        for component, deviations in settings.scores:
            if 0 <= component < k:
                scores[0, component] = deviations * np.sqrt(pca.eigenvalues[component])
    held_out_errors = errors_of(unseen, pca) if unseen else None
    readouts = fit_readouts(data, pca, k, 5) | _compression(pca, k, data.preparation)
    if settings.mode == "draw":
        readouts = {"kept": readouts["kept"]}
    elif held_out_errors is not None:
        readouts["held_out"] = tr("Held-out error"), number(held_out_errors[k], 5)
    if settings.mode == "one":
        readouts = {"images": (tr("Over all the images"), fixed(pca.count))} | readouts
    sentence = _sentence(fitted, examples, readouts)
    yield ReconstructResult(
        **vars(replace(fitted, sentence=sentence, readouts=readouts)),
        shape=dataset.image,
        examples=examples,
        source=tr("Held-out images") if unseen else source,
        scores=scores,
        rebuilt=pca.inverse_transform(scores),
        held_out=unseen,
        held_out_errors=held_out_errors,
        strip=strip,
    )


@cached_with_owner(1)
def _one(examples: Examples, pca: PCA, row: int) -> tuple[Examples, dict[int, np.ndarray]]:
    one = Examples.of(pca, examples.clean[row : row + 1].copy())
    counts = [n for n in (0, 1, 2, 5, 10, 20, 50, 100, 200) if n < pca.rank]
    return one, {n: pca.inverse_transform(one.scores[0, :n]) for n in [*counts, pca.rank]}


def _sentence(fitted: FitResult, examples: Examples, readouts: Readouts) -> str:
    settings, pca, k = fitted.state.reconstruct, fitted.pca, fitted.k
    values: dict[str, object] = {name: value for name, (_, value) in readouts.items()}
    values |= {"components": counted(k, "component"), "units": fitted.state.data.preparation.units}
    if settings.mode == "eigen":
        return tr(
            "Each image is roughly the mean plus a mix of these. Red is a positive weight, and"
            " blue negative."
            " With {components}, {kept} of the variance is kept.",
            **values,
        )
    if settings.mode == "draw" and not settings.strokes:
        return tr("Draw in the left square with the mouse, and see what the components make of it.")
    if settings.mode == "draw":
        return ntr(
            "Your drawing, rebuilt from {n} component that never saw it. The error is {error} in"
            " {units}.",
            "Your drawing, rebuilt from {n} components that never saw it. The error is {error} in"
            " {units}.",
            k,
            error=examples.errors[k],
            **values,
        )
    if settings.mode == "one":
        said = ntr(
            "This image is now {n} score instead of {pixels} pixel values.",
            "This image is now {n} scores instead of {pixels} pixel values.",
            k,
            pixels=len(pca.mean),
        )
        return said + " " + tr("Some scores are set by hand.") if settings.scores else said
    if settings.noise:
        return tr(
            "With {components}, {noise} of the noise gets through. These images come out cleanest"
            " at k = {best}.",
            noise=percent(examples.noise_kept[k], 0),
            best=examples.errors.argmin(),
            **values,
        )
    if k == 0:
        return tr(
            "With no components, every image becomes the mean image: none of the variance is kept."
        )
    measures = msg(
        "The squared error per image is {error} in {units}, and the compression {compression}."
    )
    if "held_out" in readouts:
        measures = msg(
            "The squared error per image is {error} in {units} ({held_out} when held out), and the"
            " compression {compression}."
        )
    return f"{fitted.sentence} {tr(measures, **values | {'error': number(pca.errors[k], 5)})}"
