"""Real widgets in the real theme."""

import pytest

from solo_desktop.ui.theme.appearance import Appearance


@pytest.fixture(autouse=True)
def themed(qapp):
    appearance = Appearance(qapp)
    appearance.choose("light")
    return appearance
