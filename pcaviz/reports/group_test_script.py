"""The statistics of the group test as code."""

from pcaviz.model.analysis.group_test import GroupTest
from pcaviz.reports.script import Script

STATISTICS = '''
    # The shuffles are left out, so there is no p here. The fitted rows at `places` take part, and
    # those with the same `row_of` are averaged. Groups are compared within their `strata`.
    tested = np.zeros((len(groups), d))
    np.add.at(tested, row_of.astype(int), X[places.astype(int)])
    tested /= np.bincount(row_of.astype(int))[:, None]

    def centred(values, codes):
        """Subtract from each row the mean of the rows that have its code."""
        codes = np.unique(codes, return_inverse=True)[1]
        sums = np.zeros((codes.max() + 1, values.shape[1]))
        np.add.at(sums, codes, values)
        return values - (sums / np.bincount(codes)[:, None])[codes]

    def share_and_f(values, groups, strata):
        """Return the share of the variance that the groups explain within strata, and F."""
        members = centred((groups[:, None] == np.unique(groups)[1:]).astype(float), strata)
        within = centred(values, strata)
        fit = members @ np.linalg.lstsq(members, within, rcond=None)[0]
        between, left = (fit**2).sum(), ((within - fit) ** 2).sum()
        freedom = members.shape[1], len(values) - len(np.unique(strata)) - members.shape[1]
        total = ((values - values.mean(axis=0)) ** 2).sum()
        return between / total, between / freedom[0] / (left / freedom[1])

    explained, F = share_and_f(tested, groups, strata)
    print("groups explain", explained, "F", F)
'''
SPREADS = """
    distances = np.linalg.norm(centred(tested, groups), axis=1, keepdims=True)
    print("F of the spreads", share_and_f(distances, groups, strata)[1])
"""
PAIRS = """
    for pair in {pairs}:
        own = np.isin(groups, pair)
        share, pair_F = share_and_f(tested[own], groups[own], strata[own])
        print("pair", pair, "explains", share, "with F", pair_F)
"""


def with_group_test(script: Script, test: GroupTest) -> Script:
    """Add code that prints the share explained and F, of the groups, their spreads and pairs."""
    rows = test.rows
    code = script.then(
        STATISTICS,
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
