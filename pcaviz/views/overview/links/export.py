"""The caption, the numbers and the code that go with the Links tab."""

from dataclasses import replace

import numpy as np

from pcaviz.model.analysis.listings import named
from pcaviz.reports import fit_script as fit
from pcaviz.reports.numbers import Tables, number_table
from pcaviz.reports.script import Script
from pcaviz.text.wording import english, pc, tr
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


def caption(result: LinksResult, _pane: str) -> list[str]:
    """Say what the grid shows, and what it finds."""
    if not result.links:
        return [result.sentence]
    method = tr(
        "The share of each component’s variance that a column explains (adjusted R²), by its"
        " categories’ means or by a straight line. Shares in brackets do not pass an F-test at 5%"
        " for the whole grid."
    )
    return [method, result.sentence]


def numbers(result: LinksResult) -> Tables:
    """Return a line for each column and component."""
    if not result.links:
        return {}
    count, beyond = result.components_shown, result.beyond_chance
    names = [link.name for link in result.links for _ in range(count)]
    values = [
        [link.fit.rows, link.fit.freedom, link.fit.shares[n], link.fit.adjusted[n], beyond[line, n]]
        for line, link in enumerate(result.links)
        for n in range(count)
    ]
    headings = ["rows", "degrees of freedom", "r2", "adjusted r2", "beyond chance"]
    table = number_table("column", names, headings, values)
    components = named([pc(n, english) for n in range(count)] * len(result.links))
    return {"links": replace(table, beside=table.beside | {"component": components})}


def script(result: LinksResult) -> Script:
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
