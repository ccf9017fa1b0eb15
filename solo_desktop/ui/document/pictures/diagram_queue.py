"""Drawing diagrams in other processes, so that a slow or crashing one cannot harm the window."""

import atexit
import sys
from collections import OrderedDict, deque
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication, QObject, QProcess, QTimer
from shiboken6 import isValid

from solo_desktop.agents.command import own_command
from solo_desktop.diagrams import DRAW_DIAGRAM
from solo_desktop.diagrams.request import REFUSED, SECONDS, DiagramRequest, DrawnDiagram
from solo_desktop.errors import SoloError
from solo_desktop.ui import theme

_AT_ONCE = 2
_KEPT = 24


class _Asked(NamedTuple):
    owner: QObject
    request: bytes
    then: Callable[[DrawnDiagram], object]
    failed: Callable[[SoloError], object]


class DiagramQueue(QObject):
    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self._waiting: deque[_Asked] = deque()
        self._running = 0
        self._drawn: OrderedDict[bytes, DrawnDiagram] = OrderedDict()

    @property
    def idle(self) -> bool:
        return not (self._running or self._waiting)

    def draw(
        self,
        owner: QObject,
        request: DiagramRequest,
        then: Callable[[DrawnDiagram], object],
        failed: Callable[[SoloError], object],
    ) -> None:
        """Neither callback is called if `owner` is gone by then."""
        if drawn := self._drawn.get(request.encoded()):
            then(drawn)
        else:
            self._waiting.append(_Asked(owner, request.encoded(), then, failed))
            self._start_more()

    def stop(self) -> None:
        self._waiting.clear()
        for process in self.findChildren(QProcess):
            process.kill()
            process.waitForFinished()

    def _start_more(self) -> None:
        while self._waiting and self._running < _AT_ONCE:
            if isValid((asked := self._waiting.popleft()).owner):
                self._start(asked)

    def _start(self, asked: _Asked) -> None:
        self._running += 1
        process = QProcess(self)
        patience = QTimer(process, singleShot=True, interval=round(SECONDS * 1000))
        patience.timeout.connect(process.kill)
        asked.owner.destroyed.connect(process.kill)
        ended = partial(self._ended, asked, process, patience)
        process.finished.connect(lambda *_: ended())
        process.errorOccurred.connect(
            lambda error: error == QProcess.ProcessError.FailedToStart and ended()
        )
        process.setStandardErrorFile(QProcess.nullDevice())
        program, *arguments = drawing_command()
        patience.start()
        process.start(program, arguments)
        if process.isOpen():
            process.write(asked.request)
            process.closeWriteChannel()

    def _ended(self, asked: _Asked, process: QProcess, patience: QTimer) -> None:
        self._running -= 1
        process.deleteLater()
        if isValid(asked.owner):
            try:
                drawn = self._drawn[asked.request] = _result(
                    process, is_late=not patience.isActive()
                )
            except SoloError as error:
                asked.failed(error)
            else:
                asked.then(drawn)
        if len(self._drawn) > _KEPT:
            self._drawn.popitem(last=False)
        self._start_more()


@cache
def diagram_queue() -> DiagramQueue:
    queue = DiagramQueue(QCoreApplication.instance())
    # Otherwise Qt would end the processes as it is torn down, and call back into deleted objects.
    atexit.register(queue.stop)
    return queue


def drawing_command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [*own_command(), DRAW_DIAGRAM]
    # -P keeps the current folder, which may be any repository, off the import path.
    return [sys.executable, "-P", "-m", "solo_desktop.diagrams.process"]


def themed_request(source: str, scale: float, most_pixels: int) -> DiagramRequest:
    colors = theme.colors()
    roles = {
        "canvas": colors.window,
        "surface": colors.selection,
        "surface-alt": colors.surface,
        "surface-muted": colors.hover,
        "text": colors.text,
        "subtle-text": colors.muted,
        "border": colors.accent,
        "line": colors.muted,
        "edge-label-background": colors.window,
        "cluster-background": colors.hover,
        "cluster-border": colors.border_strong,
        "note-background": colors.warning_ground,
        "note-border": colors.warning,
        "note-text": colors.text,
        "actor-background": colors.selection,
        "actor-border": colors.accent,
        "actor-text": colors.text,
        "activation-background": colors.surface,
        "activation-border": colors.muted,
    }
    names = {role: color.name() for role, color in roles.items()}
    return DiagramRequest(source, colors.dark, names, scale, most_pixels)


def _result(process: QProcess, *, is_late: bool) -> DrawnDiagram:
    output = bytes(process.readAllStandardOutput().data())
    code = process.exitCode() if process.exitStatus() == QProcess.ExitStatus.NormalExit else None
    if code == 0 and output:
        return DrawnDiagram.decoded(output)
    if code == REFUSED:
        raise SoloError("invalid", output.decode(errors="replace"))
    if is_late:
        raise SoloError("too_large", f"Drawing it took more than {SECONDS} seconds.")
    raise SoloError("invalid", "The program that draws diagrams stopped unexpectedly.")
