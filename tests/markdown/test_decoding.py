import pytest

from solo_desktop.errors import SoloError
from solo_desktop.markdown.decoding import decode
from solo_desktop.markdown.front_matter import front_matter_fields, front_matter_title

TEXT = "# Plan\n## Café 登录\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_no_mark_or_carriage_return_is_left(encoding, line_end):
    assert decode(("\ufeff" + TEXT.replace("\n", line_end)).encode(encoding)) == TEXT


def test_a_named_encoding_is_used():
    assert decode(b"Caf\xe9", "cp1252") == "Café"


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (b"one\r\nCaf\xe9", None, "Line 2 is not valid UTF-8"),
        ("plan".encode("utf-16-le"), None, "UTF-16 without a byte-order mark"),
        (b"x", "klingon", "not a known encoding"),
        (b"x", "zlib", "not a known encoding"),
        (b"x", "utf\0", "not a known encoding"),
    ],
)
def test_what_cannot_be_read_is_named(data, encoding, cause):
    with pytest.raises(SoloError, match=cause):
        decode(data, encoding)


@pytest.mark.parametrize(
    ("fields", "title"),
    [
        ("title: 'A: b'", "A: b"),
        ("title: 1.10", "1.10"),
        ("title: >-\n  folded\n  text", "folded text"),
        ("title: Cart: keep items", "Cart: keep items"),
        ("title: [WIP] Ann's `cart`:\nby: @ann", "[WIP] Ann's `cart`:"),
        ('title: "Cart" again', '"Cart" again'),
        ("title: [a]", None),
        ("title: 'unclosed", None),
        ("title: " + "[" * 100_000, None),
    ],
    ids=range(9),
)
def test_a_front_matter_title_is_text_or_nothing(fields, title):
    assert front_matter_title(f"---\n{fields}\n---\nbody") == title


def test_broken_front_matter_is_named_by_its_line():
    with pytest.raises(SoloError, match="YAML at line 3"):
        front_matter_fields("---\na: b\nc: d: e\n  f\n---\n")
