"""The search for features in the heatmaps of Overview, and the names that those give them."""

from pcaviz.model.data.dataset import Dataset
from pcaviz.model.results.fit import FitResult
from pcaviz.support.cache import cached_with_owner
from pcaviz.text.shortening import shortened_apart
from pcaviz.text.wording import shortened, tr

MOST_FEATURES = 60  # that a heatmap is offered; it shows as many of them as fit
LONGEST_NAME, NEIGHBOURS = 30, 20


@cached_with_owner(2)
def features_found(dataset: Dataset, text: str) -> list[int]:
    """Return the places of the features whose names hold the text, the shortest names first."""
    sought, names = text.strip().casefold(), dataset.features
    places = [n for n, name in enumerate(names) if sought in name.casefold()] if sought else []
    return sorted(places, key=lambda place: len(names[place]))[:MOST_FEATURES]


def search_notes(result: FitResult, found: list[int]) -> list[str]:
    """Say so if the search found nothing."""
    text = result.state.overview.search.strip()
    if found or not text:
        return []
    return [tr("No feature to show has “{text}” in its name.", text=shortened(text))]


def name_of_feature(result: FitResult, place: int) -> str:
    """Return a fitted feature's name, in the user's wording."""
    return str(result.state.figure_edits.text(result.dataset.features[place]))


def short_name_of_feature(result: FitResult, place: int) -> str:
    """Return a feature's name for a sentence, shortened so as to differ from its neighbours'."""
    near = range(len(result.dataset.features))[max(place - NEIGHBOURS, 0) : place + NEIGHBOURS]
    return short_names([name_of_feature(result, n) for n in near])[near.index(place)]


def short_names(names: list[str]) -> list[str]:
    """Shorten names for a sentence, so that they can still be told apart."""
    return shortened_apart(names, lambda name: len(name) <= LONGEST_NAME)
