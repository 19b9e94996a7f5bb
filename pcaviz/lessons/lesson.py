"""A lesson is a row of scenes. Each is a state with its words."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace

from pcaviz.io.table import Picture, Table
from pcaviz.lessons.question import Question
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.state import State, with_path
from pcaviz.model.state.views import VIEWS
from pcaviz.support.settings import setting
from pcaviz.text.wording import listed, msg, tr

SLOTS = ("table", "images", "photo")


@dataclass(frozen=True)
class Scene:
    title: str
    caption: str
    state: State | None  # None for words or a picture alone
    changed: State | None = None  # as it was last left, until it is updated or put back
    panel: str | None = None  # its pane on the page of panels: "" for all, and None to keep it off
    question: Question | None = None
    stops: tuple[int, ...] = ()  # the values of the main slider that Next goes through
    numbers: bool = False  # the read-outs stand beside the figure
    sentence: bool = True  # the view's own, above the figure
    picture: Picture | None = None
    notes: str = ""  # for the speaker alone

    @classmethod
    def of(cls, state: State, title: str, caption: str = "") -> "Scene":
        return cls(title, caption, on_show(state))

    def left_as(self, state: State) -> "Scene":
        shown = self.state and on_show(state)
        return replace(self, changed=None if shown == self.state else shown)

    def mapped(self, change: Callable[[State], State]) -> "Scene":
        """With both of its states changed."""
        state, changed = (own and change(own) for own in (self.state, self.changed))
        return replace(self, state=state, changed=changed)

    def at_question(self, state: State, answered: bool) -> State:
        """A state of this scene, with what its question keeps back hidden or shown."""
        asks = self.question and self.state and self.question.changes(self.state, answered)
        return state.updated(asks or {})

    def opening(self, answered: bool) -> State | None:
        return self.state and self.at_question(self.state, answered)


Lesson = tuple[Scene, ...]


@dataclass(frozen=True)
class MultiPanelSetup:
    """The page that has some of the scenes as its panels."""

    size: tuple[float, float] = (183 / 25.4, 160 / 25.4)  # inches
    across: int = setting(0, msg("In a row"), msg("Panels in a row"), between=(0, 6))
    titles: bool = setting(False, msg("Scenes’ titles"))


@dataclass(frozen=True)
class Document:
    """What a file holds: the scenes, and what was on the screen."""

    scenes: Lesson = ()
    screen: State | None = None
    position: int | None = None  # of the scene that the screen showed
    # The unused data that its maker chose to store, by name. None until they have been asked.
    unused_kept: frozenset[str] | None = None
    unknown: tuple[str, ...] = ()  # keys that were in the file, and mean nothing to this version
    multi_panel: MultiPanelSetup = MultiPanelSetup()

    @property
    def notes(self) -> list[str]:
        note = tr(
            "The lesson holds things that this version of pcaviz does not know, and leaves out:"
            " {keys}.",
            keys=listed(self.unknown),
        )
        return [note] if self.unknown else []

    @property
    def pages(self) -> Lesson:
        """What a handout shows."""
        if self.scenes or self.screen is None:
            return self.scenes
        return (Scene.of(self.screen, tr(VIEWS[self.screen.view].title)),)

    def states(self) -> Iterator[State]:
        for scene in self.scenes:
            yield from filter(None, (scene.state, scene.changed))
        if self.screen:
            yield self.screen

    def contents(self) -> list[TableSetup | Picture]:
        return [content for state in self.states() for content in contents_of(state).values()]

    def subjects(self) -> set[Table | Picture]:
        return set(map(subject_of, self.contents()))


def on_show(state: State) -> State:
    """Only the data and settings on show, so that a lesson never hands out any other."""
    if state.slot != "photo" and state.content:
        state = replace(state.set("data.is_default", False), active=state.slot)
    view = VIEWS[state.view]
    shown = State(state.view, active=state.active, zooms=state.zooms)
    paths = [state.slot, view.settings, "style", *view.borrows]
    if state.slot == "photo":
        paths.append("photo_figure_edits")
    for path in paths:
        shown = with_path(shown, path, state.get(path))
    return shown


def screen_of(state: State, scenes: Lesson, saved: Document) -> State:
    """Every view's settings; but of the data that is not on show, only what the file has.

    Data that was there for a scene goes with the last of its scenes.
    """
    deleted = Document(saved.scenes).subjects() - Document(scenes).subjects()
    stored = saved.subjects() - deleted
    foreign = [
        slot
        for slot, content in contents_of(state).items()
        if slot != state.slot and subject_of(content) not in stored
    ]
    if replace(state, view="clusters").slot in foreign:  # centres are in that data's own units
        foreign.append("clusters.centres")
    return state.reset("pending", *foreign, *["photo_figure_edits"] * ("photo" in foreign))


def restored(state: State, present: State) -> State:
    """A kept state, with whatever else is open left open."""
    state = state if state.photo else replace(state, photo_figure_edits=present.photo_figure_edits)
    return replace(state, **(contents_of(present) | contents_of(state)))  # type: ignore[arg-type]


def contents_of(state: State) -> dict[str, TableSetup | Picture]:
    return {slot: content for slot in SLOTS if (content := getattr(state, slot))}


def subject_of(content: TableSetup | Picture) -> Table | Picture:
    return content.table if isinstance(content, TableSetup) else content


def is_work(content: TableSetup | Picture) -> bool:
    """Whether it is in no file of the user's: it was pasted, or its points or figures edited."""
    edited = isinstance(content, TableSetup) and bool(content.subset.edits or content.figure_edits)
    return subject_of(content).pasted or edited


def is_among(content: TableSetup | Picture, others: list[TableSetup | Picture]) -> bool:
    if not isinstance(content, TableSetup):
        return content in others
    table, edits, figure_edits = content.table, content.subset.edits, content.figure_edits
    # Touches outlast a new reading of the file.
    only_figure_edited = figure_edits and not (edits or table.pasted)
    return any(
        (other.table is table or (only_figure_edited and other.table.name == table.name))
        and (not edits or other.subset.edits == edits)
        and (not figure_edits or other.figure_edits == figure_edits)
        for other in others
        if isinstance(other, TableSetup)
    )


def work_in(state: State, others: Container[Table | Picture] = ()) -> list[State]:
    """A state that shows each piece of work that is open, and each of `others` that is."""

    def showing(slot: str) -> State:
        if slot == state.slot:
            return state
        if slot == "photo":
            return state.set("view", "palette")
        return replace(state, view="data", active=slot).set("data_view.mode", "table")  # type: ignore[arg-type]

    contents = contents_of(state).items()
    return [on_show(showing(slot)) for slot, c in contents if is_work(c) or subject_of(c) in others]


def notes_on_changes(lesson: Lesson) -> list[str]:
    """For handouts, which show each scene as it was kept."""
    changed = [number + 1 for number, scene in enumerate(lesson) if scene.changed]
    note = tr(
        "Scenes that were changed but not updated are shown as they were kept: {names}.",
        names=listed(changed),
    )
    return [note] if changed else []


@dataclass(frozen=True)
class TextSlide:
    """A scene with no figure: only its words, and perhaps a picture."""

    picture: Picture | None = None
