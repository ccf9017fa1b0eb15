"""Code as spans named after the theme's syntax colours."""

from functools import cache, lru_cache
from typing import NamedTuple

from pygments.lexer import Lexer
from pygments.token import Token

from solo_desktop.ui.document.reading.spans import Span

# Some lexers are quadratic in a line's length.
_LONGEST_LINE = 400
_MOST_SPANS = 1200
_KINDS = (
    (Token.Comment, "comment"),
    (Token.Keyword.Type, "type"),
    (Token.Keyword, "keyword"),
    (Token.Operator.Word, "keyword"),
    (Token.Literal.String, "string"),
    (Token.Literal.Number, "number"),
    (Token.Name.Function, "function"),
    (Token.Name.Tag, "function"),
    (Token.Name.Decorator, "function"),
    (Token.Name.Class, "type"),
    (Token.Name.Builtin, "type"),
    (Token.Name.Attribute, "type"),
    (Token.Name.Variable, "number"),
    (Token.Generic.Inserted, "string"),
    (Token.Generic.Deleted, "danger"),
    (Token.Generic.Heading, "function"),
    (Token.Generic.Subheading, "function"),
    (Token.Generic.Prompt, "comment"),
)


class ColorRun(NamedTuple):
    start: int
    end: int
    color: str


@lru_cache(maxsize=256)
def find_lexer(language: str) -> Lexer | None:
    """The first call for a language imports and compiles its rules: keep it off the GUI thread."""
    from pygments.lexers import get_all_lexers, get_lexer_by_name

    # Asked for an unknown name, Pygments would search every installed package for plugins.
    known = [(names, files) for _, names, files, _ in get_all_lexers(plugins=False) if names]
    found = [language for names, _ in known if language in names]
    found += [names[0] for names, files in known if f"*.{language}" in files]
    return get_lexer_by_name(found[0]) if found else None


def colored(code: str, lexer: Lexer | None) -> list[Span]:
    if lexer is None or max(map(len, code.split("\n"))) > _LONGEST_LINE:
        return [Span(code)]
    spans: list[Span] = []
    for _, token, text in lexer.get_tokens_unprocessed(code + "\n"):
        styles = _styles(token)
        if spans and spans[-1].styles == styles:
            spans[-1] = Span(spans[-1].text + text, styles)
        elif len(spans) < _MOST_SPANS:
            spans.append(Span(text, styles))
        else:
            return [Span(code)]
    # A few lexers drop text that they cannot read.
    if "".join(span.text for span in spans) != code + "\n":
        return [Span(code)]
    return [*spans[:-1], spans[-1]._replace(text=spans[-1].text[:-1])]


def colored_lines(lines: list[str], lexer: Lexer) -> list[list[ColorRun]]:
    """For a part of a file. Only the lines that are too long to lex stay plain."""
    code = "".join(f"{line if len(line) <= _LONGEST_LINE else ''}\n" for line in lines)
    runs: list[list[ColorRun]] = [[]]
    column = 0
    for _, token, text in lexer.get_tokens_unprocessed(code):
        for number, part in enumerate(text.split("\n")):
            if number:
                runs.append([])
                column = 0
            runs[-1] += [ColorRun(column, column + len(part), name) for name in _styles(token)]
            column += len(part)
    # A few lexers drop text that they cannot read.
    return runs[:-1] if len(runs) == len(lines) + 1 else [[] for _ in lines]


@cache
def _styles(token: tuple[str, ...]) -> frozenset[str]:
    kinds = [kind for family, kind in _KINDS if token[: len(family)] == family]
    return frozenset(kinds[:1])
