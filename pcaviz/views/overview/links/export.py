"""The caption and the numbers that go with the Links tab."""

from dataclasses import replace

from pcaviz.model.analysis.listings import named
from pcaviz.reports.numbers import Tables, number_table
from pcaviz.text.wording import english, pc, tr
from pcaviz.views.overview.links.result import LinksResult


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
