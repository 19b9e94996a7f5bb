"""The Reconstruct figure: images beside their reconstructions, and the error curve."""

from dataclasses import replace

import numpy as np

from pcaviz.drawing.area import Area
from pcaviz.drawing.axes import Axis, CountScale
from pcaviz.drawing.dots import Dots
from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import InfiniteLine, Line, Mark
from pcaviz.drawing.pane import Pane
from pcaviz.drawing.theme import EM, THEMES
from pcaviz.drawing.tiles import as_pictures, as_signed, tile_pane
from pcaviz.plots.point_styles import ESTIMATED
from pcaviz.text.phrase import AnyText, Phrase, giveaway, joined, nphrase, phrase
from pcaviz.text.wording import pc, percent, tr
from pcaviz.views.reconstruct.restoring import RestoredResult
from pcaviz.views.reconstruct.result import OneImageResult, RebuiltResult, ReconstructResult

EIGEN_IMAGES = 23  # the most that are drawn, besides the mean


def _side_by_side(result: RebuiltResult, area: Area, title: AnyText) -> list[Pane]:
    """Draw the examples under `title`, beside their reconstructions and, if asked, residuals."""
    settings, examples = result.state.reconstruct, result.examples
    sheets = {"originals": (title, as_pictures(examples.given, result.shape, result.shades))}
    rebuilt = as_pictures(result.rebuilt, result.shape, result.shades)
    sheets["reconstructions"] = (
        nphrase("From {n} component", "From {n} components", result.k),
        rebuilt,
    )
    if settings.residuals:
        limit = result.shades.bright - result.shades.black
        sheets["residuals"] = (
            phrase("Residuals"),
            as_signed(examples.given - result.rebuilt, result.shape, limit),
        )
    return [
        tile_pane(name, part, pictures, heading)
        for (name, (heading, pictures)), part in zip(
            sheets.items(), area.columns(*[1] * len(sheets)), strict=True
        )
    ]


def compare_panes(result: RebuiltResult, area: Area) -> list[Pane]:
    """Draw the examples and their reconstructions, with a chart of the error against k."""
    noisy = bool(result.state.reconstruct.noise)
    images, chart = (
        area.columns(2.2, 1)
        if area.aspect > 2.3
        else area.with_footer(max(0.33 * area.height, 8 * EM))
    )
    curves = {phrase("fitted images"): (result.pca.errors, "error")}
    if result.held_out_errors is not None:
        curves[phrase("held-out images")] = (result.held_out_errors, "data")
    if noisy:
        curves = {phrase("against the clean images"): (result.examples.errors, "error")}
    title = phrase("With noise") if noisy else result.source
    return [*_side_by_side(result, images, title), _error_curve(result, chart, curves)]


def _error_curve(
    result: ReconstructResult, area: Area, curves: dict[Phrase, tuple[np.ndarray, str]]
) -> Pane:
    """Plot errors against k, and mark the present k. `curves` has errors and a colour by name."""
    scale = CountScale(result.pca.rank)
    places = scale.place(np.arange(result.pca.rank + 1))
    marks: list[Mark] = [InfiniteLine((places[result.k], 0), (0, 1), "muted", 1)]
    for errors, colour in curves.values():
        points = np.column_stack([places, errors])
        marks += [
            Line(points, colour, 3),
            Dots(points[result.k][None], (colour,), size=15, opacity=1),
        ]
    top = max(errors.max() for errors, _ in curves.values()) or 1
    keys = [Key(name, colour, "line") for name, (_, colour) in curves.items()]
    return Pane(
        "error",
        area,
        (-0.012 * places[-1], 1.012 * places[-1], -0.08 * top, 1.08 * top),
        marks,
        x=scale.axis(
            phrase("components k (errors in {units})", units=result.state.data.preparation.units)
        ),
        y=Axis(phrase("error")),
        legend=keys if len(curves) > 1 or result.state.reconstruct.noise else (),
        pick=lambda spot: scale.count_at(spot[0]),
        label=tr("Error"),
    )


def eigen_panes(result: ReconstructResult, area: Area) -> list[Pane]:
    """Draw the mean and the leading components as images, each component with its share."""
    pca, k = result.pca, result.k
    shown = np.arange(min(EIGEN_IMAGES, pca.rank))
    if k > len(shown):  # the last few follow the slider
        shown[-6:] = np.arange(k - 6, k)
    pictures = as_signed(pca.components[shown], result.shape)
    pictures[shown >= k, ..., 3] = 60  # those beyond k are nearly transparent
    mean = as_pictures(pca.mean, result.shape, result.shades)
    labels: list[list[AnyText]] = [[tr("mean")] * 2]
    labels += [
        [joined([pc(n), giveaway(percent(pca.explained_variance_ratio[n]))], " · "), pc(n)]
        for n in shown.tolist()
    ]
    return [tile_pane("eigen-images", area, np.concatenate([mean, pictures]), labels=labels)]


def one_image_panes(result: OneImageResult, area: Area) -> list[Pane]:
    """Draw one image and its reconstruction, above a strip in which a click chooses k."""
    images, strip = _above_strip(result, result.strip, area)
    return [*_side_by_side(result, images, phrase("Original")), strip]


def restore_panes(result: RestoredResult, area: Area) -> list[Pane]:
    """Draw an image with a part rubbed out, as it is restored and as it was, above a strip."""
    images, strip = _above_strip(result, result.strip, area)
    damage, shape = result.damage, result.shape
    whole, restored = as_pictures(np.array([damage.whole, result.restored]), shape, result.shades)
    rubbed, has_strokes = whole.copy(), bool(result.state.reconstruct.rubbed)
    rubbed[shape.fold(damage.rubbed)[0, ..., 0], :3] = THEMES["light"].rgb(ESTIMATED)
    sheets = {
        "originals": (rubbed, phrase("Rubbed out") if has_strokes else phrase("Drag to rub out")),
        "restored": (restored, nphrase("From {n} component", "From {n} components", result.k)),
        "whole": (whole, phrase("Original")),
    }
    parts = images.columns(1, 1, 1)
    if images.aspect < 1.3:  # they are then larger with the original below its restoration
        top, below = images.rows(1, 1)
        parts = [*top.columns(1, 1), below.columns(1, 1)[1]]
    panes = [
        tile_pane(name, part, picture[None], title)
        for (name, (picture, title)), part in zip(sheets.items(), parts, strict=True)
    ]
    return [replace(panes[0], still_title=phrase("Rubbed out")), *panes[1:], strip]


def _above_strip(
    result: ReconstructResult, images: dict[int, np.ndarray], area: Area
) -> tuple[Area, Pane]:
    """Return a strip of images by k, in which a click chooses k, after the room left above it."""
    above, below = area.with_footer(min(area.width / len(images) + 1.5 * EM, 0.4 * area.height))
    strip = as_pictures(np.array(list(images.values())), result.shape, result.shades)
    pane = tile_pane("strip", below, strip, labels=[[f"k = {k}", str(k)] for k in images])
    counts, tile_at = list(images), pane.pick
    assert tile_at
    return above, replace(
        pane,
        label=tr("Strip"),
        pick=lambda spot: None if (tile := tile_at(spot)) is None else counts[tile],
    )


def draw_panes(result: RebuiltResult, area: Area) -> list[Pane]:
    """Draw the square to draw in, beside its reconstruction."""
    if result.state.reconstruct.strokes:
        return _side_by_side(result, area, phrase("Your drawing"))
    square, *others = _side_by_side(result, area, phrase("Draw here, in place of this"))
    return [replace(square, still_title=phrase("Original")), *others]
