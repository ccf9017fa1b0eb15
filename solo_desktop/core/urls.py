"""The `solo-desktop://` address of each record."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from solo_desktop.core.scope import RecordKind
from solo_desktop.errors import SoloError
from solo_desktop.markdown.links import ADDRESS


class Address(NamedTuple):
    project_id: int
    kind: RecordKind | None
    record_id: int | None
    section: str = ""


def record_url(project_id: int, kind: RecordKind, record_id: int) -> str:
    return f"solo-desktop://project/{project_id}/{kind}/{record_id}"


def find_address(url: str) -> Address | None:
    """A scratchpad's address may end in `#Section`."""
    found = re.fullmatch(f"{ADDRESS}/?(?:#(?P<section>.*))?", url.strip())
    if found is None:
        return None
    if found["kind"] is None:
        return Address(int(found["project"]), None, None)
    kind: RecordKind = "todo" if found["kind"] == "todo" else "scratchpad"
    return Address(int(found["project"]), kind, int(found["id"]), unquote(found["section"] or ""))


def parse_url(url: str) -> Address:
    address = find_address(url)
    if address is None:
        example = record_url(1, "todo", 12)
        raise SoloError("invalid", f"That is not a Solo Desktop link. One looks like {example}.")
    return address
