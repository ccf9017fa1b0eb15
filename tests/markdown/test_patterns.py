import re
from pathlib import Path

import solo_desktop


def test_no_pattern_repeats_a_group_possessively():
    """Debian 12's Python 3.11.2 gets those wrong. An atomic group around the repeat works."""
    possessive = re.compile(r"(?<!\\)\)[*+?]\+")
    files = Path(solo_desktop.__file__).parent.rglob("*.py")
    assert [path.name for path in files if possessive.search(path.read_text("utf-8"))] == []
