"""The language of the window, and of Qt's own dialogs."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from pcaviz.drawing.fonts import set_language_if_drawable
from pcaviz.io.languages import LANGUAGES, first_supported_language, spoken
from pcaviz.ui.documents.preferences import Preferences


def preferred_language(preferences: Preferences) -> str:
    """Return the language last chosen, or else the first of the system's that pcaviz has."""
    return first_supported_language([preferences.get("language"), *QLocale.system().uiLanguages()])


def use_language(code: str) -> str:
    """Switch pcaviz and Qt's dialogs to a language.

    If there is no font for it, use English and return a message for the user. Otherwise return "".
    """
    problem, app = set_language_if_drawable(code), QCoreApplication.instance()
    assert app
    translator = app.findChild(QTranslator, "pcaviz") or QTranslator(app)
    translator.setObjectName("pcaviz")
    app.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if translator.load(f"qtbase_{LANGUAGES[spoken()].locale}", folder):
        app.installTranslator(translator)
    return problem
