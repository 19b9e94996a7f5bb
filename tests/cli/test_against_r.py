"""The bundled samples, against values from R.

In the comments, `x` is the sample's matrix of measurements, `n` and `d` are its sizes, and
    p <- prcomp(x, scale. = TRUE)
with each component signed so that its largest loading is positive.
"""

import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaviz.model.results.base import result_of
from tests.states import state_of


def assert_close(found, expected):
    assert_allclose(found, expected, rtol=1e-8)


@pytest.fixture
def table(run, tmp_path):
    def table(kind, *words):
        run("pca", *words, f"--{kind}", path := tmp_path / f"{kind}.csv")
        return pd.read_csv(path)

    return table


@pytest.mark.parametrize(
    ("words", "eigenvalues"),
    [
        # p$sdev^2
        ("sample:iris --scale standardize", [2.9184978165, 0.9140304715, 0.1467568756]),
        ("sample:wine --scale standardize", [4.705850253, 2.496973733, 1.446071970]),
        # prcomp(x)$sdev^2
        ("sample:iris --scale center", [4.22824170603, 0.24267074793, 0.07820950004]),
        ("sample:wine --scale center", [99201.789517481, 172.535266478, 9.438113703]),
        # prcomp(log(x), scale. = TRUE)$sdev^2
        ("sample:wine --transform log", [4.583105304, 2.736277801, 1.483616827]),
        # prcomp(x, scale. = sqrt(apply(x, 2, sd)))$sdev^2
        ("sample:wine --scale pareto", [319.039985499, 12.084477538, 3.724898136]),
    ],
)
def test_eigenvalues(run, words, eigenvalues):
    assert_close(run("pca", *words.split(), "--json")["eigenvalues"][:3], eigenvalues)


@pytest.mark.parametrize(
    ("key", "iris", "wine"),
    [
        # (n - 1)^2 / n * qbeta(0.95, 2 / 2, (n - 2 - 1) / 2)
        ("t2_limit", 5.911210886, 5.923906965),
        # 2 * (n^2 - 1) / (n * (n - 2)) * qf(0.95, 2, n - 2)
        ("t2_limit_new", 6.196745130, 6.163676085),
        # q <- rowSums(p$x[, -(1:2)]^2)
        # var(q) / (2 * mean(q)) * qchisq(0.95, 2 * mean(q)^2 / var(q))
        ("q_limit", 0.5997859047, 15.83486526),
        # r <- cor(x); (sum(r^2) - d) / (sum(r^2) + sum(cov2cor(solve(r))^2) - 2 * d)
        ("kmo", 0.540076675, 0.7786821206),
        # -(n - 1 - (2 * d + 5) / 6) * log(det(cor(x)))
        ("bartlett_chi2", 706.959243023, 1317.1808094724),
    ],
)
def test_limits_and_adequacy(run, key, iris, wine):
    found = [
        run("pca", name, "--keep", 2, "--json")[key] for name in ("sample:iris", "sample:wine")
    ]
    assert_close(found, [iris, wine])


def test_bartletts_test_has_a_degree_of_freedom_for_each_pair_of_features(run):
    # choose(d, 2)
    assert "χ²(78) = 1,317.18" in run("pca", "sample:wine", "--methods")


def test_the_first_wine(table):
    row = table("row-table", "sample:wine", "--keep", 2).iloc[0]
    # p$x[1, 1:2]
    assert_close([row["PC1"], row["PC2"]], [3.307420974, 1.439402253])
    # p$x[1, 1:2]^2 / sum(p$x[1, ]^2)
    assert_close([row["cos2 PC1"], row["cos2 PC2"]], [0.6874079968, 0.1301967022])
    # 100 * p$x[1, 1:2]^2 / colSums(p$x[, 1:2]^2)
    assert_close([row["contribution PC1"], row["contribution PC2"]], [1.313311003, 0.468788680])
    # sum(p$x[1, 1:2]^2 / p$sdev[1:2]^2); sum(p$x[1, -(1:2)]^2)
    assert_close([row["T2"], row["Q"]], [3.154316439, 2.902538692])


def test_the_sepals_of_iris(table):
    sepals = table("feature-table", "sample:iris", "--keep", 2)[:2]
    # p$rotation[1:2, 1:2]
    loadings = [[0.5210659147, 0.3774176156], [-0.2693474425, 0.9232956595]]
    assert_close(sepals.filter(like="loading"), loadings)
    # cor(x, p$x)[1:2, 1:2]
    correlations = [[0.8901687649, 0.3608298881], [-0.4601427064, 0.8827162692]]
    assert_close(sepals.filter(like="correlation"), correlations)


def test_varimax_of_wine(table):
    features = table("feature-table", "sample:wine", "--keep", 3, "--rotate", "varimax")
    rotated = features[["RC1", "RC2", "RC3"]]
    # l <- varimax(p$rotation[, 1:3] %*% diag(p$sdev[1:3]), eps = 1e-14)$loadings; l[1:3, ]
    loadings = [
        [0.030350, 0.856755, -0.096737],
        [-0.559400, 0.144620, 0.294699],
        [0.060971, 0.317805, 0.843703],
    ]
    assert_allclose(rotated[:3], loadings, atol=1e-6)
    # colSums(l^2)
    assert_allclose((rotated**2).sum(), [4.343001, 2.671391, 1.634504], atol=1e-6)
    # rowSums(l^2)[1:3]
    assert_close(features["communality"][:3], [0.7443086112, 0.4206907178, 0.8165525525])


def test_parallel_analysis_takes_the_95th_percentile():
    changes = {"components.mode": "scree", "components.parallel": True}
    chance = result_of(state_of("components", "wine", changes)).chance
    # set.seed(1); e <- replicate(5000, prcomp(apply(x, 2, sample), scale. = TRUE)$sdev[1:3]^2)
    # apply(e, 1, quantile, 0.95)
    # The program's 100 shuffles come this near. The medians are 1.472, 1.351 and 1.259.
    assert_allclose(chance[:3], [1.587, 1.434, 1.328], atol=0.03)
