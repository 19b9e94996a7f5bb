"""The Data panel: the gallery, and the preview in which an import can be put right."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.table import ImageShape
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.opening import placed, raw_lines
from pcaviz.support.errors import InputError
from pcaviz.text.wording import msg, tr
from pcaviz.ui.controls.form import Bound, Form
from pcaviz.ui.panels.base import Panel
from pcaviz.views.data.gallery import Gallery
from pcaviz.views.data.result import DataResult
from pcaviz.views.data.table_editor import Change, TableEditor

MOST_LISTED = 1000
ORDERS = {"rows": msg("{size}, by rows"), "columns": msg("{size}, by columns")}
SEPARATORS = {
    "\t": msg("Tab"),
    ";": msg("Semicolon"),
    ",": msg("Comma"),
    "|": msg("Bar"),
    " ": msg("Spaces"),
}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "windows-1252": msg("Western"),
    "windows-1250": msg("Central European"),
    "windows-1251": msg("Cyrillic"),
    "windows-1253": msg("Greek"),
    "windows-1254": msg("Turkish"),
    "mac-roman": msg("Mac Roman"),
    "cp932": msg("Japanese"),
    "gb18030": msg("Chinese, simplified"),
    "big5": msg("Chinese, traditional"),
    "cp949": msg("Korean"),
}


class ViewPanel(Panel[DataResult]):
    PREPARATION_FOLD = None

    def build(self, form: Form) -> None:
        self._gallery = self.owned(Gallery(self.files.open_sample))
        self._table = self.owned(TableEditor(self._apply))
        with form.only("samples"):
            form.buttons({tr("Open a file…"): self.files.ask_file})
            form.buttons({tr("Open a folder of pictures…"): self.files.ask_folder})
            form.buttons({tr("Type a new table"): self.files.start_table})
            form.text(tr("You can also drop a file on the window, or paste cells or a picture."))
        with form.only(lambda: self.state.pending):
            form.text(
                lambda: tr("Not open yet: {name}", name=self.state.get("pending.source.name")),
                "heading",
            )
            form.buttons({tr("Discard it"): lambda: self.workspace.set("pending", None)})
        with form.only(lambda: self.state.mode == "prepare" and not self.state.pending):
            self.preparation_controls()
            with form.only(lambda: self.state.data.has_names):
                form.buttons({tr("Join annotations…"): self.files.companions.ask_annotations})
            self.new_rows_controls()
        with form.only("table"):
            with form.only(lambda: not self.state.pending):
                self.preparation_controls("scale")
            with form.only(self._data):
                self._role_controls(form)
            with form.only(self._source):
                self._import_controls(form)
        with form.only(
            lambda: self.last and self.state.mode != "samples" and not self.state.pending
        ):
            form.text(lambda: "\n".join(self.result.status.notes))

    def has_figure(self) -> bool:
        return self.state.mode == "prepare"

    def centre(self) -> QWidget | None:
        if self.state.mode == "table":
            pending = self.state.pending
            if pending and not pending.data:
                self._table.show_data(raw_lines(pending.source), editable=False)
            else:
                self._table.show_data(self._data())
        elif self.state.mode == "samples":
            self._gallery.mark(getattr(self.state.subject, "sample", None))
        return {"samples": self._gallery, "table": self._table}.get(self.state.mode)

    def _role_controls(self, form: Form) -> None:
        form.choice(tr("Label"), self._role("label"), self._columns)
        form.choice(tr("Row names"), self._role("row_names"), self._columns)
        with form.only(lambda: len(self._shown.subset.roles.features) >= 16):
            shape = Bound(
                lambda: self._shown.subset.roles.image,
                lambda new, _: self._change(self._shown.as_images(new)),
            )
            form.choice(tr("Each row is"), shape, self._shapes)

    def _import_controls(self, form: Form) -> None:
        with form.only(lambda: self._data() and len(self._shown.table.parts) > 1):
            part = Bound(
                lambda: self._understood().sheet or self._understood().variable, self._choose_part
            )
            form.choice(tr("Read"), part, lambda: {name: name for name in self._shown.table.parts})
        with form.only(lambda: not self.state.pending), form.folded(tr("Import settings")):
            self._read_controls(form)
        with form.only(lambda: self.state.pending):
            self._read_controls(form)

    def _read_controls(self, form: Form) -> None:
        def is_grid() -> bool:
            return self._data() is None or self._understood().header is not None

        with form.only(lambda: self._data() is None or self._understood().separator):
            names = {mark: tr(name) for mark, name in SEPARATORS.items()}
            form.choice(tr("Separator"), self._option("separator"), names)
            form.choice(tr("Encoding"), self._option("encoding"), self._encodings)
        with form.only(is_grid):
            form.choice(
                tr("Decimals"),
                self._option("decimal"),
                {".": tr("Point: 1.5"), ",": tr("Comma: 1,5")},
            )
            form.number(tr("Header row"), self._option("header", 0), 0, 9999)
            form.number(tr("Then skip"), self._option("skip_rows", 0), 0, 9999)
        form.check(tr("Samples are in columns"), self._option("transpose"))
        form.entry(tr("Gap codes"), self._option("missing_codes", ""), "9999, -99")
        form.entry(tr("Coding"), self._option("coding", ""), tr("no=0, yes=1"))

    def _data(self) -> TableSetup | None:
        pending = self.state.pending
        return pending.data if pending else getattr(self.state, self.state.slot)

    @property
    def _shown(self) -> TableSetup:
        data = self._data()
        assert data is not None
        return data

    def _source(self) -> Source | None:
        return self.state.pending.source if self.state.pending else self.state.data.table.source

    def _understood(self) -> ReadOptions:
        data, source = self._data(), self._source()
        return data.table.understood if data else source.options if source else ReadOptions()

    def _role(self, role: str) -> Bound:
        return Bound(
            lambda: getattr(self._shown.subset.roles, role),
            lambda column, _: self._assign(**{role: column}),
        )

    def _option(self, name: str, unset: Any = None) -> Bound:
        def reread(value: Any, _drag: object) -> None:
            changes = {name: value}
            if name == "skip_rows" and self._data():  # it counts from the header on show
                changes["header"] = self._understood().header
            elif name == "header":
                changes["skip_rows"] = None
            elif name in ("transpose", "separator"):
                changes |= {"header": None, "skip_rows": None}
            if name in ("header", "skip_rows"):  # they count in the table as it is on show
                changes["transpose"] = bool(self._understood().transpose)
            self._reread(**changes)

        return Bound(lambda: getattr(self._understood(), name) or unset, reread)

    def _choose_part(self, part: str, _drag: object) -> None:
        kind = "sheet" if self._understood().sheet else "variable"
        self._reread(**{kind: part}, header=None, skip_rows=None)

    def _reread(self, **changes: Any) -> None:
        if source := self._source():
            self.files.read_again(source.with_options(**changes), self._data())

    def _encodings(self) -> dict[str, str]:
        found = self._understood().encoding
        return ({found: found} if found else {}) | {
            code: tr(name) for code, name in ENCODINGS.items()
        }

    def _columns(self) -> dict[int | None, str]:
        table, roles = self._shown.table, self._shown.subset.roles
        listed = {
            *range(min(len(table.columns), MOST_LISTED)),
            len(table.columns) - 1,
            roles.label or 0,
            roles.row_names or 0,
        }
        return {None: tr("None")} | {column: table.columns[column] for column in sorted(listed)}

    def _shapes(self) -> dict[ImageShape | None, str]:
        count = len(self._shown.subset.roles.features)
        shapes = dict[ImageShape | None, str]({None: tr("Not a picture")})
        for channels in (1, 3):
            pixels = count // channels if count % channels == 0 else 0
            heights = [h for h in range(2, min(pixels // 2, 4096) + 1) if pixels % h == 0]
            for height in sorted(heights, key=lambda h: abs(h - pixels // h))[:16]:
                for order in ("rows", "columns"):
                    shape = ImageShape(height, pixels // height, channels, order)
                    size = f"{shape.width}×{height}{' RGB' * (channels == 3)}"
                    shapes[shape] = tr(ORDERS[order], size=size)
        own = self._shown.subset.roles.image
        return (
            shapes if own is None or own in shapes else shapes | {own: f"{own.width}×{own.height}"}
        )

    def _assign(self, **roles: Any) -> None:
        self._change(self._shown.with_roles(**roles))

    def _apply(self, change: Change) -> None:
        meant, now = self._table.model.content, self._data()
        if not (meant and isinstance(now, TableSetup) and meant.table is now.table):
            return  # other data was opened over a cell that was being typed in
        if not self.state.pending:
            self.files.messages.hide()
        try:
            self._change(change(self._shown))
        except InputError as problem:
            self.files.messages.complain(problem)

    def _change(self, data: TableSetup) -> None:
        state = self.state
        if state.pending:
            self.files.check_pending(replace(state.pending, data=data))
        elif data.slot == state.slot:
            self.workspace.commit(
                state.set(data.slot, data).reset("zooms", "plane.orientation", "clusters.centres")
            )
        else:  # data that has changed kind leaves its old slot
            self.files.commit_replacing(placed(state.reset(state.slot), data))
