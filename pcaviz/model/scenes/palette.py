"""Palette: a photo in K colours, how K-means gets there, and how PCA compares."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from pcaviz.core.kmeans import Iteration
from pcaviz.core.palette import COLOUR_BITS, MOST_COLOURS, BitCount
from pcaviz.core.wording import counted, number
from pcaviz.io.table import Picture
from pcaviz.model import photo as worked
from pcaviz.model.clustering import CAPPED
from pcaviz.model.memory import remembered
from pcaviz.model.motion import Motion, speeding_up
from pcaviz.model.patches import ByPatches, by_patches
from pcaviz.model.photo import Encoded, Painted
from pcaviz.model.scene import Scene, Status, clamped
from pcaviz.model.state import State

COUNT_STOPS = (*range(2, 32), *range(32, 64, 4), *range(64, 128, 8), *range(128, 257, 16))
QUALITY_COUNTS = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256)
RATE_COUNTS = (2, 4, 8, 16, 32, 64, 128, 256)  # between these, the index bits are the same


@dataclass(frozen=True, eq=False, kw_only=True)
class PaletteScene(Scene):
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
    def bits(self) -> BitCount:
        return BitCount(self.photo.pixels, len(self.picture.palette))

    @property
    def stops(self) -> Sequence[int]:
        """The iterations, or else the numbers of colours, that a drag of the slider keeps to."""
        return speeding_up(len(self.run) - 1) if self.run else COUNT_STOPS

    @property
    def motion(self) -> Motion | None:
        return Motion("palette.step", self.stops, 300) if self.run else None

    def work_ahead(self) -> Iterator[object]:
        here = self.step if self.run else self.k
        for stop in sorted(self.stops, key=lambda stop: abs(math.log1p(stop) - math.log1p(here))):
            if self.run:
                yield worked.first_palette(self.photo, self.k, self.run[stop])
            else:
                yield (palette := worked.first_palette(self.photo, stop, None))
                if self.patches and not worked.needs_preview(self.photo):
                    yield by_patches(self.photo, len(palette))


def scenes(state: State) -> Iterator[PaletteScene]:
    photo, settings = state.photo, state.palette
    assert photo is not None
    k, step = clamped(settings.k, 1, MOST_COLOURS), 0
    run: tuple[Iteration, ...] = ()
    if settings.mode == "steps":
        start = None if settings.start == "tuned" else settings.start
        run = worked.run_on(photo, k, start, abs(settings.seed))
        step = len(run) - 1 if settings.step is None else clamped(settings.step, 0, len(run) - 1)
    iteration = run[step] if run else None
    height, width = photo.rgb.shape[:2]
    distinct = counted(len(worked.colours_of(photo).points), "colour")

    def scene_with(picture: Painted) -> PaletteScene:
        return PaletteScene(
            state=state,
            sentence="",
            status=Status(f"{photo.name} · {width:,}×{height:,} pixels · {distinct}", photo.notes),
            photo=photo,
            k=k,
            picture=picture,
            run=run,
            step=step,
            cloud=worked.pixel_sample(photo) if run else None,
        )

    if settings.mode != "pca" and worked.needs_preview(photo):
        yield _with_known_curves(_described(scene_with(worked.preview(photo, k, iteration))))
    palette = worked.palette_for(photo, k, iteration)
    dither = settings.dither and settings.mode == "compare"
    scene = scene_with(
        worked.dithered(photo, palette) if dither else worked.painted(photo, palette)
    )
    if settings.mode == "pca":
        scene = replace(scene, patches=by_patches(photo, len(palette)))
    yield _with_known_curves(scene := _described(scene))
    if settings.mode == "compare":
        yield _described(replace(scene, file=worked.encoded(scene.picture)))
    elif settings.mode != "steps":
        yield from _growing_curves(scene)


@dataclass
class _Curves:
    """The points that are known so far. They do not depend on K, so they stay on show for any."""

    counts: set[int] = field(default_factory=set)
    of_palettes: dict[int, float] = field(default_factory=dict)
    of_patches: dict[int, float] = field(default_factory=dict)


@remembered(4)
def _curves(photo: Picture, mode: str) -> _Curves:
    return _Curves()


def _with_known_curves(scene: PaletteScene) -> PaletteScene:
    known = _curves(scene.photo, scene.state.mode)
    return replace(scene, curve=dict(known.of_palettes), patch_curve=dict(known.of_patches))


def _growing_curves(scene: PaletteScene) -> Iterator[PaletteScene]:
    photo, known = scene.photo, _curves(scene.photo, scene.state.mode)
    for k in RATE_COUNTS if scene.patches else QUALITY_COUNTS:
        if k not in known.counts:
            palette = worked.tuned_palette(photo, k)
            if scene.patches:
                rival = by_patches(photo, len(palette))
                known.of_patches[rival.code.total] = rival.psnr
            known.of_palettes[len(palette)] = palette.psnr
            known.counts.add(k)
        yield _with_known_curves(scene)


def decibels(psnr: float) -> str:
    return "no error" if math.isinf(psnr) else f"{psnr:.2f} dB"


def bit_sums(bits: BitCount) -> tuple[str, str]:
    """Both bit counts, worked out."""
    return (
        f"{bits.pixels:,} pixels × {COLOUR_BITS} bits = {bits.original:,} bits",
        f"{bits.pixels:,} × {bits.index_bits} + {bits.colours} × {COLOUR_BITS} ="
        f" {bits.compressed:,} bits",
    )


def file_notes(photo: Picture, file: Encoded) -> list[str]:
    notes = []
    if photo.file_bytes is not None and len(file.content) > photo.file_bytes:
        notes.append(
            f"The PNG ({len(file.content):,} bytes) is larger than its source"
            f" ({photo.file_bytes:,} bytes)."
        )
    if not file.indexed:
        notes.append(
            "Its soft transparency needs more than 256 entries, so the PNG is not indexed."
        )
    return notes


def _described(scene: PaletteScene) -> PaletteScene:
    bits, psnr = scene.bits, scene.picture.psnr
    colours = counted(bits.colours, "colour")
    ratio = bits.original / bits.compressed
    previewing = scene.picture.stride > 1
    quality = "with no error" if math.isinf(psnr) else f"at a PSNR of {decibels(psnr)}"
    quality = "at a PSNR of …" if previewing else quality
    sentence = f"In {colours}, the photo takes {1 / ratio:.1%} of the bits, {quality}."
    readouts = {
        "PSNR": "…" if previewing else decibels(psnr),
        "Compression": f"{number(ratio, 3)} : 1",
    }
    if scene.state.palette.mode == "compare":
        readouts["PNG file"] = f"{len(scene.file.content):,} bytes" if scene.file else "…"
        if scene.photo.file_bytes is not None:
            readouts["Source file"] = f"{scene.photo.file_bytes:,} bytes"
    if scene.file and (notes := file_notes(scene.photo, scene.file)):
        sentence = " ".join([sentence, *notes])
    if scene.run:
        iteration, last = scene.run[scene.step], len(scene.run) - 1
        cost = number(iteration.assigned_cost)
        readouts |= {"Cost": cost, "Final cost": number(scene.run[-1].assigned_cost)}
        if scene.step == 0:
            sentence = f"Start with {colours}, and give each pixel the nearest. The cost is {cost}."
        else:
            changed = counted(int(iteration.changed), "pixel changes", "pixels change")
            sentence = (
                f"Iteration {scene.step} of {last}: each colour moves to the mean of its pixels,"
                f" and {changed} colour. The cost is {cost}."
            )
        if scene.step == last and not iteration.settled:
            sentence += f" {CAPPED}"
    if scene.patches:
        sentence = (
            f"In at most {bits.compressed:,} bits, K-means on colours reaches {decibels(psnr)}"
            f" and PCA on 8×8 patches {decibels(scene.patches.psnr)}."
        )
        if not scene.patches.code.k:
            sentence = (
                f"K-means reaches {decibels(psnr)} in {bits.compressed:,} bits. That is too few"
                " for PCA to store even one component, so it shows only the mean patch."
            )
        readouts = {"K-means": decibels(psnr), "PCA": decibels(scene.patches.psnr)}
        readouts["Bits per pixel"] = number(bits.compressed / bits.pixels, 3)
    return replace(scene, sentence=sentence, readouts=readouts)
