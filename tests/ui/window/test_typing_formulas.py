"""What the editor says of the formulas that are typed into it."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel


def faults_after_typing(app, text):
    field = app.find("Caption")
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    app.settle()
    labels = app.window.editor.findChildren(QLabel, "fault")
    return " ".join(label.text() for label in labels if label.isVisible())


def test_the_editor_names_only_what_cannot_be_drawn(start):
    app = start()
    app.expect("OK")
    app.keys("Ctrl+N", "F2")
    assert not faults_after_typing(app, r"2$\sigma$ \(\text{95\%}\tag{1}\) $5 and $10")
    assert "nested too deeply" in faults_after_typing(app, "$" + "{" * 60 + "x" + "}" * 60 + "$")
