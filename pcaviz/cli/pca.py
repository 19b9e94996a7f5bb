"""The pca command, which fits PCA and prints or saves the results."""

import argparse
import json
from dataclasses import replace
from functools import partial
from pathlib import Path

from pcaviz.cli.arguments import FILE_HELP, add_data_arguments, content_of, refuse_to_replace
from pcaviz.cli.documents import (
    add_document_arguments,
    check_save,
    open_document,
    refuse_document_options,
    save_document,
)
from pcaviz.cli.group_test import add_test_arguments, printed_lines, tested, with_test_asked
from pcaviz.cli.intervals import interval_lines, json_of_intervals
from pcaviz.cli.options import add_option, value_of
from pcaviz.core.control_limits import Limits
from pcaviz.core.rotation import Basis
from pcaviz.io.results import check_ending, save_result, save_workbook
from pcaviz.io.source import ARRAY_ENDINGS
from pcaviz.io.table import Picture
from pcaviz.lessons.lesson import Document
from pcaviz.lessons.lesson_file import is_lesson
from pcaviz.model.analysis.bootstrap import intervals_of
from pcaviz.model.analysis.grouping import clusters_key, grouping_choices
from pcaviz.model.analysis.measures import adequacy_or_reason
from pcaviz.model.analysis.row_limits import fitted_limits, new_limits
from pcaviz.model.analysis.targets import components_to_keep, shares_in
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.matrix import refuse_matrix
from pcaviz.model.data.samples import SAMPLES
from pcaviz.model.data.setup import TableSetup, positions_named
from pcaviz.model.results.fit import FitResult, fit_result
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State, all_settings
from pcaviz.reports.bootstrap import bootstrap_notes, refusal_sentences
from pcaviz.reports.cluster_trust import trust_of, trust_sentences
from pcaviz.reports.group_test import json_of_test
from pcaviz.reports.methods import methods_of
from pcaviz.reports.tables import KINDS, check_kind, groups_of, sheets_of, table_of
from pcaviz.support.errors import InputError, about
from pcaviz.text.wording import msg, ntr, number, pc, share_kept, tr

USAGE = msg("FILE [options]")
DESCRIPTION = msg("Fit PCA to a table or a set of images, and print or save the results.")
EXAMPLES = (
    "pcaviz pca sample:iris",
    "pcaviz pca mydata.csv --keep 0.9 --scores scores.xlsx",
    "pcaviz pca mydata.csv --workbook all.xlsx --figures all.pdf",
)
USUAL_SHARE = "0.95"  # of the variance to keep, when --keep is not given
MOST_PRINTED = 20  # components in the printed table
POINT_STYLE_FLAGS = ("--colour", "--shape")


def add_arguments(parser: argparse.ArgumentParser, words: list[str]) -> None:
    parser.add_argument("file", metavar="FILE", help=tr(FILE_HELP, names=", ".join(SAMPLES)))
    parser.add_argument("--json", action="store_true", help=tr("print JSON, with every eigenvalue"))
    add_data_arguments(parser)
    add_document_arguments(parser)
    saving = parser.add_argument_group(tr("saving, as .csv, .xlsx or .npz"))
    for kind in KINDS:
        saving.add_argument(f"--{kind}", dest=kind, type=Path, metavar="OUT")
    add_option(saving, "--cluster-count", all_settings()["clusters.k"])
    add_option(saving, "--by", replace(all_settings()["overview.by"], tabs=""))
    saving.add_argument(
        "--with",
        dest="beside",
        metavar="COLUMNS",
        help=tr("also write these columns beside each row's name and label"),
    )
    report = parser.add_argument_group(tr("the whole analysis"))
    add = report.add_argument
    add("--workbook", type=Path, metavar="OUT.xlsx", help=tr("save the tables and the methods"))
    add("--figures", type=Path, metavar="OUT.pdf", help=tr("save the usual figures, one to a page"))
    for flag in POINT_STYLE_FLAGS:
        add_option(report, flag, replace(all_settings()[f"components.{flag[2:]}"], tabs=""))
    add("--methods", action="store_true", help=tr("print a paragraph that says what was done"))
    add_test_arguments(report)
    parser.add_argument("--force", action="store_true", help=tr("replace existing files"))


def run(given: argparse.Namespace) -> None:
    """Fit PCA, save the files that were asked for, and print a summary or JSON."""
    _check_outputs(given)
    document, state, notes = _analysis_in(given)
    data = state.data
    with about(data.table.name):
        _check_rows_needed(given, data)
        usual = str(max(data.k, 1)) if document else USUAL_SHARE
        k, pca = components_to_keep(data, given.keep or usual), fit(data)
        # Unless --keep is given, images are clustered on as many scores as in the window.
        changes: dict[str, object] = {"data.k": k if given.keep else data.k}
        if given.keep:
            changes["components.parallel"] = given.keep == "parallel"
        flag = "--cluster-count"
        if (cluster_count := getattr(given, flag)) is not None:
            changes["clusters.k"] = value_of(flag, all_settings()["clusters.k"], cluster_count)
        if _asks_for_clusters(given):
            changes["clusters.ran_on"] = data.slot
        result = fit_result(state.updated(changes))
        if (by := getattr(given, "--by")) is not None:
            result = _grouped_by(result, by)
        result = with_test_asked(result, given)
        if getattr(given, "profile-table"):
            table_of(result, "profile-table", k)  # so that with no groups, nothing is saved
        columns = positions_named(data.table.columns, given.beside) if given.beside else []
        basis = result.basis_for(k)
        intervals = intervals_of(data, result.dataset, basis)
    test, notes_on_test = tested(result)
    notes += [*result.status.notes, *notes_on_test]
    notes += bootstrap_notes(intervals, k) if intervals else refusal_sentences(result)
    if (given.keep or "").isdecimal() and int(given.keep) > k:
        notes.append(
            ntr("The data has only {n} component.", "The data has only {n} components.", pca.rank)
        )
    _save(given, result, k, columns)
    notes += save_document(document or Document(screen=result.state.set("data.k", k)), given)
    if result.clustered:
        notes += result.cluster_notes()
        if trust := trust_of(result):
            notes.append(" ".join(trust_sentences(result, trust)))
    methods = " ".join(methods_of(result, k, result.clustered)) if given.methods else ""
    if given.json:
        report = _json_report(result, k, notes)
        if intervals:
            report["bootstrap"] = json_of_intervals(intervals)
        if test:
            report["group_test"] = json_of_test(test)
        if methods:
            report["methods"] = methods
        print(json.dumps(report, indent=2))
        return
    lines = [result.status.line, "", *_variance_table(basis, k, data, given.keep)]
    lines += interval_lines(intervals, min(k, MOST_PRINTED)) if intervals else []
    if test:
        lines += ["", *printed_lines(test)]
    lines += [tr("Note: {note}", note=note) for note in notes]
    if methods:
        lines += ["", methods]
    print(*lines, sep="\n")


def _check_rows_needed(given: argparse.Namespace, data: TableSetup) -> None:
    """Refuse, before any file is saved, the options that need rows which the data lacks."""
    for kind in KINDS:
        if getattr(given, kind):
            check_kind(kind, data)
    if _asks_for_clusters(given) or getattr(given, "--by") or given.test:
        refuse_matrix(data)


def _asks_for_clusters(given: argparse.Namespace) -> bool:
    """Tell whether any of the options calls for K-means."""
    coloured = given.figures and getattr(given, "--colour") == "clusters"
    options = ("clusters", "cluster-table", "--cluster-count")
    return bool(coloured) or any(getattr(given, option) for option in options)


def _grouped_by(result: FitResult, text: str) -> FitResult:
    """Return the result with its profiles by the column that --by names, or by cluster."""
    data = result.state.data
    by = result.position_named(text, grouping_choices(data))
    state = result.state.set("overview.by", by)
    if by == clusters_key(data):
        state = state.set("clusters.ran_on", data.slot)
    result = replace(result, state=state)
    grouping = groups_of(result)
    if grouping is None or grouping.key != by:
        raise InputError(tr("No fitted row has a group in “{name}”.", name=by))
    return result


def _check_outputs(given: argparse.Namespace) -> None:
    """Refuse, before any work is done, output names that exist, repeat or have the wrong ending."""
    check_save(given)
    tables = [path for kind in KINDS if (path := getattr(given, kind))]
    by_ending = {".xlsx": given.workbook, ".pdf": given.figures}
    paths = [*tables, *filter(None, by_ending.values())]
    refuse_to_replace(paths, given.force)
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError(tr("Each result needs a file of its own."))
    for path in tables:
        check_ending(path)
    for ending, path in by_ending.items():
        if path and path.suffix.lower() != ending:
            raise InputError(
                tr("{name}: Its name must end in {ending}.", name=path.name, ending=ending)
            )


def _analysis_in(given: argparse.Namespace) -> tuple[Document | None, State, list[str]]:
    """Return the command's document, if its file is one, the state to report, and any notes."""
    path = Path(given.file)
    if not is_lesson(path):
        refuse_document_options(given)
        return None, shown(State(), _table_in(given), "components"), []
    opened = open_document(path, given)
    if opened.analysis is None:
        raise InputError(tr("{name}: It holds no analysis of a table.", name=path.name))
    return opened.document, opened.analysis, opened.notes


def _table_in(given: argparse.Namespace) -> TableSetup:
    """Read and set up the command's file, refusing a single photo."""
    data = content_of(given.file, given)
    if isinstance(data, Picture):
        raise InputError(
            tr(
                "{name}: It is one photo. PCA needs a table or a folder of pictures.",
                name=data.name,
            ),
            {tr("It is not a photo"): {"photo": False}}
            if given.file.endswith(ARRAY_ENDINGS)
            else {},
        )
    return data


def _save(given: argparse.Namespace, result: FitResult, k: int, columns: list[int]) -> None:
    """Write each file that was asked for.

    `columns` are the data's columns to write beside the rows.
    """
    if given.figures:  # first, since its options may yet be refused
        from pcaviz.cli.figure import save_usual_figures

        point_styles = {flag: text for flag in POINT_STYLE_FLAGS if (text := getattr(given, flag))}
        save_usual_figures(result.state.set("data.k", k), point_styles, given.figures)
    for kind in KINDS:
        if path := getattr(given, kind):
            save_result(path, table_of(result, kind, k, columns))
    if given.workbook:
        save_workbook(given.workbook, sheets_of(result, k, columns))


def _json_report(result: FitResult, k: int, notes: list[str]) -> dict[str, object]:
    """Return what --json prints."""
    pca, adequacy = result.pca, adequacy_or_reason(result.pca)
    limits = for_new_rows = Limits(None, None)
    if not result.dataset.matrix:
        limits = fitted_limits(result.dataset, pca, k)
        for_new_rows = new_limits(result.dataset, result.state.data.preparation, pca, k)
    return {
        "rows": pca.count or None,
        "features": result.dataset.features,
        "eigenvalues": pca.eigenvalues.tolist(),
        "explained_variance_ratio": pca.explained_variance_ratio.tolist(),
        "k": k,
        "t2_limit": limits.t2,
        "q_limit": limits.q,
        "t2_limit_new": for_new_rows.t2,
        "q_limit_new": for_new_rows.q,
        "kmo": None if isinstance(adequacy, str) else adequacy.kmo,
        "bartlett_chi2": None if isinstance(adequacy, str) else adequacy.chi2,
        "notes": notes,
    }


def _variance_table(basis: Basis, k: int, data: TableSetup, keep: str | None) -> list[str]:
    """Return the printed lines: a table of eigenvalues and shares, and what k components keep."""
    pca, written = basis.pca, partial(share_kept, targets=shares_in(keep or ""))
    rows = [("", tr("eigenvalue"), tr("share"), tr("kept"))]
    for n, share in enumerate(pca.explained_variance_ratio[:MOST_PRINTED]):
        rows.append(
            (pc(n), number(pca.eigenvalues[n], 7), written(share), written(pca.kept[n + 1]))
        )
    for n, share in enumerate(basis.shares[: basis.rotated][:MOST_PRINTED]):
        rows.append((basis.name(n), number(basis.variances[n], 7), written(share), ""))
    lines = ["{:6}{:>16}{:>10}{:>10}".format(*row).rstrip() for row in rows]
    if (more := pca.rank - MOST_PRINTED) > 0:
        line = ntr("and {n} more, which --json lists", "and {n} more, which --json lists", more)
        lines.insert(MOST_PRINTED + 1, line)
    summary = msg(
        "k = {k} keeps {share} of the variance, with an error of {original} in {unscaled}."
    )
    preparation = data.preparation
    if data.table.is_matrix:
        summary = msg("k = {k} keeps {share} of the variance.")
    elif preparation.scaled:
        summary = msg(
            "k = {k} keeps {share} of the variance, with an error of {error} in {units}"
            " ({original} in {unscaled})."
        )
    errors = {"error": number(pca.errors[k], 5), "original": number(pca.original_errors[k], 5)}
    units = {"units": preparation.units, "unscaled": preparation.unscaled_units}
    return [*lines, "", tr(summary, k=k, share=written(pca.kept[k]), **errors, **units)]
