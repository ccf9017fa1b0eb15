"""Times as people and agents read them."""

import re
import time
from contextlib import suppress

from solo_desktop.errors import SoloError

_UNITS = ((86_400, "d"), (3_600, "h"), (60, "m"))
_SPAN = r"(?:in )?(\d{1,4}) ?(m|min|minutes?|h|hours?|d|days?|w|weeks?)"
_SECONDS = {"m": 60, "h": 3_600, "d": 86_400, "w": 604_800}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MORNING = "09:00"


def iso(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def local(seconds: float) -> str:
    """To the minute, in this computer's time zone."""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def parse_time(text: str) -> float:
    """ISO 8601. A time without a zone is in UTC."""
    from datetime import UTC, datetime

    try:
        moment = datetime.fromisoformat(text.strip())
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        message = "That is not a time. Write it as 2026-01-31 or 2026-01-31T09:30:00Z."
        raise SoloError("invalid", message) from None


def read_time(text: str, now: float) -> float:
    """A time as a person types it, in this computer's zone. A day means its morning."""
    from datetime import datetime, timedelta

    words = " ".join(text.lower().split())
    if span := re.fullmatch(_SPAN, words):
        return now + int(span[1]) * _SECONDS[span[2][0]]
    today = datetime.fromtimestamp(now).date()
    days = {"tomorrow": 1, "next week": 7 - today.weekday()}
    for number, weekday in enumerate(_WEEKDAYS):
        days[weekday] = days[weekday[:3]] = (number - today.weekday() - 1) % 7 + 1
    if words in days:
        words = str(today + timedelta(days[words]))
    with suppress(ValueError, OverflowError, OSError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", words):
            words += f" {_MORNING}"
        return datetime.fromisoformat(words.upper()).timestamp()
    message = "That is not a time. Write 2h, 3d, tomorrow, monday, 2026-01-31 or 2026-01-31 14:30."
    raise SoloError("invalid", message)


def span(seconds: float) -> str:
    for size, unit in _UNITS:
        if seconds >= size:
            return f"{int(seconds // size)}{unit}"
    return f"{max(0, int(seconds))}s"
