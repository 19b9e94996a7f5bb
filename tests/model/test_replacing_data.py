"""A new file takes the place of an old one, and all that was done to the data carries over."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcaviz.io.source import Source
from pcaviz.io.table import matrix_table
from pcaviz.lessons.lesson import Document
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.lessons.unused import without_unused
from pcaviz.model.data.annotations import annotated
from pcaviz.model.data.corrections import with_cell, with_column_renamed
from pcaviz.model.data.figure_edits import FigureEdits, Note, PaneEdits, Words
from pcaviz.model.data.fitting import fit
from pcaviz.model.data.replacement import read_like
from pcaviz.model.data.row_matching import matched_rows
from pcaviz.model.data.setup import Selection
from pcaviz.model.results.base import result_of
from pcaviz.model.state.data_update import DataUpdate, UpdateChoices
from pcaviz.model.state.opening import open_source, shown
from pcaviz.model.state.state import State
from pcaviz.reports.differences import differences, warnings
from tests.revisions import HEADER, csv, revised_study, study

NUMBERS = [2, 3, 4, 5]


@pytest.fixture
def opened(write):
    def opened(text, view="components", **options):
        return shown(State(), open_source(Source(write(text)).with_options(**options)), view)

    return opened


@pytest.fixture
def replaced(write):
    def replaced(state, text, **choices):
        old = state.data.table
        fresh = read_like(old, Source(write(text, "new.csv")))
        update = DataUpdate([state], old, fresh, UpdateChoices(**choices))
        return update.applied(state), [*differences(update), *warnings(update)]

    return replaced


@pytest.fixture
def reopened(tmp_path):
    def reopened(state):
        save_lesson(tmp_path / "a.pcaviz", without_unused(Document(screen=state)))
        return read_lesson(tmp_path / "a.pcaviz").screen

    return reopened


def leaving_out(state, *rows):
    return state.set("data.subset.left_out", Selection.of(np.array(rows)))


def noting(state, row):
    note = Note("odd", (0, 0), (9, 9), row)
    return state.with_figure_edits(state.figure_edits.with_pane(PaneEdits("p", notes=(note,))))


def column_of(state, name):
    table = state.data.table
    cells = (table.cell(row, table.columns.index(name)) for row in range(len(table)))
    return dict(zip(table.labels(0).texts(slice(None)), cells, strict=True))


@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), min_size=1, max_size=12), st.data()
)
def test_a_row_with_no_name_is_found_by_its_content_or_not_at_all(rows, data):
    kept = data.draw(st.permutations(range(len(rows))))[: data.draw(st.integers(1, len(rows)))]
    old, new = matrix_table("", np.array(rows, float)), matrix_table("", np.array(rows)[kept])
    found = matched_rows(old, new, [(0, 0), (1, 1)], None).certain.tolist()
    for row, now in zip(rows, found, strict=True):
        all_remain = [rows[n] for n in kept].count(row) == rows.count(row)
        assert (now >= 0) == all_remain
        assert now < 0 or rows[kept[now]] == row
    assert len(set(found) - {-1}) == sum(now >= 0 for now in found)


def test_it_says_what_differs(opened, replaced):
    rows = [[*row, "7"] for row in revised_study()]
    _, said = replaced(opened(csv(study())), csv(rows, [*HEADER, "e"], [0, 2, 3, 4, 5, 6]))
    assert said == [
        "5 rows are added: s29, s28, s27, s26, s25.",
        "1 row is removed: s2.",
        "1 row has changed: s5.",
        "The rows are in another order.",
        "1 column is new: e.",
        "1 column is gone: kind.",
    ]
    assert replaced(opened(csv(study())), csv(study()).replace(",", ";"))[1] == [
        "It has the same rows and columns, with the same values."
    ]


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("saved", [True, False])
def test_notes_and_left_out_rows_follow_their_rows(opened, replaced, reopened, named, saved):
    columns = [0, 1, 5, 4, 3, 2] if named else NUMBERS[::-1]
    state = opened(csv(study(), columns=sorted(columns)))
    state = noting(leaving_out(state, 6), 2)
    name = Words("row", "s3" if named else "row 3")
    state = state.with_figure_edits(state.figure_edits.rewording(name, "Mine").naming([2], True))
    state, _ = replaced(reopened(state) if saved else state, csv(revised_study(), columns=columns))
    ids = [row[0] for row in revised_study()]
    edits = state.figure_edits
    assert [ids[row] for row in state.data.subset.left_out.rows] == ["s7"]
    assert ids[edits.pane("p").notes[0].row] == "s3" == ids[min(edits.named)]
    assert edits.words == ((Words("row", "s3" if named else f"row {ids.index('s3') + 1}"), "Mine"),)
    assert result_of(state).dataset.features == ["a", "b", "c", "d"]


@pytest.mark.parametrize("columns", [None, NUMBERS])
def test_a_row_that_is_gone_is_named_and_its_neighbour_is_not_taken(opened, replaced, columns):
    state = noting(leaving_out(opened(csv(study(), columns=columns)), 1), 1)
    state, said = replaced(state, csv(study()[:1] + study()[2:], columns=columns))
    assert (state.data.subset.left_out, state.figure_edits.pane("p").notes) == (None, ())
    name = "row 2" if columns else "s2"
    assert [name in text for text in said if "with certainty" in text] == [True, True]


@pytest.mark.parametrize("heading", ["", "id"])
def test_rows_that_are_numbered_afresh_go_by_their_content(opened, replaced, heading):
    def numbered(rows):
        return csv([[str(n + 1), *row[1:]] for n, row in enumerate(rows)], [heading, *HEADER[1:]])

    state = leaving_out(opened(numbered(study())), 6)
    assert state.data.subset.roles.row_names == 0
    assert replaced(state, numbered(study()[1:]))[0].data.subset.left_out.rows.tolist() == [5]
    corrected = study()
    corrected[6][2] = "1"
    state, said = replaced(state, numbered(corrected))
    assert (state.data.subset.left_out.rows.tolist(), said) == ([6], ["1 row has changed: 7."])


def test_unnamed_rows_are_found_when_one_column_has_a_new_unit(opened, replaced):
    rows = [[*row[:2], str(1000 * float(row[2])), *row[3:]] for row in study()][::-1]
    state = leaving_out(opened(csv(study(), columns=NUMBERS)), 0)
    assert replaced(state, csv(rows, columns=NUMBERS))[0].data.subset.left_out.rows.tolist() == [23]


@pytest.mark.parametrize("rotate", ["none", "varimax"])
@pytest.mark.parametrize("seed", range(8))
def test_components_keep_their_direction_even_with_no_row_in_common(opened, replaced, seed, rotate):
    state = opened(csv(study(seed=seed))).updated(
        {"data.rotate": rotate, "data.flip": frozenset({2})}
    )
    next_year = [[f"t{n}", *row[1:]] for n, row in enumerate(study(seed=seed + 100))]
    before, after = result_of(state), result_of(replaced(state, csv(next_year))[0])
    assert ((before.loadings * after.loadings).sum(axis=0) > 0).all()


def test_a_missing_column_can_be_matched_and_takes_its_settings_along(opened, replaced):
    state = opened(csv(study())).set("components.shape", "kind")
    edits = (
        FigureEdits().with_group("kind", "x", colour="#112233").rewording(Words("text", "a"), "A")
    )
    text = csv(study(), ["id", "type", "mass", "b", "c", "d"])
    new, _ = replaced(state.with_figure_edits(edits), text, matched={"kind": "type", "a": "mass"})
    assert np.allclose(fit(new.data).components, fit(state.data).components)
    assert (new.components.shape, new.figure_edits.text("mass")) == ("type", "A")
    assert new.figure_edits.group("type", "x").colour == "#112233"


def test_a_plane_stays_on_its_features_when_another_is_gone(opened, replaced):
    state = opened(csv(study()), "plane").updated({"plane.x": 2, "plane.y": 3})
    state, _ = replaced(state, csv(study(), columns=[0, 1, 3, 4, 5]))
    assert result_of(state).dataset.features == ["c", "d"]


def test_a_column_that_was_left_out_and_not_saved_does_not_come_back(opened, replaced, reopened):
    state = opened(csv(study()))
    state = reopened(state.set("table", state.data.with_role([3], "none")))
    assert result_of(replaced(state, csv(study()))[0]).dataset.features == ["a", "c", "d"]
    fitted = replaced(state, csv(study()), fit_gained=True)[0]
    assert result_of(fitted).dataset.features == ["a", "b", "c", "d"]


@pytest.mark.parametrize("saved", [True, False])
def test_import_settings_carry_over(opened, replaced, reopened, saved):
    text = "a,b,c\n1,5,2\n2,-1,3\n4,4,1\n8,1,7\n3,9,4\n"
    state = opened(text, missing_codes="-1")
    state, _ = replaced(reopened(state) if saved else state, text + "-1,3,3\n6,2,2\n")
    assert result_of(state).dataset.rows.tolist() == [0, 2, 3, 4, 6]


@pytest.mark.parametrize("columns", [None, NUMBERS])
@pytest.mark.parametrize("saved", [True, False])
def test_corrections_and_new_names_are_repeated(opened, replaced, reopened, columns, saved):
    state = opened(csv(study(), columns=columns))
    b = state.data.table.columns.index("b")
    data = with_cell(with_cell(state.data, 4, b, "21.5"), 7, b, "19")
    state = state.set("table", with_column_renamed(data, b, "beta"))
    state = reopened(state) if saved else state
    new, said = replaced(state, csv(revised_study(), columns=columns))
    rows = [row[0] for row in revised_study()]
    assert new.data.table.cell(rows.index("s8"), b) == "19"
    assert [(step.row, step.column) for step in new.data.table.corrections] == [
        (rows.index("s8"), "beta")
    ]
    assert f"is 19, not {float(study()[7][3])}" in said[-1]
    as_filed, _ = replaced(state, csv(revised_study(), columns=columns), keep_corrections=False)
    assert float(as_filed.data.table.cell(rows.index("s8"), b)) == float(study()[7][3])


def joining(state, write, text, name="sheet.csv"):
    return state.set("table", annotated(state.data, Source(write(text, name))))


SHEET = "id,site\n" + "".join(f"s{n},{'pq'[n % 2]}\n" for n in range(1, 28))


def test_one_unclear_name_costs_only_its_own_annotations(opened, replaced, write):
    state = joining(opened(csv(study())), write, SHEET + "s28,p\ns28,q\n")
    state, said = replaced(state, csv(revised_study()))
    sites = column_of(state, "site")
    assert [sites[name] for name in ("s1", "s4", "s25", "s28", "s29")] == ["q", "p", "q", "", ""]
    assert said[-1].startswith("2 new rows have no annotations from sheet.csv: s29, s28.")


def test_annotations_outlast_saving_and_a_corrected_sheet_replaces_them(
    opened, replaced, reopened, write, tmp_path
):
    state = opened(csv(study(), columns=[0, *NUMBERS]))
    state = reopened(joining(state, write, SHEET + "withdrawn,p\n"))
    assert b"withdrawn" not in (tmp_path / "a.pcaviz").read_bytes()
    state, said = replaced(state, csv(revised_study(), columns=[0, *NUMBERS]))
    assert (column_of(state, "site")["s1"], said[-1][:30]) == (
        "q",
        "5 new rows have no annotations",
    )
    state = joining(state, write, SHEET.replace("s1,q", "s1,r").replace("s3,q\n", ""))
    assert state.data.table.columns == ("id", "a", "b", "c", "d", "site")
    labels = dict(
        zip(
            column_of(state, "site"),
            result_of(state).dataset.labels.texts(slice(None)),
            strict=True,
        )
    )
    assert [labels[name] for name in ("s1", "s3", "s25")] == ["r", "", "q"]
    assert len(state.data.table.joins) == 1


def test_a_second_sheet_adds_to_a_column_and_blanks_nothing(opened, write):
    state = joining(opened(csv(study())), write, "id,site,age\ns1,p,30\ns2,q,41\n")
    state = joining(state, write, "id,Site,age\ns2,r,42\ns3,p,55\n", "more.csv")
    assert list(column_of(state, "site").values())[:4] == ["p", "r", "p", ""]
    assert list(column_of(state, "age").values())[:4] == ["30", "42", "55", ""]


def test_a_document_whose_steps_name_no_column_is_refused(opened, tmp_path):
    state = opened(csv(study()))
    data = with_cell(state.data, 0, 2, "1")
    table = replace(data.table, steps=(replace(data.table.steps[0], column="nowhere"),))
    save_lesson(tmp_path / "a.pcaviz", Document(screen=state.set("data.table", table)))
    with pytest.raises(ValueError, match="does not match its data"):
        read_lesson(tmp_path / "a.pcaviz")
