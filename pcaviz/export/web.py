"""A lesson as one web page. Its frames are painted here, so its script knows no mathematics."""

import base64
import io
from collections.abc import Iterator
from dataclasses import replace
from html import escape

import numpy as np
from PIL import Image

from pcaviz.drawing.lettering import outline_of
from pcaviz.drawing.prose import GROWN
from pcaviz.drawing.theme import THEMES
from pcaviz.export.figure_files import as_pillow, figure_image
from pcaviz.io.bundled import resource
from pcaviz.io.table import Picture
from pcaviz.lessons.lesson import Lesson, Scene
from pcaviz.lessons.question import SENTENCE
from pcaviz.lessons.scene_text import (
    PageText,
    choices_as_prose,
    in_bold,
    page_text_of,
    rows_of,
    scene_prose,
    visible_readouts,
)
from pcaviz.lessons.steps import slider_values
from pcaviz.model.results.base import ViewResult, result_of
from pcaviz.reports.paper import Paper
from pcaviz.support.progress import checkpoint
from pcaviz.support.threads import in_parallel
from pcaviz.text.formulas.formula import typeset
from pcaviz.text.prose import Line, Prose, Span
from pcaviz.text.wording import tr

FRAME = Paper((3.6, 2.9), 300)  # so small a page has text that a phone can show
QUALITY = 72  # of the WebP compression of figures, from 0 to 100
PAGE = """<!doctype html>
<html><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; \
style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title><style>{style}</style></head>
<body><main>{scenes}</main><script>{script}</script></body></html>
"""


def web_page(lesson: Lesson, title: str) -> bytes:
    """Return a lesson as one HTML file, with its pictures, style and script inside it."""
    scenes = []
    for number, scene in enumerate(lesson):
        checkpoint(number / len(lesson))
        heading = f"<h2><span>{number + 1}.</span> {escape(scene.title)}</h2>"
        scenes.append(f"<section>{heading}{''.join(_scene_html(scene, number))}</section>\n")
    style, script = (resource(f"web/page.{end}").read_text("utf-8") for end in ("css", "js"))
    page = PAGE.format(title=escape(title), style=style, scenes="".join(scenes), script=script)
    return page.encode(errors="replace")


def _scene_html(scene: Scene, number: int) -> Iterator[str]:
    """Yield the HTML of a scene. One with a question has its figure before and after the answer."""
    after, answered = _opening_result(scene, answered=True), page_text_of(scene)
    if not (question := scene.question):
        yield f'<div class="part">{_figure_and_words(scene, after, answered)}</div>'
        return
    before, asked = _opening_result(scene, answered=False), page_text_of(scene, answered=False)
    yield f'<div class="part" data-when="asked">{_figure_and_words(scene, before, asked)}</div>'
    revealed = _figure_and_words(scene, after, answered)
    yield f'<div class="part" data-when="answered" hidden>{revealed}</div>'
    yield f"<fieldset>{_prose_html(in_bold(scene_prose(question.text, before, asked)))}"
    for place, choice in enumerate(choices_as_prose(before, asked)):
        kind = "choice right" if place == question.right else "choice"
        box = f'<input type="radio" name="question{number}">'
        yield f'<label class="{kind}">{box}{_prose_html(choice)}</label>'
    show, hide = escape(tr("Show the answer")), escape(tr("Hide the answer"))
    yield (
        f'<button aria-expanded="false"><span data-when="asked">{show}'
        f'</span><span data-when="answered" hidden>{hide}</span></button>'
    )
    explanation = _prose_html(scene_prose(question.explanation, after, answered))
    if _can_guess(scene, before):
        prompt = escape(tr("Set your guess with the slider."))
        yield f'<p class="guess" data-when="asked">{prompt}</p>'
        yours = escape(tr("Your guess was {guess}.", guess="\0")).replace("\0", "<b></b>")
        explanation += f'<p class="guess">{yours}</p>'
    yield f'<div data-when="answered" hidden>{explanation}</div></fieldset>'


def _can_guess(scene: Scene, result: ViewResult | None) -> bool:
    """Tell whether a scene asks for a guess that the slider sets: a web page allows no other."""
    if not (scene.question and scene.question.guess and result):
        return False
    slider = result.slider
    return slider is not None and not slider.steps


def _opening_result(scene: Scene, answered: bool) -> ViewResult | None:
    """Compute the result that a scene opens with, or return None if it has no figure."""
    return result_of(state) if (state := scene.opening(answered)) else None


def _figure_and_words(scene: Scene, first: ViewResult | None, wording: PageText) -> str:
    """Return the HTML of a scene's figure and words, starting from the result `first`.

    If it has a slider, there is a ready-made frame for each of the slider's values.
    """
    if first is None:
        picture = _picture_tag(scene.picture, scene.title) if scene.picture else ""
        return f"<figure>{picture}</figure>{_prose_html(scene_prose(scene.caption, None, wording))}"
    slider = first.slider if wording.answered or _can_guess(scene, first) else None
    values = slider_values(scene, slider) if slider else []
    if not slider or len(values) < 2:
        (only_frame,) = _frames([first], wording)
        return (
            only_frame["sentence"]
            + f"<figure>{only_frame['figure']}</figure>"
            + only_frame["words"]
        )
    results = [result_of(first.state.set(slider.path, value)) for value in values]
    frames = _frames(results, wording)
    start = int(np.abs(np.array(values) - slider.value).argmin())
    for frame, value in zip(frames, values, strict=True):
        frame["value"] = escape(slider.text_of(value))
    widest = max(len(slider.text_of(value)) for value in values) + 1
    templates = (
        "<template>"
        + "".join(f'<div data-is="{k}">{v}</div>' for k, v in frame.items())
        + "</template>"
        for frame in frames
    )
    return (
        '<div data-shows="sentence"></div><figure data-shows="figure"></figure>'
        f'<label class="slider">{escape(slider.name)}<input type="range" autocomplete="off" min="0"'
        f' max="{len(values) - 1}" value="{start}">'
        f'<output data-shows="value" style="width:{widest}ch"></output></label>'
        f'<div data-shows="words"></div>{"".join(templates)}'
    )


def _frames(results: list[ViewResult], wording: PageText) -> list[dict[str, str]]:
    """Return the HTML of each result's "sentence", "figure" and "words" (numbers and caption)."""
    bare = replace(wording, title="", caption="", sentence=False, staged=False, guess=None)
    paper = replace(FRAME, wording=bare)
    sentences = [
        tr("The figure for this question.") if wording.hides(SENTENCE) else result.sentence
        for result in results
    ]
    images = [as_pillow(figure_image(result, paper)).convert("RGB") for result in results]
    tags = in_parallel(lambda pair: _image_tag(*pair), list(zip(images, sentences, strict=True)))
    shows_sentence = wording.sentence and not wording.hides(SENTENCE)
    return [
        {
            "sentence": f'<p class="sentence">{escape(sentence)}</p>' if shows_sentence else "",
            "figure": tag,
            "words": _readouts_table(result, wording)
            + _prose_html(scene_prose(wording.caption, result, wording)),
        }
        for result, sentence, tag in zip(results, sentences, tags, strict=True)
    ]


def _readouts_table(result: ViewResult, wording: PageText) -> str:
    """Return the read-outs as an HTML table, or nothing if the scene does not show them."""
    rows = (
        f"<tr><th>{escape(name)}" + "".join(f"<td>{escape(cell)}" for cell in cells)
        for name, cells in rows_of(visible_readouts(result, wording))
    )
    return f"<table>{''.join(rows)}</table>" if wording.numbers else ""


def _picture_tag(picture: Picture, text: str) -> str:
    """Return an img tag for a scene's own picture, at a higher quality than figures get."""
    pixels = picture.rgb if picture.alpha is None else np.dstack([picture.rgb, picture.alpha])
    return _image_tag(Image.fromarray(pixels), text, 85)


def _image_tag(image: Image.Image, text: str, quality: int = QUALITY) -> str:
    """Return an img tag that holds the image as WebP, with `text` as its alternative text."""
    file = io.BytesIO()
    image.save(file, "WEBP", quality=quality, method=2)
    size = f'width="{image.width}" height="{image.height}"'
    return f'<img alt="{escape(text)}" {size} src="{_data_url("image/webp", file.getvalue())}">'


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _prose_html(prose: Prose) -> str:
    return "".join(map(_line_html, prose))


def _line_html(line: Line) -> str:
    """Return one line of prose as a paragraph, styled if it is a list item or a formula."""
    words = "".join(_span_html(span, line.displayed) for span in line.spans)
    if line.marker:
        indent = f' style="margin-left:{1.6 * line.depth:g}rem"' if line.depth else ""
        return f'<p class="item"{indent}><i>{escape(line.marker)}</i>{words}</p>'
    return f'<p class="displayed">{words}</p>' if line.displayed else f"<p>{words}</p>"


def _span_html(span: Span, displayed: bool) -> str:
    """Return a span as HTML. A formula becomes an image, or its source if it cannot be typeset."""
    text = escape(span.text)
    if span.kind == "formula":
        formula = typeset(span.text, displayed, outline_of)
        if formula.fault:
            return f"${text}$"
        source = _data_url("image/svg+xml", formula.svg(THEMES["light"].ink))
        style = (
            f"width:{GROWN * formula.width:.3f}em;vertical-align:{-GROWN * formula.descent:.3f}em"
        )
        return f'<img class="formula" alt="{text}" style="{style}" src="{source}">'
    for tag, wanted in (("code", span.kind == "code"), ("em", span.italic), ("b", span.bold)):
        text = f"<{tag}>{text}</{tag}>" if wanted else text
    return text
