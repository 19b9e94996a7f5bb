"""Each view's settings. Lessons store these by name: see docs/lessons.md before renaming one."""

from dataclasses import dataclass
from typing import Literal

from pcaviz.core.clouds import Cloud
from pcaviz.core.kmeans import Start

LAYERS = {
    "mean": "Mean",
    "arrows": "Eigenvectors",
    "ellipse": "Covariance ellipse",
    "line": "PC1 line",
    "reconstructed": "Reconstructed points",
    "dashes": "Projection lines",
}
Turn = tuple[float, float]  # yaw and pitch, in degrees


@dataclass(frozen=True)
class DataSettings:
    mode: Literal["samples", "table", "overview"] = "samples"


@dataclass(frozen=True)
class PlaneSettings:
    mode: Literal["explore", "steps", "beat", "regression"] = "explore"
    x: int = 0  # positions among the features
    y: int = 1
    units: Literal["original", "normalized"] | None = None  # None: as keeps right angles right
    layers: frozenset[str] = frozenset({"mean", "arrows", "line", "reconstructed", "dashes"})
    facing: tuple[float, ...] = ()  # the components keep to the side of these two vectors
    step: float = 0
    angle: float = 110
    revealed: bool = False
    cloud: Cloud = Cloud()


@dataclass(frozen=True)
class ReconstructSettings:
    mode: Literal["compare", "eigen", "one", "draw"] = "compare"
    shown: int = 20
    page: int = 0
    chosen: int = 0  # among those shown
    residuals: bool = False
    held_out: bool = False
    noise: float = 0  # its standard deviation, as a share of the range from black to white
    scores: tuple[tuple[int, float], ...] = ()  # set by hand, in standard deviations
    strokes: tuple[tuple[tuple[float, float], ...], ...] = ()  # across a square from 0 to 1


@dataclass(frozen=True)
class ComponentsSettings:
    mode: Literal["scores", "biplot", "circle", "loadings", "scree", "cloud"] = "scores"
    x: int = 0
    y: int = 1
    z: int = 2
    colour: Literal["label", "feature", "clusters", "none"] = "label"
    feature: int = 0
    names: bool = False
    ellipses: bool = False
    parallel: bool = False
    table: bool = False  # the loadings as a table, not as bars
    tool: Literal["pan", "lasso"] = "pan"
    turn: Turn = (25, 20)


@dataclass(frozen=True)
class RoutesSettings:
    mode: Literal["matrices", "vectors", "race"] = "matrices"
    rows: int = 300
    race: int = 0  # counts the runs that were asked for


@dataclass(frozen=True)
class PaletteSettings:
    mode: Literal["compare", "steps", "quality", "pca"] = "compare"
    k: int = 16
    show: Literal["beside", "wipe", "error"] = "beside"
    wipe: float = 0.5
    dither: bool = False
    start: Start | Literal["tuned"] = "random"
    seed: int = 0
    step: int | None = 0  # None is the last
    turn: Turn = (-20, 15)


@dataclass(frozen=True)
class ClustersSettings:
    mode: Literal["steps", "elbow", "labels", "centres"] = "steps"
    k: int | None = None  # None: as many as there are labels
    space: Literal["features", "scores"] | None = None  # None: scores for images only
    x: int = 0
    y: int = 1
    start: Start | Literal["best"] = "best"
    seed: int = 0
    placed: tuple[tuple[float, ...], ...] = ()  # starting centres set by hand
    step: int | None = None  # None is the last
    lines: bool = False
    borders: bool = True
    tool: Literal["move", "centre", "add", "erase"] = "move"
