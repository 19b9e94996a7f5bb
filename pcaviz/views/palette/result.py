"""Palette: a photo in K colours, how K-means gets there, and how PCA compares."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from pcaviz.core.kmeans import Iteration
from pcaviz.core.palette import BitCount
from pcaviz.io.table import Picture
from pcaviz.model.analysis.clustering import capped
from pcaviz.model.results.base import Status, ViewResult
from pcaviz.model.results.motion import Motion, speeding_up
from pcaviz.model.results.slider import Slider
from pcaviz.model.state.state import State
from pcaviz.support.cache import cached_with_owner
from pcaviz.support.settings import clamped
from pcaviz.text.wording import counted, fixed, msg, ntr, number, percent, retold, tr
from pcaviz.views.palette import photo as worked
from pcaviz.views.palette.patches import ByPatches, by_patches
from pcaviz.views.palette.photo import Encoded, Painted

CONTESTS = {  # by whether PCA has room for a component
    True: msg(
        "In at most {bits} bits, K-means on colours reaches {psnr} and PCA on 8×8 patches {rival}."
    ),
    False: msg(
        "K-means reaches {psnr} in {bits} bits. That is too few for PCA to store even one"
        " component, so it shows only the mean patch."
    ),
}
QUALITY_COUNTS = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256)
RATE_COUNTS = (2, 4, 8, 16, 32, 64, 128, 256)  # between these, the index bits are the same


@dataclass(frozen=True, eq=False, kw_only=True)
class PaletteResult(ViewResult):
    photo: Picture
    k: int
    picture: Painted
    file: Encoded | None = None
    run: tuple[Iteration, ...] = ()
    step: int = 0
    cloud: np.ndarray | None = None
    curve: dict[int, float] = field(default_factory=dict)  # PSNR by the number of colours
    patches: ByPatches | None = None
    patch_curve: dict[int, float] = field(default_factory=dict)  # PSNR by bits

    @property
    def slider(self) -> Slider | None:
        if self.run:
            return Slider.of("palette.step", self.step, high=len(self.run) - 1, steps=True)
        powers = {2**bits: str(2**bits) for bits in range(1, 9)}
        return Slider.of("palette.k", self.k, low=2, landmarks=powers)

    @property
    def bits(self) -> BitCount:
        return BitCount(self.photo.pixels, len(self.picture.palette))

    @property
    def motion(self) -> Motion | None:
        return Motion("palette.step", speeding_up(len(self.run) - 1), 300) if self.run else None

    @property
    def least_lines(self) -> int:
        return 1 + bool(self.run)


def results(state: State) -> Iterator[PaletteResult]:
    photo, settings = state.photo, state.palette
    assert photo is not None
    k, step = settings.k, 0
    run: tuple[Iteration, ...] = ()
    if settings.mode == "steps":
        start = None if settings.start == "tuned" else settings.start
        run = worked.run_on(photo, k, start, settings.seed)
        step = len(run) - 1 if settings.step is None else clamped(settings.step, 0, len(run) - 1)
    iteration = run[step] if run else None
    height, width = photo.rgb.shape[:2]
    size = tr("{width}×{height} pixels", width=width, height=height)
    line = " · ".join(
        [retold(photo.name), size, counted(len(worked.colours_of(photo).points), "colour")]
    )

    def result_with(picture: Painted) -> PaletteResult:
        return PaletteResult(
            state=state,
            sentence="",
            status=Status(line, photo.notes),
            photo=photo,
            k=k,
            picture=picture,
            run=run,
            step=step,
            cloud=worked.pixel_sample(photo) if run else None,
        )

    if settings.mode != "pca" and worked.needs_preview(photo):
        yield _with_known_curves(_described(result_with(worked.preview(photo, k, iteration))))
    palette = worked.palette_for(photo, k, iteration)
    dither = settings.dither and settings.mode == "compare"
    result = result_with(
        worked.dithered(photo, palette) if dither else worked.painted(photo, palette)
    )
    if settings.mode == "pca":
        result = replace(result, patches=by_patches(photo, len(palette)))
    yield _with_known_curves(result := _described(result))
    if settings.mode == "compare":
        yield _described(replace(result, file=worked.encoded(result.picture)))
    elif settings.mode != "steps":
        yield from _growing_curves(result)


@dataclass
class _Curves:
    """The points that are known so far. They do not depend on K, so they stay on show for any."""

    counts: set[int] = field(default_factory=set)
    of_palettes: dict[int, float] = field(default_factory=dict)
    of_patches: dict[int, float] = field(default_factory=dict)


@cached_with_owner(4)
def _curves(photo: Picture, mode: str) -> _Curves:
    return _Curves()


def _with_known_curves(result: PaletteResult) -> PaletteResult:
    known = _curves(result.photo, result.state.mode)
    return replace(result, curve=dict(known.of_palettes), patch_curve=dict(known.of_patches))


def _growing_curves(result: PaletteResult) -> Iterator[PaletteResult]:
    photo, known = result.photo, _curves(result.photo, result.state.mode)
    for k in RATE_COUNTS if result.patches else QUALITY_COUNTS:
        if k not in known.counts:
            palette = worked.tuned_palette(photo, k)
            if result.patches:
                rival = by_patches(photo, len(palette))
                known.of_patches[rival.code.total] = rival.psnr
            known.of_palettes[len(palette)] = palette.psnr
            known.counts.add(k)
        yield _with_known_curves(result)


def decibels(psnr: float) -> str:
    return tr("no error") if math.isinf(psnr) else tr("{psnr} dB", psnr=fixed(psnr, 2))


def bit_sums(bits: BitCount) -> tuple[str, str]:
    """Both bit counts, worked out."""
    return (
        tr("{pixels} pixels × 24 bits = {bits} bits", pixels=bits.pixels, bits=bits.original),
        tr(
            "{pixels} × {index_bits} + {colours} × 24 = {bits} bits",
            **vars(bits),
            index_bits=bits.index_bits,
            bits=bits.compressed,
        ),
    )


def file_notes(photo: Picture, file: Encoded) -> list[str]:
    notes = []
    if photo.file_bytes is not None and len(file.content) > photo.file_bytes:
        notes.append(
            tr(
                "The PNG ({size}) is larger than its source ({source}).",
                size=counted(len(file.content), "byte"),
                source=counted(photo.file_bytes, "byte"),
            )
        )
    if not file.indexed:
        notes.append(
            tr("Its soft transparency needs more than 256 entries, so the PNG is not indexed.")
        )
    return notes


def _described(result: PaletteResult) -> PaletteResult:
    bits, psnr, photo = result.bits, result.picture.psnr, result.photo
    ratio = bits.original / bits.compressed
    quality = "…" if result.picture.stride > 1 else decibels(psnr)
    sentence = tr(
        msg("In {colours}, the photo takes {share} of the bits, with no error.")
        if math.isinf(psnr) and result.picture.stride == 1
        else msg("In {colours}, the photo takes {share} of the bits, at a PSNR of {psnr}."),
        colours=counted(bits.colours, "colour"),
        share=percent(1 / ratio),
        psnr=quality,
    )
    readouts = {
        "psnr": (tr("PSNR"), quality),
        "compression": (tr("Compression"), f"{number(ratio, 3)} : 1"),
    }
    if result.state.palette.mode == "compare":
        size = counted(len(result.file.content), "byte") if result.file else "…"
        readouts["png"] = tr("PNG file"), size
        if photo.file_bytes is not None:
            readouts["source"] = tr("Source file"), counted(photo.file_bytes, "byte")
    if result.file:
        sentence = " ".join([sentence, *file_notes(photo, result.file)])
    if result.run:
        sentence = _step_sentence(result)
        readouts["cost"] = tr("Cost"), number(result.run[result.step].assigned_cost)
        readouts["final_cost"] = tr("Final cost"), number(result.run[-1].assigned_cost)
    if result.patches:
        rival = decibels(result.patches.psnr)
        sentence = tr(
            CONTESTS[bool(result.patches.code.k)], bits=bits.compressed, psnr=quality, rival=rival
        )
        readouts = {"psnr": (tr("K-means"), quality), "rival": (tr("PCA"), rival)}
        readouts["rate"] = tr("Bits per pixel"), number(bits.compressed / bits.pixels, 3)
    return replace(result, sentence=sentence, readouts=readouts)


def _step_sentence(result: PaletteResult) -> str:
    iteration, last = result.run[result.step], len(result.run) - 1
    if result.step == 0:
        colours = counted(result.bits.colours, "colour")
        said = tr("Start with {colours}, and give each pixel the nearest.", colours=colours)
    else:
        said = ntr(
            "Iteration {step} of {last}: each colour moves to the mean of its pixels, and {n} pixel"
            " changes colour.",
            "Iteration {step} of {last}: each colour moves to the mean of its pixels, and {n}"
            " pixels change colour.",
            int(iteration.changed),
            step=result.step,
            last=last,
        )
    said += " " + tr("The cost is {cost}.", cost=iteration.assigned_cost)
    return f"{said} {capped()}" if result.step == last and not iteration.settled else said
