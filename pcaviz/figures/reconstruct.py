"""The Reconstruct figure: images beside their reconstructions, and the error curve."""

from dataclasses import replace

import numpy as np

from pcaviz.core.wording import counted
from pcaviz.figures.drawing.area import Area
from pcaviz.figures.drawing.axes import Axis, CountScale
from pcaviz.figures.drawing.dots import Dots
from pcaviz.figures.drawing.legend import Key
from pcaviz.figures.drawing.marks import Line, Mark, Rule
from pcaviz.figures.drawing.pane import Pane
from pcaviz.figures.drawing.theme import EM
from pcaviz.figures.drawing.tiles import as_pictures, as_signed, tile_pane
from pcaviz.model.scenes.reconstruct import ReconstructScene

EIGEN_IMAGES = 23


def panes(scene: ReconstructScene, area: Area) -> list[Pane]:
    modes = {"compare": _compare, "eigen": _eigen, "one": _one, "draw": _draw}
    return modes[scene.state.reconstruct.mode](scene, area)


def _side_by_side(scene: ReconstructScene, area: Area, title: str) -> list[Pane]:
    settings, examples = scene.state.reconstruct, scene.examples
    sheets = {"originals": (title, as_pictures(examples.given, scene.shape, scene.shades))}
    rebuilt = as_pictures(scene.rebuilt, scene.shape, scene.shades)
    sheets["reconstructions"] = (f"From {counted(scene.k, 'component')}", rebuilt)
    if settings.residuals:
        limit = scene.shades.bright - scene.shades.black
        sheets["residuals"] = (
            "Residuals",
            as_signed(examples.given - scene.rebuilt, scene.shape, limit),
        )
    return [
        tile_pane(name, part, pictures, heading)
        for (name, (heading, pictures)), part in zip(
            sheets.items(), area.columns(*[1] * len(sheets)), strict=True
        )
    ]


def _compare(scene: ReconstructScene, area: Area) -> list[Pane]:
    noisy = bool(scene.state.reconstruct.noise)
    images, chart = (
        area.columns(2.2, 1)
        if area.aspect > 2.3
        else area.with_footer(max(0.33 * area.height, 8 * EM))
    )
    curves = {"fitted images": (scene.pca.errors, "error")}
    if scene.held_out_errors is not None:
        curves["held-out images"] = (scene.held_out_errors, "data")
    if noisy:
        curves = {"from the clean images": (scene.examples.errors, "error")}
    title = "With noise" if noisy else scene.source
    return [*_side_by_side(scene, images, title), _error_curve(scene, chart, curves)]


def _error_curve(
    scene: ReconstructScene, area: Area, curves: dict[str, tuple[np.ndarray, str]]
) -> Pane:
    scale = CountScale(scene.pca.rank)
    places = scale.place(np.arange(scene.pca.rank + 1))
    marks: list[Mark] = [Rule((places[scene.k], 0), (0, 1), "muted", 1)]
    for errors, colour in curves.values():
        points = np.column_stack([places, errors])
        marks += [
            Line(points, colour, 3),
            Dots(points[scene.k][None], (colour,), size=15, opacity=1),
        ]
    top = max(errors.max() for errors, _ in curves.values()) or 1
    keys = [Key(name, colour, "line") for name, (_, colour) in curves.items()]
    return Pane(
        "error",
        area,
        (-0.012 * places[-1], 1.012 * places[-1], -0.08 * top, 1.08 * top),
        marks,
        x=scale.axis(f"components k (errors in {scene.state.data.units})"),
        y=Axis("error"),
        legend=keys if list(curves) != ["fitted images"] else (),
        pick=lambda spot: scale.count_at(spot[0]),
    )


def _eigen(scene: ReconstructScene, area: Area) -> list[Pane]:
    pca, k = scene.pca, scene.k
    shown = np.arange(min(EIGEN_IMAGES, pca.rank))
    if k > len(shown):  # the last few follow the slider
        shown[-6:] = np.arange(k - 6, k)
    pictures = as_signed(pca.components[shown], scene.shape)
    pictures[shown >= k, ..., 3] = 60
    mean = as_pictures(pca.mean, scene.shape, scene.shades)
    labels = ["mean", *(f"PC{n + 1} · {pca.explained_variance_ratio[n]:.1%}" for n in shown)]
    return [tile_pane("eigen-images", area, np.concatenate([mean, pictures]), labels=labels)]


def _one(scene: ReconstructScene, area: Area) -> list[Pane]:
    images, below = area.with_footer(
        min(area.width / len(scene.strip) + 1.5 * EM, 0.4 * area.height)
    )
    strip = as_pictures(np.array(list(scene.strip.values())), scene.shape, scene.shades)
    pane = tile_pane("strip", below, strip, labels=[f"k = {k}" for k in scene.strip])
    counts, tile_at = list(scene.strip), pane.pick
    assert tile_at
    pane = replace(
        pane, pick=lambda spot: None if (tile := tile_at(spot)) is None else counts[tile]
    )
    return [*_side_by_side(scene, images, "Original"), pane]


def _draw(scene: ReconstructScene, area: Area) -> list[Pane]:
    return _side_by_side(scene, area, "Your drawing")
