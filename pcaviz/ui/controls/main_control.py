"""The row under the figure: the view's main slider, with Play and step buttons."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSpinBox, QWidget

from pcaviz.model.results.slider import Slider
from pcaviz.pages.slide import SLIDE_MARGIN
from pcaviz.text.wording import tr
from pcaviz.ui.controls.overrides import safe_overrides
from pcaviz.ui.controls.slider import WideSlider
from pcaviz.ui.controls.widgets import button, label, layout_of, with_properties
from pcaviz.ui.work.pacing import Pacer
from pcaviz.ui.work.updater import ResultUpdater

GLIDE_FRAMES = 40
FRAME_MS = 16


@safe_overrides
class MainControl(QWidget):
    def __init__(self, updater: ResultUpdater) -> None:
        super().__init__()
        self._updater, self._workspace = updater, updater.workspace
        self._span: Slider | None = None
        self._drag: object = None
        self._pacer = Pacer(updater)
        self._frames: Iterator[float] = iter(())
        self._set_value: Callable[[float], object] = lambda value: None
        self.playing = self.reduced_motion = False
        self._paused_at: float | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)
        self.caption, self.slider = label(kind="heading"), WideSlider()
        self.number = with_properties(QSpinBox(), keyboardTracking=False, objectName="number")
        self.number.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.play = button(tr("Play"), self.toggle_play)
        self.back, self.next = (
            with_properties(button(sign, partial(self.step, by)), accessibleName=name, toolTip=name)
            for sign, by, name in (("←", -1, tr("Back")), ("→", 1, tr("Next")))
        )
        layout = QHBoxLayout(self)
        for part in (self.caption, self.slider, self.number, self.back, self.next, self.play):
            layout.addWidget(part)
        self.slider.valueChanged.connect(self._slider_moved)
        self.slider.sliderPressed.connect(lambda: setattr(self, "_drag", object()))
        self.slider.sliderReleased.connect(self._pacer.catch_up)
        self.number.valueChanged.connect(self.slider.setValue)
        self.number.editingFinished.connect(self._leave_number)

    def set_quiet(self, quiet: bool) -> None:
        """Make the row slim and grey, so that it does not compete with a slide, or as usual."""
        if quiet != self.slider.quiet:
            self.slider.set_quiet(quiet)
            self.caption.setObjectName("quiet" if quiet else "heading")
            self.number.setObjectName("quiet" if quiet else "number")
            self.play.setObjectName("quiet" if quiet else "")
            for part in (self.caption, self.number, self.play):
                part.style().unpolish(part)
                part.style().polish(part)
            self._fit_margins()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_margins()

    def _fit_margins(self) -> None:
        """Keep a quiet row within the margins of the slide above it."""
        if self.slider.quiet:
            layout_of(self).setContentsMargins(round(SLIDE_MARGIN * self.window().width()), 0, 0, 0)
        else:
            layout_of(self).setContentsMargins(14, 2, 14, 6)

    def show_range(self, span: Slider | None) -> None:
        """Show the slider that a result describes, or hide the whole row for None."""
        if not span or not self._span or span.path != self._span.path:
            self.stop()
            self.play.hide()
        self._span = span
        self.setVisible(span is not None)
        if span is None:
            return
        self.caption.setText(span.name)
        self.slider.setAccessibleName(span.name)
        self.number.setAccessibleName(tr("{name} number", name=span.name))
        self.slider.landmarks, self.slider.even = span.landmarks, span.even
        with QSignalBlocker(self.slider), QSignalBlocker(self.number):
            for control in (self.slider, self.number):
                if (control.minimum(), control.maximum()) != (span.low, span.high):
                    control.setRange(span.low, span.high)  # this lays the window out again
            gliding = span.glides and self._timer.isActive() and not self.playing
            if not (self.slider.isSliderDown() or gliding or self._updater.waiting):
                self.slider.setValue(
                    int(np.ceil(span.value - 0.001)) if span.glides else round(span.value)
                )
            self.number.setValue(self.slider.value())
        self.slider.update()
        self.number.setVisible(not span.steps)
        for arrow in (self.back, self.next):  # a slide has its own Back and Next
            arrow.setVisible(span.steps and not self.slider.quiet)
        if result := self._updater.current:
            motion = result.motion
            if motion or not self._updater.queue.jobs:  # a later result may bring one
                self.play.setVisible(bool(motion and motion.path == span.path))

    def toggle_play(self) -> None:
        """Pause, or else play the result's motion, from the present value or from its start."""
        result, span = self._updater.current, self._span if self.isEnabled() else None
        if self.playing:
            self._paused_at = span.value if span else None
            self.stop()
        elif result and span and (motion := result.motion) and motion.path == span.path:
            ahead = [value for value in motion.values if value > span.value]
            resume = ahead and (not motion.rewinds or span.value == self._paused_at)
            self._animate(ahead if resume else motion.values, motion.milliseconds)
            self.playing = True
            self.play.setText(tr("Pause"))

    def stop(self) -> None:
        """Stop playing or gliding, and leave the value where it is."""
        self._timer.stop()
        self.playing = False
        self.play.setText(tr("Play"))

    def glide(self, value: float, set_value: Callable[[float], object] | None = None) -> None:
        """Move the slider's setting smoothly to `value`.

        If `set_value` is given, it takes each value on the way, in place of an ordinary change to
        the state.
        """
        assert self._span
        self.stop()
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(value))
        eased = (1 - np.cos(np.linspace(0, np.pi, GLIDE_FRAMES)[1:-1])) / 2
        between = self._span.value + eased * (value - self._span.value)
        frames = [value] if self.reduced_motion else [*between.tolist(), value]
        self._animate(frames, FRAME_MS, set_value)

    def arrive(self) -> None:
        """Jump to the end of a glide, or pause if the motion is playing."""
        rest = list(self._frames) if self._timer.isActive() and not self.playing else []
        self.stop()
        if rest:
            self._set_value(rest[-1])

    def step(self, by: int) -> None:
        """Move the slider by this many counts, if it is in use."""
        if self._span and self.isEnabled():
            self.slider.setValue(self.slider.value() + by)

    def _leave_number(self) -> None:
        """In a lesson, take the focus from the number box, which swallows a clicker's keys."""
        if not self._workspace.editing and self.number.hasFocus():
            self.slider.setFocus()

    def _slider_moved(self, value: int) -> None:
        """Pass the slider's new value to the state: by a glide, paced to a drag, or at once."""
        if self._span is None:
            return
        self.stop()
        if self._span.glides:
            self.glide(value)
        elif self.slider.isSliderDown():
            self._pacer.offer(partial(self._workspace.set, self._span.path, value, self._drag))
        else:
            self._workspace.set(self._span.path, value)

    def _animate(
        self,
        values: Iterable[float],
        milliseconds: int,
        set_value: Callable[[float], object] | None = None,
    ) -> None:
        """Set each of the values in order, `milliseconds` apart."""
        assert self._span
        self._frames = iter(values)
        self._set_value = set_value or partial(
            self._workspace.set, self._span.path, gesture=object()
        )
        self._timer.start(milliseconds)
        self._advance()

    def _advance(self) -> None:
        """Set the next value, unless the last one's figure is still on its way. Stop at the end."""
        if self._updater.waiting:
            return
        if (value := next(self._frames, None)) is None or self._span is None:
            self.stop()
        else:
            self._set_value(value)
