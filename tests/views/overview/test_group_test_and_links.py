"""The Group test and Links tabs of Overview, and what the test adds to the reports."""

import json

import numpy as np
import pandas as pd
import pytest

from pcaviz.cli import main
from pcaviz.core.labels import Labels
from pcaviz.core.permanova import permanova
from pcaviz.drawing.area import Area
from pcaviz.io.table import Roles, Table
from pcaviz.lessons.lesson import Document, Scene
from pcaviz.lessons.usage import usages_in
from pcaviz.model.analysis import group_test
from pcaviz.model.analysis.compared_rows import rows_to_compare
from pcaviz.model.data.kept_groups import with_group
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import result_of, results_of
from pcaviz.model.results.fit import fit_result
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State
from pcaviz.reports.caption import caption_of
from pcaviz.reports.methods import methods_of
from pcaviz.reports.script import script_of
from pcaviz.reports.tables import sheets_of
from pcaviz.support.progress import Interrupted, watched_by
from tests.copied_code import Run, assert_agrees
from tests.states import state_of

pytestmark = pytest.mark.usefixtures("qapp")
TEST, LINKS = {"overview.mode": "test"}, {"overview.mode": "links"}
BY_PERSON = TEST | {"overview.subject": "person"}


def noise(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape)


def state_for(values, changes, **texts):
    """Return Overview on some values, with columns of text. The first of those is the label."""
    width = values.shape[1]
    table = Table(
        "made up",
        (*(f"x{n}" for n in range(width)), *texts),
        values,
        np.array([*range(width), *[-1] * len(texts)]),
        {width + n: Labels.of_text(list(map(str, own))) for n, own in enumerate(texts.values())},
        Roles(tuple(range(width)), width if texts else None),
    )
    return shown(State(), TableSetup.of(table), "overview").updated(changes)


def shown_for(values, changes=TEST, **texts):
    """Return the finished result, having checked that it can be drawn and exported."""
    result = result_of(state_for(values, changes, **texts))
    assert result.state.tab.panes(result, Area(0, 0, 600, 650))
    assert all(table.length for table in result.state.tab.numbers(result).values())
    assert result.sentence in caption_of(result)
    assert_agrees(Run(script_of(result).text()), result)
    return result


def test_noise_shows_no_sign_and_is_not_called_the_same():
    result = shown_for(noise(0, 30, 4), kind="abc" * 10)
    assert result.sentence.startswith("There is no clear sign that the groups by kind differ")
    assert "does not show them to be the same" in result.sentence


def test_only_the_pairs_that_differ_pass():
    values = noise(0, 30, 4) + np.tile([0, 0, 3], 10)[:, None]
    result = shown_for(values, kind="abc" * 10)
    assert result.sentence.startswith("The groups by kind differ")
    assert [pair.adjusted_p < 0.05 for pair in result.test.pairs] == [False, True, True]


def test_a_spread_that_passes_for_a_difference_is_warned_of():
    values = noise(0, 40, 30) * np.repeat([3, 1], [6, 34])[:, None]
    result = shown_for(values, kind="a" * 6 + "b" * 34)
    assert result.test.outcome.p < 0.05
    assert "their spreads may be unequal" in result.sentence


def test_three_against_three_is_too_little_to_tell():
    result = shown_for(noise(0, 6, 50) + np.tile([0, 9], 3)[:, None], kind="ab" * 3)
    assert "too little data" in result.sentence and "could not be under 0.100" in result.sentence


def test_rows_with_no_label_and_groups_of_one_are_left_out_and_said_to_be():
    result = shown_for(noise(0, 13, 3), kind=[*"ab" * 5, "", "NA", "lone"])
    assert result.test.rows.names == ["a", "b"]
    assert result.readouts["untested"][1] == "3"
    assert "2 rows are left out of the test" in caption_of(result)
    assert "Groups of one are left out of the test: lone." in result.status.notes


def test_many_groups_are_tested_but_not_their_pairs():
    result = shown_for(noise(0, 120, 3), kind=[f"k{n % 40}" for n in range(120)])
    assert (len(result.test.rows.names), result.test.pairs) == (40, [])


def test_clusters_and_kept_groups_are_never_tested():
    assert shown_for(noise(0, 20, 3)).sentence.startswith("Clusters are never tested")
    state = state_for(noise(0, 20, 3), TEST)
    data = with_group(with_group(state.data, np.arange(9), "these"), np.arange(9, 20), "those")
    state = state.set("table", data)
    assert result_of(state).sentence.startswith("Kept groups are never tested")
    assert "PERMANOVA" not in sheets_of(result_of(state), 2)
    grid = result_of(state.updated(LINKS))
    assert not grid.links and "Kept groups are left out" in grid.sentence


def test_features_chosen_by_hand_are_warned_of():
    state = state_for(noise(0, 20, 3), TEST, kind="ab" * 10)
    assert "by hand" not in caption_of(result_of(state))
    assert "by hand" in caption_of(result_of(state.set("table", state.data.with_role([0], "none"))))


def repeated_measures(seed, within):
    """Return rows with no effect of the groups, in which subjects and their visits both vary."""
    random = np.random.default_rng(seed)
    person, kind = np.arange(16), np.arange(16) % 3
    if within:
        person, kind = np.divmod(np.sort(random.choice(24, 20, replace=False)), 3)
    visit = np.repeat(np.arange(len(kind)), random.integers(1, 6, len(kind)))
    visits = 2 * random.normal(size=(16, 3))[person] + random.normal(size=(len(kind), 3))
    values = visits[visit] + 0.5 * random.normal(size=(len(visit), 3))
    return values, {"kind": kind[visit], "person": person[visit]}


@pytest.mark.parametrize("within", [False, True])
def test_with_its_subjects_named_noise_passes_one_time_in_twenty(within):
    passed = []
    for seed in range(200):
        values, texts = repeated_measures(seed, within)
        state = state_for(values, BY_PERSON, **texts)
        rows = rows_to_compare(state, *fit_result(state).fitted(), "kind")
        assert rows.is_within_subjects == within
        passed.append(permanova(rows.values, rows.design, 99).p <= 0.05)
    assert 0.015 <= np.mean(passed) <= 0.09


def test_a_change_within_subjects_is_found_only_when_they_are_named():
    person, kind = np.divmod(np.arange(20), 2)
    values = 9 * noise(0, 10, 3)[person] + noise(1, 20, 3) + 2 * kind[:, None]
    assert shown_for(values, kind=kind, person=person).test.outcome.p > 0.3
    result = shown_for(values, BY_PERSON, kind=kind, person=person)
    assert result.test.outcome.p < 0.01 and "within each subject (person)" in result.sentence


def test_an_incomplete_design_says_how_it_was_shuffled():
    values, texts = repeated_measures(0, within=True)
    assert "count as one, their mean" in shown_for(values, BY_PERSON, **texts).sentence


def test_fewer_repeats_in_the_smaller_group_are_warned_of():
    person = np.repeat(np.arange(14), [1] * 4 + [5] * 10)
    result = shown_for(noise(0, len(person), 3), BY_PERSON, kind=person < 4, person=person)
    assert "Whole subjects (person)" in result.sentence and "p may be too small" in result.sentence


@pytest.mark.parametrize(
    ("kind", "person", "cause"),
    [
        ("abababcdcdcd", "112233445566", "The design is mixed"),
        ("aaaaaabbbbbb", "112233344556", "Too few subjects"),
        ("aaaaaabbbbbb", "111111222222", "two subjects or more"),
    ],
)
def test_a_design_that_cannot_be_shuffled_is_refused_with_its_cause(kind, person, cause):
    assert cause in shown_for(noise(0, 12, 3), BY_PERSON, kind=kind, person=person).sentence


def test_large_data_sharpens_and_can_be_stopped(monkeypatch):
    monkeypatch.setattr(group_test, "SLOW_VALUES", 100)
    state = state_for(noise(0, 150, 3), TEST, kind="abc" * 50)

    def stop(_done):
        raise Interrupted

    with watched_by(stop), pytest.raises(Interrupted):
        result_of(state)
    for _ in range(2):
        found = list(results_of(state))
        assert [result.test.shuffles for result in found] == [9, 99, 999, 999]
    assert "So far, after 99 of 999 shuffles" in found[1].sentence
    assert len(found[-1].test.pairs) == 3


def test_the_reports_have_the_test_only_when_it_is_asked_for():
    plain = result_of(state_of("results", "iris"))
    assert "PERMANOVA" not in sheets_of(plain, 2)
    assert "PERMANOVA" not in " ".join([plain.sentence, *methods_of(plain, 2)])
    label = plain.state.data.table.columns[plain.state.data.subset.roles.label]
    asked = plain.state.updated({"overview.test": label, "overview.report_test": True})
    result = result_of(Scene.of(asked, "Results").state)
    assert "PERMANOVA" in result.sentence and "PERMDISP" in " ".join(methods_of(result, 2))
    assert sheets_of(result, 2)["PERMANOVA"].length == 6
    Run(script_of(result).text()).has(F=result.test.outcome.f)


def test_the_command_agrees_with_the_window_and_refuses_what_it_does(tmp_path, capsys):
    values, texts = repeated_measures(0, within=True)
    frame = pd.DataFrame(values, columns=["x", "y", "z"])
    frame = frame.assign(**{name: [f"{name} {n}" for n in own] for name, own in texts.items()})
    frame.to_csv(path := tmp_path / "a.csv", index=False)
    assert main(["pca", str(path), "--test", "kind", "--subject", "person", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)["group_test"]
    test = result_of(state_for(values, BY_PERSON, **texts)).test
    expected = test.outcome.share, test.outcome.f, test.outcome.p, test.spreads.plain.p
    assert [found[key] for key in ("r2", "f", "p", "spread_p")] == pytest.approx(expected)
    for words, cause in [
        (["--test", "cluster"], "Clusters are never tested"),
        (["--test", "x"], "is fitted as a feature"),
        (["--test", "kind", "--subject", "y"], "is fitted as a feature"),
        (["--subject", "person"], "needs --test"),
    ]:
        assert main(["pca", str(path), *words]) != 0
        assert cause in capsys.readouterr().err


def test_a_batch_effect_stands_out_and_a_column_of_many_levels_does_not():
    batch = np.arange(60) // 30
    texts = {"plate": np.arange(60) % 30, "batch": batch}
    result = shown_for(noise(0, 60, 8) + 3 * batch[:, None], LINKS, **texts)
    assert result.sentence.startswith("PC1 goes most with batch")
    assert [link.name for link in result.links] == ["batch", "plate"]
    assert result.links[1].fit.shares.max() > 0.5
    assert np.argwhere(result.beyond_chance).tolist() == [[0, 0]]


def test_noise_seldom_has_a_link():
    texts = {f"c{levels}": np.arange(40) % levels for levels in (2, 5, 20)}
    grids = (result_of(state_for(noise(seed, 40, 8), LINKS, **texts)) for seed in range(200))
    assert np.mean([grid.beyond_chance.any() for grid in grids]) <= 0.08


def test_with_no_other_column_the_grid_says_how_to_get_one():
    assert "Join annotations" in shown_for(noise(0, 20, 3), LINKS).sentence


def test_a_document_keeps_the_columns_of_the_grid_only_while_it_shows_them():
    def unused(changes):
        state = state_for(noise(0, 20, 3), changes, kind="ab" * 10, batch="xxyy" * 5)
        return usages_in(Document((Scene.of(state, "t"),)))[0].unused_columns

    assert (unused(LINKS), unused(TEST)) == ([], ["batch"])


def test_the_test_is_chosen_reported_and_undone_in_the_window(start):
    app = start("overview", "penguins")
    app.tab("Group test")
    app.choose("Group by", "island")
    assert app.result.sentence.startswith("The groups by island differ")
    app.click("Report it in Results")
    app.keys("Ctrl+6")
    assert "The groups by island differ" in app.result.sentence
    app.click("Leave the group test out")
    assert "island" not in app.result.sentence
    app.keys("Ctrl+Z")
    assert "island" in app.result.sentence


def test_a_click_on_the_grid_or_its_button_colours_the_map(start):
    app = start("overview", "penguins", LINKS)
    names = [link.name for link in app.result.links]
    app.poke("links", (2.5, names.index("island") + 0.5))
    assert (app.result.colouring.title, app.result.axes) == ("island", (0, 2))
    app.tab("Links")
    app.choose("Column", "sex")
    app.click("Colour the map by it")
    assert (app.result.colouring.title, app.result.axes) == ("sex", (0, 1))
