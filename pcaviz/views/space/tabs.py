"""The tabs of Space."""

from typing import Any

from pcaviz.model.settings.tab import Tab
from pcaviz.text.wording import msg
from pcaviz.views.space import export, figure, result, script, words
from pcaviz.views.space.result import FlattenResult, TiltResult

TABS: dict[str, Tab[Any]] = {
    "flatten": Tab[FlattenResult](
        title=msg("Flatten"),
        explanation=msg(
            "The best plane is the one that the points are nearest to. Drop each point onto"
            " it and look at it face on, and you have the score plot."
        ),
        experiment=msg(
            "Try this: choose the Curved sheet, and see which points land on each other."
        ),
        results=result.flatten_results,
        sentence=words.flatten_sentence,
        readouts=words.flatten_readouts,
        panes=figure.flatten_panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.fit_script,
    ),
    "tilt": Tab[TiltResult](
        title=msg("Beat PCA"),
        explanation=msg(
            "Any plane through the mean keeps the variance along it, and loses that across"
            " it. Drag to tilt yours, and Shift-drag to look from elsewhere."
        ),
        experiment=msg(
            "Try this: make the dashes as short as you can, and then reveal the best plane."
        ),
        results=result.tilt_results,
        sentence=words.tilt_sentence,
        readouts=words.tilt_readouts,
        panes=figure.tilt_panes,
        caption=export.caption,
        numbers=export.numbers,
        script=script.tilt_script,
    ),
}
