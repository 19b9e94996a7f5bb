"""A table of customers, with categories beside its measurements, for the tests of categories."""

import numpy as np
import pandas as pd

from pcaviz.io.objects import content_of
from pcaviz.model.data.setup import TableSetup

CATEGORIES = ["region", "plan"]


def customers(count=120, seed=0):
    """Return customers of three kinds, whose plan and spending go together."""
    random = np.random.default_rng(seed)
    kind = random.choice(3, count, p=[0.5, 0.3, 0.2])
    plan = np.where(random.random(count) < 0.85, kind, random.choice(3, count))
    columns = {
        "stays": np.where(kind + random.normal(size=count) > 0.5, "stays", "leaves"),
        "region": random.choice(["north", "south", "east", "west"], count),
        "plan": np.array(["basic", "plus", "gold"])[plan],
        "spend": random.lognormal(3 + 0.6 * kind, 0.25).round(2),
        "visits": random.lognormal(1 + 0.4 * kind, 0.3).round(2),
        "age": random.uniform(20, 70, count).round(1),
        "distance": random.lognormal(2, 0.5, count).round(2),
    }
    return pd.DataFrame(columns, pd.Index([f"c{n + 1}" for n in range(count)], name="customer"))


def with_gaps(frame, share=0.08):
    """Return a copy in which about this share of each feature's cells is blank."""
    gaps = np.random.default_rng(1).random(frame.shape) < share
    return frame.mask(gaps & (frame.columns != "stays"))


def setup_of(frame, categories=CATEGORIES):
    """Return a frame's setup, with these columns fitted as categories."""
    return TableSetup.of(content_of(frame)).answered({"categories": categories})
