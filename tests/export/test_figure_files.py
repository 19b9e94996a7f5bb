import io
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QRectF

from pcaviz.core.labels import Labels
from pcaviz.drawing.surface import Surface, paragraph, text_width, wrapped
from pcaviz.drawing.theme import EM
from pcaviz.export.figure_files import figure_file, figure_image
from pcaviz.io.table import Picture, matrix_table
from pcaviz.lessons.scene_text import PageText
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State
from pcaviz.reports.paper import SIZES, Paper
from pcaviz.support.errors import InputError
from tests.states import EVERY_MODE, small_state, state_of

pytestmark = pytest.mark.usefixtures("qapp")
SVG = "{http://www.w3.org/2000/svg}"


def scores_of(values, labels):
    return result_of(
        shown(
            State(), TableSetup.of(matrix_table("t", values, Labels.of_text(labels))), "components"
        )
    )


def picture(content):
    return np.asarray(Image.open(io.BytesIO(content)).convert("RGBA")).astype(int)


@pytest.mark.parametrize("size", ["slide", "89mm", "183mm"])
@pytest.mark.parametrize(("view", "mode"), EVERY_MODE)
def test_no_text_overlaps_or_leaves_the_page(view, mode, size, monkeypatch):
    boxes, paint = [], Surface.text

    def measured(surface, x, y, text, colour="ink", align=0, bold=False):
        width = text_width(text, bold)
        box = surface.painter.transform().mapRect(
            QRectF(x - align * width, y - 0.42 * EM, width - 1e-9, 0.84 * EM)  # words may touch
        )
        boxes.extend([(box, text)] * bool(text))
        paint(surface, x, y, text, colour, align, bold)

    monkeypatch.setattr(Surface, "text", measured)
    state = small_state(view, mode, {"components": "wine", "data": "wine"}.get(view)).set(
        "plane.step", 6
    )
    paper = Paper(SIZES[size], dpi=60)
    page = QRectF(figure_image(result_of(state), paper).rect())
    assert paper.points(result_of(state)) >= 7
    assert [text for box, text in boxes if not page.contains(box)] == []
    assert [
        (a, b)
        for n, (one, a) in enumerate(boxes)
        for other, b in boxes[:n]
        if one.intersects(other)
    ] == []


def test_a_png_has_the_size_dpi_and_background_that_were_asked_for():
    result = result_of(state_of("plane", "cloud"))
    white, dark, clear = (
        figure_file(result, Paper((4, 3), 150, ground), "png")
        for ground in ("white", "dark", "transparent")
    )
    image = Image.open(io.BytesIO(white))
    assert (image.size, round(image.info["dpi"][0])) == ((600, 450), 150)
    assert [picture(content)[0, 0].tolist() for content in (white, dark, clear)] == [
        [255] * 4,
        [21, 25, 34, 255],
        [0] * 4,
    ]


def test_an_svg_is_vectors_and_users_text_stays_text():
    labels = ["<b>bold</b> & \x01", "Ωμέγα", "数据"]
    result = scores_of(np.random.default_rng(0).normal(size=(30, 3)), labels * 10)
    root = ElementTree.fromstring(figure_file(result, Paper(wording=PageText("<i>Title")), "svg"))
    texts = [text.text.strip() for text in root.iter(f"{SVG}text")]
    assert not list(root.iter(f"{SVG}image"))
    assert len(list(root.iter(f"{SVG}path"))) >= 30
    assert {"<b>bold</b> &", "Ωμέγα", "数据", "<i>Title"} <= set(texts)


def test_a_huge_cloud_is_a_picture_in_which_no_class_hides_another():
    values = np.random.default_rng(0).normal(size=(100_000, 2))
    result = scores_of(np.vstack([values, values]), ["a"] * 100_000 + ["b"] * 100_000)
    assert len(figure_file(result, Paper(), "svg")) < 1_000_000
    pixels = picture(figure_file(result, Paper(dpi=50), "png"))
    blend = (np.array([0x2F, 0x80, 0xD0]) + np.array([0xF5, 0x9C, 0x00])) / 2
    assert np.abs(np.median(pixels[190:210, 340:360, :3], axis=(0, 1)) - blend).max() < 20


@pytest.mark.parametrize(("form", "tool"), [("svg", "rsvg-convert"), ("pdf", "pdftoppm")])
@pytest.mark.parametrize("view", ["plane", "reconstruct", "palette", "clusters"])
def test_other_programs_draw_the_vector_files_like_the_png(view, form, tool, program):
    tool = program(tool)
    result, paper = result_of(small_state(view, "")), Paper((8, 5), 100)
    options = ["-w", "800", "-h", "500"] if form == "svg" else ["-png", "-r", "100", "-"]
    drawn = subprocess.run(
        [tool, *options], input=figure_file(result, paper, form), capture_output=True, check=True
    ).stdout
    gaps = picture(drawn) - picture(figure_file(result, paper, "png"))
    assert np.abs(gaps.reshape(50, 10, 80, 10, 4).mean(axis=(1, 3))).max() < 60


def test_a_pdf_has_real_text(program):
    content = figure_file(
        result_of(state_of("components", "iris")), Paper(wording=PageText("Цветы")), "pdf"
    )
    text = subprocess.run(
        [program("pdftotext"), "-", "-"], input=content, capture_output=True, check=True
    ).stdout.decode()
    assert all(words in text for words in ("Цветы", "versicolor", "PC1 (73.0%)"))


def test_a_crowd_just_out_of_view_adds_nothing_to_an_svg():
    values = np.random.default_rng(0).normal(size=(20_000, 2)) * [1e-3, 5e-4]
    result = scores_of(np.vstack([values, [[9, 1], [-9, 1]]]), ["a"] * 20_002)
    beside = (("scores", (0.05, 10, -0.1, 0.1)),)
    panned = result_of(result.state.updated({"data.preparation.scale": "center", "zooms": beside}))
    assert len(figure_file(panned, Paper(), "svg")) < 100_000


def test_a_photo_is_one_picture_in_a_pdf():
    flat = Picture("flat", np.full((900, 1200, 3), 40, np.uint8))
    content = figure_file(result_of(shown(State(), flat)), Paper(panel="original"), "pdf")
    assert content.count(b"/Subtype /Image") == 1


def test_only_a_file_of_pixels_can_have_too_many():
    poster = Paper((23.4, 33.1), 600)
    assert figure_file(result_of(small_state("plane", "explore")), poster, "pdf").startswith(
        b"%PDF"
    )
    with pytest.raises(InputError, match="megapixels"):
        poster.check("png")


def test_an_emoji_shifts_neither_bold_numbers_nor_the_ends_of_lines():
    (bold,) = paragraph("🐧🐧 keep 12", 900, figures=True).formats()
    assert (bold.start, bold.length) == (10, 2)
    assert " ".join(wrapped(text := "🐧🐧🐧 one two three four five six", 90)) == text
