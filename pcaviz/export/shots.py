"""The pages of an animation, one after another. Every format is made from these."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pcaviz.export.figure_files import result_page
from pcaviz.model.results.base import ViewResult, result_of
from pcaviz.pages.page import Page
from pcaviz.pages.transition import transition
from pcaviz.reports.animation import FRAME_MS, Beat
from pcaviz.reports.paper import Paper
from pcaviz.support.progress import as_one_step, checkpoint

SAMPLED_BEATS = 12  # these are laid out beforehand, to see how much room the sentence needs


class Shot(NamedTuple):
    """A page, the number of frames for which it stays, and the share of the whole before it."""

    page: Page
    frames: int
    done: float


def shots_of(beats: list[Beat], paper: Paper) -> Iterator[Shot]:
    """Yield the pages of the beats and those between them. Only a few are kept at a time."""
    total, gone = sum(beat.frames for beat in beats), 0
    sampled = beats[:: math.ceil(len(beats) / SAMPLED_BEATS)]
    with as_one_step(0):
        lines = max(_page(paper, beat, 0, result_of(beat.state)).sentence_lines for beat in sampled)
    earlier = None
    for beat in beats:
        checkpoint(gone / total)
        with as_one_step(gone / total):
            lay_out = partial(_page, paper, beat, lines)
            page = lay_out(result_of(beat.state))
            way = earlier and transition(earlier, page, beat.wording, beat.milliseconds, lay_out)
        moving = min(round(way.milliseconds / FRAME_MS), beat.frames) - 1 if way else 0
        for number in range(moving):
            assert way
            done = (gone + number) / total
            with as_one_step(done):
                between = way.at((number + 1) / (moving + 1))
            yield Shot(between, 1, done)
        yield Shot(page, beat.frames - moving, (gone + moving) / total)
        earlier, gone, lines = page, gone + beat.frames, max(lines, page.sentence_lines)


def _page(paper: Paper, beat: Beat, lines: int, result: ViewResult) -> Page:
    """Lay out a result with a beat's words, and at least so many lines for its sentence."""
    return result_page(result, replace(paper, wording=replace(beat.wording, least_lines=lines)))
