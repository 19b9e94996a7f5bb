"""The sentence and the read-outs of each tab of Clusters."""

from pcaviz.model.analysis.clustering import iteration_limit_note
from pcaviz.model.results.base import Readouts
from pcaviz.reports.cluster_trust import trust_sentences
from pcaviz.text.wording import listed, ntr, number, percent, tr
from pcaviz.views.clusters.result import (
    RIVALS,
    ClustersResult,
    ElbowResult,
    LabelsResult,
    StartsResult,
)


def steps_sentence(result: ClustersResult) -> str:
    """Say what the step on show has done, and what the cost now is."""
    sentences = _step_sentences(result)
    if result.trust:  # the cost, which is also a read-out, makes room for what resampling found
        sentences = sentences[:1]
    sentences += _unsettled_warning(result)
    if result.state.tab.resamples and result.step == result.last_step:
        sentences += trust_sentences(result, result.trust)
    elif result.state.tab.resamples and result.state.data.bootstrap:
        sentences.append(tr("Only the last step is resampled."))
    return _paragraph(result, sentences)


def steps_readouts(result: ClustersResult) -> Readouts:
    """List how many of the run's moves have been made, and the cost."""
    all_moves = "…" if result.last_step is None else result.last_step // 2
    return {
        "moves": (tr("Moves"), tr("{some} of {all}", some=result.step // 2, all=all_moves)),
        "cost": (tr("Cost"), number(result.cost, 5) if result.step else "–"),
    }


def starts_sentence(result: StartsResult) -> str:
    """Say how many of the random starts end worse than the best of many."""
    sentences = [
        ntr(
            "Of {all} random starts, {n} settles at a higher cost than the best of many, {cost} in"
            " {units}.",
            "Of {all} random starts, {n} settle at a higher cost than the best of many, {cost} in"
            " {units}.",
            len(result.stuck),
            all=len(result.rivals),
            cost=number(result.best.cost, 5),
            units=result.state.data.preparation.units,
        )
    ]
    if len(result.rivals) > RIVALS:
        sentences.append(tr("Here are some, from the best to the worst."))
    return _paragraph(result, sentences)


def starts_readouts(result: StartsResult) -> Readouts:
    """List the best cost, and the least and greatest costs of the random starts."""
    costs = [rival.cost for rival in result.rivals]
    return {
        "cost": (tr("Best of many"), number(result.best.cost, 5)),
        "least": (tr("Least of these"), number(min(costs), 5)),
        "greatest": (tr("Greatest"), number(max(costs), 5)),
    }


def elbow_sentence(result: ElbowResult) -> str:
    """Say how to read the curve, and at which K the silhouette is highest."""
    curve = result.curve
    sentences = [tr("The cost always falls as K grows, so look for the bend.")]
    if len(curve) > 1:
        best = max(curve, key=lambda k: curve[k].silhouette)
        peak = {"k": best, "width": number(curve[best].silhouette, 3)}
        if result.largest_k in curve:
            sentences.append(tr("The silhouette is highest at K = {k}: {width}.", **peak))
        else:
            sentences.append(tr("The silhouette is highest so far at K = {k}: {width}.", **peak))
    if result.tries > 1:
        sentences.append(tr("Each K has the best of {tries} starts.", tries=result.tries))
    if stopped := listed([k for k, quality in curve.items() if not quality.settled]):
        sentences.append(tr("At K = {k}, the run was stopped before it had settled.", k=stopped))
    return _paragraph(result, sentences)


def elbow_readouts(result: ElbowResult) -> Readouts:
    """List the cost and the silhouette at the chosen K, once the curve has reached it."""
    quality = result.curve.get(len(result.centres))
    return {
        "cost": (tr("Cost"), number(quality.cost, 5) if quality else "…"),
        "silhouette": (tr("Silhouette"), number(quality.silhouette, 3) if quality else "…"),
    }


def labels_sentence(result: LabelsResult) -> str:
    """Say how well the clusters agree with the labels, against having no clusters at all."""
    counts = result.crossed
    labelled = max(counts.sum(), 1)
    sentences = [
        tr(
            "{agreement} of the rows have their cluster’s commonest label. With no clustering, it"
            " would be {chance}.",
            agreement=percent(counts.max(axis=1).sum() / labelled),
            chance=percent(counts.sum(axis=0).max() / labelled),
        )
    ]
    if unlabelled := int((result.classes.codes < 0).sum()):
        sentences.append(
            ntr(
                "This leaves out {n} row with no label.",
                "This leaves out {n} rows with no label.",
                unlabelled,
            )
        )
    return _paragraph(result, sentences)


def centres_sentence(result: ClustersResult) -> str:
    """Say what the centres are at the end of the run, or what an earlier step has done."""
    if result.step != result.last_step:
        return steps_sentence(result)
    if result.dataset.image:
        meaning = ntr(
            "The {n} centre is a picture: the mean of its images.",
            "Each of the {n} centres is a picture: the mean of its images.",
            len(result.centres),
        )
    else:
        meaning = ntr(
            "The {n} centre is a profile: the mean of its rows.",
            "Each of the {n} centres is a profile: the mean of its rows.",
            len(result.centres),
        )
    cost = tr("The cost is {cost} in {units}.", **_cost_and_units(result))
    return _paragraph(result, [meaning, cost, *_unsettled_warning(result)])


def _step_sentences(result: ClustersResult) -> list[str]:
    """Describe the step on show: the start, a move, an assignment, or the run's settling."""
    run, step, settings = result.clustering.run, result.step, result.state.clusters
    cost = _cost_and_units(result)
    if step == 0:
        start = ntr(
            "Start with {n} centre. No point belongs to it yet.",
            "Start with {n} centres. No point belongs to one yet.",
            len(result.centres),
        )
        if settings.start == "best" and not settings.centres:
            return [start, tr("Of many starts that were tried, this one ends best.")]
        return [start]
    if step % 2 == 0:
        move = tr(
            "Move: each centre goes to the mean of its points. The cost falls to {cost} in"
            " {units}.",
            **cost,
        )
        if run[step // 2 - 1].reseeded:
            return [move, tr("An empty cluster starts again at a far point.")]
        return [move]
    changed = int(run[step // 2].changed)
    if not changed:
        return [
            ntr(
                "Settled at step {step}, after {n} move.",
                "Settled at step {step}, after {n} moves.",
                len(run) - 1,
                step=step,
            ),
            tr("The cost, the mean squared distance to a centre, is {cost} in {units}.", **cost),
        ]
    sentences = [tr("Assign: each point joins its nearest centre.")]
    if step > 1:
        sentences.append(ntr("{n} point changes cluster.", "{n} points change cluster.", changed))
    return [*sentences, tr("The cost is {cost} in {units}.", **cost)]


def _cost_and_units(result: ClustersResult) -> dict[str, object]:
    return {"cost": result.cost, "units": result.state.data.preparation.units}


def _unsettled_warning(result: ClustersResult) -> list[str]:
    """Return a warning at the last step of a run that was stopped before it settled."""
    run = result.clustering.run
    if result.step == result.last_step and len(run) > 1 and not run[-1].settled:
        return [iteration_limit_note()]
    return []


def _paragraph(result: ClustersResult, sentences: list[str]) -> str:
    """Join the sentences, and add if K-means ran on scores, whose costs differ from the data's."""
    if scores := result.space.scores:
        note = ntr(
            "This is on the first {n} PCA score.", "This is on the first {n} PCA scores.", scores
        )
        sentences = [*sentences, note]
    return " ".join(sentences)
