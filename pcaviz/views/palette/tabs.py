"""The tabs of Palette."""

from typing import Any

from pcaviz.model.settings.tab import GuessedSetting, Tab
from pcaviz.reports.caption import sentence_as_caption
from pcaviz.text.wording import msg
from pcaviz.views.palette import export, figure, result, script, words
from pcaviz.views.palette.result import AgainstPcaResult, CompareResult, QualityResult, StepsResult

TABS: dict[str, Tab[Any]] = {
    "compare": Tab[CompareResult](
        title=msg("Compare"),
        explanation=msg(
            "K-means groups the pixels by colour and paints each with its group’s mean. A"
            " pixel then needs only the number of its colour. PSNR measures the likeness:"
            " higher is better."
        ),
        experiment=msg(
            "Try this: scroll to zoom in on a smooth area, and lower K until bands appear."
        ),
        results=result.compare_results,
        sentence=words.compare_sentence,
        readouts=words.compare_readouts,
        panes=figure.compare_panes,
        caption=sentence_as_caption,
        numbers=export.palette_numbers,
        script=script.compare_script,
        guessed_setting=GuessedSetting("palette.k", 2),
    ),
    "steps": Tab[StepsResult](
        title=msg("Steps"),
        explanation=msg(
            "Each iteration gives every pixel its nearest colour, and moves every colour to"
            " the mean of its pixels. The cost never rises, but where it ends depends on the"
            " start."
        ),
        experiment=msg("Try this: press Try again a few times, and compare the final costs."),
        results=result.steps_results,
        sentence=words.steps_sentence,
        readouts=words.steps_readouts,
        panes=figure.steps_panes,
        caption=sentence_as_caption,
        numbers=export.steps_numbers,
        script=script.steps_script,
        steps_through_slider=True,
    ),
    "quality": Tab[QualityResult](
        title=msg("Quality"),
        explanation=msg(
            "Each doubling of K costs one more bit for every pixel, and buys a few more decibels."
        ),
        experiment=msg("Try this: find the K beyond which you see no gain."),
        results=result.quality_results,
        sentence=words.compression_sentence,
        readouts=words.compression_readouts,
        panes=figure.quality_panes,
        caption=sentence_as_caption,
        numbers=export.quality_numbers,
        script=script.quality_script,
        guessed_setting=GuessedSetting("palette.k", 2),
    ),
    "pca": Tab[AgainstPcaResult](
        title=msg("Against PCA"),
        explanation=msg(
            "K-means keeps every edge and drops colours; PCA of patches keeps the colours and"
            " blurs detail. PCA gets no more bits than K-means, with its basis and mean"
            " counted."
        ),
        experiment=msg("Try this: zoom in at K = 4, and compare the two kinds of damage."),
        results=result.against_pca_results,
        sentence=words.against_pca_sentence,
        readouts=words.against_pca_readouts,
        panes=figure.against_pca_panes,
        caption=sentence_as_caption,
        numbers=export.against_pca_numbers,
        script=script.against_pca_script,
    ),
}
