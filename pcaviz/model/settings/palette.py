"""The settings of Palette."""

from dataclasses import dataclass

from pcaviz.core.palette import MOST_COLOURS
from pcaviz.core.settings import ANY_COUNT, setting
from pcaviz.core.wording import msg
from pcaviz.model.settings.shared import MORE, Tab, Turn, ViewSettings, seed, tabs, turn

WAYS = {"beside": msg("Beside"), "wipe": msg("Wipe"), "error": msg("Error")}
STARTS = {
    "random": msg("Random pixels"),
    "kmeans++": msg("k-means++"),
    "tuned": msg("Tuned default"),
}


@dataclass(frozen=True)
class PaletteSettings(ViewSettings):
    mode: str = tabs(
        compare=Tab(
            msg("Compare"),
            msg(
                "K-means groups the pixels by colour and paints each with its group’s mean. A"
                " pixel then needs only the number of its colour. PSNR measures the likeness:"
                " higher is better."
            ),
            msg("Try this: scroll to zoom in on a smooth area, and lower K until bands appear."),
        ),
        steps=Tab(
            msg("Steps"),
            msg(
                "Each iteration gives every pixel its nearest colour, and moves every colour to"
                " the mean of its pixels. The cost never rises, but where it ends depends on the"
                " start."
            ),
            msg("Try this: press Try again a few times, and compare the final costs."),
        ),
        quality=Tab(
            msg("Quality"),
            msg(
                "Each doubling of K costs one more bit for every pixel, and buys a few more"
                " decibels."
            ),
            msg("Try this: find the K beyond which you see no gain."),
        ),
        pca=Tab(
            msg("Against PCA"),
            msg(
                "K-means keeps every edge and drops colours; PCA of patches keeps the colours and"
                " blurs detail. PCA gets no more bits than K-means, with its basis and mean"
                " counted."
            ),
            msg("Try this: zoom in at K = 4, and compare the two kinds of damage."),
        ),
    )
    k: int = setting(16, msg("Colours K"), between=(1, MOST_COLOURS), when=lambda r: r.run)
    show: str = setting("beside", msg("Show"), choices=WAYS, tabs="compare", control="segments")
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
    start: str = setting("random", msg("Start"), choices=STARTS, tabs="steps")
    seed: int = seed(lambda r: r.state.palette.start != "tuned", tabs="steps", fold=MORE)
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
