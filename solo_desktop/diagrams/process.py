"""The drawing process: a request on stdin, and on stdout the picture or why there is none."""

import faulthandler
import json
import sys
from importlib.util import find_spec

from solo_desktop.diagrams.request import REFUSED, SECONDS, DiagramRequest, DrawnDiagram
from solo_desktop.errors import SoloError

_MOST_MEMORY = 1 << 30


def main() -> int:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # The window ends it sooner, unless the window itself has been killed.
    faulthandler.dump_traceback_later(2 * SECONDS, exit=True, file=2)
    request = DiagramRequest(**json.load(sys.stdin.buffer))
    try:
        sys.stdout.buffer.write(_drawn(request).encoded())
    except SoloError as error:
        sys.stdout.buffer.write(error.message.encode())
        return REFUSED
    return 0


def _drawn(request: DiagramRequest) -> DrawnDiagram:
    if find_spec("merman") is None:
        raise SoloError("disabled", "The package that draws diagrams is not made for this system.")
    from solo_desktop.diagrams.drawing import draw

    return draw(request)


if __name__ == "__main__":
    sys.exit(main())
