"""The settings of Plane."""

from dataclasses import dataclass, replace
from typing import Any, Self

from pcaviz.core.clouds import Cloud
from pcaviz.model.data.samples import cloud_table
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.settings.view_settings import (
    FEATURE,
    MORE,
    REFIT,
    FeatureMoves,
    ViewSettings,
    axis,
    row_naming,
    tab_setting,
)
from pcaviz.support.errors import InputError
from pcaviz.support.settings import setting
from pcaviz.text.wording import msg, tr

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
    mode: str = tab_setting("plane", "explore")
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
        when=lambda r: not r.dataset.matrix,
    )
    names: bool | None = row_naming(
        "explore", when=lambda r: r.dataset.row_names or r.state.plane.names
    )
    cloud: Cloud = Cloud()  # the shape of the Tilted cloud sample
    units: str | None = setting(
        None,
        msg("Units"),
        msg("By default, those that keep right angles right"),
        choices={"original": msg("Original"), "normalized": msg("Normalised")},
        tabs="explore",
        when=lambda r: not r.dataset.matrix,
        in_use=lambda r: "original" if r.original else "normalized",
        tied=True,
        reframes=True,
    )
    brief: bool = setting(
        False,
        msg("Only the main numbers"),
        msg("Leave out the covariance and the eigenvectors"),
        tabs="explore",
        fold=MORE,
        tied=True,
    )
    orientation: tuple[float, ...] = setting(
        (),
        msg("Orientation"),
        msg("PC1 and PC2 keep to the side of two vectors, given as x1,y1,x2,y2"),
        control="none",
        reset_by=f"{REFIT} plane.x plane.y data.flip",
        tied=True,
    )

    def with_features_moved(self, moves: FeatureMoves) -> Self:
        return replace(self, x=moves.fitted.get(self.x, 0), y=moves.fitted.get(self.y, 1))

    def after_change(self, state: Any, path: str) -> Any:
        """Generate the Tilted cloud again when its shape changes. Other data cannot be shaped."""
        if not path.startswith("plane.cloud"):
            return state
        if state.data.table.sample != "cloud":
            raise InputError(tr("Only the Tilted cloud can be shaped."))
        data = replace(
            TableSetup.of(cloud_table(self.cloud)),
            preparation=state.data.preparation,
            figure_edits=state.figure_edits,
        )
        return replace(state, table=data, zooms=())
