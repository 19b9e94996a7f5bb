"""A lesson is a row of slides; users see them called scenes. Each is a state with its words."""

from dataclasses import dataclass, replace

from pcaviz.model.state import State

SLOTS = ("table", "images", "photo")


@dataclass(frozen=True)
class Slide:
    title: str
    caption: str
    state: State

    @classmethod
    def of(cls, state: State, title: str, caption: str = "") -> "Slide":
        """Keep only the data on show, so that a lesson never hands out another open file."""
        if state.slot != "photo":
            state = replace(state.set("data.stand_in", False), active=state.slot)
        hidden = {slot: None for slot in SLOTS if slot != state.slot}
        return cls(title, caption, replace(state, draft=None, **hidden))  # type: ignore[arg-type]

    def restored(self, present: State) -> State:
        """The slide's state, with whatever else is open left open."""
        others = {slot: getattr(present, slot) for slot in SLOTS if slot != self.state.slot}
        return replace(self.state, **others)


Lesson = tuple[Slide, ...]


def unkept_edits(state: State, lesson: Lesson) -> bool:
    """Whether the table holds work that exists nowhere else: moved points, or pasted cells."""
    data = state.table
    if data is None:
        return False
    pasted = data.table.source is not None and data.table.source.pasted is not None
    kept = [slide.state.table for slide in lesson if slide.state.table]
    same = any(
        other.table is data.table and other.choice.edits == data.choice.edits for other in kept
    )
    return (pasted or bool(data.choice.edits)) and not same


def with_unkept_edits(state: State, lesson: Lesson) -> Lesson:
    """The lesson as it is saved: work that none of its slides holds becomes one more."""
    if unkept_edits(state, lesson):
        showing = state if state.slot == "table" else replace(state, view="data", active="table")
        return (*lesson, Slide.of(showing, showing.data.table.name))
    return lesson
