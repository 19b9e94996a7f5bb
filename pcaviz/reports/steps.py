"""Lists what was done to the data before the fit, for the methods paragraph and for captions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pcaviz.core.labels import plain
from pcaviz.core.pca import PCA
from pcaviz.io.table import Table
from pcaviz.io.tables.cells import Kind, kind_of
from pcaviz.io.tables.censored import HALF, limits_in
from pcaviz.model.data.detection_limits import limit_sentences
from pcaviz.model.data.prepared import dataset_of
from pcaviz.model.data.rows import rows_listed
from pcaviz.model.data.rows_used import RowsUsed
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.model.state.columns import columns_in_use
from pcaviz.reports.categories import weighting_sentences
from pcaviz.reports.gaps import filling_sentences, sentences_on_other_rows
from pcaviz.reports.matrix import matrix_sentences
from pcaviz.text.lists import comma_separated
from pcaviz.text.wording import counted, listed, ntr, tr

MOST_NAMED = 12


@dataclass(frozen=True)
class ReportedStep:
    """One thing that was done to the data, as a sentence."""

    sentence: str
    # A caption gives the steps that changed or dropped a value, and only names the preparation.
    in_caption: bool = False


def steps_of(result: AnalysisResult) -> list[ReportedStep]:
    """Return the steps that bear on a result, in the order in which they were taken."""
    data = result.state.data
    counts = RowsUsed.of(data)
    if data.table.is_matrix:
        lines = replace(counts, fitted=np.array(result.fitted()[0].columns))
        return [
            *_changes_to_table(data.table, set(lines.fitted.tolist()), lines),
            *(ReportedStep(sentence, in_caption=True) for sentence in matrix_sentences(result)),
        ]
    return [
        *_reading(data, counts),
        *_changes_to_table(data.table, columns_in_use(result.state, data), counts),
        *_choice_of_rows(data, counts),
        *_filling(result, counts),
        *_preparation(data, result.fitted()[1]),
        *_weighting(data, result.fitted()[1]),
    ]


def _reading(data: TableSetup, counts: RowsUsed) -> Iterator[ReportedStep]:
    """Yield the codes that were taken for gaps, and the numbers that limits and answers got."""
    for sentence in limit_sentences(data.table, data.subset.roles.measurements, counts.fitted):
        yield ReportedStep(sentence, in_caption=True)
    understood = data.table.understood
    if (understood.missing_codes or "none") != "none":
        codes = listed(comma_separated(understood.missing_codes or ""), MOST_NAMED)
        yield ReportedStep(tr("Values of {codes} were taken as missing.", codes=codes))
    if (understood.coding or "none") == "none":
        return
    codings = [
        _coding(data.table, column, counts.fitted) for column in data.subset.roles.measurements
    ]
    if coded := [coding for coding in codings if coding]:
        pairs = sorted(set().union(*coded))
        yield ReportedStep(
            ntr(
                "Answers in {n} feature were coded as numbers: {coding}.",
                "Answers in {n} features were coded as numbers: {coding}.",
                len(coded),
                coding=listed([f"{word} = {plain(value)}" for value, word in pairs], MOST_NAMED),
            )
        )


def _coding(table: Table, column: int, rows: np.ndarray) -> set[tuple[float, str]]:
    """Return each number that stands for a word in these rows of a column, with that word."""
    if column not in table.texts:
        return set()
    text = table.texts[column]
    codes, firsts = np.unique(text.codes[rows], return_index=True)
    limits = limits_in(table, column) if table.understood.detection_limit == HALF else {}
    values = table.measured[rows[firsts], table.positions[column]].tolist()
    words = [text.names[code].lower() for code in codes.tolist()]
    return {
        (float(value), word)
        for code, value, word in zip(codes.tolist(), values, words, strict=True)
        if np.isfinite(value) and kind_of(word) == Kind.WORD and code not in limits
    }


def _changes_to_table(table: Table, columns: set[int], counts: RowsUsed) -> Iterator[ReportedStep]:
    """Yield the sheets joined, the groups kept and the cells corrected, if they are in use."""
    names = {table.columns[column] for column in columns} if table.steps else set()
    used = (join for join in table.joins if names.intersection(join.columns))
    for file, key in dict.fromkeys((join.file, join.sheet_key) for join in used):
        yield ReportedStep(
            tr(
                "Annotations from {file} were matched to the rows by its column “{name}”.",
                file=file,
                name=key,
            )
        )
    for step in table.groupings:
        if step.column in names:
            sentence = tr("The groups in “{name}” were picked out by hand.", name=step.column)
            yield ReportedStep(sentence, in_caption=True)
    rows = [step.row for step in table.corrections if step.column in names]
    if count := int((np.isin(rows, counts.fitted) | np.isin(rows, counts.left_out)).sum()):
        sentence = ntr(
            "{n} cell was corrected by hand.", "{n} cells were corrected by hand.", count
        )
        yield ReportedStep(sentence, in_caption=True)


def _choice_of_rows(data: TableSetup, counts: RowsUsed) -> Iterator[ReportedStep]:
    """Yield how rows were chosen, dropped, edited and left out."""
    subset, sentences = data.subset, []
    if subset.classes:
        names = listed(sorted(subset.classes), MOST_NAMED)
        sentences.append(tr("Only the rows labelled {names} were used.", names=names))
    if subset.only:
        sentences.append(
            ntr(
                "Only {n} row that was selected by hand was used.",
                "Only {n} rows that were selected by hand were used.",
                len(counts.fitted) + len(counts.left_out),
            )
        )
    if count := counts.held_out:
        sentences.append(
            ntr("The last {n} row was not used.", "The last {n} rows were not used.", count)
        )
    if count := counts.with_gaps:
        sentences.append(
            ntr(
                "{n} row with missing values was excluded.",
                "{n} rows with missing values were excluded.",
                count,
            )
        )
    if count := counts.by_hand:
        sentences.append(
            ntr(
                "{n} row was changed, added or deleted by hand.",
                "{n} rows were changed, added or deleted by hand.",
                count,
            )
        )
    if count := len(counts.left_out):
        sentences.append(
            ntr(
                "{n} row ({names}) was left out of the fit.",
                "{n} rows ({names}) were left out of the fit.",
                count,
                names=rows_listed(data.table, subset.roles.row_names, counts.left_out, MOST_NAMED),
            )
        )
    return (ReportedStep(sentence, in_caption=True) for sentence in sentences)


def _filling(result: AnalysisResult, counts: RowsUsed) -> Iterator[ReportedStep]:
    """Yield how gaps were filled, in the fitted rows and in any others."""
    dataset = result.fitted()[0]
    if counts.filled and dataset.filling:  # a view may fit only a part, which has no gaps
        first, *details = filling_sentences(dataset, counts.filled)
        yield ReportedStep(first, in_caption=True)
        yield from map(ReportedStep, details)
    yield from map(ReportedStep, sentences_on_other_rows(result.rows_placed()))


def _preparation(data: TableSetup, pca: PCA) -> Iterator[ReportedStep]:
    """Yield the transform, the choice and the scaling of the measurements, if there are any."""
    preparation, given = data.preparation, len(data.subset.roles.measurements)
    if not given:
        return
    constant = int((pca.variances[: pca.levels.start] == 0).sum())
    features, scaling = counted(given, "feature"), preparation.scaling
    for words in preparation.transform_words:
        window = preparation.derivative_window
        yield ReportedStep(tr(words.methods, features=features, window=window))
    if origin := dataset_of(data).origin:
        yield from map(ReportedStep, origin.transform.notes())
    if 0 < preparation.most_variable < given:
        yield ReportedStep(
            ntr(
                "Of {features}, the {n} with the greatest variance was kept.",
                "Of {features}, the {n} with the greatest variance were kept.",
                preparation.most_variable,
                features=features,
            )
        )
    sentence = scaling.methods
    if constant and scaling.methods_for_others:
        sentence = scaling.methods_for_others
        yield ReportedStep(
            ntr(
                "{n} feature was constant, and was only centred.",
                "{n} features were constant, and were only centred.",
                constant,
            )
        )
    if pca.levels:
        sentence = scaling.methods_for_measurements
    yield ReportedStep(tr(sentence, divisor=tr("n − 1") if preparation.ddof else tr("n")))


def _weighting(data: TableSetup, pca: PCA) -> Iterator[ReportedStep]:
    """Yield which columns were categories, if any were, and how they were weighted."""
    if pca.levels:
        first, *details = weighting_sentences(pca.levels, data.preparation)
        yield ReportedStep(first, in_caption=True)
        yield from map(ReportedStep, details)
