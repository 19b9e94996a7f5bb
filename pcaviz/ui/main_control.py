"""The row under the figure: the view's main slider, with Play and step buttons."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QHBoxLayout, QSpinBox, QWidget

from pcaviz.ui.director import Director
from pcaviz.ui.pacing import Pacer
from pcaviz.ui.slider import WideSlider
from pcaviz.ui.widgets import button, having, label

GLIDE_FRAMES = 40
FRAME_MS = 16


@dataclass(frozen=True)
class Dial:
    """What the main slider sets."""

    name: str
    path: str
    low: int
    high: int
    value: float
    landmarks: dict[int, str] | None = None
    steps: bool = False  # it has Back and Next in place of a number to type
    glides: bool = False  # the setting passes through the fractions on its way
    even: bool = False  # small values get no more room than large ones
    stops: Sequence[int] = ()  # the values that a drag keeps to; keys reach the others


class MainControl(QWidget):
    def __init__(self, director: Director) -> None:
        super().__init__()
        self._director, self._workspace = director, director.workspace
        self._dial: Dial | None = None
        self._drag: object = None
        self._pacer = Pacer(director)
        self._frames: Iterator[float] = iter(())
        self._paused_at: float | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)
        self.caption, self.slider = label(kind="heading"), WideSlider()
        self.number = having(QSpinBox(), keyboardTracking=False, objectName="number")
        self.number.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.play = button("Play", self.toggle_play)
        self.back = button("Back", lambda: self._step(-1))
        self.next = button("Next", lambda: self._step(1))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 2, 14, 6)
        for part in (self.caption, self.slider, self.number, self.back, self.next, self.play):
            layout.addWidget(part)
        self.slider.valueChanged.connect(self._moved)
        self.slider.sliderPressed.connect(lambda: setattr(self, "_drag", object()))
        self.slider.sliderReleased.connect(self._pacer.catch_up)
        self.number.valueChanged.connect(self.slider.setValue)

    @property
    def playing(self) -> bool:
        return self.play.text() == "Pause"

    def show_dial(self, dial: Dial | None) -> None:
        if not dial or not self._dial or dial.path != self._dial.path:
            self.stop()
            self.play.hide()
        self._dial = dial
        self.setVisible(dial is not None)
        if dial is None:
            return
        self.caption.setText(dial.name)
        self.slider.setAccessibleName(dial.name)
        self.number.setAccessibleName(f"{dial.name} number")
        self.slider.landmarks, self.slider.even = dial.landmarks, dial.even
        self.slider.stops = dial.stops
        with QSignalBlocker(self.slider), QSignalBlocker(self.number):
            for control in (self.slider, self.number):
                if (control.minimum(), control.maximum()) != (dial.low, dial.high):
                    control.setRange(dial.low, dial.high)  # this lays the window out again
            gliding = dial.glides and self._timer.isActive() and not self.playing
            if not (self.slider.isSliderDown() or gliding or self._director.waiting):
                self.slider.setValue(
                    int(np.ceil(dial.value - 0.001)) if dial.glides else round(dial.value)
                )
            self.number.setValue(self.slider.value())
        self.slider.update()
        self.number.setVisible(not dial.steps)
        self.back.setVisible(dial.steps)
        self.next.setVisible(dial.steps)
        if scene := self._director.current:
            motion = scene.motion
            if motion or not self._director.lane.jobs:  # a later scene may bring one
                self.play.setVisible(bool(motion and motion.path == dial.path))

    def toggle_play(self) -> None:
        scene, dial = self._director.current, self._dial
        if self.playing:
            self._paused_at = dial.value if dial else None
            self.stop()
        elif scene and dial and (motion := scene.motion) and motion.path == dial.path:
            ahead = [value for value in motion.values if value > dial.value]
            resume = ahead and (not motion.rewinds or dial.value == self._paused_at)
            self._run(ahead if resume else motion.values, motion.milliseconds)
            self.play.setText("Pause")

    def stop(self) -> None:
        self._timer.stop()
        self.play.setText("Play")

    def _step(self, by: int) -> None:
        self.slider.setValue(self.slider.value() + by)

    def _moved(self, value: int) -> None:
        if self._dial is None:
            return
        self.stop()
        if self._dial.glides:
            eased = (1 - np.cos(np.linspace(0, np.pi, GLIDE_FRAMES)[1:-1])) / 2
            between = self._dial.value + eased * (value - self._dial.value)
            self._run([*between.tolist(), value], FRAME_MS)
        elif self.slider.isSliderDown():
            self._pacer.offer(partial(self._workspace.set, self._dial.path, value, self._drag))
        else:
            self._workspace.set(self._dial.path, value)

    def _run(self, values: Iterable[float], milliseconds: int) -> None:
        self._frames, self._drag = iter(values), object()
        self._timer.start(milliseconds)
        self._advance()

    def _advance(self) -> None:
        if self._director.waiting:
            return
        if (value := next(self._frames, None)) is None or self._dial is None:
            self.stop()
        else:
            self._workspace.set(self._dial.path, value, self._drag)
