"""The left column of the window: the list of views, over the list of scenes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import (
    QApplication,
    QButtonGroup,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QVBoxLayout,
    QWidget,
)

from pcaviz.io.bundled import resource
from pcaviz.model.state.views import SECTIONS, Entry
from pcaviz.text.wording import tr
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.style import Role
from pcaviz.ui.controls.widgets import label, with_properties
from pcaviz.workspace.workspace import Workspace

WIDTH = 196
# An entry closes up to one line on a low screen, and to make room for scenes.
ONE_LINE, LEAST_TWO_LINES, FULL_HEIGHT = 22, 35, 46
ICON_CENTRE, TEXT_LEFT = 18, 36  # from an entry's left edge
SMALL_ICON, FULL_ICON = 17, 22
PURPOSE_PIXELS = 12


@safe_overrides
class EntryButton(QPushButton):
    """Shows an entry's icon, its title and, if there is room, the line that says what it is for."""

    def __init__(self, entry: Entry, action: Callable[[], object]) -> None:
        super().__init__(tr(entry.title))
        self.entry, self.purpose = entry, tr(entry.purpose)
        self.shows_purpose = True
        self._drawing = resource(f"icons/{entry.views[0]}.svg").read_text(encoding="utf-8")
        with_properties(
            self,
            objectName="view",
            checkable=True,
            accessibleName=self.text(),
            accessibleDescription=self.purpose,
            toolTip=self.purpose,
        )
        self.setMinimumHeight(ONE_LINE)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.clicked.connect(lambda: action())

    @property
    def fitted_purpose(self) -> str:
        """Return as much of the line as there is room for."""
        metrics = QFontMetrics(self._purpose_font())
        return metrics.elidedText(
            self.purpose, Qt.TextElideMode.ElideRight, self.width() - TEXT_LEFT
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the button's ground by the style sheet, and the rest in the theme's colours."""
        option, palette = QStyleOptionButton(), QApplication.palette()
        self.initStyleOption(option)
        icon_colour, title_colour, purpose_colour = (
            palette.color(Role.HighlightedText if self.isChecked() else role)
            for role in (Role.Accent, Role.WindowText, Role.PlaceholderText)
        )
        with QPainter(self) as painter:
            bevel = QStyle.ControlElement.CE_PushButtonBevel
            self.style().drawControl(bevel, option, painter, self)
            self._paint_icon(painter, icon_colour)
            line = self.fontMetrics().height()
            top = (self.height() - (2 * line if self.shows_purpose else line)) // 2
            box = QRect(TEXT_LEFT, top, self.width() - TEXT_LEFT, line)
            font = self.font()
            font.setBold(self.isChecked())
            painter.setFont(font)
            painter.setPen(title_colour)
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, self.text())
            if self.shows_purpose:
                painter.setFont(self._purpose_font())
                painter.setPen(purpose_colour)
                below = box.translated(0, line)
                painter.drawText(below, Qt.AlignmentFlag.AlignVCenter, self.fitted_purpose)

    def _paint_icon(self, painter: QPainter, colour: QColor) -> None:
        side = FULL_ICON if self.shows_purpose else SMALL_ICON
        box = QRectF(ICON_CENTRE - side // 2, (self.height() - side) // 2, side, side)
        drawing = self._drawing.replace("currentColor", colour.name())
        QSvgRenderer(drawing.encode()).render(painter, box)

    def _purpose_font(self) -> QFont:
        font = self.font()
        font.setPixelSize(PURPOSE_PIXELS)
        return font


@safe_overrides
class Navigation(QWidget):
    """Lists the entries under their headings. A click on one passes it to `go_to`."""

    def __init__(
        self, workspace: Workspace, go_to: Callable[[Entry], object], scenes: QWidget
    ) -> None:
        super().__init__()
        with_properties(self, objectName="navigation")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setFixedWidth(WIDTH)
        self._workspace = workspace
        self._group = QButtonGroup(self)
        self.buttons: list[EntryButton] = []
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 0, 6, 8)
        layout.setSpacing(1)
        for heading, entries in SECTIONS.items():
            layout.addWidget(label(tr(heading), "group"))
            for entry in entries:
                button = EntryButton(entry, partial(go_to, entry))
                layout.addWidget(button, stretch=100)  # they have first call on the height
                self._group.addButton(button)
                self.buttons.append(button)
        layout.addWidget(scenes, stretch=1)

    def refresh(self) -> None:
        """Highlight the entry on show, and make room for any scenes."""
        now = self._workspace.now
        self._group.setExclusive(not now.shows_text_slide)
        for button in self.buttons:
            button.setChecked(not now.shows_text_slide and now.state.view in button.entry.views)
        self._fit_entries()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Fit the entries to the new height."""
        self._fit_entries()

    def _fit_entries(self) -> None:
        """Give the entries two lines each if there is room for that, and otherwise one."""
        spare = self.height() - self.minimumSizeHint().height()
        needed = len(self.buttons) * (LEAST_TWO_LINES - ONE_LINE)
        has_lesson = bool(self._workspace.now.lesson)
        roomy = spare >= needed and not has_lesson
        for button in self.buttons:
            button.setMaximumHeight(ONE_LINE if has_lesson else FULL_HEIGHT)
            if button.shows_purpose != roomy:
                button.shows_purpose = roomy
                button.update()
