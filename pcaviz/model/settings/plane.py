"""The settings of Plane."""

from dataclasses import dataclass, replace
from typing import Any

from pcaviz.core.clouds import Cloud
from pcaviz.core.errors import InputError
from pcaviz.core.settings import setting
from pcaviz.core.wording import msg, tr
from pcaviz.model.data.samples import cloud_table
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.settings.shared import (
    REFIT,
    Tab,
    ViewSettings,
    axis,
    tabs,
)

FEATURE = msg("A feature, by its name or its number from 1")
SIGNS = msg("Scaling and signs")
LAYERS = {
    "mean": msg("Mean"),
    "arrows": msg("Eigenvectors"),
    "ellipse": msg("Covariance ellipse"),
    "line": msg("PC1 line"),
    "reconstructed": msg("Reconstructed points"),
    "dashes": msg("Projection lines"),
}


@dataclass(frozen=True)
class PlaneSettings(ViewSettings):
    mode: str = tabs(
        explore=Tab(
            msg("Explore"),
            msg(
                "PC1 is the direction in which the points spread most, and PC2 is at right angles"
                " to it. Keeping only PC1 moves every point to the nearest spot on its line."
            ),
            msg("Try this: drag one point far from the line, and watch it pull PC1 round."),
        ),
        steps=Tab(
            msg("Steps"),
            msg(
                "PCA is a short recipe. Each step is shown with its formula, worked out for the"
                " ringed point."
            ),
            msg("Try this: go back and forth between Vectors and Project."),
        ),
        beat=Tab(
            msg("Beat PCA"),
            msg(
                "Any line through the mean splits the variance in two: the part along the line,"
                " which is kept, and the part across it, which is lost. Keeping the most is the"
                " same as losing the least."
            ),
            msg("Try this: turn your line until the dashes are shortest, and then reveal PC1."),
        ),
        regression=Tab(
            msg("Not regression"),
            msg(
                "Least squares predicts y from x, so it counts only vertical gaps. PCA treats"
                " both features alike and counts the shortest gaps. Each line wins by its own"
                " measure."
            ),
            msg("Try this: lower the correlation, and see the two lines part."),
        ),
    )
    x: int = axis(0, FEATURE, when=lambda r: len(r.axis_names) > 2)
    y: int = axis(1, FEATURE, when=lambda r: len(r.axis_names) > 2)
    revealed: bool = setting(False, msg("Reveal PC1"), tabs="beat")
    angle: float = setting(
        110,
        msg("Angle"),
        msg("Of your line, in degrees"),
        between=(0, 180),
        tabs="beat",
        control="none",
    )
    step: float = setting(
        0, msg("Step"), msg("Counted from 0"), between=(0, 6), tabs="steps", control="none"
    )
    layers: frozenset[str] = setting(
        frozenset(LAYERS) - {"ellipse"},
        msg("Layers"),
        choices=LAYERS,
        tabs="explore",
        fold=msg("Layers"),
    )
    cloud: Cloud = Cloud()
    units: str | None = setting(
        None,
        msg("Units"),
        msg("By default, those that keep right angles right"),
        choices={"original": msg("Original"), "normalized": msg("Normalised")},
        tabs="explore",
        fold=SIGNS,
        in_use=lambda r: "original" if r.original else "normalized",
        tied=True,
        reframes=True,
    )
    orientation: tuple[float, ...] = setting(
        (),
        msg("Orientation"),
        msg("PC1 and PC2 keep to the side of two vectors, given as x1,y1,x2,y2"),
        control="none",
        reset_by=f"{REFIT} plane.x plane.y data.flip",
        tied=True,
    )

    def after_change(self, state: Any, path: str) -> Any:
        if not path.startswith("plane.cloud"):
            return state
        if state.data.table.sample != "cloud":
            raise InputError(tr("Only the Tilted cloud can be shaped."))
        data = replace(
            TableSetup.of(cloud_table(self.cloud)),
            preparation=state.data.preparation,
            touches=state.touches,
        )
        return replace(state, table=data, zooms=())
