"""A folder's small pictures skip the corrections only where those would change nothing."""

import io

import numpy as np
import pytest
from PIL import Image

from pcaviz.io.pictures.photos import decode_picture
from pcaviz.io.read import read
from pcaviz.io.source import Source

TURNED = Image.Exif()
TURNED[0x0112] = 3  # upside down


@pytest.mark.parametrize("mode", ["L", "RGB", "P", "1"])
@pytest.mark.parametrize(
    ("ending", "options"),
    [("png", {}), ("png", {"exif": TURNED}), ("bmp", {}), ("tiff", {"exif": TURNED})],
)
def test_a_folder_has_the_pixels_of_its_pictures_opened_alone(tmp_path, mode, ending, options):
    pixels = np.random.default_rng(0).integers(256, size=(2, 5, 7, 3), dtype=np.uint8)
    alone = []
    for number, picture in enumerate(pixels):
        path = tmp_path / f"{number}.{ending}"
        Image.fromarray(picture).convert(mode).save(path, **options)
        rgb = decode_picture("", io.BytesIO(path.read_bytes())).rgb
        alone.append(rgb[..., 0].ravel() if mode in ("L", "1") else rgb.ravel())
    np.testing.assert_array_equal(read(Source(tmp_path)).numbers, alone)
