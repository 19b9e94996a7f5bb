"""The numbers that a command reports are those of its files, and of the window."""

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from pcaviz.model.data.setup import Selection
from pcaviz.model.results.base import result_of
from tests.states import state_of


def test_each_swatch_has_its_own_share_of_the_pixels(run, tmp_path):
    stripes = np.repeat(255 * np.eye(3, dtype=np.uint8), [1, 3, 6], axis=0)
    Image.fromarray(np.tile(stripes, (10, 1, 1))).save(photo := tmp_path / "a.png")
    run("palette", photo, "-k", 3, "--swatches", path := tmp_path / "a.csv")
    shares = pd.read_csv(path, index_col="hex")["share"].to_dict()
    assert shares == pytest.approx({"#ff0000": 0.1, "#00ff00": 0.3, "#0000ff": 0.6})


def test_the_psnr_is_that_of_the_dithered_picture_even_if_it_is_not_saved(run, tmp_path):
    rgb = np.random.default_rng(0).integers(0, 256, (20, 20, 3), np.uint8)
    Image.fromarray(rgb).save(photo := tmp_path / "a.png")
    words = ["palette", photo, "-k", 4, "--dither"]
    run(*words, "-o", path := tmp_path / "b.png")
    with Image.open(path) as saved:
        error = ((np.array(saved.convert("RGB"), float) - rgb) ** 2).mean()
    assert run(*words, "--json")["psnr"] == pytest.approx(10 * np.log10(255**2 / error))


def test_the_limits_are_those_of_the_outliers_view(run):
    changes = {"data.k": 2, "data.subset.left_out": Selection(np.array([0]))}
    oddness = result_of(state_of("outliers", "wine", changes)).oddness
    report = run("pca", "sample:wine", "--keep", 2, "--leave-out", 1, "--json")
    found = [report[key] for key in ("t2_limit", "q_limit", "t2_limit_new", "q_limit_new")]
    assert found == pytest.approx([*oddness.limits, *oddness.new_limits])
