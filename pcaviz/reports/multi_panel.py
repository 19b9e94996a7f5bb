"""The scenes that are the panels of one page, worked out."""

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
    only: str  # one of its panes, or nothing for all
    title: str


@dataclass(frozen=True)
class MultiPanel:
    panels: tuple[Panel, ...]
    across: int = 0
    titles: bool = False

    @classmethod
    def of(cls, lesson: Lesson, setup: MultiPanelSetup) -> "MultiPanel":
        scenes = [scene for scene in lesson if scene.panel is not None and scene.state]
        if not 0 < len(scenes) <= len(LETTERS):
            raise InputError(tr("Choose from 1 to {most} scenes as panels.", most=len(LETTERS)))
        panels = (Panel(result_of(s.state), s.panel or "", s.title) for s in scenes if s.state)
        return cls(tuple(panels), setup.across, setup.titles)

    @property
    def shape(self) -> tuple[int, int]:
        """Across and down."""
        across = min(self.across or math.ceil(math.sqrt(len(self.panels))), len(self.panels))
        return across, math.ceil(len(self.panels) / across)


Figure = ViewResult | MultiPanel
