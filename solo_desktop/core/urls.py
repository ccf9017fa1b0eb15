"""The `solo-desktop://` address of each record."""

import re
from typing import NamedTuple

from solo_desktop.core.scope import RecordKind
from solo_desktop.errors import SoloError

_URL = r"solo-desktop://project/([0-9]{1,15})(?:/(todo|scratchpad)/([0-9]{1,15}))?/?"


class Address(NamedTuple):
    project_id: int
    kind: RecordKind | None
    record_id: int | None


def record_url(project_id: int, kind: RecordKind, record_id: int) -> str:
    return f"solo-desktop://project/{project_id}/{kind}/{record_id}"


def parse_url(url: str) -> Address:
    found = re.fullmatch(_URL, url.strip())
    if found is None:
        example = record_url(1, "todo", 12)
        raise SoloError("invalid", f"That is not a Solo Desktop link. One looks like {example}.")
    if found[2] is None:
        return Address(int(found[1]), None, None)
    return Address(int(found[1]), "todo" if found[2] == "todo" else "scratchpad", int(found[3]))
