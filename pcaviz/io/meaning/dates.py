"""Recognises dates, in numbers or in text, and puts them on one scale of years."""

import re
import warnings

import numpy as np

from pcaviz.core.labels import UNKNOWN, Labels

MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
WRITTEN_DATE = re.compile(
    rf"(?:\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}|[12]\d{{3}}-\d\d|(?:\d\d?[- ])?{MONTH}[- ][\d, ]{{4,8}}"
    rf"|\d\d?-{MONTH}-\d\d)(?:[ T]\d\d?:\d\d.*)?",
    re.I,
)
DAYS_IN_A_YEAR = 365.2425


def are_recent_years(values: np.ndarray) -> bool:
    """Tell whether there are values, and all lie from 1500 to 2100."""
    return bool(len(values) and values.min() >= 1500 and values.max() <= 2100)


def are_compact_dates(values: np.ndarray) -> bool:
    """Tell whether whole numbers all read as YYYYMMDD."""
    if not are_recent_years(values // 10_000):
        return False
    month, day = values // 100 % 100, values % 100
    return bool(((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all())


def look_like_dates(text: Labels) -> bool:
    """Tell from its first few values whether a column of text holds dates."""
    first = [name for name in text.names[:20] if name not in UNKNOWN]
    return bool(first) and all(map(WRITTEN_DATE.fullmatch, first))


def years_of_compact_dates(values: np.ndarray) -> np.ndarray:
    """Return dates of the form YYYYMMDD as years with fractions. Gaps stay gaps."""
    known = np.isfinite(values)
    digits = values[known].astype(np.int64)
    months = ((digits // 10_000 - 1970) * 12 + digits // 100 % 100 - 1).astype("datetime64[M]")
    years = np.full(len(values), np.nan)
    years[known] = _years_of(months.astype("datetime64[D]") + digits % 100 - 1)
    return years


def years_of_written_dates(text: Labels) -> np.ndarray | None:
    """Return each row's date in years with fractions, or None if they cannot be read for sure.

    Dates such as 03/04/2024 can be read in two ways. Then only the rows' order can settle it.
    """
    import pandas as pd

    names = pd.Series([None if name in UNKNOWN else name for name in text.names], dtype="str")
    readings: list[np.ndarray] = []
    year_first = re.match(r"\d{4}", names.dropna().iloc[0])
    for day_first in [False] if year_first else [False, True]:
        with warnings.catch_warnings(action="ignore"):  # it warns of each order that does not fit
            form = pd.tseries.api.guess_datetime_format(names.dropna().iloc[0], dayfirst=day_first)
            if year_first:
                form = "ISO8601"
            elif not form:
                form = "mixed"
            dates = pd.to_datetime(names, "coerce", day_first, utc=True, format=form)
        if dates.count() == names.count():
            readings.append(_years_of(dates.dt.tz_localize(None).to_numpy())[text.codes])
    if len(readings) == 2 and not np.array_equal(readings[0], readings[1], equal_nan=True):
        readings = [years for years in readings if _is_in_order(years)]
        return min(readings, key=_unevenness, default=None)
    return readings[0] if readings else None


def date_at(years: float) -> str:
    """Return the day at this place on the scale of years, as in 2024-03-01."""
    return str(np.datetime64(round((years - 1970) * DAYS_IN_A_YEAR), "D"))


def _years_of(dates: np.ndarray) -> np.ndarray:
    """Convert NumPy dates to years with fractions."""
    days = (dates - np.datetime64("1970-01-01")) / np.timedelta64(1, "D")
    return np.asarray(1970 + days / DAYS_IN_A_YEAR)


def _is_in_order(years: np.ndarray) -> bool:
    """Tell whether the known dates never fall, or never rise."""
    steps = np.diff(years[np.isfinite(years)])
    return bool((steps >= 0).all() or (steps <= 0).all())


def _unevenness(years: np.ndarray) -> float:
    """Return how much the steps between distinct dates vary, relative to their mean.

    The first of each month, read the wrong way, is twelve days in a row and then a leap.
    """
    steps = np.diff(np.unique(years[np.isfinite(years)]))
    return float(steps.std() / steps.mean()) if len(steps) else 0
