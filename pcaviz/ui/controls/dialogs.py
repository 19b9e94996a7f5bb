"""Small dialogs."""

import traceback
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QMessageBox,
    QPlainTextEdit,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from pcaviz import __version__
from pcaviz.io.bundled import resource
from pcaviz.text.wording import msg, tr
from pcaviz.ui.controls.widgets import button, label, with_properties

Buttons = QDialogButtonBox.StandardButton
OTHER_KEYS = {  # those that are in no menu
    msg("Move between controls"): msg("Tab"),
    msg("While presenting a lesson: Next, Back"): msg("Arrows, Space"),
    msg("While reading a lesson: take a choice"): msg("A to H"),
    msg("Move the main slider"): msg("Left, Right, Home, End"),
    msg("In the figure: move a pointer"): msg("Arrows (Shift for small moves)"),
    msg("In the figure: take hold, or let go"): msg("Space bar"),
    msg("In the figure: add, or delete"): msg("Return, Delete"),
    msg("In the figure: zoom"): msg("Plus, Minus"),
}


def ask(parent: QWidget, title: str, fields: dict[str, QWidget], verb: str) -> bool:
    """Show captioned fields in a modal dialog, and return whether the button `verb` was pressed.

    The caller can read the fields until it next returns to the event loop.
    """
    dialog = with_properties(QDialog(parent), windowTitle=title)
    layout = QFormLayout(dialog)
    for caption, field in fields.items():
        field.setAccessibleName(caption.strip() or field.accessibleName())
        layout.addRow(caption, field)
    buttons = QDialogButtonBox(Buttons.Cancel)
    layout.addRow(buttons)
    buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    accepted = bool(dialog.exec())
    dialog.deleteLater()
    return accepted


def choose(parent: QWidget, title: str, text: str, *answers: str) -> str:
    """Ask a question, and return the answer that was clicked, or "" for Cancel.

    The first answer is the default.
    """
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0])
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    return next((text for text, made in zip(answers, buttons, strict=True) if made is clicked), "")


def show_about(parent: QWidget) -> None:
    credits = resource("CREDITS.md").read_text(encoding="utf-8").replace("# ", "## ", 1)
    motto = tr("PCA and K-means, made visible.")
    _show_markdown(parent, tr("About pcaviz"), f"# pcaviz {__version__}\n\n{motto}\n\n{credits}")


def show_shortcuts(parent: QWidget, actions: Iterable[QAction]) -> None:
    """Show a table of the actions' keys, and of the keys that are in no menu."""
    native = QKeySequence.SequenceFormat.NativeText
    keys = {
        action.text().replace("&", "").rstrip("…"): action.shortcut().toString(native)
        for action in actions
    }
    keys |= {tr(name): tr(key) for name, key in OTHER_KEYS.items()}
    rows = [f"| {name} | `{key}` |" for name, key in keys.items() if key]
    head = "| {} | {} |".format(tr("To"), tr("Press"))
    _show_markdown(parent, tr("Keyboard shortcuts"), "\n".join([head, "|---|---|", *rows]))


def show_exception(parent: QWidget, error: BaseException) -> None:
    """Tell the user of an unexpected error, with its traceback to copy."""
    details = f"pcaviz {__version__}\n{''.join(traceback.format_exception(error))}"
    text = with_properties(QPlainTextEdit(details, readOnly=True), accessibleName=tr("Details"))
    words = label(
        tr("Something went wrong inside pcaviz. Your work is still open, and you can go on."),
        wrap=True,
    )
    copy = button(tr("Copy details"), lambda: QApplication.clipboard().setText(details))
    _show(parent, tr("Unexpected error"), words, text, copy)


def _show_markdown(parent: QWidget, title: str, markdown: str) -> None:
    browser = with_properties(QTextBrowser(openExternalLinks=True), accessibleName=title)
    browser.document().setDocumentMargin(14)
    browser.setMarkdown(markdown)
    _show(parent, title, browser)


def _show(parent: QWidget, title: str, *parts: QWidget) -> None:
    """Show widgets in a dialog that does not block, unless one with this title is already open."""
    if any(
        dialog.windowTitle() == title and dialog.isVisible()
        for dialog in parent.findChildren(QDialog)
    ):
        return  # an error that repeats must not bury the window
    dialog = with_properties(QDialog(parent), windowTitle=title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    layout, buttons = QVBoxLayout(dialog), QDialogButtonBox(Buttons.Close)
    buttons.rejected.connect(dialog.close)
    for part in (*parts, buttons):
        layout.addWidget(part)
    dialog.resize(620, 560)
    dialog.show()
