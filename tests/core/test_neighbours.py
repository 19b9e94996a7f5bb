import numpy as np
import pytest
from scipy.spatial.distance import cdist

from pcaviz.core.neighbours import MOST_HELD_OUT, held_out_mask, nearest_rows
from pcaviz.core.points import FEW_CENTRES, Points


def test_tiles_find_the_first_of_the_nearest_rows():
    random = np.random.default_rng(0)
    known, asked = (random.integers(0, 3, (rows, 9)).astype(float) for rows in (9000, 700))
    assert np.array_equal(nearest_rows(known, asked), cdist(asked, known).argmin(axis=1))


@pytest.mark.parametrize("k", [1, 2, FEW_CENTRES, FEW_CENTRES + 1])
def test_a_tie_goes_to_the_first_centre_however_many_there_are(k):
    values = np.random.default_rng(k).integers(0, 4, (500, 3)).astype(float)
    assert np.array_equal(
        Points(values).nearest(values[:k]), cdist(values, values[:k]).argmin(axis=1)
    )


@pytest.mark.parametrize(("rows", "held_out"), [(400, 100), (1_000_000, MOST_HELD_OUT)])
def test_each_class_is_held_out_in_proportion(rows, held_out):
    codes = (np.arange(rows) % 5 == 0).astype(int)
    assert np.bincount(codes[held_out_mask(codes)]).tolist() == [0.8 * held_out, 0.2 * held_out]
