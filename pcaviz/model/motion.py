"""The animations. Play runs them in the window, and a GIF is the same frames."""

from dataclasses import dataclass

import numpy as np

from pcaviz.model.scene import Scene
from pcaviz.model.scenes.clusters import ClustersScene
from pcaviz.model.scenes.palette import PaletteScene
from pcaviz.model.scenes.plane import STEPS, PlaneScene
from pcaviz.model.scenes.reconstruct import ReconstructScene

MOST_GIF_FRAMES = 150


@dataclass(frozen=True)
class Motion:
    """One setting, and the values that it takes in turn."""

    path: str
    values: list[float]
    milliseconds: int
    rewinds: bool = False  # Play starts it from the beginning, and not from the present value

    def thinned(self) -> "Motion":
        count = min(len(self.values), MOST_GIF_FRAMES)
        values = [self.values[n] for n in np.linspace(0, len(self.values) - 1, count).astype(int)]
        return Motion(self.path, values, self.milliseconds * len(self.values) // count)


def motion_of(scene: Scene) -> Motion | None:
    mode = scene.state.mode
    if isinstance(scene, ReconstructScene):
        return Motion("data.k", _speeding_up(scene.pca.rank), 180, rewinds=True)
    if isinstance(scene, PlaneScene) and mode == "beat":
        return Motion("plane.angle", list(range(181)), 30, rewinds=True)
    if isinstance(scene, PlaneScene) and mode == "steps":
        glide = [*(np.arange(1, 25) / 24).tolist(), *[1.0] * 36]  # and then a pause for reading
        return Motion(
            "plane.step", [0] * 30 + [n + part for n in range(len(STEPS) - 1) for part in glide], 35
        )
    if isinstance(scene, PaletteScene) and mode == "steps":
        return Motion("palette.step", _speeding_up(len(scene.run) - 1), 300)
    if isinstance(scene, ClustersScene) and mode != "elbow":
        return Motion("clusters.step", list(range(scene.last_step + 1)), _pace(scene.last_step))
    return None


def _speeding_up(last: int) -> list[float]:
    """Every early count, where most changes, and fewer of the late ones."""
    return (np.unique(np.geomspace(1, last + 1, 70).round().astype(int)) - 1).tolist()


def _pace(frames: int) -> int:
    return int(np.clip(10_000 // frames, 80, 900))
