"""What was done, in the words and numbers that a paper's methods section needs."""

from collections.abc import Iterator

from pcaviz import __version__
from pcaviz.core.adequacy import Adequacy
from pcaviz.core.parallel_analysis import DRAWS, components_above, shuffles_for
from pcaviz.model.analysis.clustering import space_of
from pcaviz.model.analysis.group_test import GroupTest, reported_test
from pcaviz.model.analysis.measures import adequacy_or_reason
from pcaviz.model.analysis.row_limits import fitted_limits, limit_text, new_limits
from pcaviz.model.analysis.targets import chance_of, why_no_chance
from pcaviz.model.data.all_rows import PROJECTED
from pcaviz.model.data.samples import translated_name
from pcaviz.model.data.set_aside import columns_set_aside
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.reports.bootstrap import bootstrap_methods
from pcaviz.reports.cluster_trust import trust_methods
from pcaviz.reports.group_test import methods_of_test
from pcaviz.reports.matrix import source_sentence
from pcaviz.reports.steps import MOST_NAMED, steps_of
from pcaviz.text.wording import counted, fixed, listed, msg, ntr, probability, share_kept, tr

STARTS = {
    "best": msg("the best of many k-means++ starts"),
    "kmeans++": msg("one k-means++ start"),
    "random": msg("one random start"),
}


def methods_of(result: AnalysisResult, k: int, clusters: bool = False) -> list[str]:
    """Return the sentences of the methods paragraph, for k components and perhaps K-means."""
    test = reported_test(result.state, *result.fitted())
    result = result.solved()
    dataset, pca = result.fitted()
    opening = tr(
        "Principal component analysis was done in pcaviz {version}, on {rows} and {features} of"
        " {name}.",
        version=__version__,
        rows=counted(len(dataset), "image" if dataset.image else "row"),
        features=counted(dataset.column_count, "feature"),
        name=translated_name(result.state.data.table),
    )
    if dataset.matrix:
        program = tr(
            "Principal component analysis was done in pcaviz {version}.", version=__version__
        )
        opening = f"{program} {source_sentence(result)}"
    return [
        opening,
        *(step.sentence for step in steps_of(result)),
        *_about_components(result, min(k, pca.rank)),
        *bootstrap_methods(result, min(k, pca.rank)),
        *_about_unfitted(result),
        *_about_limits(result, min(k, pca.rank)),
        *(methods_of_test(test, result.state.data) if isinstance(test, GroupTest) else ()),
        *(_about_clusters(result) if clusters else ()),
    ]


def _about_components(result: AnalysisResult, k: int) -> Iterator[str]:
    """Say what the k components explain, with any tests of adequacy and any rotation."""
    pca, preparation = result.fitted()[1], result.state.data.preparation
    basis = result.basis_for(k)
    # Only those who work with correlations report these.
    adequacy = adequacy_or_reason(pca) if preparation.standardized else None
    if isinstance(adequacy, Adequacy) and adequacy.chi2 is None:
        yield tr("The Kaiser–Meyer–Olkin measure was {kmo}.", kmo=fixed(adequacy.kmo, 3))
    elif isinstance(adequacy, Adequacy) and adequacy.chi2 is not None:
        yield tr(
            "The Kaiser–Meyer–Olkin measure was {kmo}, and Bartlett’s test of sphericity gave"
            " χ²({freedom}) = {chi2}, {p}.",
            kmo=fixed(adequacy.kmo, 3),
            freedom=adequacy.freedom,
            chi2=fixed(adequacy.chi2, 2),
            p=probability(adequacy.p),
        )
    is_asked = any(settings.uses_parallel_analysis() for settings in result.state.view_settings)
    if is_asked and not why_no_chance(pca):
        yield _about_parallel_analysis(result)
    yield ntr(
        "{n} component was retained, which explains {share} of the variance.",
        "{n} components were retained, which explain {share} of the variance ({shares}).",
        k,
        share=share_kept(pca.kept[k]),
        shares=listed(
            [share_kept(share) for share in pca.explained_variance_ratio[:k]], MOST_NAMED
        ),
    )
    if basis.rotated > 1:
        yield tr(
            "They were rotated by varimax with Kaiser normalisation, and then explain {shares}.",
            shares=listed([share_kept(share) for share in basis.shares[:k]], MOST_NAMED),
        )
        if preparation.standardized:
            yield tr("A rotated loading is the correlation of a feature with a component.")
        else:
            yield tr("A rotated loading is the covariance of a feature with scores of variance 1.")


def _about_parallel_analysis(result: AnalysisResult) -> str:
    """Say how parallel analysis was done, and how many components it keeps."""
    dataset, pca = result.fitted()
    chance = chance_of(dataset, pca, result.state.data.preparation)
    components = counted(components_above(pca.eigenvalues, chance), "component")
    if dataset.matrix:
        return tr(
            "Parallel analysis (the 95th percentile of {draws} samples of independent normal"
            " features) indicated {components}.",
            draws=DRAWS,
            components=components,
        )
    return tr(
        "Parallel analysis (the 95th percentile of {shuffles} permutations) indicated"
        " {components}.",
        shuffles=shuffles_for(dataset.values),
        components=components,
    )


def _about_unfitted(result: AnalysisResult) -> Iterator[str]:
    """Say which columns and new rows took no part in the fit."""
    data = result.state.data
    if columns := columns_set_aside(data.table, data.subset.roles):
        yield ntr(
            "{names} was not treated as a measurement, and was not fitted.",
            "{names} were not treated as measurements, and were not fitted.",
            len(columns),
            names=listed([data.table.columns[column] for column in columns], MOST_NAMED),
        )
    if names := [data.table.columns[column] for column in data.subset.roles.supplementary]:
        yield ntr(
            "{names} was supplementary, and took no part in the fit.",
            "{names} were supplementary, and took no part in the fit.",
            len(names),
            names=listed(names, MOST_NAMED),
        )
    if (new := result.rows_placed().parts.get(PROJECTED)) and data.projected:
        yield ntr(
            "{n} row of {name} was projected with the fitted transform, means and scales.",
            "{n} rows of {name} were projected with the fitted transform, means and scales.",
            len(new),
            name=data.projected.name,
        )


def _about_limits(result: AnalysisResult, k: int) -> Iterator[str]:
    """Give the outlier limits, if any row was judged by them or placed beside the fit."""
    rows, (dataset, pca) = result.rows_placed(), result.fitted()
    has_others = len(rows) > len(dataset)
    if not (has_others or result.shows_outlier_limits):
        return
    limits = fitted_limits(dataset, pca, k)
    if any(limits):
        yield tr(
            "For the fitted rows, the 95% limits are {t2} for Hotelling’s T² (beta distribution)"
            " and {q} for Q (scaled χ², matched to the mean and variance of their Q).",
            t2=limit_text(limits.t2),
            q=limit_text(limits.q),
        )
    if not has_others:
        return
    limits = new_limits(dataset, result.state.data.preparation, pca, k)
    if any(limits):
        yield tr(
            "For rows that were not fitted, the 95% limits are {t2} for T² (F distribution) and"
            " {q} for Q (a prediction limit from cross-validated residuals).",
            t2=limit_text(limits.t2),
            q=limit_text(limits.q),
        )


def _about_clusters(result: AnalysisResult) -> Iterator[str]:
    """Say how K-means was run, and how large its clusters are."""
    settings, scores = result.state.clusters, space_of(result.state, *result.fitted()).scores
    sizes = result.clusters().counts().tolist()
    template = msg(
        "The prepared rows were clustered by K-means, with K = {k} and {start}, into groups of"
        " {sizes}."
    )
    if scores:
        template = msg(
            "The scores on {components} were clustered by K-means, with K = {k} and {start}, into"
            " groups of {sizes}."
        )
    yield tr(
        template,
        components=counted(scores or 0, "component"),
        k=len(sizes),
        start=tr("given starting centres") if settings.centres else tr(STARTS[settings.start]),
        sizes="; ".join(map(fixed, sizes)),
    )
    yield from result.clusters().name_sentences()
    yield from trust_methods(result)
