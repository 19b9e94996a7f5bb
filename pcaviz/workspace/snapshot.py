"""Everything that Undo takes back, and which of it is not saved."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pcaviz.io.source import Stamp
from pcaviz.io.table import Picture
from pcaviz.lessons.course import BUNDLED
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
from pcaviz.lessons.scene_text import PageText, page_text_of
from pcaviz.model.data.setup import TableSetup
from pcaviz.model.state.state import State
from pcaviz.text.phrase import Phrase
from pcaviz.text.wording import tr
from pcaviz.workspace.attempt import Attempt


@dataclass(eq=False)
class LessonFile:
    """Where a lesson is saved, and what was saved.

    Undo does not take a save back, so this changes in place.
    """

    path: Path | None = None
    stamp: Stamp = None  # tells whether the file has since changed on the disk
    saved: Document = Document()
    recovered: bool = False  # whether it was restored from a recovery copy
    # For a bundled lesson: the phrase behind each of its texts, by the text as it is now shown.
    phrases: dict[str, Phrase] = field(default_factory=dict)
    opened_from: Path | None = None  # set even where Save may not write to it
    sample: str = ""  # the key of a bundled lesson
    digest: str = ""  # of the file that holds what was saved, if that has scenes

    @property
    def name(self) -> str:
        """Return the file's name without its ending, or an empty string if there is no file."""
        return self.path.name.removesuffix(ENDING) if self.path else ""

    @property
    def title(self) -> str:
        """Return what the lesson is called: its file's name, or a bundled lesson's title."""
        if self.sample and not self.path:
            return tr(BUNDLED[self.sample])
        return self.name or (self.opened_from.name.removesuffix(ENDING) if self.opened_from else "")


@dataclass(frozen=True)
class Snapshot:
    """One step of the history: the state, the lesson, and the place in the lesson."""

    state: State = State()
    lesson: Lesson = ()
    position: int | None = None  # the index of the lesson's scene that is on show
    file: LessonFile = field(default_factory=LessonFile)
    # The state before presenting or stepping began; changes made since are not kept as work.
    before_presenting: State | None = None
    set_aside: tuple[State, ...] = ()  # pasted or edited data whose place other data has taken
    multi_panel: MultiPanelSetup = MultiPanelSetup()
    answered: bool = False  # whether the answer to the scene's question is shown
    guess: tuple[float, ...] = ()
    chosen: int | None = None  # the index of the choice that the student took
    # How many lines of a caption that builds are yet to come. None shows all, as to its author.
    lines_held: int | None = None
    only_stepped: bool = False  # nothing but Next and Back has changed the state since `edited`
    attempt: Attempt | None = None  # the student's, while the lesson is open for reading
    at_summary: bool = False  # whether the student's answers are shown, after the last scene

    @property
    def scene(self) -> Scene | None:
        return None if self.position is None else self.lesson[self.position]

    @property
    def shows_text_slide(self) -> bool:
        """Tell whether the scene on show is a text slide, so that no open data is on the screen."""
        return bool(self.scene and self.scene.state is None)

    @property
    def wording(self) -> PageText:
        """Return the words of the scene on show, as far as it has got."""
        words = page_text_of(self.scene, self.answered, self.guess)
        return replace(words, chosen=self.chosen, lines_held=self.lines_held or 0)

    @property
    def guessing(self) -> GuessKind | None:
        """Return the kind of guess that the scene is waiting for, or None."""
        question = (
            self.scene.question if self.scene and not (self.answered or self.lines_held) else None
        )
        return guess_kind(self.state) if question and question.guess else None

    @property
    def edited(self) -> State:
        """Return the state as the user last edited it, apart from presenting and stepping."""
        return self.before_presenting or self.state

    @property
    def scenes(self) -> Lesson:
        """Return the lesson, with any change to the scene on show recorded in that scene."""
        if self.position is None:
            return self.lesson
        return with_scene(
            self.lesson, self.position, self.lesson[self.position].left_as(self.edited)
        )

    @property
    def document(self) -> Document:
        """Return what a save would write: the scenes, and the screen if it shows data."""
        saved = self.file.saved
        shown = self.edited.content and not self.shows_text_slide
        screen = screen_of(self.edited, self.lesson, saved) if shown else None
        return Document(
            self.scenes, screen, self.position, saved.unused_kept, multi_panel=self.multi_panel
        )

    def states(self) -> Iterator[State]:
        """Yield every state in it: the one on show first, then the scenes' and any set aside."""
        yield self.state
        yield self.edited
        yield from Document(self.lesson).states()
        yield from self.set_aside

    def mapped(self, change: Callable[[State], State]) -> "Snapshot":
        """Return the snapshot with this change made to every state in it."""
        return replace(
            self,
            state=change(self.state),
            lesson=tuple(scene.mapped(change) for scene in self.lesson),
            before_presenting=self.before_presenting and change(self.before_presenting),
            set_aside=tuple(map(change, self.set_aside)),
        )

    def left_out_of_save(self, carried: Sequence[TableSetup | Picture] = ()) -> list[State]:
        """Return a state for each piece of data that a save would leave out.

        That is data which was pasted, edited or `carried`, and is neither in a scene nor on the
        screen.
        """
        not_samples = [subject for subject in map(subject_of, carried) if not subject.sample]
        work = [*self.set_aside, *work_in(self.edited, not_samples)]
        held = self.document.contents() if work else []
        return [state for state in work if not is_among(content_of(state), held)]

    def as_shown(self) -> "Snapshot":
        """Return the snapshot to save, in which what was done while presenting counts as an edit.

        It does not count if it was only stepping, or if it would replace a change to the scene.
        """
        scene_changed = self.position is not None and self.scenes[self.position].changed
        return self if scene_changed or self.only_stepped else replace(self, before_presenting=None)

    def showing(self, state: State) -> "Snapshot":
        """Return a snapshot that shows another of the scene's steps, without changing the scene."""
        if state == self.state:
            return self
        only_stepped = self.only_stepped or self.before_presenting is None
        return replace(self, state=state, before_presenting=self.edited, only_stepped=only_stepped)

    def at_question(self, answered: bool) -> "Snapshot":
        """Return a snapshot with the answer to the scene's question shown or hidden."""
        state = self.scene.at_question(self.state, answered) if self.scene else self.state
        chosen = self.chosen if answered else None
        return replace(self.showing(state), answered=answered, chosen=chosen)

    def at_start(self) -> "Snapshot":
        """Return a snapshot of the scene as an audience first sees it, with its answer to come."""
        lines_held = self.scene.later_lines if self.scene else None
        return replace(self.at_question(answered=False), lines_held=lines_held)

    @property
    def scenes_are_saved(self) -> bool:
        """Tell whether the scenes, as they were kept, are those of the file."""
        return _without_changes(self.lesson) == _without_changes(self.file.saved.scenes)

    @property
    def unsaved(self) -> bool:
        """Tell whether closing now would lose anything.

        Until a lesson has a file of its own, only kept scenes and pasted or edited data count.
        """
        saved, scenes = self.file.saved, self.scenes
        if self.file.path or self.file.recovered:
            if (scenes, self.multi_panel) != (saved.scenes, saved.multi_panel) or (
                self.position is None and self._screen_is_new()
            ):
                return True
        elif scenes and not self.scenes_are_saved:
            return True
        return bool(self.unsaved_work)

    @property
    def unsaved_work(self) -> list[TableSetup | Picture]:
        """Return the pasted or edited data that is not in the saved file."""
        states = [self.edited, *self.set_aside, *(s.changed for s in self.scenes if s.changed)]
        work = [c for state in states for c in contents_of(state).values() if is_work(c)]
        stored = self.file.saved.contents() if work else []
        return [content for content in work if not is_among(content, stored)]

    def with_scenes_of(self, states: list[State]) -> "Snapshot":
        """Add a scene for each state, titled after its data, and clear what was set aside."""
        added = (Scene(subject_of(content_of(state)).name, "", state) for state in states)
        return replace(self, lesson=(*self.lesson, *added), set_aside=())

    def followed_by(self, after: "Snapshot") -> "Snapshot":
        """Return `after`, with any pasted or edited data that it has no place for set aside."""
        held = [*contents_of(after.edited).values(), *Document(after.scenes).contents()]
        work = [*self.set_aside, *work_in(self.edited)]
        return replace(
            after, set_aside=tuple(state for state in work if not is_among(content_of(state), held))
        )

    def _screen_is_new(self) -> bool:
        """Tell whether the screen shows something that is neither the saved screen nor a scene."""
        saved = self.file.saved
        if not self.edited.content or screen_of(self.edited, self.lesson, saved) == saved.screen:
            return False
        return on_show(self.edited) not in Document(saved.scenes).states()


def with_scene(lesson: Lesson, position: int, scene: Scene) -> Lesson:
    """Return the lesson with the scene at this position replaced."""
    return (*lesson[:position], scene, *lesson[position + 1 :])


def content_of(state: State) -> TableSetup | Picture:
    """Return the table setup or the picture that a state shows, which it must have."""
    assert state.content is not None
    return state.content


def _without_changes(lesson: Lesson) -> list[Scene]:
    """Return the scenes as they were kept, without any changes made to them since."""
    return [replace(scene, changed=None) for scene in lesson]
