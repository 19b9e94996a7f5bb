"""The options of the pca command that test whether groups differ."""

import argparse
from dataclasses import replace
from typing import Any

from pcaviz.model.analysis.compared_rows import rows_to_compare
from pcaviz.model.analysis.group_test import GroupTest, reported_test
from pcaviz.model.analysis.grouping import clusters_key
from pcaviz.model.data.setup import positions_named
from pcaviz.model.results.fit import FitResult
from pcaviz.reports.group_test import note_on_pairs, notes_on_test, verdict, written_share
from pcaviz.support.errors import InputError
from pcaviz.text.phrase import Phrase
from pcaviz.text.wording import probability, shortened, tr


def add_test_arguments(group: Any) -> None:
    group.add_argument(
        "--test", metavar="COLUMN", help=tr("test whether this column’s groups differ")
    )
    group.add_argument(
        "--subject",
        metavar="COLUMN",
        help=tr("for --test, the column that says which rows are of one subject"),
    )


def with_test_asked(result: FitResult, given: argparse.Namespace) -> FitResult:
    """Return the result with the test that the options ask for, or raise an InputError."""
    state, data = result.state, result.state.data
    if given.test is None:
        if given.subject is not None:
            raise InputError(tr("--subject needs --test."))
        return result

    def column_named(text: str) -> str:
        first, *others = positions_named(data.table.columns, text)
        if others:
            raise InputError(tr("“{text}” must name just one column.", text=text))
        return data.table.columns[first]

    column = given.test if given.test == clusters_key(data) else column_named(given.test)
    state = state.updated({"overview.test": column, "overview.report_test": True})
    if given.subject is not None:
        state = state.set("overview.subject", column_named(given.subject))
    if isinstance(reason := rows_to_compare(state, *result.fitted(), column), Phrase):
        raise InputError(str(reason))
    return replace(result, state=state)


def tested(result: FitResult) -> tuple[GroupTest | None, list[str]]:
    """Return any test that the options or the document ask for, and the notes on it."""
    test = reported_test(result.state, *result.fitted())
    if not isinstance(test, GroupTest):
        return None, [str(test)] if test else []
    return test, list(filter(None, [*notes_on_test(test, result.state.data), note_on_pairs(test)]))


def printed_lines(test: GroupTest) -> list[str]:
    """Return the verdict, and a line for each pair of groups."""
    lines = [verdict(test)]
    for pair in test.pairs or ():
        one, other = (shortened(test.rows.names[group]) for group in pair.groups)
        line = tr(
            "{one} against {other}: {share} of their variance, adjusted {p}",
            one=one,
            other=other,
            share=written_share(pair.outcome.share),
            p=probability(pair.adjusted_p),
        )
        lines.append(f"  {line}")
    return lines
