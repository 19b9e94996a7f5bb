"""Summary, and the numbers and names of clusters."""

import json
import zipfile

import numpy as np
import pytest
from PySide6.QtWidgets import QDialog

from pcaviz.core.profiles import v_tests
from pcaviz.lessons.lesson import Document
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.model.data.figure_edits import Words
from pcaviz.model.results.base import result_of
from pcaviz.reports.tables import table_of
from pcaviz.views.clusters.summary import distinctive_features
from pcaviz.views.clusters.summary_words import traits
from tests.states import state_of


@pytest.fixture
def towns(start, tmp_path):
    """Open Clusters on 30 rich towns, which are of two kinds, 20 old ones and 10 wet ones."""
    centres = [[9, 0, 0], [9, 0, 2], [0, 9, 0], [0, 0, 9]]
    values = np.repeat(centres, [20, 10, 20, 10], axis=0)
    values = values + np.random.default_rng(0).normal(0, 0.1, values.shape)
    lines = (f"town {n},{a:.3f},{b:.3f},{c:.3f}\n" for n, (a, b, c) in enumerate(values))
    (tmp_path / "towns.csv").write_text("name,income,age,rain\n" + "".join(lines))
    app = start()
    app.drop(tmp_path / "towns.csv")
    app.click("Clusters")
    return app


def name_first_town(app, name):
    """Name the first town's cluster in the dialog, and return its code."""
    code = int(app.result.named.codes[0])

    def fill(dialog):
        app.find(f"Cluster {code + 1}", within=dialog).setText(name)
        QDialog.accept(dialog)

    app.expect(fill)
    app.click("Name the clusters…")
    return code


def test_own_data_opens_on_who_is_in_each_cluster(towns):
    result = towns.result
    assert result.state.mode == "summary"
    found = {own.size: traits(result, own)[0] for own in result.portraits}
    assert found == {30: "high income", 20: "high age", 10: "high rain"}
    assert all(set(result.named.codes[own.typical]) == {own.code} for own in result.portraits)
    towns.click("Centre only")
    towns.tab("Choosing K")
    towns.click("Components", "Clusters")
    assert (towns.state.mode, towns.state.data.preparation.scale) == ("elbow", "center")


def test_a_sample_opens_at_the_first_step_but_other_tabs_show_the_end(start):
    app = start()
    app.click("Clusters")
    assert (app.state.mode, app.result.step) == ("steps", 0)
    app.tab("Centres")
    assert app.result.step == app.result.last_step


def test_a_click_selects_a_cluster_and_another_lets_it_go(towns):
    towns.poke("cards", (40, 10))
    assert np.array_equal(towns.result.selected, towns.result.named.codes == 0)
    towns.poke("cards", (60, 14))
    assert towns.state.data.selection is None
    towns.poke("map", towns.result.points.values[55])
    assert towns.state.data.selection.rows.tolist() == list(range(50, 60))


def test_a_split_passes_its_number_and_name_to_its_larger_part(towns):
    code, before = name_first_town(towns, "*rich*"), towns.result.named.codes
    towns.workspace.set("clusters.k", 4)
    towns.settle()
    after = towns.result.named
    assert np.flatnonzero(after.codes != before).tolist() == list(range(20, 30))
    assert (after.given_names[code], after.given_names[3]) == ("*rich*", "")
    name_first_town(towns, "dry")
    towns.workspace.set("clusters.k", 3)
    towns.settle()
    assert towns.result.named.given_names[code] == "*rich*"


def test_names_reach_other_views_tables_and_documents(towns, tmp_path):
    code = name_first_town(towns, "rich")
    towns.click("Components")
    towns.choose("Colour by", "K-means cluster")
    assert towns.result.figure_edits.source(Words("group", str(code + 1), "cluster")) == "rich"
    for kind, line in (("clusters", 0), ("scores", 0), ("cluster-table", code)):
        beside, row = table_of(towns.result, kind, 2).beside, slice(line, line + 1)
        assert beside["cluster"](row) + beside["cluster name"](row) == [str(code + 1), "rich"]
    save_lesson(tmp_path / "a.pcaviz", Document(screen=towns.state))
    assert result_of(read_lesson(tmp_path / "a.pcaviz").screen).clusters().sources[code] == "rich"


def test_a_name_follows_its_rows_and_never_its_number():
    result = result_of(state_of("clusters", "blobs"))
    state = result.reworded(result.state, result.named.words_of(0), "ours")
    backwards = tuple(map(tuple, result.space.to_rows(result.centres)[::-1].tolist()))
    assert result_of(state.set("clusters.centres", backwards)).named.sources == ("", "", "ours")
    assert result_of(state.set("clusters.k", 1)).named.sources == ("",)


@pytest.mark.parametrize(
    ("version", "sizes"), [(4, [53, 50, 20, 25, 4, 26]), (5, [53, 50, 26, 25, 20, 4])]
)
def test_an_earlier_document_keeps_its_clusters_and_their_numbers(tmp_path, version, sizes):
    """The sizes are those that each version's own program showed."""
    state = state_of("clusters", "wine", {"clusters.k": 6})
    save_lesson(tmp_path / "new.pcaviz", Document(screen=state))
    with (
        zipfile.ZipFile(tmp_path / "new.pcaviz") as new,
        zipfile.ZipFile(tmp_path / "old.pcaviz", "w") as old,
    ):
        index = json.loads(new.read("lesson.json")) | {"version": version}
        del index["screen"]["clusters"]["numbered_as_found"]
        del index["screen"]["clusters"]["thorough"]
        for name in new.namelist():
            old.writestr(name, json.dumps(index) if name == "lesson.json" else new.read(name))
    result = result_of(read_lesson(tmp_path / "old.pcaviz").screen)
    assert result.labels.counts().tolist() == sizes


@pytest.mark.parametrize("features", [4, 2000])
def test_rows_drawn_at_random_seldom_have_a_distinctive_feature(features):
    random, named = np.random.default_rng(0), 0
    for _ in range(100):
        values = random.normal(size=(40, features))
        scores = v_tests(values[:10].mean(axis=0), 10, values.mean(axis=0), values.var(axis=0), 40)
        named += bool(len(distinctive_features(scores, 10, 40)))
    assert named <= 10


def test_a_slight_gap_is_not_named_however_many_rows_there_are():
    scores = v_tests([0.05, -0.6, 0.9], 500_000, 0, 1, 1_000_000)
    assert distinctive_features(scores, 500_000, 1_000_000).tolist() == [2, 1]
