"""Everything that Undo takes back, and which of it is not saved."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pcaviz.io.source import Stamp
from pcaviz.io.table import Picture
from pcaviz.lessons.lesson import (
    Document,
    Lesson,
    MultiPanelSetup,
    Scene,
    contents_of,
    is_among,
    is_work,
    on_show,
    screen_of,
    subject_of,
    work_in,
)
from pcaviz.lessons.lesson_file import ENDING
from pcaviz.lessons.question import GuessKind, guess_kind
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.state import State


@dataclass(eq=False)
class LessonFile:
    """Where a lesson is saved. Undo does not take a save back, so this changes in place."""

    path: Path | None = None
    stamp: Stamp = None
    saved: Document = Document()
    recovered: bool = False

    @property
    def name(self) -> str:
        return self.path.name.removesuffix(ENDING) if self.path else ""


@dataclass(frozen=True)
class Snapshot:
    state: State = State()
    lesson: Lesson = ()
    position: int | None = None  # of the lesson's scene that is on show
    file: LessonFile = field(default_factory=LessonFile)
    before_presenting: State | None = None  # or stepping; changes made since are not work
    set_aside: tuple[State, ...] = ()  # work whose place other data has taken
    multi_panel: MultiPanelSetup = MultiPanelSetup()
    answered: bool = False  # the scene's question
    guess: tuple[float, ...] = ()
    only_stepped: bool = False  # nothing but Next and Back has changed the state since `edited`

    @property
    def scene(self) -> Scene | None:
        return None if self.position is None else self.lesson[self.position]

    @property
    def shows_words(self) -> bool:
        """Or a picture, so that whatever data is open is not on the screen."""
        return bool(self.scene and self.scene.state is None)

    @property
    def guessing(self) -> GuessKind | None:
        question = self.scene.question if self.scene and not self.answered else None
        return guess_kind(self.state) if question and question.guess else None

    @property
    def edited(self) -> State:
        return self.before_presenting or self.state

    @property
    def scenes(self) -> Lesson:
        """The lesson, with any change to the scene on show."""
        if self.position is None:
            return self.lesson
        return with_scene(
            self.lesson, self.position, self.lesson[self.position].left_as(self.edited)
        )

    @property
    def document(self) -> Document:
        saved = self.file.saved
        shown = self.edited.content and not self.shows_words
        screen = screen_of(self.edited, self.lesson, saved) if shown else None
        return Document(
            self.scenes, screen, self.position, saved.unused_kept, multi_panel=self.multi_panel
        )

    def loose(self, carried: Sequence[TableSetup | Picture] = ()) -> list[State]:
        """What was pasted, edited or `carried`, and is neither in a scene nor on the screen."""
        own = [subject for subject in map(subject_of, carried) if not subject.sample]
        work = [*self.set_aside, *work_in(self.edited, own)]
        held = self.document.contents() if work else []
        return [state for state in work if not is_among(content_of(state), held)]

    def as_shown(self) -> "Snapshot":
        """A save takes in what was done while presenting, unless a scene's change would go."""
        marked = self.position is not None and self.scenes[self.position].changed
        return self if marked or self.only_stepped else replace(self, before_presenting=None)

    def showing(self, state: State) -> "Snapshot":
        """At another of the scene's steps, which is no change to it."""
        if state == self.state:
            return self
        pure = self.only_stepped or self.before_presenting is None
        return replace(self, state=state, before_presenting=self.edited, only_stepped=pure)

    def at_question(self, answered: bool) -> "Snapshot":
        state = self.scene.at_question(self.state, answered) if self.scene else self.state
        return replace(self.showing(state), answered=answered)

    @property
    def unsaved(self) -> bool:
        """Until a lesson has a file of its own, only new scenes and data count."""
        saved, scenes = self.file.saved, self.scenes
        if self.file.path or self.file.recovered:
            if (scenes, self.multi_panel) != (saved.scenes, saved.multi_panel) or (
                self.position is None and self._screen_is_new()
            ):
                return True
        elif scenes and _as_kept(scenes) != _as_kept(saved.scenes):
            return True
        return bool(self.unsaved_work)

    @property
    def unsaved_work(self) -> list[TableSetup | Picture]:
        states = [self.edited, *self.set_aside, *(s.changed for s in self.scenes if s.changed)]
        work = [c for state in states for c in contents_of(state).values() if is_work(c)]
        stored = self.file.saved.contents() if work else []
        return [content for content in work if not is_among(content, stored)]

    def with_scenes_of(self, states: list[State]) -> "Snapshot":
        added = (Scene(subject_of(content_of(state)).name, "", state) for state in states)
        return replace(self, lesson=(*self.lesson, *added), set_aside=())

    def followed_by(self, after: "Snapshot") -> "Snapshot":
        """The next snapshot, with the work that it has no place for set aside."""
        held = [*contents_of(after.edited).values(), *Document(after.scenes).contents()]
        work = [*self.set_aside, *work_in(self.edited)]
        return replace(
            after, set_aside=tuple(state for state in work if not is_among(content_of(state), held))
        )

    def _screen_is_new(self) -> bool:
        saved = self.file.saved
        if not self.edited.content or screen_of(self.edited, self.lesson, saved) == saved.screen:
            return False
        return on_show(self.edited) not in Document(saved.scenes).states()


def with_scene(lesson: Lesson, position: int, scene: Scene) -> Lesson:
    return (*lesson[:position], scene, *lesson[position + 1 :])


def content_of(state: State) -> TableSetup | Picture:
    assert state.content is not None
    return state.content


def _as_kept(lesson: Lesson) -> list[Scene]:
    return [replace(scene, changed=None) for scene in lesson]
