"""The title that a new scene is given."""

from collections.abc import Iterable
from itertools import count

from pcaviz.model.state.state import State
from pcaviz.model.state.views import VIEWS
from pcaviz.text.wording import tr


def title_for(state: State, taken: Iterable[str] = ()) -> str:
    """Name a scene after its tab, with a number if that title is among those `taken`."""
    tab, titles = state.tab, set(taken)
    if tab.title_alone:
        title = tr(tab.title_alone)
    else:
        title = tr("{view}: {tab}", view=tr(VIEWS[state.view].title), tab=tr(tab.title))
    if title not in titles:
        return title
    return next(repeat for n in count(2) if (repeat := f"{title} ({n})") not in titles)
