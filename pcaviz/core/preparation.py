"""How data is prepared for PCA and K-means."""

from dataclasses import dataclass

import numpy as np

from pcaviz.core.settings import setting
from pcaviz.core.wording import msg, tr

# For each scaling: what the data then is, the units of its errors, and the title of an axis.
WORDS = {
    "standardize": (msg("standardised"), msg("standardised units"), msg("{name}, standardised")),
    "center": (msg("centred"), msg("original units"), msg("{name}, centred")),
}


@dataclass(frozen=True)
class Preparation:
    scale: str = setting(
        "center",
        msg("Scaling"),
        msg("By default, tables are standardised and images are only centred"),
        choices={"standardize": msg("Standardise"), "center": msg("Centre only")},
        control="segments",
    )
    divisor: str = setting(
        "n-1", msg("Divisor"), msg("Of variances"), choices={"n-1": msg("n − 1"), "n": msg("n")}
    )

    @classmethod
    def of(cls, standardize: bool, ddof: int = 1) -> "Preparation":
        return cls("standardize" if standardize else "center", "n-1" if ddof else "n")

    @property
    def standardized(self) -> bool:
        return self.scale == "standardize"

    @property
    def ddof(self) -> int:
        return int(self.divisor == "n-1")

    @property
    def outcome(self) -> str:
        return tr(WORDS[self.scale][0])

    @property
    def units(self) -> str:
        return tr(WORDS[self.scale][1])

    def axis_title(self, name: str) -> str:
        return tr(WORDS[self.scale][2], name=name)

    def scales(self, variances: np.ndarray) -> np.ndarray:
        """What each feature is divided by. A constant one is left as it is."""
        return np.sqrt(np.where((variances > 0) & self.standardized, variances, 1))
