"""Text from a terminal, as a scratchpad's content."""

import re
from itertools import pairwise

# Programs that wrap their own text stop up to this many columns short of the terminal's edge.
_MARGIN = 4
_SENTENCE_PART = re.compile(r"\W{0,4}(?:\S+ ){5,}\S*[\w,;)`]")
_GOES_ON = re.compile(r"[(`\"']?[^\W\d_]")
_LOG_LABEL = re.compile(r"\S+:$|[A-Z]{4,}$")


def fenced_output(text: str, columns: int) -> str:
    """`text` as a block of code, so that none of it is read as Markdown."""
    code = _unwrapped(text, columns).strip("\n")
    longest_run = max(map(len, re.findall("`+", code)), default=0)
    fence = "`" * max(3, longest_run + 1)
    return f"{fence}\n{code}\n{fence}\n"


def _unwrapped(text: str, columns: int) -> str:
    """Join the sentences that a program broke to fit. Agents draw their replies in that way.

    The terminal knows only of the lines that it wrapped itself, and has joined those already.
    """
    lines = text.split("\n")
    parts = lines[:1]
    for line, following in pairwise(lines):
        is_wrapped = _was_wrapped(line, following, columns)
        parts.append(f" {following.lstrip()}" if is_wrapped else f"\n{following}")
    return "".join(parts)


def _was_wrapped(line: str, following: str, columns: int) -> bool:
    """Code, tables and logs must keep their lines, so only a full line of prose is joined."""
    words, next_words = line.split(), following.split()
    if not words or not next_words or len(line) > columns:
        return False
    is_full = len(line) + 1 + len(next_words[0]) > columns - _MARGIN
    letters = sum(character.isalpha() or character == " " for character in line)
    is_prose = letters > 0.85 * len(line) and _SENTENCE_PART.fullmatch(line.strip())
    is_new_entry = next_words[0] == words[0] or _LOG_LABEL.match(next_words[0])
    is_aligned = 0 <= _indent(following) - _indent(line) < 4
    goes_on = _GOES_ON.match(next_words[0]) and is_aligned and not is_new_entry
    return bool(is_full and is_prose and goes_on)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
