"""The Two routes panel."""

from pcaviz.core.wording import fixed, tr
from pcaviz.model.views.routes import RoutesResult
from pcaviz.ui.controls.form import Bound, Form
from pcaviz.ui.controls.main_control import SliderRange
from pcaviz.ui.panels.base import Panel


class ViewPanel(Panel[RoutesResult]):
    def build(self, form: Form) -> None:
        with form.only(lambda: self.last and self.state.mode != "race"):
            k = Bound(lambda: self.result.k, form.bound("data.k").set)
            form.number(tr("Components"), k, 1, lambda: len(self.result.pool.features))

    def slider_range(self) -> SliderRange | None:
        if self.state.mode == "race":
            return None
        most, width = self.result.pool.values.shape
        marks = {width: "N = D", 2: "2", most: fixed(most)}
        marks |= {n: fixed(n) for n in range(200, most, 200) if n != width}
        return self.range_of("routes.rows", self.result.rows, high=most, landmarks=marks, even=True)
