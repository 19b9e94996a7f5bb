"""The results of the scenes that make up a figure of several panels."""

import math
from dataclasses import dataclass

from pcaviz.lessons.lesson import Lesson, MultiPanelSetup
from pcaviz.lessons.panels import LETTERS
from pcaviz.model.results.base import ViewResult, result_of
from pcaviz.reports.unlike_fits import UnlikeFits, unlike_fits
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr


@dataclass(frozen=True)
class Panel:
    result: ViewResult
    only: str  # the name of the one pane to show, or empty for all
    title: str


@dataclass(frozen=True)
class MultiPanel:
    panels: tuple[Panel, ...]
    across: int = 0  # panels in a row; 0 makes the grid about square
    titles: bool = False
    unlike_fits: tuple[UnlikeFits, ...] = ()  # one for each dataset whose panels disagree

    @classmethod
    def of(cls, lesson: Lesson, setup: MultiPanelSetup) -> "MultiPanel":
        """Compute the result of each scene that is marked as a panel, and compare their fits."""
        scenes = [scene for scene in lesson if scene.panel is not None and scene.state]
        if not 0 < len(scenes) <= len(LETTERS):
            raise InputError(tr("Choose from 1 to {most} scenes as panels.", most=len(LETTERS)))
        panels = [Panel(result_of(s.state), s.panel or "", s.title) for s in scenes if s.state]
        results = {letter: panel.result for letter, panel in zip(LETTERS, panels, strict=False)}
        return cls(tuple(panels), setup.across, setup.titles, unlike_fits(results))

    @property
    def notes(self) -> list[str]:
        """Return warnings about the panels of one dataset that rest on different fits."""
        return [note for unlike in self.unlike_fits for note in unlike.notes]

    @property
    def shape(self) -> tuple[int, int]:
        """Return the number of columns and of rows in the grid of panels."""
        across = min(self.across or math.ceil(math.sqrt(len(self.panels))), len(self.panels))
        return across, math.ceil(len(self.panels) / across)


Figure = ViewResult | MultiPanel
