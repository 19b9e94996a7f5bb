"""The status bar: what is being analysed, what was left out, and the progress of any job."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from pcaviz.core.wording import counted
from pcaviz.model.scene import Status
from pcaviz.ui.director import Director
from pcaviz.ui.jobs import Lane
from pcaviz.ui.messages import Messages
from pcaviz.ui.widgets import button, having, label, row

POLL_MS = 150  # also how long a job runs before it is shown
FLASH_MS = 5000


class StatusBar(QStatusBar):
    def __init__(self, director: Director, lanes: list[Lane], messages: Messages) -> None:
        super().__init__(sizeGripEnabled=False)
        self._director, self._lanes, self._status = director, lanes, Status("")
        self._messages = messages
        self.line = label()
        self._doing = label()
        self._flash = label(kind="heading")
        self.line.setMinimumWidth(1)
        self._flash.setMinimumWidth(1)
        self._notes = button(
            "Notes", lambda: messages.offer("\n".join(self._status.notes), {}), "link"
        )
        self._gaps = button("Fill in column means", self._switch_gaps, "link")
        self._bar = having(QProgressBar(textVisible=False), accessibleName="Progress")
        self._bar.setFixedSize(140, 10)
        self.busy = row(self._doing, self._bar, button("Cancel", self.cancel, "link"))
        summary = row(self.line, self._gaps, self._notes, None, self._flash, spacing=14)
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
        director.changed.connect(self._refresh)
        for lane in lanes:
            lane.changed.connect(self._watch)

    def cancel(self) -> None:
        if self._director.lane.jobs and not self._director.waiting:
            self._messages.offer(
                "Cancelled. The figure shows only what was worked out so far.",
                {"Go on": self._director.resume},
            )
        self._director.cancel()
        for lane in self._lanes:
            if lane is not self._director.lane:
                lane.cancel()

    def _refresh(self) -> None:
        if scene := self._director.current:
            self._status = scene.status
        elif self._director.problem or not self._director.is_relevant(self._director.scene):
            self._status = Status("")
        status = self._status
        self.line.setText(status.line)
        self._notes.setText(counted(len(status.notes), "note"))
        self._notes.setVisible(bool(status.notes))
        self._gaps.setVisible(bool(status.rows_with_gaps))
        if scene and status.rows_with_gaps:
            filled = scene.state.data.choice.missing == "mean"
            rows = counted(status.rows_with_gaps, "row")
            self._gaps.setText(
                f"{rows} filled in: leave out instead"
                if filled
                else f"{rows} with gaps left out: fill in means"
            )

    def _switch_gaps(self) -> None:
        if scene := self._director.current:
            filled = scene.state.data.choice.missing == "mean"
            self._director.workspace.set("data.choice.missing", "drop" if filled else "mean")

    def _watch(self) -> None:
        if not any(lane.jobs for lane in self._lanes):
            self._poll.stop()
            self.busy.hide()
        elif not self._poll.isActive():
            self._poll.start()

    def _show_progress(self) -> None:
        job = next(job for lane in self._lanes for job in lane.jobs)
        self._doing.setText(f"{job.text}…")
        self._bar.setRange(0, 0 if job.done is None else 100)
        self._bar.setValue(round(100 * (job.done or 0)))
        self.busy.show()
