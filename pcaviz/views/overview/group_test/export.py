"""The caption, the numbers and the code that go with the Group test tab."""

import numpy as np

from pcaviz.model.analysis.group_test import GroupTest
from pcaviz.reports import fit_script as fit
from pcaviz.reports.group_test import notes_on_test, table_of_test
from pcaviz.reports.group_test_script import with_group_test
from pcaviz.reports.numbers import Tables, number_table
from pcaviz.reports.script import Script
from pcaviz.text.wording import tr
from pcaviz.views.overview.group_test.result import GroupTestResult


def caption(result: GroupTestResult, pane: str) -> list[str]:
    """Give the verdict, and describe the named pane or all of them."""
    test, sentences = result.test, [result.sentence]
    if not isinstance(test, GroupTest):
        return sentences
    if pane in ("", "shuffles"):
        sentences.append(
            tr(
                "The histogram shows the share explained in {shuffles} shuffles of the groups, and"
                " the line marks the real share.",
                shuffles=test.shuffles,
            )
        )
    if pane in ("", "spreads") and test.spreads:
        sentences.append(
            tr("Dots are distances from a group’s centroid, and a stroke marks their mean.")
        )
    if pane in ("", "pairs") and test.pairs:
        sentences.append(tr("The p-values of pairs are adjusted by Holm’s method."))
    return sentences + notes_on_test(test, result.state.data)


def numbers(result: GroupTestResult) -> Tables:
    """Return the table of the tests, each shuffle's share, and the distances behind the spreads."""
    if not isinstance(test := result.test, GroupTest):
        return {}
    shuffles = number_table("shuffle", range(1, test.shuffles + 1), ["r2"], test.outcome.shuffled)
    tables = {"group-test": table_of_test(test), "shuffles": shuffles}
    if test.spreads:
        groups = np.array(test.rows.names, object)[test.rows.design.groups].tolist()
        tables["spreads"] = number_table("group", groups, ["distance"], test.spreads.distances)
    return tables


def script(result: GroupTestResult) -> Script:
    """Return code that fits the data, and makes any test."""
    code = fit.fitted(result.state.data, result.dataset, result.pca)
    return with_group_test(code, result.test) if isinstance(result.test, GroupTest) else code
