"""The Links tab as code."""

import numpy as np

from pcaviz.reports import fit_script as fit
from pcaviz.reports.script import Script
from pcaviz.views.overview.links.result import LinksResult, column_values

SHARES = """
    # `columns` has numbers, or codes of categories. Only the rows that are `known` take part.
    scores, explained = X @ components[:{count}].T, []
    for column, has, is_numeric in zip(columns, known > 0, {kinds}):
        values, own = column[has], scores[has] - scores[has].mean(axis=0)
        terms = values[:, None] if is_numeric else values[:, None] == np.unique(values)[1:]
        terms = terms - terms.mean(axis=0)
        fit = terms @ np.linalg.lstsq(terms, own, rcond=None)[0]
        left = ((own - fit) ** 2).sum(axis=0) / (len(own) - 1 - terms.shape[1])
        explained.append(np.maximum(1 - left / own.var(axis=0, ddof=1), 0))
    print("adjusted shares", np.array(explained), sep="\\n")
    print("variance shown", shares[:{count}].sum())
"""


def links_script(result: LinksResult) -> Script:
    """Return code that prints the adjusted share of each component that each column explains."""
    data, dataset = result.state.data, result.dataset
    code = fit.fitted(data, dataset, result.pca)
    if not result.links:
        return code
    kinds = [link.is_numeric for link in result.links]
    values = np.array([column_values(data.table, n.column, dataset.rows)[0] for n in result.links])
    known = np.where(np.array(kinds)[:, None], np.isfinite(values), values >= 0)
    body = SHARES.format(count=result.components_shown, kinds=kinds)
    return code.then(body, columns=np.where(known, values, 0), known=known)
