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


def with_properties(widget: W, **properties: object) -> W:
    """Set Qt properties on a widget, and return it.

    PySide's type stubs do not allow inherited properties as keywords of a constructor.
    """
    for name, value in properties.items():
        assert widget.metaObject().indexOfProperty(name) >= 0, name
        widget.setProperty(name, value)
    return widget


def label(text: str = "", kind: str = "", wrap: bool = False) -> QLabel:
    """Return a label that never reads its text as markup. `kind` picks its style in window.qss."""
    made = with_properties(
        QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap), objectName=kind
    )
    if wrap:
        made.setMinimumWidth(1)
    return made


def button(text: str, action: Callable[[], object], kind: str = "") -> QPushButton:
    """Return a button that calls `action` with no arguments.

    `kind` picks its style in window.qss.
    """
    made = with_properties(
        QPushButton(text.replace("&", "&&"), autoDefault=False),
        objectName=kind,
        accessibleName=text,
    )
    made.clicked.connect(lambda: action())
    return made


def check_box(text: str, checked: bool = False) -> QCheckBox:
    return with_properties(QCheckBox(text), checked=checked, accessibleName=text)


def check_state(checked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if checked else Qt.CheckState.Unchecked


def menu_item(menu: QMenu, text: str, action: Callable[[], object]) -> QAction:
    """Add an item that calls `action`. An "&" is shown as it is, since the text may be a user's."""
    made = menu.addAction(text.replace("&", "&&"))
    made.triggered.connect(lambda: action())
    return made


def combo(name: str) -> QComboBox:
    """Return a drop-down list that long entries do not widen. `name` is for screen readers."""
    made = with_properties(
        QComboBox(maxVisibleItems=20, minimumContentsLength=5), accessibleName=name
    )
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return made


def row(*parts: QWidget | None, margin: int = 0, spacing: int = 6, kind: str = "") -> QWidget:
    """Return a widget that holds the parts side by side.

    None is a gap that takes the spare room.
    """
    return _box_of(QHBoxLayout(), parts, margin, spacing, kind)


def column(*parts: QWidget | None, margin: int = 0, spacing: int = 6, kind: str = "") -> QWidget:
    """Return a widget that stacks the parts. None is a gap that takes the spare room."""
    return _box_of(QVBoxLayout(), parts, margin, spacing, kind)


def layout_of(widget: QWidget) -> QBoxLayout:
    """Return the box layout of a row or column."""
    layout = widget.layout()
    assert isinstance(layout, QBoxLayout)
    return layout


def set_shown(widget: QWidget, shown: bool) -> None:
    """Show or hide a widget, and update all the layouts around it at once.

    Left to itself, Qt adjusts one level of layout in each frame, and the controls jump about.
    """
    if widget.isHidden() == shown:
        widget.setVisible(shown)
        around = widget.parentWidget()
        while around and around.layout():
            around.updateGeometry()
            around = around.parentWidget()


def clear(layout: QLayout) -> None:
    """Empty a layout, and delete its widgets."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def _box_of(
    layout: QBoxLayout, parts: tuple[QWidget | None, ...], margin: int, spacing: int, kind: str
) -> QWidget:
    """Return a new widget that holds the parts in this layout."""
    box = with_properties(QWidget(), objectName=kind)
    box.setLayout(layout)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        else:
            layout.addWidget(part)
    return box
