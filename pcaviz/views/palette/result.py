"""Palette: a photo in K colours, how K-means gets there, and how PCA compares."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from pcaviz.core.kmeans import Iteration
from pcaviz.core.palette import BitCount
from pcaviz.io.table import Picture
from pcaviz.model.data.samples import translated_name
from pcaviz.model.results.base import Status, ViewResult
from pcaviz.model.results.motion import Motion, speeding_up
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.settings import clamped
from pcaviz.text.wording import counted, tr
from pcaviz.views.palette.patches import ByPatches, by_patches
from pcaviz.views.palette.photo import (
    Encoded,
    Painted,
    colours_of,
    dithered,
    encoded,
    kmeans_run,
    needs_preview,
    painted,
    palette_at,
    pixel_sample,
    preview,
    tuned_palette,
)

QUALITY_COUNTS = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256)  # K in Quality's curve
RATE_COUNTS = (2, 4, 8, 16, 32, 64, 128, 256)  # K in Against PCA: the most for each index length


@dataclass(frozen=True, eq=False, kw_only=True)
class PaletteResult(ViewResult):
    """Holds what every tab builds on: the photo, and the photo painted in a palette."""

    photo: Picture
    k: int  # as asked for; the palette may have fewer colours
    picture: Painted

    @property
    def slider(self) -> Slider | None:
        powers = {2**bits: str(2**bits) for bits in range(1, 9)}
        return Slider.of("palette.k", self.k, low=2, landmarks=powers)

    @property
    def slider_sets_k(self) -> bool:
        """Tell whether the main slider sets K. If it does not, the panel has a control for K."""
        return True

    @property
    def has_wipe(self) -> bool:
        """Tell whether the original and the result share a pane, with an edge to drag."""
        return False

    @property
    def bits(self) -> BitCount:
        """Count the bits that the photo takes in full colour, and with the palette."""
        return BitCount(self.photo.pixels, len(self.picture.palette))


@dataclass(frozen=True, eq=False, kw_only=True)
class CompareResult(PaletteResult):
    """Adds the PNG file that the picture would be saved as."""

    file: Encoded | None = None  # None in the rough results

    @property
    def has_wipe(self) -> bool:
        return self.state.palette.show == "wipe"


@dataclass(frozen=True, eq=False, kw_only=True)
class StepsResult(PaletteResult):
    """Adds every iteration of K-means. The picture is in the colours of one of them."""

    run: tuple[Iteration, ...]
    step: int  # the iteration on show
    cloud: np.ndarray  # the colours of a sample of the pixels

    @property
    def slider(self) -> Slider | None:
        return Slider.of("palette.step", self.step, high=len(self.run) - 1, steps=True)

    @property
    def slider_sets_k(self) -> bool:
        return False

    @property
    def motion(self) -> Motion | None:
        return Motion("palette.step", speeding_up(len(self.run) - 1), 300)

    @property
    def least_lines(self) -> int:
        return 2


@dataclass(frozen=True, eq=False, kw_only=True)
class QualityResult(PaletteResult):
    """Adds the quality at other values of K, as far as it is known."""

    curve: dict[int, float]  # PSNR by the number of colours


@dataclass(frozen=True, eq=False, kw_only=True)
class AgainstPcaResult(QualityResult):
    """Adds the photo as PCA of its patches stores it, in no more bits than the palette takes."""

    patches: ByPatches
    patch_curve: dict[int, float]  # PSNR by bits


def palette_result(state: State, picture: Painted) -> PaletteResult:
    """Return the shared result for the open photo, painted as given."""
    photo = _open_photo(state)
    height, width = photo.rgb.shape[:2]
    size = tr("{width}×{height} pixels", width=width, height=height)
    line = " · ".join(
        [translated_name(photo), size, counted(len(colours_of(photo).points), "colour")]
    )
    return PaletteResult(
        state=state,
        status=Status(line, tuple(map(str, photo.notes))),
        photo=photo,
        k=state.palette.k,
        picture=picture,
    )


def compare_results(state: State) -> Iterator[CompareResult]:
    """Yield a preview if the photo is large, then the full picture, and then its PNG file too."""
    photo, k = _open_photo(state), state.palette.k
    if needs_preview(photo):
        yield CompareResult(**vars(palette_result(state, preview(photo, k, None))))
    paint = dithered if state.palette.dither else painted
    picture = paint(photo, tuned_palette(photo, k))
    result = CompareResult(**vars(palette_result(state, picture)))
    yield result
    yield replace(result, file=encoded(picture))


def steps_results(state: State) -> Iterator[StepsResult]:
    """Yield the photo in the chosen iteration's colours, after a preview if it is large."""
    photo, settings = _open_photo(state), state.palette
    start = None if settings.start == "tuned" else settings.start
    run = kmeans_run(photo, settings.k, start, settings.seed)
    step = len(run) - 1 if settings.step is None else clamped(settings.step, 0, len(run) - 1)

    def result_with(picture: Painted) -> StepsResult:
        shared = palette_result(state, picture)
        return StepsResult(**vars(shared), run=run, step=step, cloud=pixel_sample(photo))

    if needs_preview(photo):
        yield result_with(preview(photo, settings.k, run[step]))
    yield result_with(painted(photo, palette_at(photo, run[step])))


def quality_results(state: State) -> Iterator[QualityResult]:
    """Yield any preview, then the full picture, and then again for each K of the curve."""
    photo = _open_photo(state)
    known = _known_points(photo, QUALITY_COUNTS)

    def with_curve(shared: PaletteResult) -> QualityResult:
        return QualityResult(**vars(shared), curve=dict(known.of_palettes))

    if needs_preview(photo):
        yield with_curve(palette_result(state, preview(photo, state.palette.k, None)))
    shared = palette_result(state, painted(photo, tuned_palette(photo, state.palette.k)))
    yield with_curve(shared)
    for k in QUALITY_COUNTS:
        if k not in known.counts:
            palette = tuned_palette(photo, k)
            known.of_palettes[len(palette)] = palette.psnr
            known.counts.add(k)
        yield with_curve(shared)


def against_pca_results(state: State) -> Iterator[AgainstPcaResult]:
    """Yield the photo as each method stores it, and then again for each K of their curves."""
    photo = _open_photo(state)
    known = _known_points(photo, RATE_COUNTS)
    shared = palette_result(state, painted(photo, tuned_palette(photo, state.palette.k)))
    patches = by_patches(photo, len(shared.picture.palette))

    def with_curves() -> AgainstPcaResult:
        return AgainstPcaResult(
            **vars(shared),
            patches=patches,
            curve=dict(known.of_palettes),
            patch_curve=dict(known.of_patches),
        )

    yield with_curves()
    for k in RATE_COUNTS:
        if k not in known.counts:
            palette = tuned_palette(photo, k)
            rival = by_patches(photo, len(palette))
            known.of_patches[rival.code.total] = rival.psnr
            known.of_palettes[len(palette)] = palette.psnr
            known.counts.add(k)
        yield with_curves()


def _open_photo(state: State) -> Picture:
    """Return the photo that is open. This view is never shown without one."""
    assert state.photo is not None
    return state.photo


@dataclass
class _KnownPoints:
    """Collects the points of a tab's curves as they are measured."""

    counts: set[int] = field(default_factory=set)  # the values of K that are done
    of_palettes: dict[int, float] = field(default_factory=dict)  # PSNR by the number of colours
    of_patches: dict[int, float] = field(default_factory=dict)  # PSNR by bits


@cached_with_owner(4)
def _known_points(photo: Picture, counts: tuple[int, ...]) -> _KnownPoints:
    """Return the store of this photo's curves over these values of K.

    The curves do not depend on the chosen K, so they stay on show while the slider moves.
    """
    return _KnownPoints()
