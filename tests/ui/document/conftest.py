import pytest

from solo_desktop.ui.document.reader import MarkdownReader


@pytest.fixture
def drawn(qtbot, settle):
    """Wait until a reader has laid out what it looked up, pictures included."""

    def drawn(reader):
        for _ in range(2):
            qtbot.waitUntil(lambda: reader.is_read)
            reader.grab()
            qtbot.wait(1)
            settle()
            qtbot.waitUntil(lambda: reader.gallery.is_idle, timeout=60_000)
        return reader

    return drawn


@pytest.fixture
def show(qtbot, context, drawn):
    def show(text, holder=None):
        reader = MarkdownReader(context)
        qtbot.addWidget(reader)
        reader.tickable = True
        reader.resize(500, 300)
        with qtbot.waitExposed(reader):
            reader.show()
        reader.set_holder(holder)
        reader.load(text)
        return drawn(reader)

    return show


@pytest.fixture
def places(context):
    """Where the window was asked to go. It stays where it is."""
    asked = []
    context.services.navigation_asked.disconnect()
    context.services.navigation_asked.connect(asked.append)
    return asked
