"""Reconstruct: images rebuilt from their first k components."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.pca import PCA
from pcaviz.core.wording import counted, number, share_kept
from pcaviz.io.table import ImageShape
from pcaviz.model.dataset import Dataset, held_out
from pcaviz.model.examples import Examples, errors_of, examples_of
from pcaviz.model.memory import remembered
from pcaviz.model.motion import Motion, speeding_up
from pcaviz.model.pen import drawn_row
from pcaviz.model.scene import clamped, error_readouts, selected_in
from pcaviz.model.scenes.fit import FitScene, fit_scene
from pcaviz.model.shades import shades_of
from pcaviz.model.state import State

MOST_SHOWN = 100


@dataclass(frozen=True, eq=False, kw_only=True)
class ReconstructScene(FitScene):
    shape: ImageShape
    examples: Examples
    source: str  # where the examples come from
    scores: np.ndarray  # those that `rebuilt` is made of
    rebuilt: np.ndarray
    held_out: Dataset | None
    held_out_errors: np.ndarray | None
    strip: dict[int, np.ndarray]  # one image at growing k

    @property
    def motion(self) -> Motion | None:
        return Motion("data.k", speeding_up(self.pca.rank), 180, rewinds=True)


def compression_ratio(pca: PCA, k: int, standardize: bool) -> float:
    """The numbers in the data for each one stored: scores, basis, mean and any scale."""
    rows, features = pca.count, len(pca.mean)
    return rows * features / (rows * k + features * k + features * (1 + standardize))


def scenes(state: State) -> Iterator[ReconstructScene]:
    data, settings = state.data, state.reconstruct
    fitted = fit_scene(state)
    dataset = fitted.dataset
    pca = fitted.pca
    k = fitted.k
    black, white = fitted.shades.black, fitted.shades.bright
    assert dataset.image is not None
    unseen = held_out(data.table, data.choice) if settings.held_out else None
    pool = unseen or dataset
    fitted = replace(fitted, shades=fitted.shades.covering(shades_of(pool)))
    selected = selected_in(pool, data.selection) is not None
    source = "Held-out images" if unseen else "Selected images" if selected else "Originals"
    noise = abs(settings.noise) * (white - black) if settings.mode == "compare" else 0
    count = clamped(settings.shown, 1, MOST_SHOWN)
    examples = examples_of(pool, pca, data.selection, count, settings.page)
    if noise:
        examples = examples.with_noise(pca, noise)
    if settings.mode == "draw":
        drawing = black + (white - black) * drawn_row(settings.strokes, dataset.image)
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
    ratio = compression_ratio(pca, k, data.standardize)
    readouts = {
        "Variance kept": share_kept(pca.kept[k]),
        **error_readouts(data, pca, k, 5),
        "Compression": f"{number(ratio, 3)} : 1",
    }
    if settings.mode == "draw":
        readouts = {"Variance kept": readouts["Variance kept"]}
    elif held_out_errors is not None:
        readouts["Held-out error"] = number(held_out_errors[k], 5)
    sentence = _sentence(fitted, examples, readouts)
    yield ReconstructScene(
        **vars(replace(fitted, sentence=sentence, readouts=readouts)),
        shape=dataset.image,
        examples=examples,
        source=source,
        scores=scores,
        rebuilt=pca.inverse_transform(scores),
        held_out=unseen,
        held_out_errors=held_out_errors,
        strip=strip,
    )


@remembered(1)
def _one(examples: Examples, pca: PCA, row: int) -> tuple[Examples, dict[int, np.ndarray]]:
    one = Examples.of(pca, examples.clean[row : row + 1].copy())
    counts = [n for n in (0, 1, 2, 5, 10, 20, 50, 100, 200) if n < pca.rank]
    return one, {n: pca.inverse_transform(one.scores[0, :n]) for n in [*counts, pca.rank]}


def _sentence(fitted: FitScene, examples: Examples, readouts: dict[str, str]) -> str:
    settings, pca, k = fitted.state.reconstruct, fitted.pca, fitted.k
    units = fitted.state.data.units
    used, kept = counted(k, "component"), readouts["Variance kept"]
    if settings.mode == "eigen":
        return (
            "Every image is the mean plus a mix of these eigen-images: red adds, blue takes away."
            f" With {used}, {kept} of the variance is kept."
        )
    if settings.mode == "draw":
        if not settings.strokes:
            return "Draw in the left square with the mouse, and see what the components make of it."
        return (
            f"Your drawing, rebuilt from {used} that never saw it. The error is"
            f" {number(examples.errors[k])} in {units}."
        )
    if settings.mode == "one":
        changed = " Some scores are set by hand." if settings.scores else ""
        return (
            f"This image is now {counted(k, 'score')} instead of {len(pca.mean):,} pixel"
            f" values.{changed}"
        )
    if settings.noise:
        return (
            f"With {used}, {examples.noise_kept[k]:.0%} of the noise gets through."
            f" These images come out cleanest at k = {examples.errors.argmin()}."
        )
    if k == 0:
        return (
            "With no components, every image becomes the mean image: none of the variance is kept."
        )
    error = f"{number(pca.errors[k], 5)} in {units}"
    if "Held-out error" in readouts:
        error += f" ({readouts['Held-out error']} when held out)"
    return f"{fitted.sentence} Error {error}, compression {readouts['Compression']}."
