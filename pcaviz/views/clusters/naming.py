"""The dialog in which clusters are given names."""

from PySide6.QtWidgets import QFormLayout, QFrame, QLineEdit, QScrollArea, QWidget

from pcaviz.model.analysis.cluster_names import Clusters
from pcaviz.text.markup import escaped
from pcaviz.text.wording import tr
from pcaviz.ui.controls.dialogs import ask


def ask_names(parent: QWidget, clusters: Clusters, first: int = 0) -> dict[int, str]:
    """Ask for the clusters' names, starting at one, and return the markup of those that changed."""
    sheet, old = QWidget(), clusters.given_names
    layout, fields = QFormLayout(sheet), []
    for number, name in enumerate(old, 1):
        caption = tr("Cluster {number}", number=number)
        fields.append(QLineEdit(name, maxLength=300))
        fields[-1].setAccessibleName(caption)
        fields[-1].setMinimumWidth(260)
        layout.addRow(caption, fields[-1])
    scroll = QScrollArea()
    scroll.setWidgetResizable(True)
    scroll.setFrameShape(QFrame.Shape.NoFrame)
    scroll.setWidget(sheet)
    scroll.setFocusProxy(fields[first])
    fields[first].selectAll()
    fields[first].setFocus()
    scroll.ensureWidgetVisible(fields[first])
    if not ask(parent, tr("Name the clusters"), {"": scroll}, tr("OK")):
        return {}
    typed = (field.text().strip() for field in fields)
    return {code: escaped(name) for code, name in enumerate(typed) if name != old[code]}
