"""The Export results dialog."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSpinBox, QWidget

from pcaviz.core.wording import shortened
from pcaviz.model.results import KINDS, OF_ROWS, other_columns
from pcaviz.model.scenes.fit import AnalysisScene
from pcaviz.ui.dialogs import ask
from pcaviz.ui.widgets import combo, label

MOST_LISTED = 1000


def ask_result(parent: QWidget, scene: AnalysisScene) -> tuple[str, int, list[int]] | None:
    """The kind of result, its number of components, and the further columns to write."""
    data, kinds, count, extras = scene.state.data, combo("Result"), QSpinBox(), QListWidget()
    kinds.addItems(list(KINDS.values()))
    kinds.setMinimumWidth(260)
    count.setRange(1, min(len(data.table), len(data.choice.roles.features)))
    count.setValue(scene.components_shown)
    columns = other_columns(data)[:MOST_LISTED]
    for column in columns:
        item = QListWidgetItem(shortened(data.table.columns[column]), extras)
        item.setCheckState(Qt.CheckState.Unchecked)
    extras.setFixedHeight(8 + min(len(columns), 6) * max(extras.sizeHintForRow(0), 0))

    def kind() -> str:
        return list(KINDS)[kinds.currentIndex()]

    def follow() -> None:
        count.setEnabled(kind() not in ("variance", "clusters"))
        extras.setEnabled(kind() in OF_ROWS)

    kinds.currentIndexChanged.connect(follow)
    kinds.setCurrentText(KINDS.get(scene.state.view, KINDS["scores"]))
    fields: dict[str, QWidget] = {
        "Of": label(scene.status.line),
        "Result": kinds,
        "Components": count,
    }
    if not ask(
        parent, "Export results", fields | ({"Also write": extras} if columns else {}), "Export…"
    ):
        return None
    ticked = (extras.item(n).checkState() == Qt.CheckState.Checked for n in range(len(columns)))
    return kind(), count.value(), [c for c, wanted in zip(columns, ticked, strict=True) if wanted]
