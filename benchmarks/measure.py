"""Measures time and memory, and prints them in Markdown tables."""

import gc
import time
import tracemalloc
from contextlib import contextmanager
from dataclasses import dataclass

from benchmarks.inputs import SIZES


@dataclass
class Cost:
    """Holds the time and peak memory of one piece of work."""

    seconds: float = 0
    megabytes: float = 0
    peer: float | None = None  # the seconds that a peer takes for the same work
    stall: float | None = None  # the longest that the window did not respond, in seconds


def seconds(work):
    """Call `work` once, and return how long it took."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best(work, repeats=4):
    """Call `work` several times, and return the shortest time in seconds."""
    gc.collect()
    time.sleep(0.25)  # a peer's threads spin for a while after its work is done
    return min(seconds(work) for _ in range(repeats))


@contextmanager
def traced(cost):
    """Store in `cost` the peak memory that is allocated inside the `with` block."""
    tracemalloc.start()
    yield
    cost.megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()


def race(ours, peer, rounds=3):
    """Return a Cost with our best time, the peer's best time and our peak memory.

    The two run alternately, so that a slow spell of the machine hits both.
    """
    pairs = [(best(ours, 2), best(peer, 2)) for _ in range(rounds)]
    mine, theirs = map(min, zip(*pairs, strict=True))
    cost = Cost(mine, peer=theirs)
    with traced(cost):
        ours()
    return cost


def table(title, *columns):
    """Print a title and the head of a Markdown table."""
    print(f"\n### {title}\n")
    line(*columns)
    print("|---" * len(columns) + "|")


def line(*cells):
    """Print one row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def ms(duration):
    """Format seconds as milliseconds, with one decimal if there are fewer than ten."""
    decimals = 1 if duration < 0.01 else 0
    return f"{1000 * duration:,.{decimals}f}"


def times(ratio):
    """Format a ratio such as "1.25×", with fewer decimals the larger it is."""
    if ratio < 2:
        return f"{ratio:,.2f}×"
    if ratio >= 20:
        return f"{ratio:,.0f}×"
    return f"{ratio:,.1f}×"


def race_table(title, peer):
    """Print the head of a table that compares pcaviz with a peer."""
    table(title, "Work", "pcaviz, ms", f"{peer}, ms", "Ratio", "Peak MB")


def race_line(name, cost):
    """Print a row that compares our time with the peer's, and gives our peak memory."""
    ratio = times(cost.peer / cost.seconds)
    line(name, ms(cost.seconds), ms(cost.peer), ratio, f"{cost.megabytes:,.0f}")


def growth_table(title, *more):
    """Print the head of a table with a column for each size of input."""
    sizes = (f"{size.capitalize()}, ms" for size in SIZES)
    table(title, "Work", *sizes, "Peak MB", "Growth in time", "In memory", *more)


def growth_line(name, costs):
    """Print the costs of one job at each size, and their growth between the two largest."""
    _, large, most = costs
    cells = [
        ms(cost.seconds) + (f" ({times(cost.peer / cost.seconds)})" if cost.peer else "")
        for cost in costs
    ]
    cells += [f"{most.megabytes:,.0f}", times(most.seconds / large.seconds)]
    cells.append(times(most.megabytes / large.megabytes))
    stalls = [cost.stall for cost in costs if cost.stall is not None]
    if stalls:
        cells.append(ms(max(stalls)))
    line(name, *cells)
