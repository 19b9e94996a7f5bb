import sys
import threading

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from pcaviz.model.data import fitting
from pcaviz.model.state import opening
from pcaviz.support.progress import checkpoint
from tests.ui.driver import LEFT

TABLE = "name,kind,a,b,c\nx,<b>u</b>,1,5,2\ny,v,2,3,\nz,v,4,4,1\nw,v,8,1,7\n"


def headings(app):
    model = app.find("Table preview").model()
    titles = (model.headerData(n, Qt.Orientation.Horizontal) for n in range(model.columnCount()))
    return [title.removesuffix(" ▼") for title in titles]


def test_a_sample_opens_from_the_gallery_in_its_own_view(start):
    app = start()
    app.click("Data")
    gallery = app.find("Samples")
    card = gallery.findItems("Wine", Qt.MatchFlag.MatchStartsWith)[0]
    QTest.mouseClick(gallery.viewport(), LEFT, pos=gallery.visualItemRect(card).center())
    app.settle()
    assert (app.state.view, app.result.dataset.values.shape) == ("components", (178, 13))


def test_the_preview_shows_roles_and_lets_them_change(start, write):
    app = start()
    app.expect(path := write(TABLE))
    app.keys("Ctrl+O")
    app.click("Data")
    assert headings(app) == [
        "name\nrow names",
        "kind\nlabel",
        "a\nfeature",
        "b\nfeature",
        "c\nfeature",
    ]
    assert app.window.files.preferences.recent() == [path]
    app.set_role(3, "Left out")
    app.choose("Label", "c")
    assert headings(app)[1:] == ["kind\ntext", "a\nfeature", "b\nunused", "c\nlabel"]


def test_one_click_fills_in_the_gaps(start, write):
    app = start()
    app.drop(write(TABLE))
    assert "3 of 4 rows" in app.window.status.line.text()
    app.click("Estimate by PCA")
    assert (app.state.data.subset.missing, len(app.result.dataset)) == ("pca", 4)
    assert np.argwhere(app.result.dataset.estimated).tolist() == [[1, 2]]


def test_a_bad_file_is_named_and_what_was_open_stays_open(start, write):
    app = start()
    before = app.result
    name = "&amp;flat.csv" if sys.platform == "win32" else "<i>flat.csv"  # which it forbids
    app.drop(write("a,b\n1,5\n1,5\n1,5", name))
    assert app.message == f"{name}: Nothing varies: every row has the same values."
    assert app.result is before
    assert all(
        label.textFormat() == Qt.TextFormat.PlainText
        for label in app.window.centralWidget().findChildren(QLabel)
    )


@pytest.mark.parametrize(
    ("content", "answer", "values"),
    [
        ("a;b\n1.234;5\n2.500;7", "Decimal comma", [[1234, 5], [2500, 7]]),
        ("a,b\n1,\n,2\n3,4", "Fill in column means", [[1, 3], [2, 2], [3, 4]]),
        ("a,b\n1,2\noops,3\n3,4", "Treat it as missing", [[1, 2], [3, 4]]),
    ],
)
def test_a_doubtful_file_waits_for_the_users_choice(start, write, content, answer, values):
    app = start()
    app.drop(write(content))
    assert app.state.data.table.sample == "cloud"
    app.click(answer)
    assert (app.result.dataset.values.tolist(), app.message) == (values, "")


def test_a_file_is_put_right_in_the_import_preview(start, write):
    app = start()
    app.drop(write(",s1,s2,s3\nbox,a,a,b\ng1,1,2,4\nsite,p,q,q\ng2,5,3,3\ng3,2,2,9\n"))
    app.click("Import preview")
    assert headings(app)[1] == "s1\nfeature"
    assert app.state.table.table.sample == "cloud"
    app.click("Samples are in columns")
    assert (app.result.dataset.features, app.state.pending) == (["g1", "g2", "g3"], None)
    app.click("Import settings")
    app.choose("Separator", "Tab")
    assert "No numbers" in app.message
    assert app.find("Table preview").model().index(2, 0).data() == "g1,1,2,4"
    app.click("Discard it")
    assert app.message == ""
    assert app.result.dataset.features == ["g1", "g2", "g3"]


def test_any_table_can_be_declared_an_image_set(start, tmp_path):
    np.save(path := tmp_path / "a.npy", np.random.default_rng(0).random((5, 20)))
    app = start()
    app.drop(path)
    app.click("Data")
    app.choose("Each row is", "5×4, by rows")
    app.click("Reconstruct")
    assert (app.result.shape.width, app.state.data.preparation.standardized) == (5, False)


def test_pasting_cells_and_a_picture(start):
    app = start()
    QApplication.clipboard().setText("a\tb\n1,5\t2\n3\t4\n0\t9\n")
    app.keys("Ctrl+V")
    assert app.result.dataset.values.tolist() == [[1.5, 2], [3, 4], [0, 9]]
    (image := QImage(5, 3, QImage.Format.Format_RGB32)).fill(0x102030)
    QApplication.clipboard().setImage(image)
    app.keys("Ctrl+V")
    assert app.result.picture.palette.colours.tolist() == [[16, 32, 48]]


@pytest.fixture
def gate(monkeypatch):
    """Makes a function wait, as slow work would, until the gate is opened."""
    opened = threading.Event()

    def slow(module, name, heeds_cancel=True):
        real = getattr(module, name)

        def waiting(*arguments):
            checkpoint(0.5)
            assert threading.current_thread() is not threading.main_thread()
            while not opened.wait(0.005):
                checkpoint(0.5) if heeds_cancel else None
            return real(*arguments)

        monkeypatch.setattr(module, name, waiting)
        return opened

    yield slow
    opened.set()


def test_a_slow_load_shows_progress_and_can_be_cancelled(start, write, gate):
    app = start()
    gate(opening, "read")
    app.drop(write(TABLE), settle=False)
    app.wait(app.window.status.busy.isVisible)
    assert app.find("Progress").value() == 50
    app.click("Cancel")
    assert (app.result.state.data.table.sample, app.window.status.busy.isVisible()) == (
        "cloud",
        False,
    )


def test_a_cancelled_fit_goes_back_and_its_late_result_never_shows(start, gate):
    app = start("reconstruct", "mnist", {"data.subset.count": 77})
    before, opened = app.result, gate(fitting, "solve", heeds_cancel=False)
    app.click("Standardise", settle=False)
    app.wait(app.window.status.busy.isVisible)
    app.click("Cancel")
    opened.set()
    QTest.qWait(200)
    assert app.result is before
    assert app.find("Centre only").isChecked()


def test_save_figure_copy_and_export_results(start, tmp_path):
    app = start("components", "iris")

    def choose(dialog):
        app.choose("Size", "One column, 3.5 in", dialog)
        app.find("Dots per inch", within=dialog).setValue(100)
        dialog.accept()

    app.expect(choose, tmp_path / "figure")
    app.click("Save figure…", "Copy")
    with Image.open(tmp_path / "figure.png") as image:
        assert image.size == (350, 350)
    assert QApplication.clipboard().image().width() == 350
    app.expect("Export…", tmp_path / "scores.csv")
    app.keys("Ctrl+Shift+E", "Ctrl+Shift+C")
    assert (
        (tmp_path / "scores.csv")
        .read_text("utf-8-sig")
        .startswith("row,species,PC1,PC2\n1,setosa,-2.257141")
    )
    assert QApplication.clipboard().text().startswith("import numpy as np")


def test_plane_exports_the_pca_that_it_shows(start, tmp_path):
    app = start("plane", "iris")
    app.click("More", "Flip PC1")
    app.expect("Export…", path := tmp_path / "scores.npz")
    app.keys("Ctrl+Shift+E")
    with np.load(path) as saved:
        assert saved["data"] == pytest.approx(app.result.points.values @ app.result.plane.axes.T)
    assert "2 of 4 features" in app.window.status.line.text()


def test_unsaved_work_that_is_replaced_can_be_brought_back(start, write):
    app = start()
    app.poke("plane", (10, 2), double=True)
    app.drop(write(TABLE))
    app.click("Bring it back")
    assert len(app.result.dataset) == 41
