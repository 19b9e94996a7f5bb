"""The numbers behind a figure, as tables to save beside it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from pcaviz.core.wording import english, pc
from pcaviz.io.palettes import hex_of
from pcaviz.io.results import ResultTable
from pcaviz.model.analysis.listings import Listing, Measure, about_rows, named, with_uses
from pcaviz.model.output.plate import LETTERS, Figure, Plate
from pcaviz.model.output.tables import table_of
from pcaviz.model.views.clusters import ClustersResult
from pcaviz.model.views.components import ComponentsResult
from pcaviz.model.views.data import DataResult
from pcaviz.model.views.fit import AnalysisResult
from pcaviz.model.views.nearest import NearestResult
from pcaviz.model.views.outliers import OutliersResult
from pcaviz.model.views.overfitting import OverfittingResult
from pcaviz.model.views.palette import PaletteResult
from pcaviz.model.views.plane import PlaneResult
from pcaviz.model.views.routes import RoutesResult
from pcaviz.model.views.space import SpaceResult
from pcaviz.model.views.tested import SplitResult
from pcaviz.model.views.training import TrainingResult

Tables = dict[str, ResultTable]


def numbers_beside(figure: Figure, path: Path) -> dict[Path, ResultTable]:
    """Each table with its file, which is named after the figure's."""
    if isinstance(figure, Plate):
        results = {f"{LETTERS[n]}-": panel.result for n, panel in enumerate(figure.panels)}
    else:
        results = {"": figure}
    return {
        path.with_name(f"{path.stem}-{letter}{name}.csv"): table
        for letter, result in results.items()
        for name, table in VIEWS[result.state.view](result).items()
    }


def _table(
    heading: str, names: Sequence[object], columns: Sequence[str], values: Any
) -> ResultTable:
    numbers = np.asarray(values, float).reshape(len(names), len(columns))
    return ResultTable(
        len(names), list(columns), numbers.__getitem__, {heading: named(list(map(str, names)))}
    )


def _by_component(column: str, values: np.ndarray) -> ResultTable:
    return _table("component", range(1, len(values) + 1), [column], values)


def _of_rows(
    result: AnalysisResult, columns: list[str], values: np.ndarray, beside: Sequence[str] = ()
) -> ResultTable:
    """`beside` are further columns of the data, which decide colours or shapes."""
    data, rows = result.state.data, result.rows_placed(len(values))
    known = [data.table.columns.index(name) for name in beside if name in data.table.columns]
    texts = about_rows(data, rows, known, english)
    texts = with_uses(texts, rows, english) if len(rows.parts) > 1 else texts
    return Listing(len(rows), texts, [Measure(columns, values.__getitem__)]).table(rows.in_order)


def _variance(result: AnalysisResult) -> Tables:
    return {"variance": table_of(result, "variance", result.components_shown)}


def _of_fit(result: AnalysisResult, k: int) -> Tables:
    return {kind: table_of(result, kind, k) for kind in ("scores", "loadings")} | _variance(result)


def _components(result: ComponentsResult) -> Tables:
    mode, colouring, features = result.state.mode, result.colouring, result.dataset.features
    names = [result.basis.name(axis, english) for axis in result.axes]
    if mode == "scree":
        tables = _variance(result)
        if result.chance is not None:
            tables["shuffled"] = _by_component("eigenvalue", result.chance)
        return tables
    if mode == "circle":
        values = np.vstack([result.correlations, result.supplementary.correlations])
        every = [*features, *result.supplementary.names]
        return {"correlations": _table("feature", every, names, values)}
    tables = {"loadings": _table("feature", features, names, result.loadings)}
    if mode == "loadings":
        return tables
    scores = _of_rows(result, names, result.points.values, [colouring.title, colouring.shape_title])
    clusters = {"clusters": table_of(result, "clusters", 0)} if result.colour == "clusters" else {}
    return {"scores": scores} | (tables if mode == "biplot" else {}) | clusters


def _outliers(result: OutliersResult) -> Tables:
    odd = result.oddness
    limits = {"95%": odd.limits}
    if odd.new_limits:
        limits["95%, not fitted"] = odd.new_limits
    values = np.array(list(limits.values()), float)  # a limit of None becomes an empty cell
    return {
        "rows": _of_rows(result, ["T2", "Q"], result.points.values),
        "limits": _table("level", list(limits), ["T2", "Q"], values),
        "parts": _table("feature", result.dataset.features, ["T2", "Q"], result.parts),
    }


def _data(result: DataResult) -> Tables:
    dataset, pca = result.dataset, result.pca
    rows = about_rows(result.state.data, result.rows_placed(len(dataset)), (), english, marked=True)
    return {
        "prepared": ResultTable(
            len(dataset), dataset.features, lambda part: pca.normalize(dataset.values[part]), rows
        )
    }


def _plane(result: PlaneResult) -> Tables:
    points = _of_rows(result, result.dataset.features, result.points.values)
    return {"points": points, "loadings": table_of(result, "loadings", 2)} | _variance(result)


def _space(result: SpaceResult) -> Tables:
    points = _of_rows(result, result.dataset.features, result.pca.normalize(result.dataset.values))
    return {"points": points} | _of_fit(result, result.components_shown)


def _clusters(result: ClustersResult) -> Tables:
    if result.curve:
        values = [(run.cost, run.silhouette) for run in result.curve.values()]
        return {"elbow": _table("K", list(result.curve), ["cost", "silhouette"], values)}
    numbers = range(1, len(result.centres) + 1)
    if result.crossed is not None and result.classes:
        return {"counts": _table("cluster", numbers, result.classes.names, result.crossed)}
    own = result.labels.codes + 1.0 if result.labels else np.full(len(result.dataset), np.nan)
    points = np.column_stack([result.projection.points.values, own])
    return {
        "points": _of_rows(result, [*result.projection.titles, "cluster"], points),
        "centres": _table(
            "cluster", numbers, result.dataset.features, result.space.to_rows(result.centres)
        ),
    }


def _classify(result: SplitResult) -> Tables:
    if isinstance(result, TrainingResult):
        parts = {"training": result.split.training, "test": result.split.test}
        columns = [pc(n, english) for n in result.axes]
        return {
            name: _table("row", (part.rows + 1).tolist(), columns, points.values)
            for (name, part), points in zip(parts.items(), result.points, strict=True)
        }
    if isinstance(result, OverfittingResult):
        columns = ["training", "validated", "test"]
        return {
            name: _table(
                name, own.settings, columns, np.transpose([getattr(own, c) for c in columns])
            )
            for name, own in (("components", result.by_count), ("penalty", result.by_penalty))
        }
    assert isinstance(result, NearestResult)
    trials = {str(k): trial for k, trial in result.trials.items()}
    if result.raw:
        trials["none"] = result.raw
    values = [(trial.accuracy, trial.seconds) for trial in trials.values()]
    return {"accuracy": _table("components", list(trials), ["accuracy", "seconds"], values)}


def _routes(result: RoutesResult) -> Tables:
    if result.svd:
        return {"singular-values": _by_component("s", result.svd.s)}
    if not result.laps:
        return _variance(result)
    times = [np.median(lap.seconds[1], axis=1) for lap in result.laps]
    return {
        "seconds": _table("rows", [lap.rows for lap in result.laps], ["covariance", "Gram"], times)
    }


def _palette(result: PaletteResult) -> Tables:
    palette = result.picture.palette
    tables = {
        "palette": _table("colour", list(map(hex_of, palette.colours)), ["share"], palette.shares)
    }
    curves = {"quality": ("K", result.curve), "patches": ("bits", result.patch_curve)}
    for name, (x, curve) in curves.items():
        if curve:
            tables[name] = _table(x, list(curve), ["PSNR"], list(curve.values()))
    if costs := [iteration.assigned_cost for iteration in result.run]:
        tables["costs"] = _table("iteration", range(len(costs)), ["cost"], costs)
    return tables


VIEWS: dict[str, Callable[[Any], Tables]] = {
    "data": _data,
    "plane": _plane,
    "space": _space,
    "reconstruct": _variance,
    "algebra": lambda result: _of_fit(result, result.k),
    "routes": _routes,
    "classify": _classify,
    "components": _components,
    "outliers": _outliers,
    "results": lambda result: {result.state.mode: result.shown.for_files.table(result.shown.order)},
    "palette": _palette,
    "clusters": _clusters,
}
