"""The Groups and Correlations tabs of Overview, and the profile table."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PySide6.QtWidgets import QComboBox

from pcaviz.cli import main
from pcaviz.core.correlations import block_order
from pcaviz.core.labels import Labels
from pcaviz.drawing.area import Area
from pcaviz.drawing.marks import Bars
from pcaviz.export.figure_files import figure_file
from pcaviz.io.table import matrix_table
from pcaviz.model.data.figure_edits import Words
from pcaviz.model.data.kept_groups import with_group
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.base import result_of
from pcaviz.model.state.columns import columns_in_use
from pcaviz.model.state.opening import shown
from pcaviz.model.state.state import State
from pcaviz.reports.paper import Paper
from pcaviz.reports.script import script_of
from pcaviz.reports.tables import sheets_of
from pcaviz.support.progress import Interrupted, watched_by
from tests.copied_code import Run, assert_agrees
from tests.states import state_of

pytestmark = pytest.mark.usefixtures("qapp")
GROUPS, CORRELATIONS = {"overview.mode": "groups"}, {"overview.mode": "correlations"}
AREA = Area(0, 0, 800, 500)


def state_for(values, changes, groups=None, names=None):
    labels = None if groups is None else Labels.of_text([f"kind {n}" for n in groups])
    table = matrix_table("made up", np.asarray(values, float), labels, names=names)
    return shown(State(), TableSetup.of(table), "overview").updated(changes)


def noise(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape)


def texts_of(result):
    panes = result.state.tab.panes(result, AREA)
    return [str(mark.text) for pane in panes for mark in pane.marks if hasattr(mark, "text")]


def profile_table(folder, *words):
    path = folder / "profiles.csv"
    assert main(["pca", "sample:penguins", "--profile-table", str(path), "--force", *words]) == 0
    return pd.read_csv(path)


def test_the_profile_table_has_factominer_s_values(tmp_path):
    table = profile_table(tmp_path)
    assert list(table) == ["group", "feature", "size", "mean", "overall mean", "sd", "v-test"]
    lines = table.set_index(["group", "feature"])[["size", "mean", "overall mean", "v-test"]]
    assert_allclose(lines.loc["Gentoo", "bill depth (mm)"], [123, 14.982114, 17.15117, -15.222734])
    assert_allclose(lines.loc["Chinstrap", "body mass (g)"], [68, 3733.0882, 4201.7544, -5.3840126])
    assert all(own.is_monotonic_decreasing for _, own in table.groupby("group")["v-test"])


def test_the_profile_table_is_by_any_column_or_by_cluster(tmp_path):
    assert set(profile_table(tmp_path, "--by", "island").group) == {"Biscoe", "Dream", "Torgersen"}
    clusters = tmp_path / "clusters.csv"
    words = ["--by", "cluster", "--cluster-count", "4", "--clusters", str(clusters)]
    sizes = profile_table(tmp_path, *words).groupby("group")["size"].first()
    assert sizes.to_dict() == pd.read_csv(clusters).cluster.value_counts().to_dict()


def test_with_no_groups_the_command_says_so_and_saves_nothing(tmp_path, capsys):
    files = ["--scores", str(tmp_path / "a.csv"), "--profile-table", str(tmp_path / "b.csv")]
    assert main(["pca", "sample:cloud", *files]) != 0
    assert "--by cluster" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_workbook_has_profiles_only_where_there_are_groups():
    assert "Profiles" in sheets_of(result_of(state_of("overview", "penguins")), 2)
    plain = state_for(noise(0, 30, 3), {})
    assert "Profiles" not in sheets_of(result_of(plain), 2)
    assert {"Profiles", "Clusters"} <= set(sheets_of(result_of(plain.updated(GROUPS)), 2))


def test_a_click_opens_a_group_and_there_are_ways_back(start):
    user = start("overview", "penguins", GROUPS)
    assert "between Gentoo and the rest" in user.result.sentence
    assert "mean 15.0, against 17.2 overall" in user.hover("groups", (2.5, 0.5))
    user.poke("groups", (1.5, 0.5))
    assert user.result.sentence.startswith("There are 68 rows in Chinstrap.")
    assert set(user.result.dataset.labels.texts(user.result.members)) == {"Chinstrap"}
    user.poke("groups", (1.5, 0.5))
    assert user.result.opened is None
    user.keys("Ctrl+Z")
    assert user.result.opened == 1
    user.click("Back to all the groups")
    assert user.result.opened is None
    user.choose("Show", "Gentoo")
    assert len(user.result.members) == 123


def test_clusters_are_said_to_be_such_and_are_reported_while_on_show(start):
    user = start("overview", "penguins", GROUPS)
    assert not user.result.clustered
    user.choose("Group by", "K-means clusters")
    user.type("Clusters K", "4")
    assert user.result.clustered and "K-means made these clusters" in user.result.sentence
    assert user.readout("Groups") == "4"
    user.choose("Group by", "island")
    assert not user.result.clustered


def test_the_window_exports_the_profiles_on_show(start, tmp_path):
    user = start("overview", "penguins", GROUPS | {"overview.by": "sex"})

    def accept(dialog):
        assert user.find("Result", QComboBox, dialog).currentText() == "Profiles of the groups"
        dialog.accept()

    user.expect(accept, tmp_path / "window.csv")
    user.keys("Ctrl+Shift+E")
    assert pd.read_csv(tmp_path / "window.csv").equals(profile_table(tmp_path, "--by", "sex"))


def test_a_cluster_has_the_name_and_colour_that_the_user_gave_it():
    state = state_of("overview", "penguins", GROUPS | {"overview.by": "cluster"})
    edits = state.figure_edits.rewording(Words.of("2", "group", "cluster"), "Giants")
    result = result_of(state.with_figure_edits(edits.with_group("cluster", "2", colour="#123456")))
    assert "Giants" in texts_of(result)
    marks = state.tab.panes(result, AREA)[0].marks
    assert ["class 0", "#123456", "class 2"] in [m.colours for m in marks if isinstance(m, Bars)]


def test_one_kept_group_is_profiled_against_the_rows_in_none():
    values = noise(15, 40, 3)
    state = state_for(values, GROUPS)
    data = with_group(state.data, np.flatnonzero(values[:, 1] > 1), "tall")
    result = result_of(state.set(state.slot, data))
    assert result.keys == ["tall"] and not result.clustered
    assert "higher in x2" in result.sentence and "chance" not in result.sentence


def test_cells_are_in_the_data_s_own_units_after_a_transform():
    changes = GROUPS | {"data.preparation.transform": "log"}
    assert "5,076" in texts_of(result_of(state_of("overview", "penguins", changes)))


def test_settings_follow_a_renamed_column_and_keep_it_in_a_document():
    state = state_of("overview", "penguins", GROUPS | {"overview.by": "island"})
    assert state.data.table.columns.index("island") in columns_in_use(state, state.data)
    settings = state.set("overview.pair_y", "mass").overview.with_columns_renamed(str.upper)
    assert (settings.by, settings.pair_y) == ("ISLAND", "MASS")


def test_a_click_on_a_cell_plots_that_pair(start):
    user = start("overview", "penguins", CORRELATIONS)
    assert user.readout("Correlation") == "0.871"
    result = user.result
    features = [result.matrix.features[line] for line in result.shown_features(4)]
    user.poke("matrix", (3.5, 0.5))
    pair = result.dataset.values[:, [features[3], features[0]]]
    assert_allclose(user.result.points.values, pair)
    assert user.result.r == pytest.approx(np.corrcoef(pair.T)[0, 1])
    user.choose("Horizontal", result.dataset.features[features[0]])
    assert user.result.pair == (features[0], features[3])


@pytest.mark.parametrize("tab", [GROUPS, CORRELATIONS])
def test_of_thousands_of_features_the_telling_are_shown_and_any_can_be_found(start, tab):
    values, groups = noise(1, 60, 3000), np.arange(60) % 2
    values[:, 2000:2030] += 5 * groups[:, None]
    user = start()
    user.workspace.commit(state_for(values, tab, groups))
    user.settle()
    texts = texts_of(user.result)
    named = {int(text[1:]) for text in texts if text.startswith("x")}
    assert len(named) > 10 and named <= set(range(2001, 2031))
    assert any("most telling of 3,000 features" in text for text in texts)
    user.type("Find features", "X1234")
    assert "x1234" in texts_of(user.result)
    user.type("Find features", "nothing")
    assert any("“nothing”" in text for text in texts_of(user.result))


def test_the_order_brings_hidden_blocks_together():
    block = np.random.default_rng(2).permutation(15) % 3
    values = noise(3, 200, 3)[:, block] * np.resize([1, -1], 15) + noise(4, 200, 15)
    order = block_order(np.corrcoef(values.T))
    assert sorted(order) == list(range(15))
    assert np.count_nonzero(np.diff(block[order])) == 2


@pytest.mark.parametrize("shape", [(12, 300), (200, 8)])
@pytest.mark.parametrize(("tab", "nothing"), [(GROUPS, "No group"), (CORRELATIONS, "No pair")])
def test_noise_is_said_to_have_no_pattern(shape, tab, nothing):
    groups = np.arange(shape[0]) % 3
    states = (state_for(noise(seed, *shape), tab, groups) for seed in range(60))
    assert sum(nothing in result_of(state).sentence for state in states) >= 58


def test_a_plain_difference_is_found_among_few_rows_and_many_features():
    values, groups = noise(5, 12, 2000), np.arange(12) // 4
    values[:4, 7] += 20
    said = result_of(state_for(values, GROUPS, groups)).sentence
    assert "kind 0 and the rest. That group is higher in x8." in said


def test_a_tiny_difference_among_many_rows_is_called_slight():
    groups = np.arange(20_000) % 2
    values = noise(6, 20_000, 2) + 0.1 * groups[:, None]
    assert "only slightly" in result_of(state_for(values, GROUPS, groups)).sentence


AWKWARD = {
    "one feature": (noise(7, 20, 1), None),
    "two rows": (noise(8, 2, 3), None),
    "constant features": (noise(9, 20, 3) * [1, 0, 0] + 0.1, np.arange(20) % 2),
    "100 groups": (noise(10, 300, 5), np.arange(300) % 100),
    "one group": (noise(11, 10, 3), np.zeros(10, int)),
    "answers": (noise(12, 400, 3).round(), np.arange(400) % 2),
    "curves": (noise(13, 30, 200).cumsum(axis=1).cumsum(axis=1), np.arange(30) % 3),
}


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize("tab", [GROUPS, GROUPS | {"overview.by": "cluster"}, CORRELATIONS])
def test_awkward_data_is_drawn_and_its_code_agrees(case, tab):
    values, groups = AWKWARD[case]
    state = state_for(values, tab, groups)
    for opened in ("", "1", "kind 1"):
        result = result_of(state.set("overview.group", opened))
        assert figure_file(result, Paper((6, 4), 40), "png")
        assert all(len(table.values(slice(None))) for table in state.tab.numbers(result).values())
    assert_agrees(Run(script_of(result).text()), result)


def test_images_show_mean_pictures_that_open_into_their_own(start):
    user = start("overview", "mnist", GROUPS | {"data.subset.count": 200})
    user.poke("groups", (10, 10))
    assert set(user.result.dataset.labels.texts(user.result.members)) == {"0"}


@pytest.mark.parametrize("tab", [GROUPS, CORRELATIONS])
def test_slow_work_leaves_the_window_s_thread(tab):
    state = state_for(noise(14, 30_000, 10), {}, np.arange(30_000) % 100)
    result_of(state)

    def refuse(_done):
        raise Interrupted

    with watched_by(refuse), pytest.raises(Interrupted):
        result_of(state.updated(tab))
