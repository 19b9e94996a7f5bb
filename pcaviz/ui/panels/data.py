"""The Data panel: the gallery, and the preview in which an import can be put right."""

from dataclasses import replace
from typing import Any, ClassVar

from PySide6.QtWidgets import QListView, QWidget

from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.table import ImageShape
from pcaviz.io.tables.dialect import SEPARATORS
from pcaviz.model.data import Data
from pcaviz.model.opening import placed, raw_lines
from pcaviz.model.scenes.data import DataScene
from pcaviz.ui.form import Bound, Form
from pcaviz.ui.gallery import Gallery
from pcaviz.ui.panel import Modes, Panel
from pcaviz.ui.preview import FeatureList, Preview
from pcaviz.ui.tables import table_view
from pcaviz.ui.widgets import button, having, label, row

MOST_LISTED = 1000
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "windows-1252": "Western",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "mac-roman": "Mac Roman",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp949": "Korean",
}


class ViewPanel(Panel[DataScene]):
    MODES: ClassVar[Modes] = {
        "samples": (
            "Samples",
            "Each sample opens in the view where it makes its point. Your own data opens by File"
            " > Open, by dropping a file or folder on the window, or by pasting cells.",
            "open Mismatched units, and switch between Standardise and Centre only.",
        ),
        "table": (
            "Table",
            "This is the data as it was understood. Features go into PCA; the label only colours"
            " and groups the rows. Grey cells are not used.",
            "untick a feature, and see what changes in Components.",
        ),
        "overview": (
            "Overview",
            "PCA looks for variance, so a feature with large numbers can drown the rest."
            " Standardising divides each by its standard deviation.",
            "open Penguins, and compare Standardise with Centre only.",
        ),
    }

    def build(self, form: Form) -> None:
        self._gallery = self.owned(Gallery(self.files.open_sample))
        self._preview = Preview()
        self._features = FeatureList(lambda features: self._assign(features=features))
        self._table = self.owned(table_view("Table preview", self._preview))
        with form.only("samples"):
            form.buttons({"Open a file…": self.files.ask_file})
            form.buttons({"Open a folder of pictures…": self.files.ask_folder})
            form.text("You can also drop a file on the window, or paste cells or a picture.")
        with form.only(lambda: self.state.draft):
            form.text(lambda: f"Not open yet: {self.state.get('draft.source.name')}", "heading")
            form.buttons({"Discard it": lambda: self.workspace.set("draft", None)})
        with form.only("table overview"):
            with form.only(lambda: not self.state.draft):
                self.scaling_controls()
            with form.only(self._data):
                self._role_controls(form)
            with form.only(self._source):
                self._import_controls(form)
            with form.only(lambda: self.last and not self.state.draft):
                form.text(lambda: "\n".join(self.scene.status.notes))

    def centre(self) -> QWidget | None:
        if self.state.mode == "table":
            draft = self.state.draft
            self._preview.show_data(
                raw_lines(draft.source) if draft and not draft.data else self._data()
            )
        return {"samples": self._gallery, "table": self._table}.get(self.state.mode)

    def _role_controls(self, form: Form) -> None:
        form.choice("Label", self._role("label"), self._columns)
        form.choice("Row names", self._role("row_names"), self._columns)
        everything = button("All", self._use_every_column, "link")
        form.add(
            row(
                label("Features"),
                None,
                everything,
                button("None", lambda: self._assign(features=()), "link"),
            )
        )
        features = form.add(having(QListView(uniformItemSizes=True), accessibleName="Features"))
        features.setLayoutMode(QListView.LayoutMode.Batched)
        features.setFixedHeight(132)
        features.setModel(self._features)
        form.watch(lambda: self._features.show_data(self._shown))
        with form.only(lambda: len(self._shown.choice.roles.features) >= 16):
            shape = Bound(
                lambda: self._shown.choice.roles.image,
                lambda new, _: self._change(self._shown.as_images(new)),
            )
            form.choice("Each row is", shape, self._shapes)

    def _import_controls(self, form: Form) -> None:
        with form.only(lambda: self._data() and len(self._shown.table.parts) > 1):
            part = Bound(
                lambda: self._understood().sheet or self._understood().variable, self._choose_part
            )
            form.choice("Read", part, lambda: {name: name for name in self._shown.table.parts})
        with form.only(lambda: not self.state.draft), form.folded("Import settings"):
            self._read_controls(form)
        with form.only(lambda: self.state.draft):
            self._read_controls(form)

    def _read_controls(self, form: Form) -> None:
        def is_grid() -> bool:
            return self._data() is None or self._understood().header is not None

        with form.only(lambda: self._data() is None or self._understood().separator):
            names = {mark: name.capitalize() for name, mark in SEPARATORS.items()}
            form.choice("Separator", self._option("separator"), names)
            form.choice("Encoding", self._option("encoding"), self._encodings)
        with form.only(is_grid):
            form.choice("Decimals", self._option("decimal"), {".": "Point: 1.5", ",": "Comma: 1,5"})
            form.number("Header row", self._option("header", 0), 0, 9999)
            form.number("Then skip", self._option("skip_rows", 0), 0, 9999)
        form.check("Samples are in columns", self._option("transpose"))

    def _data(self) -> Data | None:
        draft = self.state.draft
        return draft.data if draft else getattr(self.state, self.state.slot)

    @property
    def _shown(self) -> Data:
        data = self._data()
        assert data is not None
        return data

    def _source(self) -> Source | None:
        return self.state.draft.source if self.state.draft else self.state.data.table.source

    def _understood(self) -> ReadOptions:
        data, source = self._data(), self._source()
        return data.table.understood if data else source.options if source else ReadOptions()

    def _role(self, role: str) -> Bound:
        return Bound(
            lambda: getattr(self._shown.choice.roles, role),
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
            self._reread(**changes)

        return Bound(lambda: getattr(self._understood(), name) or unset, reread)

    def _choose_part(self, part: str, _drag: object) -> None:
        kind = "sheet" if self._understood().sheet else "variable"
        self._reread(**{kind: part}, header=None, skip_rows=None)

    def _reread(self, **changes: Any) -> None:
        if source := self._source():
            self.files.open_source(source.with_options(**changes), preview=True)

    def _encodings(self) -> dict[str, str]:
        found = self._understood().encoding
        return ENCODINGS if not found or found in ENCODINGS else ENCODINGS | {found: found}

    def _columns(self) -> dict[int | None, str]:
        table, roles = self._shown.table, self._shown.choice.roles
        listed = {
            *range(min(len(table.columns), MOST_LISTED)),
            len(table.columns) - 1,
            roles.label or 0,
            roles.row_names or 0,
        }
        return {None: "None"} | {column: table.columns[column] for column in sorted(listed)}

    def _shapes(self) -> dict[ImageShape | None, str]:
        size = len(self._shown.choice.roles.features)
        shapes = dict[ImageShape | None, str]({None: "Not a picture"})
        for channels in (1, 3):
            pixels = size // channels if size % channels == 0 else 0
            heights = [h for h in range(2, min(pixels // 2, 4096) + 1) if pixels % h == 0]
            for height in sorted(heights, key=lambda h: abs(h - pixels // h))[:16]:
                for order in ("rows", "columns"):
                    shape = ImageShape(height, pixels // height, channels, order)
                    colour = " RGB" if channels == 3 else ""
                    shapes[shape] = f"{shape.width}×{height}{colour}, by {order}"
        own = self._shown.choice.roles.image
        return (
            shapes if own is None or own in shapes else shapes | {own: f"{own.width}×{own.height}"}
        )

    def _use_every_column(self) -> None:
        table, roles = self._shown.table, self._shown.choice.roles
        numeric = filter(table.is_numeric, range(len(table.columns)))
        self._assign(features=tuple(c for c in numeric if c not in (roles.label, roles.row_names)))

    def _assign(self, **roles: Any) -> None:
        self._change(self._shown.with_roles(**roles))

    def _change(self, data: Data) -> None:
        state = self.state
        if state.draft:
            self.files.check_draft(replace(state.draft, data=data))
        elif data.slot == state.slot:
            self.workspace.commit(
                state.set(data.slot, data).reset("zooms", "plane.facing", "clusters.placed")
            )
        else:  # data that has changed kind leaves its old slot
            self.files.commit_replacing(placed(state.reset(state.slot), data))
