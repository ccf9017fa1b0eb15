"""The body of an imported todo, which also keeps every field that has no place of its own."""

import json
import re
from collections.abc import Container, Mapping

from solo_desktop.core import limits
from solo_desktop.exchange.readers.fields import Fields
from solo_desktop.markdown.decoding import storable

_LONGEST_FACT = 80
# More than the heading marks and separators around one field.
_MARKUP = 20


def body_of(
    record: Fields,
    description: str,
    *,
    sections: Mapping[str, str] = {},
    facts: Mapping[str, str] = {},
    bookkeeping: Container[str] = (),
    limit: int = limits.BODY,
) -> str:
    """The description, a heading for each section that has text, and a last line of facts.

    Call it when all else has been read: the record's unread fields are added. Its `bookkeeping`,
    and a field that there is no room for, stay unread and so are reported.
    """
    all_sections, all_facts = list(sections.items()), list(facts.items())
    room = limit - len(_joined(description, all_sections, all_facts))
    for name, value in record.unread().items():
        if name in bookkeeping or (text := _as_markdown(value, room)) is None:
            continue
        title = _in_words(name)
        if (size := len(title) + len(text) + _MARKUP) <= room:
            room -= size
            record.take(name)
            is_short = len(text) <= _LONGEST_FACT and "\n" not in text
            (all_facts if is_short else all_sections).append((title, text))
    return storable(_joined(description, all_sections, all_facts))


def _joined(description: str, sections: list[tuple[str, str]], facts: list[tuple[str, str]]) -> str:
    parts = [description.strip()]
    parts += [f"## {title}\n\n{text.strip()}" for title, text in sections if text.strip()]
    parts.append(" · ".join(f"{name}: {value}" for name, value in facts if value))
    return "\n\n".join(filter(None, parts))


def _in_words(name: str) -> str:
    """`acceptanceCriteria` and `acceptance_criteria` are both "Acceptance criteria"."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).split()).capitalize()


def _as_markdown(value: object, room: int) -> str | None:
    """None if it is longer than `room`."""
    if isinstance(value, str):
        return value
    if not isinstance(value, list | dict):
        return json.dumps(value)
    # Piece by piece, since YAML's aliases can make a huge value out of a small file.
    written = ""
    for piece in json.JSONEncoder(ensure_ascii=False, indent=2).iterencode(value):
        if len(written := written + piece) > room:
            return None
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return value[0] if len(value) == 1 else "\n".join(f"- {item}" for item in value)
    return f"```json\n{written}\n```"
