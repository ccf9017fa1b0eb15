"""A change to a text, kept as the one replacement that turns the new text back into the old."""

from typing import NamedTuple

from solo_desktop.markdown.lines import common_ends


class Splice(NamedTuple):
    """`old_text` stood where the newer text has `new_length` characters at `at`."""

    at: int
    new_length: int
    old_text: str

    def revert(self, text: str) -> str:
        return text[: self.at] + self.old_text + text[self.at + self.new_length :]


def splice_between(old: str, new: str) -> Splice | None:
    if old == new:
        return None
    head, tail = common_ends(old, new)
    return Splice(head, len(new) - head - tail, old[head : len(old) - tail])
