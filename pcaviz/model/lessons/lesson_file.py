"""The .pcaviz file: a zip of versioned JSON and arrays. docs/lessons.md sets out the format."""

import json
import math
import zipfile
import zlib
from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from pcaviz.core.errors import InputError, about, decoding
from pcaviz.core.labels import Labels
from pcaviz.core.progress import checkpoint
from pcaviz.core.settings import Setting, settings_of
from pcaviz.core.wording import tr
from pcaviz.io import limits
from pcaviz.io.npy_header import read_header
from pcaviz.io.source import ReadOptions
from pcaviz.io.table import Picture, Roles, Table
from pcaviz.io.write import atomic
from pcaviz.model.data.fitting import ORIENTED
from pcaviz.model.data.samples import SAMPLES, read_sample
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.lessons.lesson import Document, PlateSetup, on_show
from pcaviz.model.lessons.migration import up_to_date
from pcaviz.model.state.state import PendingFile, State, all_settings
from pcaviz.model.state.views import VIEWS

VERSION = 3
ENDING = ".pcaviz"
INDEX = "lesson.json"
LOCAL_FIELDS = {"source", "stamp", "parts", "joins"}  # they describe the author's disk


@dataclass
class _Contents:
    """The data that scenes refer to by number, so that each is stored once."""

    tables: list[Any]
    pictures: list[Any]
    arrays: list[np.ndarray]


def is_lesson(path: Path) -> bool:
    """By its content, whatever it is called. One that is damaged can only go by its name."""
    with suppress(OSError, zipfile.BadZipFile):
        if path.is_file():
            with zipfile.ZipFile(path) as archive:
                return INDEX in archive.namelist()
    return path.suffix.lower() == ENDING


def save_lesson(path: Path, document: Document) -> None:
    from cattrs.preconf.json import make_converter

    converter = make_converter(unstruct_collection_overrides={Set: sorted})  # the same each time
    contents = _Contents([], [], [])
    numbers: dict[int, int] = {}

    def stored(item: Any, shelf: list[Any]) -> int:
        if id(item) not in numbers:
            entry = item if isinstance(item, np.ndarray) else described(item)
            numbers[id(item)] = len(shelf)
            shelf.append(entry)
        return numbers[id(item)]

    def described(item: Table | Picture) -> dict[str, Any]:
        if item.sample and SAMPLES[item.sample].slot != "table":
            return {"bundled": item.sample}
        if isinstance(item, Table):  # new rows must be read as these were
            read = {
                name: getattr(item.understood, name)
                for name in ("missing_codes", "coding", "transpose")
            }
            item = replace(
                item, understood=ReadOptions(**read, header=item.understood.header and 1)
            )
        kept = [field for field in fields(item) if field.name not in LOCAL_FIELDS]
        return {f.name: converter.unstructure(getattr(item, f.name), f.type) for f in kept}

    converter.register_unstructure_hook(np.ndarray, lambda array: stored(array, contents.arrays))
    converter.register_unstructure_hook(Table, lambda table: stored(table, contents.tables))
    converter.register_unstructure_hook(Picture, lambda photo: stored(photo, contents.pictures))
    converter.register_unstructure_hook(PendingFile, lambda _: None)
    index = {"format": "pcaviz lesson", "version": VERSION} | converter.unstructure(document)
    del index["unknown"]
    index |= {"tables": contents.tables, "pictures": contents.pictures}
    with about(path.name):
        limits.check_values([sum(array.size for array in contents.arrays)])
    with (
        atomic(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.writestr(INDEX, json.dumps(index, ensure_ascii=False, indent=1))
        for number, array in enumerate(contents.arrays):
            checkpoint(number / len(contents.arrays))
            archive.compression = zipfile.ZIP_DEFLATED if _packs_well(array) else zipfile.ZIP_STORED
            with archive.open(f"arrays/{number}.npy", "w", force_zip64=True) as entry:
                np.lib.format.write_array(entry, array, allow_pickle=False)


def _packs_well(array: np.ndarray) -> bool:
    """Measurements hardly shrink, and trying would take most of the time of a save."""
    sample = array[len(array) // 2 :].flat[:8192].tobytes()
    return len(zlib.compress(sample, 1)) < 0.7 * len(sample)


def read_lesson(path: Path) -> Document:
    with about(path.name), path.open("rb") as file, decoding(tr("a pcaviz lesson")):
        with zipfile.ZipFile(file) as archive:
            limits.check_text(archive.getinfo(INDEX).file_size)
            index = json.loads(archive.read(INDEX))
            if index["version"] > VERSION:
                raise InputError(
                    tr("It was saved by a later version of pcaviz. Upgrade to open it.")
                )
            arrays = _arrays(archive)
        document = _document(up_to_date(index), arrays)
        for state in document.states():
            _check_settings(state)
            _check(state.content)
        pictures = [scene.picture for scene in document.scenes if scene.picture]
        for content in (*document.contents(), *pictures):
            _check(content)
        for name, setting in settings_of(PlateSetup).items():
            setting.check(getattr(document.plate, name), f"“{name}”")
        if document.position not in (None, *range(len(document.scenes))):
            raise ValueError("it shows a scene that it does not have")
    scenes = tuple(scene.mapped(on_show) for scene in document.scenes)
    if scenes and not document.screen and document.position is None:
        document = replace(document, screen=scenes[0].state, position=0)
    return replace(document, scenes=scenes)


def _arrays(archive: zipfile.ZipFile) -> dict[str, np.ndarray]:
    names = [name for name in archive.namelist() if name.endswith(".npy")]
    arrays: dict[str, np.ndarray] = {}
    total = 0
    for name in names:
        checkpoint(len(arrays) / len(names))
        with archive.open(name) as entry:
            total += math.prod(read_header(entry)[0])
            limits.check_values([total])
            entry.seek(0)
            arrays[name] = np.lib.format.read_array(entry)
            entry.read()  # the zip's checksum is tested at the end
    return arrays


def _document(index: dict[str, Any], arrays: dict[str, np.ndarray]) -> Document:
    from cattrs.gen import make_dict_structure_fn
    from cattrs.preconf.json import make_converter

    converter = make_converter(detailed_validation=False)
    unknown = set[str]()

    def builder(kind: Any, ignored: Set[str] = frozenset()) -> Callable[..., Any]:
        build, known = make_dict_structure_fn(kind, converter), {f.name for f in fields(kind)}

        def noting(entry: dict[str, Any], _kind: object = None) -> Any:
            unknown.update(entry.keys() - known - ignored)
            return build({key: entry[key] for key in entry.keys() - ignored}, kind)

        return noting

    converter.register_structure_hook_factory(is_dataclass, lambda kind: builder(kind))
    converter.register_structure_hook(np.ndarray, lambda number, _: arrays[f"arrays/{number}.npy"])
    converter.register_structure_hook(PendingFile, lambda *_: None)
    # Version 1 kept the text of skipped rows among a column's names.
    labels = builder(Labels)
    converter.register_structure_hook(Labels, lambda *entry: labels(*entry).compacted())

    def shelve(kind: Any, entries: list[dict[str, Any]]) -> None:
        build = builder(kind, LOCAL_FIELDS)
        shelf = [read_sample(e["bundled"]) if "bundled" in e else build(e) for e in entries]
        shelf = [
            replace(own, name=tr(SAMPLES[own.sample].title)) if own.sample in SAMPLES else own
            for own in shelf
        ]
        converter.register_structure_hook(kind, lambda number, _: shelf[number])

    shelve(Table, index["tables"])
    shelve(Picture, index["pictures"])
    document = builder(Document, {"format", "version", "tables", "pictures"})(index)
    return replace(document, unknown=tuple(sorted(unknown)))


def _check_settings(state: State) -> None:
    Setting("", choices=dict.fromkeys(VIEWS, "")).check(state.view, "“view”")
    for path, setting in all_settings().items():
        if not path.startswith("data."):
            setting.check(state.get(path), f"“{path}”")
            continue
        for slot in ("table", "images"):
            if data := getattr(state, slot):
                bounded = (
                    replace(setting, between=(0, data.most_k)) if path == "data.k" else setting
                )
                bounded.check(state.get(slot + path[4:]), f"“{path}”")


def _check(content: object) -> None:
    """Refuse a scene whose parts do not fit together."""
    if isinstance(content, Picture):
        opacity = content.rgb[..., 0] if content.alpha is None else content.alpha
        sound = content.rgb.dtype == np.uint8 and content.rgb.shape == (*opacity.shape, 3)
    elif isinstance(content, TableSetup) and isinstance(content.table, Table):
        table, roles = content.table, content.subset.roles
        sound = table.numbers[:0, table.positions[list(roles.features)]].dtype.kind in "biuf"
        sound &= _is_sound(table, roles)
        sound &= content.projected is None or _is_sound(content.projected, content.projected.roles)
        if turned := content.orientation:
            sound &= turned.sides.shape == (2, len(turned.rows), ORIENTED)
    else:
        sound = False
    if not sound:
        raise ValueError("a scene does not match its data")


def _is_sound(table: Table, roles: Roles) -> bool:
    texts = table.texts.values()
    named = max(roles.label or 0, roles.row_names or 0, *roles.supplementary)
    return (
        all(len(text) == len(table) and text.codes.max() < len(text.names) for text in texts)
        and (table.unsaved_rows is None or table.unsaved_rows.shape == (len(table),))
        and named < len(table.columns) == len(table.positions)
    )
