"""How data is prepared for PCA and K-means: a transform, the most variable features, scaling."""

from dataclasses import dataclass

import numpy as np

from pcaviz.support.settings import ANY_COUNT, setting
from pcaviz.text.wording import msg, ntr, tr

# For each transform: its name in a list, what the data then is, and a feature's title.
TRANSFORM_WORDS = {
    "none": (msg("None"), "", "{name}"),
    "log": (msg("Logarithm"), msg("natural logarithms"), msg("ln {name}")),
    "log1p": (msg("Logarithm of 1 + x"), msg("ln(1 + x)"), msg("ln(1 + {name})")),
    "log-cpm": (
        msg("Log counts per million"),
        msg("log counts per million"),
        msg("{name} (log CPM)"),
    ),
    "snv": (msg("Each row (SNV)"), msg("each row normalised (SNV)"), msg("{name} (SNV)")),
}
# For each scaling: what the data then is, the units of its errors, and the title of an axis.
SCALE_WORDS = {
    "standardize": (msg("standardised"), msg("standardised units"), msg("{name}, standardised")),
    "center": (msg("centred"), "", msg("{name}, centred")),
    "pareto": (msg("Pareto-scaled"), msg("Pareto-scaled units"), msg("{name}, Pareto-scaled")),
}


@dataclass(frozen=True, kw_only=True)
class Preparation:
    transform: str = setting(
        "none",
        msg("Transform"),
        msg("log-cpm suits counts, and snv suits spectra"),
        choices={name: words[0] for name, words in TRANSFORM_WORDS.items()},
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
        choices={
            "standardize": msg("Standardise"),
            "center": msg("Centre only"),
            "pareto": msg("Pareto"),
        },
        control="segments",
    )
    divisor: str = setting(
        "n-1", msg("Divisor"), msg("Of variances"), choices={"n-1": msg("n − 1"), "n": msg("n")}
    )

    @classmethod
    def of(cls, standardize: bool, ddof: int = 1) -> "Preparation":
        return cls(scale="standardize" if standardize else "center", divisor="n-1" if ddof else "n")

    @property
    def standardized(self) -> bool:
        return self.scale == "standardize"

    @property
    def scaled(self) -> bool:
        return self.scale != "center"

    @property
    def transformed(self) -> bool:
        return self.transform != "none"

    @property
    def ddof(self) -> int:
        return int(self.divisor == "n-1")

    @property
    def outcome(self) -> str:
        return tr(SCALE_WORDS[self.scale][0])

    @property
    def units(self) -> str:
        return tr(SCALE_WORDS[self.scale][1]) or self.unscaled_units

    @property
    def unscaled_units(self) -> str:
        return tr("transformed units") if self.transformed else tr("original units")

    def steps(self, features: int) -> list[str]:
        """In words, for data with so many features."""
        steps = [tr(TRANSFORM_WORDS[self.transform][1])] * self.transformed
        if 0 < (kept := self.most_variable) < features:
            steps.append(
                ntr("the {n} most variable feature", "the {n} most variable features", kept)
            )
        return [*steps, self.outcome]

    def feature_title(self, name: str) -> str:
        return tr(TRANSFORM_WORDS[self.transform][2], name=name) if self.transformed else name

    def axis_title(self, name: str) -> str:
        return tr(SCALE_WORDS[self.scale][2], name=self.feature_title(name))

    def scales(self, variances: np.ndarray) -> np.ndarray:
        """What each feature is divided by. A constant one is left as it is."""
        deviations = np.sqrt(np.where((variances > 0) & self.scaled, variances, 1))
        return np.sqrt(deviations) if self.scale == "pareto" else deviations
