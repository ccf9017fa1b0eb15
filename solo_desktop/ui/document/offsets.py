"""Positions in text. Python counts code points; Qt counts UTF-16 units."""

from typing import NamedTuple

from solo_desktop.markdown.lines import common_ends


def qt_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def from_qt(text: str, position: int) -> int:
    """The index in `text` of a Qt position."""
    if text.isascii():
        return min(position, len(text))
    units = text[:position].encode("utf-16-le", "surrogatepass")[: 2 * position]
    return len(units.decode("utf-16-le", "surrogatepass"))


class Splice(NamedTuple):
    """At `start`, `removed` gives way to `added`."""

    start: int
    removed: str
    added: str

    @classmethod
    def between(cls, old: str, new: str, start: int = 0) -> "Splice":
        head, tail = common_ends(old, new)
        return cls(start + head, old[head : len(old) - tail], new[head : len(new) - tail])

    @property
    def end(self) -> int:
        return self.start + len(self.removed)

    @property
    def growth(self) -> int:
        return len(self.added) - len(self.removed)

    def apply(self, text: str) -> str:
        return text[: self.start] + self.added + text[self.end :]

    def inverse(self) -> "Splice":
        return Splice(self.start, self.added, self.removed)

    def carry(self, position: int) -> int:
        """Where a position ends up. Text put in exactly at it goes after it."""
        if position <= self.start:
            return position
        if position >= self.end:
            return position + self.growth
        return min(position, self.start + len(self.added))
