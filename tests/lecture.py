"""Builds a short lecture with one scene of each kind."""

from dataclasses import replace

import numpy as np

from pcaviz.io.table import Picture
from pcaviz.lessons.lesson import Scene
from pcaviz.lessons.question import Question
from tests.states import state_of

CHOICE = Question(
    "After a turn of $90^\\circ$?",
    ("The same", "What was lost"),
    1,
    "The sum is {sum}.",
    frozenset({"sentence", "pane/angle", "plane.revealed"}),
)


def scene(title, view, key, changes=None, caption="", **fields):
    """Return a scene of a view on the sample `key`. Further keywords set the scene's fields."""
    return replace(Scene.of(state_of(view, key, changes), title, caption), **fields)


def lecture():
    """Return the lecture's scenes, which include text, figures, questions and a picture."""
    rings = {"clusters.start": "random", "clusters.step": 0}
    return (
        Scene("Welcome", "With $\\sum_i x_i^2$\n- **one** <b>x</b>", None, notes="Private words"),
        scene("Line", "plane", "cloud", question=Question("Where?", guess=True)),
        scene("Numbers", "plane", "cloud", caption="It keeps {kept}.", numbers=True),
        scene("Recipe", "plane", "cloud", {"plane.mode": "steps"}),
        scene("Beat", "plane", "cloud", {"plane.mode": "beat"}, question=CHOICE),
        scene("Lloyd", "clusters", "rings", rings),
        scene("Scree", "components", "wine", {"components.mode": "scree"}, stops=(9, 4)),
        Scene("Red", "", None, picture=Picture("", np.full((30, 40, 3), (200, 0, 0), np.uint8))),
    )
