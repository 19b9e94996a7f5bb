"""Plays the transition from the last figure to the one on show.

It is only a matter of painting: the state has already arrived, so no press has to wait for it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from time import thread_time

from PySide6.QtCore import QAbstractAnimation, QVariantAnimation
from PySide6.QtWidgets import QWidget

from pcaviz.lessons.scene_text import PageText
from pcaviz.pages.page import Page
from pcaviz.pages.transition import LayOut, Transition, transition
from pcaviz.support.errors import InputError
from pcaviz.support.progress import Interrupted, quickly

SLOW_SECONDS = 0.1  # of work for one frame
MOST_SLOW_FRAMES = 2  # in a row; the first may only have been filling caches


class Glide:
    """Times a transition, and repaints the viewport as it runs. One that would stutter is cut."""

    def __init__(self, viewport: QWidget, lay_out: LayOut) -> None:
        self._lay_out = lay_out
        self._transition: Transition | None = None
        self._slow_frames = 0
        self._clock = QVariantAnimation(viewport, startValue=0.0, endValue=1.0)
        # Not `stateChanged`, which is also sent when the viewport is deleted in mid-glide.
        for moved in (self._clock.valueChanged, self._clock.finished):
            moved.connect(lambda: viewport.update())

    @property
    def running(self) -> bool:
        return self._clock.state() == QAbstractAnimation.State.Running

    def start(self, earlier: Page, page: Page, wording: PageText, most_ms: int) -> None:
        """Start on the way from `earlier` to `page`, if there is one, and take at most so long."""
        try:
            with quickly():
                way = transition(earlier, page, wording, most_ms, self._lay_out)
                if way:
                    way.at(0.5)
        except (Interrupted, InputError):  # the slider's values between are not to be had at once
            way = transition(earlier, page, wording, most_ms, None)
        self._transition, self._slow_frames = way, 0
        if way:
            self._clock.setDuration(way.milliseconds)
            self._clock.start()

    def stop(self) -> None:
        """Drop the transition. The caller repaints."""
        self._clock.stop()
        self._transition = None

    def of(self, page: Page) -> Page:
        """Return the page as it looks at this moment."""
        if not (self.running and self._transition):
            return page
        try:
            with quickly():
                return self._transition.at(self._clock.currentValue())
        except (Interrupted, InputError):
            self._cut()
            return page

    @contextmanager
    def frame_of(self, page: Page) -> Iterator[Page]:
        """Give this moment's page to be painted, and cut if frames take too long."""
        started = thread_time()
        yield self.of(page)
        self._slow_frames = self._slow_frames + 1 if thread_time() - started > SLOW_SECONDS else 0
        if self.running and self._slow_frames >= MOST_SLOW_FRAMES:
            self._cut()

    def _cut(self) -> None:
        """Go straight to the end."""
        self._clock.setCurrentTime(self._clock.duration())
