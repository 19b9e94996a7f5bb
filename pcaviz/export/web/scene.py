"""One scene as a section of a page."""

from pcaviz.export.web.frames import Reel
from pcaviz.export.web.pictures import Pictures
from pcaviz.export.web.question import question_html
from pcaviz.export.web.stage import picture_stage, stage_html
from pcaviz.export.web.tags import Html, tag
from pcaviz.export.web.words import Writer
from pcaviz.lessons.lesson import Scene
from pcaviz.lessons.scene_text import live_numbers
from pcaviz.text.prose import Line, Prose, Span, live_numbers_in, prose_of
from pcaviz.text.wording import tr


def link_to(number: int, scene: Scene) -> Html:
    """Return a link to the scene of this number, counting from 1."""
    title = scene.title or tr("Scene {number}", number=number)
    return tag("a", "", tag("span", "number", str(number)), " ", title, href=f"#scene-{number}")


def scene_html(number: int, scene: Scene, reels: dict[str, Reel], pictures: Pictures) -> Html:
    """Return the section for a scene, given its number from 1 and its frames."""
    name = f"scene-{number}"
    quoted = tuple(line for text in scene.texts for line in prose_of(text))
    numbers = {
        when: live_numbers(quoted, reel.opening.result, reel.opening.wording)
        for when, reel in reels.items()
    }
    writer = Writer(numbers, scene.state.style.palette if scene.state else "")
    stages = [stage_html(when, reel, _moving(quoted), pictures) for when, reel in reels.items()]
    if scene.picture and not stages:
        stages = [picture_stage(scene.picture, scene.title, pictures)]
    parts = [
        tag("h2", "", link_to(number, scene)),
        tag("div", "caption", writer.text(scene.caption)),
        *stages,
    ]
    if scene.question:
        has_slider = "asked" in reels and reels["asked"].takes_guess
        parts.append(question_html(scene.question, writer, f"{name}-question", has_slider))
    return tag("section", "scene illustrated" if stages else "scene", *parts, id=name)


def _moving(prose: Prose) -> Prose:
    """Return just the live numbers that follow the slider. One tied to a value is found once."""
    names = [name for name in live_numbers_in(prose) if " at " not in name]
    return (Line(tuple(Span(name, "number") for name in names)),)
