"""Printing. Stored text is made harmless here, so that it cannot drive the terminal."""

import json
import re
import sys

from solo_desktop.errors import SoloError

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """Show control and direction-override characters as escapes, which JSON also reads."""
    return _CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def show(text: str) -> None:
    print(harmless(text), flush=True)


def show_json(value: object) -> None:
    show(json.dumps(value, ensure_ascii=False, indent=2))


def warn(text: str) -> None:
    print(harmless(text), file=sys.stderr, flush=True)


def report_error(error: SoloError, *, as_json: bool = False) -> None:
    if as_json:
        show_json({"error": error.code, "message": error.message, **error.facts})
    else:
        warn(f"solo-desktop: {error.message}")
