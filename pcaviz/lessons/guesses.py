"""What a student is told before and after guessing in a figure."""

from pcaviz.model.results.base import ViewResult
from pcaviz.model.settings.tab import Guess
from pcaviz.text.wording import tr


def prompt(result: ViewResult) -> str:
    """Say how to make a guess in this tab. The text is empty if the tab has nothing to guess."""
    tab = result.state.tab
    if tab.drawn_guess:
        return tr(tab.drawn_guess.prompt)
    return tr("Set your guess with the slider, or in the plot.") if tab.guessed_setting else ""


def verdict(result: ViewResult, guess: Guess) -> str:
    """Say how the guess compares with the answer. The text is empty if there was no guess."""
    tab = result.state.tab
    if guess and tab.drawn_guess:
        return tab.drawn_guess.verdict(result, guess)
    if guess and tab.guessed_setting:
        answer = right_count(result)
        return tr("You guessed {guess}, and this is {answer}.", guess=int(guess[0]), answer=answer)
    return ""


def right_count(result: ViewResult) -> int:
    """Return the answer in a tab where a count is guessed."""
    tab = result.state.tab
    assert tab.guessed_setting
    if tab.right_count:
        return tab.right_count(result)
    return int(result.state.get(tab.guessed_setting.path))
