"""The settings of Reconstruct."""

from dataclasses import dataclass
from typing import Any

from pcaviz.core.settings import ANY_COUNT, setting
from pcaviz.core.wording import msg
from pcaviz.model.data.rows import count_leaving_a_test_set
from pcaviz.model.settings.shared import MORE, REFIT, Tab, ViewSettings, tabs

IMAGES = msg("Images")


@dataclass(frozen=True)
class ReconstructSettings(ViewSettings):
    mode: str = tabs(
        compare=Tab(
            msg("Compare"),
            msg(
                "Each image is stored as k scores instead of all its pixels, and rebuilt from"
                " them. The error is the summed squared difference for an image, averaged over the"
                " images."
            ),
            msg("Try this: find the smallest k at which you can still read every digit."),
        ),
        eigen=Tab(
            msg("Eigen-images"),
            msg(
                "A component has a weight for every pixel, so it can be drawn as an image. Early"
                " ones hold broad shapes, and later ones fine detail."
            ),
            msg("Try this: under Images, keep only the 0s and 1s, and look at PC1."),
        ),
        one=Tab(
            msg("One image"),
            msg("A score says how much of an eigen-image to add to the mean."),
            msg("Try this: move the first score from end to end."),
        ),
        draw=Tab(
            msg("Draw"),
            msg(
                "The components can only rebuild what is like the images that they were fitted to."
            ),
            msg("Try this: draw a digit, and then a letter or a star, at k = 30."),
        ),
    )
    page: int = setting(
        0,
        msg("Page"),
        msg("Of examples, counted from 0"),
        between=ANY_COUNT,
        tabs="compare",
        control="none",
        button=msg("Other examples"),
        tied=True,
    )
    chosen: int = setting(
        0,
        msg("Image"),
        msg("Among the examples, counted from 0"),
        between=ANY_COUNT,
        tabs="one",
        control="none",
        button=msg("Next image"),
        tied=True,
    )
    held_out: bool = setting(
        False, msg("Test on held-out images"), fold=IMAGES, in_use=lambda r: r.held_out is not None
    )
    shown: int = setting(20, msg("Examples"), between=(1, 100), fold=IMAGES)
    noise: float = setting(
        0,
        msg("Noise"),
        msg("Its standard deviation, as a share of the range from black to white"),
        between=(0, 1),
        tabs="compare",
        fold=MORE,
        step=0.02,
        form=".0%",
    )
    residuals: bool = setting(False, msg("Residuals"), tabs="compare one draw", fold=MORE)
    scores: tuple[tuple[int, float], ...] = setting(
        (),
        msg("Scores"),
        msg("Pairs of a component, counted from 0, and standard deviations: 0,1.5;2,-1"),
        tabs="one",
        control="none",
        reset_by=f"{REFIT} reconstruct.page reconstruct.chosen reconstruct.held_out",
        tied=True,
    )
    strokes: tuple[tuple[tuple[float, float], ...], ...] = setting(
        (),
        msg("Drawing"),
        msg("Strokes across a square from 0 to 1, as x,y;x,y/x,y;x,y"),
        tabs="draw",
        control="none",
    )

    def after_change(self, state: Any, path: str) -> Any:
        if self.held_out and path in ("reconstruct.held_out", "data.subset.classes"):
            return state.set("data.subset.count", count_leaving_a_test_set(state.data))
        return state
