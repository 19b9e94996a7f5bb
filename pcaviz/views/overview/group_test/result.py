"""What the Group test tab shows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pcaviz.model.analysis.compared_rows import (
    ComparedRows,
    column_to_test,
    rows_to_compare,
    subject_choices,
)
from pcaviz.model.analysis.group_test import GroupTest, sharpening_tests
from pcaviz.model.analysis.grouping import grouping_choices
from pcaviz.model.results.fit import FitResult, fit_result
from pcaviz.model.state.state import State
from pcaviz.reports.group_test import notes_on_test
from pcaviz.text.phrase import Phrase


@dataclass(frozen=True, eq=False, kw_only=True)
class GroupTestResult(FitResult):
    SHOWS_SIGNS = False

    column: str
    test: GroupTest | Phrase  # or the reason why there is none

    @property
    def least_lines(self) -> int:
        return 2

    @property
    def choices(self) -> dict[str, str]:
        """Return the entries of Group by."""
        return grouping_choices(self.state.data)

    @property
    def subject_choices(self) -> dict[str, str]:
        """Return the entries of Subject. They include the one in use, so that it can be changed."""
        data, subject = self.state.data, self.state.overview.subject
        return subject_choices(data) | ({subject: subject} if subject in data.table.columns else {})


def group_test_results(state: State) -> Iterator[GroupTestResult]:
    """Yield the test as its shuffles arrive, or else the reason why there can be none."""
    fitted, column = fit_result(state, needed=2), column_to_test(state)
    rows = rows_to_compare(state, *fitted.fitted(), column)
    if not isinstance(rows, ComparedRows):
        yield GroupTestResult(**vars(fitted), column=column, test=rows)
        return
    for test in sharpening_tests(rows):
        noted = replace(fitted, status=fitted.status.noting(*notes_on_test(test, state.data)))
        yield GroupTestResult(**vars(noted), column=column, test=test)


def column_tested(state: State) -> set[int]:
    """Return the column of the groups, which a document must keep. Clusters have none."""
    columns, name = state.data.table.columns, column_to_test(state)
    return {columns.index(name)} if name in columns else set()
