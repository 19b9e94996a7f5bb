"""Classify as code."""

from pcaviz.model.output.code.fit import NEAREST, fitted
from pcaviz.model.output.script import Script
from pcaviz.model.views.classify import ClassifyResult


def script(result: ClassifyResult) -> Script:
    (training, pca), test = result.fitted(), result.split.test
    assert training.labels and test.labels
    code = fitted(result.state.data, training, pca).then(NEAREST)
    return code.then(
        f"""
        T, accuracy = (X_test - mean) / scale, {{}}
        for k in {result.counts}:
            accuracy[k] = (y[nearest(T @ components[:k].T, Z @ components[:k].T)] == y_test).mean()
        accuracy["no PCA"] = (y[nearest(T, Z)] == y_test).mean()
        print("held-out rows", len(T))
        for k, share in accuracy.items():
            print("accuracy with", k, "is", share)
        """,
        y=training.labels.codes,
        X_test=test.values,
        y_test=test.labels.codes,
    )
