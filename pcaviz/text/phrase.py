"""Text that is translated when it is shown, and not when it is made.

Use a `Phrase` for words in a figure that the user can reword, since edits are stored under the
English, and for text that is kept while the language may change. Everywhere else, use `tr`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pcaviz.text.wording import COUNTS, translated, untranslated

HIDDEN_NUMBER = "?"  # stands for a number that a question hides
SHARE = "{share}"  # in the user's wording for a component, this stands for its share


@dataclass(frozen=True)
class Phrase:
    """A message with its values. `str` gives it in the present language."""

    forms: tuple[str, ...]  # the message, and its plural if it has one
    values: tuple[tuple[str, object], ...] = ()  # by placeholder; they may be phrases too
    is_giveaway: bool = False  # whether a question that hides numbers must hide all of it
    is_capitalised: bool = False  # whether it is to begin with a capital letter

    def __str__(self) -> str:
        return self._cased(translated(self.forms, dict(self.values)))

    @property
    def english(self) -> str:
        """Return the text in English, which is how saved files refer to it."""
        values = {
            name: value.english if isinstance(value, Phrase) else value
            for name, value in self.values
        }
        return self._cased(untranslated(self.forms, values))

    def _cased(self, text: str) -> str:
        return text[:1].upper() + text[1:] if self.is_capitalised else text


AnyText = str | Phrase  # a plain string, such as a name from the data, is shown as it is
_WITH_SHARE = ("{name} ({share})",)


def phrase(message: str, /, **values: object) -> Phrase:
    """Return a phrase for a message, which takes its values as `tr` does."""
    return Phrase((message,), tuple(values.items()))


def nphrase(one: str, many: str, n: int, /, **values: object) -> Phrase:
    """Return a phrase whose singular or plural form suits the count `{n}`, as `ntr` does."""
    return Phrase((one, many), (*values.items(), ("n", n)))


def counted_phrase(count: int, noun: str) -> Phrase:
    """Return a phrase for a count with a noun from COUNTS, such as "3 rows"."""
    return nphrase(*COUNTS[noun], count)


def joined(parts: Sequence[AnyText], separator: str) -> Phrase:
    """Return one phrase that has all the parts, with a separator between each two."""
    values = {f"part{number}": part for number, part in enumerate(parts)}
    return Phrase((separator.join(f"{{{name}}}" for name in values),), tuple(values.items()))


def in_english(text: AnyText) -> str:
    """Return a phrase in English, and any other text as it is."""
    return text.english if isinstance(text, Phrase) else text


def giveaway(value: object) -> Phrase:
    """Mark some text, or a value in a phrase, as something that could give away an answer."""
    return Phrase(("{value}",), (("value", value),), is_giveaway=True)


def concealed(text: AnyText) -> AnyText:
    """Return the text with a question mark in place of each giveaway in it."""
    if not isinstance(text, Phrase):
        return text
    if text.is_giveaway:
        return HIDDEN_NUMBER
    values = tuple(
        (name, concealed(value) if isinstance(value, Phrase) else value)
        for name, value in text.values
    )
    return replace(text, values=values)


def with_share(name: str, share: str) -> Phrase:
    """Return a component's title, such as "PC1 (73%)". New words for it can keep the share."""
    return Phrase(_WITH_SHARE, (("name", name), ("share", giveaway(share))))


def share_in(text: object) -> str | None:
    """Return the share in a title from `with_share`, or None for any other text."""
    if isinstance(text, Phrase) and text.forms == _WITH_SHARE:
        return str(dict(text.values)["share"])
    return None


def template_of(text: AnyText) -> AnyText:
    """Return a component's title with SHARE in place of its share, and other text as it is."""
    if isinstance(text, Phrase) and text.forms == _WITH_SHARE:
        return replace(text, values=tuple((dict(text.values) | {"share": SHARE}).items()))
    return text
