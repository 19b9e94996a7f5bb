"""The options that several commands share, and the data that they describe."""

import argparse
import codecs
import re
from dataclasses import replace
from pathlib import Path

from pcaviz.core.errors import InputError, about
from pcaviz.core.wording import listed
from pcaviz.io.read import read
from pcaviz.io.samples import SAMPLES, read_sample
from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.table import ImageShape, Picture, Table
from pcaviz.io.tables.dialect import SEPARATORS
from pcaviz.model.data import Data
from pcaviz.model.opening import READ_OPTIONS
from pcaviz.model.rows import labels_in

SAMPLE = "sample:"
FILE_HELP = f"a file or folder, or {SAMPLE}NAME for one of: {', '.join(SAMPLES)}"


def count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"“{text}” is not a whole number")
    return int(text)


def separator(text: str) -> str:
    mark = {**SEPARATORS, "\\t": "\t"}.get(text, text)
    if len(mark) != 1 or mark in '"\r\n':
        raise argparse.ArgumentTypeError(f"give one character, or one of {', '.join(SEPARATORS)}")
    return mark


def encoding(text: str) -> str:
    try:
        return codecs.lookup(text).name
    except LookupError:
        raise argparse.ArgumentTypeError(f"there is no encoding “{text}”") from None


def image_shape(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"[1-9]\d*x[1-9]\d*(x[13])?", text):
        raise argparse.ArgumentTypeError("give HEIGHTxWIDTH, or HEIGHTxWIDTHx3 for colour")
    return tuple(map(int, text.split("x")))


def add_data_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("analysis").add_argument
    add(
        "--scale",
        choices=["standardize", "center"],
        help="default: standardize tables, center images",
    )
    add("--divisor", choices=["n-1", "n"], help="of variances (default: n-1)")
    add("--keep", metavar="12|0.99", help="a number of components, or a share of the variance")
    add(
        "--missing",
        choices=["drop", "mean"],
        help="leave out rows with gaps, or fill in column means",
    )
    add = parser.add_argument_group(
        "columns, by name or by number from 1, with commas between"
    ).add_argument
    add("--columns", metavar="A,B,4-7", help="use only these as features")
    add("--exclude", metavar="A,B,4-7", help="do not use these as features")
    add("--label", metavar="COLUMN", help="the column that groups the rows")
    add("--row-names", metavar="COLUMN", help="the column that names the rows")
    add = parser.add_argument_group("rows").add_argument
    add("--classes", "--digits", metavar="A,B", help="use only rows with these labels")
    add("--first", "--images", type=count, metavar="N", help="use only the first N of them")
    add = parser.add_argument_group("reading (all are found if not given)").add_argument
    add("--separator", type=separator, help=f"a character, or one of {', '.join(SEPARATORS)}")
    add("--decimal", choices=[".", ","], metavar=".|,")
    add("--encoding", type=encoding)
    add("--header", type=count, metavar="ROW", help="the header's row, or 0 for none")
    add(
        "--skip-rows",
        type=count,
        metavar="N",
        help="at the top, or under --header if that is given",
    )
    add("--transpose", action="store_true", help="the samples are in columns")
    add("--sheet", help="of a workbook, by name or number")
    add("--variable", help="of a .mat or .npz file")
    add(
        "--image-shape", type=image_shape, metavar="HxW", help="each row is a picture of this shape"
    )
    add("--order", choices=["rows", "columns"], help="in which its pixels are stored")


def read_file(name: str, options: ReadOptions | None = None) -> Table | Picture:
    if not name.startswith(SAMPLE):
        return read(Source(Path(name), options or ReadOptions()))
    if name.removeprefix(SAMPLE) not in SAMPLES:
        raise InputError(f"There is no {name}. The samples are {', '.join(SAMPLES)}.")
    return read_sample(name.removeprefix(SAMPLE))


def content_of(name: str, given: argparse.Namespace) -> Data | Picture:
    content = read_file(
        name, ReadOptions(**{option: getattr(given, option) for option in READ_OPTIONS})
    )
    if isinstance(content, Picture):
        return content
    with about(content.name):
        return _chosen(_with_roles(Data.of(content), given), given)


def refuse_to_replace(paths: list[Path], force: bool) -> None:
    for path in paths:
        if not force and (path.exists() or path.is_symlink()):
            raise InputError(f"{path} already exists. Use --force to replace it.")


def columns_named(names: list[str] | tuple[str, ...], text: str) -> list[int]:
    """Positions of columns given by name, in any letter case, or by number or range."""
    known = {name.lower(): n for n, name in enumerate(names)} | {
        name: n for n, name in enumerate(names)
    }
    found = []
    for part in [text] if text in known else map(str.strip, text.split(",")):
        span = re.fullmatch(r"(\d+)(?:-(\d+))?", part)
        if part in known or part.lower() in known:
            found.append(known.get(part, known.get(part.lower(), 0)))
        elif span and 1 <= int(span[1]) <= int(span[2] or span[1]) <= len(names):
            found += range(int(span[1]) - 1, int(span[2] or span[1]))
        else:
            raise InputError(f"It has no column “{part}”. Its columns are {listed(names, 12)}.")
    return found


def _with_roles(data: Data, given: argparse.Namespace) -> Data:
    table = data.table
    if given.columns:
        features = list(dict.fromkeys(columns_named(table.columns, given.columns)))
        if text := [table.columns[c] for c in features if not table.is_numeric(c)]:
            raise InputError(f"Text cannot be a feature: {listed(text)}.")
        data = data.with_roles(features=tuple(features))
    if given.exclude:
        excluded = set(columns_named(table.columns, given.exclude))
        data = data.with_roles(
            features=tuple(c for c in data.choice.roles.features if c not in excluded)
        )
    for role in ("label", "row_names"):
        if name := getattr(given, role):
            data = data.with_roles(**{role: columns_named(table.columns, name)[0]})
    image = ImageShape(*given.image_shape) if given.image_shape else data.choice.roles.image
    return data.as_images(image and replace(image, order=given.order or image.order))


def _chosen(data: Data, given: argparse.Namespace) -> Data:
    classes, label = None, data.choice.roles.label
    if given.classes:
        classes = frozenset(map(str.strip, given.classes.split(",")))
        if label is None or (unknown := classes - set(labels_in(data.table, label).names)):
            raise InputError(
                "It has no labels."
                if label is None
                else f"No row is labelled {listed(sorted(unknown))}."
            )
    if given.first is not None and given.first < 2:
        raise InputError("PCA needs at least two rows.")
    return replace(
        data,
        choice=replace(data.choice, missing=given.missing, classes=classes, count=given.first),
        standardize=given.scale == "standardize" if given.scale else data.standardize,
        ddof=int(given.divisor != "n"),
    )
