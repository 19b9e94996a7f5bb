"""The Data panel: the gallery, and the preview in which an import can be put right."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from pcaviz.io.source import ReadOptions, Source
from pcaviz.io.table import ImageShape
from pcaviz.io.tables.cells import censored_in
from pcaviz.io.tables.censored import HALF
from pcaviz.model.data.setup import MOST_FILL_COMPONENTS, WAYS_WITH_GAPS, TableSetup
from pcaviz.model.state.opening import placed, raw_lines
from pcaviz.support.errors import InputError
from pcaviz.text.wording import msg, tr
from pcaviz.ui.controls.form import Bound, Form
from pcaviz.ui.panels.base import Panel
from pcaviz.views.data.gallery import Gallery
from pcaviz.views.data.result import MOST_FEATURES, DataResult
from pcaviz.views.data.table_editor import Change, TableEditor

MOST_LISTED = 1000  # columns in a list to choose from
# How an image's pixels may be laid out along its row.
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
        """Add the gallery of samples, the table editor and the controls for opening data."""
        self._gallery = self.adopt_widget(Gallery(self.files.open_sample))
        self._table = self.adopt_widget(TableEditor(self._apply_edit))
        with form.only("samples"):
            form.buttons({tr("Open a file…"): self.files.ask_file})
            form.buttons({tr("Open a folder of pictures…"): self.files.ask_folder})
            form.buttons({tr("Type a new table"): self.files.start_table})
            form.buttons({tr("Type a covariance matrix"): self.files.start_matrix})
            form.text(tr("You can also drop a file on the window, or paste cells or a picture."))
        with form.only(lambda: self.state.pending):
            form.text(
                lambda: tr("Not open yet: {name}", name=self.state.get("pending.source.name")),
                "heading",
            )
            form.buttons({tr("Discard it"): lambda: self.workspace.set("pending", None)})
        with form.only(lambda: self.in_tabs("prepare") and not self.state.pending):
            with form.only(self._is_matrix):
                self.preparation_controls("scale")
            with form.only(lambda: not self._is_matrix()):
                self._step_controls(form)
            with form.only(lambda: self.state.data.has_names):
                form.buttons({tr("Join annotations…"): self.files.companions.ask_annotations})
            self.new_rows_controls()
        with form.only("table"):
            with form.only(lambda: not self.state.pending):
                self.preparation_controls("scale")
            with form.only(lambda: self._data_or_none() and not self._is_matrix()):
                self._role_controls(form)
            with form.only(lambda: self._is_matrix() and not self.state.pending):
                self._matrix_controls(form)
            with form.only(self._source):
                self._import_controls(form)
        with form.only(
            lambda: self.last and not self.in_tabs("samples") and not self.state.pending
        ):
            form.text(lambda: "\n".join(self.result.status.notes))

    def has_figure(self) -> bool:
        return not self.in_tabs("samples table")

    def centre(self) -> QWidget | None:
        """Return the gallery or the table editor, brought up to date, in the tabs that have one."""
        if self.in_tabs("samples"):
            self._gallery.set_current_sample(getattr(self.state.subject, "sample", None))
            return self._gallery
        if self.in_tabs("table"):
            pending = self.state.pending
            if pending and not pending.data:
                self._table.show_data(raw_lines(pending.source), editable=False)
            else:
                self._table.show_data(self._data_or_none())
            return self._table
        return None

    def _step_controls(self, form: Form) -> None:
        """Add the steps of preparation in their order.

        Those that are neither in use nor called for by the data wait behind a fold.
        """

        def step(is_wanted: Callable[[], object]) -> AbstractContextManager[None]:
            stays = form.once_of_use(is_wanted)
            return form.only(lambda: stays() or others.isChecked())

        with step(self._has_gaps):
            self._gap_controls(form)
        with step(lambda: self.state.data.preparation.transformed or self._has_offer()):
            self.preparation_controls("transform")
        self.preparation_controls("derivative derivative_window")
        with step(self._calls_for_fewer_features):
            self.preparation_controls("most_variable")
        self.preparation_controls("scale")
        with step(lambda: not self.state.data.preparation.ddof):
            self.preparation_controls("divisor")
        others = form.fold_toggle(tr("Other steps"))

    def _has_gaps(self) -> bool:
        subset = self.state.data.subset
        return subset.fills or bool(self.last and self.last.status.rows_with_gaps)

    def _has_offer(self) -> bool:
        return bool(self.last and self.last.status.offer)

    def _calls_for_fewer_features(self) -> bool:
        data = self.state.data
        return bool(data.preparation.most_variable) or data.feature_count > MOST_FEATURES

    def _gap_controls(self, form: Form) -> None:
        """Add the choice of what is done about gaps, and of the components that estimate them."""
        way = Bound(
            lambda: self.state.data.subset.missing or "drop", form.bound("data.subset.missing").set
        )
        form.choice(tr("Gaps"), way, {name: tr(text) for name, text in WAYS_WITH_GAPS.items()})
        with form.only(lambda: self.state.data.subset.fills_by_pca):
            count = "data.subset.fill_components"
            form.number(tr("Components"), count, 0, MOST_FILL_COMPONENTS, tr("Automatic"))

    def _is_matrix(self) -> bool:
        """Tell whether the table on show is a correlation or covariance matrix."""
        data = self._data_or_none()
        return bool(data and data.table.is_matrix)

    def _matrix_controls(self, form: Form) -> None:
        """Add the hint on typing a matrix, and the buttons that lead to its answers."""
        with form.only(lambda: self._data.table.typed):
            form.text(
                tr("Variances go on the diagonal. Type each covariance once, on either side.")
            )
        for view, text in (("plane", tr("See it in Plane")), ("algebra", tr("See it in Algebra"))):
            form.buttons({text: partial(self.workspace.set, "view", view)})

    def _role_controls(self, form: Form) -> None:
        """Add the choices of the label, the row names and, for wide tables, the image shape."""
        form.choice(tr("Label"), self._bound_role("label"), self._column_choices)
        form.choice(tr("Row names"), self._bound_role("row_names"), self._column_choices)
        with form.only(lambda: len(self._data.subset.roles.features) >= 16):
            shape = Bound(
                lambda: self._data.subset.roles.image,
                lambda new, _: self._set_data(self._data.as_images(new)),
            )
            form.choice(tr("Each row is"), shape, self._shape_choices)

    def _import_controls(self, form: Form) -> None:
        """Add the choice of sheet or variable, and the import settings.

        The settings are folded away unless the file is still waiting to be opened.
        """
        with form.only(lambda: self._data_or_none() and len(self._data.table.parts) > 1):
            part = Bound(
                lambda: self._read_options().sheet or self._read_options().variable,
                self._choose_part,
            )
            form.choice(tr("Read"), part, lambda: {name: name for name in self._data.table.parts})
        with form.only(lambda: not self.state.pending), form.folded(tr("Import settings")):
            self._read_controls(form)
        with form.only(lambda: self.state.pending):
            self._read_controls(form)

    def _read_controls(self, form: Form) -> None:
        """Add a control for each option of reading a file."""

        def is_grid() -> bool:
            """Tell whether the file is rows of cells with a header, or could not be read at all."""
            return self._data_or_none() is None or self._read_options().header is not None

        def has_limits() -> bool:
            """Tell whether there is a rule for cells such as <0.03, or a column that needs one."""
            data = self._data_or_none()
            words = [stray.word for stray in data.table.strays.values()] if data else []
            return bool(self._read_options().detection_limit) or any(map(censored_in, words))

        def is_nearly_square() -> bool:
            """Tell whether the table could be a matrix, with a few more rows or columns."""
            data = self._data_or_none()
            return bool(data and abs(len(data.table) - len(data.table.columns)) <= 4)

        with form.only(lambda: self._data_or_none() is None or self._read_options().separator):
            names = {mark: tr(name) for mark, name in SEPARATORS.items()}
            form.choice(tr("Separator"), self._bound_option("separator"), names)
            form.choice(tr("Encoding"), self._bound_option("encoding"), self._encoding_choices)
        with form.only(is_grid):
            form.choice(
                tr("Decimals"),
                self._bound_option("decimal"),
                {".": tr("Point: 1.5"), ",": tr("Comma: 1,5")},
            )
            form.number(tr("Header row"), self._bound_option("header", 0), 0, 9999)
            form.number(tr("Then skip"), self._bound_option("skip_rows", 0), 0, 9999)
        with form.only(is_nearly_square):
            form.check(tr("It is a matrix"), self._bound_option("matrix"))
        with form.only(lambda: not self._is_matrix()):
            form.check(tr("Samples are in columns"), self._bound_option("transpose"))
            form.entry(tr("Gap codes"), self._bound_option("missing_codes", ""), "9999, -99")
            form.entry(tr("Coding"), self._bound_option("coding", ""), tr("no=0, yes=1"))
            with form.only(has_limits):
                rules = {HALF: tr("Use half the limit"), "none": tr("Not a number")}
                form.choice(
                    tr("Below a limit"), self._bound_option("detection_limit", "none"), rules
                )

    def _data_or_none(self) -> TableSetup | None:
        """Return the table of the file that waits to be opened, if any, and else the open one.

        It is None if the waiting file could not be read.
        """
        pending = self.state.pending
        return pending.data if pending else getattr(self.state, self.state.slot)

    @property
    def _data(self) -> TableSetup:
        """Return the table on show, which must exist."""
        data = self._data_or_none()
        assert data is not None
        return data

    def _source(self) -> Source | None:
        """Return the file that the table on show comes from, or None if it has none."""
        return self.state.pending.source if self.state.pending else self.state.data.table.source

    def _read_options(self) -> ReadOptions:
        """Return the options with which the table was read or, if that failed, those tried."""
        data, source = self._data_or_none(), self._source()
        if data:
            return data.table.understood
        return source.options if source else ReadOptions()

    def _bound_role(self, role: str) -> Bound:
        """Bind a control to the column that has a role, such as the label."""
        return Bound(
            lambda: getattr(self._data.subset.roles, role),
            lambda column, _: self._assign_roles(**{role: column}),
        )

    def _bound_option(self, name: str, unset: Any = None) -> Bound:
        """Bind a control to an option of reading, so that a change reads the file again.

        The control shows `unset` while the option has no value.
        """

        def reread(value: Any, _drag: object) -> None:
            """Read the file again with this value, and adjust the options that depend on it."""
            changes = {name: value}
            if name == "skip_rows" and self._data_or_none():  # it counts from the header on show
                changes["header"] = self._read_options().header
            elif name == "header":
                changes["skip_rows"] = None
            elif name in ("transpose", "separator"):
                changes |= {"header": None, "skip_rows": None}
            if name in ("header", "skip_rows"):  # they count in the table as it is on show
                changes["transpose"] = bool(self._read_options().transpose)
            self._reread(**changes)

        return Bound(lambda: getattr(self._read_options(), name) or unset, reread)

    def _choose_part(self, part: str, _drag: object) -> None:
        """Read another sheet or variable of the file, and find its header afresh."""
        kind = "sheet" if self._read_options().sheet else "variable"
        self._reread(**{kind: part}, header=None, skip_rows=None)

    def _reread(self, **changes: Any) -> None:
        """Read the file again with these options changed."""
        if source := self._source():
            self.files.read_again(source.with_options(**changes), self._data_or_none())

    def _encoding_choices(self) -> dict[str, str]:
        """Return the usual encodings' names by their codes, after the one in use."""
        found = self._read_options().encoding
        return ({found: found} if found else {}) | {
            code: tr(name) for code, name in ENCODINGS.items()
        }

    def _column_choices(self) -> dict[int | None, str]:
        """Return the columns' names by number. A wide table lists its first, last and chosen."""
        table, roles = self._data.table, self._data.subset.roles
        listed = {
            *range(min(len(table.columns), MOST_LISTED)),
            len(table.columns) - 1,
            roles.label or 0,
            roles.row_names or 0,
        }
        return {None: tr("None")} | {column: table.columns[column] for column in sorted(listed)}

    def _shape_choices(self) -> dict[ImageShape | None, str]:
        """Return the image shapes that a row's features could fill, each with its name."""
        count = len(self._data.subset.roles.features)
        shapes = dict[ImageShape | None, str]({None: tr("Not a picture")})
        for channels in (1, 3):
            pixels = count // channels if count % channels == 0 else 0
            heights = [h for h in range(2, min(pixels // 2, 4096) + 1) if pixels % h == 0]
            for height in sorted(heights, key=lambda h: abs(h - pixels // h))[:16]:
                for order in ("rows", "columns"):
                    shape = ImageShape(height, pixels // height, channels, order)
                    size = f"{shape.width}×{height}"
                    if channels == 3:
                        size += " RGB"
                    shapes[shape] = tr(ORDERS[order], size=size)
        current = self._data.subset.roles.image
        if current is not None and current not in shapes:
            shapes[current] = f"{current.width}×{current.height}"
        return shapes

    def _assign_roles(self, **roles: Any) -> None:
        """Give columns the roles that the keywords name."""
        self._set_data(self._data.with_roles(**roles))

    def _apply_edit(self, change: Change) -> None:
        """Apply a change from the table editor, or say why it cannot be made."""
        edited, now = self._table.model.content, self._data_or_none()
        if not (edited and isinstance(now, TableSetup) and edited.table is now.table):
            return  # other data was opened over a cell that was being typed in
        if not self.state.pending:
            self.files.messages.hide()
        try:
            self._set_data(change(self._data))
        except InputError as problem:
            self.files.messages.complain(problem)

    def _set_data(self, data: TableSetup) -> None:
        """Replace the table on show, whether it is open or still waiting to be opened."""
        state = self.state
        if state.pending:
            self.files.check_pending(replace(state.pending, data=data))
        elif data.slot == state.slot:
            self.workspace.commit(
                state.set(data.slot, data).reset("zooms", "plane.orientation", "clusters.centres")
            )
        else:  # data that has changed kind leaves its old slot
            self.files.commit_replacing(placed(state.reset(state.slot), data))
