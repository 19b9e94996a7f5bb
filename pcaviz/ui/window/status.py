"""The status bar: what is being analysed, what was left out, and the progress of any job."""

from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from pcaviz.model.data.kinds import off_the_axis, usual_preparation
from pcaviz.model.results.base import Status
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.text.wording import listed, ntr, tr
from pcaviz.ui.controls.messages import Messages
from pcaviz.ui.controls.widgets import button, label, row, with_properties
from pcaviz.ui.work.jobs import JobQueue
from pcaviz.ui.work.updater import ResultUpdater

POLL_MS = 150  # also how long a job runs before it is shown
FLASH_MS = 5000


class StatusBar(QStatusBar):
    def __init__(self, updater: ResultUpdater, queues: list[JobQueue], messages: Messages) -> None:
        super().__init__(sizeGripEnabled=False)
        self._updater, self._queues, self._status = updater, queues, Status("")
        self._messages = messages
        self.line = button(tr("What is open"), self._show_table, "status")
        self.line.setToolTip(tr("Show the table, and how it was understood"))
        self._doing = label()
        self._flash = label(kind="heading")
        self.line.setMinimumWidth(1)
        self._flash.setMinimumWidth(1)
        self._notes = button(
            tr("Notes"), lambda: messages.offer("\n".join(self._status.notes), {}), "link"
        )
        self._gaps = button(tr("Estimate by PCA"), self._switch_gaps, "link")
        self._offer = button(tr("Suggested step"), self._accept_offer, "link")
        self._bar = with_properties(QProgressBar(textVisible=False), accessibleName=tr("Progress"))
        self._bar.setFixedSize(140, 10)
        self.busy = row(self._doing, self._bar, button(tr("Cancel"), self.cancel, "link"))
        summary = row(
            self.line, self._gaps, self._offer, self._notes, None, self._flash, spacing=14
        )
        summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        summary.setContentsMargins(8, 0, 8, 0)
        summary.setMinimumHeight(24)
        self.addWidget(summary, 1)
        self.addPermanentWidget(self.busy)
        self.busy.hide()
        self._poll = QTimer(self, interval=POLL_MS)
        self._fade = QTimer(self, interval=FLASH_MS, singleShot=True)
        self._poll.timeout.connect(self._show_progress)
        self._fade.timeout.connect(self._flash.clear)
        messages.flashed.connect(self._flash.setText)
        messages.flashed.connect(lambda: self._fade.start())
        updater.changed.connect(self._refresh)
        for queue in queues:
            queue.changed.connect(self._watch_queues)

    def cancel(self) -> None:
        """Cancel every job, and offer to go on with the figure's if that was under way."""
        if self._updater.queue.jobs and not self._updater.waiting:
            self._messages.offer(
                tr("Cancelled. The figure shows only what was worked out so far."),
                {tr("Go on"): self._updater.resume},
            )
        self._updater.cancel()
        for queue in self._queues:
            if queue is not self._updater.queue:
                queue.cancel()

    def _refresh(self) -> None:
        """Show the current result's status line, notes, offer and link about gaps."""
        if result := self._updater.current:
            self._status = result.status
        elif self._updater.problem or not self._updater.is_relevant(self._updater.result):
            self._status = Status("")
        status = self._status
        self.line.setText(status.line.replace("&", "&&"))
        self.line.setEnabled(bool(status.line) and self._updater.workspace.state.slot != "photo")
        self._notes.setText(ntr("{n} note", "{n} notes", len(status.notes)))
        self._notes.setVisible(bool(status.notes))
        self._offer.setText(tr(status.offer.button) if status.offer else "")
        self._offer.setVisible(status.offer is not None)
        self._gaps.setVisible(bool(status.rows_with_gaps))
        if result and status.rows_with_gaps:
            filled = result.state.data.subset.fills
            self._gaps.setText(
                ntr(
                    "{n} row filled in. Leave out instead?",
                    "{n} rows filled in. Leave out instead?",
                    status.rows_with_gaps,
                )
                if filled
                else ntr(
                    "{n} row with gaps left out. Estimate the gaps instead?",
                    "{n} rows with gaps left out. Estimate the gaps instead?",
                    status.rows_with_gaps,
                )
            )

    def _show_table(self) -> None:
        """Go to the Table tab of the Data view."""
        workspace = self._updater.workspace
        changes = {"active": workspace.state.slot, "view": "data", "data_view.mode": "table"}
        workspace.commit(workspace.state.updated(changes))

    def _accept_offer(self) -> None:
        """Apply the offered transform with its usual preparation.

        Any features that stand beside spectra become supplementary, and a message says so.
        """
        result = self._updater.current
        if not (isinstance(result, AnalysisResult) and self._status.offer):
            return
        data, beside = result.state.data, off_the_axis(result.fitted()[0])
        data = data.with_role(beside, "supplementary") if beside else data
        features = len(data.subset.roles.features)
        usual = usual_preparation(self._status.offer, data.preparation, features)
        self._updater.workspace.commit(
            result.state.set(data.slot, replace(data, preparation=usual))
        )
        if beside:
            names = listed([data.table.columns[column] for column in beside])
            self._messages.offer(
                tr("No part of the spectra, and so now supplementary: {names}.", names=names), {}
            )

    def _switch_gaps(self) -> None:
        """Switch between estimating gaps by PCA and leaving their rows out."""
        if result := self._updater.current:
            filled = result.state.data.subset.fills
            self._updater.workspace.set("data.subset.missing", "drop" if filled else "pca")

    def _watch_queues(self) -> None:
        """Start polling for progress when there is a job, and hide the bar when there is none."""
        if not any(queue.jobs for queue in self._queues):
            self._poll.stop()
            self.busy.hide()
        elif not self._poll.isActive():
            self._poll.start()

    def _show_progress(self) -> None:
        """Show the name and the progress of the first job."""
        job = next(job for queue in self._queues for job in queue.jobs)
        self._doing.setText(f"{job.text}…")
        self._bar.setRange(0, 0 if job.done is None else 100)
        self._bar.setValue(round(100 * (job.done or 0)))
        self.busy.show()
