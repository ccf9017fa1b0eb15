"""Creating and changing scratchpads."""

from collections.abc import Callable, Sequence

from solo_desktop.core import limits
from solo_desktop.core.history.conflicts import check_revision, refuse_part_as_whole
from solo_desktop.core.history.events import Kind, merge_autosave
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.attachments import attach
from solo_desktop.core.scratchpads.loading import get_scratchpad, load_scratchpad
from solo_desktop.core.scratchpads.model import TEMPLATES, Scratchpad
from solo_desktop.core.scratchpads.saving import insert_scratchpad, save_scratchpad
from solo_desktop.errors import SoloError
from solo_desktop.markdown import lines, sections
from solo_desktop.markdown.headings import leading_title


def create_scratchpad(
    scope: Scope,
    name: str | None = None,
    content: str = "",
    *,
    tags: Sequence[str] = (),
    template: str | None = None,
    file_name: str = "",
) -> Scratchpad:
    """It never overwrites: names may repeat. With no name, it takes its leading heading's."""
    content = _clean(content)
    if template is not None:
        content = f"{content.rstrip()}\n\n{TEMPLATES[template]}".lstrip("\n")
    if name is None:
        name = limits.shortened(leading_title(content) or "Untitled", limits.TITLE)
    name = limits.clean_line(name, "The name")
    with scope.write() as db:
        pad = Scratchpad(
            name=name, content=content, tags=limits.retagged((), tags), file_name=file_name
        )
        return get_scratchpad(scope, insert_scratchpad(scope, db, pad))


def create_attached(scope: Scope, session_id: int, name: str, content: str = "") -> Scratchpad:
    with scope.write():
        return attach(scope, create_scratchpad(scope, name, content).id, session_id)


def update_scratchpad(
    scope: Scope,
    scratchpad_id: int,
    *,
    content: str | None = None,
    name: str | None = None,
    tags: Sequence[str] | None = None,
    add_tags: Sequence[str] = (),
    remove_tags: Sequence[str] = (),
    archived: bool | None = None,
    pinned: bool | None = None,
    expected_revision: int | None = None,
    autosave: bool = False,
) -> Scratchpad:
    """Only the fields given change. `autosave` merges the person's typing into steps."""
    content = None if content is None else _clean(content)
    name = None if name is None else limits.clean_line(name, "The name")
    with scope.write() as db:
        pad = guarded(scope, scratchpad_id, expected_revision, required=content is not None)
        if content is not None:
            refuse_part_as_whole(scope, "scratchpad", pad.id, pad.revision, pad.content, content)
        replaces = content is not None and not autosave
        kind: Kind = "scratchpad_replaced" if replaces else "scratchpad_updated"
        wanted = replace(
            pad,
            content=pad.content if content is None else content,
            name=name or pad.name,
            archived=pad.archived if archived is None else archived,
            pinned=pad.pinned if pinned is None else pinned,
            tags=limits.retagged(pad.tags, tags, add_tags, remove_tags),
        )
        saved = save_scratchpad(scope, db, pad, wanted, kind)
        if autosave and scope.actor.is_person and saved is not pad:
            merge_autosave(scope, db, "scratchpad", pad.id, saved.content)
        return saved


def edit_section(
    scope: Scope,
    scratchpad_id: int,
    section: str,
    content: str,
    *,
    occurrence: int | None = None,
    expected_revision: int | None = None,
) -> Scratchpad:
    def edit(text: str) -> str:
        heading = sections.resolve(text, section, occurrence)
        return sections.replace_section(text, heading, _clean(content))

    return _edited(scope, scratchpad_id, expected_revision, edit)


def edit_text(
    scope: Scope,
    scratchpad_id: int,
    old_text: str,
    content: str,
    *,
    expected_revision: int | None = None,
) -> Scratchpad:
    def edit(text: str) -> str:
        return lines.replace_once(text, _clean(old_text), _clean(content))

    return _edited(scope, scratchpad_id, expected_revision, edit)


def edit_lines(
    scope: Scope,
    scratchpad_id: int,
    offset: int,
    limit: int,
    content: str,
    *,
    expected_revision: int | None = None,
) -> Scratchpad:
    def edit(text: str) -> str:
        return lines.replace_lines(text, offset, limit, _clean(content))

    return _edited(scope, scratchpad_id, expected_revision, edit)


def append_to_scratchpad(
    scope: Scope,
    scratchpad_id: int,
    content: str,
    *,
    section: str | None = None,
    occurrence: int | None = None,
    expected_revision: int | None = None,
) -> tuple[Scratchpad, bool]:
    """It needs no revision, since it removes nothing. Also says whether it added the section."""
    if not content:
        raise SoloError("invalid", "There is nothing to append. Give some text.")
    content = _clean(content)
    with scope.write() as db:
        pad = guarded(scope, scratchpad_id, expected_revision, required=False)
        if section is None:
            text, created = sections.append(pad.content, content), False
        else:
            text, created = sections.append_to_section(pad.content, section, content, occurrence)
        appended = replace(pad, content=text)
        return save_scratchpad(scope, db, pad, appended, "scratchpad_appended"), created


def guarded(scope: Scope, pad_id: int, expected: int | None, *, required: bool) -> Scratchpad:
    with scope.read() as db:
        pad = load_scratchpad(scope, pad_id)
        check_revision(scope, db, "scratchpad", pad_id, pad.revision, expected, required=required)
    return pad


def _edited(
    scope: Scope, pad_id: int, expected: int | None, edit: Callable[[str], str]
) -> Scratchpad:
    with scope.write() as db:
        pad = guarded(scope, pad_id, expected, required=True)
        return save_scratchpad(scope, db, pad, replace(pad, content=edit(pad.content)))


def _clean(content: str) -> str:
    return limits.clean_text(content, limits.SCRATCHPAD, "The scratchpad")
