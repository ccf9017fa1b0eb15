"""Notifications on Linux. Qt sends them only through a tray, which GNOME does not have.

The desktop-notifier library (6.2) cannot replace this. It does not tell whether the desktop reads
markup, so an agent's `List<String>` would be either taken for a tag or shown escaped. It also never
reconnects to a bus that has restarted, and offers no click on Xfce.
"""

import asyncio
import html
from contextlib import suppress
from typing import Any, NamedTuple

from jeepney.bus_messages import MatchRule, message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.low_level import HeaderFields, MessageType
from jeepney.wrappers import DBusAddress, DBusErrorResponse, new_method_call, unwrap_msg
from PySide6.QtCore import QObject, QSocketNotifier, Signal

from solo_desktop.ui.places import Place
from solo_desktop.ui.views.context import ViewContext

_NAME = "org.freedesktop.Notifications"
_SERVICE = DBusAddress("/org/freedesktop/Notifications", _NAME, _NAME)
_TIMEOUT_SECONDS = 3
# No bus address, an address or a login that jeepney cannot use, a dead socket, or no service.
_UNAVAILABLE = (KeyError, ValueError, RuntimeError, OSError, DBusErrorResponse)


class Notice(NamedTuple):
    title: str
    text: str
    place: Place


class _BusLink(NamedTuple):
    connection: Any
    reads_markup: bool


class DesktopBus(QObject):
    """Without a notification service, a notice goes to the tray instead."""

    opened = Signal(object)

    def __init__(self, context: ViewContext, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        self._link: _BusLink | None = None
        self._connecting = asyncio.Lock()
        self._watch: QSocketNotifier | None = None
        self._sent: dict[int, Notice] = {}
        self._showing: dict[int, Place] = {}

    async def notify(self, notice: Notice) -> None:
        try:
            self._send(await self._connected(), notice)
        except _UNAVAILABLE:
            self.close()
            self._context.notify(*notice)

    def close(self) -> None:
        if self._watch is not None:
            self._watch.setEnabled(False)
            self._watch.deleteLater()
        if self._link is not None:
            self._link.connection.close()
        self._link = self._watch = None
        self._sent.clear()
        self._showing.clear()

    async def _connected(self) -> _BusLink:
        async with self._connecting:
            if self._link is None:
                self._link = await self._context.call(_connect)
                descriptor = self._link.connection.sock.fileno()
                self._watch = QSocketNotifier(descriptor, QSocketNotifier.Type.Read, self)
                self._watch.activated.connect(self._receive)
            return self._link

    def _send(self, link: _BusLink, notice: Notice) -> None:
        text = html.escape(notice.text, quote=False) if link.reads_markup else notice.text
        hints = {"desktop-entry": ("s", "solo-desktop")}
        body = (
            "Solo Desktop",
            0,
            "solo-desktop",
            notice.title,
            text,
            ["default", "Open"],
            hints,
            -1,
        )
        serial = next(link.connection.outgoing_serial)
        self._sent[serial] = notice
        link.connection.send(new_method_call(_SERVICE, "Notify", "susssasa{sv}i", body), serial)

    def _receive(self) -> None:
        try:
            with suppress(TimeoutError):
                while self._link is not None:
                    self._take(self._link.connection.receive(timeout=0))
        except OSError:
            self.close()

    def _take(self, message: Any) -> None:
        fields = message.header.fields
        member = fields.get(HeaderFields.member)
        if notice := self._sent.pop(fields.get(HeaderFields.reply_serial), None):
            if message.header.message_type is MessageType.error:
                self._context.notify(*notice)
            else:
                self._showing[message.body[0]] = notice.place
        elif member in ("ActionInvoked", "NotificationClosed"):
            place = self._showing.pop(message.body[0], None)
            if place is not None and member == "ActionInvoked":
                self.opened.emit(place)


def _connect() -> _BusLink:
    connection = open_dbus_connection()
    try:
        listen = message_bus.AddMatch(MatchRule(type="signal", sender=_NAME, interface=_NAME))
        _, capabilities = (
            unwrap_msg(connection.send_and_get_reply(call, timeout=_TIMEOUT_SECONDS))
            for call in (listen, new_method_call(_SERVICE, "GetCapabilities"))
        )
    except BaseException:
        connection.close()
        raise
    return _BusLink(connection, "body-markup" in capabilities[0])
