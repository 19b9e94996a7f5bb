"""The features as arrows, in the biplot and the correlation circle."""

import numpy as np

from pcaviz.drawing.legend import Key
from pcaviz.drawing.marks import Arrow, Mark
from pcaviz.drawing.names import Name
from pcaviz.model.analysis.colouring import Shade
from pcaviz.model.data.kinds import axis_of
from pcaviz.plots.point_styles import RAMP
from pcaviz.text.phrase import Phrase, giveaway, phrase
from pcaviz.views.components.result import ComponentsResult
from pcaviz.views.components.tab_results import BiplotResult

ORIGIN = np.zeros(2)


class Arrows:
    """The marks, names, legend keys and caption for a plot's arrows.

    Only as many are drawn as the settings allow. Those of supplementary columns are dashed, and
    the levels of categories have none.
    """

    def __init__(
        self,
        result: ComponentsResult,
        tips: np.ndarray,
        supplementary_tips: np.ndarray,
        shade: Shade | None = None,
    ) -> None:
        most, features = result.state.components.arrows, result.dataset.features
        tips = tips[: result.dataset.levels.start]
        drawn, self.caption = _choose_arrows(result, tips)
        self.drawn: list[int] = drawn.tolist()  # the features that have an arrow
        fades = result.state.components.fade_unnamed
        faded = [n for n in self.drawn if fades and not result.figure_edits.text(features[n])]
        self.marks: list[Mark] = [Arrow(ORIGIN, tips[n], "faint", 1.5) for n in faded]
        self.marks += [
            Arrow(ORIGIN, tips[n], RAMP[shade.codes[n]] if shade else "ink", 2.5 if shade else 2)
            for n in self.drawn
            if n not in faded
        ]
        self.names = [Name(tips[n], features[n], away=tips[n], bold=True) for n in drawn]
        known = [n for n, tip in enumerate(supplementary_tips) if np.isfinite(tip).all()][:most]
        for n in known:
            tip = supplementary_tips[n]
            self.marks.append(Arrow(ORIGIN, tip, "other", 2, dashed=True))
            self.names.insert(0, Name(tip, result.supplementary.names[n], "other", tip, True))
        self.extent = np.vstack([tips, supplementary_tips[known]])  # the tips to make room for
        self.keys = [Key(phrase("supplementary"), "other", "dashes")] if known else []


def no_arrows(result: ComponentsResult) -> Arrows:
    return Arrows(result, np.zeros((0, 2)), np.zeros((0, 2)))


def biplot_arrows(result: BiplotResult) -> Arrows:
    """Return the stretched loadings as arrows.

    A supplementary column has the loadings that it would have if it were standardised. Those
    compare with the features' only if they are standardised too. If not, the arrows are scaled so
    that the longest of each kind are alike.
    """
    tips, spreads = result.arrow_scale * result.loadings, result.basis.spreads(result.axes)
    dashed = result.arrow_scale * result.supplementary.correlations / np.where(spreads, spreads, 1)
    longest = np.nan_to_num(np.hypot(*dashed.T)).max(initial=0)
    if result.state.data.preparation.standardized or not longest:
        return Arrows(result, tips, dashed)
    arrows = Arrows(result, tips, dashed * np.hypot(*tips.T).max() / longest)
    arrows.caption.append(phrase("Dashed arrows have a scale of their own"))
    return arrows


def _choose_arrows(result: ComponentsResult, tips: np.ndarray) -> tuple[np.ndarray, list[Phrase]]:
    """Return the features that get an arrow and, if some do not, a caption that says so."""
    most, count = result.state.components.arrows, len(tips)
    if count <= most:
        return _furthest_along_each_axis(tips, most), []
    axis = axis_of(result.dataset)
    if axis and axis.smooth:  # neighbours in a spectrum have almost the same arrow
        caption = phrase("{some} of {count} arrows, evenly spaced", some=most, count=count)
        return np.linspace(0, count - 1, most).round().astype(int), [giveaway(caption)]
    caption = phrase(
        "{some} of {count} arrows, the longest along each axis", some=most, count=count
    )
    return _furthest_along_each_axis(tips, most), [giveaway(caption)]


def _furthest_along_each_axis(tips: np.ndarray, most: int) -> np.ndarray:
    """Return the arrows that reach furthest along each axis alternately, with the longest first.

    The longest of all could each belong to one axis, and leave the other unexplained.
    """
    by_axis = np.argsort(-np.abs(tips), axis=0, kind="stable")[:most]
    chosen = np.array(list(dict.fromkeys(by_axis.ravel().tolist()))[:most], int)
    return chosen[np.argsort(-np.hypot(*tips[chosen].T), kind="stable")]
