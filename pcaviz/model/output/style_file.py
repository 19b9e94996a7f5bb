"""A style as a JSON file: the look, and the groups' words, colours, shapes and order."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from pcaviz.core.errors import InputError, about, decoding
from pcaviz.core.settings import settings_of
from pcaviz.core.wording import tr
from pcaviz.io.write import write_bytes
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.data.touches import Group, Touches, Words
from pcaviz.model.lessons.bounds import check_bounds
from pcaviz.model.settings.style import Style
from pcaviz.model.state.state import State

FORMAT, VERSION = "pcaviz style", 1
MOST_BYTES = 10**6


@dataclass(frozen=True)
class StyleFile:
    """Notes, limits, what is hidden and the names of rows and components stay with their data."""

    style: Style = Style()
    groups: tuple[Group, ...] = ()
    words: tuple[tuple[Words, str], ...] = ()

    @classmethod
    def of(cls, state: State) -> "StyleFile":
        touches = state.touches
        shared = tuple(
            (words, source)
            for words, source in touches.words
            if words.kind in ("group", "text") and not words.key.endswith("({share})")
        )
        return cls(state.style, tuple(replace(g, hidden=False) for g in touches.groups), shared)

    def applied(self, state: State) -> State:
        """Groups of a column that the data lacks are looked for in its label."""

        def here(column: str) -> str:
            data = state.content
            if not isinstance(data, TableSetup) or (label := data.subset.roles.label) is None:
                return column
            known = column in (*data.table.columns, "cluster")
            return column if known else data.table.columns[label]

        touches = state.touches
        for group in self.groups:
            looks = {
                key: own for key, own in asdict(group).items() if key not in ("column", "hidden")
            }
            touches = touches.with_group(here(group.column), **looks)
        for words, source in self.words:
            words = replace(words, column=here(words.column)) if words.kind == "group" else words
            touches = touches.rewording(words, source)
        return replace(state.with_touches(touches), style=self.style)


def save_style(path: Path, state: State) -> None:
    style = StyleFile.of(state)
    content = {"format": FORMAT, "version": VERSION} | asdict(style)
    text = json.dumps(content, ensure_ascii=False, indent=1).encode()
    with about(path.name):
        check_bounds(Touches(style.words, style.groups))
        _check_size(text)
    write_bytes(path, text)


def read_style(path: Path) -> StyleFile:
    from cattrs.preconf.json import make_converter

    with about(path.name), path.open("rb") as file, decoding(tr("a pcaviz style")):
        text = file.read(MOST_BYTES + 1)
        _check_size(text)
        content = json.loads(text)
        if content.pop("format") != FORMAT:
            raise ValueError("it has another format")
        if content.pop("version") > VERSION:
            raise InputError(tr("It was saved by a later version of pcaviz. Upgrade to open it."))
        converter = make_converter(detailed_validation=False, forbid_extra_keys=True)
        found = converter.structure(content, StyleFile)
        check_bounds(Touches(found.words, found.groups))
        for name, setting in settings_of(Style).items():
            setting.check(getattr(found.style, name), f"“{name}”")
    return found


def _check_size(text: bytes) -> None:
    if len(text) > MOST_BYTES:
        raise InputError(tr("A style can take at most {most} MB.", most=MOST_BYTES // 10**6))
