"""The code takes other ways for larger data. Each way must give the same answer."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from scipy.spatial.distance import cdist

from pcaviz import fit_pca, quantize
from pcaviz.core import colours, kmeans, moments, neighbours, pca, points, restarts
from pcaviz.core.labels import Labels
from pcaviz.core.neighbours import nearest_rows
from pcaviz.core.preparation import Preparation
from pcaviz.io.arrays import numpy_files
from pcaviz.io.pictures import folders
from pcaviz.io.read import read
from pcaviz.io.source import Source
from pcaviz.io.table import ImageShape, Picture, matrix_table
from pcaviz.io.tables import bulk, text
from pcaviz.model.data import dataset, rows, shades
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State
from pcaviz.support.progress import watched_by
from pcaviz.views.palette import photo

HUGE = 10**12


def normal(*shape):
    return np.random.default_rng(0).normal(size=shape)


def result_on(values, labels, view, **changes):
    data = TableSetup.of(matrix_table("t", values, Labels.of_numbers(labels)))
    changes = {path.replace("_", "."): value for path, value in changes.items()}
    return result_of(shown(State(), data, view).updated(changes))


def hidden_groups(count, width, gap):
    """Four groups: two by a huge column, and in each of those, two by the small ones."""
    values, group = normal(count, width), np.arange(count) % 4
    values[:, 0] = gap * (group // 2)
    values[:, 1:] += 12 / np.sqrt(width) * (group % 2)[:, None]
    return values, group


@pytest.mark.parametrize(
    ("count", "width", "gap"), [(1300, 90, 3e5), (130_000, 90, 3e5), (1300, 9, 3e9)]
)
def test_groups_beside_a_huge_column_are_found_at_any_size(count, width, gap):
    values, group = hidden_groups(count, width, gap)
    result = result_on(
        values, group, "clusters", data_preparation=Preparation(), clusters_mode="labels"
    )
    assert result.sentence.startswith("100.0% of the rows")
    spreads = [values[group == n].var(axis=0).sum() for n in range(4)]
    assert result.clustering.run[-1].assigned_cost == pytest.approx(np.mean(spreads), rel=1e-6)


@pytest.mark.parametrize("count", [1000, 24_000])
def test_neighbours_beside_a_huge_column_are_found_at_any_size(count):
    values, group = hidden_groups(count, 120, 3e5)
    result = result_on(values, group, "classify", data_preparation=Preparation())
    assert result.raw.accuracy == result.trials[2].accuracy == 1


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
@pytest.mark.parametrize("gap", [0, 3e5, 3e9])
def test_the_nearest_row_is_that_of_the_plain_differences(gap, scale):
    values = hidden_groups(5000, 12, gap)[0] * scale
    known, asked = values[:4500], values[4500:]
    distances = cdist(asked, known)
    found = distances[np.arange(500), nearest_rows(known, asked)]
    assert_allclose(found, distances.min(axis=1), rtol=0, atol=(1e-8 + 1e-13 * gap) * scale)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("pairs", [0, HUGE])
def test_full_rank_scores_the_same_as_no_pca_where_distances_tie(monkeypatch, pairs, standardize):
    monkeypatch.setattr(neighbours, "TREE_PAIRS", pairs)
    random = np.random.default_rng(1)
    values, labels = random.integers(1, 4, (400, 5)) + 0.1, random.integers(0, 3, 400)
    result = result_on(values, labels, "classify", data_preparation=Preparation.of(standardize))
    assert result.trials[5].accuracy == result.raw.accuracy
    on_features, on_scores = (
        result_on(
            values, labels, "clusters", data_k=5, clusters_space=space, clusters_start="random"
        ).labels.codes
        for space in ("features", "scores")
    )
    assert np.array_equal(on_features, on_scores)


def fitted(values):
    with watched_by(lambda done: None):
        found = fit_pca(values, standardize=values.dtype == np.uint8)
    return found.eigenvalues, found.components[:3], found.transform(values, 3)


def tall(_):
    return fitted(normal(3000, 40) + 1e6)


def uneven(_):
    return fitted(normal(60, 5) * [1e9, 1, 1, 1e-3, 5])


def wide_bytes(_):
    return fitted(np.random.default_rng(0).integers(0, 256, (30, 200), np.uint8))


def neighbours_of_tied_rows(_):
    values = np.random.default_rng(0).integers(0, 4, (900, 4)) * 0.1
    return [nearest_rows(values[:600], values[600:])]


def clusters(_):
    values, group = hidden_groups(3000, 3, 20)
    result = result_on(values, group, "clusters")
    return result.clustering.run[-1].assigned_cost, np.sort(result.labels.counts())


def palette(_):
    result = quantize(np.random.default_rng(0).integers(0, 256, (50, 60, 3), np.uint8), 9)
    return result.palette, result.indices


def painted_photo(_):
    rgb = np.random.default_rng(0).integers(0, 256, (50, 60, 3), np.uint8)
    picture = result_of(shown(State(), Picture("p", rgb))).picture
    return picture.indices, picture.psnr


def rows_with_gaps(_):
    values = normal(200, 4)
    values[::7, 2] = np.nan
    return [result_on(values, np.arange(200) % 3, "clusters", clusters_k=1).space.points.values]


def image_shades(_):
    images = np.abs(normal(90, 100)) * np.tile([1, 1, 9], 30)[:, None]
    data = TableSetup.of(matrix_table("t", images, image=ImageShape(10, 10)))
    found = result_of(shown(State(), data)).shades
    return found.black, found.white


def csv_file(folder):
    lines = [
        f"{name},{n},{n * n / 8},NA" for n, name in enumerate(["NA", "null", *"abcdefghij" * 5])
    ]
    (folder / "a.csv").write_text("\n".join(["name,a,b,c", *lines, "z,1,2,3"]))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "HEAD_BYTES", 50)
        table = read(Source(folder / "a.csv"))
    return table.numbers, [table.cell(row, 0) == name for row, name in enumerate(["NA", "null"])]


def npy_file(folder):
    np.save(folder / "a.npy", np.asfortranarray(normal(9, 4)).astype(">f4"))
    return [read(Source(folder / "a.npy")).numbers]


def picture_folder(folder):
    for n, pixels in enumerate(np.random.default_rng(0).integers(0, 256, (5, 6, 7), np.uint8)):
        Image.fromarray(pixels).save(folder / f"{n}.png")
    return [read(Source(folder)).numbers]


THRESHOLDS = [
    (moments, "BLOCK_VALUES", 1, tall),
    (moments, "EXACT_ROWS", 16, wide_bytes),
    (pca, "QUICK_SIZE", 0, tall),
    (pca, "SLOW_SIDE", 0, tall),
    (pca, "SLOW_SIDE", 0, uneven),
    (neighbours, "TREE_PAIRS", 0, neighbours_of_tied_rows),
    (neighbours, "TREE_DIMENSIONS", 0, neighbours_of_tied_rows),
    (neighbours, "MOST_CANDIDATES", 0, neighbours_of_tied_rows),
    (neighbours, "TILE", (7, 50), neighbours_of_tied_rows),
    (points, "BLOCK_DISTANCES", 1, clusters),
    (points, "NARROW", 0, clusters),
    (kmeans, "QUICK_WORK", 0, clusters),
    (restarts, "SAMPLE_ROWS", 50, clusters),
    (restarts, "FEW_ROWS", HUGE, clusters),
    (points, "FEW_CENTRES", 0, palette),
    (colours, "BLOCK_PIXELS", 100, palette),
    (photo, "PREVIEW_PIXELS", 500, painted_photo),
    (rows, "BLOCK_VALUES", 9, rows_with_gaps),
    (dataset, "BLOCK_VALUES", 9, rows_with_gaps),
    (shades, "SAMPLE_VALUES", 100, image_shades),
    (bulk, "WIDE", 1, csv_file),
    (numpy_files, "MAPPED_BYTES", 1, npy_file),
    (folders, "THREADED_BYTES", 1, picture_folder),
]


@pytest.mark.parametrize(
    ("module", "name", "other", "answer"),
    THRESHOLDS,
    ids=[f"{name}-{answer.__name__}" for _, name, _, answer in THRESHOLDS],
)
def test_both_sides_of_a_threshold_agree(monkeypatch, tmp_path, module, name, other, answer):
    if name == "TREE_DIMENSIONS":
        monkeypatch.setattr(neighbours, "TREE_PAIRS", 0)
    usual = answer(tmp_path)
    monkeypatch.setattr(module, name, other)
    for one, another in zip(usual, answer(tmp_path), strict=True):
        assert_allclose(np.asarray(one, float), np.asarray(another, float), rtol=1e-8, atol=1e-9)


@pytest.mark.parametrize("count", [39, 40, 41])
def test_both_sides_of_a_square_table(count):
    values = normal(count, 40)
    expected = np.linalg.svd(values - values.mean(axis=0), compute_uv=False) ** 2 / (count - 1)
    assert_allclose(fit_pca(values).eigenvalues, expected[: count - 1], rtol=1e-7)


@pytest.mark.parametrize("count", [300, 300_000])
def test_quartiles_are_those_of_every_row(count):
    values = normal(count, 2) + np.tile([0, 0, 9], count // 3)[:, None]
    result = result_on(values, np.zeros(count), "data")
    assert_allclose(result.quartiles[0], np.percentile(values, [0, 25, 50, 75, 100], axis=0))
