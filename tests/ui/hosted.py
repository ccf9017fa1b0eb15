"""Fixtures for a window that hosts workers. A folder's conftest imports them, and `shop`."""

import pytest

from solo_desktop.core.work.runs import agree


@pytest.fixture
def person(shop):
    return shop.person


@pytest.fixture
def hosted(shop, window):
    """A window whose runner works, in a project that has agreed to workers."""
    agree(shop.person, "main")
    window.host.start()
    return window


@pytest.fixture
def until(qtbot):
    """The shop's own waits would keep the window from reading its terminals."""
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)
