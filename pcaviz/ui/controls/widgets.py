"""Small widgets that the rest of the window is made of."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

W = TypeVar("W", bound=QWidget)


def having(widget: W, **properties: object) -> W:
    """Set Qt properties in passing. PySide's type stubs do not allow inherited ones as keywords."""
    for name, value in properties.items():
        assert widget.metaObject().indexOfProperty(name) >= 0, name
        widget.setProperty(name, value)
    return widget


def label(text: str = "", kind: str = "", wrap: bool = False) -> QLabel:
    """A label that never reads its text as markup. `kind` picks its style."""
    made = having(QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap), objectName=kind)
    if wrap:
        made.setMinimumWidth(1)
    return made


def button(text: str, action: Callable[[], object], kind: str = "") -> QPushButton:
    made = having(
        QPushButton(text.replace("&", "&&"), autoDefault=False),
        objectName=kind,
        accessibleName=text,
    )
    made.clicked.connect(lambda: action())
    return made


def check_box(text: str, checked: bool = False) -> QCheckBox:
    return having(QCheckBox(text), checked=checked, accessibleName=text)


def menu_item(menu: QMenu, text: str, action: Callable[[], object]) -> QAction:
    """Its text may hold a user's, so it has no key."""
    (made := menu.addAction(text.replace("&", "&&"))).triggered.connect(lambda: action())
    return made


def combo(name: str) -> QComboBox:
    """A drop-down list that long entries do not widen."""
    made = having(QComboBox(maxVisibleItems=20, minimumContentsLength=5), accessibleName=name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return made


def row(*parts: QWidget | None, margin: int = 0, spacing: int = 6, kind: str = "") -> QWidget:
    """Widgets side by side. None is a gap that takes the spare room."""
    return _packed(QHBoxLayout(), parts, margin, spacing, kind)


def column(*parts: QWidget | None, margin: int = 0, spacing: int = 6, kind: str = "") -> QWidget:
    return _packed(QVBoxLayout(), parts, margin, spacing, kind)


def layout_of(widget: QWidget) -> QBoxLayout:
    layout = widget.layout()
    assert isinstance(layout, QBoxLayout)
    return layout


def set_shown(widget: QWidget, shown: bool) -> None:
    """Left to itself, Qt adjusts one level of layout in each frame, and the controls jump about."""
    if widget.isHidden() == shown:
        widget.setVisible(shown)
        around = widget.parentWidget()
        while around and around.layout():
            around.updateGeometry()
            around = around.parentWidget()


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def _packed(
    layout: QBoxLayout, parts: tuple[QWidget | None, ...], margin: int, spacing: int, kind: str
) -> QWidget:
    box = having(QWidget(), objectName=kind)
    box.setLayout(layout)
    layout.setContentsMargins(*[margin] * 4)
    layout.setSpacing(spacing)
    for part in parts:
        layout.addStretch(1) if part is None else layout.addWidget(part)
    return box
