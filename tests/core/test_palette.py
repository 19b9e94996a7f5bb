import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from pcaviz import InputError, quantize
from pcaviz.core.palette import BitCount
from pcaviz.core.patches import Patches
from pcaviz.model.data.samples import read_sample


@st.composite
def pictures(draw):
    shape = (draw(st.integers(1, 50)), draw(st.integers(1, 50)), 3)
    random = np.random.default_rng(draw(st.integers(0, 999)))
    return random.integers(0, draw(st.sampled_from([1, 2, 4, 8, 256])), shape).astype(np.uint8)


@given(pictures(), st.integers(1, 256))
def test_every_pixel_gets_its_nearest_colour_and_every_colour_is_used(rgb, k):
    result, pixels = quantize(rgb, k), rgb.reshape(-1, 3)
    distances = cdist(pixels, result.palette, "sqeuclidean")
    own = distances[range(len(pixels)), result.indices.ravel()]
    assert result.indices.shape == rgb.shape[:2]
    assert (own == distances.min(axis=1)).all()
    assert (
        len(result.palette)
        == len(np.unique(result.indices))
        == min(k, len(np.unique(pixels, axis=0)))
    )
    assert result.psnr == pytest.approx(
        10 * np.log10(255**2 * 3 / own.mean()) if own.any() else np.inf
    )


def test_the_same_picture_gives_the_same_result_however_it_is_stored():
    rgb = read_sample("cat").rgb
    first, second = quantize(rgb, 16), quantize(np.asfortranarray(rgb), 16)
    assert np.array_equal(first.palette[first.indices], second.palette[second.indices])
    assert first.psnr > 30.865  # what libimagequant reaches


def test_the_textbook_bit_count():
    bits = BitCount(128 * 128, 16)
    assert (bits.original, bits.compressed) == (393_216, 65_920)
    assert [BitCount(1, k).index_bits for k in (1, 2, 3, 17, 256)] == [0, 1, 2, 5, 8]


def test_a_large_photo_needs_few_bytes_a_pixel():
    rgb = np.tile(read_sample("coffee").rgb, (5, 5, 1))
    tracemalloc.start()
    quantize(rgb, 64)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 25 * rgb.size / 3


@pytest.mark.parametrize(
    ("rgb", "k"),
    [(np.zeros((2, 2, 3)), 4), (np.zeros((2, 2), "u1"), 4), (np.zeros((2, 2, 3), "u1"), 257)],
)
def test_bad_arguments_are_refused(rgb, k):
    with pytest.raises(InputError):
        quantize(rgb, k)


def test_patches_keep_to_their_budget_and_improve_with_it():
    rgb = read_sample("cat").rgb
    patches, qualities = Patches(rgb), []
    for budget in (100_000, 400_000, 1_600_000):
        code = patches.best_code(budget)
        picture, psnr = patches.decoded(code, None)
        assert (
            code.total == 38 * 57 * code.k * code.score_bits + code.k * 194 * 16 + 192 * 8 <= budget
        )
        assert psnr == pytest.approx(
            10 * np.log10(255**2 / ((picture - rgb.astype(float)) ** 2).mean())
        )
        qualities.append(psnr)
    assert qualities == sorted(set(qualities))
