"""What the methods paragraph and the captions say of a correlation or covariance matrix."""

from pcaviz.model.data.samples import translated_name
from pcaviz.model.results.fit import AnalysisResult
from pcaviz.text.wording import counted, msg, tr

# For a covariance matrix, by the kind of scaling.
SCALED = {
    "center": msg("The covariances were used as given, and were not standardised."),
    "standardize": msg("The covariances were standardised to correlations."),
    "pareto": msg("Each feature was Pareto-scaled, by the root of its standard deviation."),
}


def source_sentence(result: AnalysisResult) -> str:
    """Say which kind of matrix was fitted, and where it came from."""
    table = result.state.data.table
    sentence = msg("The fit used the covariance matrix of {features} in {name}.")
    if table.holds_correlations:
        sentence = msg("The fit used the correlation matrix of {features} in {name}.")
    features = counted(len(result.fitted()[0].features), "feature")
    return tr(sentence, features=features, name=translated_name(table))


def matrix_sentences(result: AnalysisResult) -> list[str]:
    """Give any sample size, the scaling of covariances, and what became of negative eigenvalues."""
    data, matrix, sentences = result.state.data, result.fitted()[0].matrix, []
    assert matrix
    if matrix.sample_size:
        sentences.append(tr("The sample size was {n}.", n=matrix.sample_size))
    if not data.table.holds_correlations:
        sentences.append(tr(SCALED[data.preparation.scale]))
    if matrix.rounding_note:
        sentences.append(matrix.rounding_note)
    return sentences
