"""The listening socket. Uvicorn would end the process on a busy port, so it is bound here."""

import errno
import socket
import sys

from solo_desktop.errors import SoloError

ADDRESS = "127.0.0.1"
PATH = "/mcp"
BACKLOG = 512


def url_of(port: int) -> str:
    return f"http://{ADDRESS}:{port}{PATH}"


def listen(port: int) -> socket.socket:
    # asyncio turns off Nagle's algorithm only if IPPROTO_TCP is given. It adds 40 ms to a call.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if sys.platform == "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((ADDRESS, port))
        listener.listen(BACKLOG)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            text = f"Port {port} is in use by another program. Close it, or choose another port."
            raise SoloError("in_use", text) from error
        text = f"Port {port} cannot be opened ({error.strerror}). Choose another port."
        raise SoloError("forbidden", text) from error
    return listener
