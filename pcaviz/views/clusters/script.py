"""Clusters as code. The starting centres are given, and the runs from them are worked out."""

import numpy as np

from pcaviz.core.kmeans import SILHOUETTE_POINTS
from pcaviz.reports.kmeans_script import clustering, with_steps
from pcaviz.reports.script import Script
from pcaviz.views.clusters.result import (
    SAME_COST,
    ClustersResult,
    ElbowResult,
    LabelsResult,
    StartsResult,
)
from pcaviz.views.clusters.summary import MOST_TYPICAL

ELBOW = """
    some = np.random.default_rng(0).choice(n, {most}, replace=False) if n > {most} else range(n)
    gaps = np.array([np.linalg.norm(points[some] - point, axis=1) for point in points[some]])
    for K, start in enumerate(np.split(starts, {edges}), 1):
        centres, labels = lloyd(start)[-1]
        own = labels[some, None] == np.unique(labels[some])
        totals, sizes = gaps @ own, own.sum(axis=0)
        mates = own @ sizes - 1
        inside = totals[own] / np.maximum(mates, 1)
        outside = np.where(own, np.inf, totals / sizes).min(axis=1) if K > 1 else inside
        widths = (outside - inside) / np.maximum(np.maximum(inside, outside), 1e-300) * (mates > 0)
        print("K", K, "cost", cost_of(centres, labels), "silhouette", widths.mean())
"""


def summary_script(result: ClustersResult) -> Script:
    """Write code that runs K-means, and prints each cluster's v-tests and most typical rows."""
    return _run_to_step(result).then(f"""
        gaps = ((points - centres[labels]) ** 2).sum(axis=1)
        for cluster in np.unique(labels):
            own = np.flatnonzero(labels == cluster)
            errors = np.sqrt(raw.var(axis=0) / len(own) * (n - len(own)) / (n - 1))
            errors[(errors == 0) | (np.ptp(raw, axis=0) == 0)] = np.inf
            print("cluster", cluster + 1, "size", len(own))
            print("v-tests", (raw[own].mean(axis=0) - raw.mean(axis=0)) / errors)
            nearness = (gaps[own] / (gaps[own].max() or 1)).round(12)
            typical = own[np.argsort(nearness, kind="stable")[:{MOST_TYPICAL}]]
            print("most typical, among the fitted rows from 0", typical)
    """)


def steps_script(result: ClustersResult) -> Script:
    """Write code that runs K-means, and prints the centres and the cost at the step on show."""
    return _with_changed_count(_run_to_step(result), result)


def starts_script(result: StartsResult) -> Script:
    """Write code that also runs from each random start, and compares the costs with the best."""
    runs = [*result.rivals, result.best]
    code = _run_to_step(result).then(
        f"""
        *costs, best = (cost_of(*lloyd(start)[-1]) for start in starts)
        print(len(costs), "random starts end at", costs, "and the best of many at", best)
        print("higher", sum(cost > best * (1 + {SAME_COST}) for cost in costs))
        """,
        starts=np.array([result.space.to_rows(rival.run[0].centres) for rival in runs]),
    )
    return _with_changed_count(code, result)


def elbow_script(result: ElbowResult) -> Script:
    """Write code that prints the cost and the silhouette at each K."""
    starts = [quality.start for quality in result.curve.values()]
    edges = np.cumsum(list(map(len, starts)))[:-1].tolist()
    return clustering(result, result.space).then(
        ELBOW.format(most=SILHOUETTE_POINTS, edges=edges),
        starts=result.space.to_rows(np.vstack(starts)),
    )


def labels_script(result: LabelsResult) -> Script:
    """Write code that runs K-means, and counts the rows of each cluster and label."""
    return steps_script(result).then(
        """
        counts = np.zeros((len(centres), int(y.max()) + 1), int)
        known = y >= 0  # the other rows have no label
        np.add.at(counts, (steps[max(step, 1)][1][known], y[known].astype(int)), 1)
        print("rows by cluster and label", counts, sep="\\n")
        print("with no label", (~known).sum())
        print("agreement", counts.max(axis=1).sum() / known.sum())
        print("with no clustering", counts.sum(axis=0).max() / known.sum())
        """,
        y=result.classes.codes,
    )


def _run_to_step(result: ClustersResult) -> Script:
    """Write code that runs from the starting centres, and prints the step on show."""
    space = result.space
    code = with_steps(clustering(result, space), space, result.clustering).then(
        f"""
        step = {result.step}
        centres, labels = steps[step]
        print("step", step, "is move", step // 2, "of", len(steps) // 2 - 1)
        print(len(centres), "centres", centres, sep="\\n")
        """
    )
    if result.step:
        code = code.then("""
            cost = cost_of(centres, labels)
            print("cost", cost, "sizes", np.bincount(labels, minlength=len(centres)))
        """)
    if result.coordinates:
        centres = "centres @ components[:k]" if space.scores else "centres"
        code = code.then(f'print("in the data\'s units", {centres} * scale + mean, sep="\\n")\n')
    return code


def _with_changed_count(code: Script, result: ClustersResult) -> Script:
    """Add a line that prints how many points changed cluster, from the second step on."""
    if result.step <= 1:
        return code
    return code.then('print("changed cluster", (labels != steps[step - 1][1]).sum())\n')
