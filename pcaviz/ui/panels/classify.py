"""The Classify panel."""

from typing import ClassVar

from pcaviz.model.scenes.classify import ClassifyScene
from pcaviz.ui.panel import Modes, Panel


class ViewPanel(Panel[ClassifyScene]):
    MODES: ClassVar[Modes] = {
        "": (
            "Nearest neighbour",
            "Each held-out row is given the label of the nearest training row. PCA is fitted on"
            " the training rows alone. A few components often do as well as all the features, in"
            " far less time.",
            "choose Wine, and compare Standardise with Centre only.",
        )
    }
