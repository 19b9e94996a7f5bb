"""The one changing thing in the program: the present state and lesson, and their history."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from pcaviz.lessons.course import reworded
from pcaviz.lessons.lesson import Document, Lesson, Scene, on_show, restored, without_work
from pcaviz.model.state.revising import revised, revisions_between
from pcaviz.model.state.state import State
from pcaviz.workspace.attempt import Answer, Attempt
from pcaviz.workspace.snapshot import LessonFile, Snapshot
from pcaviz.workspace.stepping import answered_as_before

UNDO_STEPS = 500
UNDO_BYTES = 2 * 10**9  # the most data of closed files that is kept for Undo to bring back


class Workspace:
    """Holds the present snapshot, `now`, with its history, and tells listeners when it changes."""

    def __init__(self, state: State | None = None) -> None:
        self.now = Snapshot(state or State())
        self._past: list[Snapshot] = []
        self._future: list[Snapshot] = []
        self._gesture: Hashable = None
        self._bookmark = 0  # the position of the scene that was last on show
        self.presenting = False
        # The snapshots just before and just after presenting last stopped.
        self._interrupted: tuple[Snapshot, Snapshot] | None = None
        self._listeners: list[Callable[[], object]] = []

    @property
    def state(self) -> State:
        return self.now.state

    @property
    def scene(self) -> Scene | None:
        return self.now.scene

    @property
    def reading(self) -> bool:
        """Tell whether a student is reading the lesson. Presenting it suspends that."""
        return self.now.attempt is not None and not self.presenting

    @property
    def editing(self) -> bool:
        """Tell whether changes count as work, which they do not in presenting or reading."""
        return not (self.presenting or self.reading)

    @property
    def interrupted(self) -> bool:
        """Tell whether nothing has happened since presenting stopped, so that it can resume."""
        return self._interrupted is not None and self._interrupted[1] is self.now

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def subscribe(self, listener: Callable[[], object]) -> None:
        """Call `listener` after every change of the present snapshot."""
        self._listeners.append(listener)

    def forget_listeners(self) -> None:
        self._listeners.clear()

    def retranslate(self) -> None:
        """Translate a bundled lesson's texts into the present language, in the history too."""
        files = {snapshot.file for snapshot in (*self._past, self.now, *self._future)}
        texts = {old: str(one) for file in files for old, one in file.phrases.items()}

        def retranslated(lesson: Lesson) -> Lesson:
            """Return the lesson with its bundled texts replaced. The user's own stay."""
            return reworded(lesson, lambda text: texts.get(text, text))

        for file in files:
            file.saved = replace(file.saved, scenes=retranslated(file.saved.scenes))
            file.phrases = {str(one): one for one in file.phrases.values()}
        self.now = replace(self.now, lesson=retranslated(self.now.lesson))
        self._past = [replace(step, lesson=retranslated(step.lesson)) for step in self._past]
        self._future = [replace(step, lesson=retranslated(step.lesson)) for step in self._future]

    def set(self, path: str, value: Any, gesture: Hashable = None) -> None:
        """Change one setting, given by its dotted path, as a step that can be undone."""
        self.commit(self.state.set(path, value), gesture)

    def commit(self, state: State, gesture: Hashable = None) -> None:
        """Make a state the present one. Changes with the same `gesture` are undone together."""
        if self.reading and (self.now.shows_text_slide or revisions_between(self.state, state)):
            return  # it would leave the scene, or change the data of every scene
        self.record(self._snapshot_with(*self._revised_for(state)), gesture)

    def edit_figure(self, change: Callable[[State], State], gesture: Hashable = None) -> None:
        """Apply a change to the present state, as a step that can be undone.

        If it flips a component, it is applied to every scene of the same data, so that none
        contradicts another.
        """
        before, after = self.state, self._snapshot_with(self.now, change(self.state))
        if before.slot != "photo" and before.data.flip != after.state.data.flip:
            lesson = (
                scene.mapped(lambda s: on_show(change(s)) if s.subject is before.subject else s)
                for scene in after.lesson
            )
            after = replace(after, lesson=tuple(lesson))
        self.record(after, gesture)

    def commit_replacing(self, state: State) -> None:
        """Commit a state with other data in it. Work that this displaces is set aside."""
        now, state = self._revised_for(state)
        after, new = self._snapshot_with(now, state), state.subject
        if new and new.pasted and new is not now.state.subject:  # work, even in a lecture
            after = replace(after, lesson=now.scenes, position=None, before_presenting=None)
        self.record(now.followed_by(after))

    def bring_back(self, work: State) -> None:
        """Show work that was set aside again, and leave other kinds of data open."""
        self.commit_replacing(restored(work, self.state))

    def discard_work(self, work: State) -> None:
        """Discard a piece of work that was set aside."""
        others = tuple(other for other in self.now.set_aside if other is not work)
        self.record(replace(self.now, set_aside=others))

    def present(self, presenting: bool) -> None:
        """Start or stop presenting.

        Scenes are presented as they were kept, and what is then done to them does not count as an
        edit. Starting again straight after a stop resumes at the same place.
        """
        self.presenting, now = presenting, self.now
        if presenting:
            if self._interrupted and self.interrupted:
                self._become(self._interrupted[0])
            elif now.attempt and now.position is not None:  # without the student's answer
                self._become(self._at_scene(now, now.position))
            else:
                self._become(now.at_start())
            return
        left = replace(now, lines_held=None)
        if now.attempt and now.position is not None:  # what a class answered is not the student's
            left = self._at_scene(now, now.position)
        elif now.position is not None and now.scenes[now.position].changed:
            left = replace(left, state=now.edited, before_presenting=None).at_question(now.answered)
        self._interrupted = now, left  # a stray Esc must not lose the place
        self._become(left)

    def start_reading(self, attempt: Attempt, now: Snapshot | None = None) -> None:
        """Show the lesson for reading, from the attempt's place. `now` may bring a new lesson."""
        self.record(self._at_scene(replace(now or self.now, attempt=attempt), attempt.position))

    def stop_reading(self) -> None:
        """Show the scene that is being read as its author has it, ready to edit."""
        if self.reading and self.now.position is not None:
            self.record(self._at_scene(replace(self.now, attempt=None), self.now.position))

    def leave_reading(self, keep_data: bool = False) -> None:
        """Stop reading, to turn to something else. Nothing that the student tried is kept.

        A lesson that was made for students is closed, unless it has been edited. With `keep_data`
        its data stays open, even if its author has worked on that.
        """
        now = self.now
        if not (self.reading and now.file.saved.for_reading) or now.unsaved:
            self.stop_reading()
        elif keep_data:
            self.record(Snapshot(now.edited, file=LessonFile(saved=Document(screen=now.edited))))
        else:
            self.record(Snapshot(without_work(now.edited)))

    def record(self, snapshot: Snapshot, gesture: Hashable = None) -> None:
        """Make a snapshot the present one, as a step that can be undone.

        Successive changes with the same `gesture` make one step. A change that leaves the
        scenes, or edits them, ends any reading.
        """
        if snapshot == self.now:
            return
        if snapshot.attempt and snapshot.attempt is self.now.attempt:
            edited = snapshot.lesson != self.now.lesson
            if snapshot.position is None or edited:
                snapshot = replace(snapshot, attempt=None, at_summary=False)
        if gesture is None or gesture != self._gesture:
            self._past = _within_memory_budget([*self._past[1 - UNDO_STEPS :], self.now])
        self._gesture, self._future = gesture, []
        if not self.presenting:
            _note_answer(self.now, snapshot)
        self._become(snapshot)

    def amend(self, state: State) -> None:
        """Change the present state without a step to undo, as when a view loads its sample."""
        self._become(replace(self.now, state=state))

    def revert_to(self, earlier: Snapshot) -> None:
        """Show what was on show before a change that was cancelled. The scenes stay."""
        now = self.now
        tables = {data.table for state in now.states() for data in state.setups.values()}
        shown = [data.table for data in earlier.state.setups.values()]
        if any(old not in tables and new.is_version_of(old) for old in shown for new in tables):
            self.record(replace(earlier, file=now.file))  # the scenes must go back with their data
            return
        kept = [[scene.state for scene in snapshot.lesson] for snapshot in (earlier, now)]
        position = earlier.position if kept[0] == kept[1] else None
        back = replace(earlier, lesson=now.scenes, position=position)
        if position is None or earlier.attempt is not now.attempt:
            back = replace(back, attempt=None, at_summary=False)
        self._become(
            replace(back, file=now.file, set_aside=now.set_aside, multi_panel=now.multi_panel)
        )

    def go_to(self, position: int, gesture: Hashable = None) -> None:
        """Show the scene at this position, if there is one. In reading, the summary follows."""
        count = len(self.now.lesson)
        if 0 <= position < count or (self.reading and position == count):
            self.record(self._at_scene(self.now, position), gesture)

    def move_by_scenes(self, by: int, gesture: Hashable = None) -> None:
        """Go to the next scene (`by` is 1) or the previous one (-1).

        After a detour from the lesson, it goes on from the scene last shown, or back to it.
        """
        if self.now.position is None:
            self.go_to(min(self._bookmark + max(by, 0), len(self.now.lesson) - 1), gesture)
        elif self.now.at_summary:
            self.go_to(len(self.now.lesson) + by, gesture)
        else:
            self.go_to(self.now.position + by, gesture)

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _at_scene(self, now: Snapshot, position: int) -> Snapshot:
        """Return the snapshot on arriving at a scene or, just past the last one, at the summary.

        The scene's question is unanswered, unless a student who is reading has answered it before.
        """
        scenes = now.scenes
        if position == len(scenes):
            return replace(self._at_scene(now, position - 1), at_summary=True)
        scene = scenes[position]
        scene_state = scene.changed or scene.state
        edited = restored(scene_state, now.edited) if scene_state else now.edited
        after = Snapshot(
            edited, scenes, position, now.file, multi_panel=now.multi_panel, attempt=now.attempt
        )
        if not (self.presenting or now.attempt):
            return now.followed_by(after).at_question(False)
        if scene.state:
            after = after.showing(restored(scene.state, edited))
        after = now.followed_by(after).at_start()
        if now.attempt and position in now.attempt.answers and not self.presenting:
            return answered_as_before(after, now.attempt.answers[position])
        return after

    def _revised_for(self, state: State) -> tuple[Snapshot, State]:
        """Return the present snapshot and a new state, both on the latest version of each dataset.

        This is how a corrected cell or a joined sheet reaches every scene of its dataset.
        """
        now = self.now
        for revision in revisions_between(now.state, state):
            now, state = now.mapped(partial(revised, revision=revision)), revised(state, revision)
        return now, state

    def _snapshot_with(self, now: Snapshot, state: State) -> Snapshot:
        """Return a snapshot with another state.

        It leaves the scene if that is a text slide, or if the view or the data changes.
        """
        # A scene's title and caption are about one view of one thing.
        old_topic, new_topic = (
            (s.view, getattr(s.subject, "name", "")) for s in (now.state, state)
        )
        if old_topic != new_topic:
            state = state.settings.after_arriving(state).on_a_tab_that_works()
        if now.shows_text_slide:  # whatever is chosen takes the words' place
            return replace(now, state=state, position=None, before_presenting=None)
        if state == now.state:
            return now
        if state.view != now.state.view and state.content and state.subject is now.state.subject:
            state = now.state.settings.after_leaving(state)
        before = None if self.editing else now.edited
        after = replace(now, state=state, before_presenting=before, only_stepped=False)
        if old_topic == new_topic:
            return after
        if now.scene and state.subject is now.state.subject:  # nothing stays hidden behind it
            state = state if now.answered else now.scene.at_question(state, answered=True)
        return replace(after, state=state, lesson=now.scenes, position=None)

    def _travel(self, towards: list[Snapshot], away: list[Snapshot]) -> None:
        """Undo or redo: take the last snapshot of `towards`, and put the present one on `away`."""
        if towards:
            self._gesture = None
            away.append(self.now)
            self._become(towards.pop())

    def _become(self, snapshot: Snapshot) -> None:
        """Make a snapshot the present one and tell the listeners, leaving the history alone."""
        self.now = snapshot
        if snapshot.position is not None:
            self._bookmark = snapshot.position
        if self.reading and snapshot.attempt and snapshot.position is not None:
            at_summary = snapshot.at_summary
            snapshot.attempt.position = len(snapshot.lesson) if at_summary else snapshot.position
        for listener in self._listeners:
            listener()


def _note_answer(before: Snapshot, after: Snapshot) -> None:
    """If a step shows a question's answer, keep the student's own, unless they have one already."""
    revealed = after.answered and not before.answered and after.scene and after.scene.question
    if revealed and after.attempt and after.position is not None:
        after.attempt.answers.setdefault(after.position, Answer(after.chosen, after.guess))


def _within_memory_budget(past: list[Snapshot]) -> list[Snapshot]:
    """Return the latest steps whose data fits in UNDO_BYTES. The very last is always kept."""
    seen, total = {id(array) for array in _arrays_of(past[-1].state)}, 0
    for place in reversed(range(len(past) - 1)):
        for array in _arrays_of(past[place].state):
            if id(array) not in seen:
                seen.add(id(array))
                total += array.nbytes
        if total > UNDO_BYTES:
            return past[place + 1 :]
    return past


def _arrays_of(state: State) -> list[np.ndarray]:
    """Return the large arrays that a state holds: its tables' numbers and its photo's pixels."""
    arrays = [data.table.numbers for data in (state.table, state.images) if data]
    return [*arrays, state.photo.rgb] if state.photo else arrays
