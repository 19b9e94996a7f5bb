"""The tabs of Reconstruct."""

from typing import Any

from pcaviz.model.settings.tab import GuessedSetting, Tab
from pcaviz.reports.caption import sentence_as_caption
from pcaviz.text.wording import msg
from pcaviz.views.reconstruct import export, figure, restoring, result, script, words
from pcaviz.views.reconstruct.restoring import RestoredResult
from pcaviz.views.reconstruct.result import OneImageResult, RebuiltResult, ReconstructResult

TABS: dict[str, Tab[Any]] = {
    "compare": Tab[RebuiltResult](
        title=msg("Compare"),
        explanation=msg(
            "Each image is stored as k scores instead of all its pixels, and rebuilt from"
            " them. The error is the summed squared difference for an image, averaged over the"
            " images."
        ),
        experiment=msg("Try this: find the smallest k at which you can still read every digit."),
        results=result.compare_results,
        sentence=words.compare_sentence,
        readouts=words.image_set_readouts,
        panes=figure.compare_panes,
        caption=sentence_as_caption,
        numbers=export.variance_numbers,
        script=script.compare_script,
        guessed_setting=GuessedSetting("data.k", 0),
    ),
    "eigen": Tab[ReconstructResult](
        title=msg("Eigen-images"),
        explanation=msg(
            "A component has a weight for every pixel, so it can be drawn as an image. Early"
            " ones hold broad shapes, and later ones fine detail."
        ),
        experiment=msg("Try this: under Images, keep only the 0s and 1s, and look at PC1."),
        results=result.eigen_results,
        sentence=words.eigen_sentence,
        readouts=words.image_set_readouts,
        panes=figure.eigen_panes,
        caption=sentence_as_caption,
        numbers=export.variance_numbers,
        script=script.eigen_script,
        guessed_setting=GuessedSetting("data.k", 0),
    ),
    "one": Tab[OneImageResult](
        title=msg("One image"),
        explanation=msg("A score says how much of an eigen-image to add to the mean."),
        experiment=msg("Try this: move the first score from end to end."),
        results=result.one_image_results,
        sentence=words.one_image_sentence,
        readouts=words.one_image_readouts,
        panes=figure.one_image_panes,
        caption=sentence_as_caption,
        numbers=export.variance_numbers,
        script=script.one_image_script,
        guessed_setting=GuessedSetting("data.k", 0),
    ),
    "restore": Tab[RestoredResult](
        title=msg("Restore"),
        explanation=msg(
            "The pixels that are left give the image’s scores, and the scores give the pixels that"
            " are gone. Gaps in a table are estimated in the same way. An image that was fitted"
            " has an unfair advantage, so try held-out images too."
        ),
        experiment=msg("Try this: rub out the top half, and raise k until it stops helping."),
        results=restoring.results,
        sentence=words.restore_sentence,
        readouts=words.restore_readouts,
        panes=figure.restore_panes,
        caption=sentence_as_caption,
        numbers=export.variance_numbers,
        script=script.restore_script,
        guessed_setting=GuessedSetting("data.k", 0),
    ),
    "draw": Tab[RebuiltResult](
        title=msg("Draw"),
        explanation=msg(
            "The components can only rebuild what is like the images that they were fitted to."
        ),
        experiment=msg("Try this: draw a digit, and then a letter or a star, at k = 30."),
        results=result.draw_results,
        sentence=words.draw_sentence,
        readouts=words.draw_readouts,
        panes=figure.draw_panes,
        caption=sentence_as_caption,
        numbers=export.variance_numbers,
        script=script.draw_script,
        guessed_setting=GuessedSetting("data.k", 0),
    ),
}
