"""Whole analyses by pointing and clicking."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QPushButton, QWidget

from pcaviz import fit_pca
from pcaviz.cli import main
from pcaviz.core.preparation import Preparation
from pcaviz.drawing.marks import Arrow, Line
from pcaviz.drawing.names import Names
from pcaviz.lessons.lesson_file import read_lesson
from pcaviz.model.results.base import result_of
from tests.ui.driver import LEFT, RIGHT

RANDOM = np.random.default_rng(1)
NAMES = pd.Index([f"s{n}" for n in range(40)], name="name")
FACTORS = RANDOM.normal(size=(40, 2))
ITEMS = pd.DataFrame(
    np.tile(FACTORS, 6) * np.tile([1, 0.8], 6) + 0.4 * RANDOM.normal(size=(40, 12)), NAMES
).add_prefix("item ")
SHEET = pd.DataFrame(
    {
        "tissue": [*"uv"] * 20,
        "batch": [*"aabbcccc"] * 5,
        "age": range(20, 60),
        "secret": NAMES + "!",
    },
    NAMES,
)
WAVES = np.arange(400, 520, 2)
SPECTRA = pd.DataFrame(
    np.sin(WAVES / 20 + FACTORS[:, :1] / 5) * (3 + FACTORS[:, 1:] / 2)
    + RANDOM.normal(size=(40, 60)) / 300,
    NAMES,
    [f"{wave} nm" for wave in WAVES],
)


@pytest.fixture
def opened(start, write):
    def opened(frame, view="Components"):
        app = start()
        app.drop(write(frame.to_csv()))
        app.click(view)
        return app

    return opened


def marks(app, pane, kind):
    return [mark for mark in app.canvas.page.panes[pane].pane.marks if isinstance(mark, kind)]


def column(app, number, count=None):
    model = app.find("Table of results").model()
    return [model.index(row, number).data() for row in range(count or model.rowCount())]


def test_a_row_is_left_out_by_a_right_click_with_no_flip_and_undo_brings_it_back(opened):
    # Without its first row, the largest loading changes sides, and with it the usual sign.
    line = np.arange(-5.0, 6)
    frame = pd.DataFrame(
        {"a": [9, *line], "b": [0, *(-1.02 * line + line % 2 / 9)], "c": [0, *line % 3]}, NAMES[:12]
    )
    app = opened(frame)
    app.workspace.set("data.preparation.scale", "center")
    app.settle()
    before = app.result
    app.poke("scores", before.points.values[0], RIGHT)
    app.pick("Leave out s0")
    usual = fit_pca(frame[1:])
    assert_allclose(app.result.pca.components[0], -usual.components[0])
    assert app.result.pca.components[0] @ before.pca.components[0] > 0.9
    assert app.hover("scores", app.result.points.values[-1])[:2] == ["s0", "left out"]
    app.keys("Ctrl+Z")
    assert_allclose(app.result.points.values, before.points.values)


def test_a_lasso_in_one_cell_of_pairs_selects_rows_that_can_be_left_out_and_put_back(opened):
    app = opened(ITEMS)
    app.tab("Pairs")
    wanted = np.flatnonzero(app.result.layers[0].values[:, 0] < 0.7)
    app.drag("pairs", (0.03, 2.03), (0.7, 2.03), (0.7, 2.97), (0.03, 2.97))
    assert app.result.selected_places.tolist() == wanted.tolist()
    app.poke("pairs", (2.5, 2.5), RIGHT)
    app.pick(f"Leave out these {len(wanted)} rows")
    assert len(app.result.dataset) == 40 - len(wanted)
    app.click("Put back the rows left out")
    assert len(app.result.dataset) == 40


def test_a_supplementary_column_is_a_dashed_arrow_and_the_number_of_arrows_can_be_chosen(opened):
    app = opened(ITEMS, "Data")
    app.set_role(1, "Supplementary")
    app.click("Components")
    app.tab("Circle")
    app.type("Arrows", "3")
    arrows = marks(app, "circle", Arrow)
    assert [arrow.dashed for arrow in arrows] == [False, False, False, True]
    assert_allclose(arrows[-1].end, np.corrcoef(ITEMS["item 0"], app.result.points.values.T)[0, 1:])


def test_a_sheet_gives_colours_and_shapes_and_only_what_is_on_show_is_saved(
    opened, write, tmp_path
):
    app = opened(ITEMS, "Data")
    app.tab("Prepare")
    app.expect(write(SHEET[:0:-1].to_csv(), "sheet.csv"))
    app.click("Join annotations…")
    assert app.message.splitlines() == [
        "Joined sheet.csv by matching its column “name” with “name” in the data.",
        "1 row is not in sheet.csv, and has no annotations: s0.",
    ]
    app.click("Components")
    app.choose("Colour by", "age")
    app.click("More")
    app.choose("Shape by", "batch")
    pane = app.canvas.page.panes["scores"].pane
    assert (pane.bar.title, pane.bar.low, pane.bar.high) == ("age", 21, 59)
    assert [str(key.text) for key in pane.legend] == ["batch", "a", "b", "c", "(none)", "no value"]
    app.expect(tmp_path / "work", "Leave them out")
    app.keys("Ctrl+S")
    saved = read_lesson(tmp_path / "work.pcaviz").screen
    assert saved.data.table.columns[-3:] == ("tissue", "batch", "age")
    assert result_of(saved).colouring.shapes.counts().tolist() == [9, 10, 20, 1]


def test_a_dropped_sheet_is_offered_as_annotations_and_outlasts_a_reload(opened, write):
    app = opened(ITEMS)
    app.drop(write(SHEET[["tissue"]].to_csv(), "sheet.csv"))
    app.click("Join it as annotations", "More")
    app.type("Find a row", "S7")
    app.keys("Ctrl+Backspace")
    write(ITEMS[::-1].to_csv())
    app.wait(lambda: "changed on the disk" in app.message)
    app.breathe()
    app.expect("Replace")
    app.click("Reload it")
    assert app.result.dataset.labels[0] == "v"
    assert app.result.all_rows.name_of(39) == "s7"


@pytest.mark.parametrize("view", ["Components", "Plane"])
def test_a_measure_that_is_the_label_gets_a_colour_bar(opened, view):
    app = opened(ITEMS.join(SHEET["age"]), "Data")
    app.choose("Label", "age")
    app.click(view)
    pane = next(iter(app.canvas.page.panes.values())).pane
    assert (pane.bar.title, len(pane.legend) < 5) == ("age", True)


def test_a_logarithm_of_zero_offers_its_way_out(opened):
    app = opened(ITEMS.abs().round(), "Data")
    app.tab("Prepare")
    app.click("Other steps")
    app.choose("Transform", "Logarithm")
    assert "is 0 for “s0”" in app.message
    app.click("Take the logarithm of 1 + x")
    assert_allclose(app.result.dataset.values, np.log1p(ITEMS.abs().round()))
    assert not app.message


def test_spectra_from_the_suggestion_to_next_weeks_samples(opened, write, tmp_path):
    spectra = SPECTRA.copy()
    spectra.loc["s5", "450 nm"] += 0.2
    app = opened(spectra[:30])
    assert app.state.data.preparation.transform == "none"
    app.click("Suggested step")
    assert app.state.data.preparation == Preparation(transform="snv", scale="center")
    app.tab("Loadings")
    assert marks(app, "pc1", Line)[0].points[:, 0].tolist() == WAVES.tolist()
    app.click("Outliers")
    app.poke("outliers", app.result.points.values[4])
    assert str(app.canvas.page.panes["q"].pane.title) == "Q of s4"
    app.slide(1)
    app.poke("outliers", app.result.points.values[5])
    assert WAVES[app.result.parts[:, 1].argmax()] == 450
    beyond = app.result.fitted_beyond
    app.click("Leave out all beyond a limit")
    assert app.state.data.subset.left_out.rows.tolist() == beyond.tolist()
    app.expect(write(spectra[30:].assign(owner="someone").to_csv(), "new.csv"))
    app.click("Place new rows…")
    app.expect(tmp_path / "work")
    app.keys("Ctrl+S")
    saved = read_lesson(tmp_path / "work.pcaviz").screen
    assert (len(app.result.all_rows), "owner" in saved.data.projected.columns) == (40, False)
    assert_allclose(result_of(saved).points.values, app.result.points.values)


def test_a_survey_from_parallel_analysis_to_a_sorted_table(opened):
    app = opened(ITEMS)
    app.tab("Scree")
    app.slide(5)
    app.click("Parallel analysis", "Keep that many", "Results")
    assert (app.state.data.k, float(app.readout("KMO")) > 0.8) == (2, True)
    app.choose("Rotation", "Varimax")
    app.tab("Features")
    odd = [int(name.split()[1]) % 2 for name in column(app, 0)]
    assert odd == [0] * 6 + [1] * 6
    model = app.find("Table of results").model()
    faded = [model.index(0, n).data(Qt.ItemDataRole.ForegroundRole) is not None for n in (1, 2)]
    assert faded == [False, True]
    app.click("Copy methods paragraph")
    assert (
        "indicated 2 components" in (said := QApplication.clipboard().text()) and "varimax" in said
    )
    app.click("Components")
    for tab in ("Scores", "Biplot", "Circle", "Loadings", "Pairs", "3D"):
        app.tab(tab)
        assert str(app.result.basis.title(app.result.axes[0])).startswith("RC1 (")


def test_a_table_sorts_copies_and_saves_as_it_is_on_show(opened, tmp_path):
    app = opened(ITEMS.rename({"s1": "=<b>"}), "Results")
    app.tab("Rows")
    header = app.find("Table of results").horizontalHeader()
    for section, first in ((0, ["=<b>", "s0", "s2"]), (0, ["s39", "s38", "s37"])):
        QTest.mouseClick(
            header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(section) + 20, 9)
        )
        app.settle()
        assert column(app, 0, 3) == first
    app.keys("Ctrl+C")
    content = QApplication.clipboard().mimeData()
    copied = pd.read_csv(io.StringIO(content.text()), sep="\t")
    assert (copied["name"].iloc[-1], "&lt;b&gt;</td>" in content.html()) == ("'=<b>", True)
    app.expect(tmp_path / "rows.csv")
    app.click("Save table…")
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "rows.csv"), copied)
    app.expect(tmp_path / "all")
    app.click("Save all as a workbook…")
    assert openpyxl.load_workbook(tmp_path / "all.xlsx")["Rows"].max_row == 41


def test_the_probe_shows_the_picture_of_an_empty_spot(start):
    app = start("components", "mnist", {"data.subset.count": 50})
    pca, (_, right, _, top) = app.result.pca, app.canvas.page.panes["scores"].frame.box
    assert app.hover("scores", (0.97 * right, 0.97 * top)) == ["This spot"]
    probe = app.canvas.overlay["scores"][0]
    rebuilt = pca.inverse_transform(probe.at).clip(0, 255).reshape(28, 28)
    assert np.abs(probe.picture[..., 0] - rebuilt).max() <= 0.5


def test_classify_chooses_its_features_by_the_training_rows_alone(opened):
    app = opened(ITEMS.join(SHEET["tissue"]), "Classify")
    frame = ITEMS.copy()
    frame.iloc[app.result.split.test.rows[0], 1] = 50
    app = opened(frame.join(SHEET["tissue"]), "Data")
    app.tab("Prepare")
    app.click("Other steps")
    app.type("Most variable", "3")
    assert "item 1" in app.result.dataset.features
    app.click("Classify")
    assert "item 1" not in app.result.split.test.features == app.result.split.training.features


def test_iris_gets_no_control_that_it_has_no_use_for(start):
    app = start("components", "iris")
    app.tab("Biplot")

    def in_sight():
        controls = app.window.stage.controls.findChildren(QWidget)
        return {control.accessibleName() for control in controls if control.isVisible()}

    assert "Rotation" not in in_sight()
    app.click("More")
    assert not in_sight() & {"Shape by", "Find a row", "Arrows", "Most variable"}
    assert len([b for b in app.window.status.findChildren(QAbstractButton) if b.isVisible()]) == 2


def test_a_saved_lesson_remembers_its_gap_codes_and_what_they_left_out(start, write, tmp_path):
    frame = ITEMS.round(2)
    frame.iloc[[3, 4, 38], 0] = 999
    app = start()
    app.drop(write(frame[:36].to_csv()))
    app.click("Yes, it is missing", "Outliers")
    app.expect(tmp_path / "work", "Leave them out")
    app.keys("Ctrl+S")
    app = start()
    app.drop(tmp_path / "work.pcaviz")
    app.expect(write(frame[36:].to_csv(), "new.csv"))
    app.click("Place new rows…", "Results", "Copy methods paragraph")
    assert app.message == "1 new row has missing values, and is not placed: s38."
    assert "2 rows with missing values were excluded" in QApplication.clipboard().text()


def test_a_corrected_sheet_replaces_the_first_and_a_small_studys_measure_gets_a_bar(opened, write):
    app = opened(ITEMS[:8], "Data")
    app.tab("Prepare")
    for sheet in (SHEET, SHEET.assign(tissue=[*"xy"] * 20, age=SHEET["age"] + 1)):
        app.expect(write(sheet.to_csv(), "sheet.csv"))
        app.click("Join annotations…")
    app.click("Components")
    assert (len(app.state.data.table.columns), app.result.dataset.labels.names) == (17, ["x", "y"])
    app.choose("Colour by", "age")
    assert app.canvas.page.panes["scores"].pane.bar.low == 21


def test_the_suggestion_for_spectra_keeps_a_reference_value_out_of_them(opened):
    app = opened(SPECTRA.join(SHEET["age"]))
    assert "perhaps supplementary: age." in app.result.status.notes[-1]
    app.click("Suggested step")
    assert (len(app.result.dataset.features), app.result.supplementary.names) == (60, ["age"])


def test_the_names_stay_in_sight_when_a_table_is_scrolled(opened):
    app = opened(ITEMS, "Results")
    app.slide(8)
    app.tab("Features")
    table = app.find("Table of results")
    table.horizontalScrollBar().setValue(9)
    assert table.verticalHeader().isVisible()
    assert table.model().headerData(2, Qt.Orientation.Vertical) == "item 2"
    app.tab("Rows")
    assert (table.horizontalScrollBar().value(), table.verticalHeader().isVisible()) == (0, False)


def test_a_short_table_and_the_gallery_grow_with_the_window(start):
    sizes = []
    for size in ((1024, 768), (1920, 1080)):
        app = start("results", "iris", size=size)
        table = app.find("Table of results")
        assert table.horizontalScrollBar().maximum() == 0
        text = table.font().pixelSize(), app.window.stage.control.slider.font().pixelSize()
        app.click("Data")
        app.tab("Samples")
        assert app.find("Samples").currentItem().text().startswith("Iris")
        sizes.append([*text, app.find("Samples").iconSize().width()])
    assert (np.divide(*sizes) < 0.8).all()


GENES = pd.DataFrame(
    RANDOM.poisson(RANDOM.lognormal(3, 2, 700) * RANDOM.lognormal(0, 0.3, (40, 700))), NAMES
).rename(columns=lambda n: f"g{n * 37 % 701}")


def test_the_suggestion_for_counts_is_the_whole_usual_preparation(opened):
    app = opened(GENES)
    app.click("Suggested step")
    usual = Preparation(transform="log-cpm", most_variable=500, scale="center")
    assert app.state.data.preparation == usual


def test_each_component_shows_its_own_leading_loadings(opened):
    app = opened(GENES)
    app.tab("Loadings")
    for side, name in enumerate(("pc1", "pc2")):
        pane = app.canvas.page.panes[name].pane
        names = [text for _, text in pane.y.ticks]
        leaders = np.argsort(-np.abs(app.result.loadings[:, side]))[: len(names)]
        assert names == list(GENES.columns[leaders])
        assert list(map(str, pane.caption)) == [f"The {len(names)} largest of 700"]


def test_a_biplots_arrows_represent_both_axes(opened):
    # Forty features share PC1, so each has a shorter arrow than any of the sixteen on PC2.
    values = np.repeat(FACTORS, [40, 16], axis=1) + 0.1 * RANDOM.normal(size=(40, 56))
    app = opened(pd.DataFrame(values, NAMES).rename(columns=lambda n: f"v{n * 5 % 57}"))
    app.tab("Biplot")
    along_x = [abs(x) > abs(y) for x, y in (a.end for a in marks(app, "scores", Arrow))]
    assert (len(along_x), sum(along_x)) == (15, 8)


def test_supplementary_columns_are_drawn_and_named_when_the_data_is_only_centred(opened):
    beside = pd.DataFrame({"smokes": [*"yn"] * 20, "drinks": [*"yynn"] * 10}, NAMES)
    app = opened(ITEMS.join(beside).assign(mass=5000 + 300 * FACTORS[:, 0]))
    app.workspace.commit(
        app.state.set("table", app.state.data.with_role([13, 14, 15], "supplementary"))
    )
    app.click("More", "Centre only")
    app.tab("Biplot")
    lengths = {dashed: [] for dashed in (False, True)}
    for arrow in marks(app, "scores", Arrow):
        lengths[arrow.dashed].append(np.hypot(*arrow.end))
    assert lengths[True] == [pytest.approx(max(lengths[False]))]
    names = {name.text for name in marks(app, "scores", Names)[0].names}
    assert {"mass", "smokes: y", "smokes: n", "drinks: y", "drinks: n"} <= names


def test_headings_say_what_kind_of_loading_is_on_show(opened):
    app = opened(ITEMS, "Results")
    app.tab("Features")
    assert app.result.shown.headings[1] == "loading PC1 (eigenvector)"
    app.choose("Rotation", "Varimax")
    assert (app.result.shown.headings[1], app.result.shown.keys[1]) == (
        "loading RC1 (correlation)",
        "RC1",
    )
    app.click("Components")
    app.tab("Loadings")
    assert str(app.canvas.page.panes["pc1"].pane.x.title) == "loading (correlation)"


def test_no_button_moves_when_rows_are_left_out_and_put_back(opened):
    app = opened(ITEMS, "Outliers")

    def places():
        buttons = app.window.stage.panel.form.widget.findChildren(QPushButton)
        plain = (button for button in buttons if button.isVisible() and not button.objectName())
        return {button.text(): button.mapTo(app.window, QPoint()).y() for button in plain}

    for name in ("Leave out all beyond a limit", "Put back the rows left out"):
        before = places()
        app.click(name)
        assert before.items() <= places().items()


def test_a_workbook_of_more_genes_than_a_sheet_has_columns(write, tmp_path):
    np.save(tmp_path / "wide.npy", RANDOM.normal(size=(6, 16_500)))
    book, table = tmp_path / "all.xlsx", tmp_path / "clusters.csv"
    words = ["--keep", "1", "--workbook", str(book), "--cluster-table", str(table)]
    assert main(["pca", str(tmp_path / "wide.npy"), *words]) == 0
    turned = pd.read_excel(book, "Clusters", index_col=0, engine="openpyxl")
    straight = pd.read_csv(table, index_col=0)
    assert list(turned.index) == list(straight.columns)
    assert_allclose(turned, straight.T)
