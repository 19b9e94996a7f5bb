"""The program's own font, and the system's for Chinese, which that one lacks."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

from pcaviz.drawing.theme import EM, FONT
from pcaviz.io.bundled import resource
from pcaviz.io.languages import speak, spoken
from pcaviz.text.wording import msg, tr

# Left to itself, Qt may take a font that has the Japanese forms of the characters.
CHINESE = ("Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC", "Source Han Sans SC")
NO_FONT = msg(
    "No Chinese font is installed, so pcaviz is in English. Install one, such as Noto Sans CJK."
)


@cache
def install_font() -> None:
    """Make the bundled font available to Qt. Only the first call does any work."""
    for style in ("Regular", "Bold", "Italic", "BoldItalic"):
        QFontDatabase.addApplicationFont(str(resource(f"fonts/LiberationSans-{style}.ttf")))


def font_of(bold: bool = False, size: float = 1, italic: bool = False) -> QFont:
    """Return the font of figures, at `size` times the usual size."""
    font = QFont([FONT, *_chinese()[:1]] if spoken() == "zh" else FONT)
    font.setPixelSize(round(size * EM))
    font.setBold(bold)
    font.setItalic(italic)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # same widths at any scale
    return font


def set_language_if_drawable(code: str) -> str:
    """Switch to a language, or to English if no installed font can draw it.

    Return a warning for the user in that case, and otherwise an empty string.
    """
    lacking = code == "zh" and not _chinese()
    speak("en" if lacking else code)
    return tr(NO_FONT) if lacking else ""


@cache
def _chinese() -> list[str]:
    """Return the preferred Chinese fonts that are installed, or else any that are."""
    installed = QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese)
    return [name for name in CHINESE if name in installed] or installed
