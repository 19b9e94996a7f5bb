"""The group test in words and in numbers, for the window, the command line and the exports."""

import math
from collections.abc import Iterator

import numpy as np

from pcaviz.core.permanova import Outcome
from pcaviz.io.results import ResultTable
from pcaviz.model.analysis.compared_rows import ComparedRows
from pcaviz.model.analysis.group_test import LEVEL, MOST_PAIRED, GroupTest, shuffles_for
from pcaviz.model.analysis.listings import named
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import Readouts
from pcaviz.text.wording import fixed, listed, ntr, number, percent, probability, shortened, tr


def verdict(test: GroupTest) -> str:
    """Say whether the groups differ, with any warning of their spreads and any use of subjects."""
    return " ".join([_finding(test), *_about_spreads(test), *_about_subjects(test.rows)])


def written_share(share: float) -> str:
    """Write a share of the variance, with enough decimals to tell a tiny one from none."""
    return percent(share, 4 if 0 < share < 0.001 else 1)


def written_f(outcome: Outcome) -> str:
    return number(outcome.f, 3)


def _finding(test: GroupTest) -> str:
    """Give the share explained and p, and what they show."""
    outcome, least_p = test.outcome, test.rows.design.least_p
    values = {
        "column": shortened(test.rows.column, 30),
        "share": written_share(outcome.share),
        "f": written_f(outcome),
        "p": probability(outcome.p),
    }
    if test.is_rough:
        return tr(
            "The groups by {column} explain {share} of the variance (F = {f}). So far, after"
            " {some} of {all} shuffles, {p}.",
            some=test.shuffles,
            all=shuffles_for(test.rows),
            **values,
        )
    if least_p >= LEVEL:
        return tr(
            "There is too little data to tell whether the groups by {column} differ: they explain"
            " {share} of the variance (PERMANOVA, F = {f}, {p}), but p could not be under {least}"
            " however far apart they were.",
            least=fixed(math.floor(1000 * least_p) / 1000, 3),
            **values,
        )
    if outcome.p < LEVEL:
        return tr(
            "The groups by {column} differ: they explain {share} of the variance, which chance"
            " would seldom give (PERMANOVA, F = {f}, {p}).",
            **values,
        )
    return tr(
        "There is no clear sign that the groups by {column} differ: they explain {share} of the"
        " variance, which chance could give (PERMANOVA, F = {f}, {p}). That does not show them to"
        " be the same.",
        **values,
    )


def _about_spreads(test: GroupTest) -> Iterator[str]:
    """Say whether unequal spreads could be behind a difference that was found."""
    if test.is_rough or test.outcome.p >= LEVEL or not test.spreads_may_differ:
        return
    if test.is_beyond_spreads:
        yield tr("Their spreads may differ too, but that could not explain so much.")
    else:
        yield tr("Take care: their spreads may be unequal, and that can pass for a difference.")


def _about_subjects(rows: ComparedRows) -> Iterator[str]:
    """Say how repeated measures were shuffled."""
    subject = shortened(rows.subject, 30)
    if rows.is_within_subjects:
        yield tr("Groups were shuffled within each subject ({subject}).", subject=subject)
    elif subject:
        yield tr("Whole subjects ({subject}) were shuffled.", subject=subject)
    if alone := int(np.count_nonzero(rows.design.stratum_sizes == 1)):
        yield ntr(
            "{n} subject is in just one group, and has no effect on p.",
            "{n} subjects are in just one group, and have no effect on p.",
            alone,
        )
    if rows.is_averaged:
        yield tr("A subject’s rows in a group count as one, their mean.")
    if rows.has_uneven_repeats:
        yield tr(
            "Take care: subjects have fewer rows in the smaller groups, so their means vary more,"
            " and p may be too small."
        )


def notes_on_test(test: GroupTest, data: TableSetup) -> list[str]:
    """Say what took no part in the test, and what could make its p too small."""
    return [*_about_rows(test.rows), *_cautions(test.rows, data)]


def _about_rows(rows: ComparedRows) -> Iterator[str]:
    """Say which rows and groups take no part."""
    if rows.unlabelled:
        yield ntr(
            "{n} row is left out of the test, for a gap in {columns}.",
            "{n} rows are left out of the test, for gaps in {columns}.",
            rows.unlabelled,
            columns=listed([name for name in (rows.column, rows.subject) if name]),
        )
    if rows.lone_groups:
        yield tr("Groups of one are left out of the test: {names}.", names=listed(rows.lone_groups))


def _cautions(rows: ComparedRows, data: TableSetup) -> Iterator[str]:
    """Warn of choices that may have been made from the same data, which only the user knows."""
    subset, roles = data.subset, data.subset.roles
    dropped = set(data.table.roles.features) - {*roles.features, *roles.supplementary, roles.label}
    set_aside = {data.table.columns[column] for column in dropped} - {rows.column, rows.subject}
    if set_aside or subset.only or subset.left_out or subset.edits:
        yield tr(
            "Some rows or features were chosen by hand. If that was done to part these groups, p is"
            " too small."
        )
    if "cluster" in rows.column.casefold():
        yield tr("If these groups are clusters that were found in this data, p means nothing.")


def note_on_pairs(test: GroupTest) -> str:
    """Say why the pairs cannot be told apart, or return "" if nothing stands in the way."""
    if len(test.rows.names) > MOST_PAIRED:
        return tr("Pairs are tested only for up to {most} groups.", most=MOST_PAIRED)
    if count := sum(pair.least_p >= LEVEL for pair in test.pairs or ()):
        return ntr("Too little data to test {n} pair.", "Too little data to test {n} pairs.", count)
    return ""


def readouts_of_test(test: GroupTest) -> Readouts:
    """Return the share explained, and the F and p of the groups and of their spreads."""
    found = {
        "explained": (tr("Groups explain"), written_share(test.outcome.share)),
        "f": (tr("F of the groups"), written_f(test.outcome)),
        "p": (tr("p of the groups"), written_p(test.outcome.p)),
    }
    if test.spreads:
        found["spread_f"] = tr("F of the spreads"), written_f(test.spreads.plain)
        found["spread_p"] = tr("p of the spreads"), written_p(test.spreads.plain.p)
    if test.rows.left_out:
        found["untested"] = tr("Rows not tested"), fixed(test.rows.left_out)
    return found


def written_p(p: float) -> str:
    """Write a p-value without its letter, such as "0.032" or "< 0.001"."""
    return probability(p).removeprefix("p ").removeprefix("= ")


def methods_of_test(test: GroupTest, data: TableSetup) -> Iterator[str]:
    """Say how the groups were tested, and what was found."""
    between, left = test.rows.design.freedom
    yield tr(
        "Groups were compared by PERMANOVA on Euclidean distances between the prepared rows, with"
        " {between} and {left} degrees of freedom and {shuffles} permutations.",
        between=between,
        left=left,
        shuffles=test.shuffles,
    )
    yield verdict(test)
    if test.spreads:
        yield tr(
            "Spreads were compared by the distances to each group’s centroid (PERMDISP, F = {f},"
            " {p}; adjusted for the groups’ sizes, {adjusted}).",
            f=written_f(test.spreads.plain),
            p=probability(test.spreads.plain.p),
            adjusted=probability(test.spreads.adjusted.p),
        )
    if test.pairs:
        yield tr("Pairs of groups were tested in the same way, with Holm’s adjustment.")
    yield from notes_on_test(test, data)


def table_of_test(test: GroupTest) -> ResultTable:
    """Return a line for all the groups, for each test of their spreads, and for each pair."""
    lines = [("all groups", "", "", test.outcome, math.nan)]
    if test.spreads:
        lines.append(("spreads", "", "", test.spreads.plain, math.nan))
        lines.append(("spreads, adjusted for size", "", "", test.spreads.adjusted, math.nan))
    for pair in test.pairs or ():
        one, other = (test.rows.names[group] for group in pair.groups)
        lines.append(("pair", one, other, pair.outcome, pair.adjusted_p))
    headings = ("test", "group", "other group")
    beside = {
        heading: named([str(line[n]) for line in lines]) for n, heading in enumerate(headings)
    }
    values = np.array([[own.share, own.f, own.p, adjusted] for *_, own, adjusted in lines])
    values[np.isinf(values)] = np.nan  # a spreadsheet has no infinity
    return ResultTable(len(lines), ["r2", "F", "p", "adjusted p"], values.__getitem__, beside)


def json_of_test(test: GroupTest) -> dict[str, object]:
    """Return what the command prints as `group_test`. What is undefined or infinite is None."""

    def f_of(outcome: Outcome) -> float | None:
        return outcome.f if math.isfinite(outcome.f) else None

    def statistics(outcome: Outcome) -> dict[str, object]:
        return {"r2": outcome.share, "f": f_of(outcome), "p": outcome.p}

    rows, spreads = test.rows, test.spreads
    return {
        "column": rows.column,
        "subject": rows.subject or None,
        "rows": len(rows.places),
        "shuffles": test.shuffles,
        **statistics(test.outcome),
        "spread_f": f_of(spreads.plain) if spreads else None,
        "spread_p": spreads.plain.p if spreads else None,
        "spread_p_adjusted": spreads.adjusted.p if spreads else None,
        "pairs": [
            {
                "groups": [rows.names[group] for group in pair.groups],
                **statistics(pair.outcome),
                "p_adjusted": pair.adjusted_p,
            }
            for pair in test.pairs or ()
        ],
        "sentence": verdict(test),
    }
