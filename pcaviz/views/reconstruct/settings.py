"""The settings of Reconstruct."""

from dataclasses import dataclass
from typing import Any, ClassVar

from pcaviz.model.data.rows import count_leaving_a_test_set
from pcaviz.model.settings.view_settings import REFIT, ViewSettings, tab_setting
from pcaviz.support.bounds import AS_THE_DATA, Bounds
from pcaviz.support.settings import ANY_COUNT, setting
from pcaviz.text.wording import msg

IMAGES = msg("Images")


@dataclass(frozen=True)
class ReconstructSettings(ViewSettings):
    BOUNDS: ClassVar = {
        "strokes": Bounds(items=300_000, between=(-1e6, 1e6)),
        "rubbed": Bounds(items=300_000, between=(-1e6, 1e6)),
        "scores": AS_THE_DATA,
    }

    def shows_held_out_images(self) -> bool:
        return self.held_out

    mode: str = tab_setting("reconstruct", "compare")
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
        tabs="one restore",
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
        step=0.02,
        form=".0%",
    )
    residuals: bool = setting(False, msg("Residuals"), tabs="compare one draw")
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
    rubbed: tuple[tuple[tuple[float, float], ...], ...] = setting(
        (),
        msg("Rubbed out"),
        msg("Strokes across a square from 0 to 1, as x,y;x,y/x,y;x,y"),
        tabs="restore",
        control="none",
    )

    def after_change(self, state: Any, path: str) -> Any:
        """Fit on few enough images to leave some out, when held-out images are asked for."""
        if self.held_out and path in ("reconstruct.held_out", "data.subset.classes"):
            return state.set("data.subset.count", count_leaving_a_test_set(state.data))
        return state
