"""The sentence and the read-outs of the Group test tab."""

from pcaviz.model.analysis.group_test import GroupTest
from pcaviz.model.results.base import Readouts
from pcaviz.reports.group_test import readouts_of_test, verdict
from pcaviz.views.overview.group_test.result import GroupTestResult


def sentence(result: GroupTestResult) -> str:
    """Say whether the groups differ, or why they are not tested."""
    return verdict(result.test) if isinstance(result.test, GroupTest) else str(result.test)


def readouts(result: GroupTestResult) -> Readouts:
    return readouts_of_test(result.test) if isinstance(result.test, GroupTest) else {}
