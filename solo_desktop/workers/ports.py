"""Ten ports for each worker, so that their servers do not collide."""

import errno
import socket
import zlib
from collections.abc import Collection

from solo_desktop.errors import SoloError

PORTS_EACH = 10
# Above the app's own port and the usual development ports, and below those that systems hand out.
_FIRST_PORTS = list(range(25_000, 32_000, PORTS_EACH))
_LOOPBACK = {socket.AF_INET: "127.0.0.1", socket.AF_INET6: "::1"}


def free_ports(name: str, taken: Collection[int]) -> int:
    """The first of ten free ports. `taken` holds the first ports that other workers have.

    The search starts at a place that depends on `name`, so that two copies of the app, which
    cannot see each other's workers, seldom choose the same.
    """
    start = zlib.crc32(name.encode(errors="replace")) % len(_FIRST_PORTS)
    for first in _FIRST_PORTS[start:] + _FIRST_PORTS[:start]:
        if first not in taken and all(map(is_free, range(first, first + PORTS_EACH))):
            return first
    raise SoloError("in_use", "No ten ports in a row are free. Stop some servers, and try again.")


def is_free(port: int) -> bool:
    for family, address in _LOOPBACK.items():
        try:
            with socket.socket(family) as probe:
                probe.bind((address, port))
        except OSError as error:
            # Any other error says that this machine has no IPv6.
            if error.errno in (errno.EADDRINUSE, errno.EACCES):
                return False
    return True
