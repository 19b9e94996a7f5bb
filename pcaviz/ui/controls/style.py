"""The look of the window, in the colours of the figures' theme."""

from string import Template

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from pcaviz.drawing.fonts import font_of, install_font
from pcaviz.drawing.theme import Theme
from pcaviz.io.bundled import resource

TEXT_PIXELS = 14
Role = QPalette.ColorRole


def _mixed(base: str, other: str, share: float) -> str:
    """Return the colour that lies `share` of the way from `base` to `other`."""
    pairs = zip(QColor(base).getRgb(), QColor(other).getRgb(), strict=True)  # type: ignore[call-overload]
    return QColor(*(round(a + (b - a) * share) for a, b in pairs)).name()


def text_pixels_in(widget: QWidget) -> float:
    """Return the height in pixels of the smallest text of a figure that fills this widget."""
    return max(min(widget.width() / 60, widget.height() / 37), TEXT_PIXELS)


def apply_font() -> None:
    """Set the program's font and widget style. Call this before any widget is made."""
    install_font()
    font = font_of()
    font.setPixelSize(TEXT_PIXELS)
    if QApplication.font() != font:
        QApplication.setStyle("Fusion")  # the one style that takes all its colours from the palette
        QApplication.setFont(font)


def apply_theme(theme: Theme) -> str:
    """Set the program's colours, and return the style sheet for its window."""
    line = _mixed(theme.grid, theme.muted, 0.25)
    tint = _mixed(theme.paper, theme.data, 0.16)
    palette = QPalette(QColor(theme.panel), QColor(theme.panel))
    for colour, roles in (
        (theme.paper, (Role.Base, Role.HighlightedText, Role.ToolTipBase)),
        (theme.ink, (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText)),
        (theme.data, (Role.Highlight, Role.Accent, Role.Link)),
        (theme.muted, (Role.PlaceholderText,)),
        (_mixed(theme.paper, theme.ink, 0.035), (Role.AlternateBase,)),
        (line, (Role.Mid,)),
        (tint, (Role.Midlight,)),
    ):
        for role in roles:
            palette.setColor(role, colour)
    for role in (Role.WindowText, Role.Text, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, _mixed(theme.panel, theme.ink, 0.4))
    QApplication.setPalette(palette)
    sheet = Template(resource("window.qss").read_text(encoding="utf-8"))
    return sheet.substitute(
        **vars(theme),
        line=line,
        tint=tint,
        warm=_mixed(theme.paper, theme.rebuilt, 0.16),
        right=theme.legible("pc2"),
        wrong=theme.legible("pc1"),
    )
