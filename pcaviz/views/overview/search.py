"""The search for features in the heatmaps of Overview, and the names that those give them."""

from pcaviz.model.data.dataset import Dataset
from pcaviz.model.results.fit import FitResult
from pcaviz.support.cache import cached_with_owner
from pcaviz.text.wording import shortened, tr

MOST_FEATURES = 60  # that a heatmap is offered; it shows as many of them as fit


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


def name_of_feature(result: FitResult, place: int, most: int = 200) -> str:
    """Return a fitted feature's name in the user's wording, in at most so many characters."""
    return shortened(str(result.state.figure_edits.text(result.dataset.features[place])), most)
