"""Extracts every message into resources/locale/pcaviz.pot. Run it from the project's root."""

from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

TEMPLATE = Path("resources/locale/pcaviz.pot")
MARKERS = {"tr": None, "say": None, "msg": None, "ntr": (1, 2), "plural": (1, 2)}


def template(source=Path("pcaviz")):
    """It has no dates or line numbers, so that it changes only when a message does."""
    catalogue = Catalog()
    for file, _, message, _, _ in sorted(
        extract_from_dir(source, keywords=MARKERS), key=lambda found: found[:2]
    ):
        catalogue.add(message, locations=[(file, None)])
    write_po(content := BytesIO(), catalogue, width=100, omit_header=True)
    return b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n' + content.getvalue()


if __name__ == "__main__":
    TEMPLATE.write_bytes(template())
