"""A lesson is a row of scenes. Each is a state with its words."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace

from pcaviz.io.table import Picture, Table
from pcaviz.lessons.question import Question
from pcaviz.model.data.setup import TableSetup, count_of_changed_roles
from pcaviz.model.state.state import State, with_path
from pcaviz.model.state.views import IMPORT_PREVIEW, PHOTO_VIEW, VIEWS
from pcaviz.support.settings import setting
from pcaviz.text.prose import prose_of
from pcaviz.text.wording import listed, msg, tr

SLOTS = ("table", "images", "photo")
HALL_DIGITS = 3  # as many significant digits as a hall can take in
MOST_DIGITS = 9
QUICK_ROLE_CHANGES = 2  # giving so many columns another role takes only a moment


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
    builds: bool = False  # the caption's lines appear one at a time
    digits: int = HALL_DIGITS  # the most significant digits of its numbers
    wide: bool = False  # the figure lies under the words, and not beside them
    left_out: frozenset[str] = frozenset()  # the names of the panes that it does without

    @classmethod
    def of(cls, state: State, title: str, caption: str = "") -> "Scene":
        return cls(title, caption, on_show(state))

    @property
    def later_lines(self) -> int:
        """Return how many lines of the caption wait for Next: if it builds, all but the first."""
        lines = [line for line in prose_of(self.caption) if line.spans] if self.builds else []
        return max(len(lines) - 1, 0)

    @property
    def texts(self) -> list[str]:
        """List its Markdown: the caption, and a question with its choices, replies and answer."""
        asked = self.question
        question = [asked.text, *asked.choices, *asked.replies, asked.explanation] if asked else []
        return [self.caption, *question]

    def left_as(self, state: State) -> "Scene":
        """Return the scene with this state as its change, if it differs from the kept one."""
        shown = self.state and on_show(state)
        return replace(self, changed=None if shown == self.state else shown)

    def mapped(self, change: Callable[[State], State]) -> "Scene":
        """Return the scene with this change made to its kept state and to its changed one."""
        state, changed = (own and change(own) for own in (self.state, self.changed))
        return replace(self, state=state, changed=changed)

    def at_question(self, state: State, answered: bool) -> State:
        """Return a state of this scene with what its question keeps back hidden or shown."""
        if not (self.question and self.state):
            return state
        return state.updated(self.question.changes(self.state, answered))

    def opening(self, answered: bool) -> State | None:
        """Return the state that the scene opens on, before or after its answer."""
        return self.state and self.at_question(self.state, answered)


Lesson = tuple[Scene, ...]


@dataclass(frozen=True)
class MultiPanelSetup:
    """The page that has some of the scenes as its panels."""

    # The width and height in inches. With no height, the page is as tall as its panels need.
    size: tuple[float, float | None] = (183 / 25.4, None)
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
    for_reading: bool = False  # it was made for students, and opens for reading

    @property
    def notes(self) -> list[str]:
        note = tr(
            "The document holds things that this version of pcaviz does not know, and leaves out:"
            " {keys}.",
            keys=listed(self.unknown),
        )
        return [note] if self.unknown else []

    @property
    def pages(self) -> Lesson:
        """The scenes of a handout. A document with none has one page, for its screen."""
        if self.scenes or self.screen is None:
            return self.scenes
        return (Scene.of(self.screen, tr(VIEWS[self.screen.view].title)),)

    def mapped(self, change: Callable[[State], State]) -> "Document":
        """Return the document with this change made to every state in it."""
        scenes = tuple(scene.mapped(change) for scene in self.scenes)
        return replace(self, scenes=scenes, screen=self.screen and change(self.screen))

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
    """Return a state with only the data and settings on show, so that no others are handed out."""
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
    """Return the state to save as the lesson's screen.

    It has every view's settings. Data that is open but not on show stays out, unless the file has
    it already. Data that was there only for a scene goes with the last of its scenes.
    """
    deleted = _datasets_in(Document(saved.scenes)) - _datasets_in(Document(scenes))
    stored = _datasets_in(saved) - deleted
    foreign = [
        slot
        for slot, content in contents_of(state).items()
        if slot != state.slot and _dataset_of(subject_of(content)) not in stored
    ]
    paths = ["pending", *foreign]
    for name, view in VIEWS.items():
        if replace(state, view=name).slot in foreign:
            paths += [f"{view.settings}.{field}" for field in state.get(view.settings).HOLDS_DATA]
    if "photo" in foreign:
        paths.append("photo_figure_edits")
    return state.reset(*paths)


def _dataset_of(subject: Table | Picture) -> object:
    """Return what identifies a photo, or a table through all its versions."""
    return subject.version.first if isinstance(subject, Table) else subject


def _datasets_in(document: Document) -> set[object]:
    return set(map(_dataset_of, document.subjects()))


def restored(state: State, present: State) -> State:
    """Return a kept state, with any other data that is open at present left open."""
    state = state if state.photo else replace(state, photo_figure_edits=present.photo_figure_edits)
    return replace(state, **(contents_of(present) | contents_of(state)))  # type: ignore[arg-type]


def contents_of(state: State) -> dict[str, TableSetup | Picture]:
    return {slot: content for slot in SLOTS if (content := getattr(state, slot))}


def subject_of(content: TableSetup | Picture) -> Table | Picture:
    """Return the table or the photo itself, without the user's choices about it."""
    return content.table if isinstance(content, TableSetup) else content


def is_work(content: TableSetup | Picture) -> bool:
    """Tell whether it was pasted, or would take more than a moment to make again from its file."""
    if isinstance(content, Picture):
        return content.pasted
    return bool(content.table.pasted or content.table.steps or any(_work_on(content)))


def _work_on(data: TableSetup) -> list[object]:
    """List the laborious parts of a setup, always in one order. Each is false if there is none.

    Trying things on a sample is not work, though moving its points or editing its figures is.
    """
    table, subset, preparation = data.table, data.subset, data.preparation
    changed_roles = (
        0 if subset.roles is table.roles else count_of_changed_roles(table, subset.roles)
    )
    analysis: list[object] = [
        subset.only,
        subset.left_out,
        data.projected,
        tuple(preparation.transform_words),
        preparation.most_variable,
        subset.roles if changed_roles > QUICK_ROLE_CHANGES else None,
    ]
    return [
        subset.edits,
        data.figure_edits,
        data.cluster_names,
        *([] if table.sample else analysis),
    ]


def is_among(content: TableSetup | Picture, others: list[TableSetup | Picture]) -> bool:
    """Tell whether one of the others is the same data, with all the edits that this has."""
    if not isinstance(content, TableSetup):
        return content in others
    return any(_covers(other, content) for other in others if isinstance(other, TableSetup))


def _covers(other: TableSetup, data: TableSetup) -> bool:
    """Tell whether `other` holds all the work that is in `data`."""
    if other.table is not data.table:
        return False
    parts = zip(_work_on(data), _work_on(other), strict=True)
    return all(ours == theirs for ours, theirs in parts if ours)


def without_work(state: State) -> State:
    """Return the state with any data that counts as work closed."""
    return state.reset(*(slot for slot, content in contents_of(state).items() if is_work(content)))


def work_in(state: State, others: Container[Table | Picture] = ()) -> list[State]:
    """Return a state that shows each open piece of unsaved work, and each open one of `others`."""

    def showing(slot: str) -> State:
        if slot == state.slot:
            return state
        if slot == "photo":
            return state.set("view", PHOTO_VIEW)
        return replace(state, active=slot).updated(IMPORT_PREVIEW)  # type: ignore[arg-type]

    contents = contents_of(state).items()
    return [on_show(showing(slot)) for slot, c in contents if is_work(c) or subject_of(c) in others]


def notes_on_changes(lesson: Lesson) -> list[str]:
    """Warn of scenes with unsaved changes, since a handout shows each as it was kept."""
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
