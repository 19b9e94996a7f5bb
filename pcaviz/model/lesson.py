"""A lesson is a row of slides; users see them called scenes. Each is a state with its words."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

from pcaviz.core.wording import listed
from pcaviz.io.table import Picture, Table
from pcaviz.model.data import Data
from pcaviz.model.state import State
from pcaviz.model.views import VIEWS

SLOTS = ("table", "images", "photo")


@dataclass(frozen=True)
class Slide:
    title: str
    caption: str
    state: State
    changed: State | None = None  # as it was last left, until it is updated or put back

    @classmethod
    def of(cls, state: State, title: str, caption: str = "") -> "Slide":
        return cls(title, caption, on_show(state))

    def left_as(self, state: State) -> "Slide":
        shown = on_show(state)
        return replace(self, changed=None if shown == self.state else shown)


Lesson = tuple[Slide, ...]


@dataclass(frozen=True)
class Document:
    """What a file holds: the scenes, and what was on the screen."""

    scenes: Lesson = ()
    screen: State | None = None
    position: int | None = None  # of the scene that the screen showed
    # The unused data that its maker chose to store, by name. None until they have been asked.
    unused_kept: frozenset[str] | None = None

    @property
    def pages(self) -> Lesson:
        """What a handout shows."""
        if self.scenes or self.screen is None:
            return self.scenes
        return (Slide.of(self.screen, VIEWS[self.screen.view].title),)

    def states(self) -> Iterator[State]:
        for slide in self.scenes:
            yield from filter(None, (slide.state, slide.changed))
        if self.screen:
            yield self.screen

    def contents(self) -> list[Data | Picture]:
        return [content for state in self.states() for content in contents_of(state).values()]


def on_show(state: State) -> State:
    """Only the data and settings on show, so that a lesson never hands out any other."""
    if state.slot != "photo" and state.content:
        state = replace(state.set("data.stand_in", False), active=state.slot)
    used = {"view", "active", "zooms", state.slot, VIEWS[state.view].settings}
    if state.view == "components" and state.components.colour == "clusters":
        used.add("clusters")
    return State(**{f.name: getattr(state, f.name) for f in fields(State) if f.name in used})


def screen_of(state: State, saved: Document) -> State:
    """Every view's settings; but of the data that is not on show, only what the file has."""
    stored = list(map(subject_of, saved.contents()))
    foreign = [
        slot
        for slot, content in contents_of(state).items()
        if slot != state.slot and subject_of(content) not in stored
    ]
    if replace(state, view="clusters").slot in foreign:  # centres are in that data's own units
        foreign.append("clusters.placed")
    return state.reset("draft", *foreign)


def restored(state: State, present: State) -> State:
    """A kept state, with whatever else is open left open."""
    return replace(state, **(contents_of(present) | contents_of(state)))  # type: ignore[arg-type]


def contents_of(state: State) -> dict[str, Data | Picture]:
    return {slot: content for slot in SLOTS if (content := getattr(state, slot))}


def subject_of(content: Data | Picture) -> Table | Picture:
    return content.table if isinstance(content, Data) else content


def is_work(content: Data | Picture) -> bool:
    """Whether it exists in no file of the user's: it was pasted, or its points were edited."""
    return subject_of(content).pasted or (isinstance(content, Data) and bool(content.choice.edits))


def is_among(content: Data | Picture, others: list[Data | Picture]) -> bool:
    edits = content.choice.edits if isinstance(content, Data) else None
    return any(
        subject_of(other) is subject_of(content)
        and (not edits or (isinstance(other, Data) and other.choice.edits == edits))
        for other in others
    )


def work_in(state: State) -> list[State]:
    """A state that shows each piece of work that is open."""

    def showing(slot: str) -> State:
        if slot == state.slot:
            return state
        if slot == "photo":
            return state.set("view", "palette")
        return replace(state, view="data", active=slot).set("preview.mode", "table")  # type: ignore[arg-type]

    contents = contents_of(state).items()
    return [on_show(showing(slot)) for slot, content in contents if is_work(content)]


def notes_on_changes(lesson: Lesson) -> list[str]:
    """For handouts, which show each scene as it was kept."""
    changed = [number + 1 for number, slide in enumerate(lesson) if slide.changed]
    note = (
        f"Scenes that were changed but not updated are shown as they were kept: {listed(changed)}."
    )
    return [note] if changed else []
