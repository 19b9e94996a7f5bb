"""Names, legends, outlines, panels and formats, as an author needs them."""

import io
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from scipy import stats

from pcaviz.cli import main
from pcaviz.core.boxes import gaps, strikes
from pcaviz.core.geometry import inside
from pcaviz.core.labels import Labels
from pcaviz.core.vision import as_seen
from pcaviz.drawing.marks import Arrow
from pcaviz.export.figure_files import figure_file, figure_image, laid_out
from pcaviz.io.source import Source
from pcaviz.io.table import matrix_table
from pcaviz.lessons.lesson import Document, MultiPanelSetup, Scene
from pcaviz.lessons.lesson_file import save_lesson
from pcaviz.lessons.scene_text import PageText
from pcaviz.model.data.setup import Selection, TableSetup
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import open_source, shown
from pcaviz.model.state.state import State
from pcaviz.reports.caption import caption_of
from pcaviz.reports.multi_panel import MultiPanel
from pcaviz.reports.numbers import numbers_beside
from pcaviz.reports.paper import MM, SIZES, Paper
from tests.pixels import pixels_of
from tests.states import EVERY_MODE, small_state, state_of

pytestmark = pytest.mark.usefixtures("qapp")


def named_state(count, names=None, labels=None, features=None, seed=0, **changes):
    random = np.random.default_rng(seed)
    table = matrix_table(
        "t",
        random.normal(size=(count, 6)) @ random.normal(size=(6, 6)),
        labels and Labels.of_text(labels),
        names=features,
    )
    table = table.with_text(
        "name", Labels.of_text(names or [f"Athlete {n}" for n in range(count)]), "row_names"
    )
    return shown(State(), TableSetup.of(table), "components").updated(
        {"components.names": True} | changes
    )


def pane_of(state, size="183mm"):
    page = laid_out(result_of(state), Paper(SIZES[size]))
    return page, next(iter(page.panes.values()))


def assert_clear(pane, points):
    """No name lies on another, on a point, on an axis, on an arrow or on a leader."""
    names = [name for name in pane.names.names if name.name.row is not None]
    middles = np.array([name.area.middle for name in names])[:, None]
    halves = (
        np.array([(name.area.width / 2, name.area.height / 2) for name in names])[:, None] - 0.1
    )
    assert (gaps(middles, halves + halves[:, 0], middles[:, 0]) == 0).sum() == len(names)
    assert gaps(middles, halves, pane.frame.to_page(points)).min() > 3
    lines = [[mark.start, mark.end] for mark in pane.pane.marks if isinstance(mark, Arrow)]
    lines = pane.frame.to_page(np.array([*lines, [(-99, 0), (99, 0)], [(0, -99), (0, 99)]]))
    lines = np.vstack([lines, [(name.spot, name.area.nearest(name.spot)) for name in names]])
    assert not strikes(middles, halves, lines[:, 0], lines[:, 1]).any()
    nearest = gaps(middles, halves, pane.frame.to_page(points)).argmin(axis=1)
    assert all(
        name.leader or row == name.name.row for name, row in zip(names, nearest, strict=True)
    )


@pytest.mark.parametrize("mode", ["scores", "biplot"])
@pytest.mark.parametrize(("size", "least"), [("183mm", 41), ("two-column", 41), ("89mm", 25)])
def test_the_decathletes_are_named(outside, mode, size, least):
    data = open_source(Source(outside / "tables/decathlon.csv"))
    state = shown(State(), data, "components").updated(
        {"components.names": True, "components.mode": mode}
    )
    page, pane = pane_of(state, size)
    assert sum(name.name.row is not None for name in pane.names.names) >= least
    assert_clear(pane, page.result.points.values)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("count", "size"), [(41, "183mm"), (25, "89mm")])
def test_every_name_fits_and_nothing_strikes_it(count, size, seed):
    page, pane = pane_of(named_state(count, seed=seed), size)
    assert (len(pane.names.names), page.notes) == (count, [])
    assert_clear(pane, page.result.points.values)


def test_of_too_many_the_selected_and_the_extreme_are_named_and_the_rest_counted():
    state = named_state(900)
    order = np.hypot(*result_of(state).points.values.T).argsort()
    page, pane = pane_of(state.set("data.selection", Selection(order[:1])))
    rows = [name.name.row for name in pane.names.names]
    assert {order[0], *order[-5:]} <= set(rows)
    assert page.notes == [f"{900 - len(rows)} names do not fit."]


def test_names_pan_with_their_points_unless_the_edge_cuts_them():
    state = named_state(60)
    left, right, bottom, top = pane_of(state)[1].frame.box
    offsets = []
    for shift in (0, 0.13):
        box = (left / 1.5 + shift, right / 1.5 + shift, bottom / 1.5, top / 1.5)
        pane = pane_of(state.set("zooms", (("scores", box),)))[1]
        inner = [n for n in pane.names.names if pane.frame.area.grown(-110).holds(n.spot)]
        offsets.append({name.text: name.area.middle - name.spot for name in inner})
    both = offsets[0].keys() & offsets[1].keys()
    assert len(both) > 20
    assert_allclose(*([own[name] for name in both] for own in offsets), atol=1e-6)


def test_long_names_can_be_told_apart_in_plots_legends_and_bars():
    rows = [f"/data/project/mapping/run1/S{n:02}_sorted.bam" for n in range(16)]
    groups = [
        f"Oestrogen receptor {a}, HER2 negative, {b}, followed for five years"
        for a in ("positive", "negative")
        for b in "xy"
    ]
    features = [
        f"Concentration of the metabolite in fasting blood plasma, number {n}" for n in range(6)
    ]
    state = named_state(16, rows, groups * 4, features)
    pane = pane_of(state, "89mm")[1]
    assert sorted(name.text for name in pane.names.names) == [f"…S{n:02}…" for n in range(16)]
    assert len({entry.text for entry in pane.legend.entries if entry.key.group}) == 4
    svg = figure_file(
        result_of(state.set("components.mode", "loadings")), Paper(SIZES["89mm"]), "svg"
    )
    assert sorted(re.findall(r">…(\d)<", svg.decode())) == [*"012345"]


@pytest.mark.parametrize(("size", "all_fit"), [("slide", True), ("89mm", False)])
def test_every_group_with_a_colour_of_its_own_is_in_the_legend(size, all_fit):
    state = named_state(
        80, labels=[f"population {n}" for n in range(40)] * 2, **{"components.names": False}
    )
    pane = pane_of(state, size)[1]
    dots = next(mark for mark in pane.pane.marks if getattr(mark, "obstacle", False))
    keys = {(entry.key.colour, entry.key.shape) for entry in pane.legend.entries}
    assert set(zip(dots.colours, dots.shapes, strict=True)) <= keys
    assert ("faint" not in dots.colours) == all_fit


def test_outlines_are_what_the_figure_says():
    state, found = state_of("components", "iris"), {}
    points = result_of(state).points.values[:50]
    for kind, said in (
        ("data", "95% of a normal"),
        ("mean", "confidence"),
        ("hull", "convex hull"),
    ):
        page, pane = pane_of(state.set("style.outlines", kind))
        found[kind] = page.result.outlines[0] - points.mean(axis=0)
        assert said in str(pane.pane.caption[0]) and said in caption_of(page.result)
    inverse = np.linalg.inv(np.cov(points.T))
    reach = {kind: ((line @ inverse) * line).sum(axis=1) for kind, line in found.items()}
    assert_allclose(reach["data"], stats.chi2.ppf(0.95, 2))
    assert_allclose(reach["mean"], 2 * 49 / (50 * 48) * stats.f.ppf(0.95, 2, 48))
    assert len(inside(points - points.mean(axis=0), 1.0001 * found["hull"])) == 50


@pytest.mark.parametrize("mode", ["biplot", "loadings", "scree", "pairs"])
def test_the_grey_palette_has_no_colour(mode):
    changes = {"style.palette": "grey", "components.mode": mode, "components.colour": "cos2"}
    pixels = pixels_of(
        figure_image(result_of(state_of("components", "iris", changes)), Paper(dpi=40))
    )
    assert np.ptp(pixels, axis=2).max() == 0


def test_colour_blindness_keeps_greys_and_confuses_red_with_green():
    colours = np.array(
        [[0, 0, 0], [128, 128, 128], [255, 255, 255], [200, 60, 40], [110, 125, 30]], np.uint8
    )
    seen = as_seen(colours, "Green-blind").astype(int)
    assert np.abs(seen[:3] - colours[:3]).max() <= 1
    assert np.abs(seen[3] - seen[4]).max() < 25
    assert np.ptp(as_seen(colours, "Greyscale"), axis=1).max() == 0


def test_each_format_has_the_size_in_millimetres():
    result, paper = result_of(state_of("components", "iris")), Paper((183 * MM, 100 * MM), 300)
    svg, pdf, tiff = (figure_file(result, paper, form) for form in ("svg", "pdf", "tiff"))
    assert [ElementTree.fromstring(svg).get(side) for side in ("width", "height")] == [
        "183mm",
        "100mm",
    ]
    left, bottom, right, top = map(float, re.search(rb"/MediaBox \[(.*?)\]", pdf)[1].split())
    assert_allclose(np.array([right - left, top - bottom]) / 72 / MM, [183, 100], atol=0.005)
    with Image.open(io.BytesIO(tiff)) as image:
        assert (image.size, image.mode) == ((2161, 1181), "RGB")
        assert (image.info["compression"], image.info["dpi"]) == ("tiff_lzw", (300, 300))


def four_scenes(key="wine"):
    modes = ("scores", "biplot", "scree", "loadings")
    states = (state_of("components", key, {"components.mode": mode}) for mode in modes)
    return tuple(replace(Scene.of(state, state.mode), panel="") for state in states)


def test_panels_line_up_and_share_a_legend_only_where_it_is_the_same():
    scenes, paper = four_scenes(), Paper((183 * MM, 160 * MM))
    page = laid_out(MultiPanel.of(scenes, MultiPanelSetup()), paper)
    a, b, c, d = ([pane.room for pane in panel.panes.values()] for panel in page.pages)
    assert_allclose(
        [a[0].left, b[0].left, a[0].top, a[0].bottom],
        [c[0].left, d[0].left, b[0].top, b[0].bottom],
        atol=0.5,
    )
    assert_allclose([a[0].right, c[-1].bottom], [c[-1].right, d[0].bottom], atol=0.5)
    label = scenes[0].state.data.table.columns[scenes[0].state.data.subset.roles.label]
    other = scenes[1].state.with_figure_edits(
        scenes[1].state.figure_edits.with_group(
            label, page.pages[0].result.dataset.labels[0], colour="#000000"
        )
    )
    for lesson, legends in ((scenes, 1), ((scenes[0], replace(scenes[1], state=other)), 2)):
        svg = figure_file(MultiPanel.of(lesson, MultiPanelSetup()), paper, "svg").decode()
        assert svg.count(f">{label}<") == legends
        assert len(set(re.findall(r'<text[^>]*font-size="(\d+)"', svg))) == 1


def test_the_command_saves_a_lessons_page_with_its_numbers_and_caption(tmp_path, capsys):
    scenes = four_scenes("iris")
    save_lesson(
        path := tmp_path / "a.pcaviz",
        Document(
            (*scenes[:3], replace(scenes[3], panel=None)), multi_panel=MultiPanelSetup((7, 3), 3)
        ),
    )
    assert main(["figure", str(path), "-o", str(tmp_path / "saved.png"), "--caption"]) == 0
    with Image.open(tmp_path / "saved.png") as image:
        assert image.size == (1400, 600)
    assert re.findall(r"\(([A-D])\) (\w+)", capsys.readouterr().out) == [
        ("A", "Scores"),
        ("B", "Biplot"),
        ("C", "The"),
    ]
    words = ["figure", str(path), "--panels", "4,1", "--size", "183x80mm", "--numbers", "-o"]
    assert main([*words, str(tmp_path / "b.svg")]) == 0
    scores = pd.read_csv(tmp_path / "b-B-scores.csv")
    assert_allclose(scores[["PC1", "PC2"]], result_of(scenes[0].state).points.values)
    assert main([*words, str(tmp_path / "b.pdf")]) == 1  # its numbers are there already
    assert not (tmp_path / "b.pdf").exists()


@pytest.mark.parametrize(("view", "mode"), EVERY_MODE)
def test_every_tab_has_numbers_and_a_caption(view, mode, tmp_path):
    result = result_of(small_state(view, mode))
    tables = numbers_beside(result, tmp_path / "a.png").values()
    assert tables and all(t.values(slice(0, 2)).shape[1] == len(t.columns) for t in tables)
    assert view == "palette" or f"The fit used {len(result.fitted()[0])} " in caption_of(result)


def test_options_change_words_limits_and_signs(tmp_path, capsys):
    words = [
        "--reword",
        "setosa=*I. setosa*",
        "--reword",
        r"PC2=\beta ({share})",
        "--named",
        "7",
        "--flip",
        "1",
        "--limits=-1,3,-3,3",
        "--outlines=data",
    ]
    path = tmp_path / "a.svg"
    assert main(["figure", "components", "sample:iris", *words, "-o", str(path)]) == 0
    texts = {
        text.text.strip(): text.get("font-style")
        for text in ElementTree.parse(path).iterfind(".//{*}text")
    }
    assert (texts["I. setosa"], texts["β (22.9%)"], "row 7" in texts) == ("italic", "normal", True)
    beyond = (result_of(state_of("components", "iris")).points.values[:, 0] > 1).sum()
    assert f"{beyond} points are beyond the limits." in capsys.readouterr().out
    assert main(["figure", "components", "--reword", "x=y", "-o", str(tmp_path / "b.svg")]) == 1


def test_text_from_the_data_is_never_markup():
    state = named_state(4, ["*a*", "b_{1}", r"\alpha", "d"])
    svg = figure_file(result_of(state), Paper(wording=PageText("*t*")), "svg").decode()
    assert all(f">{text}<" in svg for text in ("*a*", "b_{1}", r"\alpha", "*t*"))


def test_one_long_name_keeps_its_own_part_and_loadings_share_a_scale():
    names = [f"/data/project/mapping/run1/S{n:02}_sorted.bam" for n in range(16)]
    state, paper = named_state(16, names, features=names[:6]), Paper(SIZES["89mm"])
    result = result_of(state.set("view", "outliers"))
    plot, parts, _ = laid_out(result, paper).panes.values()
    assert plot.names.names[0].text == str(parts.pane.title)[6:] == f"…S{result.examined:02}…"
    bars = laid_out(result_of(state.set("components.mode", "loadings")), paper).panes.values()
    assert_allclose(*(pane.frame.scale for pane in bars))


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("components --limits=-2,2,-1,1", r"\(standardised\)\. \d+ points are beyond the limits"),
        ("components --mode biplot --limits=-1,1,-1,1", "arrows or bars reach beyond"),
        ("components --mode scree --parallel", "Kaiser’s rule. “Shuffled” is"),
        ("components --mode pairs --outlines hull", "--outlines has no effect in this tab"),
        ("clusters", r"K-means with K = 3, drawn on PC1 \(73.0%\)"),
        ("plane", "two features alone, sepal length"),
        ("outliers", "of the ringed row, row"),
    ],
)
def test_the_command_says_what_is_plotted_and_what_is_not(words, said, tmp_path, capsys):
    output = ["sample:iris", "--caption", "-o", str(tmp_path / "a.svg")]
    assert main(["figure", *words.split(), *output]) == 0
    assert re.search(said, capsys.readouterr().out)
