"""The settings of Palette."""

from dataclasses import dataclass

from pcaviz.core.palette import MOST_COLOURS
from pcaviz.model.settings.view_settings import MORE, Turn, ViewSettings, seed, tab_setting, turn
from pcaviz.support.settings import ANY_COUNT, setting
from pcaviz.text.wording import msg

WAYS_TO_SHOW = {"beside": msg("Beside"), "wipe": msg("Wipe"), "error": msg("Error")}
STARTS = {
    "random": msg("Random pixels"),
    "kmeans++": msg("k-means++"),
    "tuned": msg("Tuned default"),
}


@dataclass(frozen=True)
class PaletteSettings(ViewSettings):
    mode: str = tab_setting("palette", "compare")
    k: int = setting(
        16, msg("Colours K"), between=(1, MOST_COLOURS), when=lambda r: not r.slider_sets_k
    )
    show: str = setting(
        "beside", msg("Show"), choices=WAYS_TO_SHOW, tabs="compare", control="segments"
    )
    wipe: float = setting(
        0.5,
        msg("Wipe"),
        msg("Where the two pictures meet"),
        between=(0, 1),
        tabs="compare",
        control="none",
    )
    dither: bool = setting(
        False, msg("Dither"), msg("Spread each pixel’s error over its neighbours"), tabs="compare"
    )
    sums: bool = setting(True, msg("Sums of bits"), tabs="compare", fold=MORE)
    start: str = setting("random", msg("Start"), choices=STARTS, tabs="steps")
    seed: int = seed(lambda r: r.state.palette.start != "tuned", tabs="steps")
    step: int | None = setting(
        0,
        msg("Iteration"),
        msg("Counted from 0"),
        between=ANY_COUNT,
        tabs="steps",
        control="none",
        tied=True,
    )
    turn: Turn = turn((-20, 15), "steps")
