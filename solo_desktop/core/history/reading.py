"""What an agent's connection has been given of each record, so that it replaces nothing unread.

Only being given a text counts as having read it. A list row, an outline or a small edit does not.
"""

from typing import Literal

from solo_desktop.core.scope import RecordKind, Scope, Seen

# "other" is an earlier version of the text.
Reading = Literal["whole", "part", "other", "none"]
_PROBES, _PROBE_LENGTH = 8, 40


def saw_record(
    scope: Scope, kind: RecordKind, record_id: int, revision: int, title: str | None
) -> None:
    if scope.seen is not None:
        before = scope.last_seen(kind, record_id)
        scope.seen[kind, record_id] = Seen(revision, title, before.text_hash, before.spans)


def saw_text(
    scope: Scope,
    kind: RecordKind,
    record_id: int,
    text: str,
    start: int = 0,
    end: int | None = None,
) -> None:
    """It was given the characters of `text` from `start` to `end`, or wrote them itself."""
    seen, end = scope.last_seen(kind, record_id), len(text) if end is None else end
    earlier = seen.spans if seen.text_hash == hash(text) else ()
    # Starting from the top again shows that the agent no longer has the text at hand.
    earlier = () if start == 0 and earlier == ((0, len(text)),) else earlier
    spans: list[tuple[int, int]] = []
    for first, last in sorted([*earlier, (start, end)]):
        if spans and first <= spans[-1][1]:
            first, reached = spans.pop()
            last = max(last, reached)
        spans.append((first, last))
    if scope.seen is not None:
        scope.seen[kind, record_id] = seen._replace(text_hash=hash(text), spans=tuple(spans))


def reading_of(scope: Scope, kind: RecordKind, record_id: int, text: str) -> Reading:
    seen = scope.last_seen(kind, record_id)
    if seen.text_hash != hash(text):
        return "none" if seen.text_hash is None else "other"
    return "whole" if seen.spans == ((0, len(text)),) else "part"


def is_part_written_back(
    scope: Scope, kind: RecordKind, record_id: int, old: str, new: str
) -> bool:
    """Whether `new` looks like the part of `old` that was read, without the rest.

    Text that is new throughout does not, since its writer meant to replace all that was there.
    """
    if reading_of(scope, kind, record_id, old) != "part":
        return False
    read = "".join(old[start:end] for start, end in scope.last_seen(kind, record_id).spans)
    if not read.strip() or len(new) - len(read) > (len(old) - len(read)) / 2:
        return False
    starts = range(0, len(read), max(len(read) // _PROBES, _PROBE_LENGTH))
    found = [read[start : start + _PROBE_LENGTH].strip() in new for start in starts]
    return sum(found) * 2 >= len(found)
