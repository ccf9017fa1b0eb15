"""The file descriptors that carry the protocol."""

import os
import stat
from contextlib import suppress
from typing import NamedTuple


class Streams(NamedTuple):
    source: int
    sink: int

    @property
    def are_pipes(self) -> bool:
        modes = (os.fstat(descriptor).st_mode for descriptor in self)
        return all(stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode) for mode in modes)

    def write(self, data: bytes) -> None:
        """It blocks. If the client has gone, the end of the input will show that."""
        with suppress(OSError):
            while data:
                data = data[os.write(self.sink, data) :]


def take_standard_streams() -> Streams:
    """Give the protocol its own descriptors, so that no stray print or child can disturb it."""
    streams = Streams(os.dup(0), os.dup(1))
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    with suppress(OSError):
        os.dup2(2, 1)
    return streams
