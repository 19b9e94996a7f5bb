"""A style as a JSON file: the look, and the groups' words, colours, shapes and order."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from pcaviz.io.write import write_bytes
from pcaviz.lessons.bounds import check_bounds
from pcaviz.model.data.figure_edits import FigureEdits, Group, Words
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.settings.style import Style
from pcaviz.model.state.state import State
from pcaviz.support.errors import InputError, about, decoding
from pcaviz.support.settings import settings_of
from pcaviz.text.wording import tr

FORMAT, VERSION = "pcaviz style", 1
MOST_BYTES = 10**6


@dataclass(frozen=True)
class StyleFile:
    """The part of a figure's look that can be carried over to other data.

    Notes, limits, what is hidden and the names of rows and components stay with their data.
    """

    style: Style = Style()
    groups: tuple[Group, ...] = ()
    words: tuple[tuple[Words, str], ...] = ()

    @classmethod
    def of(cls, state: State) -> "StyleFile":
        """Take the style, and the figure edits that suit other data too, from a state."""
        figure_edits = state.figure_edits
        shared = tuple(
            (words, source)
            for words, source in figure_edits.words
            if words.kind in ("group", "text") and not words.is_component_title
        )
        return cls(
            state.style, tuple(replace(g, hidden=False) for g in figure_edits.groups), shared
        )

    def applied(self, state: State) -> State:
        """Return the state with this style, and with these groups' looks and words."""

        def column_here(column: str) -> str:
            """Return the column itself if this data has it, or else the data's label column."""
            data = state.content
            if not isinstance(data, TableSetup) or (label := data.subset.roles.label) is None:
                return column
            known = column in (*data.table.columns, "cluster")
            return column if known else data.table.columns[label]

        figure_edits = state.figure_edits
        for group in self.groups:
            point_styles = {
                key: value
                for key, value in asdict(group).items()
                if key not in ("column", "hidden")
            }
            figure_edits = figure_edits.with_group(column_here(group.column), **point_styles)
        for words, source in self.words:
            words = (
                replace(words, column=column_here(words.column)) if words.kind == "group" else words
            )
            figure_edits = figure_edits.rewording(words, source)
        return replace(state.with_figure_edits(figure_edits), style=self.style)


def save_style(path: Path, state: State) -> None:
    style = StyleFile.of(state)
    content = {"format": FORMAT, "version": VERSION} | asdict(style)
    text = json.dumps(content, ensure_ascii=False, indent=1).encode()
    with about(path.name):
        check_bounds(FigureEdits(style.words, style.groups))
        _check_size(text)
    write_bytes(path, text)


def read_style(path: Path) -> StyleFile:
    """Read and check a style file, or raise an `InputError` that says what is wrong with it."""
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
        check_bounds(FigureEdits(found.words, found.groups))
        for name, setting in settings_of(Style).items():
            setting.check(getattr(found.style, name), f"“{name}”")
    return found


def _check_size(text: bytes) -> None:
    """Raise an `InputError` if a style file's content is too large."""
    if len(text) > MOST_BYTES:
        raise InputError(tr("A style can take at most {most} MB.", most=MOST_BYTES // 10**6))
