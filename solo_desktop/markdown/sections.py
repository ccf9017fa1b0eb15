"""Finding, reading and changing sections. A section is a heading and all that is below it."""

from collections.abc import Sequence

from solo_desktop.errors import Code, SoloError
from solo_desktop.markdown.headings import Heading, opening_heading, outline
from solo_desktop.markdown.lines import count_lines, ended, line_start
from solo_desktop.markdown.names import level_and_source, matching
from solo_desktop.markdown.splicing import splice

_MOST_LISTED = 50
_LONGEST_LISTED = 80
_BLANK = " \t\n"


def resolve(text: str, name: str, occurrence: int | None = None) -> Heading:
    """The one heading that a name means. `occurrence` counts from 1."""
    headings = outline(text)
    found = matching(headings, name)
    if not found:
        raise _not_found(headings, name)
    if occurrence is None and len(found) == 1:
        return found[0]
    if occurrence is not None and 1 <= occurrence <= len(found):
        return found[occurrence - 1]
    lines = [heading.line for heading in found[:_MOST_LISTED]]
    choice = f"Send occurrence (1 to {len(found)}), or name it as 'Parent > Child'."
    message = f"{len(found)} of the headings match '{_short(name)}', at line offsets {lines}."
    code: Code = "ambiguous" if occurrence is None else "not_found"
    raise SoloError(code, f"{message} {choice}", lines=lines, matches=len(found))


def section_name(text: str, heading: Heading) -> tuple[str, int | None]:
    """A name that resolves to the heading, with an occurrence only if no name is unique."""
    headings = outline(text)
    if heading.title and matching(headings, heading.title) == [heading]:
        return heading.title, None
    marked = f"{'#' * heading.level} {heading.title}".strip()
    parents = [other for other in headings if other.line < heading.line < other.end_line]
    paths = [f"{parent.title} > {heading.title}" for parent in reversed(parents)]
    escaped = "".join("\\" + mark if mark in "\\`*_~[<&#" else mark for mark in heading.title)
    names = [heading.title, *paths, marked, f"{marked} #", f"{'#' * heading.level} {escaped}"]
    options = [(name, matching(headings, name)) for name in names if name]
    for name, found in options:
        if found == [heading]:
            return name, None
    return next((name, found.index(heading) + 1) for name, found in options if heading in found)


def section_at(text: str, line: int) -> Heading | None:
    """The innermost section that holds a line."""
    return next((heading for heading in reversed(outline(text)) if heading.line <= line), None)


def read_section(text: str, heading: Heading) -> str:
    return text[line_start(text, heading.line) : line_start(text, heading.end_line)]


def replace_section(text: str, heading: Heading, content: str) -> str:
    """The heading is kept, unless `content` opens with one of the same level or a higher one.

    The blank lines around the old text are kept too, unless `content` has its own.
    """
    old = read_section(text, heading)
    if content == old:
        return text
    opening = opening_heading("\n" + content)
    replaces_heading = opening is not None and opening.level <= heading.level
    first = heading.line if replaces_heading else heading.body_line
    body = old[line_start(old, first - heading.line) :]
    if content == body:
        return text
    if content and body.startswith("\n") and body.strip(_BLANK) and content[0] != "\n":
        content = "\n" + content
    end = heading.end_line
    if not content.endswith("\n\n"):
        end = max(first, end - _blank_lines_at_end(old))
    if not content and first == end:
        return text
    return splice(text, first, end, ended(content) if old.endswith("\n") else content)


def append(text: str, content: str) -> str:
    if not text or not content:
        return text + content
    end = count_lines(text)
    return splice(text, end, end, content)


def append_to_section(
    text: str, name: str, content: str, occurrence: int | None = None
) -> tuple[str, bool]:
    """Returns the new text, and whether the section had to be created."""
    if not matching(outline(text), name) and occurrence in (None, 1):
        return _add_section(text, name, content), True
    heading = resolve(text, name, occurrence)
    end = heading.end_line
    if end == count_lines(text) or not content:
        return append(text, content), False
    end -= _blank_lines_at_end(read_section(text, heading))
    return splice(text, end, end, content), False


def _add_section(text: str, name: str, content: str) -> str:
    """At the end of the note, or for `Parent > Child` at the end of the parent."""
    parent_name, _, child_name = name.rpartition(" > ")
    parent = resolve(text, parent_name) if matching(outline(text), parent_name or name) else None
    level, source = level_and_source(child_name if parent else name)
    if not source.strip() or (parent and parent.level == 6):
        raise _no_heading(name)
    level = max(level or 0, parent.level + 1) if parent else level or 2
    end = parent.end_line if parent else count_lines(text)
    before = text[: line_start(text, end)]
    lead = "\n" if before and not _blank_lines_at_end(before) else ""
    trail = "\n" if end < count_lines(text) else ""
    closing = " #" if source.rstrip("#").endswith(" ") and source.endswith("#") else ""
    titled = splice(text, end, end, f"{lead}{'#' * level} {source.strip()}{closing}\n{trail}")
    if len(outline(titled)) == len(outline(text)):
        raise SoloError(
            "invalid",
            "The note ends inside a code fence or HTML block, so no section can follow. "
            "Append the line that closes it first.",
        )
    heading = next(heading for heading in outline(titled) if heading.line >= end)
    if matching(outline(titled), name) != [heading]:
        raise _no_heading(name)
    opening = opening_heading("\n" + content)
    if opening and matching([opening], source):
        content = content[line_start(content, opening.body_line - 1) :]
    return splice(titled, heading.body_line, heading.body_line, content)


def _blank_lines_at_end(text: str) -> int:
    return count_lines(text) - count_lines(text.rstrip(_BLANK))


def _not_found(headings: Sequence[Heading], name: str) -> SoloError:
    listed = [f"{'#' * each.level} {_short(each.title)}" for each in headings[:_MOST_LISTED]]
    advice = "Use one of `headings`." if headings else "The note has no headings."
    if len(headings) > len(listed):
        advice = f"`headings` holds the first {len(listed)}; read the outline for the rest."
    message = f"No heading matches '{_short(name)}'."
    return SoloError("not_found", message, advice, headings=listed, total_headings=len(headings))


def _no_heading(name: str) -> SoloError:
    return SoloError("invalid", f"'{_short(name)}' cannot be a heading. Give another name.")


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_LISTED else name[: _LONGEST_LISTED - 1] + "…"
