"""The whole page: its title and contents, the scenes, and a summary of the reader's answers."""

import hashlib
from collections.abc import Callable

from pcaviz.drawing.theme import THEMES
from pcaviz.export.web.frames import reels_of
from pcaviz.export.web.pictures import Pictures
from pcaviz.export.web.scene import link_to, scene_html
from pcaviz.export.web.stage import page_of
from pcaviz.export.web.tags import Html, joined, tag
from pcaviz.io.bundled import resource
from pcaviz.io.languages import LANGUAGES, spoken
from pcaviz.lessons.lesson import Lesson
from pcaviz.support.progress import checkpoint
from pcaviz.text.wording import tr

PAGE = """<!doctype html>
<html lang="{language}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; \
style-src 'unsafe-inline'; script-src 'unsafe-inline'">
{title}<style>{style}</style>
<noscript><style>.scripted {{ display: none !important; }}</style></noscript></head>
<body data-key="{key}">{body}<script>{script}</script>{pictures}</body></html>
"""
# The roles of the colours that the style uses: behind things, and for words.
GROUNDS, WORDS = ("paper", "panel", "grid"), ("ink", "muted", "data", "pc1", "pc2", "other")


def web_page(lesson: Lesson, title: str, warn: Callable[[str], object] | None = None) -> bytes:
    """Return a lesson as one HTML file, with its pictures, style and script inside it.

    `warn` is given a note on anything that a scene's figure leaves out.
    """
    pictures, scenes = Pictures(), []
    for number, scene in enumerate(lesson, 1):
        checkpoint((number - 1) / len(lesson))
        reels = reels_of(scene)
        scenes.append(scene_html(number, scene, reels, pictures))
        if warn and reels:
            for note in page_of(reels["answered"].opening).notes:
                warn(tr("Scene {number}: {note}", number=number, note=note))
    page = PAGE.format(
        language=LANGUAGES[spoken()].locale.replace("_", "-"),
        title=tag("title", "", title),
        style=_colours() + resource("web/page.css").read_text("utf-8"),
        key=_key_of(lesson, title),
        body=joined(_bar(), _header(lesson, title), tag("main", "", *scenes, _summary(lesson))),
        script=resource("web/page.js").read_text("utf-8"),
        pictures=pictures.store(),
    )
    return page.encode(errors="replace")


def _colours() -> str:
    """Return the CSS that names the themes' colours. Print always has the light ones."""

    def rule(name: str) -> str:
        theme = THEMES[name]
        colours = {role: theme.legible(role) for role in WORDS} | {
            role: theme.hex(role) for role in GROUNDS
        }
        variables = "".join(f"--{role}:{colour};" for role, colour in colours.items())
        return f":root{{color-scheme:{name};{variables}}}"

    return f"{rule('light')}@media screen and (prefers-color-scheme:dark){{{rule('dark')}}}\n"


def _key_of(lesson: Lesson, title: str) -> str:
    """Return the name under which a browser keeps the reader's place and answers.

    It changes with the lesson's words or right answers, since old answers may then not fit.
    """
    words = [(one.title, one.texts, one.question and one.question.right) for one in lesson]
    return "pcaviz-" + hashlib.sha256(ascii((title, words)).encode()).hexdigest()[:16]


def _bar() -> Html:
    """Return the bar that stays in sight, with the place in the lesson and the ways to move."""
    return tag(
        "nav",
        "bar scripted",
        tag("a", "", tr("Contents"), href="#contents"),
        tag("span", "place"),
        tag("button", "", tr("Back"), data_step=-1),
        tag("button", "", tr("Next"), data_step=1),
        aria_label=tr("Scenes"),
    )


def _header(lesson: Lesson, title: str) -> Html:
    """Return the lesson's title and its contents."""
    links = [tag("li", "", link_to(number, scene)) for number, scene in enumerate(lesson, 1)]
    contents = tag(
        "nav",
        "",
        tag("h2", "", tr("Contents"), id="contents-title"),
        tag("ol", "", *links),
        aria_labelledby="contents-title",
    )
    start = tag("a", "start", tr("Start the lesson"), href="#scene-1") if lesson else ""
    return tag("header", "", tag("h1", "", title), start, contents, id="contents")


def _summary(lesson: Lesson) -> str:
    """Return the list of the reader's answers, for the script to fill in, if anything is asked."""
    rows = [
        tag("li", "", link_to(number, scene), tag("div", "outcome"))
        for number, scene in enumerate(lesson, 1)
        if scene.question
    ]
    if not rows:
        return ""
    marked = sum(1 for scene in lesson if scene.question and scene.question.right is not None)
    score = tr("Right choices: {some} of {all}.", some="{right}", all=marked)
    return tag(
        "section",
        "scripted",
        tag("h2", "", tr("Your answers")),
        tag("p", "score", data_text=score, hidden=None if marked else ""),
        tag(
            "ol", "", *rows, data_open=tr("Not answered yet."), data_seen=tr("You saw the answer.")
        ),
        tag("button", "afresh", tr("Start afresh"), data_confirm=tr("Forget all your answers?")),
        id="answers",
    )
