"""Reconstruct: images rebuilt from their first k components."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.pca import PCA
from pcaviz.io.table import ImageShape
from pcaviz.model.data.dataset import Dataset, selected_in
from pcaviz.model.data.prepared import held_out, value_steps
from pcaviz.model.data.shades import Shades, shades_of
from pcaviz.model.results.fit import FitResult, fit_result
from pcaviz.model.results.motion import Motion, speeding_up
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.text.phrase import Phrase, phrase
from pcaviz.views.reconstruct.examples import Examples, errors_of, examples_of
from pcaviz.views.reconstruct.strokes import SEVEN, drawn_row


@dataclass(frozen=True, eq=False, kw_only=True)
class ReconstructResult(FitResult):
    """Holds what every tab builds on: the fit of an image set, and some example images."""

    shape: ImageShape
    fitted_shades: Shades  # of the fitted images alone; `shades` covers held-out ones too
    examples: Examples
    source: Phrase  # a title that says where the examples come from
    scores: np.ndarray  # of the examples, on the first k components
    held_out: Dataset | None  # the images that were not fitted, if the settings ask for them
    held_out_errors: np.ndarray | None  # their error at each k
    strokes_setting: str = ""  # the path of the setting that a drag on the original adds to
    opens_clicked_image: bool = False  # a click on an example opens it in One image

    @property
    def slider(self) -> Slider | None:
        return self.k_slider(0)

    @property
    def motion(self) -> Motion | None:
        return Motion("data.k", speeding_up(self.pca.rank), 180, rewinds=True)

    @property
    def asks_for_mouse(self) -> bool:
        return self.state.mode == "draw" and not self.state.reconstruct.strokes


@dataclass(frozen=True, eq=False, kw_only=True)
class RebuiltResult(ReconstructResult):
    """Adds the examples as they are rebuilt from their scores."""

    rebuilt: np.ndarray


@dataclass(frozen=True, eq=False, kw_only=True)
class OneImageResult(RebuiltResult):
    """Holds a single example, whose scores may be set by hand."""

    strip: dict[int, np.ndarray]  # the image rebuilt from more and more components, by their count


def reconstruct_result(state: State) -> ReconstructResult:
    """Fit the images, and take a page of examples from them or from the held-out ones."""
    data, settings = state.data, state.reconstruct
    fitted = fit_result(state)
    assert fitted.dataset.image is not None
    unseen = None
    if settings.held_out:
        unseen = held_out(data.table, data.subset, value_steps(data))
    pool = unseen or fitted.dataset
    if unseen:
        source = phrase("Held-out images")
    elif selected_in(pool, data.selection) is not None:
        source = phrase("Selected images")
    else:
        source = phrase("Originals")
    examples = examples_of(pool, fitted.pca, data.selection, settings.shown, settings.page)
    return ReconstructResult(
        **vars(replace(fitted, shades=fitted.shades.covering(shades_of(pool)))),
        shape=fitted.dataset.image,
        fitted_shades=fitted.shades,
        examples=examples,
        source=source,
        scores=examples.scores[:, : fitted.k],
        held_out=unseen,
        held_out_errors=errors_of(unseen, fitted.pca) if unseen else None,
    )


def compare_results(state: State) -> Iterator[RebuiltResult]:
    """Yield a page of examples, with any noise added, and their reconstructions."""
    result = reconstruct_result(state)
    examples, shades = result.examples, result.fitted_shades
    if spread := state.reconstruct.noise * (shades.bright - shades.black):
        examples = examples.with_noise(result.pca, spread)
    yield _rebuilt(replace(result, opens_clicked_image=True), examples)


def eigen_results(state: State) -> Iterator[ReconstructResult]:
    """Yield the shared result, whose components are the eigen-images."""
    yield reconstruct_result(state)


def one_image_results(state: State) -> Iterator[OneImageResult]:
    """Yield the chosen example, rebuilt from its scores and from any that are set by hand."""
    result, settings = reconstruct_result(state), state.reconstruct
    pca, k = result.pca, result.k
    row = settings.chosen % len(result.examples.clean)
    example, strip = _example_and_strip(result.examples, pca, row)
    scores = example.scores[:, :k].copy()
    for component, deviations in settings.scores:
        if 0 <= component < k:
            scores[0, component] = deviations * np.sqrt(pca.eigenvalues[component])
    result = replace(result, examples=example, scores=scores)
    yield OneImageResult(**vars(result), rebuilt=pca.inverse_transform(scores), strip=strip)


def draw_results(state: State) -> Iterator[RebuiltResult]:
    """Yield the user's drawing, or a 7 until there is one, and its reconstruction."""
    result = reconstruct_result(state)
    black, white = result.fitted_shades.black, result.fitted_shades.bright
    ink = drawn_row(state.reconstruct.strokes or SEVEN, result.shape)
    drawing = black + (white - black) * ink
    example = Examples.of(result.pca, drawing[None], result.k)
    yield _rebuilt(replace(result, strokes_setting="reconstruct.strokes"), example)


def _rebuilt(result: ReconstructResult, examples: Examples) -> RebuiltResult:
    """Put these examples in the result, and rebuild them from their first k scores."""
    scores = examples.scores[:, : result.k]
    result = replace(result, examples=examples, scores=scores)
    return RebuiltResult(**vars(result), rebuilt=result.pca.inverse_transform(scores))


@cached_with_owner(1)
def _example_and_strip(
    examples: Examples, pca: PCA, row: int
) -> tuple[Examples, dict[int, np.ndarray]]:
    """Return one of the examples by itself, and its reconstructions at a range of k."""
    example = Examples.of(pca, examples.clean[row : row + 1].copy())
    counts = [n for n in (0, 1, 2, 5, 10, 20, 50, 100, 200) if n < pca.rank]
    return example, {n: pca.inverse_transform(example.scores[0, :n]) for n in [*counts, pca.rank]}
