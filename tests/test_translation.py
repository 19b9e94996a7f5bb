"""All text for users can be translated, and has room to grow."""

import ast
import re
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages.pofile import read_po

from scripts.make_catalogue import MARKERS, TEMPLATE, template

ROOT = Path(__file__).parents[1]
SOURCE = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_text("utf-8"))
    for path in (ROOT / "pcaviz").rglob("*.py")
}
SENTENCE = re.compile(r"(?:[A-Z][a-z]+|A) [a-z]+|[a-z]{2,} [a-z]+ [a-z]+[.,?](?: |$)")
NOT_FOR_USERS = ("pcaviz/model/output/code/", "pcaviz/core/apart.py")  # these hold Python


def calls_of(names):
    for path, tree in SOURCE.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in names:
                yield path, node


def messages_in(call):
    parts = call.args[: 2 if call.func.id in ("ntr", "plural") else 1]
    return [part.value for part in parts if isinstance(part, ast.Constant)]


def test_the_template_is_up_to_date():
    assert (ROOT / TEMPLATE).read_bytes() == template(ROOT / "pcaviz"), "run scripts.make_catalogue"


def test_babel_finds_every_message():
    ids = [message.id for message in read_po(BytesIO((ROOT / TEMPLATE).read_bytes()))]
    found = {one if isinstance(one, str) else one[0] for one in ids}
    assert {text for _, call in calls_of(MARKERS) for text in messages_in(call)[:1]} <= found


def test_each_placeholder_has_a_name_and_a_value():
    for path, call in calls_of(("tr", "ntr")):
        assert not isinstance(call.args[0], ast.JoinedStr | ast.BinOp), (path, call.lineno)
        given = {keyword.arg for keyword in call.keywords} | (
            {"n"} if call.func.id == "ntr" else set()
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
        nodes = [] if path.startswith(NOT_FOR_USERS) else list(ast.walk(tree))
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
