"""Runs copied code, and compares what it names with the result's expected arrays."""

from collections import defaultdict
from itertools import pairwise

import numpy as np
from numpy.testing import assert_allclose

from pcaviz.model.analysis.group_test import GroupTest
from tests.readings import value_of


class Run:
    """Runs a script, and keeps its variables and the values that it printed after each label."""

    def __init__(self, code):
        self.names, self.printed = {"print": self._print}, defaultdict(list)
        with np.printoptions(precision=10, threshold=10**6):
            exec(code, self.names)
        if "arrays" in self.names:
            self.names["arrays"].close()

    def _print(self, *parts, **options):
        """Print as usual, and record each value that follows a text label."""
        print(*parts, **options)
        for label, value in pairwise(parts):
            if isinstance(label, str) and not isinstance(value, str):
                self.printed[label.strip()].append(value)

    def has(self, **variables):
        """Assert that the script's variables of these names have these values."""
        for name, expected in variables.items():
            assert_same(self.names[name], expected, name)

    def prints(self, label, *values):
        """Assert that the script printed just these values after a label, in this order."""
        assert len(self.printed[label]) == len(values), label
        for found, expected in zip(self.printed[label], values, strict=True):
            assert_same(found, expected, label)


def assert_same(found, expected, name):
    """Assert that a value from the script matches the expected one, to within rounding.

    If the expected value is text, it is a read-out, and must be right to its last digit.
    """
    if isinstance(expected, str):
        value, digit = value_of(expected)
        assert abs(found - value) <= 0.501 * digit, f"{name} is {found}, and not {expected}"
        return
    assert np.shape(found) == np.shape(expected), name
    size = max(np.abs(expected).max(initial=0), 1e-3)
    assert_allclose(found, expected, rtol=1e-7, atol=1e-8 * size, equal_nan=False, err_msg=name)


def assert_agrees(run, result):
    """Assert that a script's run agrees with a result, by the check for the result's view."""
    CHECKS[result.state.view](run, result)


def readout(result, key):
    """Return the text of a read-out's value."""
    return result.readouts[key][1]


def scaling(run, dataset, pca):
    """Check the script's raw data, and how it centres and scales them."""
    run.has(raw=dataset.values, mean=pca.mean, X=pca.normalize(dataset.values), ddof=pca.ddof)
    assert_same(run.names["scale"] * np.ones(len(pca.mean)), pca.scale, "scale")


def fit(run, result, k=None):
    """Check the script's scaling and PCA and, if `k` is given, its scores and errors for that k."""
    dataset, pca = result.fitted()
    scaling(run, dataset, pca)
    run.has(
        eigenvalues=pca.eigenvalues, shares=pca.explained_variance_ratio, components=pca.components
    )
    if k is not None:
        run.has(k=k, scores=pca.transform(dataset.values, k), kept=pca.kept[k], error=pca.errors[k])
        run.prints("error before scaling", pca.original_errors[k])


def data(run, result):
    """Check a script that was copied from the data view."""
    scaling(run, result.dataset, result.pca)
    variances = result.pca.variances
    run.prints("largest share of the variance", variances.max() / variances.sum())
    if result.quartiles:
        assert_same(
            np.percentile(run.names["values"], range(0, 101, 25), axis=0),
            result.quartiles[1],
            "quartiles",
        )


def plane(run, result):
    """Check a script that was copied from the plane view."""
    shown, mode = result.plane, result.state.mode
    fit(run, result, 1)
    run.has(covariance=shown.covariance, components=shown.axes)
    if mode == "steps":
        first = result.dataset.values[:1]
        run.has(score=shown.pca.transform(first, 1).item())
        run.prints("rebuilt", shown.pca.reconstruct(first, 1)[0])
    elif mode == "beat":
        run.has(variance=readout(result, "kept"), lost=readout(result, "lost"))
        run.prints("its mean error", readout(result, "error"))
    elif mode == "regression":
        run.prints("slope", shown.regression_slope, shown.axes[0, 1] / shown.axes[0, 0])
        run.prints("vertical error", *readout(result, "vertical").split("\t"))
        run.prints("perpendicular error", *readout(result, "across").split("\t"))


def space(run, result):
    """Check a script that was copied from the space view."""
    fit(run, result, result.components_shown)
    if result.state.mode == "flatten":
        run.prints("variance lost", readout(result, "lost"))
    else:
        run.has(across=result.users_plane[2], lost=readout(result, "lost"))
        run.prints("your plane keeps", readout(result, "kept"))


def reconstruct(run, result):
    """Check a script that was copied from the reconstruct view."""
    k, mode, examples = result.k, result.state.mode, result.examples
    fit(run, result, k)
    if mode == "draw":
        run.prints("error of the drawing", examples.errors[k])
        return
    if mode == "restore":
        run.has(restored=result.restored)
        return
    run.has(stored=readout(result, "stored"))
    run.prints("no saving from k =", readout(result, "futile"))
    if result.held_out:
        run.prints("held-out error", result.held_out_errors[k])
    if mode == "one":
        run.has(image_scores=result.scores[0])
        run.prints("rebuilt image", result.rebuilt[0])
    elif mode == "compare" and result.state.reconstruct.noise:
        run.has(through=examples.noise_kept[k], errors=examples.errors)


def algebra(run, result):
    """Check a script that was copied from the algebra view."""
    fit(run, result, result.k)
    names = {"b": "B", "covariance": "Sigma", "x": "X", "z": "Z", "rebuilt": "X_hat", "p": "P"}
    for key in names.keys() & result.matrices.keys():
        found, (corner, shape) = run.names[names[key]], result.matrices[key]
        assert found.shape == shape
        assert_same(found[: len(corner), : corner.shape[1]], corner, names[key])
    if result.state.mode == "basis":
        run.prints("Lambda", result.pca.eigenvalues)


def components(run, result):
    """Check a script that was copied from the components view."""
    mode = result.state.mode
    fit(run, result, result.k if mode == "scree" else None)
    run.has(variances=result.basis.variances)
    if mode == "scree":
        if result.chance is not None:
            assert_same(np.percentile(run.names["chance"], 95, axis=0), result.chance, "chance")
            run.prints("parallel analysis keeps", readout(result, "parallel").split()[-1])
        return
    run.has(loadings=result.loadings, on_show=result.basis.shares[result.real_axes])
    run.prints("supplementary correlations", *result.supplementary.correlations)
    if mode in ("circle", "loadings"):
        contributions = result.pca.levels.summed(result.basis.contributions(result.axes))
        run.has(correlations=result.correlations, contributions=contributions)
        if mode == "loadings" and result.charts_contributions:
            run.has(percentages=result.charted)
            run.prints("an even share", result.even_share)
    else:
        run.has(scores=result.points.values)
        if result.pca.levels:
            run.has(level_means=result.basis.level_means(result.axes))


def overview_groups(run, result):
    """Check a script that was copied from the Groups tab."""
    scaling(run, result.dataset, result.pca)
    profiles = result.profiles
    run.has(sizes=profiles.sizes, means=profiles.means, v_tests=profiles.v_tests)


def overview_correlations(run, result):
    """Check a script that was copied from the Correlations tab."""
    scaling(run, result.dataset, result.pca)
    run.has(correlations=result.matrix.values)
    if result.matrix.strong:
        run.prints("besides the closest", result.matrix.strong - 1)
    run.prints("r", *([readout(result, "r")] if result.pair else []))


def overview_test(run, result):
    """Check a script that was copied from the Group test tab."""
    scaling(run, result.dataset, result.pca)
    if isinstance(test := result.test, GroupTest):
        run.has(explained=test.outcome.share, F=test.outcome.f)
        run.prints("F of the spreads", *([test.spreads.plain.f] if test.spreads else []))
        run.prints("p of the groups", test.outcome.p)
        run.prints("p of the spreads", *([test.spreads.plain.p] if test.spreads else []))
        run.prints("explains", *(pair.outcome.share for pair in test.pairs))
        run.prints("with F", *(pair.outcome.f for pair in test.pairs))


def overview_links(run, result):
    """Check a script that was copied from the Links tab."""
    fit(run, result)
    run.prints("adjusted shares", *([result.shares] if result.links else []))


def overview(run, result):
    checks = {
        "groups": overview_groups,
        "correlations": overview_correlations,
        "test": overview_test,
        "links": overview_links,
    }
    if check := checks.get(result.state.mode):
        check(run, result)
        return
    fit(run, result)
    run.has(scores=result.points.values)
    run.has(correlations=np.column_stack([own.correlations for own in result.readings]))
    run.prints("share on show", result.share_shown)


def outliers(run, result):
    """Check a script that was copied from the outliers view."""
    fit(run, result, result.k)
    oddness = result.oddness
    run.has(T2=oddness.points.values[:, 0], Q=oddness.points.values[:, 1])
    run.has(t2_limit=oddness.limits.t2, q_limit=oddness.limits.q)
    if oddness.new_limits:
        run.has(t2_limit_new=oddness.new_limits.t2, q_limit_new=oddness.new_limits.q)
    run.prints("fitted rows beyond", len(result.fitted_beyond))
    run.prints("its features' parts of T2", result.parts[:, 0])
    run.prints("and of Q", result.parts[:, 1])


def results(run, result):
    """Check a script that was copied from the results view."""
    table, mode = result.shown.for_files, result.state.mode
    values, keys = table.values(slice(None)), table.headings[len(table.beside) :]
    rotated, features = result.basis.rotated, len(result.dataset.features)

    def columns(start):
        """Return the table's columns whose headings begin with `start`."""
        return values[:, [key.startswith(start) for key in keys]]

    if mode == "clusters":
        run.prints("clusters, of sizes", columns("size")[:, 0])
        run.has(labels=result.clusters().codes, means=values[:, 2 : 2 + features])
        return
    fit(run, result, result.k)
    if mode == "components":
        run.prints("cumulative", columns("cumulative share")[: result.pca.rank, 0])
        run.has(variances=result.basis.variances)
        if "kmo" in result.readouts:
            run.prints("KMO", readout(result, "kmo"))
            run.has(chi2=readout(result, "bartlett"), freedom=readout(result, "freedom"))
    elif mode == "rows":
        run.prints("scores", columns("RC" if rotated else "PC"))
        run.prints("cos2", columns("cos2"))
        run.prints("contributions", columns("contribution")[: len(result.dataset)])
        run.has(T2=columns("T2")[:, 0], Q=columns("Q")[:, 0])
    elif rotated:
        run.prints("loadings", columns("RC")[:features])
        assert_same(
            run.printed["cos2"][0].sum(axis=1), columns("communality")[:features, 0], "communality"
        )
    else:
        for label in ("loadings", "correlations", "cos2", "contributions"):
            run.prints(label, columns(label.removesuffix("s"))[:features])


def routes(run, result):
    """Check a script that was copied from the routes view."""
    fit(run, result, None if result.state.mode == "race" else result.k)
    if result.state.mode == "svd":
        run.has(s=result.svd.s, lost=result.svd.lost(result.k))
    elif result.state.mode != "race":
        run.has(gram_eigenvalues=result.comparison.fits[1].eigenvalues)


def classify(run, result):
    """Check a script that was copied from the classify view."""
    mode = result.state.mode
    run.has(raw=result.split.training.values, raw_test=result.split.test.values)
    if mode == "training":
        run.prints("accuracy", readout(result, "accuracy"))
        fair = "fair" if "fair" in result.readouts else "accuracy"
        run.prints("if fitted on the training rows", readout(result, fair))
    elif mode == "overfitting":
        tunings = result.by_count, result.by_penalty
        run.has(validated=np.concatenate([tuning.validated for tuning in tunings]))
        run.has(test=np.concatenate([tuning.test for tuning in tunings]))
        run.prints("test accuracy", *(tuning.test[tuning.best] for tuning in tunings))
    else:
        trials = result.trials | {"no PCA": result.raw}
        assert run.names["accuracy"] == {k: trial.accuracy for k, trial in trials.items()}


def palette(run, result):
    """Check a script that was copied from the palette view."""
    run.has(psnr=result.picture.psnr, bits=result.bits.compressed)
    if result.state.mode == "steps":
        run.prints("cost", result.run[result.step].assigned_cost)
        run.prints("final cost", result.run[-1].assigned_cost)
    elif result.state.mode == "pca":
        run.prints("PSNR of PCA", result.patches.psnr)
        run.prints("its bits", result.patches.code.total)
    elif result.state.mode == "quality":
        run.prints("PSNR", result.picture.psnr, *(psnr for _, psnr in sorted(result.curve.items())))


def clusters(run, result):
    """Check a script that was copied from the clusters view."""
    scaling(run, result.dataset, result.pca)
    if result.state.mode == "elbow":
        run.prints("cost", *(quality.cost for quality in result.curve.values()))
        assert_same(
            run.printed["silhouette"][1:],
            [quality.silhouette for quality in result.curve.values()][1:],
            "silhouette",
        )
        return
    run.has(centres=result.centres, labels=result.labels.codes)
    iteration = result.clustering.run[(result.step - 1) // 2]
    run.has(cost=iteration.assigned_cost if result.step % 2 else iteration.moved_cost)
    if result.coordinates:
        run.prints("in the data's units", result.space.to_rows(result.centres))
    if result.state.mode == "summary":
        run.prints("size", *(portrait.size for portrait in result.portraits))
        run.prints("v-tests", *(portrait.v_tests for portrait in result.portraits))
        typical = (portrait.typical for portrait in result.portraits)
        run.prints("most typical, among the fitted rows from 0", *typical)
    if result.state.mode == "starts":
        run.has(costs=[rival.cost for rival in result.rivals])
    if result.state.mode == "labels":
        run.has(counts=result.crossed[:, : run.names["counts"].shape[1]])


CHECKS = {
    check.__name__: check
    for check in (
        *(data, plane, space, reconstruct, algebra, components),
        *(overview, outliers, results, routes, classify, palette, clusters),
    )
}
