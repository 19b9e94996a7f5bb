"""Categories as features, in every tab and in the window."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pcaviz import InputError
from pcaviz.core.preparation import Preparation
from pcaviz.drawing.area import Area
from pcaviz.drawing.marks import Arrow
from pcaviz.drawing.names import Names
from pcaviz.model.data.setup import Selection
from pcaviz.model.results.base import result_of
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State
from pcaviz.model.state.views import VIEWS
from pcaviz.reports.script import script_of
from pcaviz.reports.tables import KINDS, table_of
from pcaviz.views.clusters.summary_words import traits
from tests.copied_code import Run, assert_agrees
from tests.customers import CATEGORIES, customers, setup_of, with_gaps
from tests.states import EVERY_MODE

FRAME = customers()
AREA = Area(0, 0, 900, 600)
TRYING = {
    "data.preparation": Preparation(transform="clr", most_variable=3, scale="center"),
    "data.subset.left_out": Selection(np.array([3, 70])),
    "data.subset.missing": "pca",
    "data.rotate": "varimax",
    "data.k": 3,
    "components.parallel": True,
    "components.contributions": True,
}
CASES = {
    "mixed": (FRAME, {"data.selection": Selection(np.arange(5, 40))}),
    "trying": (with_gaps(FRAME), TRYING),
    "alone": (FRAME[["stays", *CATEGORIES]], {"data.selection": Selection(np.array([2]))}),
}
NEED_MEASUREMENTS = ("plane", "space", "circle")


def state_on(frame, view, mode=None, changes=None):
    state = shown(State(), setup_of(frame), view).updated(changes or {})
    return state.set(f"{VIEWS[view].settings}.mode", mode) if mode else state


def marks_of(result, kind):
    panes = result.state.tab.panes(result, AREA)
    return [mark for mark in panes[0].marks if isinstance(mark, kind)]


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize(("view", "mode"), [m for m in EVERY_MODE if "table" in VIEWS[m[0]].slots])
def test_every_tab_draws_exports_and_gives_code_that_agrees(qapp, view, mode, case):
    frame, changes = CASES[case]
    state = state_on(frame, view, mode, changes)
    if case == "alone" and {view, mode} & set(NEED_MEASUREMENTS):
        with pytest.raises(InputError, match="measurements"):
            result_of(state)
        return
    result, tab = result_of(state), state.tab
    assert tab.panes(result, AREA) and tab.caption(result, "")
    for table in tab.numbers(result).values():
        assert table.values(slice(None)).shape == (table.length, len(table.columns))
    assert_agrees(Run(script_of(result).text()), result)


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("kind", KINDS)
def test_every_table_can_be_exported(kind, case):
    frame, changes = CASES[case]
    result = result_of(state_on(frame, "components", None, changes | {"data.bootstrap": 20}))
    table = table_of(result, kind, 3)
    assert table.values(slice(None)).shape == (table.length, len(table.columns))
    assert all(len(texts(slice(None))) == table.length for texts in table.beside.values())


@pytest.mark.parametrize(
    ("view", "mode", "arrows"),
    [("overview", None, 0), ("components", "scores", 0), ("components", "biplot", 4)],
)
def test_levels_are_named_points_and_never_arrows(qapp, view, mode, arrows):
    result = result_of(state_on(FRAME, view, mode))
    spots = {str(name.text): name.at for own in marks_of(result, Names) for name in own.names}
    gold = result.points.values[FRAME["plan"] == "gold"].mean(axis=0)
    assert_allclose(spots["plan: gold"], gold)
    assert len(marks_of(result, Arrow)) == arrows


def test_contributions_add_up_by_column():
    result = result_of(
        state_on(FRAME, "components", "loadings", {"components.contributions": True})
    )
    assert result.charted_names == ["spend", "visits", "age", "distance", *CATEGORIES]
    assert_allclose(result.charted.sum(axis=0), 100)
    assert_allclose(result.charted[-1], 100 * (result.loadings[-3:] ** 2).sum(axis=0))


def test_overview_names_levels_as_they_are(qapp):
    result = result_of(state_on(FRAME, "overview"))
    assert "rows with high spend, high visits and plan: gold" in result.sentence
    assert result.sentence.endswith("plan: gold, and the rest.")
    ends = result.state.tab.panes(result, AREA)[0].x.ends
    assert str(ends[0][0]) == "less spend, visits"
    assert str(ends[1][0]).split() == "plan: gold · more spend, visits".split()


def test_profiles_give_percentages_for_levels():
    summary = result_of(state_on(FRAME, "clusters", "summary", {"clusters.k": 3}))
    richest = max(summary.portraits, key=lambda portrait: portrait.mean[0])
    share = (FRAME["plan"][summary.labels.codes == richest.code] == "gold").mean()
    assert f"plan: gold ({share:.0%})" in traits(summary, richest)
    frame = FRAME.assign(stays=np.where(FRAME["plan"] == "gold", "rich", "other"))
    groups = result_of(state_on(frame, "overview", "groups", {"overview.group": "rich"}))
    overall = (FRAME["plan"] == "gold").mean()
    assert f"100% have plan: gold, against {overall:.0%} of all rows" in groups.sentence


def test_a_fitted_category_colours_the_map_but_makes_no_groups():
    state = state_on(FRAME, "overview", None, {"overview.colour": "plan", "overview.by": "plan"})
    result = result_of(state)
    assert result.colouring.title == "plan" and "Groups by" not in result.sentence
    groups = result_of(state.set("overview.mode", "groups"))
    assert groups.grouping.key == "stays" and "plan" not in groups.choices


def test_neither_a_fitted_category_nor_the_gaps_between_its_levels_are_tested():
    state = state_on(FRAME, "overview", "test", {"overview.by": "plan"})
    assert result_of(state).test.rows.column == "stays"
    links = result_of(state.set("overview.mode", "links")).links
    assert [link.name for link in links] == ["stays"]
    summary = result_of(state_on(FRAME, "clusters", "summary", {"data.bootstrap": 20}))
    assert "The clusters are not tested" in summary.sentence
    assert summary.trust.stability.resamples == 20


def test_a_category_with_one_level_among_the_fitted_rows_is_only_constant():
    data = setup_of(FRAME)
    gold = Selection(np.flatnonzero(FRAME["plan"] == "gold"))
    data = replace(data, subset=replace(data.subset, only=gold))
    result = result_of(shown(State(), data, "overview"))
    assert "1 feature is constant: plan: gold." in result.status.notes


def test_a_column_becomes_a_category_from_its_header(start, write):
    app = start()
    app.drop(write(FRAME.to_csv()))
    assert not app.result.dataset.levels and "categories" not in app.message
    app.click("Data")
    app.tab("Table")
    app.set_role(3, "Feature, as a category")
    assert "5 features (1 category)" in app.result.status.line
    app.set_role(0, "Feature, as a category")
    app.click("Leave the column out")
    assert app.result.dataset.features[-3:] == ["plan: basic", "plan: gold", "plan: plus"]
    app.set_role(3, "Label")
    assert not app.result.dataset.levels
    app.keys("Ctrl+Z")
    assert app.result.dataset.levels


@pytest.mark.parametrize("measured", [[], ["age"]])
def test_a_table_that_is_mostly_categories_is_offered_them(start, write, measured):
    app = start()
    app.drop(write(FRAME[["stays", *CATEGORIES, *measured]].to_csv()))
    app.click("Fit the categories")
    assert app.state.view == "overview"
    assert [own.name for own in app.result.dataset.levels.categories] == ["stays", *CATEGORIES]
