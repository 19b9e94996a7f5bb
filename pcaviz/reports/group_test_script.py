"""The group test as code."""

from pcaviz.model.analysis.group_test import GroupTest
from pcaviz.reports.script import Script

GROUPS = '''
    # The fitted rows at `places` take part, and those with the same `row_of` are averaged.
    # `groups` are compared and shuffled within their `strata`, which are any subjects.
    shuffles, least_p = {shuffles}, {least_p}  # no p is less than every possible shuffle allows

    def means(values, codes):
        """Return the mean of the rows that have each code."""
        sums = np.zeros((int(codes.max()) + 1, values.shape[1]))
        np.add.at(sums, codes.astype(int), values)
        return sums / np.maximum(np.bincount(codes.astype(int)), 1)[:, None]

    def centred(values, codes):
        """Subtract from each row the mean of the rows that have its code."""
        return values - means(values, codes)[codes.astype(int)]

    def contrasts(groups, strata):
        """Return orthonormal columns that span the differences between groups within strata."""
        return np.linalg.qr(centred(groups[:, None] == np.unique(groups)[1:], strata))[0]

    def share_and_f(values, groups, strata):
        """Return the share of the variance that the groups explain, and F."""
        axes, within = contrasts(groups, strata), centred(values, strata)
        between, freedom = ((axes.T @ within) ** 2).sum(), axes.shape[1]
        left = ((within**2).sum() - between) / (len(values) - len(set(strata)) - freedom)
        return between / (values.var(axis=0).sum() * len(values)), between / freedom / left

    def p_of(values, shuffled):
        """Return how often shuffles explain as much of `shuffled` as the groups of `values`."""
        axes, random = contrasts(groups, strata), np.random.default_rng(0)
        values, shuffled = (centred(own, strata) for own in (values, shuffled))
        real, count = ((axes.T @ values) ** 2).sum() / (values**2).sum(), 1
        bar = (real - 1e-11) * (shuffled**2).sum()
        for _ in range(shuffles):
            if strata.any():
                order = np.argsort(strata + random.random(len(groups)))
            else:
                order = random.permutation(len(groups))
            count += ((axes[order].T @ shuffled) ** 2).sum() >= bar
        return max(count / (shuffles + 1), least_p)

    tested = means(X[places.astype(int)], row_of)
    explained, F = share_and_f(tested, groups, strata)
    print("groups explain", explained, "F", F, "p of the groups", p_of(tested, tested))
    print("rows not tested", n - len(places), "; p is reported down to", 0.001)
'''
SPREADS = """
    distances = np.linalg.norm(centred(tested, groups), axis=1, keepdims=True)
    print("F of the spreads", share_and_f(distances, groups, strata)[1])
    print("p of the spreads", p_of(distances, centred(distances, groups)))
"""
PAIRS = """
    for pair in {pairs}:  # the shuffles of pairs are left out, so they have no p here
        own = np.isin(groups, pair)
        share, pair_F = share_and_f(tested[own], groups[own], strata[own])
        print("pair", pair, "explains", share, "with F", pair_F)
"""


def with_group_test(script: Script, test: GroupTest) -> Script:
    """Add code that tests the groups and their spreads, and prints the statistics of the pairs."""
    rows = test.rows
    code = script.then(
        GROUPS.format(shuffles=test.shuffles, least_p=rows.design.least_p),
        places=rows.places,
        row_of=rows.row_of,
        groups=rows.design.groups,
        strata=rows.design.strata,
    )
    if test.spreads:
        code = code.then(SPREADS)
    if test.pairs:
        code = code.then(PAIRS.format(pairs=[pair.groups for pair in test.pairs]))
    return code
