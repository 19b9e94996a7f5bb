"""Classify as code."""

from pcaviz.core.linear import DECIMALS, FOLDS
from pcaviz.model.data.fitting import fit
from pcaviz.reports.fit_script import NEAREST, fitted
from pcaviz.reports.levels_script import scale_code
from pcaviz.reports.script import Script
from pcaviz.views.classify.nearest import NearestResult
from pcaviz.views.classify.overfitting import OverfittingResult
from pcaviz.views.classify.result import SplitResult
from pcaviz.views.classify.training import TrainingResult

FITTED_ON = {  # by the setting `fit_on`: the arguments of the script's `accuracy`
    "training": "raw, raw",
    "all": "both := np.vstack([raw, raw_test]), both",
    "apart": "raw, raw_test",
}


def _split_script(result: SplitResult) -> Script:
    """Return code that fits the training rows, and holds the test rows and all the labels."""
    data, (known, asked) = result.state.data, result.split.examples
    return fitted(data, result.split.training, fit(data, result.split.training)).then(
        'print("held-out rows", len(raw_test))\n',
        y=known.classes,
        raw_test=asked.values,
        y_test=asked.classes,
    )


def nearest_script(result: NearestResult) -> Script:
    """Return code that prints the nearest neighbour's accuracy at each k, and with no PCA."""
    code = _split_script(result)
    return code.then(NEAREST).then(f"""
        X_test, accuracy = (raw_test - mean) / scale, {{}}
        for k in {result.counts}:
            B = components[:k].T
            accuracy[k] = (y[nearest(X_test @ B, X @ B)] == y_test).mean()
        accuracy["no PCA"] = (y[nearest(X_test, X)] == y_test).mean()
        for k, share in accuracy.items():
            print("accuracy with", k, "is", share)
    """)


def _scoring_script(result: SplitResult) -> Script:
    """Return the split's code, with a function `scores` that fits some rows and scores others."""
    scale = scale_code(result.state.data.preparation, result.split.training.levels)
    return _split_script(result).then(f'''

        def scores(rows, raw, k):
            """Of some rows, by the PCA of `raw`."""
            mean, scale = raw.mean(axis=0), {scale}
            _, s, Vt = np.linalg.svd((raw - mean) / scale, full_matrices=False)
            B = Vt[s**2 > s[0] ** 2 * max(len(s), 32) * np.finfo(float).eps][:k].T
            largest = np.abs(B) >= np.abs(B).max(axis=0) * (1 - 1e-7)
            return (rows - mean) / scale @ B * np.sign(B[largest.argmax(axis=0), range(B.shape[1])])

    ''')


def training_script(result: TrainingResult) -> Script:
    """Return code that prints the accuracy with the chosen fit, and with the training rows'."""
    code = _scoring_script(result)
    return code.then(NEAREST).then(f"""
        def accuracy(for_training, for_test):
            Z, Z_test = scores(raw, for_training, k), scores(raw_test, for_test, k)
            return (y[nearest(Z_test, Z)] == y_test).mean()

        k = {result.k}
        print("k", k, "accuracy", accuracy({FITTED_ON[result.state.classify.fit_on]}))
        print("if fitted on the training rows", accuracy(raw, raw))
    """)


def overfitting_script(result: OverfittingResult) -> Script:
    """Return code that chooses k and the penalty by cross-validation, and tests each."""
    return _scoring_script(result).then(f'''
        def hits(known, labels, asked, truth):
            """For each model: least squares on k scores, and then ridge regression on them all."""
            Z, Z_asked = scores(known, known, d), scores(asked, known, d)
            classes, found = np.unique(labels), []
            Y, divisor = labels[:, None] == classes, len(Z) - ddof
            for k, penalty in [(k, 0) for k in counts] + [(d, penalty) for penalty in penalties]:
                covariance = Z[:, :k].T @ Z[:, :k] / divisor
                ridge = penalty * np.eye(len(covariance))
                weights = np.linalg.solve(covariance + ridge, Z[:, :k].T @ Y / divisor)
                outputs = Y.mean(axis=0) + Z_asked[:, :k] @ weights
                found.append(classes[outputs.round({DECIMALS}).argmax(axis=1)] == truth)
            return np.array(found)

        counts = {result.by_count.settings}
        penalties = {result.by_penalty.settings}
        folds = np.argsort(np.argsort(y, kind="stable")) % {FOLDS}
        parts = [folds == fold for fold in range({FOLDS})]
        validated = np.hstack([hits(raw[~p], y[~p], raw[p], y[p]) for p in parts]).mean(axis=1)
        test, last = hits(raw, y, raw_test, y_test).mean(axis=1), len(counts) - 1
        best = validated[: last + 1].argmax()
        print("chosen k", counts[best], "test accuracy", test[best])
        best = validated[last + 1 :].argmax()
        print("chosen penalty", penalties[best], "test accuracy", test[last + 1 + best])
        print("with neither: test", test[last], "training", hits(raw, y, raw, y)[last].mean())
    ''')
