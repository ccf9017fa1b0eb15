"""Times as people and agents read them."""

import time

from solo_desktop.errors import SoloError

_UNITS = ((86_400, "d"), (3_600, "h"), (60, "m"))


def iso(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def parse_time(text: str) -> float:
    """ISO 8601. A time without a zone is in UTC."""
    from datetime import UTC, datetime

    try:
        moment = datetime.fromisoformat(text.strip())
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        message = "That is not a time. Write it as 2026-01-31 or 2026-01-31T09:30:00Z."
        raise SoloError("invalid", message) from None


def span(seconds: float) -> str:
    for size, unit in _UNITS:
        if seconds >= size:
            return f"{int(seconds // size)}{unit}"
    return f"{max(0, int(seconds))}s"
