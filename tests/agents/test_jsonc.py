import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solo_desktop.agents import jsonc

TRICKY = st.text('a/*,]}"\\ 登', max_size=5)
VALUES = st.recursive(
    st.none() | st.integers(0, 9) | TRICKY,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TRICKY, inner, max_size=3),
    max_leaves=6,
)
GAPS = st.sampled_from(["", " ", "\n  ", ' // KEEP, "}\n', "/* KEEP ] */"])


@st.composite
def commented_objects(draw):
    values = draw(st.dictionaries(TRICKY, VALUES, max_size=4))
    members = [
        f"{draw(GAPS)}{json.dumps(key)}: {json.dumps(value)}{draw(GAPS)}"
        for key, value in values.items()
    ]
    trailing = draw(st.sampled_from(["", ","])) if members else ""
    return values, draw(GAPS) + "{" + ",".join(members) + trailing + draw(GAPS) + "}" + draw(GAPS)


@given(commented_objects(), VALUES)
def test_putting_a_value_changes_only_that_value_and_keeps_every_comment(document, value):
    values, text = document
    edited = jsonc.put(text, ["servers", "solo"], value)
    assert jsonc.parse(edited) == {**values, "servers": {"solo": value}}
    assert edited.count("KEEP") == text.count("KEEP")


@given(commented_objects())
def test_removing_any_member_keeps_the_others_and_every_comment(document):
    values, text = document
    for key in values:
        edited = jsonc.remove(text, [key])
        assert jsonc.parse(edited) == {name: values[name] for name in values if name != key}
        assert edited.count("KEEP") == text.count("KEEP")


@pytest.mark.parametrize(
    "text",
    [
        "{}\n",
        '{"a": 1}',
        '{\n\t"a": 1 // why\n}\n',
        '{\r\n    "a": [1,],\r\n}\r\n',
        '// top\n{\n  "servers": {\n    "other": {} /* x */\n    // last\n  },\n  "z": 1\n}',
        '{\n  "servers": {\n    // none yet\n  }\n}',
    ],
)
def test_putting_then_removing_gives_the_same_text_back(text):
    edited = jsonc.put(text, ["servers", "solo"], {"args": ["mcp"]})
    assert jsonc.remove(edited, ["servers", "solo"]) == text


def test_a_new_member_follows_the_file_s_indentation_and_line_ends():
    edited = jsonc.put('{\r\n\t"a": 1 // why\r\n}', ["b"], [2])
    assert edited == '{\r\n\t"a": 1, // why\r\n\t"b": [\r\n\t\t2\r\n\t]\r\n}'


def test_a_file_of_only_a_comment_gets_an_object_below_it():
    assert jsonc.put("// mine", ["a"], 1) == '// mine\n{\n  "a": 1\n}\n'
