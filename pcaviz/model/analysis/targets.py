"""Turns what a user types, a count, a share or a greatest error, into a number of components."""

import math

from pcaviz.core.errors import InputError
from pcaviz.core.pca import PCA
from pcaviz.core.wording import tr
from pcaviz.io.tables.cells import Kind, readings


def components_for_target(pca: PCA, text: str) -> int:
    """ "99%" is a share of the variance to keep, and "100" is the greatest error to allow."""
    value = _number(text)
    if "%" not in text and value >= 0:
        return pca.components_for_error(value)
    if 0 <= value <= 1:
        return pca.components_for_share(value)
    raise InputError(tr("Type a share, such as 99%, or a greatest error, such as 100."))


def components_to_keep(pca: PCA, text: str) -> int:
    """ "12" is a count; "0.99" and "99%" are shares."""
    value = _number(text)
    if text.strip().isdecimal():
        return min(int(value), pca.rank)
    if 0 < value <= 1:
        return pca.components_for_share(value)
    raise InputError(
        tr("Keep a count, such as 12, or a share, such as 0.99, not “{text}”.", text=text)
    )


def _number(text: str) -> float:
    kind, point, comma = readings(text)
    # "1,000" is a thousand, as the read-outs write it, but no share is that large.
    prefer_comma = math.isnan(point) or ("%" in text and point > 1)
    return math.nan if kind != Kind.NUMBER else comma if prefer_comma else point
