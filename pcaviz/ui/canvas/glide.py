"""Moves the points from one scene's places to the next's."""

import numpy as np
from PySide6.QtCore import QAbstractAnimation, QEasingCurve, QVariantAnimation
from PySide6.QtWidgets import QWidget

from pcaviz.pages.gliding import glide_starts, part_way
from pcaviz.pages.page import Page

MILLISECONDS = 550


class Glide:
    """Times the animation of the points between two pages, and repaints the viewport as it runs."""

    def __init__(self, viewport: QWidget) -> None:
        self._starts: np.ndarray | None = None
        self._clock = QVariantAnimation(viewport, startValue=0.0, endValue=1.0)
        self._clock.setDuration(MILLISECONDS)
        self._clock.setEasingCurve(QEasingCurve.Type.InOutSine)
        # Not `stateChanged`, which is also sent when the viewport is deleted in mid-glide.
        for moved in (self._clock.valueChanged, self._clock.finished):
            moved.connect(lambda: viewport.update())

    @property
    def running(self) -> bool:
        return self._clock.state() == QAbstractAnimation.State.Running

    def start(self, earlier: Page, page: Page) -> None:
        """Start gliding from `earlier` to `page`, if their points can be matched."""
        if (starts := glide_starts(earlier, page)) is not None:
            self._starts = starts
            self._clock.start()

    def stop(self) -> None:
        self._clock.stop()

    def of(self, page: Page) -> Page:
        """Return the page as it looks at this moment of the glide."""
        if self.running and self._starts is not None:
            return part_way(page, self._starts, self._clock.currentValue())
        return page
