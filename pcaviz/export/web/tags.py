"""Builds HTML in which any text stays text, unless it was made here."""

from html import escape


class Html(str):
    """Markup that goes into a page as it is. Any other string is escaped on its way in."""


def joined(*parts: str) -> Html:
    """Join markup and text into markup."""
    return Html("".join(part if isinstance(part, Html) else escape(part) for part in parts))


def tag(name: str, classes: str = "", /, *content: str, **attributes: object) -> Html:
    """Return an element with its classes, content and attributes.

    An underscore in an attribute's name stands for a hyphen. One that is None is left out.
    """
    pairs = {"class": classes or None} | attributes
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in pairs.items()
        if value is not None
    )
    end = "" if name == "input" else f"</{name}>"
    return Html(f"<{name}{written}>{joined(*content)}{end}")
