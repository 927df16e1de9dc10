"""A slip of the keyboard is reported on the line where it starts, in plain words."""

import re
from pathlib import Path

import pytest
import yaml

import cardkit
from cardkit.plugging.rule_files import bundled_rule_files
from cardkit.rulefiles import tree

#: Valid forms that look like mistakes, to put above the real one.
PRELUDE = """\
---
# A comment with [ and "
description: it's a [game
  of two lines
define: |
  f(seat) = count(seat) > 1 ? 1 : 0
    # "odd [
names: {
zh: {a: "b ]", c: it's}
}
kinds:
- name: 'One
    kind''s name'
  count: 1
"""


@pytest.fixture(params=["CBaseLoader", "BaseLoader"], autouse=True)
def each_loader(request, monkeypatch):
    if not hasattr(yaml, request.param):
        pytest.skip("PyYAML was built without libyaml")
    monkeypatch.setattr(tree, "_Loader", getattr(yaml, request.param))


def error_of(content):
    with pytest.raises(cardkit.InputError) as caught:
        tree.parse(content, "a")
    return int(caught.value.where.split(":")[1]), caught.value.message


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("options:\n  players: 4\n  cards:7\n  sort: suit", 3, "write 'cards: 7'"),
        ("options:\n  cards:7\n\n  players: 4", 2, "write 'cards: 7'"),
        ("options:\n  players: 4\n  cards:7", 3, "write 'cards: 7'"),
        ("options:\n  players: 4\n  cards 6\nseed: 1", 3, "colon is missing; write 'cards: 6'"),
        ("options:\n  cards = 6\n  players: 4", 2, "colon is missing; write 'cards: 6'"),
        ("seed: 1\noptions\n  cards: 6", 2, "colon is missing; write 'options:'"),
        ("plugin: [standard, jokers\noptions:\n  remove: [AS]", 1, "add the missing ]"),
        ("plugin: [standard,\n  jokers\n\n", 1, "add the missing ]"),
        ("options:\n  piles: {a: 1\n  cards: 6", 2, "add the missing }"),
        ("steps: [\n  {cards: 1},\n  {cards: 2,\n  {cards: 3}]", 3, "add the missing }"),
        ("give: {p1: [AS, KS}\nseed: 1", 1, "add the missing ]"),
        ("plugin: [standard]]\nseed: 1", 1, "']' follows the closing bracket"),
        ('title: "Whist\nseed: 1\n', 1, 'quote is never closed; add the missing "'),
        ('title: "Whist\nseed: 1\nlang: "en"', 1, "quote is never closed"),
        ("title: 'Whist\nwhere: it's", 1, "quote is never closed"),
        ('plugin: ["standard, jokers]\ntitle: "Whist"', 1, "quote is never closed"),
        ("title: 'Ann's game'\nseed: 1", 1, "follows the closing quote"),
        ("options:\n  players: 4\n   cards: 6", 3, "indented more than line"),
        ("options:\n    players: 4\n   cards: 6", 3, "indented less than line"),
        ("options:\n  remove: [AS]\n    cards: 6", 3, "indented more than line"),
        ("steps:\n  - cards: 1\n  to: p1", 3, "in a list, but has no dash"),
        ("steps:\n  - cards: 1\n  -cards: 2", 3, "in a list, but has no dash"),
        ("options:\n  cards: 1\n  - AS", 3, "starts with a dash, but is in no list"),
        ("where: >\n    1 and\n  2", 3, "indented less than the text above it"),
        ("where: > 3\nseed: 1", 1, "text starts on the line below a >"),
        ("options:\n  players: 4\n\tcards: 6", 3, "not tabs"),
        ("options:\n  \tcards: 6", 2, "not tabs"),
        ("title: Whist: the game\nseed: 1", 1, "this colon would start a second value"),
        ("options:\n  cards: 6:\n  players: 4", 2, "this colon would start a second value"),
        ("where: 1 and\n  (2 ? 3 : 4)", 2, "this colon would start a second value"),
        ('seed: 1\ntitle: "C:\\cards"', 2, "use single quotes"),
        ("seed: 1\ntitle: @home", 2, "put quotes round the text"),
        ('plugin: [\n  "a" "b"]', 2, "check its commas"),
    ],
)
def test_a_mistake_is_named_where_it_starts(text, line, message):
    for above in ("", PRELUDE):
        whole = above + text
        for content in (whole.encode(), whole.replace("\n", "\r\n").encode("utf-16")):
            found_line, found_message = error_of(content)
            assert found_line == line + above.count("\n"), found_message
            assert message in found_message


@pytest.mark.parametrize("name", ["holdem", "skat", "stayman"])
def test_each_slip_in_a_real_file_is_blamed_on_its_own_line(name):
    lines, refused = Path(bundled_rule_files()[name]).read_text("utf-8").split("\n"), 0
    slips = [(": ", ":"), (": ", " "), (":$", ""), (r"\]", ""), ("}", ""), (": ", ': "')]
    for at, line in enumerate(lines):
        for right, wrong in slips:
            slipped = [*lines[:at], re.sub(right, wrong, line, count=1), *lines[at + 1 :]]
            try:
                tree.parse("\n".join(slipped).encode(), "a")
            except cardkit.InputError as error:
                assert error.where.split(":")[1] == str(at + 1), (slipped[at], str(error))
                refused += 1
    assert refused > 20
