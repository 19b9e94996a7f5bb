"""The Two routes panel."""

from typing import ClassVar

from pcaviz.model.scenes.routes import RoutesScene
from pcaviz.ui.form import Form
from pcaviz.ui.main_control import Dial
from pcaviz.ui.panel import Modes, Panel


class ViewPanel(Panel[RoutesScene]):
    MODES: ClassVar[Modes] = {
        "matrices": (
            "Matrices",
            "The covariance matrix X′X compares features, and the Gram matrix XX′ compares rows."
            " They share all their non-zero eigenvalues, so PCA can use whichever is smaller.",
            "move N past D, and see which matrix is the smaller now.",
        ),
        "vectors": (
            "Eigenvectors",
            "An eigenvector of the Gram matrix is a recipe for mixing the rows."
            " The mixture, scaled to length 1, is a principal component.",
            "set N to 3. There can be only two components.",
        ),
        "race": (
            "Race",
            "Decomposing a matrix takes time that grows with the cube of its side. These times"
            " are measured now, so they depend on this computer and on what else it is doing.",
            "look for the N at which the two curves cross.",
        ),
    }

    def build(self, form: Form) -> None:
        with form.only("race"):
            form.buttons({"Race again": self.advancing("routes.race")})
        with form.only(lambda: self.last and self.state.mode != "race"):
            form.number(
                "Components",
                form.shown_as("data.k", lambda: self.scene.k),
                1,
                lambda: len(self.scene.pool.features),
            )
        with form.folded():
            self.scaling_controls()

    def dial(self) -> Dial | None:
        if self.state.mode == "race":
            return None
        scene, (most, width) = self.scene, self.scene.pool.values.shape
        marks = {width: "N = D", 2: "2", most: f"{most:,}"}
        marks |= {n: f"{n:,}" for n in range(200, most, 200) if n != width}
        return Dial(
            "Rows N", "routes.rows", 2, most, scene.rows, marks, even=True, stops=scene.stops
        )
