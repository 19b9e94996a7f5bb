"""The options that several commands share, and the data that they describe."""

import argparse
import codecs
import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from pcaviz.cli.options import add_option, flag_of, value_of
from pcaviz.io.read import read
from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.table import ImageShape, Picture, Table
from pcaviz.io.tables.censored import HALF
from pcaviz.io.tables.dialect import SEPARATORS
from pcaviz.model.data.annotations import annotated
from pcaviz.model.data.categories import offer_answers
from pcaviz.model.data.names import rows_named
from pcaviz.model.data.new_rows import with_new_rows
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.rows import labels_in
from pcaviz.model.data.samples import SAMPLES, read_sample
from pcaviz.model.data.setup import Selection, TableSetup, answers_about_gaps, positions_named
from pcaviz.model.state.opening import READ_OPTIONS
from pcaviz.model.state.state import all_settings, settings_in, with_path
from pcaviz.support.errors import InputError, about
from pcaviz.text.wording import listed, msg, tr

SAMPLE = "sample:"
DATA_SETTINGS = [path for path in settings_in("data") if path != "data.k"]
FILE_HELP = msg("a file or folder, or sample:NAME for one of: {names}")


def count(text: str) -> int:
    """Parse an option's value as a whole number that is not negative."""
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(tr("“{text}” is not a whole number", text=text))
    return int(text)


def separator(text: str) -> str:
    """Parse --separator, which is one character or the name of one."""
    mark = {**SEPARATORS, "\\t": "\t"}.get(text, text)
    if len(mark) != 1 or mark in '"\r\n':
        raise argparse.ArgumentTypeError(
            tr("give one character, or one of {names}", names=", ".join(SEPARATORS))
        )
    return mark


def encoding(text: str) -> str:
    """Return Python's standard name for the encoding that was typed."""
    try:
        return codecs.lookup(text).name
    except LookupError:
        raise argparse.ArgumentTypeError(tr("there is no encoding “{text}”", text=text)) from None


def image_shape(text: str) -> tuple[int, ...]:
    """Parse HEIGHTxWIDTH, with an optional number of colour channels."""
    if not re.fullmatch(r"[1-9]\d*x[1-9]\d*(x[13])?", text):
        raise argparse.ArgumentTypeError(tr("give HEIGHTxWIDTH, or HEIGHTxWIDTHx3 for colour"))
    return tuple(map(int, text.split("x")))


def add_data_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options that say how to read the data, which parts to use, and how to prepare it."""
    group = parser.add_argument_group(tr("analysis"))
    for path in DATA_SETTINGS:
        add_option(group, flag_of(path), all_settings()[path])
    add = group.add_argument
    add(
        "--keep",
        metavar="12|0.99",
        help=tr("a number of components, a share of the variance, parallel or kaiser"),
    )
    add = parser.add_argument_group(
        tr("columns, by name or by number from 1, with commas between")
    ).add_argument
    add("--columns", metavar="A,B,4-7", help=tr("use only these as features"))
    add("--include", metavar="A,B,4-7", help=tr("use these as features too"))
    add("--exclude", metavar="A,B,4-7", help=tr("do not use these as features"))
    add("--categories", metavar="A,B", help=tr("use these as features too, by their levels"))
    add("--label", metavar="COLUMN", help=tr("the column that groups the rows"))
    add("--row-names", metavar="COLUMN", help=tr("the column that names the rows"))
    add(
        "--supplementary",
        metavar="A,B",
        help=tr("show these beside the features, but do not fit them"),
    )
    add(
        "--annotations", type=Path, metavar="FILE", help=tr("join this table’s columns by row name")
    )
    add("--join-on", metavar="COLUMN", help=tr("the column of that table that names the rows"))
    add = parser.add_argument_group(tr("rows")).add_argument
    add(
        "--leave-out", metavar="ROWS", help=tr("by name or number; they are placed, but not fitted")
    )
    add("--only", metavar="ROWS", help=tr("by name or number; the others are not used"))
    add("--project", type=Path, metavar="FILE", help=tr("place this table’s rows on the fit"))
    add("--classes", "--digits", metavar="A,B", help=tr("use only rows with these labels"))
    add("--first", "--images", type=count, metavar="N", help=tr("use only the first N of them"))
    add = parser.add_argument_group(tr("reading (all are found if not given)")).add_argument
    add(
        "--separator",
        type=separator,
        help=tr("a character, or one of {names}", names=", ".join(SEPARATORS)),
    )
    add("--decimal", choices=[".", ","], metavar=".|,")
    add("--encoding", type=encoding)
    add("--header", type=count, metavar="ROW", help=tr("the header's row, or 0 for none"))
    add(
        "--skip-rows",
        type=count,
        metavar="N",
        help=tr("at the top, or under --header if that is given"),
    )
    add("--transpose", action=argparse.BooleanOptionalAction, help=tr("the samples are in columns"))
    add(
        "--matrix",
        action=argparse.BooleanOptionalAction,
        help=tr("it is a correlation or covariance matrix, and not rows of data"),
    )
    add("--missing-codes", metavar="9999,-99", help=tr("values that mark a gap, or none"))
    add("--coding", metavar="no=0,yes=1", help=tr("numbers for answers in words, or none"))
    add(
        "--detection-limit",
        choices=[HALF, "none"],
        help=tr("half takes <0.03 as 0.015, and >100 as 100"),
    )
    add("--photo", action=argparse.BooleanOptionalAction, help=tr("an N×M×3 array is a photo"))
    add("--sheet", help=tr("of a workbook, by name or number"))
    add("--variable", help=tr("of a .mat or .npz file"))
    add(
        "--image-shape",
        type=image_shape,
        metavar="HxW",
        help=tr("each row is a picture of this shape"),
    )
    add("--order", choices=["rows", "columns"], help=tr("in which its pixels are stored"))


def read_file(name: str, options: ReadOptions) -> Table | Picture:
    """Read a file or folder, or the bundled sample that `sample:NAME` names."""
    if not name.startswith(SAMPLE):
        return read(Source(Path(name), options))
    if name.removeprefix(SAMPLE) not in SAMPLES:
        raise InputError(
            tr("There is no {name}. The samples are {names}.", name=name, names=", ".join(SAMPLES))
        )
    return read_sample(name.removeprefix(SAMPLE))


def content_of(name: str, given: argparse.Namespace) -> TableSetup | Picture:
    """Read the named data, and set it up as the options of `add_data_arguments` ask."""
    content = read_file(name, read_options(given))
    if isinstance(content, Picture):
        return content
    data = with_annotations(TableSetup.of(content), given)
    with about(content.name):
        data = with_analysis_options(data, given)
    return with_projected(data, given)


def read_options(given: argparse.Namespace) -> ReadOptions:
    """Return the options that were typed for reading the data's file."""
    return ReadOptions(**{option: getattr(given, option) for option in READ_OPTIONS})


def with_annotations(data: TableSetup, given: argparse.Namespace) -> TableSetup:
    """Join the sheet that --annotations names, if any. It comes first, and may bring the label."""
    if not given.annotations:
        return data
    with about(data.table.name):
        data = _with_named_column(data, "row_names", given.row_names)
    options = replace(_options_for_companions(given), join_on=given.join_on)
    return annotated(data, Source(given.annotations, options))


def with_analysis_options(data: TableSetup, given: argparse.Namespace) -> TableSetup:
    """Apply the typed options that choose columns and rows, and prepare them."""
    return _with_rows_and_settings(_with_roles(data, given), given)


def with_projected(data: TableSetup, given: argparse.Namespace) -> TableSetup:
    """Place the rows of the file that --project names, if any."""
    if not given.project:
        return data
    with about(data.table.name):
        dataset_of(data)  # so that its problems are not put down to the new file
    return with_new_rows(data, Source(given.project, _options_for_companions(given)))


def _options_for_companions(given: argparse.Namespace) -> ReadOptions:
    """Return those of the reading options that hold for a second file too."""
    return ReadOptions(
        decimal=given.decimal,
        encoding=given.encoding,
        missing_codes=given.missing_codes,
        detection_limit=given.detection_limit,
    )


def refuse_to_replace(paths: list[Path], force: bool) -> None:
    """Raise InputError if any of the paths exists, unless `force` is set."""
    for path in paths:
        if not force and (path.exists() or path.is_symlink()):
            raise InputError(tr("{path} already exists. Use --force to replace it.", path=path))


def _with_roles(data: TableSetup, given: argparse.Namespace) -> TableSetup:
    """Apply the options that give columns their roles, and rows their shape as images."""
    table = data.table
    categories = positions_named(table.columns, given.categories) if given.categories else []
    texts = {*categories, *data.subset.roles.categories}
    if given.columns:
        data = data.with_roles(features=_features_named(table, given.columns, texts), undecided=())
    if given.include:
        data = data.with_role(_features_named(table, given.include, texts), "feature")
    if categories:
        data = data.with_role(categories, "category")
    if given.exclude:
        excluded = set(positions_named(table.columns, given.exclude))
        roles = data.subset.roles
        data = data.with_role(list(excluded & {*roles.features, *roles.undecided}), "none")
    for role in ("label", "row_names"):
        data = _with_named_column(data, role, getattr(given, role))
    if data.subset.roles.label in categories:
        raise InputError(tr("The label cannot also be fitted as a category."))
    if given.supplementary:
        data = data.with_role(positions_named(table.columns, given.supplementary), "supplementary")
    image = ImageShape(*given.image_shape) if given.image_shape else data.subset.roles.image
    if image and given.order:
        image = replace(image, order=given.order)
    return data.as_images(image)


def _features_named(table: Table, text: str, categories: set[int]) -> tuple[int, ...]:
    """Return the positions of the named columns, refusing any text that is not a category."""
    features = tuple(dict.fromkeys(positions_named(table.columns, text)))
    refused = [c for c in features if not (table.is_numeric(c) or c in categories)]
    if names := [table.columns[column] for column in refused]:
        raise InputError(
            tr("Text can be a feature only as a category: {names}.", names=listed(names)),
            offer_answers(names),
        )
    return features


def _with_named_column(data: TableSetup, role: str, name: str | None) -> TableSetup:
    """Give the named column a role, such as "label". With no name, change nothing."""
    return data.with_roles(**{role: positions_named(data.table.columns, name)[0]}) if name else data


def _with_rows_and_settings(data: TableSetup, given: argparse.Namespace) -> TableSetup:
    """Apply the options that choose rows, and those that stand for the data's settings."""
    subset, label = data.subset, data.subset.roles.label
    if given.classes:
        classes = frozenset(map(str.strip, given.classes.split(",")))
        if label is None:
            raise InputError(tr("It has no labels."))
        if unknown := classes - set(labels_in(data.table, label).names):
            raise InputError(tr("No row is labelled {names}.", names=listed(sorted(unknown))))
        subset = replace(subset, classes=classes)
    if given.only:
        subset = replace(subset, only=Selection.of(np.unique(rows_named(data, given.only))))
    if given.first is not None:
        if given.first < 2:
            raise InputError(tr("PCA needs at least two rows."))
        subset = replace(subset, count=given.first)
    if given.leave_out:
        earlier = subset.left_out.rows if subset.left_out else np.arange(0)
        rows = np.union1d(earlier, rows_named(data, given.leave_out))
        subset = replace(subset, left_out=Selection.of(rows))
    data = replace(data, subset=subset)
    for path in DATA_SETTINGS:
        flag = flag_of(path)
        if typed := getattr(given, flag):
            data = with_path(
                data, path.removeprefix("data."), value_of(flag, all_settings()[path], typed)
            )
    if data.subset.sample_size and not data.table.is_matrix:
        raise InputError(
            tr("{option} is only for a correlation or covariance matrix.", option="--sample-size")
        )
    if getattr(given, "--fill-components") and not data.subset.fills_by_pca:
        raise InputError(
            tr("{option} counts only where PCA estimates the gaps.", option="--fill-components"),
            answers_about_gaps("pca"),
        )
    return data
