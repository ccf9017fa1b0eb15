"""How the HTTP server stands, for Settings to show."""

from typing import Literal, NamedTuple


class HostState(NamedTuple):
    status: Literal["starting", "listening", "off", "failed"] = "starting"
    url: str = ""
    # Why it failed and what to do, as a sentence.
    problem: str = ""
