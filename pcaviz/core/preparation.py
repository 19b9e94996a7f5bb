"""How data is prepared: a transform, a derivative, the most variable features, and scaling."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.derivative import DERIVATIVES, WINDOWS, Derivative
from pcaviz.core.scalings import SCALINGS, Scaling
from pcaviz.core.transform_base import Transform, TransformWords
from pcaviz.core.transforms import TRANSFORM_HELP, TRANSFORMS, NoTransform
from pcaviz.support.settings import ANY_COUNT, setting
from pcaviz.text.phrase import AnyText, Phrase, nphrase, phrase
from pcaviz.text.wording import msg


@dataclass(frozen=True, kw_only=True)
class Preparation:
    transform: str = setting(
        NoTransform.name,
        msg("Transform"),
        TRANSFORM_HELP,
        choices={name: transform.words.title for name, transform in TRANSFORMS.items()},
    )
    derivative: int = setting(
        0,
        msg("Derivative"),
        msg("Of spectra, by a Savitzky–Golay filter, after the transform"),
        choices={0: msg("None")} | {order: words.title for order, words in DERIVATIVES.items()},
    )
    derivative_window: int = setting(
        11,
        msg("Window"),
        msg("How many neighbouring points give each value of a derivative"),
        choices={width: str(width) for width in WINDOWS},
    )
    most_variable: int = setting(
        0,
        msg("Most variable"),
        msg("Keep only so many features, by their variance after the transform"),
        between=ANY_COUNT,
        zero=msg("All features"),
    )
    scale: str = setting(
        "center",
        msg("Scaling"),
        msg("By default, tables are standardised and images are only centred"),
        choices={name: scaling.title for name, scaling in SCALINGS.items()},
        control="segments",
    )
    divisor: str = setting(
        "n-1", msg("Divisor"), msg("Of variances"), choices={"n-1": msg("n − 1"), "n": msg("n")}
    )

    @classmethod
    def of(cls, standardize: bool, ddof: int = 1) -> "Preparation":
        """Return the preparation that only standardises, or only centres."""
        return cls(scale="standardize" if standardize else "center", divisor="n-1" if ddof else "n")

    @property
    def transform_class(self) -> type[Transform]:
        return TRANSFORMS[self.transform]

    @property
    def scaling(self) -> Scaling:
        return SCALINGS[self.scale]

    @property
    def standardized(self) -> bool:
        return self.scale == "standardize"

    @property
    def scaled(self) -> bool:
        """Tell whether features are divided by anything once they are centred."""
        return self.scale != "center"

    @property
    def transformed(self) -> bool:
        """Tell whether the values are changed before scaling, by a transform or a derivative."""
        return bool(self.transform_words)

    @property
    def by_row(self) -> bool:
        """Tell whether a cell's prepared value depends on other cells of its row."""
        return self.transform_class.by_row or bool(self.derivative)

    @property
    def transform_words(self) -> list[TransformWords]:
        """List the words for the transform and the derivative, if they are in use."""
        words = [] if self.transform == NoTransform.name else [self.transform_class.words]
        return [*words, DERIVATIVES[self.derivative]] if self.derivative else words

    @property
    def ddof(self) -> int:
        """Return what is taken from n to give the divisor of variances: 1 or 0."""
        return int(self.divisor == "n-1")

    @property
    def outcome(self) -> Phrase:
        """Return the word for data that has been scaled in this way, such as "standardised"."""
        return phrase(self.scaling.outcome)

    @property
    def units(self) -> Phrase:
        """Name the units of the fully prepared data."""
        return phrase(self.scaling.units) if self.scaling.units else self.unscaled_units

    @property
    def unscaled_units(self) -> Phrase:
        """Name the units of the data after the transform and before scaling."""
        return phrase("transformed units") if self.transformed else phrase("original units")

    def steps(self, features: int) -> list[Phrase]:
        """List the steps in words, for data with so many features. The scaling is always last."""
        steps = [
            phrase(words.step, window=self.derivative_window) for words in self.transform_words
        ]
        if 0 < (kept := self.most_variable) < features:
            steps.append(
                nphrase("the {n} most variable feature", "the {n} most variable features", kept)
            )
        return [*steps, self.outcome]

    def feature_title(self, name: AnyText) -> AnyText:
        """Return a feature's title after the transform, such as "ln mass"."""
        for words in self.transform_words:
            name = phrase(words.feature_title, name=name)
        return name

    def axis_title(self, name: AnyText) -> Phrase:
        """Return a feature's title after the transform and scaling, such as "ln mass, centred"."""
        return phrase(self.scaling.axis_title, name=self.feature_title(name))

    def scales(self, variances: np.ndarray) -> np.ndarray:
        """Return what each feature is divided by. A constant one is left as it is."""
        return self.scaling.scales(np.sqrt(np.where(variances > 0, variances, 1)))


def most_variable(transform: Transform | Derivative, count: int) -> np.ndarray:
    """Return the `count` columns that vary most once transformed, in their own order.

    A count of 0 means all. Of columns that tie, the first are kept.
    """
    if not 0 < count < transform.given.shape[1]:
        return np.arange(transform.given.shape[1])
    return np.sort(np.argsort(-transform.variances(), kind="stable")[:count])
