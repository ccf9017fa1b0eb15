"""A wrapping label for agents' text, which is full of paths and URLs."""

import re

from solo_desktop.ui.widgets.labels import Label

_ZERO_WIDTH_SPACE = "\u200b"


class WrappingLabel(Label):
    """Qt cuts off a word that is wider than its label. This one may break inside long ones."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, role, wrap=True)

    def setText(self, text: str) -> None:
        super().setText(re.sub(r"[!-~]{25,}", lambda word: _ZERO_WIDTH_SPACE.join(word[0]), text))
