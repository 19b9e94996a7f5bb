"""Timing, memory, and the tables that they are printed in."""

import gc
import time
import tracemalloc
from contextlib import contextmanager
from dataclasses import dataclass

from benchmarks.inputs import SIZES


@dataclass
class Cost:
    seconds: float = 0
    megabytes: float = 0
    peer: float | None = None  # seconds
    stall: float | None = None


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best(work, repeats=4):
    gc.collect()
    time.sleep(0.25)  # a peer's threads spin for a while after its work is done
    return min(seconds(work) for _ in range(repeats))


@contextmanager
def traced(cost):
    tracemalloc.start()
    yield
    cost.megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()


def race(ours, peer, rounds=3):
    """The two take turns, so that a slow spell of the machine hits both."""
    turns = [(best(ours, 2), best(peer, 2)) for _ in range(rounds)]
    mine, theirs = map(min, zip(*turns, strict=True))
    with traced(cost := Cost(mine, peer=theirs)):
        ours()
    return cost


def table(title, *columns):
    print(f"\n### {title}\n")
    line(*columns)
    print("|---" * len(columns) + "|")


def line(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def ms(duration):
    return f"{1000 * duration:,.{int(duration < 0.01)}f}"


def times(ratio):
    return f"{ratio:,.{1 + (ratio < 2) - (ratio >= 20)}f}×"


def race_table(title, peer):
    table(title, "Work", "pcaviz, ms", f"{peer}, ms", "Ratio", "Peak MB")


def race_line(name, cost):
    ratio = times(cost.peer / cost.seconds)
    line(name, ms(cost.seconds), ms(cost.peer), ratio, f"{cost.megabytes:,.0f}")


def growth_table(title, *more):
    sizes = (f"{size.capitalize()}, ms" for size in SIZES)
    table(title, "Work", *sizes, "Peak MB", "Growth in time", "In memory", *more)


def growth_line(name, costs):
    """One piece of work at each size. Growth is from the large input to ten times that."""
    _, large, most = costs
    cells = [
        ms(cost.seconds) + (f" ({times(cost.peer / cost.seconds)})" if cost.peer else "")
        for cost in costs
    ]
    cells += [f"{most.megabytes:,.0f}", times(most.seconds / large.seconds)]
    cells.append(times(most.megabytes / large.megabytes))
    stalls = [cost.stall for cost in costs if cost.stall is not None]
    line(name, *cells, *([ms(max(stalls))] if stalls else []))
