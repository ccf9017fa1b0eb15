"""What a click on each kind of link does."""

import re
from collections.abc import Callable
from functools import partial

from solo_desktop.core.limits import shortened
from solo_desktop.core.links.files import FileLink
from solo_desktop.core.scratchpads.editing import create_scratchpad
from solo_desktop.core.scratchpads.model import Scratchpad, ScratchpadRow
from solo_desktop.core.todos.model import TodoRow
from solo_desktop.markdown.headings import outline
from solo_desktop.markdown.names import matching
from solo_desktop.ui.document.pictures.viewer import PictureViewer
from solo_desktop.ui.document.reading.blocks import Block
from solo_desktop.ui.document.reading.layouts import PictureSource
from solo_desktop.ui.document.reading.lookups import Lookups
from solo_desktop.ui.document.reading.page_view import PageView
from solo_desktop.ui.document.reading.spans import TextLink
from solo_desktop.ui.views.context import ViewContext


class LinkFollower:
    def __init__(self, context: ViewContext, view: PageView, lookups: Lookups) -> None:
        self._context, self._view, self._lookups = context, view, lookups

    def follow(self, link: TextLink) -> None:
        label = link.address.casefold()
        match link.kind:
            case "web":
                self._context.open_link(link.address)
            case "anchor":
                self._jump_to_heading(link.address)
            case "footnote":
                self._jump_to(lambda block: block.footnote.casefold() == label)
            case "back":
                self._jump_to(lambda block: f"[^{label}]" in block.text.casefold())
            case "source":
                self._view.toggle_source(link.address)
            case "image" | "diagram":
                source = PictureSource(link.kind, link.address)
                title = shortened(link.label, 80) if link.kind == "image" else "Diagram"
                scope = self._lookups.scope()
                PictureViewer(self._context, scope, self._view, source, title).open()
            case _:
                self._open_target(link)

    def _open_target(self, link: TextLink) -> None:
        context, target = self._context, self._lookups.target(link)
        if isinstance(target, TodoRow):
            context.open_todo(target.id, target.project_id)
        elif isinstance(target, ScratchpadRow):
            context.open_scratchpad(target.id, link.section or None, target.project_id)
        elif isinstance(target, FileLink):
            context.open_file(target.path, target.line)
        elif link.kind == "name" and self._lookups.leads_nowhere(link):
            create = partial(self._create, link.address)
            context.toast(
                f"No scratchpad is called “{shortened(link.address, 40)}”.", ("Create", create)
            )
        elif self._lookups.leads_nowhere(link):
            context.toast("What this link led to is no longer there.")

    def _create(self, name: str) -> None:
        def show(pad: Scratchpad) -> None:
            self._context.open_scratchpad(pad.id, project_id=pad.project_id)

        work = partial(create_scratchpad, self._lookups.scope(), name)
        self._context.write(work, show, undo="Created a scratchpad", quiet=True)

    def _jump_to(self, is_wanted: Callable[[Block], bool]) -> None:
        for index, block in enumerate(self._view.blocks):
            if is_wanted(block):
                self._view.show_line(self._view.page.line_of(index))
                return

    def _jump_to_heading(self, anchor: str) -> None:
        """`anchor` is a heading's name, or GitHub's form of it, such as `next-steps`."""
        headings = outline(self._view.text)
        alike = [each for each in headings if _letters(each.title) == _letters(anchor)]
        for heading in (matching(headings, anchor) or alike)[:1]:
            self._view.show_line(heading.line)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())
