import json
from importlib.util import find_spec

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pcaviz.cli import main
from pcaviz.io.read import read
from pcaviz.io.source import Source
from pcaviz.model.data.dataset import dataset_of, fit
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.opening import answered, open_source


def test_every_table_gives_its_expected_result(outside, capsys):
    for name, expected in json.loads((outside / "tables/expected.json").read_text()).items():
        assert (
            main(["pca", str(outside / "tables" / name), "--json", *expected.get("options", [])])
            == 0
        )
        report = json.loads(capsys.readouterr().out)
        assert (report["rows"], len(report["features"])) == (
            expected["rows"],
            expected["features"],
        ), name
        assert_allclose(
            report["explained_variance_ratio"][:3], expected["explained_variance_ratio"], atol=1e-6
        )


def test_shuffled_rows_give_the_same_loadings(outside, write):
    header, *rows = (outside / "tables/USArrests.csv").read_text().splitlines()
    paths = [
        outside / "tables/USArrests.csv",
        write("\n".join([header, *np.random.default_rng(0).permutation(rows)])),
    ]
    assert_allclose(
        *(fit(TableSetup.of(read(Source(path)))).components for path in paths), atol=1e-12
    )


def test_samples_in_columns_under_annotations(outside):
    opened = open_source(Source(outside / "tables/clustvis_nki.csv"))
    for answer in ("Swap rows and columns", "Leave out what is mostly empty"):
        opened = answered(opened, opened.problem.answers[answer])
    dataset = dataset_of(opened)
    assert (dataset.name_of(0), dataset.features[0], dataset.labels[0]) == (
        "NKI_4",
        "ER status",
        "NKI",
    )


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("ORL_32x32.mat", (400, 32, 32)),
        ("Yale_32x32.mat", (165, 32, 32)),
        ("att_faces", (400, 112, 92)),
    ],
)
def test_faces_are_upright(outside, name, shape):
    dataset = dataset_of(TableSetup.of(read(Source(outside / "course" / name))))
    faces = dataset.image.fold(dataset.values)[..., 0]
    mean = faces.mean(axis=0)
    assert faces.shape == shape
    assert np.abs(mean - mean[:, ::-1]).mean() < np.abs(mean - mean[::-1]).mean()


def test_all_eight_exif_turns_show_one_scene(outside):
    first, *others = (
        read(Source(path)).rgb for path in sorted((outside / "images/exif").iterdir())
    )
    assert all(np.abs(other[::8, ::8] - first[::8, ::8].astype(int)).mean() < 6 for other in others)


def test_a_colour_profile_is_applied(outside):
    from PIL import Image

    path = outside / "images/colour/rgb-to-gbr-test.jpg"
    with Image.open(path) as image:
        stored = np.asarray(image).astype(int)
    shown = read(Source(path)).rgb
    assert (
        min(np.abs(np.roll(stored, n, axis=2) - shown).mean() for n in (1, 2))
        < np.abs(stored - shown).mean() / 3
    )


def test_every_picture_opens_and_keeps_its_transparency(outside):
    for path in (outside / "images").glob("*/*"):
        if path.suffix != ".HEIC" or find_spec("pillow_heif"):
            clear = path.name.startswith(("tb", "tp1", "basn4", "basn6"))
            assert (read(Source(path)).alpha is not None) == clear, path.name
