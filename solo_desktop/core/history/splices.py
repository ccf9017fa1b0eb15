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

    def on_whole_lines(self, text: str) -> "Splice":
        """The same replacement in `text`, widened so that it covers whole lines."""
        stop = self.at + self.new_length
        start = text.rfind("\n", 0, self.at) + 1
        old_text = text[start : self.at] + self.old_text
        if text[stop - 1 : stop] in ("", "\n") and old_text[-1:] in ("", "\n"):
            return Splice(start, stop - start, old_text)
        end = len(text) if (found := text.find("\n", stop)) < 0 else found
        return Splice(start, end - start, old_text + text[stop:end])

    def fits_lines_of(self, text: str) -> bool:
        stop = self.at + self.new_length
        ends = stop in (0, len(text)) or "\n" in text[stop - 1 : stop + 1]
        return ends and text[self.at - 1 : self.at] in ("", "\n")

    def after(self, later: "Splice") -> "Splice | None":
        """This splice, moved to its place after the `later` change. None if the two overlap."""
        if later.at >= self.at + self.new_length:
            return self
        if later.at + len(later.old_text) <= self.at:
            return self._replace(at=self.at + later.new_length - len(later.old_text))
        return None


def splice_between(old: str, new: str) -> Splice | None:
    if old == new:
        return None
    head, tail = common_ends(old, new)
    return Splice(head, len(new) - head - tail, old[head : len(old) - tail])
