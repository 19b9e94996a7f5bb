"""The pca command."""

import argparse
import json
from pathlib import Path

from pcaviz.cli.arguments import (
    FILE_HELP,
    add_data_arguments,
    content_of,
    refuse_to_replace,
)
from pcaviz.cli.options import add_option, value_of
from pcaviz.core.errors import InputError, about
from pcaviz.core.pca import PCA
from pcaviz.core.preparation import Preparation
from pcaviz.core.wording import msg, ntr, number, pc, percent, share_kept, tr
from pcaviz.io.results import check_ending, save_result
from pcaviz.io.source import ARRAY_ENDINGS
from pcaviz.io.table import Picture
from pcaviz.model.analysis.targets import components_to_keep
from pcaviz.model.data.dataset import dataset_of, fit
from pcaviz.model.data.samples import SAMPLES
from pcaviz.model.data.setup import positions_named
from pcaviz.model.output.tables import KINDS, table_of
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State, all_settings
from pcaviz.model.views.fit import fit_result
from pcaviz.model.views.result import status_of

DESCRIPTION = msg("Fit PCA to a table or a set of images, and print or save the results.")
USUAL_SHARE = "0.95"
MOST_PRINTED = 20


def add_arguments(parser: argparse.ArgumentParser, words: list[str]) -> None:
    parser.add_argument("file", metavar="FILE", help=tr(FILE_HELP, names=", ".join(SAMPLES)))
    parser.add_argument("--json", action="store_true", help=tr("print JSON, with every eigenvalue"))
    add_data_arguments(parser)
    saving = parser.add_argument_group(tr("saving, as .csv or .npz"))
    for kind in KINDS:
        saving.add_argument(f"--{kind}", type=Path, metavar="OUT")
    add_option(saving, "--cluster-count", all_settings()["clusters.k"])
    saving.add_argument(
        "--with",
        dest="beside",
        metavar="COLUMNS",
        help=tr("also write these columns beside each row's name and label"),
    )
    saving.add_argument("--force", action="store_true", help=tr("replace existing files"))


def run(given: argparse.Namespace) -> None:
    outputs = {kind: path for kind in KINDS if (path := getattr(given, kind))}
    refuse_to_replace(list(outputs.values()), given.force)
    if len({path.resolve() for path in outputs.values()}) < len(outputs):
        raise InputError(tr("Each result needs a file of its own."))
    for path in outputs.values():
        check_ending(path)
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
    with about(data.table.name):
        dataset, pca = dataset_of(data), fit(data)
    k = components_to_keep(pca, given.keep or USUAL_SHARE)
    status = status_of(data, dataset, pca)
    notes = list(status.notes)
    if (given.keep or "").isdecimal() and int(given.keep) > k:
        notes.append(
            ntr("The data has only {n} component.", "The data has only {n} components.", pca.rank)
        )
    if outputs:
        # Unless --keep is given, images are clustered on as many scores as in the window.
        changes = {"data.k": k if given.keep else data.k}
        if (typed := getattr(given, flag := "--cluster-count")) is not None:
            changes["clusters.k"] = value_of(flag, all_settings()["clusters.k"], typed)
        result = fit_result(shown(State(), data, "data").updated(changes))
        with about(data.table.name):
            columns = positions_named(data.table.columns, given.beside) if given.beside else []
        for kind, path in outputs.items():
            save_result(path, table_of(result, kind, k, columns))
        notes += result.cluster_notes() if given.clusters else []
    if not given.json:
        print(
            status.line,
            "",
            *_variance_table(pca, k, data.preparation),
            *[tr("Note: {note}", note=note) for note in notes],
            sep="\n",
        )
        return
    report = {
        "rows": len(dataset),
        "features": dataset.features,
        "eigenvalues": pca.eigenvalues.tolist(),
        "explained_variance_ratio": pca.explained_variance_ratio.tolist(),
        "k": k,
        "notes": notes,
    }
    print(json.dumps(report, indent=2))


def _variance_table(pca: PCA, k: int, preparation: Preparation) -> list[str]:
    rows = [("", tr("eigenvalue"), tr("share"), tr("kept"))]
    for n, share in enumerate(pca.explained_variance_ratio[:MOST_PRINTED]):
        kept = share_kept(pca.kept[n + 1])
        rows.append((pc(n), number(pca.eigenvalues[n], 7), percent(share, 2), kept))
    lines = ["{:6}{:>16}{:>10}{:>10}".format(*row) for row in rows]
    if pca.rank > MOST_PRINTED:
        lines.append(
            ntr(
                "and {n} more, which --json lists",
                "and {n} more, which --json lists",
                pca.rank - MOST_PRINTED,
            )
        )
    said = msg(
        "k = {k} keeps {share} of the variance, with an error of {original} in original units."
    )
    if preparation.standardized:
        said = msg(
            "k = {k} keeps {share} of the variance, with an error of {error} in standardised"
            " units ({original} in original units)."
        )
    error, original = number(pca.errors[k], 5), number(pca.original_errors[k], 5)
    return [
        *lines,
        "",
        tr(said, k=k, share=share_kept(pca.kept[k]), error=error, original=original),
    ]
