"""A lesson is a row of slides; users see them called scenes. Each is a state with its words."""

from dataclasses import dataclass, fields, replace

from pcaviz.model.data import Data
from pcaviz.model.state import State
from pcaviz.model.views import VIEWS

SLOTS = ("table", "images", "photo")


@dataclass(frozen=True)
class Slide:
    title: str
    caption: str
    state: State

    @classmethod
    def of(cls, state: State, title: str, caption: str = "") -> "Slide":
        """Keep only the data and settings on show, so that a lesson never hands out any other."""
        if state.slot != "photo":
            state = replace(state.set("data.stand_in", False), active=state.slot)
        used = {"view", "active", "zooms", state.slot, VIEWS[state.view].settings}
        if state.view == "components" and state.components.colour == "clusters":
            used.add("clusters")
        return cls(title, caption, state.reset(*{field.name for field in fields(State)} - used))

    def restored(self, present: State) -> State:
        """The slide's state, with whatever else is open left open."""
        others = {slot: getattr(present, slot) for slot in SLOTS if slot != self.state.slot}
        return replace(self.state, **others)


Lesson = tuple[Slide, ...]


def unkept_work(state: State, lesson: Lesson) -> list[Data]:
    """Open data that exists nowhere else: moved points, or pasted cells, that no slide holds."""
    kept = [data for slide in lesson for data in (slide.state.table, slide.state.images) if data]

    def is_unkept(data: Data) -> bool:
        pasted = data.table.source is not None and data.table.source.pasted is not None
        same = (
            other.table is data.table and other.choice.edits == data.choice.edits for other in kept
        )
        return (pasted or bool(data.choice.edits)) and not any(same)

    return [data for data in (state.table, state.images) if data and is_unkept(data)]


def with_unkept_work(state: State, lesson: Lesson) -> Lesson:
    """The lesson, with one more slide for each piece of work that it does not hold."""
    for data in unkept_work(state, lesson):
        previewing = {"view": "data", "active": data.slot, "preview.mode": "table"}
        showing = state if state.slot == data.slot else state.updated(previewing)
        lesson = (*lesson, Slide.of(showing, data.table.name))
    return lesson
