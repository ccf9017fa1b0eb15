"""A session's links, files and images, in its sidebar."""

import mimetypes
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication, QIcon, QImage, QImageReader, QPixmap

from solo_desktop.core.sessions.links import (
    SessionLink,
    add_session_file,
    add_session_image,
    add_session_url,
    remove_session_link,
)
from solo_desktop.errors import SoloError
from solo_desktop.ui.external import open_folder
from solo_desktop.ui.views.agents.sections import ListSection, SectionEntry
from solo_desktop.ui.views.context import ViewContext
from solo_desktop.ui.widgets.buttons import IconButton
from solo_desktop.ui.widgets.dialogs import ask_text, choose_file
from solo_desktop.ui.widgets.menus import Menu

_THUMBNAIL = QSize(96, 72)
# Opening any other kind of file might run it, so its folder is shown instead.
_VIEWED_TYPES = ("image/", "audio/", "video/", "application/pdf")


def can_add(data: QMimeData) -> bool:
    return data.hasUrls() or data.hasImage() or data.text().startswith(("http://", "https://"))


class LinksSection(ListSection):
    def __init__(self, context: ViewContext, session_id: Callable[[], int]) -> None:
        plus = IconButton("plus", "Add a link, file or image", self._show_menu, small=True)
        super().__init__("Links and media", plus, self._open, ("Remove", self._remove))
        self._context, self._session_id, self.plus = context, session_id, plus
        self._links: list[SessionLink] = []
        self._pictures: dict[str, QIcon | None] = {}

    def show_links(self, links: list[SessionLink]) -> None:
        self._links = links
        entries = [self._entry(link) for link in links]
        self.show_entries(entries, "" if links else "Drop links, files or images here.")
        files = [link.target for link in links if link.is_file]
        if unread := [path for path in files if path not in self._pictures]:
            work = partial(_thumbnails, unread)
            self._context.read(self, work, self._show_thumbnails)

    def add(self, data: QMimeData) -> None:
        scope, session_id, write = self._context.scope, self._session_id(), self._context.write
        files = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        for path in files:
            write(partial(add_session_file, scope, session_id, path))
        if not files and data.hasImage():
            image = QImage(data.imageData())
            write(lambda: add_session_image(scope, session_id, _png(image)))
        elif not files:
            for url in [each.toString() for each in data.urls()] or [data.text()]:
                write(partial(add_session_url, scope, session_id, url))

    def _show_menu(self) -> None:
        scope, session_id, write = self._context.scope, self._session_id(), self._context.write
        clipboard = QGuiApplication.clipboard()

        def add_url(url: str) -> None:
            write(partial(add_session_url, scope, session_id, url))

        def add_file(path: Path) -> None:
            write(partial(add_session_file, scope, session_id, path))

        menu = Menu(self)
        menu.add("Link…", lambda: ask_text(self, "Add a link", "URL", add_url, yes="Add"))
        menu.add("File or image…", lambda: choose_file(self, "Add a file", add_file))
        can_paste = clipboard.mimeData() is not None and can_add(clipboard.mimeData())
        menu.add("From the clipboard", lambda: self.add(clipboard.mimeData()), enabled=can_paste)
        menu.show_below(self.plus)

    def _open(self, link: SessionLink) -> None:
        path = Path(link.target)
        if not link.is_file:
            self._context.open_link(link.target)
        elif not path.exists():
            self._context.show_error(SoloError("not_found", f"{path} is no longer there."))
        elif (mimetypes.guess_type(path)[0] or "").startswith(_VIEWED_TYPES):
            QDesktopServices.openUrl(QUrl.fromLocalFile(path))
        else:
            open_folder(path.parent)

    def _remove(self, link: SessionLink) -> None:
        work = partial(remove_session_link, self._context.scope, self._session_id(), link.id)
        self._context.write(work)

    def _entry(self, link: SessionLink) -> SectionEntry:
        icon, text = "file" if link.is_file else "link", link.target.partition("://")[2]
        picture = self._pictures.get(link.target)
        return SectionEntry(
            link, icon, link.title or text or link.target, tip=link.target, picture=picture
        )

    def _show_thumbnails(self, images: dict[str, QImage]) -> None:
        for path, image in images.items():
            self._pictures[path] = None if image.isNull() else QIcon(QPixmap.fromImage(image))
        self.show_links(self._links)


def _thumbnails(paths: list[str]) -> dict[str, QImage]:
    return {path: _thumbnail(path) if Path(path).is_file() else QImage() for path in paths}


def _thumbnail(path: str) -> QImage:
    reader = QImageReader(path)
    if not reader.canRead():
        return QImage()
    reader.setAutoTransform(True)
    reader.setScaledSize(reader.size().scaled(_THUMBNAIL, Qt.AspectRatioMode.KeepAspectRatio))
    return reader.read()


def _png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
