"""Brings resources/locale up to date with every message. Run it from the project's root.

The template lists the messages, each .po file gains the new ones, and its .mo is compiled from it.
"""

from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from pcaviz.lessons.course import BUNDLED, texts_of
from pcaviz.lessons.lesson_file import ENDING, read_lesson

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "resources" / "locale"
# The functions that take a message, with the places of its singular and plural among the arguments.
MARKERS = dict.fromkeys(("tr", "say", "msg", "phrase")) | dict.fromkeys(
    ("ntr", "plural", "nphrase"), (1, 2)
)
NO_DATE = datetime.fromtimestamp(0, UTC)
HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=utf-8\\n"\n'
LANGUAGE_HEADER = '"Language: {0.locale}\\n"\n"Plural-Forms: {0.plural_forms}\\n"\n'


def messages():
    """Return a catalogue of every message in the source code and in the bundled lessons."""
    catalogue = Catalog()
    found = extract_from_dir(ROOT / "pcaviz", keywords=MARKERS)
    for file, _, message, _, _ in sorted(found, key=lambda hit: (Path(hit[0]).as_posix(), hit[1])):
        catalogue.add(message, locations=[(Path(file).as_posix(), None)])
    for key in BUNDLED:
        for scene in read_lesson(FOLDER.with_name("lessons") / f"{key}{ENDING}").scenes:
            for text in filter(None, texts_of(scene)):
                catalogue.add(text, locations=[(f"lessons/{key}", None)])
    return catalogue


def written(catalogue):
    """Return a catalogue as the bytes of a .po file.

    It has no dates or line numbers, so that it changes only when a message does.
    """
    content = BytesIO()
    write_po(content, catalogue, width=100, omit_header=True, ignore_obsolete=True)
    header = HEADER
    if catalogue.locale:
        header += LANGUAGE_HEADER.format(catalogue)
    return f"{header}\n".encode() + content.getvalue()


def translation(path):
    """Read a .po file into a catalogue."""
    return read_po(BytesIO(path.read_bytes()))


def files():
    """Return the up-to-date bytes of the template and of each .po file, by path."""
    template = messages()
    found = {FOLDER / "pcaviz.pot": written(template)}
    for path in sorted(FOLDER.glob("*.po")):
        catalogue = translation(path)
        catalogue.update(template, no_fuzzy_matching=True)
        found[path] = written(catalogue)
    return found


def make():
    """Write the template and the .po files, and compile each .po file into its .mo file."""
    for path, content in files().items():
        path.write_bytes(content)
        if path.suffix == ".po":
            catalogue = translation(path)
            catalogue.creation_date = NO_DATE
            with path.with_suffix(".mo").open("wb") as file:
                write_mo(file, catalogue)


if __name__ == "__main__":
    make()
