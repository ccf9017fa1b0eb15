"""The YAML block that may open a Markdown file."""

import re
from typing import Any

from solo_desktop.errors import SoloError

# The first line that is not a comment must hold a key: a note may also open with a `---` rule.
_OPENING = re.compile(
    r"---[ \t]*+(?=\n---|\n(?>(?:[ \t]*+(?:#.*+)?\n)*)"
    r" *+[\w\"'$@][^:\n]*+(?>(?::\S[^:\n]*+)*):\s)"
)
_CLOSING = re.compile(r"\n(?:---|\.\.\.)[ \t]*+(?:\n|\Z)")
# A list or a quotation that is left open is a mistake of another kind, and is not matched.
_ONE_LINE_FIELD = re.compile(
    r"""^(?P<name>\w[\w-]*+): ++(?!\[[^\]\n]*$|"[^"\n]*$|'[^'\n]*$)(?P<value>.++)$(?!\n[ \t])""",
    re.MULTILINE,
)
_DEEPEST = 50


def split_front_matter(text: str) -> tuple[str, str]:
    """The front matter with its two fences ("" if there is none), and the rest."""
    opening = _OPENING.match(text)
    closing = opening and _CLOSING.search(text, opening.end())
    end = closing.end() if closing else 0
    return text[:end], text[end:]


def front_matter_fields(text: str) -> dict[str, Any]:
    block = split_front_matter(text)[0]
    return yaml_fields(block.rstrip()[:-3], "The front matter") if block else {}


def yaml_fields(source: str, what: str) -> dict[str, Any]:
    """Every scalar stays text, so that `1.10` and `no` keep their spelling.

    People leave out the quotes that YAML asks for, as in `title: Cart: keep items`. Such a value
    is read as the text that it is.
    """
    try:
        fields = _load(source, what)
    except SoloError:
        fields = _load(_ONE_LINE_FIELD.sub(_quoted_if_needed, source), what)
    return fields if isinstance(fields, dict) else {}


def front_matter_title(text: str) -> str | None:
    try:
        title = front_matter_fields(text).get("title")
    except SoloError:
        return None
    return (" ".join(title.split()) or None) if isinstance(title, str) else None


def _quoted_if_needed(field: re.Match[str]) -> str:
    try:
        _load(field[0], "The line")
    except SoloError:
        text = field["value"].rstrip().replace("'", "''")
        return f"{field['name']}: '{text}'"
    return field[0]


def _load(source: str, what: str) -> object:
    import yaml

    try:
        _refuse_deep_nesting(source, what)
        return yaml.load(source, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line + 1 if mark else 1
        problem = getattr(error, "problem", None) or "it holds a character that YAML forbids"
        message = f"{what} is not valid YAML at line {line}: {problem}."
        raise SoloError("invalid", message, line=line) from error


def _refuse_deep_nesting(source: str, what: str) -> None:
    """`yaml.load` recurses, and deep nesting would overflow the stack. `yaml.parse` does not."""
    import yaml

    depth = 0
    for event in yaml.parse(source, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > _DEEPEST:
            raise SoloError("invalid", f"{what} is nested more than {_DEEPEST} deep.")
