"""The look of the window, in the colours of the figures' theme."""

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from pcaviz.figures.drawing.brush import font_of, install_font
from pcaviz.figures.drawing.theme import Theme

TEXT_PIXELS = 14
Role = QPalette.ColorRole

SHEET = """
#side, #navigation, QStatusBar, QMenuBar {{ background: {panel}; }}
#stage, #gallery {{ background: {paper}; border: 0; }}
QScrollArea, #scenes {{ background: transparent; border: 0; }}
#scrolled {{ background: {panel}; }}
QStatusBar::item {{ border: 0; }}
QLabel#quiet, QLabel#group {{ color: {muted}; }}
QLabel#group {{ font-weight: bold; padding: 10px 0 2px 6px; }}
QLabel#heading, QLabel#figure {{ font-weight: bold; }}
QLabel#help {{ background: {tint}; padding: 10px 14px; }}
QLabel#preview {{ background: #8a919e; }}
#readouts {{ background: {paper}; border: 1px solid {line}; border-radius: 8px; }}
#messages {{ background: {warm}; border-bottom: 2px solid {rebuilt}; }}
QPushButton {{ background: {paper}; border: 1px solid {line}; border-radius: 6px; padding: 5px 10px; outline: 0; }}
QPushButton:hover, QPushButton:focus {{ border-color: {data}; }}
QPushButton:pressed, QPushButton:checked {{ background: {tint}; border-color: {data}; }}
QPushButton:disabled {{ color: {line}; }}
QPushButton#primary {{ background: {data}; border-color: {data}; color: {paper}; font-weight: bold; }}
QPushButton#primary:focus {{ border-color: {ink}; }}
QPushButton#segment {{ padding: 5px 2px; }}
QPushButton#view {{ background: none; border-color: transparent; text-align: left; padding: 6px 14px; }}
QPushButton#view:hover, #scenes::item:hover, #gallery::item:hover {{ background: {tint}; }}
QPushButton#view:checked {{ background: {data}; color: {paper}; font-weight: bold; }}
QPushButton#view:focus {{ border-color: {ink}; }}
QPushButton#fold {{ background: none; border-color: transparent; text-align: left; padding: 3px 0; font-weight: bold; }}
QPushButton#link {{ background: none; border-color: transparent; color: {data}; padding: 1px 4px; }}
QPushButton#fold:focus, QPushButton#link:focus {{ color: {data}; text-decoration: underline; }}
#scenes::item {{ padding: 4px; border-radius: 6px; }}
#gallery::item {{ border-radius: 8px; padding-top: 6px; }}
#scenes::item:selected, #gallery::item:selected {{ background: {tint}; color: {ink}; }}
QTabBar {{ qproperty-drawBase: 0; }}
QTabBar::tab {{ color: {muted}; padding: 9px 11px; border: 0; border-bottom: 3px solid transparent; }}
QTabBar::tab:hover {{ color: {ink}; }}
QTabBar::tab:selected {{ color: {ink}; border-color: {data}; }}
#tabs {{ border-bottom: 1px solid {grid}; }}
QTableView {{ border: 0; }}
QHeaderView::section {{ background: {panel}; border: 0; padding: 4px 8px; }}
QProgressBar {{ background: {line}; border: 0; border-radius: 5px; }}
QProgressBar::chunk {{ background: {data}; border-radius: 5px; }}
"""


def _mixed(base: str, other: str, share: float) -> str:
    pairs = zip(QColor(base).getRgb(), QColor(other).getRgb(), strict=True)  # type: ignore[call-overload]
    return QColor(*(round(a + (b - a) * share) for a, b in pairs)).name()


def apply_font() -> None:
    """Call this before any widget is made."""
    install_font()
    font = font_of()
    font.setPixelSize(TEXT_PIXELS)
    if QApplication.font() != font:
        QApplication.setStyle("Fusion")  # the one style that takes all its colours from the palette
        QApplication.setFont(font)


def apply_theme(theme: Theme) -> str:
    """Set the program's colours, and return the style sheet for its window."""
    line, tint = _mixed(theme.grid, theme.muted, 0.25), _mixed(theme.paper, theme.data, 0.16)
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
    return SHEET.format(
        **vars(theme), line=line, tint=tint, warm=_mixed(theme.paper, theme.rebuilt, 0.16)
    )
