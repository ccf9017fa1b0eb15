"""Counts and times in words. `when` is in seconds since the epoch."""

import time
from collections.abc import Sequence
from datetime import datetime

from solo_desktop.core.limits import shortened

MINUTE, HOUR, DAY = 60, 3600, 86400


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def byte_size(size: int) -> str:
    for unit, name in ((10**9, "GB"), (10**6, "MB"), (10**3, "KB")):
        if size >= unit:
            return f"{size / unit:,.1f} {name}"
    return counted(size, "byte")


def change_size(files: int, added: int, removed: int) -> str:
    return f"{counted(files, 'file')}, +{added:,} −{removed:,}" if files else "No file changed"


def total_and_listed(total: int, listed: int) -> str:
    return f"{total:,}, the latest {listed} listed" if total > listed else f"{total:,}"


def first_and_more(names: Sequence[str], longest: int) -> str:
    """The first name, shortened, and how many others there are: `claude +2`."""
    first = shortened(names[0], longest)
    return f"{first} +{len(names) - 1}" if len(names) > 1 else first


def without_marks(markdown: str) -> str:
    """For one painted line, where the marks for code and bold text would only be clutter."""
    return markdown.replace("`", "").replace("**", "")


def is_worker_of(todo_id: int | None, name: str) -> bool:
    return name.startswith(f"#{todo_id} ")


def author_on(todo_id: int | None, author: str) -> str:
    """A worker is named after its todo, so beside that todo its name would say nothing."""
    return "Worker" if is_worker_of(todo_id, author) else author


def ago(when: float, now: float | None = None) -> str:
    now = time.time() if now is None else now
    age = int(now - when)
    if age < MINUTE:
        return "now"
    for limit, unit, letter in ((HOUR, MINUTE, "m"), (DAY, HOUR, "h"), (30 * DAY, DAY, "d")):
        if age < limit:
            return f"{age // unit}{letter}"
    moment = _local(when)
    return f"{moment.day} {moment:%b}" if moment.year == _local(now).year else f"{moment:%b %Y}"


def coming(when: float, now: float | None = None) -> str:
    """A time ahead, in the fewest words that are clear: `14:30`, `Mon 09:00` or `3 May`."""
    moment, today = _local(when), _local(time.time() if now is None else now)
    days = (moment.date() - today.date()).days
    if days < 7:
        return f"{moment:%a %H:%M}" if days else f"{moment:%H:%M}"
    return f"{moment.day} {moment:%b}" + ("" if moment.year == today.year else f" {moment.year}")


def full_time(when: float) -> str:
    moment = _local(when)
    return f"{moment.day} {moment:%b %Y, %H:%M}"


def time_left(seconds: float) -> str:
    minutes, rest = divmod(max(int(seconds), 0), MINUTE)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def _local(when: float) -> datetime:
    # Imported records can carry any date, and Windows has no local time before 1970.
    return datetime.fromtimestamp(max(when, DAY))
