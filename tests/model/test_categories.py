"""Categories as features: their weights, their refusals, and every step that refits them."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaviz import InputError
from pcaviz.cli import main
from pcaviz.core.parallel_analysis import chance_eigenvalues, components_above
from pcaviz.core.preparation import Preparation
from pcaviz.core.resampling import Depth, drawn_counts
from pcaviz.core.rotation import Basis
from pcaviz.io.source import Source
from pcaviz.lessons.lesson import Document
from pcaviz.lessons.lesson_file import read_lesson, save_lesson
from pcaviz.lessons.unused import without_unused
from pcaviz.model.analysis.bootstrap import refits_of
from pcaviz.model.data.all_rows import LEFT_OUT, PROJECTED, all_rows_of
from pcaviz.model.data.estimates import refilled
from pcaviz.model.data.fitting import fit, fit_dataset
from pcaviz.model.data.new_rows import with_new_rows
from pcaviz.model.data.prepared import dataset_of, prepared
from pcaviz.model.data.replacement import read_like
from pcaviz.model.data.setup import Selection
from pcaviz.model.results.base import result_of
from pcaviz.model.state.data_update import DataUpdate, UpdateChoices
from pcaviz.model.state.opening import open_source, shown
from pcaviz.model.state.state import State
from pcaviz.reports.completed import completed_table
from pcaviz.reports.methods import methods_of
from pcaviz.views.classify.split import split_of
from tests.customers import CATEGORIES, customers, setup_of, with_gaps

FRAME = customers()
MEASURED = ["spend", "visits", "age", "distance"]


def famd_eigenvalues(frame):
    """Follow the textbook recipe, with the divisor n."""
    measured, levels = frame[MEASURED], pd.get_dummies(frame[CATEGORIES], dtype=float)
    parts = [(measured - measured.mean()) / measured.std(ddof=0)]
    parts.append((levels - levels.mean()) / np.sqrt(levels.mean()))
    values = np.linalg.svd(np.hstack(parts), compute_uv=False) ** 2 / len(frame)
    return values[values > 1e-10]


def state_on(data, view="components"):
    return shown(State(), data, view)


def with_subset(data, **changes):
    return replace(data, subset=replace(data.subset, **changes))


@pytest.mark.parametrize("divisor", ["n", "n-1"])
def test_either_divisor_gives_the_eigenvalues_of_famd(divisor):
    pca = fit(
        replace(setup_of(FRAME), preparation=Preparation(scale="standardize", divisor=divisor))
    )
    assert_allclose(pca.eigenvalues, famd_eigenvalues(FRAME))
    assert_allclose(pca.eigenvalues.mean(), 1)  # so that Kaiser's rule keeps its meaning


def test_penguins_match_factominer(outside, capsys):
    expected = json.loads((outside / "questions/expected.json").read_text())["mixed"]
    path, *options = expected["command"]
    assert main(["pca", str(outside / path), *options, "--json"]) == 0
    shares = json.loads(capsys.readouterr().out)["explained_variance_ratio"]
    assert_allclose(shares[:3], expected["json"]["explained_variance_ratio"], atol=1e-8)


@pytest.mark.parametrize("scale", ["center", "pareto"])
def test_the_unit_of_the_measurements_does_not_decide_what_categories_count_for(scale):
    in_cents = FRAME.assign(**{name: 100 * FRAME[name] for name in MEASURED})
    one, other = (
        fit(replace(setup_of(frame), preparation=Preparation(scale=scale)))
        for frame in (FRAME, in_cents)
    )
    assert_allclose(one.explained_variance_ratio, other.explained_variance_ratio)
    assert_allclose(one.levels.summed(one.variances)[4:] / one.variances[:4].mean(), [3, 2])


@pytest.mark.parametrize("rotated", [0, 3])
def test_a_level_lies_at_the_mean_of_its_rows(rotated):
    data = setup_of(FRAME)
    basis, axes = Basis.of(fit(data), rotated), range(3)
    scores = pd.DataFrame(basis.pca.scores_on(dataset_of(data).values, basis.weights(axes)))
    by_plan = scores.groupby(FRAME["plan"].to_numpy())
    assert_allclose(basis.level_means(axes)[-3:], by_plan.mean(), atol=1e-12)
    assert_allclose(basis.explained(axes)[-1], by_plan.transform("mean").var() / scores.var())


def test_only_measurements_are_transformed_and_chosen_by_variance():
    steps = Preparation(transform="log", most_variable=2, scale="standardize")
    dataset = dataset_of(replace(setup_of(FRAME), preparation=steps))
    logs = np.log(FRAME[MEASURED])
    assert_allclose(dataset.measured, logs[dataset.features[:2]])
    assert set(dataset.features[:2]) == set(logs.var().nlargest(2).index)
    assert_allclose(dataset.values[:, 2:], pd.get_dummies(FRAME[CATEGORIES], dtype=float))
    with pytest.raises(InputError, match="Only measurements can be transformed"):
        fit(replace(setup_of(FRAME[CATEGORIES]), preparation=steps))


def test_numeric_codes_give_what_their_words_give():
    coded = FRAME.assign(plan=FRAME["plan"].map({"basic": 1, "plus": 2, "gold": 7}))
    assert_allclose(fit(setup_of(coded)).eigenvalues, famd_eigenvalues(FRAME))
    assert dataset_of(setup_of(coded)).features[-1] == "plan: 7"


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ([f"town {n % 70}" for n in range(120)], "“plan” has 70 different values"),
        (["gold", None] * 60, "“plan” has fewer than two levels"),
    ],
)
def test_too_many_levels_or_too_few_are_refused_by_name(cells, said):
    data = setup_of(FRAME.assign(plan=cells))
    with pytest.raises(InputError, match=said) as refusal:
        fit(data)
    (answer,) = refusal.value.answers.values()
    assert fit(data.answered(answer)).column_count == 5


def test_a_matrix_has_no_categories():
    with pytest.raises(InputError, match="no categories"):
        setup_of(FRAME[MEASURED].corr(), ["age"])


def test_a_rare_level_is_pointed_out():
    frame = FRAME.copy()
    frame.loc["c3", "region"] = "moon"
    assert "region: moon (1 row)" in " ".join(dataset_of(setup_of(frame)).notes)
    assert "rare" not in " ".join(dataset_of(setup_of(FRAME)).notes)


def test_a_level_that_was_never_fitted_is_placed_as_average(write):
    frame = FRAME.copy()
    frame.loc["c1", "region"] = "moon"
    data = with_subset(setup_of(frame), left_out=Selection(np.array([0])))
    data = with_new_rows(data, Source(write(frame.iloc[:2, ::-1].to_csv())))
    rows, pca = all_rows_of(data), fit(data)
    assert_allclose(pca.eigenvalues, famd_eigenvalues(frame[1:]))
    average = rows.parts[LEFT_OUT].values[0].copy()
    average[pca.levels.spans[0]] = pca.mean[pca.levels.spans[0]]
    expected = pca.transform([average, dataset_of(data).values[0]])
    assert_allclose(pca.transform(rows.parts[PROJECTED].values), expected, atol=1e-12)
    assert sum("“region” that no fitted row has" in note for note in rows.notes) == 2
    with pytest.raises(InputError, match="lacks 1 fitted category: plan"):
        with_new_rows(data, Source(write(frame.drop(columns="plan").to_csv())))


def test_a_blank_category_is_a_gap():
    frame = with_gaps(FRAME)
    blank, data = frame["plan"].isna().to_numpy(), setup_of(frame)
    dropped = fit(with_subset(data, missing="drop"))
    assert_allclose(dropped.eigenvalues, famd_eigenvalues(frame.dropna()))
    by_means, by_pca = (
        dataset_of(with_subset(data, missing=way)).values[blank, -3:] for way in ("mean", "pca")
    )
    assert_allclose(by_means[0], frame["plan"].value_counts(normalize=True).sort_index())
    assert_allclose(by_pca.sum(axis=1), 1, atol=1e-6)
    truth = pd.get_dummies(FRAME["plan"], dtype=float).to_numpy()[blank]
    assert ((by_pca - truth) ** 2).sum() < 0.8 * ((by_means - truth) ** 2).sum()


def test_a_word_that_is_given_as_a_gap_code_is_no_level(write, capsys):
    path = str(write(FRAME.replace("west", "unknown").to_csv()))
    assert (
        main(["pca", path, "--categories", "region", "--missing-codes", "unknown", "--json"]) == 0
    )
    report = json.loads(capsys.readouterr().out)
    assert (len(report["features"]), report["rows"]) == (7, (FRAME["region"] != "west").sum())


def test_the_completed_table_has_a_column_of_text_for_each_category():
    frame = with_gaps(FRAME)
    table = completed_table(with_subset(setup_of(frame), missing="pca"))
    plans, known = np.array(table.beside["plan"](slice(None))), frame["plan"].notna()
    assert list(table.columns) == MEASURED and set(plans) == set(FRAME["plan"])
    assert plans[known].tolist() == frame["plan"][known].tolist()
    assert ["plan" in names for names in table.beside["estimated"](slice(None))] == list(~known)


@pytest.mark.parametrize(
    ("frame", "steps"),
    [
        (FRAME, Preparation(scale="standardize")),
        (FRAME, Preparation(scale="center", divisor="n")),
        (FRAME, Preparation(transform="sqrt", most_variable=2, scale="pareto")),
        (with_gaps(FRAME), Preparation(scale="standardize")),
    ],
)
def test_each_resample_weights_the_levels_afresh(frame, steps):
    data = replace(with_subset(setup_of(frame), missing="pca"), preparation=steps)
    dataset = dataset_of(data)
    refits = next(refits_of(dataset, fit(data), steps, Depth(4, 2), range(1), 1))
    rows = np.repeat(np.arange(len(dataset)), drawn_counts(len(dataset), range(1))[0])
    alone = fit_dataset(prepared(refilled(dataset, rows), steps), steps)
    assert_allclose(refits.eigenvalues[0], alone.eigenvalues[:4])


def unrelated(seed, count=80):
    """Return customers whose columns are each shuffled by themselves, with some rare levels."""
    random, frame = np.random.default_rng(seed), customers(count, seed).drop(columns="stays")
    frame.loc[frame.index[:10], CATEGORIES] = np.repeat([*"vwxyz"], 4).reshape(10, 2)
    return frame.apply(random.permutation)


def test_levels_of_one_column_are_not_taken_for_a_pattern():
    kept, patterns, pairs = 0, 0, 0
    for seed in range(30):
        data = setup_of(unrelated(seed))
        pca, state = fit(data), state_on(data, "overview")
        chance = chance_eigenvalues(dataset_of(data).values, pca, data.preparation)
        kept += components_above(pca.eigenvalues, chance) > 0
        patterns += "no clear pattern" not in result_of(state).sentence
        pairs += "No pair" not in result_of(state.set("overview.mode", "correlations")).sentence
    assert max(kept, patterns, pairs) <= 4


def test_classify_weights_the_levels_by_its_training_rows():
    state = state_on(setup_of(FRAME), "classify")
    training = split_of(state).training
    expected = famd_eigenvalues(FRAME.iloc[training.rows])
    assert_allclose(fit(state.data, training).eigenvalues, expected)


def test_categories_follow_a_new_file_whose_levels_and_order_differ(write):
    data = open_source(Source(write(FRAME.to_csv()))).answered({"categories": CATEGORIES})
    later = customers(seed=5).replace({"plan": {"plus": "argent"}}).iloc[:, ::-1]
    state, fresh = state_on(data), read_like(data.table, Source(write(later.to_csv(), "new.csv")))
    update = DataUpdate([state], data.table, fresh, UpdateChoices())
    after = result_of(update.applied(state))
    assert not update.missing
    assert_allclose(after.pca.eigenvalues, famd_eigenvalues(later))
    gold = [
        r.loadings[r.dataset.features.index("plan: gold"), 0] for r in (result_of(state), after)
    ]
    assert gold[0] * gold[1] > 0


def test_a_document_keeps_its_categories_and_drops_an_unused_row_s_level(tmp_path):
    frame = FRAME.assign(notes=["secret", "hidden"] * 60)[["notes", *FRAME]]
    frame.loc["c1", ["region", "age"]] = "moon", np.nan
    data = setup_of(frame)
    state = state_on(data.with_roles(label=data.table.columns.index("stays")))
    save_lesson(tmp_path / "a.pcaviz", without_unused(Document(screen=state)))
    again = read_lesson(tmp_path / "a.pcaviz").screen
    assert_allclose(result_of(again).points.values, result_of(state).points.values)
    words = {name for text in again.data.table.texts.values() for name in text.names}
    assert not words & {"moon", "secret"}


def test_a_file_of_categories_with_no_header_loses_no_row(write):
    pending = open_source(Source(write(FRAME[CATEGORIES].to_csv(index=False, header=False))))
    (answer,) = pending.problem.answers.values()
    assert fit(pending.data.answered(answer)).count == len(FRAME)


def test_the_methods_count_columns_and_leave_out_kmo():
    text = " ".join(methods_of(result_of(state_on(setup_of(FRAME))), 2))
    assert "120 rows and 6 features" in text and "FAMD" in text and "Kaiser–Meyer" not in text
    assert "region (4 levels), plan (3 levels) were fitted as categories." in text


def test_the_command_offers_categories_and_never_fits_them_unasked(write, capsys):
    path = str(write(FRAME[CATEGORIES].to_csv(index=False)))
    assert main(["pca", path]) != 0
    assert "--categories region,plan" in capsys.readouterr().err
    assert main(["pca", path, "--categories", "region,plan", "--json"]) == 0
    assert_allclose(sum(json.loads(capsys.readouterr().out)["eigenvalues"]), 5)
    assert main(["pca", str(write(FRAME.to_csv())), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["features"] == MEASURED


def test_a_level_in_another_spelling_is_the_same_level(tmp_path):
    def fitted(towns, genes):
        frame = pd.DataFrame({"x": np.arange(12.0) ** 1.5, "town": towns, "gene": genes})
        frame.to_csv(tmp_path / "t.csv", index=False)
        return dataset_of(open_source(Source(tmp_path / "t.csv")).with_role([1, 2], "category"))

    towns, genes = ["Évora", "Porto"] * 6, ["AA", "Aa", "aa"] * 4
    clean = fitted(towns, genes)
    typed = fitted(["ÉVORA", "porto.", "E\u0301vora", *towns[3:]], genes)
    assert typed.features == clean.features and len(clean.levels.names) == 5
    assert_allclose(typed.values, clean.values)
    assert any("porto. = Porto" in note for note in typed.notes)
