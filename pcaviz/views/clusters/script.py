"""Clusters as code. The starting centres are given, and the runs from them are worked out."""

import numpy as np

from pcaviz.core.kmeans import SILHOUETTE_POINTS
from pcaviz.model.analysis.clustering import run_of
from pcaviz.reports.kmeans_script import clustering
from pcaviz.reports.script import Script
from pcaviz.views.clusters.result import SAME_COST, ClustersResult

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


def script(result: ClustersResult) -> Script:
    code = clustering(result, space := result.space)
    if result.state.mode == "elbow":
        starts = [quality.start for quality in result.curve.values()]
        edges = np.cumsum(list(map(len, starts)))[:-1].tolist()
        elbow = ELBOW.format(most=SILHOUETTE_POINTS, edges=edges)
        return code.then(elbow, starts=space.to_rows(np.vstack(starts)))
    code = code.then(
        f"""
        steps, step = lloyd(start), {result.step}
        centres, labels = steps[step]
        print("step", step, "is move", step // 2, "of", len(steps) // 2 - 1)
        print(len(centres), "centres", centres, sep="\\n")
        """,
        start=space.to_rows(result.clustering.run[0].centres),
    )
    if result.step:
        code = code.then("""
            cost = cost_of(centres, labels)
            print("cost", cost, "sizes", np.bincount(labels, minlength=len(centres)))
        """)
    if result.coordinates:
        back = " @ components[:k]" * bool(space.scores)
        code = code.then(
            f'print("in the data\'s units", centres{back} * scale + mean, sep="\\n")\n'
        )
    if result.rivals:
        runs = [
            *result.rivals,
            run_of(space, len(result.centres), "best", result.state.clusters.seed),
        ]
        code = code.then(
            f"""
            *costs, best = (cost_of(*lloyd(start)[-1]) for start in starts)
            print(len(costs), "random starts end at", costs, "and the best of many at", best)
            print("higher", sum(cost > best * (1 + {SAME_COST}) for cost in costs))
            """,
            starts=np.array([space.to_rows(own.run[0].centres) for own in runs]),
        )
    if result.step > 1:
        code = code.then('print("changed cluster", (labels != steps[step - 1][1]).sum())\n')
    if result.crossed is not None and result.classes:
        code = code.then(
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
    return code
