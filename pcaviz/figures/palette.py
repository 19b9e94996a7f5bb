"""The Palette figure: a photo beside its K-means version, the steps to it, and its rivals."""

import math
from dataclasses import replace

import numpy as np

from pcaviz.core.palette import BitCount
from pcaviz.core.patches import MEAN_BITS
from pcaviz.core.points import Points
from pcaviz.core.wording import counted
from pcaviz.figures.drawing.area import GAP, Area
from pcaviz.figures.drawing.axes import Axis, CountScale
from pcaviz.figures.drawing.brush import LINE, text_width
from pcaviz.figures.drawing.dots import Dots
from pcaviz.figures.drawing.frame import box_around
from pcaviz.figures.drawing.legend import Key
from pcaviz.figures.drawing.marks import Line, Mark, Rule, Segments
from pcaviz.figures.drawing.pane import Pane
from pcaviz.figures.drawing.raster import Raster
from pcaviz.figures.drawing.theme import EM
from pcaviz.figures.drawing.turning import Camera
from pcaviz.figures.photos import WORST_ERROR, error_map, original, photo_pane, recoloured, swatches
from pcaviz.model.scenes.palette import PaletteScene, bit_sums, decibels


def panes(scene: PaletteScene, area: Area) -> list[Pane]:
    modes = {"compare": _compare, "steps": _steps, "quality": _quality, "pca": _against_pca}
    return modes[scene.state.palette.mode](scene, area)


def _result(scene: PaletteScene, area: Area, *caption: str) -> Pane:
    return photo_pane(
        scene, "result", area, [recoloured(scene)], counted(scene.bits.colours, "colour"), *caption
    )


def _broken(sums: list[str], area: Area) -> list[list[str]]:
    """Each sum on one line if all fit, or else with its result on a second."""
    if max(map(text_width, sums)) <= area.width:
        return [[line] for line in sums]
    return [line.replace(" = ", "\n= ").split("\n") for line in sums]


def _compare(scene: PaletteScene, area: Area) -> list[Pane]:
    settings, (height, width) = scene.state.palette, scene.photo.rgb.shape[:2]
    above, below = area.with_footer(max(3 * EM, 0.14 * area.height))
    if settings.show == "wipe":
        edge = min(max(settings.wipe, 0), 1) * width
        marks: list[Mark] = [original(scene), recoloured(scene, left=edge)]
        marks += [
            Rule((edge, 0), (0, 1), "paper", 3),
            Dots(np.array([[edge, height / 2]]), ("paper",), size=22, rim="ink"),
        ]
        title = f"Original | {counted(scene.bits.colours, 'colour')}"
        return [
            photo_pane(
                scene,
                "result",
                above,
                marks,
                title,
                f"{scene.bits.original:,} bits become {bit_sums(scene.bits)[1]}",
            ),
            swatches(scene, below),
        ]
    stacked = (above.height / 2 - 3 * LINE) * width / height > (above.width - GAP) / 2
    left, right = above.rows(1, 1) if stacked else above.columns(1, 1)
    before, after = _broken(list(bit_sums(scene.bits)), left)
    first = photo_pane(scene, "original", left, [original(scene)], "Original", *before)
    if settings.show == "error":
        scale = [f"black 0, yellow {WORST_ERROR} or more", ""][: len(before)]
        first = photo_pane(
            scene, "error", left, [error_map(scene)], "Distance from the original", *scale
        )
    return [first, _result(scene, right, *after), swatches(scene, below)]


def _steps(scene: PaletteScene, area: Area) -> list[Pane]:
    assert scene.cloud is not None
    above, below = area.with_footer(max(8 * EM, 0.3 * area.height))
    (picture, cube), (bars, chart) = above.columns(1, 1), below.columns(1, 1)
    scale = CountScale(len(scene.run) - 1)
    costs = np.array(
        [[scale.place(n), iteration.assigned_cost] for n, iteration in enumerate(scene.run)]
    )
    top, last = 1.1 * costs[0, 1] or 1, max(costs[-1, 0], 1)
    curve: list[Mark] = [Line(costs, "muted", 1.5), Line(costs[: scene.step + 1], "error", 3)]
    curve.append(Dots(costs[scene.step][None], ("error",), size=14, opacity=1))
    cost = Pane(
        "cost",
        chart,
        (-0.03 * last, 1.03 * last, 0, top),
        curve,
        x=scale.axis("iteration"),
        y=Axis("cost"),
        pick=lambda spot: scale.count_at(spot[0]),
    )
    return [
        _result(scene, picture),
        _cube(scene, scene.cloud, cube),
        swatches(scene, bars.inset(top=EM, bottom=EM)),
        cost,
    ]


def _cube(scene: PaletteScene, pixels: np.ndarray, area: Area) -> Pane:
    camera = Camera(np.zeros(3), np.full(3, 255.0), scene.state.palette.turn)
    palette = scene.picture.palette.colours
    colours = tuple(map(tuple, palette.tolist()))
    every = max(1, scene.step * len(palette) // 1500)  # long trails of many centres are thinned
    trails = [camera(iteration.centres) for iteration in scene.run[: scene.step + 1][::-every]]
    marks: list[Mark] = [
        camera.cage(),
        Dots(
            camera(pixels), colours, Points(pixels).nearest(palette.astype(float)), 4.5, opacity=0.7
        ),
    ]
    if len(trails) > 1:
        marks.append(Segments(np.vstack(trails[1:]), np.vstack(trails[:-1]), "ink"))
    size = 15 if len(palette) <= 32 else 9
    marks.append(Dots(trails[0], colours, np.arange(len(palette)), size, opacity=1, rim="ink"))
    marks.append(camera.names(np.zeros(3), 255 * np.eye(3), ["red", "green", "blue"]))
    return Pane("cloud", area, camera.box, marks, "Pixels in RGB", equal="widen")


def _finite(points: list[tuple[float, float]]) -> np.ndarray:
    """A picture with no error has no place on a scale of decibels."""
    return np.array([point for point in points if math.isfinite(point[1])]).reshape(-1, 2)


def _off_scale(scene: PaletteScene) -> list[str]:
    return ["No error is off the scale"] if math.inf in scene.curve.values() else []


def _quality(scene: PaletteScene, area: Area) -> list[Pane]:
    picture, chart = area.parts(1, 1.2)
    curve = _finite([(math.log2(k), psnr) for k, psnr in scene.curve.items()])
    here = _finite([(math.log2(scene.bits.colours), scene.picture.psnr)])
    marks: list[Mark] = [Rule((math.log2(scene.bits.colours), 0), (0, 1), "muted", 1)]
    marks += [
        Line(curve, "data", 3),
        Dots(curve, size=9),
        Dots(here, ("rebuilt",), size=17, opacity=1, rim="ink"),
    ]
    _, _, bottom, top = box_around(curve, here, np.array([[1, 20], [8, 40]]))
    x = Axis("colours K", [(power, str(2**power)) for power in (1, 8, 4, 2, 6, 3, 5, 7)])
    quality = Pane(
        "quality",
        chart,
        (0.7, 8.3, bottom, top),
        marks,
        x=x,
        y=Axis("PSNR (dB)"),
        caption=_off_scale(scene),
        pick=lambda spot: min(scene.stops, key=lambda k: abs(math.log2(k) - spot[0])),
    )
    return [_result(scene, picture, scene.readouts["PSNR"]), quality]


def _against_pca(scene: PaletteScene, area: Area) -> list[Pane]:
    assert scene.patches
    code, pixels = scene.patches.code, scene.photo.pixels
    height, width = scene.photo.rgb.shape[:2]
    layouts = [area.with_footer(max(8.5 * EM, 0.36 * area.height)), area.columns(2.4, 1)]
    above, below = max(  # whichever makes the photos larger
        layouts,
        key=lambda parts: min(parts[0].width / 2 / width, (parts[0].height - 4 * LINE) / height),
    )
    left, right = above.columns(1, 1)
    bits = scene.bits
    by_colours = [
        f"{pixels:,} × {bits.index_bits} index bits",
        f"+ {bits.colours} × 24 palette",
        f"= {bits.compressed:,} bits",
    ]
    by_patches = [
        f"{code.patches:,} × {code.k} × {code.score_bits} score bits",
        f"+ {code.for_basis:,} basis + {MEAN_BITS:,} mean",
        f"= {code.total:,} bits",
    ]
    if text_width(" ".join(by_patches[:2])) <= left.width:
        by_colours, by_patches = (
            [" ".join(lines[:2]), lines[2]] for lines in (by_colours, by_patches)
        )
    picture: list[Mark] = [Raster(scene.patches.rgb, alpha=scene.photo.alpha)]
    pca = photo_pane(
        scene, "pca", right, picture, f"PCA, {decibels(scene.patches.psnr)}", *by_patches
    )
    kmeans = replace(
        _result(scene, left, *by_colours), title=f"K-means, {decibels(scene.picture.psnr)}"
    )
    rates = [
        (
            "class 0",
            {BitCount(pixels, k).compressed: psnr for k, psnr in scene.curve.items()},
            (bits.compressed, scene.picture.psnr),
        ),
        ("class 1", scene.patch_curve, (code.total, scene.patches.psnr)),
    ]
    marks: list[Mark] = []
    extent = [np.array([[0, 20], [8, 40]])]
    for shape, (colour, curve, here) in enumerate(rates):
        points, now = (_finite(sorted(part)) / [pixels, 1] for part in (curve.items(), [here]))
        marks += [
            Line(points, colour),
            Dots(points, (colour,), size=7, rim=None),
            Dots(now, (colour,) * 2, np.full(len(now), shape), 15, True, opacity=1),
        ]
        extent += [points, now]
    keys = [Key("K-means on colours", "class 0"), Key("PCA on patches", "class 1", shape=1)]
    chart = Pane(
        "rates",
        below,
        box_around(*extent, margin=0.1),
        marks,
        x=Axis("bits per pixel"),
        y=Axis("PSNR (dB)"),
        caption=_off_scale(scene),
        legend=keys,
    )
    return [kmeans, replace(pca, hover=None), chart]
