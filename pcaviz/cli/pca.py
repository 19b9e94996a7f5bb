"""Fit PCA to a table or a set of images, and print or save the results."""

import argparse
import json
from pathlib import Path

from pcaviz.cli.arguments import (
    FILE_HELP,
    add_data_arguments,
    columns_named,
    content_of,
    refuse_to_replace,
)
from pcaviz.core.errors import InputError, about
from pcaviz.core.pca import PCA
from pcaviz.core.wording import counted, number, share_kept
from pcaviz.io.results import check_ending, save_result
from pcaviz.io.table import Picture
from pcaviz.model.clustering import MOST_CLUSTERS
from pcaviz.model.dataset import dataset_of, fit
from pcaviz.model.opening import shown
from pcaviz.model.results import KINDS, result_of
from pcaviz.model.scene import status_of
from pcaviz.model.scenes.fit import fit_scene
from pcaviz.model.state import State
from pcaviz.model.targets import components_to_keep

USUAL_SHARE = "0.95"
MOST_PRINTED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--json", action="store_true", help="print JSON, with every eigenvalue")
    add_data_arguments(parser)
    saving = parser.add_argument_group("saving, as .csv or .npz")
    for kind in KINDS:
        saving.add_argument(f"--{kind}", type=Path, metavar="OUT")
    saving.add_argument(
        "--cluster-count",
        type=int,
        choices=range(1, MOST_CLUSTERS + 1),
        metavar="K",
        help="for --clusters (default: one for each label, or 3)",
    )
    saving.add_argument(
        "--with",
        dest="beside",
        metavar="COLUMNS",
        help="also write these columns beside each row's name and label",
    )
    saving.add_argument("--force", action="store_true", help="replace existing files")


def run(given: argparse.Namespace) -> None:
    outputs = {kind: path for kind in KINDS if (path := getattr(given, kind))}
    refuse_to_replace(list(outputs.values()), given.force)
    if len({path.resolve() for path in outputs.values()}) < len(outputs):
        raise InputError("Each result needs a file of its own.")
    for path in outputs.values():
        check_ending(path)
    data = content_of(given.file, given)
    if isinstance(data, Picture):
        raise InputError(
            f"{data.name}: It is one photo. PCA needs a table or a folder of pictures."
        )
    with about(data.table.name):
        dataset, pca = dataset_of(data), fit(data)
    k = components_to_keep(pca, given.keep or USUAL_SHARE)
    status = status_of(data, dataset, pca)
    notes = list(status.notes)
    if (given.keep or "").isdecimal() and int(given.keep) > k:
        notes.append(f"The data has only {counted(pca.rank, 'component')}.")
    if outputs:
        # Unless --keep is given, images are clustered on as many scores as in the window.
        changes = {"data.k": k if given.keep else data.k, "clusters.k": given.cluster_count}
        scene = fit_scene(shown(State(), data, "data").updated(changes))
        with about(data.table.name):
            columns = columns_named(data.table.columns, given.beside) if given.beside else []
        for kind, path in outputs.items():
            save_result(path, result_of(scene, kind, k, columns))
        notes += scene.cluster_notes() if given.clusters else []
    if not given.json:
        print(
            status.line,
            "",
            *_variance_table(pca, k, data.standardize),
            *[f"Note: {note}" for note in notes],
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


def _variance_table(pca: PCA, k: int, standardize: bool) -> list[str]:
    lines = [f"{'':6}{'eigenvalue':>16}{'share':>10}{'kept':>10}"]
    for n, share in enumerate(pca.explained_variance_ratio[:MOST_PRINTED]):
        eigenvalue = number(pca.eigenvalues[n], 7)
        lines.append(
            f"{f'PC{n + 1}':6}{eigenvalue:>16}{share:>10.2%}{share_kept(pca.kept[n + 1]):>10}"
        )
    if pca.rank > MOST_PRINTED:
        lines.append(f"and {pca.rank - MOST_PRINTED:,} more, which --json lists")
    error = f"{number(pca.original_errors[k], 5)} in original units"
    if standardize:
        error = f"{number(pca.errors[k], 5)} in standardised units ({error})"
    return [
        *lines,
        "",
        f"k = {k} keeps {share_kept(pca.kept[k])} of the variance, with an error of {error}.",
    ]
