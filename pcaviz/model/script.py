"""A short NumPy script that gives the numbers on show. Users' text is never part of it."""

from dataclasses import dataclass
from textwrap import dedent

import numpy as np

from pcaviz.model.photo import colours_of
from pcaviz.model.scene import Scene
from pcaviz.model.scenes.classify import ClassifyScene
from pcaviz.model.scenes.clusters import ClustersScene
from pcaviz.model.scenes.components import ComponentsScene
from pcaviz.model.scenes.fit import FitScene
from pcaviz.model.scenes.palette import PaletteScene
from pcaviz.model.scenes.plane import PlaneScene
from pcaviz.model.scenes.routes import RoutesScene

MOST_INLINE = 5000

FIT = """
    ddof = {ddof}  # the divisor is n - ddof
    mean, scale = X.mean(axis=0), {scale}
    Z = (X - mean) / scale
    _, singular, components = np.linalg.svd(Z, full_matrices=False)
    eigenvalues = singular**2 / (len(Z) - ddof)
    largest = (np.abs(components) >= np.abs(components).max(axis=1, keepdims=True) * (1 - 1e-7))
    components *= np.sign(components[range(len(components)), largest.argmax(axis=1)])[:, None]
"""
KEEP = """
    k = {k}
    scores = Z @ components[:k].T
    kept = eigenvalues[:k].sum() / eigenvalues.sum()
    error = ((Z - scores @ components[:k]) ** 2).sum(axis=1).mean()
    print("eigenvalues", eigenvalues[:10], "variance kept", kept, "error", error, sep="\\n")
"""
SHOWN = """
    shown = eigenvalues[{axes}].sum() / eigenvalues.sum()
    print("eigenvalues", eigenvalues[:10])
    print("variance shown", shown, "scores", (Z @ components[{axes}].T)[:5], sep="\\n")
"""
LINES = """
    (xx, xy), (_, yy) = covariance = Z.T @ Z / (len(Z) - ddof)
    line = np.array([np.cos(np.radians({angle})), np.sin(np.radians({angle}))])
    variance = line @ covariance @ line
    print("covariance", covariance, "least-squares slope", xy / xx, sep="\\n")
    print("your line keeps", variance, "and leaves", xx + yy - variance)
"""
GRAM = """
    gram_eigenvalues = np.linalg.eigvalsh(Z @ Z.T / (len(Z) - ddof))[::-1]
    print("from the Gram matrix", gram_eigenvalues[:10], sep="\\n")
"""
NEAREST = """
    def nearest(points, centres):
        lengths = (centres**2).sum(axis=1)
        parts = np.array_split(points, 1 + len(points) // 500)
        return np.concatenate([(lengths - 2 * part @ centres.T).argmin(axis=1) for part in parts])

"""
CLASSIFY = """
    T, accuracy = (X_test - mean) / scale, {{}}
    for k in {counts}:
        accuracy[k] = (y[nearest(T @ components[:k].T, Z @ components[:k].T)] == y_test).mean()
    accuracy["raw"] = (y[nearest(T, Z)] == y_test).mean()
    print(accuracy)
"""
LLOYD = """
    points, centres = Z{projection}, ((start - mean) / scale){projection}
    labels = nearest(points, centres)
    for step in range(2, {step} + 1):  # even steps move, and odd ones assign
        if step % 2:
            labels = nearest(points, centres)
            continue
        for cluster in np.unique(labels):
            centres[cluster] = points[labels == cluster].mean(axis=0)
        empty = np.setdiff1d(range(len(centres)), labels)  # these restart at the worst points
        worst = np.argsort(-((points - centres[labels]) ** 2).sum(axis=1), kind="stable")
        centres[empty] = points[worst[: len(empty)]]
    cost = ((points - centres[labels]) ** 2).sum(axis=1).mean()
    print("cost", cost)
"""
PALETTE = """
    # X holds the photo's distinct colours, and counts the visible pixels of each.
    cost = np.average(((X - palette[nearest(X, palette)]) ** 2).sum(axis=1), weights=counts)
    psnr = 10 * np.log10(255**2 / (cost / 3)) if cost else np.inf
    bits = {pixels} * (len(palette) - 1).bit_length() + len(palette) * 24
    print("PSNR without dithering", psnr, "bits", {pixels} * 24, "to", bits)
"""


@dataclass(frozen=True)
class Script:
    arrays: dict[str, np.ndarray]
    body: str

    @property
    def needs_file(self) -> bool:
        return sum(array.size for array in self.arrays.values()) > MOST_INLINE

    def text(self, file: str = "") -> str:
        """The script with its arrays written out, or else loaded from an .npz file."""
        lines = ["import numpy as np", "", *[f"arrays = np.load({file!r})"] * bool(file)]
        for name, array in self.arrays.items():
            value = f"arrays[{name!r}]" if file else repr(array.tolist())
            lines.append(f"{name} = np.array({value}, dtype=float)")
        return "\n".join(lines) + "\n" + dedent(self.body)


def script_of(scene: Scene) -> Script:
    if isinstance(scene, PaletteScene):
        points = colours_of(scene.photo).points
        arrays = {
            "X": points.values,
            "counts": points.weights,
            "palette": scene.picture.palette.colours,
        }
        return Script(arrays, NEAREST + PALETTE.format(pixels=scene.photo.pixels))
    data = scene.state.data
    scale = (
        "np.where(np.ptp(X, axis=0) > 0, X.std(axis=0, ddof=ddof), 1)" if data.standardize else "1"
    )
    fit = FIT.format(ddof=data.ddof, scale=scale)
    if isinstance(scene, PlaneScene):
        lines = LINES.format(angle=float(scene.state.plane.angle))
        return Script({"X": scene.dataset.values}, fit + KEEP.format(k=1) + lines)
    if isinstance(scene, ClassifyScene):
        training, test = scene.split.training, scene.split.test
        assert training.labels and test.labels
        arrays = {
            "X": training.values,
            "y": training.labels.codes,
            "X_test": test.values,
            "y_test": test.labels.codes,
        }
        return Script(arrays, fit + NEAREST + CLASSIFY.format(counts=scene.counts))
    if isinstance(scene, ClustersScene):
        start = scene.space.to_rows(scene.clustering.run[0].centres)
        projection = f" @ components[:{scene.space.scores}].T" if scene.space.scores else ""
        steps = LLOYD.format(projection=projection, step=scene.step)
        return Script({"X": scene.dataset.values, "start": start}, fit + NEAREST + steps)
    if isinstance(scene, RoutesScene):
        return Script({"X": scene.pool.values[: scene.rows]}, fit + KEEP.format(k=scene.k) + GRAM)
    assert isinstance(scene, FitScene)
    keep = KEEP.format(k=scene.k)
    if isinstance(scene, ComponentsScene) and scene.state.mode != "scree":
        keep = SHOWN.format(axes=[axis for axis in scene.axes if axis < scene.pca.rank])
    return Script({"X": scene.dataset.values}, fit + keep)
