import json
from importlib.util import find_spec

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pcaviz.cli import main
from pcaviz.io.read import read
from pcaviz.io.source import Source
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.setup import TableSetup


@pytest.mark.parametrize("folder", ["tables", "meaning"])
def test_every_table_gives_its_expected_result(outside, capsys, folder):
    for name, expected in json.loads((outside / folder / "expected.json").read_text()).items():
        path = str(outside / folder / name)
        # The penguins' expected result has their year among the features, and it is no measurement.
        options = ["--include", "year"] if name == "penguins.csv" else expected.get("options", [])
        assert main(["pca", path, "--json", *options]) == 0
        report = json.loads(capsys.readouterr().out)
        assert (report["rows"], len(report["features"])) == (
            expected["rows"],
            expected["features"],
        ), name
        assert_allclose(
            report["explained_variance_ratio"][:3], expected["explained_variance_ratio"], atol=1e-6
        )


def test_everyday_files_fit_only_their_measurements(outside):
    for name, expected in json.loads((outside / "everyday/expected.json").read_text()).items():
        data = TableSetup.of(table := read(Source(outside / "everyday" / name)))
        features, (least, most) = dataset_of(data).features, expected["features"]
        assert least <= len(features) <= most, name
        assert not set(features) & set(expected["not_features"]), name
        for role in expected.keys() & {"label", "row_names"}:
            assert table.columns[getattr(table.roles, role)] == expected[role], name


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
    table = read(Source(outside / "tables/clustvis_nki.csv"))
    first, label = (table.columns[c] for c in (table.roles.features[0], table.roles.label))
    assert (table.cell(0, table.roles.row_names), first[:5], label) == ("NKI_4", "SFRP1", "Study")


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
