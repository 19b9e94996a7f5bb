import io

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import ExifTags, Image

from pcaviz import InputError
from pcaviz.io.read import read
from pcaviz.io.source import Source
from pcaviz.io.table import Picture
from pcaviz.views.palette.photo import encoded, painted, tuned_palette

RGB = np.random.default_rng(0).integers(0, 4, (6, 8, 3)).astype(np.uint8) * 80


def saved(photo, k):
    file = encoded(painted(photo, tuned_palette(photo, k)))
    return Image.open(io.BytesIO(file.content)), file


@pytest.mark.parametrize("ending", ["png", "tiff", "webp", "bmp", "gif", "ppm"])
def test_lossless_formats(tmp_path, ending):
    Image.fromarray(RGB).save(path := tmp_path / f"a.{ending}", lossless=True)
    assert_array_equal(read(Source(path)).rgb, RGB)


def test_a_turned_photo_is_upright_and_is_saved_without_its_location(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    Image.fromarray(np.rot90(RGB)).save(path := tmp_path / "a.png", exif=exif)
    photo = read(Source(path))
    image, _ = saved(photo, 64)
    assert_array_equal(photo.rgb, RGB)
    assert_array_equal(image.convert("RGB"), RGB)
    assert (image.mode, image.info, dict(image.getexif())) == ("P", {}, {})


@pytest.mark.parametrize("ending", ["png", "tiff", "pgm"])
def test_sixteen_bit_grey_keeps_its_gradient(tmp_path, ending):
    Image.fromarray(np.arange(256, dtype=np.uint16)[None] * 257).save(
        path := tmp_path / f"a.{ending}"
    )
    assert read(Source(path)).rgb[0, :, 1].tolist() == list(range(256))


def test_cmyk(tmp_path):
    Image.new("CMYK", (8, 8), (255, 0, 0, 0)).save(path := tmp_path / "a.tiff")
    assert read(Source(path)).rgb[0, 0].tolist() == [0, 255, 255]


def test_clear_pixels_stay_clear_and_have_no_say():
    rgb, alpha = RGB.copy(), np.zeros((6, 8), np.uint8)
    rgb[0], rgb[1], alpha[:2] = (255, 0, 0), (0, 0, 255), 255
    image, file = saved(Picture("a", rgb, alpha), 2)
    result = np.asarray(image.convert("RGBA"))
    assert file.indexed
    assert_array_equal(result[..., 3], alpha)
    assert_array_equal(result[:2, :, :3], rgb[:2])


def test_soft_transparency_is_kept_even_where_it_cannot_be_indexed():
    noise = np.random.default_rng(0).integers(1, 256, (40, 40, 4)).astype(np.uint8)
    image, file = saved(Picture("a", noise[..., :3], noise[..., 3]), 16)
    assert not file.indexed
    assert_array_equal(np.asarray(image)[..., 3], noise[..., 3])


def test_a_picture_with_nothing_visible_is_refused(tmp_path):
    Image.new("RGBA", (2, 2)).save(path := tmp_path / "a.png")
    with pytest.raises(InputError, match="transparent"):
        read(Source(path))


def test_a_folder_is_labelled_by_subfolder_and_says_what_it_changed(tmp_path):
    for name, size in [("s2/a", 8), ("s2/b", 8), ("s10/a", 8), ("s10/b", 16)]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        Image.fromarray(RGB).resize((size, 6)).save(tmp_path / f"{name}.png")
    (tmp_path / "s2/broken.png").write_bytes(b"\x89PNG")
    (tmp_path / "readme.txt").write_text("hello")
    table = read(Source(tmp_path))
    assert [table.cell(row, table.roles.label) for row in range(4)] == ["s2", "s2", "s10", "s10"]
    assert_array_equal(table.roles.image.fold(table.numbers)[0], RGB)
    assert tuple(map(str, table.notes)) == (
        "Resized 1 picture to 8×6 pixels.",
        "Left out 1 unreadable file: s2/broken.png.",
    )


def test_a_folder_of_large_photos_is_shrunk_in_order(tmp_path):
    grain = np.random.default_rng(0).integers(0, 40, (1100, 1650, 3), np.uint8)
    for number in range(5):
        Image.fromarray(grain + 40 * number).save(tmp_path / f"{number}.jpg")
    table = read(Source(tmp_path))
    assert (table.roles.image.width, table.roles.image.height) == (256, 171)
    assert table.numbers.mean(axis=1) == pytest.approx(19.5 + 40 * np.arange(5), abs=1)
    assert tuple(map(str, table.notes)) == ("Resized 5 pictures to 256×171 pixels.",)
