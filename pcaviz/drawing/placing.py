"""Finds places for names. Points, lines and other names push each away, as far as need be.

Every name has rings of places around its point, each with a cost, and takes the cheapest that is
free. One that finds none pushes others out, and they look again. No random numbers are used.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np

from pcaviz.core.boxes import Boxes, crosses, gaps, strikes

# The directions that a name may lie in, measured from its preferred side.
ANGLES = np.pi / 8 * np.array([0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7, 8])
REACHES = np.array([0, 8, 17, 28, 41, 56, 74, 96, 122, 152])  # the distances from its point
NEAR = 6  # how many of those are tried when there are many names, or little time
# What counts against a place. A name that is not needed is left out sooner than be struck.
STRUCK = 100
PER_UNIT_AWAY, BY_ANOTHER_POINT, ON_AN_OUTLINE = 0.16, 4, 7
LEADER_OVER_A_POINT, LEADER_OVER_A_LINE, LEADERS_CROSS = 9, 1.5, 6
LEADER_ALONG_A_LINE, BY_A_TIP, LEADER_BY_A_TIP = 10, 8, 60
HIDING_ROWS = 90  # the most that rows under it count against the place of a covering name
TIP_REACH = 22  # how near to another arrow's tip a leader line counts as passing it
FURTHEST = 0.17  # the share of the plot's width beyond which a name that is not needed is left out
PUSHING = 5  # the cost of pushing a name out, which grows each time that it is pushed
FEW_POINTS = 600  # more points than this are a crowd, in which a name may cover some
MOST_NEARBY = 100  # in a crowd, about this many nearby points are checked for each name
FEW_NAMES = 80  # more than this never get the thorough search
PUSHES_A_NAME = 12  # how many pushes the search may make, for each name
TRADES = 4  # how many better places a name tries to trade for


@dataclass(frozen=True)
class Obstacles:
    """What names should keep off, in page units."""

    points: np.ndarray
    radius: float  # the room that each point takes
    segments: np.ndarray  # a start and an end for each
    outlines: np.ndarray  # points along the edges of filled shapes
    tips: np.ndarray  # the tips of arrows, which a name beside them would seem to belong to


@dataclass(frozen=True)
class NameRequests:
    """The size and the preferred place of every name, with one row of each array for each name."""

    spots: np.ndarray  # the point that it names
    halves: np.ndarray  # half of its width and height
    angles: np.ndarray  # the direction of the side that it would rather be on
    firmness: np.ndarray  # what a radian away from it costs
    needed: np.ndarray  # whether it would rather cover something than be left out
    covering: np.ndarray  # whether it would rather cover rows than go far from its point


class Placer:
    """Places names within `room`, which is given by its top left and bottom right corners.

    The answer is in `middles`: the middle of each name, or NaN if it has no place.
    """

    def __init__(self, wishes: NameRequests, obstacles: Obstacles, room: np.ndarray) -> None:
        self.wishes, self.obstacles, self.room = wishes, obstacles, room
        self.middles = np.full(wishes.spots.shape, np.nan)
        self.blocks = np.zeros((0, 2, 2))  # other boxes to keep off: a middle and a half for each

    @property
    def placed(self) -> np.ndarray:
        """Return the indices of the names that have a place."""
        return np.flatnonzero(np.isfinite(self.middles[:, 0]))

    @property
    def in_room(self) -> np.ndarray:
        """Return a mask of the names whose points can be seen."""
        spots = self.wishes.spots
        return ((spots >= self.room[0] - 1) & (spots <= self.room[1] + 1)).all(axis=1)

    def place(self, which: list[int], thorough: bool = False) -> None:
        """Find places for the names with these indices, around those that have one already.

        The earlier names matter more. If `thorough`, names look further and may displace each
        other.
        """
        if not which:
            return
        thorough &= len(which) <= FEW_NAMES
        options = [self._options(name, REACHES if thorough else REACHES[:NEAR]) for name in which]
        counts = [len(costs) for _, costs in options]
        middles, costs = map(np.concatenate, zip(*options, strict=True))
        places = self._boxes(np.repeat(which, counts), middles)
        for name in self.placed.tolist():
            barred, crossing = _conflicts(places, self._boxes(name, self.middles[name]))
            costs += np.where(barred, np.inf, LEADERS_CROSS * crossing)
        search = _PlaceSearch(places, costs, counts)
        search.settle()
        if thorough and len(costs):
            search.push(self.wishes.needed[which])
            if len(which) > 2:
                for _ in range(2):
                    search.trade()
                    search.settle()
        for name, choice in zip(which, search.choices.tolist(), strict=True):
            self.middles[name] = middles[choice] if choice >= 0 else np.nan

    def needs_leader(self) -> np.ndarray:
        """Return a mask of the names that need a line to show which point is theirs."""
        halves, obstacles = self.wishes.halves, self.obstacles
        to_own_point = gaps(self.middles, halves, self.wishes.spots)
        if len(obstacles.points) > FEW_POINTS:
            return to_own_point > 0
        to_all_points = gaps(self.middles[:, None], halves[:, None], obstacles.points)
        return (to_own_point > obstacles.radius + 6) | (
            (to_all_points < to_own_point[:, None] + 4).sum(axis=1) > 1
        )

    def lies_on_something(self) -> np.ndarray:
        """Return a mask of the names that lie on a line or an outline. In a crowd, all count."""
        middles, halves, obstacles = (
            self.middles[:, None],
            self.wishes.halves[:, None],
            self.obstacles,
        )
        struck = strikes(middles, halves, *obstacles.segments.swapaxes(0, 1)).any(axis=1)
        struck |= (gaps(middles, halves, obstacles.outlines) == 0).any(axis=1)
        return np.logical_or(struck, len(obstacles.points) > FEW_POINTS)

    def clashes(self, names: np.ndarray) -> np.ndarray:
        """Tell for each of these names whether it leaves the room or covers a block or a name."""
        middles, halves, others = self.middles[names], self.wishes.halves[names], self.placed
        apart = (
            np.abs(middles[:, None] - self.middles[others])
            - halves[:, None]
            - self.wishes.halves[others]
        )
        touching = (apart[..., 0] < -0.01) & (apart[..., 1] < -0.01) & (names[:, None] != others)
        return touching.any(axis=1) | ~self._is_free(middles, halves)

    def _boxes(self, names: np.ndarray | int, middles: np.ndarray) -> Boxes:
        """Return the boxes and leader lines that these names would have at these middles."""
        return Boxes.of(middles, self.wishes.halves[names], self.wishes.spots[names])

    def _is_free(self, middles: np.ndarray, half: np.ndarray) -> np.ndarray:
        """Return a mask of the boxes that are inside the room and clear of the blocks."""
        inside = (middles - half >= self.room[0] - 0.01) & (middles + half <= self.room[1] + 0.01)
        free = inside[:, 0] & inside[:, 1]
        for middle, other in self.blocks:
            free &= (np.abs(middles - middle) >= half + other).any(axis=1)
        return free

    def _options(self, name: int, reaches: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the middles of a name's possible places, and their costs ignoring other names."""
        wishes, obstacles = self.wishes, self.obstacles
        spot, half, radius = wishes.spots[name], wishes.halves[name], obstacles.radius
        furthest = np.inf if wishes.needed[name] else FURTHEST * np.ptp(self.room[:, 0])
        reaches = reaches[reaches <= max(furthest, REACHES[3])]
        angles = ANGLES + wishes.angles[name]
        sides = np.column_stack([np.cos(angles), np.sin(angles)])
        corners = spot + half * sides / np.abs(sides).max(axis=1, keepdims=True)
        middles = (corners + np.multiply.outer(reaches + radius + 1, sides)).reshape(-1, 2)
        middles = middles.clip(self.room[0] + half, self.room[1] - half)  # it slides along an edge
        costs = np.add.outer(
            PER_UNIT_AWAY * reaches * (1 + reaches / 100), wishes.firmness[name] * np.abs(ANGLES)
        ).ravel()
        if wishes.needed[name]:
            costs *= 3
        window, lines = reaches[-1] + radius + 2 * half + 8, obstacles.segments.swapaxes(0, 1)
        if wishes.covering[name]:
            struck = gaps(middles[:, None], half, wishes.spots[wishes.covering]) < radius
            rows = _within(obstacles.points, spot, window)
            stride = 1 + len(rows) // FEW_POINTS
            hidden = stride * (gaps(middles[:, None], half, rows[::stride]) < radius).sum(axis=1)
            costs += STRUCK * struck.sum(axis=1) + HIDING_ROWS * hidden / (hidden + 2)
            free = self._is_free(middles, half)
            return middles[free], costs[free]
        costs += STRUCK * strikes(middles[:, None], half, *lines).sum(axis=1)
        points = _within(obstacles.points, spot, window)
        crowd = len(obstacles.points) > FEW_POINTS
        stride = 1 + len(points) // MOST_NEARBY if crowd else 1
        distances = gaps(middles[:, None], half, points[::stride])
        covered = (distances < radius).sum(axis=1)
        costs += np.minimum(covered, STRUCK / 5) if crowd else 2 * STRUCK * covered
        usable = self._is_free(middles, half) & ((costs < STRUCK) | wishes.needed[name])
        usable &= gaps(middles, half, spot) >= radius / 2
        middles, costs, distances = middles[usable], costs[usable], distances[usable]
        if crowd or not len(middles):
            return middles, costs
        to_own_point = gaps(middles, half, spot)
        ends = np.clip(spot, middles - half, middles + half)[:, None]  # of the leader lines
        # Right beside its point, a name has no room for a leader to settle a doubt.
        costs += BY_ANOTHER_POINT * (
            (to_own_point < radius + 6) & (distances < to_own_point[:, None] + 4).any(axis=1)
        )
        costs += LEADER_OVER_A_POINT * strikes(points, np.full(2, 0.9 * radius), spot, ends).sum(
            axis=1
        )
        costs += LEADER_OVER_A_LINE * crosses(spot, ends, *lines).sum(axis=1)
        along = [strikes(spot + share * (ends - spot), np.full(2, 3), *lines) for share in (0.5, 1)]
        costs += (
            LEADER_ALONG_A_LINE * (along[0] & along[1]).any(axis=1) * (to_own_point > radius + 6)
        )
        if len(tips := _within(obstacles.tips, spot, window)):
            costs += BY_A_TIP * (gaps(middles[:, None], half, tips) < 10).any(axis=1)
            others = tips[np.hypot(*(tips - spot).T) > 2 * TIP_REACH]
            costs += LEADER_BY_A_TIP * strikes(others, np.full(2, TIP_REACH), spot, ends).any(
                axis=1
            )
        if len(traced := _within(obstacles.outlines, spot, window)):
            costs += ON_AN_OUTLINE * (gaps(middles[:, None], half, traced) == 0).any(axis=1)
        return middles, costs


def _within(points: np.ndarray, spot: np.ndarray, window: np.ndarray) -> np.ndarray:
    """Return the points within `window` of a spot along x and y, other than the spot itself."""
    x, y = np.abs(points[:, 0] - spot[0]), np.abs(points[:, 1] - spot[1])
    return points[(x < window[0]) & (y < window[1]) & (x + y > 1e-6)]


def _conflicts(places: Boxes, other: Boxes) -> tuple[np.ndarray, np.ndarray]:
    """Return masks of the places that another name rules out, and of those that cross its line."""
    near = np.flatnonzero(places.may_meet(other))
    nearby, (barred, crossing) = places.take(near), np.zeros((2, len(places.middles)), bool)
    barred[near] = (
        (gaps(nearby.middles, nearby.halves + other.halves, other.middles) == 0)
        | strikes(nearby.middles, nearby.halves, other.spots, other.ends)
        | strikes(other.middles, other.halves, nearby.spots, nearby.ends)
    )
    crossing[near] = crosses(nearby.spots, nearby.ends, other.spots, other.ends)
    return barred, crossing


class _PlaceSearch:
    """Chooses a place for each name, so that none overlap and the total cost is low.

    All the possible places are in one list, in which each name has a run of `counts[name]`.
    `choices` holds each name's index in that list, or -1 if it has no place.
    """

    def __init__(self, places: Boxes, costs: np.ndarray, counts: list[int]) -> None:
        self._places, self._costs, edges = places, costs, np.cumsum([0, *counts]).tolist()
        self._runs = list(map(slice, edges, edges[1:]))
        self._conflicts_of_place: dict[int, tuple[np.ndarray, np.ndarray]] = {}
        self.choices = np.full(len(counts), -1)
        self._barred, self._crossing = np.zeros((2, len(counts), len(costs)), bool)  # by each name

    def settle(self) -> None:
        """Give each name, in order, the cheapest place that is free."""
        for name in range(len(self._runs)):
            self._take_free(name)

    def trade(self) -> None:
        """Move the costlier names to better places, if the names that give way lose less by it."""
        costliest_first = np.argsort(-self._costs[self.choices], kind="stable")
        for name in costliest_first[: len(self.choices) // 2].tolist():
            run, before, total = self._runs[name], self.choices.copy(), self._total()
            if before[name] < 0:
                continue
            others = np.delete(self._barred[:, run], name, axis=0).sum(axis=0)
            gains = self._costs[before[name]] - self._cost_of(run) - 2 * others
            best_first = np.argsort(-gains, kind="stable")
            for place in best_first[: min(TRADES, (gains > 0).sum())].tolist():
                ousted = [
                    n
                    for n in np.flatnonzero(self._barred[:, run.start + place]).tolist()
                    if n != name
                ]
                for other in ousted:
                    self._choose(other, -1)
                self._choose(name, run.start + place)
                if all(map(self._take_free, ousted)) and self._total() < total:
                    break
                for other in (name, *ousted):
                    self._choose(other, int(before[other]))

    def _take_free(self, name: int) -> bool:
        """Move a name to its cheapest free place, and tell whether there was one."""
        self._choose(name, -1)
        run = self._runs[name]
        costs = np.where(self._barred[:, run].any(axis=0), np.inf, self._cost_of(run))
        if found := bool(np.isfinite(costs).any()):
            self._choose(name, run.start + int(costs.argmin()))
        return found

    def _total(self) -> float:
        """Return the cost of the present choices, including leader lines that cross."""
        chosen = self.choices[self.choices >= 0]
        return float(
            self._costs[chosen].sum() + LEADERS_CROSS / 2 * self._crossing[:, chosen].sum()
        )

    def push(self, needed: np.ndarray) -> None:
        """Let names that have no place push others out, which then look again.

        The best arrangement on the way is kept. Needed names count most, and then the earlier ones.
        """
        worth = np.where(needed, 100, np.linspace(3, 1, len(needed)))
        possible = [n for n, run in enumerate(self._runs) if np.isfinite(self._costs[run]).any()]
        waiting = deque(name for name in possible if self.choices[name] < 0)
        best, pushed = self.choices.copy(), np.where(needed, 5.0, 1.0)
        for _ in range(PUSHES_A_NAME * len(needed)):
            if not waiting:
                break
            name = waiting.popleft()
            run = self._runs[name]
            place = run.start + int(
                (self._cost_of(run) + PUSHING * pushed @ self._barred[:, run]).argmin()
            )
            for other in np.flatnonzero(self._barred[:, place]).tolist():
                self._choose(other, -1)
                pushed[other] += 1
                waiting.append(other)
            self._choose(name, place)
            if worth @ (self.choices >= 0) > worth @ (best >= 0):
                best = self.choices.copy()
        for name, place in enumerate(best.tolist()):
            self._choose(name, place)
        self.settle()

    def _cost_of(self, run: slice) -> np.ndarray:
        """Return the cost of each place in a run, including the leaders that it would cross."""
        return self._costs[run] + LEADERS_CROSS * self._crossing[:, run].sum(axis=0)

    def _choose(self, name: int, place: int) -> None:
        """Give a name a place, or none with -1, and record which other places that affects."""
        if place >= 0 and place not in self._conflicts_of_place:
            self._conflicts_of_place[place] = _conflicts(self._places, self._places.take(place))
        self.choices[name] = place
        self._barred[name], self._crossing[name] = self._conflicts_of_place.get(
            place, (False, False)
        )
