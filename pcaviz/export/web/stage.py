"""The stage of a scene: its figure, its slider, its sentence and its read-outs."""

import json
from dataclasses import replace

import numpy as np
from PIL import Image

from pcaviz.export.figure_files import as_pillow, figure_image, laid_out
from pcaviz.export.web.description import description_of, formulas_in
from pcaviz.export.web.frames import Frame, Reel
from pcaviz.export.web.pictures import PHOTO_QUALITY, Box, Pictures, inked_part, picture_html
from pcaviz.export.web.tags import Html, joined, tag
from pcaviz.export.web.words import Writer
from pcaviz.io.table import Picture
from pcaviz.lessons.question import SENTENCE
from pcaviz.lessons.scene_text import live_numbers, rows_of, sentence_of, visible_readouts
from pcaviz.pages.page import Page
from pcaviz.reports.paper import Paper
from pcaviz.support.progress import checkpoint
from pcaviz.text.prose import Prose
from pcaviz.text.wording import tr

PAPER = Paper((3.6, 2.9), 300)  # so small a page has text that a phone can show


def stage_html(when: str, reel: Reel, moving: Prose, pictures: Pictures) -> Html:
    """Return the stage for one reel, with its opening frame on show and all frames in templates.

    `when` is the reel's name, and `moving` holds the live numbers that follow the slider.
    """
    frames = reel.frames
    images = list(map(_painted, frames))
    names, part = list(map(pictures.add, images)), inked_part(images)
    figures = [_figure(frame, name, part) for frame, name in zip(frames, names, strict=True)]
    findings = list(map(_findings, frames))
    numbers = [json.dumps(live_numbers(moving, frame.result, frame.wording)) for frame in frames]
    templates = [
        tag(
            "template",
            "",
            figures[place],
            findings[place],
            data_label=frame.label,
            data_numbers=numbers[place],
            data_verdict=frame.verdict or None,
            data_leads_to=frame.leads_to,
        )
        for place, frame in enumerate(frames)
    ]
    # A slider may act only on a pane that the scene leaves out.
    changes = len(set(zip(names, findings, numbers, strict=True))) > 1
    slider = _slider(reel) if reel.slider and (changes or reel.takes_guess) else ""
    on_show = figures[reel.start], slider, findings[reel.start]
    return tag("div", f"stage {when}", *on_show, *templates, data_start=reel.start)


def picture_stage(picture: Picture, title: str, pictures: Pictures) -> Html:
    """Return the stage of a scene that has a picture of the author's, and no figure."""
    pixels = picture.rgb if picture.alpha is None else np.dstack([picture.rgb, picture.alpha])
    description = tr("A picture for the scene “{title}”.", title=title)
    image = Image.fromarray(pixels)
    shown = picture_html(pictures.add(image, PHOTO_QUALITY), (0, 0, *image.size), description)
    return tag("div", "stage", tag("figure", "", shown))


def page_of(frame: Frame) -> Page:
    """Lay out a frame's figure as the web page shows it."""
    page = laid_out(frame.result, _paper_for(frame))
    assert isinstance(page, Page)
    return page


def _paper_for(frame: Frame) -> Paper:
    """Return the paper for a frame's figure alone, since its words are set by the browser."""
    bare = replace(frame.wording, title="", sentence=False, staged=False, on_web=True)
    return replace(PAPER, wording=bare)


def _painted(frame: Frame) -> Image.Image:
    checkpoint()
    return as_pillow(figure_image(frame.result, _paper_for(frame))).convert("RGB")


def _figure(frame: Frame, name: str, part: Box) -> Html:
    """Return a frame's stored picture, with its description and any formulas in it."""
    page = page_of(frame)
    picture = picture_html(name, part, description_of(page, frame.wording))
    formulas = [Writer().text(source) for source in formulas_in(page)]
    return tag("figure", "", picture, tag("div", "unseen", *formulas) if formulas else "")


def _findings(frame: Frame) -> Html:
    """Return a frame's sentence and read-outs, as far as the scene shows them."""
    result, wording, parts = frame.result, frame.wording, []
    if wording.sentence and not (wording.hides(SENTENCE) or result.asks_for_mouse):
        parts.append(tag("p", "sentence", sentence_of(result, wording.digits)))
    if wording.numbers:
        rows = (
            tag("tr", "", _row_name(name), *(tag("td", "", cell) for cell in cells))
            for name, cells in rows_of(visible_readouts(result, wording))
        )
        parts.append(tag("table", "", *rows))
    return tag("div", "findings", *parts)


def _row_name(name: str) -> Html:
    """Return the first cell of a row of read-outs. A matrix's later rows have no name."""
    return tag("th", "", name, scope="row") if name else tag("td")


def _slider(reel: Reel) -> Html:
    """Return a reel's slider with its name, its value, and a button for a step each way."""
    widest = max(len(frame.label) for frame in reel.frames)
    control = joined(
        tag("button", "scripted", "‹", data_step=-1, aria_label=tr("Previous value")),
        tag(
            "input",
            "scripted",
            type="range",
            autocomplete="off",
            aria_label=reel.slider,
            min=0,
            max=len(reel.frames) - 1,
            value=reel.start,
        ),
        tag("button", "scripted", "›", data_step=1, aria_label=tr("Next value")),
    )
    value = tag("b", "value", reel.opening.label, style=f"min-width:{widest + 1}ch")
    name = tag("span", "name", reel.slider, " ", value)
    classes = "slider scripted" if reel.takes_guess else "slider"
    return tag("div", classes, name, control, role="group", aria_label=reel.slider)
