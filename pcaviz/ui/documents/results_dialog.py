"""The Export results dialog."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSpinBox, QWidget

from pcaviz.model.results.fit import AnalysisResult
from pcaviz.reports.tables import KINDS, OF_ROWS, has_groups, is_possible, other_columns
from pcaviz.text.wording import shortened, tr
from pcaviz.ui.controls.dialogs import ask
from pcaviz.ui.controls.widgets import combo, label

MOST_LISTED = 1000  # columns that are offered to write beside the results


def ask_result(parent: QWidget, result: AnalysisResult) -> tuple[str, int, list[int]] | None:
    """Ask which table of results to export.

    Return its kind, its number of components and the further columns to write, or None for Cancel.
    """
    data = result.state.data
    kinds, count, extras = combo(tr("Result")), QSpinBox(), QListWidget()
    applies = {"profile-table": has_groups(result), "completed": data.subset.fills}
    offered = [kind for kind in KINDS if applies.get(kind, True) and is_possible(kind, data)]
    kinds.addItems([tr(KINDS[kind]) for kind in offered])
    kinds.setMinimumWidth(260)
    roles = data.subset.roles
    most = data.most_k if roles.categories else len(roles.features)
    count.setRange(1, min(len(data.table), most))
    count.setValue(result.components_shown)
    columns = other_columns(data)[:MOST_LISTED]
    for column in columns:
        item = QListWidgetItem(shortened(data.table.columns[column]), extras)
        item.setCheckState(Qt.CheckState.Unchecked)
    extras.setFixedHeight(8 + min(len(columns), 6) * max(extras.sizeHintForRow(0), 0))

    def kind() -> str:
        return offered[kinds.currentIndex()]

    def enable_fields() -> None:
        without_k = ("variance", "completed", "clusters", "cluster-table", "profile-table")
        count.setEnabled(kind() not in without_k)
        extras.setEnabled(kind() in OF_ROWS)

    kinds.currentIndexChanged.connect(enable_fields)
    usual = result.usual_table if result.usual_table in offered else offered[0]
    kinds.setCurrentIndex(offered.index(usual))
    enable_fields()
    fields: dict[str, QWidget] = {
        tr("Of"): label(result.status.line),
        tr("Result"): kinds,
        tr("Components"): count,
    }
    if columns and not data.table.is_matrix:
        fields[tr("Also write")] = extras
    if not ask(parent, tr("Export results"), fields, tr("Export…")):
        return None
    ticked = (extras.item(n).checkState() == Qt.CheckState.Checked for n in range(len(columns)))
    return kind(), count.value(), [c for c, wanted in zip(columns, ticked, strict=True) if wanted]
