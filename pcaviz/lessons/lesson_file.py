"""The .pcaviz file: a zip of versioned JSON and arrays. docs/lessons.md sets out the format."""

import json
import math
import zipfile
import zlib
from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache
from pathlib import Path
from typing import IO, Any

import numpy as np

from pcaviz.core.labels import Labels
from pcaviz.io import limits
from pcaviz.io.npy_header import read_header
from pcaviz.io.source import ReadOptions, digest_of
from pcaviz.io.table import Join, Picture, Table
from pcaviz.io.write import atomic
from pcaviz.lessons.bounds import check_lists
from pcaviz.lessons.checks import check_lesson, check_sizes
from pcaviz.lessons.lesson import Document, on_show
from pcaviz.lessons.migration import up_to_date
from pcaviz.model.data.figure_edits import are_limits
from pcaviz.model.data.replacement import options_for_next_file
from pcaviz.model.data.samples import SAMPLES, read_sample
from pcaviz.model.state.state import PendingFile, State
from pcaviz.support.errors import InputError, about, decoding
from pcaviz.support.progress import checkpoint
from pcaviz.text.phrase import AnyText
from pcaviz.text.wording import tr

VERSION = 6
ENDING = ".pcaviz"
INDEX = "lesson.json"
# A table's fields that are not saved. They describe the author's disk, or the open document.
LOCAL_FIELDS = {"source", "stamp", "parts", "version"}
LOCAL_JOIN_FIELDS = {"sheet", "notes"}


@dataclass
class _Contents:
    """The data that scenes refer to by number, so that each is stored once."""

    tables: list[Any]
    pictures: list[Any]
    arrays: list[np.ndarray]


def is_lesson(path: Path) -> bool:
    """Tell whether a file is a lesson, by its content. If it is no readable zip, go by its name."""
    with suppress(OSError, zipfile.BadZipFile):
        if path.is_file():
            with zipfile.ZipFile(path) as archive:
                return INDEX in archive.namelist()
    return path.suffix.lower() == ENDING


def save_lesson(path: Path, document: Document) -> None:
    """Write a lesson to a .pcaviz file, which is replaced only once the new one is complete."""
    with atomic(path) as file:
        write_document(file, document)


def write_document(file: IO[bytes], document: Document) -> None:
    """Check a document's sizes, and write it to an open file in the .pcaviz format."""
    from cattrs.gen import make_dict_unstructure_fn, override
    from cattrs.preconf.json import make_converter

    check_sizes(document)
    converter = make_converter(unstruct_collection_overrides={Set: sorted})  # the same each time
    contents = _Contents([], [], [])
    numbers: dict[int, int] = {}

    def stored(item: Any, shelf: list[Any]) -> int:
        """Add an item to its list if it is not there yet, and return its index in the list."""
        if id(item) not in numbers:
            entry = item if isinstance(item, np.ndarray) else described(item)
            numbers[id(item)] = len(shelf)
            shelf.append(entry)
        return numbers[id(item)]

    def described(item: Table | Picture) -> dict[str, Any]:
        """Return the JSON of a table or a picture. A bundled picture or image set is just named."""
        if item.sample and SAMPLES[item.sample].slot != "table":
            return {"bundled": item.sample}
        if isinstance(item, Table):
            item = _as_stored(item)
        kept = [field for field in fields(item) if field.name not in LOCAL_FIELDS]
        return {f.name: converter.unstructure(getattr(item, f.name), f.type) for f in kept}

    omitted: dict[str, Any] = dict.fromkeys(LOCAL_JOIN_FIELDS, override(omit=True))
    converter.register_unstructure_hook(Join, make_dict_unstructure_fn(Join, converter, **omitted))
    converter.register_unstructure_hook(np.ndarray, lambda array: stored(array, contents.arrays))
    converter.register_unstructure_hook(Table, lambda table: stored(table, contents.tables))
    converter.register_unstructure_hook(Picture, lambda photo: stored(photo, contents.pictures))
    converter.register_unstructure_hook(PendingFile, lambda _: None)
    converter.register_unstructure_hook(AnyText, str)
    index = {"format": "pcaviz lesson", "version": VERSION} | converter.unstructure(document)
    del index["unknown"]
    index |= {"tables": contents.tables, "pictures": contents.pictures}
    limits.check_values([sum(array.size for array in contents.arrays)])
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(INDEX, json.dumps(index, ensure_ascii=False, indent=1))
        for number, array in enumerate(contents.arrays):
            checkpoint(number / len(contents.arrays))
            archive.compression = (
                zipfile.ZIP_DEFLATED if _compresses_well(array) else zipfile.ZIP_STORED
            )
            with archive.open(f"arrays/{number}.npy", "w", force_zip64=True) as entry:
                np.lib.format.write_array(entry, array, allow_pickle=False)


def _as_stored(table: Table) -> Table:
    """Return a table with its file's digest, and just the settings for reading another like it."""
    understood = table.understood
    brief = ReadOptions(
        header=1 if understood.header else understood.header,
        transpose=understood.transpose,
        missing_codes=understood.missing_codes,
        coding=understood.coding,
        detection_limit=understood.detection_limit,
    )
    digest = table.digest
    if table.source and table.stamp:
        digest = digest_of(table.source.path, table.stamp)
    return replace(table, understood=brief, options=options_for_next_file(table), digest=digest)


def _compresses_well(array: np.ndarray) -> bool:
    """Tell from a sample of an array whether it is worth compressing.

    Measurements hardly shrink, and trying would take most of the time of a save.
    """
    sample = array[len(array) // 2 :].flat[:8192].tobytes()
    return len(zlib.compress(sample, 1)) < 0.7 * len(sample)


def read_lesson(path: Path) -> Document:
    """Read and check a .pcaviz file of this or an earlier version, or raise an `InputError`."""
    with about(path.name), path.open("rb") as file:
        return read_document(file)


def read_document(file: IO[bytes]) -> Document:
    """Read and check a document from an open file in the .pcaviz format."""
    with decoding(tr("a pcaviz document")):
        with zipfile.ZipFile(file) as archive:
            limits.check_text(archive.getinfo(INDEX).file_size)
            index = json.loads(archive.read(INDEX))
            if index["version"] > VERSION:
                raise InputError(
                    tr("It was saved by a later version of pcaviz. Upgrade to open it.")
                )
            check_lists(Document, index)
            arrays = _read_arrays(archive)
        document = _build_document(up_to_date(index), arrays)
        check_lesson(document)
    scenes = tuple(scene.mapped(on_show).mapped(_with_sound_zooms) for scene in document.scenes)
    if document.screen:
        document = replace(document, screen=_with_sound_zooms(document.screen))
    if scenes and not document.screen and document.position is None:
        document = replace(document, screen=scenes[0].state, position=0)
    return replace(document, scenes=scenes)


def _with_sound_zooms(state: State) -> State:
    """Drop any zoom that cannot be drawn. Nothing else of the scene is lost with it."""
    return replace(state, zooms=tuple(zoom for zoom in state.zooms if are_limits(zoom[1])))


def _read_arrays(archive: zipfile.ZipFile) -> dict[str, np.ndarray]:
    """Read the zip's arrays by name. Each one's type and size are checked before it is loaded."""
    names = [name for name in archive.namelist() if name.endswith(".npy")]
    arrays: dict[str, np.ndarray] = {}
    total = 0
    for name in names:
        checkpoint(len(arrays) / len(names))
        with archive.open(name) as entry:
            shape, dtype = read_header(entry)
            if dtype.kind not in "biuf":  # an item of any other kind can be of any size
                raise ValueError("an array does not hold numbers")
            total += math.prod(shape)
            limits.check_values([total])
            entry.seek(0)
            arrays[name] = np.lib.format.read_array(entry)
            entry.read()  # the zip's checksum is tested at the end
    return arrays


def _build_document(index: dict[str, Any], arrays: dict[str, np.ndarray]) -> Document:
    """Build a document from a lesson's JSON and arrays, and note the keys that are unknown."""
    from cattrs.gen import make_dict_structure_fn
    from cattrs.preconf.json import make_converter

    converter = make_converter(detailed_validation=False)
    unknown = set[str]()

    def builder(kind: Any, ignored: Set[str] = frozenset()) -> Callable[..., Any]:
        """Return a function that builds this dataclass from JSON, without the `ignored` keys."""
        build, known = make_dict_structure_fn(kind, converter), {f.name for f in fields(kind)}

        def noting(entry: dict[str, Any], _kind: object = None) -> Any:
            """Check an entry's lists, note its unknown keys, and build it."""
            check_lists(kind, entry)
            unknown.update(entry.keys() - known - ignored)
            return build({key: entry[key] for key in entry.keys() - ignored}, kind)

        return noting

    converter.register_structure_hook_factory(is_dataclass, lambda kind: builder(kind))
    converter.register_structure_hook(np.ndarray, lambda number, _: arrays[f"arrays/{number}.npy"])
    converter.register_structure_hook(PendingFile, lambda *_: None)
    converter.register_structure_hook(AnyText, lambda text, _: str(text))
    converter.register_structure_hook(Join, builder(Join, LOCAL_JOIN_FIELDS))
    # Version 1 kept the text of skipped rows among a column's names.
    labels = builder(Labels)
    converter.register_structure_hook(Labels, lambda *entry: labels(*entry).compacted())

    def shelve(kind: Any, entries: list[dict[str, Any]]) -> None:
        """Build the stored tables or pictures, and let the converter look them up by number."""
        build = builder(kind, LOCAL_FIELDS)
        sample = cache(read_sample)  # a file can name the same one any number of times
        shelf = [sample(e["bundled"]) if "bundled" in e else build(e) for e in entries]
        shelf = [
            replace(item, name=tr(SAMPLES[item.sample].title)) if item.sample in SAMPLES else item
            for item in shelf
        ]
        converter.register_structure_hook(kind, lambda number, _: shelf[number])

    shelve(Table, index["tables"])
    shelve(Picture, index["pictures"])
    document = builder(Document, {"format", "version", "tables", "pictures"})(index)
    return replace(document, unknown=tuple(sorted(unknown)))
