"""The Palette figure: a photo beside its K-means version, the steps to it, and its rivals."""

import math
from dataclasses import replace

import numpy as np

from pcaviz.core.palette import BitCount
from pcaviz.core.patches import MEAN_BITS
from pcaviz.core.points import Points
from pcaviz.drawing.area import GAP, Area
from pcaviz.drawing.axes import Axis, CountScale
from pcaviz.drawing.camera import Camera
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.frame import box_around
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import InfiniteLine, Line, Mark, Segments
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.raster import Raster
from pcaviz.drawing.surface import LINE, text_width
from pcaviz.drawing.theme import EM
from pcaviz.text.phrase import counted_phrase, giveaway, phrase
from pcaviz.text.wording import tr
from pcaviz.views.palette.photo_marks import (
    WORST_ERROR,
    error_map,
    original,
    photo_pane,
    recoloured,
    swatches,
)
from pcaviz.views.palette.result import AgainstPcaResult, PaletteResult, QualityResult, StepsResult
from pcaviz.views.palette.words import bit_sums, decibels, psnr_text


def _recoloured_pane(result: PaletteResult, area: Area, *caption: str) -> Pane:
    return photo_pane(
        result,
        "result",
        area,
        [recoloured(result)],
        counted_phrase(result.bits.colours, "colour"),
        *caption,
    )


def _sums_as_lines(sums: list[str], area: Area) -> list[list[str]]:
    """Return each sum on one line if all fit the area, or else with its total on a second line."""
    if max(map(text_width, sums)) <= area.width:
        return [[line] for line in sums]
    return [line.replace(" = ", "\n= ").split("\n") for line in sums]


def compare_panes(result: PaletteResult, area: Area) -> list[Pane]:
    """Draw the result against the original or the error map, above the palette's swatches."""
    above, below = area.with_footer(max(4.5 * EM, 0.21 * area.height))
    if result.has_wipe:
        return [_wipe_pane(result, above), swatches(result, below)]
    height, width = result.photo.rgb.shape[:2]
    stacked = (above.height / 2 - 3 * LINE) * width / height > (above.width - GAP) / 2
    left, right = above.rows(1, 1) if stacked else above.columns(1, 1)
    with_sums = result.state.palette.sums
    before, after = _sums_as_lines(list(bit_sums(result.bits)), left) if with_sums else ([], [])
    if result.state.palette.show == "error":
        caption = [tr("black 0, yellow {worst_error} or more", worst_error=WORST_ERROR)]
        if len(before) > 1:  # as many lines as the other caption, so that the pictures line up
            caption.append("")
        after = after or [""]
        title = phrase("Distance from the original")
        first = photo_pane(result, "error", left, [error_map(result)], title, *caption)
    else:
        first = photo_pane(
            result, "original", left, [original(result)], phrase("Original"), *before
        )
    return [first, _recoloured_pane(result, right, *after), swatches(result, below)]


def _wipe_pane(result: PaletteResult, area: Area) -> Pane:
    """Draw the original to the left of a draggable edge, and the result to its right."""
    height, width = result.photo.rgb.shape[:2]
    edge = min(max(result.state.palette.wipe, 0), 1) * width
    marks: list[Mark] = [
        original(result),
        recoloured(result, left=edge),
        InfiniteLine((edge, 0), (0, 1), "paper", 3),
        Dots(np.array([[edge, height / 2]]), ("paper",), size=22, rim="ink"),
    ]
    title = phrase("Original | {colours}", colours=counted_phrase(result.bits.colours, "colour"))
    caption = tr(
        "{original} bits become {sum}", original=result.bits.original, sum=bit_sums(result.bits)[1]
    )
    lines = [caption] if result.state.palette.sums else []
    return photo_pane(result, "result", area, marks, title, *lines)


def steps_panes(result: StepsResult, area: Area) -> list[Pane]:
    """Draw this iteration's picture, RGB cube and swatches, and the cost at every iteration."""
    above, below = area.with_footer(max(8 * EM, 0.3 * area.height))
    (picture, cube), (bars, chart) = above.columns(1, 1), below.columns(1, 1)
    if area.aspect > 2.3:  # two rows would leave the picture tiny
        picture, cube, rest = area.columns(1, 1, 1.25)
        bars, chart = rest.rows(1, 1)
    scale = CountScale(len(result.run) - 1)
    costs = np.array(
        [[scale.place(n), iteration.assigned_cost] for n, iteration in enumerate(result.run)]
    )
    top, last = 1.1 * costs[0, 1] or 1, max(costs[-1, 0], 1)
    curve: list[Mark] = [Line(costs, "muted", 1.5), Line(costs[: result.step + 1], "error", 3)]
    curve.append(Dots(costs[result.step][None], ("error",), size=14, opacity=1))
    cost = Pane(
        "cost",
        chart,
        (-0.03 * last, 1.03 * last, 0, top),
        curve,
        x=scale.axis(phrase("iteration")),
        y=Axis(phrase("cost")),
        pick=lambda spot: scale.count_at(spot[0]),
        label=tr("Cost"),
    )
    return [
        _recoloured_pane(result, picture),
        _rgb_cube_pane(result, cube),
        swatches(result, bars.inset(top=EM)),
        cost,
    ]


def _rgb_cube_pane(result: StepsResult, area: Area) -> Pane:
    """Draw a sample of pixels in the RGB cube, with the centres and the paths they have taken."""
    pixels = result.cloud
    camera = Camera(np.zeros(3), np.full(3, 255.0), result.state.palette.turn)
    palette = result.picture.palette.colours
    colours = tuple(map(tuple, palette.tolist()))
    every = max(1, result.step * len(palette) // 1500)  # long trails of many centres are thinned
    trails = [camera(iteration.centres) for iteration in result.run[: result.step + 1][::-every]]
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
    marks.append(
        camera.names(np.zeros(3), 255 * np.eye(3), [phrase("red"), phrase("green"), phrase("blue")])
    )
    return Pane("cloud", area, camera.box, marks, phrase("Pixels in RGB"), equal="widen")


def _finite_points(points: list[tuple[float, float]]) -> np.ndarray:
    """Return the points as an array, without those of an exact picture, whose PSNR is infinite."""
    return np.array([point for point in points if math.isfinite(point[1])]).reshape(-1, 2)


def _off_scale_caption(result: QualityResult) -> list[str]:
    """Return a line that explains a point missing from the curve, if one is."""
    return [tr("An exact picture is off the scale")] if math.inf in result.curve.values() else []


def quality_panes(result: QualityResult, area: Area) -> list[Pane]:
    """Draw the picture beside a chart of PSNR against K, in which a click chooses K."""
    picture, chart = area.parts(1, 1.2)
    curve = _finite_points([(math.log2(k), psnr) for k, psnr in result.curve.items()])
    here = _finite_points([(math.log2(result.bits.colours), result.picture.psnr)])
    marks: list[Mark] = [InfiniteLine((math.log2(result.bits.colours), 0), (0, 1), "muted", 1)]
    marks += [
        Line(curve, "data", 3),
        Dots(curve, size=9),
        Dots(here, ("rebuilt",), size=17, opacity=1, rim="ink"),
    ]
    _, _, bottom, top = box_around(curve, here, np.array([[1, 20], [8, 40]]))
    x = Axis(phrase("colours K"), [(power, str(2**power)) for power in (1, 8, 4, 2, 6, 3, 5, 7)])
    quality = Pane(
        "quality",
        chart,
        (0.7, 8.3, bottom, top),
        marks,
        x=x,
        y=Axis(phrase("PSNR (dB)")),
        caption=_off_scale_caption(result),
        pick=lambda spot: round(2 ** min(max(spot[0], 1), 8)),
        label=tr("Quality"),
    )
    return [_recoloured_pane(result, picture, psnr_text(result)), quality]


def against_pca_panes(result: AgainstPcaResult, area: Area) -> list[Pane]:
    """Draw the K-means and PCA pictures with their sums of bits, and a chart of their quality."""
    code, pixels = result.patches.code, result.photo.pixels
    height, width = result.photo.rgb.shape[:2]
    layouts = [area.with_footer(max(8.5 * EM, 0.36 * area.height)), area.columns(2.4, 1)]
    above, below = max(  # whichever makes the photos larger
        layouts,
        key=lambda parts: min(parts[0].width / 2 / width, (parts[0].height - 4 * LINE) / height),
    )
    left, right = above.columns(1, 1)
    bits = result.bits
    by_colours = [
        tr("{pixels} × {index_bits} index bits", pixels=pixels, index_bits=bits.index_bits),
        tr("+ {colours} × 24 palette", colours=bits.colours),
        tr("= {compressed} bits", compressed=bits.compressed),
    ]
    by_patches = [
        tr(
            "{patches} × {k} × {score_bits} score bits",
            patches=code.patches,
            k=code.k,
            score_bits=code.score_bits,
        ),
        tr("+ {for_basis} basis + {mean_bits} mean", for_basis=code.for_basis, mean_bits=MEAN_BITS),
        tr("= {total} bits", total=code.total),
    ]
    if text_width(" ".join(by_patches[:2])) <= left.width:
        by_colours, by_patches = (
            [" ".join(lines[:2]), lines[2]] for lines in (by_colours, by_patches)
        )
    picture: list[Mark] = [Raster(result.patches.rgb, alpha=result.photo.alpha)]
    pca = photo_pane(
        result,
        "pca",
        right,
        picture,
        phrase("PCA, {psnr}", psnr=giveaway(decibels(result.patches.psnr))),
        *by_patches,
    )
    kmeans = replace(
        _recoloured_pane(result, left, *by_colours),
        title=phrase("K-means, {psnr}", psnr=giveaway(decibels(result.picture.psnr))),
    )
    return [kmeans, replace(pca, hover=None), _rates_pane(result, below)]


def _rates_pane(result: AgainstPcaResult, area: Area) -> Pane:
    """Plot both methods' PSNR against bits per pixel, and mark the two pictures on show."""
    code, bits, pixels = result.patches.code, result.bits, result.photo.pixels
    rates = [
        (
            "class 0",
            {BitCount(pixels, k).compressed: psnr for k, psnr in result.curve.items()},
            (bits.compressed, result.picture.psnr),
        ),
        ("class 1", result.patch_curve, (code.total, result.patches.psnr)),
    ]
    marks: list[Mark] = []
    extent = [np.array([[0, 20], [8, 40]])]
    for shape, (colour, curve, here) in enumerate(rates):
        points, now = (
            _finite_points(sorted(part)) / [pixels, 1] for part in (curve.items(), [here])
        )
        marks += [
            Line(points, colour),
            Dots(points, (colour,), size=7, rim=None),
            Dots(now, (colour,), size=15, shapes=(shape,), opacity=1),
        ]
        extent += [points, now]
    keys = [
        Key(phrase("K-means on colours"), "class 0"),
        Key(phrase("PCA on patches"), "class 1", shape=1),
    ]
    return Pane(
        "rates",
        area,
        box_around(*extent, margin=0.1),
        marks,
        x=Axis(phrase("bits per pixel")),
        y=Axis(phrase("PSNR (dB)")),
        caption=_off_scale_caption(result),
        legend=keys,
        label=tr("Rates"),
    )
