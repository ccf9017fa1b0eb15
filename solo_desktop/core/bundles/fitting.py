"""Making imported records fit the usual limits. Whatever has to be left out is reported."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from solo_desktop.core import limits
from solo_desktop.core.bundles.model import (
    BundleComment,
    BundleLink,
    BundleScratchpad,
    BundleTodo,
    Skipped,
)
from solo_desktop.core.records.dataclass import replace
from solo_desktop.errors import SoloError

T = TypeVar("T")


def fit_todo(todo: BundleTodo, skipped: list[Skipped]) -> BundleTodo:
    """A title that is too long is cut, and opens the body in full."""
    title, body = todo.title, todo.body
    if len(title) > limits.TITLE:
        title, body = limits.shortened(title, limits.TITLE), f"{title}\n\n{body}"
    return replace(
        todo,
        title=limits.clean_line(title, "The title"),
        body=limits.clean_text(body, limits.BODY, "The body"),
        tags=_tags(todo.tags, todo.label, skipped),
        comments=_kept(todo.comments, _comment, f"A comment on {todo.label}", skipped),
        links=_kept(todo.links, _link, f"A link of {todo.label}", skipped, limits.LINKS),
        in_review=todo.in_review and todo.status == "in_progress",
        resolution=todo.resolution if todo.in_review or todo.status == "completed" else None,
    )


def fit_scratchpad(scratchpad: BundleScratchpad, skipped: list[Skipped]) -> BundleScratchpad:
    name = scratchpad.name
    name = limits.shortened(name, limits.TITLE) if len(name) > limits.TITLE else name
    return replace(
        scratchpad,
        name=limits.clean_line(name, "The name"),
        content=limits.clean_text(scratchpad.content, limits.SCRATCHPAD, "The scratchpad"),
        tags=_tags(scratchpad.tags, scratchpad.label, skipped),
    )


def _tags(tags: Iterable[str], label: str, skipped: list[Skipped]) -> tuple[str, ...]:
    def clean(tag: str) -> str:
        return limits.clean_tags([tag])[0]

    return _kept(filter(str.strip, tags), clean, f"A tag of {label}", skipped, limits.TAGS)


def _comment(comment: BundleComment) -> BundleComment:
    if not comment.body.strip():
        raise SoloError("invalid", "It is empty.")
    return comment._replace(body=limits.clean_text(comment.body, limits.BODY, "The comment"))


def _link(link: BundleLink) -> BundleLink:
    title = limits.clean_text(link.title, limits.TITLE, "The title")
    return link._replace(url=link.url and limits.clean_url(link.url), title=title)


def _kept(
    items: Iterable[T],
    clean: Callable[[T], T],
    what: str,
    skipped: list[Skipped],
    most: int | None = None,
) -> tuple[T, ...]:
    """The items that can be cleaned; given `most`, that many distinct ones."""
    kept = []
    for item in items:
        try:
            kept.append(clean(item))
        except SoloError as error:
            skipped.append(Skipped(what, error.message))
    if most is None:
        return tuple(kept)
    distinct = tuple(dict.fromkeys(kept))
    skipped += [Skipped(what, f"Only the first {most} are kept.") for _ in distinct[most:]]
    return distinct[:most]
