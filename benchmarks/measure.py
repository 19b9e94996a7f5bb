"""Timing, memory, and the tables that they are printed in."""

import gc
import time
import tracemalloc


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best(work, repeats=4):
    gc.collect()
    time.sleep(0.25)  # a peer's threads spin for a while after its work is done
    return min(seconds(work) for _ in range(repeats))


def peak_megabytes(work):
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def table(title, *columns):
    print(f"\n### {title}\n")
    line(*columns)
    print("|---" * len(columns) + "|")


def line(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def ms(duration):
    return f"{1000 * duration:,.{int(duration < 0.1)}f} ms"


def race(name, ours, peer):
    """The two take turns, so that a slow spell of the machine hits both."""
    rounds = [(best(ours, 2), best(peer, 2)) for _ in range(3)]
    mine, theirs = map(min, zip(*rounds, strict=True))
    line(
        name,
        ms(mine),
        ms(theirs),
        f"{theirs / mine:.{1 + (theirs < 2 * mine)}f}×",
        f"{peak_megabytes(ours):,.0f} MB",
    )


def race_table(title, peer):
    table(title, "Work", "pcaviz", peer, "Ratio", "Peak memory")
