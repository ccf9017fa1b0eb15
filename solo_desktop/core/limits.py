"""How large things may be, and the one way text is tidied before it is stored."""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import urlsplit

from solo_desktop.errors import SoloError
from solo_desktop.markdown.decoding import unix_line_ends

TITLE = 500
SCRATCHPAD = 262_144
BODY = 65_536
TAGS = 32
TAG = 64
PLAN = 200
# The levels of a family of todos, counting the one at the top.
DEPTH = 5
NAME = 100
URL = 2_048
LINKS = 100
PAGE = 50
CHARACTERS_PER_TOKEN = 4
# Windows cannot show a time before 1970, or much after this.
LATEST_TIME = 32_000_000_000

T = TypeVar("T")


class Listed(NamedTuple, Generic[T]):
    """One page of a list, and the length of the whole."""

    items: list[T]
    total: int


def within(size: int, limit: int, what: str, unit: str = "characters", advice: str = "") -> None:
    if size > limit:
        raise SoloError(
            "too_large",
            f"{what} would have {size:,} {unit}; the limit is {limit:,}. "
            + (advice or "Shorten it, or split it up."),
            limit=limit,
            size=size,
        )


def clean_text(text: str, limit: int, what: str) -> str:
    text = unix_line_ends(text)
    within(len(text), limit, what)
    return text


def clean_line(text: str, what: str, limit: int = TITLE) -> str:
    line = unix_line_ends(text).strip().replace("\n", " ")
    if not line:
        raise SoloError("invalid", f"{what} is empty. Give it some text.")
    within(len(line), limit, what)
    return line


def clean_time(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds < LATEST_TIME:
        raise SoloError("invalid", "That time is too far away. Give one between 1970 and 2980.")
    return seconds


def clean_tags(tags: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(clean_line(t.lower(), "A tag", TAG) for t in tags if t.strip()))


def retagged(
    current: Sequence[str],
    tags: Iterable[str] | None = None,
    add: Iterable[str] = (),
    remove: Iterable[str] = (),
) -> tuple[str, ...]:
    removed = set(clean_tags(remove))
    wanted = clean_tags([*(current if tags is None else tags), *add])
    kept = tuple(tag for tag in wanted if tag not in removed)
    # An undo can leave a record with more tags than the limit. It must stay editable.
    within(len(kept), max(TAGS, len(current)), "It", "tags", "Remove some first.")
    return kept


def clean_url(url: str) -> str:
    url = clean_line(url, "The URL", URL)
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and bool(parts.hostname) and url.isprintable()
    except ValueError:
        is_web = False
    if not is_web:
        raise SoloError("invalid", "Give a whole URL that starts with http:// or https://.")
    return url


def tokens_in(characters: int) -> int:
    """A rough count, the same for every model."""
    return -(-characters // CHARACTERS_PER_TOKEN)


def shortened(text: str, length: int) -> str:
    """On one line, for a message or a summary."""
    line = " ".join(text[: length * 4].split())
    return line if len(line) <= length and len(text) <= length * 4 else f"{line[: length - 1]}…"


def numbered(ids: Sequence[int], most: int = 10) -> str:
    more = f" and {len(ids) - most:,} more" if len(ids) > most else ""
    return ", ".join(f"#{each}" for each in ids[:most]) + more
