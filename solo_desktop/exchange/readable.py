"""The Markdown files of an export: for people, and never read back."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from unicodedata import normalize

from solo_desktop.core.bundles.model import Bundle, BundleLink, BundleTodo, id_in
from solo_desktop.core.images.stored import PREFIX
from solo_desktop.core.times import iso
from solo_desktop.core.todos.model import STATUS_LABELS, STATUSES
from solo_desktop.exchange.export_file import FILE_NAME, IMAGES

INDEX = "index.md"
_LONGEST_NAME = 50  # Up to four bytes each, within the 255 that file systems allow.


def markdown_files(bundle: Bundle) -> dict[str, str]:
    """Each file's path within the export, and its text."""
    paths = {t.source: _path("todos", t.source, t.title) for t in bundle.todos}
    paths |= {s.source: _path("scratchpads", s.source, s.name) for s in bundle.scratchpads}
    titles = {todo.source: f"{todo.label} {todo.title}" for todo in bundle.todos}
    titles |= {scratchpad.source: scratchpad.name for scratchpad in bundle.scratchpads}

    def links(prefix: str) -> dict[str, str]:
        return {key: f"[{_literal(titles[key])}]({prefix}{path})" for key, path in paths.items()}

    from_a_todo = links("../")
    subtasks = defaultdict(list)
    for todo in bundle.todos:
        subtasks[todo.parent].append(todo.source)
    files = {
        paths[t.source]: _page(_todo(t, subtasks[t.source], from_a_todo)) for t in bundle.todos
    }
    files |= {paths[scratchpad.source]: scratchpad.content for scratchpad in bundle.scratchpads}
    # So that the images show on GitHub and in an editor's preview.
    files = {path: text.replace(PREFIX, f"../{IMAGES}/") for path, text in files.items()}
    return files | {INDEX: _page(_index(bundle, links("")))}


def _path(folder: str, source: str, name: str) -> str:
    """The id keeps names distinct on any disk, and clear of Windows' reserved ones."""
    words = re.sub(r"[\W_]+", "-", normalize("NFC", name)).strip("-")[:_LONGEST_NAME]
    return f"{folder}/{f'{id_in(source):0>4}-{words}'.rstrip('-')}.md"


def _page(paragraphs: Iterator[str]) -> str:
    return "\n\n".join(filter(None, (each.strip("\n") for each in paragraphs))) + "\n"


def _index(bundle: Bundle, links: Mapping[str, str]) -> Iterator[str]:
    yield f"# {_literal(bundle.origin)}"
    yield f"`solo-desktop import` on this folder restores the project from {FILE_NAME}."
    groups = {
        STATUS_LABELS[status]: [todo.source for todo in bundle.todos if todo.status == status]
        for status in STATUSES
    }
    groups["Scratchpads"] = [each.source for each in bundle.scratchpads if not each.archived]
    groups["Archived scratchpads"] = [each.source for each in bundle.scratchpads if each.archived]
    for title, sources in groups.items():
        if sources:
            yield f"## {title}"
            yield "\n".join(f"- {links[source]}" for source in sources)


def _todo(todo: BundleTodo, subtasks: list[str], links: Mapping[str, str]) -> Iterator[str]:
    facts = {
        "Status": STATUS_LABELS[todo.status] + (", awaiting review" if todo.in_review else ""),
        "Not done": (todo.resolution or "").replace("_", " "),
        "Priority": todo.priority,
        "Tags": _literal(", ".join(todo.tags)),
        "Waits on": ", ".join(links[source] for source in todo.blockers),
        **{
            field.removesuffix("_id").replace("_", " ").capitalize(): links[source]
            for field, source in todo.references.items()
        },
        "Subtasks": ", ".join(links[source] for source in subtasks),
        "Not before": iso(todo.not_before) if todo.not_before else "",
        "Links": ", ".join(_link(link, links) for link in todo.links),
        "Options": _literal("; ".join(todo.options or ())),
        "Created": f"{iso(todo.created_at or 0)} by {_literal(todo.author)}",
        "Completed": iso(todo.completed_at) if todo.completed_at else "",
        "Work": _literal(todo.work.describe()) if todo.work else "",
    }
    yield f"# {todo.label} {_literal(todo.title)}"
    yield "\n".join(f"- {name}: {value}" for name, value in facts.items() if value)
    yield todo.body
    yield "## Comments" if todo.comments else ""
    for comment in todo.comments:
        yield f"### {_literal(comment.author)}, {iso(comment.created_at or 0)}"
        yield comment.body


def _link(link: BundleLink, links: Mapping[str, str]) -> str:
    if link.url:
        return f"[{_literal(link.title or link.url)}](<{link.url.replace('>', '%3E')}>)"
    return links[link.scratchpad] + (f" ({_literal(link.section)})" if link.section else "")


def _literal(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<]", r"\\\g<0>", text)
