"""What is said about the columns of numbers that seem to be no measurements."""

import numpy as np

from pcaviz.core.labels import plain
from pcaviz.io.table import Roles, Table
from pcaviz.support.errors import InputError
from pcaviz.text.wording import listed, msg, ntr, shortened, tr

KINDS = {"code": msg("codes"), "date": msg("dates"), "coordinate": msg("coordinates")}
MOST_ASKED_SINGLY = 4


def columns_set_aside(table: Table, roles: Roles) -> list[int]:
    """Return the columns that were taken for no measurements, and that are still not fitted."""
    used = {*roles.features, *roles.supplementary} if table.set_aside else set()
    return [column for column in table.set_aside if column not in used]


def set_aside_sentence(table: Table, columns: list[int]) -> str:
    """Name these columns, each with what it seems to hold."""
    described = [
        tr(
            "{name} ({kind})",
            name=shortened(table.columns[column], 22),
            kind=tr(KINDS[table.set_aside[column]]),
        )
        for column in columns
    ]
    return ntr(
        "{n} column is not fitted, since it does not seem to be a measurement: {names}.",
        "{n} columns are not fitted, since they do not seem to be measurements: {names}.",
        len(columns),
        names=listed(described, 12),
    )


def question_about(table: Table, undecided: tuple[int, ...]) -> InputError:
    """Ask whether the columns for which the evidence is evenly balanced are measurements."""
    names = tuple(table.columns[column] for column in undecided)
    values = table.values(undecided[0])[:1000]
    _, firsts = np.unique(values[np.isfinite(values)], return_index=True)
    examples = values[np.isfinite(values)][np.sort(firsts)[:5]]
    text = ntr(
        "“{name}” has values such as {values}. Is it a measurement, or does it only identify or"
        " group the rows?",
        "Are {names} measurements, or do they only identify or group the rows? “{name}” has values"
        " such as {values}.",
        len(names),
        names=listed(names),
        name=shortened(names[0]),
        values=listed(list(map(plain, examples.tolist()))),
    )
    answers = {
        ntr("Set it aside", "Set them aside", len(names)): {"exclude": names},
        ntr("Fit it", "Fit them", len(names)): {"include": names},
    }
    if 1 < len(names) <= MOST_ASKED_SINGLY:
        answers |= {fit_offer(name): {"include": (name,)} for name in names}
    return InputError(text, answers)


def fit_offer(name: str) -> str:
    """Return the text of the button that fits a column after all."""
    return tr("Fit “{name}”", name=shortened(name, 22))
