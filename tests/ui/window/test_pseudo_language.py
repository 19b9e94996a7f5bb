"""A made-up language, longer than English, shows text that is unmarked or has no room."""

import re
from copy import copy
from dataclasses import replace
from gettext import NullTranslations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QTabBar,
    QWidget,
)

from pcaviz.drawing.area import Area
from pcaviz.drawing.surface import Surface
from pcaviz.export.figure_files import figure_image
from pcaviz.pages.page import panes_of
from pcaviz.reports.paper import Paper
from pcaviz.text.wording import ENGLISH, use_catalogue
from tests.states import EVERY_MODE, sample, small_state
from tests.ui.driver import cut_off

ACCENTED = str.maketrans("aeiouyAEIOUYbcdfghjklmnpqrstvwxz", "åéîöûýÅÉÎÖÛÝþçđƒĝĥĵķļмñρǫŕšţνŵχž")
# The samples' own words, and the names of formats.
UNTRANSLATED = re.compile(
    r"[ps]e[pt]al (?:length|width) \(cm\)|species|setosa|versicolor|virginica|Iris|Cat|MNIST digits"
    r"|[ps]e[pt]al(?: length| width)?$|^(?:length |width )?\(cm\)"  # broken over two lines
    r"|PNG|SVG|PDF|TIFF|GIF|UTF-\d+|pcaviz|\de[−+]?\d"
    r"|^&?(?:OK|Cancel|Close)$"  # Qt translates these itself
)


class Longer(NullTranslations):
    def gettext(self, message):
        parts = re.split(r"(\{\w+\})", message)
        text = "".join(part if n % 2 else part.translate(ACCENTED) for n, part in enumerate(parts))
        return re.sub(r"[A-Z]", "Ж", text) + "ü" * min(len(message) * 2 // 5, 12)

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)


@pytest.fixture(autouse=True)
def longer(monkeypatch):
    # Results are kept with their data, words and all, so these tests share none with others.
    monkeypatch.setattr("tests.states.sample", unshared)
    use_catalogue(Longer())
    yield
    use_catalogue(ENGLISH)


def unshared(key):
    content = sample(key)
    return replace(content, table=copy(content.table)) if key != "cat" else copy(content)


def english_in(texts):
    return sorted(
        {text for text in map(str, texts) if re.search(r"[A-Za-z]{2}", UNTRANSLATED.sub("", text))}
    )


def texts_in(window):
    for widget in window.findChildren(QWidget):
        if isinstance(widget, QMenu):
            yield from (widget.title(), *(action.text() for action in widget.actions()))
        elif widget.isVisible():
            yield from (widget.accessibleName(), widget.toolTip())
            if isinstance(widget, QLabel) and widget.textFormat() == Qt.TextFormat.RichText:
                yield QTextDocumentFragment.fromHtml(widget.text()).toPlainText()
            elif isinstance(widget, QLabel | QAbstractButton):
                yield widget.text()
            elif isinstance(widget, QComboBox):
                yield from map(widget.itemText, range(widget.count()))
            elif isinstance(widget, QTabBar):
                yield from map(widget.tabText, range(widget.count()))
            elif isinstance(widget, QLineEdit):
                yield widget.placeholderText()


@pytest.mark.parametrize(("view", "mode"), EVERY_MODE)
def test_every_tab_is_translated_and_fits(start, monkeypatch, view, mode):
    app = start(size=(1280, 720))
    app.workspace.commit(small_state(view, mode))
    app.settle()
    app.unfold()
    app.keys("F1")
    painted, paint = [app.result.sentence], Surface.text
    monkeypatch.setattr(Surface, "text", lambda *a, **k: (painted.append(a[3]), paint(*a, **k)))
    figure_image(app.result, Paper(dpi=40))
    assert english_in([*texts_in(app.window), *painted]) == []
    panes = panes_of(app.result, Area(0, 0, 900, 500))
    assert len(panes) == 1 or len({pane.label or pane.title for pane in panes} - {""}) == len(panes)
    side = app.window.stage.controls
    assert (app.window.width(), list(cut_off(app.window))) == (1280, [])
    assert side.widget().width() <= side.viewport().width()


@pytest.mark.parametrize("keys", ["Ctrl+E", "Ctrl+Shift+E", "Ctrl+N"])
def test_every_dialog_is_translated_and_fits(start, keys):
    app, found = start(), []
    app.workspace.commit(small_state("components", "scree"))
    app.settle()

    def look(dialog):
        found.append((english_in(texts_in(dialog)), list(cut_off(dialog))))
        QDialog.reject(dialog)

    app.expect(look)
    app.keys(keys)
    assert found == [([], [])]
