"""The part of a script that runs K-means."""

import numpy as np

from pcaviz.core.kmeans import MOST_ITERATIONS
from pcaviz.model.analysis.clustering import Clustering, Space
from pcaviz.model.results.fit import FitResult
from pcaviz.reports.fit_script import NEAREST, fitted, scaled
from pcaviz.reports.script import Script

LLOYD = f'''
    def lloyd(start):
        """The centres and clusters after each step. Odd steps assign, and even ones move."""
        centres = placed(start)
        steps = [(centres, None), (centres, labels := nearest(points, centres))]
        for _ in range({MOST_ITERATIONS - 1}):
            centres, before = centres.copy(), labels
            for cluster in np.unique(labels):
                centres[cluster] = points[labels == cluster].mean(axis=0)
            empty = np.setdiff1d(range(len(centres)), labels)  # these restart at the worst points
            worst = np.argsort(-((points - centres[labels]) ** 2).sum(axis=1), kind="stable")
            centres[empty] = points[worst[: len(empty)]]
            steps += [(centres, before), (centres, labels := nearest(points, centres))]
            if (labels == before).all():
                break
        return steps


    def cost_of(centres, labels):
        return ((points - centres[labels]) ** 2).sum(axis=1).mean()

'''


def clustering(result: FitResult, space: Space) -> Script:
    """Return a script that prepares `points`, as features or as scores, and defines K-means."""
    data = result.state.data
    code = (
        fitted(data, result.dataset, result.pca) if space.scores else scaled(data, result.dataset)
    )
    if space.scores:
        code = code.then(f'k = {space.scores}\nprint("clustered on scores:", k)\n')
    projection = " @ components[:k].T" if space.scores else ""
    code = code.then(f"""

        def placed(rows):
            return (rows - mean) / scale{projection}


        points = placed(raw)
    """)
    return code.then(NEAREST).then(LLOYD)


def with_steps(code: Script, space: Space, run: Clustering) -> Script:
    """Add code that makes `steps`: a run's centres and clusters, numbered as they are shown."""
    code = code.then("steps = lloyd(start)\n", start=space.to_rows(run.run[0].centres))
    if (run.order == np.arange(len(run.order))).all():
        return code
    return code.then(f"""
        order = {run.order.tolist()}  # the centres, in the order of the clusters' numbers
        steps = [(c[order], own if own is None else np.argsort(order)[own]) for c, own in steps]
    """)
