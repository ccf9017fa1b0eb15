"""What the window and the drawing process say to each other."""

import json
from typing import NamedTuple

SECONDS = 15
# The exit code when the output is a reason instead of a picture.
REFUSED = 3


class DiagramRequest(NamedTuple):
    source: str
    is_dark: bool
    colors: dict[str, str]
    """By merman's names for their roles."""
    scale: float
    most_pixels: int

    def encoded(self) -> bytes:
        return json.dumps(self._asdict()).encode()


class DrawnDiagram(NamedTuple):
    """The size is that at a scale of 1."""

    width: int
    height: int
    png: bytes

    def encoded(self) -> bytes:
        return b"%d %d " % (self.width, self.height) + self.png

    @classmethod
    def decoded(cls, output: bytes) -> "DrawnDiagram":
        width, height, png = output.split(b" ", 2)
        return cls(int(width), int(height), png)
