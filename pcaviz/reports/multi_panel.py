"""The results of the scenes that make up a figure of several panels."""

import math
from dataclasses import dataclass
from string import ascii_uppercase

from pcaviz.lessons.lesson import Lesson, MultiPanelSetup
from pcaviz.model.results.base import ViewResult, result_of
from pcaviz.support.errors import InputError
from pcaviz.text.wording import tr

LETTERS = ascii_uppercase[:12]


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

    @classmethod
    def of(cls, lesson: Lesson, setup: MultiPanelSetup) -> "MultiPanel":
        """Compute the result of each scene that is marked as a panel."""
        scenes = [scene for scene in lesson if scene.panel is not None and scene.state]
        if not 0 < len(scenes) <= len(LETTERS):
            raise InputError(tr("Choose from 1 to {most} scenes as panels.", most=len(LETTERS)))
        panels = (Panel(result_of(s.state), s.panel or "", s.title) for s in scenes if s.state)
        return cls(tuple(panels), setup.across, setup.titles)

    @property
    def shape(self) -> tuple[int, int]:
        """Return the number of columns and of rows in the grid of panels."""
        across = min(self.across or math.ceil(math.sqrt(len(self.panels))), len(self.panels))
        return across, math.ceil(len(self.panels) / across)


Figure = ViewResult | MultiPanel
