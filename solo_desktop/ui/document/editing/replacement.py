"""One edit of a text, as the editor applies, undoes and follows it."""

from typing import NamedTuple

from solo_desktop.markdown.lines import common_ends


class Replacement(NamedTuple):
    """The text `removed`, which begins at `start`, is replaced by `added`."""

    start: int
    removed: str
    added: str

    @classmethod
    def between(cls, old: str, new: str, start: int = 0) -> "Replacement":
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

    def inverse(self) -> "Replacement":
        return Replacement(self.start, self.added, self.removed)

    def carry(self, position: int) -> int:
        """Where a position is after the edit. Text inserted exactly there does not move it."""
        if position <= self.start:
            return position
        if position >= self.end:
            return position + self.growth
        return min(position, self.start + len(self.added))
