"""All text for users can be translated, and has room to grow."""

import ast
import re
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from string import Formatter

import pytest

from pcaviz.io.languages import LANGUAGES
from pcaviz.text.prose import prose_of
from scripts.make_catalogue import FOLDER, MARKERS, files, translation

ROOT = Path(__file__).parents[1]
SOURCE = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_text("utf-8"))
    for path in (ROOT / "pcaviz").rglob("*.py")
}
SENTENCE = re.compile(r"(?:[A-Z][a-z]+|A) [a-z]+|[a-z]{2,} [a-z]+ [a-z]+[.,?](?: |$)")
FORMULA = re.compile(r"(?s)\$\$.*?\$\$|\$.*?\$")
NOT_FOR_USERS = ("script.py", "support/processes.py")  # these hold Python


def calls_of(names):
    for path, tree in SOURCE.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in names:
                yield path, node


def messages_in(call):
    parts = call.args[: 2 if call.func.id in ("ntr", "plural", "nphrase") else 1]
    return [part.value for part in parts if isinstance(part, ast.Constant)]


def test_the_catalogues_are_up_to_date():
    stale = [path.name for path, content in files().items() if path.read_bytes() != content]
    assert stale == [], "run scripts.make_catalogue"


def marks_in(text):
    """What a translation must keep: formulas, placeholders and options."""
    text = re.sub(r"\\text\{[^}]*\}", "", text)
    plain = re.findall(r"\{\w+\}|--[a-z][a-z-]*|%(?:\(\w+\))?[sr]", FORMULA.sub("", text))
    return {*FORMULA.findall(text), *plain}


def styles_in(text):
    spans = [span for line in prose_of(text) for span in line.spans]
    return [span.kind for span in spans].count("formula"), any("*" in span.text for span in spans)


@pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {"en"}))
def test_every_message_is_translated_with_its_placeholders(code):
    catalogue = translation(FOLDER / f"{code}.po")
    compiled = GNUTranslations(BytesIO((FOLDER / f"{code}.mo").read_bytes()))
    for message in filter(lambda message: message.id, catalogue):
        sources, texts = (
            own if message.pluralizable else [own] for own in (message.id, message.string)
        )
        assert all(texts) and not message.fuzzy, f"no translation of {message.id}"
        in_use = compiled.ngettext(*sources, 2) if sources[1:] else compiled.gettext(*sources)
        assert in_use == texts[-1], "run scripts.make_catalogue"
        for source, text in zip(sources[-len(texts) :], texts, strict=True):
            assert marks_in(source) - {"{n}"} <= marks_in(text) <= marks_in(" ".join(sources)), text
            assert ("{n}" in source) <= ("{n}" in text) and source.count("&") == text.count("&"), (
                text
            )
            if message.locations[0][0].startswith("lessons/"):
                assert styles_in(text) == styles_in(source), text


def test_babel_finds_every_message():
    ids = [message.id for message in translation(FOLDER / "pcaviz.pot")]
    found = {one if isinstance(one, str) else one[0] for one in ids}
    assert {text for _, call in calls_of(MARKERS) for text in messages_in(call)[:1]} <= found


def test_each_placeholder_has_a_name_and_a_value():
    for path, call in calls_of(("tr", "ntr", "phrase", "nphrase")):
        assert not isinstance(call.args[0], ast.JoinedStr | ast.BinOp), (path, call.lineno)
        given = {keyword.arg for keyword in call.keywords} | (
            {"n"} if call.func.id in ("ntr", "nphrase") else set()
        )
        for text in messages_in(call):
            fields = {
                (name, form) for _, name, form, _ in Formatter().parse(text) if name is not None
            }
            assert all(name.isidentifier() and not form for name, form in fields), text
            assert None in given or {name for name, _ in fields} <= given, text


def test_no_sentence_is_unmarked():
    """This reaches the errors and notes that no tab shows."""
    excused = {
        id(part)
        for _, call in calls_of((*MARKERS, "re.compile", "ValueError"))
        for part in call.args
    }
    unmarked = []
    for path, tree in SOURCE.items():
        nodes = [] if path.endswith(NOT_FOR_USERS) else list(ast.walk(tree))
        docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
        unmarked += [
            (path, node.value)
            for node in nodes
            if isinstance(node, ast.Constant)
            and id(node) not in excused | docstrings
            and isinstance(node.value, str)
            and SENTENCE.search(node.value)
        ]
    assert unmarked == []
