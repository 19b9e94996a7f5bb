"""The controls of the Group test tab that are not plain settings."""

from typing import Any

from pcaviz.model.analysis.group_test import GroupTest
from pcaviz.text.wording import tr
from pcaviz.ui.controls.form import Bound
from pcaviz.ui.panels.base import Panel
from pcaviz.views.overview.group_test.result import GroupTestResult


def add_test_controls(panel: Panel[Any]) -> None:
    """Add the box that sends the test to Results, and the hint about subjects."""
    form = panel.form

    def report(on: bool, _drag: object) -> None:
        # The column is named, so that the report stays the same if the label changes.
        changes = {"overview.test": panel.result.column, "overview.report_test": on}
        panel.workspace.commit(panel.state.updated(changes))

    def has_test() -> bool:
        return isinstance(panel.last, GroupTestResult) and isinstance(panel.last.test, GroupTest)

    with form.only("test"), form.only(has_test):
        is_reported = Bound(lambda: panel.state.overview.report_test, report)
        form.check(tr("Report it in Results"), is_reported)
        with form.only(lambda: not panel.state.overview.subject):
            form.text(
                tr(
                    "Rows are taken to be independent. If several are of one subject, such as a"
                    " person or a plot, choose its column as Subject."
                )
            )
