"""The dialog that shows how a new file differs, before it replaces the data."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QVBoxLayout,
    QWidget,
)

from pcaviz.model.state.data_update import MOST_MATCHED, DataUpdate, UpdateChoices
from pcaviz.reports.differences import differences, missing_sentence, moved_points, warnings
from pcaviz.text.wording import ntr, shortened, tr
from pcaviz.ui.controls.widgets import label, with_properties

WIDTH = 560


@dataclass(frozen=True)
class Comparison:
    """What the dialog shows. It is worked out in the background, since it can take a while."""

    update: DataUpdate
    differences: list[str]
    warnings: list[str]
    # For the first few missing columns: the gained column that seems to be the same, if any does.
    renamed: dict[int, int | None]

    @classmethod
    def of(cls, update: DataUpdate) -> "Comparison":
        renamed = {column: update.renamed_to(column) for column in update.missing[:MOST_MATCHED]}
        return cls(update, differences(update), warnings(update), renamed)


class ReplaceDialog(QDialog):
    """Lists the differences, and lets the user match the missing columns.

    With `may_open_separately` it has a third button, which sets `opens_separately`.
    """

    def __init__(
        self, parent: QWidget, comparison: Comparison, scenes: int, may_open_separately: bool
    ) -> None:
        super().__init__(parent)
        with_properties(self, windowTitle=tr("Replace data"))
        self._update, self.opens_separately = comparison.update, False
        self._matches: dict[str, QComboBox] = {}
        self._keep_corrections = with_properties(
            QCheckBox(tr("Keep my own values in place of the file’s")), checked=True
        )
        self._fit_gained = QCheckBox(tr("Fit its new columns of numbers too"))
        layout = QVBoxLayout(self)
        layout.setSizeConstraint(QVBoxLayout.SizeConstraint.SetMinimumSize)
        layout.setContentsMargins(20, 16, 20, 16)
        layout.setSpacing(12)
        layout.addWidget(label(self._heading(scenes), "heading", wrap=True))
        listing = label("\n".join(comparison.differences), wrap=True)
        layout.addWidget(with_properties(listing, minimumWidth=WIDTH))
        if comparison.warnings:
            layout.addWidget(label("\n".join(comparison.warnings), "warning", wrap=True))
        if self._update.replacement.overruled or moved_points(self._update):
            layout.addWidget(self._keep_corrections)
        if self._update.missing:
            names = [self._update.old.columns[column] for column in self._update.missing]
            layout.addWidget(label(missing_sentence(names), "warning", wrap=True))
            layout.addLayout(self._match_fields(comparison.renamed))
        if self._update.gained_measurements:
            layout.addWidget(self._fit_gained)
        kept = tr("Your settings, words and colours carry over. Undo takes it all back.")
        layout.addWidget(label(kept, "quiet", wrap=True))
        layout.addWidget(self._buttons(may_open_separately))

    @property
    def choices(self) -> UpdateChoices:
        """Return what the user has chosen."""
        matched = {name: box.currentData() for name, box in self._matches.items()}
        return UpdateChoices(
            {name: heading for name, heading in matched.items() if heading is not None},
            self._keep_corrections.isChecked(),
            self._fit_gained.isChecked(),
        )

    def _heading(self, scenes: int) -> str:
        """Say which file replaces which, and in how many scenes."""
        old, new = shortened(self._update.old.name), shortened(self._update.new.name)
        if not scenes:
            if old == new:
                return tr("Use the new version of “{new}”?", new=new)
            return tr("Replace “{old}” with “{new}”?", old=old, new=new)
        if old == new:
            return ntr(
                "Use the new version of “{new}” in {n} scene?",
                "Use the new version of “{new}” in {n} scenes?",
                scenes,
                new=new,
            )
        return ntr(
            "Replace “{old}” with “{new}” in {n} scene?",
            "Replace “{old}” with “{new}” in {n} scenes?",
            scenes,
            old=old,
            new=new,
        )

    def _match_fields(self, renamed: dict[int, int | None]) -> QFormLayout:
        """Return a list of the gained columns for each missing one that could be matched."""
        update, form = self._update, QFormLayout()
        for column, likely in renamed.items():
            name, candidates = update.old.columns[column], update.candidates_for(column)
            if not candidates:
                continue
            box = with_properties(QComboBox(), accessibleName=name)
            box.addItem(tr("Do without it"), None)
            for candidate in candidates:
                box.addItem(shortened(update.new.columns[candidate]), update.new.columns[candidate])
            box.setCurrentIndex(0 if likely is None else 1 + candidates.index(likely))
            box.currentIndexChanged.connect(partial(self._keep_matches_apart, box))
            form.addRow(label(tr("“{name}” is now", name=shortened(name, 28))), box)
            self._matches[name] = box
        return form

    def _keep_matches_apart(self, chosen: QComboBox, _index: int) -> None:
        """Take a gained column that was just chosen away from any other missing column."""
        for box in self._matches.values():
            if (
                box is not chosen
                and box.currentIndex()
                and box.currentData() == chosen.currentData()
            ):
                box.setCurrentIndex(0)

    def _buttons(self, may_open_separately: bool) -> QDialogButtonBox:
        roles = QDialogButtonBox.ButtonRole
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        accept = buttons.addButton(tr("Replace"), roles.AcceptRole)
        with_properties(accept, default=True, objectName="primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        if may_open_separately:
            separately = buttons.addButton(tr("Open it separately"), roles.ActionRole)
            separately.clicked.connect(self._open_separately)
        return buttons

    def _open_separately(self) -> None:
        self.opens_separately = True
        self.reject()
